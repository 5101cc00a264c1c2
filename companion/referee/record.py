"""A round as plain text that a person can read, type and paste."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import chain

from companion.problems import Problem
from companion.referee.entries import Entry
from companion.referee.names import QUOTED, Roster, name_key, quote, read_names, unquoted_keywords
from companion.referee.notation import read_entry, split_label, write_entry
from companion.referee.problems import NotationError, RecordError
from companion.referee.rules import PRESETS, Rules
from companion.referee.rules_line import read_rules, write_rules
from companion.referee.table import Table, new_table

MAX_LINE = 1_000
MAX_ENTRIES = 10_000
_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
# A quote opens only where a name can begin, so that O"Neil does not hide a comment.
_CONTENT = re.compile(rf"(?:(?:^|(?<=[:：,;]))\s*(?:{QUOTED})|[^#])*")
_HEADING = re.compile(r"(players|rules|dealer)\s*[:：](.*)", re.IGNORECASE | re.DOTALL)
_INVISIBLE = "\ufeff\u200b\u200e\u200f\x1a"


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
    lines = [
        "players: " + ", ".join(map(quote, record.players)),
        "rules: " + write_rules(record.rules),
        "dealer: " + quote(record.players[record.dealer]),
        "",
        *(write_entry(entry, record.players) for entry in record.entries),
    ]
    return "\n".join(lines) + "\n"


def read_records(text: str | Iterable[str]) -> Iterator[Record]:
    """The rounds in a text, or in its lines, one at a time. Raises RecordError."""
    draft: _Draft | None = None
    title: list[tuple[int, str]] = []
    for number, line in _content(text):
        heading = _HEADING.fullmatch(line)
        if heading and heading[1].lower() == "players":
            if draft:
                yield draft.record()
            with _at(number):
                draft = _Draft(heading[2])
            draft.check_title(title)
            title = []
        elif draft:
            draft.read(number, line, heading)
        elif len(title) < MAX_ENTRIES:
            title.append((number, line))
    if draft is None:
        raise RecordError(
            title[0][0] if title else 1, "No round here: a round starts with “players: Ann, Bo”."
        )
    yield draft.record()


def _content(text: str | Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each line that says something, with its number and without its comment."""
    pieces = [text] if isinstance(text, str) else text
    lines = chain.from_iterable(
        _LINE_END.split(piece.removesuffix("\n").removesuffix("\r")) for piece in pieces
    )
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            raise RecordError(number, f"The line is longer than {MAX_LINE:,} characters.")
        line = line.strip().strip(_INVISIBLE)
        if "#" in line and (content := _CONTENT.match(line)):
            line = content[0]
        if line.strip().strip(",;"):
            yield number, line.strip()


@contextmanager
def _at(number: int) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise RecordError(number, str(problem)) from None


class _Draft:
    """A round while it is being read."""

    def __init__(self, players: str) -> None:
        self.roster = Roster(read_names(players))
        self.ambiguous = unquoted_keywords(players)
        self.rules = PRESETS["classic"]
        self.rules.check_players(len(self.roster.names))
        self.dealer = len(self.roster.names) - 1
        self.headings: set[str] = set()
        self.entries: list[Entry] = []
        self.lines: list[int] = []

    def read(self, number: int, line: str, heading: re.Match[str] | None) -> None:
        if len(self.entries) == MAX_ENTRIES:
            raise RecordError(number, f"The round has more than {MAX_ENTRIES:,} entries.")
        with _at(number):
            if self.ambiguous and name_key(label := split_label(line)[0]) in self.ambiguous:
                raise NotationError(
                    "“{name}” is both a player and a keyword. Write the player’s name in double quotes.",
                    name=label,
                )
            if heading:
                self._read_heading(heading[1].lower(), heading[2])
            else:
                self.entries.append(self._entry(line))
                self.lines.append(number)

    def _entry(self, line: str) -> Entry:
        table_cards = getattr(self.rules, "table_cards", 3)
        return read_entry(line, self.roster, self.rules.cards_for(len(self.roster.names)), table_cards)

    def _read_heading(self, word: str, text: str) -> None:
        if self.entries or word in self.headings:
            raise NotationError("“{word}:” comes once, before the first entry.", word=word)
        self.headings.add(word)
        if word == "dealer":
            self.dealer = self.roster.seat(text.strip().rstrip(",;"))
        else:
            self.rules = read_rules(text)
            self.rules.check_players(len(self.roster.names))

    def check_title(self, title: list[tuple[int, str]]) -> None:
        """A title is passed over, but a line of the round that stands too high must not be."""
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
