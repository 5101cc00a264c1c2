"""A round as text: its players, rules, dealer and entries. Comments and chat marks are passed over."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from companion.problems import Problem
from companion.referee.entries import Entry
from companion.referee.problems import NotationError, RecordError
from companion.referee.rules import PRESETS, Rules
from companion.referee.table import Table, new_table
from companion.referee.text.chat import bare, readings, seen, signer
from companion.referee.text.names import (
    KEYWORDS,
    QUOTED,
    Roster,
    check_name,
    check_stored_name,
    is_blank,
    name_key,
    quote,
    unquote,
    written_keys,
)
from companion.referee.text.notation import LABELLED, read_entry, split_label, write_entry
from companion.referee.text.rules_line import write_rules
from companion.referee.text.typed_rules import InQuotes, parts_in_quotes, read_typed_rules, split_quoted

MAX_LINE = 1_000
MAX_ENTRIES = 10_000
# Headings and a chat's lines come on top of the entries.
MAX_LINES = 3 * MAX_ENTRIES
_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_LINE = re.compile("([^\r\n\x85\u2028\u2029]*)(?:\r\n|[\r\n\x85\u2028\u2029]|$)")
_EDGES = "\ufeff\u200b\u200e\u200f\x1a"
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")
# A quote opens only where a name can begin, so that O"Neil does not hide a comment.
_CONTENT = re.compile(rf"(?:(?:^|(?<=[:：,;])|(?<=[\s,;][Tt][Oo]\s))\s*(?:{QUOTED})|[^#])*")
_PLAYERS = re.compile(r"players\s*[:：](.*)", re.IGNORECASE | re.DOTALL)
_MENTIONS_PLAYERS = re.compile(r"players[\W_]*[:：]", re.IGNORECASE)
# A fence around code, a ruled line, or what is left of an empty line in a quoted mail.
_DECORATION = re.compile(r"[>\s]*(?:```\w*|~~~|[-=_*–—]{3,})?")

# A line's number, from 1, and its text.
_NumberedLine = tuple[int, str]


@dataclass(frozen=True)
class Record:
    """One round. `lines` holds each entry's line number, when the record was read from text."""

    players: tuple[str, ...]
    rules: Rules
    dealer: int
    entries: tuple[Entry, ...]
    lines: tuple[int, ...] = field(default=(), compare=False)

    @property
    def table(self) -> Table:
        """The table before the first entry."""
        return new_table(self.rules, len(self.players), self.dealer)


def write_record(record: Record) -> str:
    """The text that `read_records` reads back as the same round."""
    lines = [
        "players: " + ", ".join(map(quote, record.players)),
        "rules: " + write_rules(record.rules),
        *("rules: " + part for part in parts_in_quotes(record.rules)),
        "dealer: " + quote(record.players[record.dealer]),
        "",
        *(write_entry(entry, record.players) for entry in record.entries),
    ]
    return "\n".join(lines) + "\n"


def read_records(text: str | Iterable[str]) -> Iterator[Record]:
    """The rounds in a text, or in its lines, one at a time. Raises RecordError."""
    for round in _rounds(text):
        try:
            reader = _RoundReader(round)
        except Problem as problem:
            raise RecordError(round.number, str(problem)) from None
        reader.check_title(round.title)
        for number, line in round.lines:
            reader.read(number, line)
        if len(round.lines) > MAX_LINES:
            raise RecordError(round.lines[-1][0], f"The round has more than {MAX_LINES:,} lines.")
        yield reader.record()


@dataclass
class _RoundText:
    """A `players:` line, with its number and what follows the colon, and the lines around it."""

    number: int
    players: str
    title: list[_NumberedLine]
    lines: list[_NumberedLine] = field(default_factory=list)

    @cached_property
    def listed_keys(self) -> set[str]:
        """The keys of the names between the commas."""
        return {_key(name) for name in _listed(self.players)}

    def names_used(self, keys: Collection[str]) -> set[str]:
        """Those of these names that make an entry, deal or get the turn."""
        used, labels = set(), KEYWORDS.union(keys)
        for line in {line for _, line in self.lines}:
            if found := LABELLED.fullmatch(_unmarked(line, labels) or ""):
                label = _among(found[1], labels)
                named = label in ("turn", "dealer") and label not in keys
                used.add(_among(found[2].rstrip(",; ") if named else found[1], keys))
        return {key for key in used if key is not None}


class _RoundReader:
    """Reads the lines of one round."""

    rules: Rules

    def __init__(self, round: _RoundText) -> None:
        written = _written_names(round.players, round.names_used)
        self.roster = Roster([check_stored_name(unquote(name)) for name in written])
        self.labels = KEYWORDS.union(map(name_key, self.roster.names))
        self.ambiguous = KEYWORDS.intersection(map(name_key, written)) - {"agreed"}
        self._play_by(PRESETS["classic"])
        self.dealer = len(written) - 1
        self.headings: set[str] = set()
        self.entries: list[Entry] = []
        self.lines: list[int] = []
        # Most lines of a round come several times.
        self._known: dict[str, Entry] = {}

    def read(self, number: int, line: str) -> None:
        if len(self.entries) == MAX_ENTRIES:
            raise RecordError(number, f"The round has more than {MAX_ENTRIES:,} entries.")
        try:
            entry = self._known.get(line) or self._read_line(line)
        except Problem as problem:
            raise RecordError(number, str(problem)) from None
        if entry:
            self._known[line] = entry
            self.entries.append(entry)
            self.lines.append(number)

    def _read_line(self, written: str) -> Entry | None:
        line = _unmarked(written, self.labels)
        if line is None:
            return None
        label, text = split_label(line)
        if name_key(label) in self.ambiguous:
            raise NotationError(
                "“{name}” is both a player and a keyword. Write the player’s name in double quotes.",
                name=label,
            )
        if name_key(label) in ("rules", "dealer"):
            self._read_heading(name_key(label), text)
            return None
        return self._entry(line)

    def _entry(self, line: str) -> Entry:
        return read_entry(line, self.roster, self.cards_in_game, self.rules.table_cards)

    def _read_heading(self, word: str, text: str) -> None:
        options, quoted = split_quoted(text) if word == "rules" else (text, InQuotes())
        only_quoted = any(quoted) and not options.strip(" ,;")
        if self.entries or (word in self.headings and not only_quoted):
            raise NotationError("“{word}:” comes once, before the first entry.", word=word)
        if only_quoted:
            self.rules = quoted.added_to(self.rules)
            return
        self.headings.add(word)
        if word == "dealer":
            self.dealer = self.roster.seat(text.rstrip(",;"))
        else:
            earlier = InQuotes(self.rules.twists, self.rules.own)
            self._play_by(quoted.added_to(earlier.added_to(read_typed_rules(options))))

    def _play_by(self, rules: Rules) -> None:
        rules.check_players(len(self.roster.names))
        self.rules = rules
        self.cards_in_game = rules.cards_for(len(self.roster.names))

    def check_title(self, title: list[_NumberedLine]) -> None:
        """Raises RecordError if a line above `players:` belongs to the round, and is not just a title."""
        for number, line in title:
            with suppress(Problem):
                label, text = split_label(line)
                if name_key(label) == "dealer":
                    self.roster.seat(text)
                elif name_key(label) != "rules":
                    self._entry(line)
                raise RecordError(number, "This line belongs below “players:”.")

    def record(self) -> Record:
        return Record(self.roster.names, self.rules, self.dealer, tuple(self.entries), tuple(self.lines))


def _rounds(text: str | Iterable[str]) -> Iterator[_RoundText]:
    """Each round in turn, so that only one is held at a time. Raises RecordError.

    It stops at a round of more than MAX_LINES lines, whose reader finds the first fault in it.
    """
    round: _RoundText | None = None
    title: list[_NumberedLine] = []
    may_be_title = False
    for number, line in _content(text):
        plain = _PLAYERS.fullmatch(line)
        if heading := plain or _marked_heading(line, round):
            if round and may_be_title and not _has_entries(round):
                title = round.title + round.lines
            elif round:
                yield round
            # Above the first round, “- players: four tonight” may be part of a title.
            may_be_title = not plain and round is None
            round, title = _RoundText(number, heading[1], title), []
        elif round:
            round.lines.append((number, line))
            if len(round.lines) > MAX_LINES:
                break
        elif len(title) < MAX_ENTRIES:
            title.append((number, line))
    if round is None:
        number = title[0][0] if title else 1
        raise RecordError(number, "No round here: a round starts with “players: Ann, Bo”.")
    yield round


def _unmarked(line: str, labels: Collection[str]) -> str | None:
    """The line from where one of these labels starts it, or else as it is. None if it says nothing."""
    if name_key(line.partition(":")[0]) in labels and ":" in line and line[0].isalnum():
        return line
    for reading in chain([line], readings(line)):
        if (found := LABELLED.fullmatch(reading)) and (key := _among(found[1], labels)) is not None:
            in_emphasis = key in KEYWORDS and key != _key(found[1])
            return f"{key}:{found[2]}" if in_emphasis else reading
    name = signer(line)
    if _DECORATION.fullmatch(seen(line)) or name == "" or (name and _among(name, labels)):
        return None
    return next((reading for reading in readings(line) if reading[:1].isalpha()), line)


def _among(written: str, keys: Collection[str]) -> str | None:
    return next((key for key in written_keys(written) if key in keys), None)


def _marked_heading(line: str, round: _RoundText | None) -> re.Match[str] | None:
    if not _MENTIONS_PLAYERS.search(line):
        return None
    return _PLAYERS.fullmatch(_unmarked(line, KEYWORDS.union(round.listed_keys if round else ())) or "")


def _has_entries(round: _RoundText) -> bool:
    names = _written_names(round.players, round.names_used)
    return bool(names[1:] and round.names_used({_key(name) for name in names}))


def _content(text: str | Iterable[str]) -> Iterator[_NumberedLine]:
    """Each line that says something, with its number and without its comment."""
    if isinstance(text, str):
        lines: Iterable[str] = (found[1] for found in _LINE.finditer(text))
    else:
        pieces = (piece.removesuffix("\n").removesuffix("\r") for piece in text)
        lines = chain.from_iterable(map(_LINE_END.split, pieces))
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            raise RecordError(number, f"The line is longer than {MAX_LINE:,} characters.")
        line = _COLOUR_CODE.sub("", line).strip().strip(_EDGES)
        if "#" in line and (content := _CONTENT.match(line)):
            line = content[0]
        if line.strip().strip(",;"):
            yield number, line.strip()


_JOINER = r"(?:\b(?:and|og)\b|[&+/|→]|-?>|(?<=\s)[-–—](?=\s))"
_LISTED = re.compile(rf'\s*(?:("(?:[^"]|"")*")\s*{_JOINER}|({QUOTED}|[^,;]*)\s*(?:[,;]|$))', re.IGNORECASE)
_JOINED = re.compile(_JOINER, re.IGNORECASE)

# Of the given names' keys, those that the round's lines use.
_Used = Callable[[Collection[str]], Collection[str]]


def _listed(text: str) -> list[str]:
    """What stands between the commas, with its quotes."""
    return [name for before, last in _LISTED.findall(text) if (name := (before or last).strip())]


def _written_names(text: str, used: _Used) -> list[str]:
    """Each player's name as it is written. What stands between two commas is one name, unless the round
    uses a part of it instead: `Cy` in `Bo and Cy`, or in `Cy.` with its full stop.
    """
    items = _listed(text)
    if items[1:] and all(item.isalpha() and not is_blank(item) for item in items):
        return items
    words = items[0].split() if len(items) == 1 else []
    pieces = [piece for item in items for piece in _pieces(item)]
    in_use = {*used({*map(_key, (*items, *words, *pieces, *map(_without_list_mark, pieces)))})}
    if words[1:] and pieces == items and in_use >= {*map(_key, words)}:
        return words
    unlisted = in_use - {*map(_key, items)}
    names = []
    for item in items:
        parts = [piece if _key(piece) in in_use else _without_list_mark(piece) for piece in _pieces(item)]
        if _key(item) in in_use:
            names.append(item)
        elif len(items) == 1 or unlisted.intersection(map(_key, parts)):
            names += parts
        else:
            # A blank name that nothing uses is a stray character, not a player.
            names.append(check_name(item) if is_blank(item) else item)
    return names


def _pieces(item: str) -> list[str]:
    if re.fullmatch(QUOTED, item):
        return [item]
    return [piece.strip() for piece in _JOINED.split(item) if piece.strip()] or [item]


def _without_list_mark(piece: str) -> str:
    """`Cy` for `3. Cy` and for `Cy.`, but the initial in `C. Lee` is no mark of a list."""
    if re.fullmatch(QUOTED, piece):
        return piece
    return next((name for name in readings(bare(piece)) if name[:1].isalpha()), piece)


def _key(written: str) -> str:
    return next(written_keys(written))
