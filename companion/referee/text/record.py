"""A round as plain text that a person can read, type and paste."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from companion.problems import Problem
from companion.referee.entries import Entry
from companion.referee.problems import NotationError, RecordError
from companion.referee.rules import PRESETS, Rules
from companion.referee.table import Table, new_table
from companion.referee.text.names import KEYWORDS, Roster, name_key, quote
from companion.referee.text.notation import read_entry, split_label, write_entry
from companion.referee.text.record_lines import (
    MAX_ENTRIES,
    MAX_LINES,
    NumberedLine,
    RoundText,
    read_name,
    rounds,
    unmarked,
    written_names,
)
from companion.referee.text.rules_line import write_rules
from companion.referee.text.typed_rules import InQuotes, parts_in_quotes, read_typed_rules, split_quoted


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
    for round in rounds(text):
        try:
            draft = _Draft(round)
        except Problem as problem:
            raise RecordError(round.number, str(problem)) from None
        draft.check_title(round.title)
        for number, line in round.lines:
            draft.read(number, line)
        if len(round.lines) > MAX_LINES:
            raise RecordError(round.lines[-1][0], f"The round has more than {MAX_LINES:,} lines.")
        yield draft.record()


class _Draft:
    """A round while it is being read."""

    rules: Rules

    def __init__(self, round: RoundText) -> None:
        written = written_names(round.players, round.names_used)
        self.roster = Roster([*map(read_name, written)])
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
        line = unmarked(written, self.labels)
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

    def check_title(self, title: list[NumberedLine]) -> None:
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
