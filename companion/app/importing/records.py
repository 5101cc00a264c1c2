"""A sheet's rows, in any shape, as records: what it says of each round, session or period."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import pairwise
from typing import get_args

from companion.app.dates import DateOrder, date_in, has_an_order, lacks_its_year
from companion.app.exporting import DELETED
from companion.app.importing.columns import (
    FIGURES,
    ROLES,
    TRUTHS,
    Column,
    ColumnRole,
    is_draw,
    is_list,
    is_nothing,
    name_in,
    names_in,
    place_called,
    role_called,
    score_in,
)
from companion.app.importing.grid import SheetRow
from companion.app.importing.layout import NO_SCORE, Sheet
from companion.app.importing.questions import Answers, ImportQuestion
from companion.problems import Problem, excerpt
from companion.referee.text.names import check_name, person_key
from companion.scores.calendar import DAY, FIRST_YEAR, moment_of
from companion.wording.calendar import day_of
from companion.wording.translator import in_every_language

_TIME = re.compile(r"([01]?\d|2[0-3])[:.]([0-5]\d)")
GONE = "\0"
"""Ends the key of a player who is marked as deleted."""


@dataclass(slots=True)
class SheetRecord:
    """What a sheet says of one round, session or period.

    `figures` are by role and then by player: "points" has the bare numbers, and "cross" the ticks. `present`
    has whoever is listed or has a cell. The `loser` and the `winner` are those named as such.
    """

    rows: list[SheetRow]
    when: str
    session: str
    round: str
    notes: list[str]
    present: dict[str, None] = field(default_factory=dict)
    figures: dict[str, dict[str, int]] = field(default_factory=dict)
    loser: str | None = None
    winner: str | None = None

    def of(self, role: str) -> dict[str, int]:
        return self.figures.get(role, {})

    def who(self, *roles: str) -> list[str]:
        """The players who have any of these figures."""
        return [key for role in roles for key, count in self.of(role).items() if count]


class SheetRecords:
    """Reads a sheet's records. Players are known by the key of their name, and `names` has the spelling."""

    def __init__(self, sheet: Sheet, answers: Answers) -> None:
        self.sheet, self.answers, self.t = sheet, answers, answers.t
        self.names: dict[str, str] = {}
        self.has_marks = False
        """Whether any cell says L or W."""
        self._keys: dict[str, str] = {}
        self._having = defaultdict[str, list[Column]](
            list, {one.role: sheet.having(one.role) for one in sheet.columns}
        )
        self._figures = sheet.having("player", *FIGURES, "burns", "pickup", "lost_session", "won_session")

    @contextmanager
    def at(self, row: SheetRow) -> Iterator[None]:
        """Names the row in whatever goes wrong, and offers to leave it out."""
        try:
            yield
        except ImportQuestion:
            raise
        except Problem as problem:
            text = self.t("Row {row}: {cause}", row=row.label, cause=problem)
            raise self.answers.question(f"row={row.label}", text, without="count") from None

    def read(self, today: str, known: Iterable[str]) -> list[SheetRecord]:
        """The records, the oldest first. `known` are the group's names."""
        dated, having, records = self._dated(today), self._having, []
        lists = {cell for row, _ in dated for cell in self.cells(row, "players", "order") if is_list(cell)}
        alone = {cell for row, _ in dated for cell in self.cells(row, "loser", "winner")}
        listed = (name for cell in lists for name in names_in(cell, ()))
        self._whole_names = set(map(person_key, (*known, *alone, *listed)))
        self.owners: list[tuple[Column, str]] = []
        kinds = (having["player"] + having["points"], *(having[role] for role in FIGURES if role != "points"))
        for columns in () if having["name"] else kinds:
            self.owners += zip(columns, self._players([one.owner for one in columns]), strict=True)
        for row, when in dated:
            with self.at(row):
                records.append(self._record(row, when))
        self._check_columns([row for row, _ in dated[:200]])
        records = self._gathered(records) if having["name"] else records
        return records if self.sheet.is_own else _in_order(records)

    def _check_columns(self, rows: Sequence[SheetRow]) -> None:
        """Ask about a column that is the second of its kind, or is left out though it names players."""
        t, having = self.t, self._having
        for role in ("name", "date", "loser", "winner", *(FIGURES if having["name"] else ())):
            for one, other in pairwise(having[role]):
                text = t("Columns {one} and {other} hold the same.", one=one.label, other=other.label)
                raise self.answers.question(f"column={other.label}", text, [other.heading], without="player")
        for one in (one for one in having["skip"] if not (one.is_said or role_called(one.heading))):
            cells = [cell for row in rows if (cell := row.cell(one.at))]
            if cells and 2 * sum(person_key(cell) in self.names for cell in cells) >= len(cells):
                heading = one.heading or one.label
                text = t("“{heading}” has players’ names. What does it say?", heading=heading)
                options = {role: t(ROLES[role]) for role in ("loser", "winner", "skip")}
                raise ImportQuestion(f"column={one.label}", text, options)

    def cells(self, row: SheetRow, *roles: ColumnRole) -> list[str]:
        """A row's cells with these roles, if they say anything."""
        cells = (row.cell(one.at) for role in roles for one in self._having[role])
        return [cell for cell in cells if not is_nothing(cell)]

    def year(self, text: str, *, may_have_none: bool) -> str:
        """Ask which of the title's years is meant, unless the title is a year and no more. Empty for none."""
        said, title = self.answers.said.get("year", ""), self.sheet.title
        years = re.findall(r"\b(?:19[7-9]|20\d)\d\b", f"{title}\n{said}")
        options = ({"none": self.t("No date")} if may_have_none else {}) | {year: year for year in years}
        alone = [*(year for year in years if year in title.splitlines()), "none" if may_have_none else None]
        year = self.answers.to(ImportQuestion("year", text, options), alone[0]) if years else "none"
        return "" if year == "none" else year

    def _player(self, cell: str) -> str:
        """The key of the player whom a cell names."""
        if cell not in self._keys:
            endings = in_every_language(DELETED, name="") if self.sheet.is_own else []
            ending = next((one for one in endings if cell.endswith(one)), "")
            name = check_name(name_in(cell.removesuffix(ending)))
            # Someone who was deleted is not a later player of the same name.
            key = person_key(name) + (GONE if ending else "")
            dotted = (one for one in (key, key.rstrip("."), f"{key}.") if one in self.names)
            key = self._keys[cell] = key if self.sheet.is_own else next(dotted, key)
            if key not in self.names or (self.names[key].islower() and not name.islower()):
                self.names[key] = name
        return self._keys[cell]

    def _players(self, cells: Iterable[str]) -> list[str]:
        """The keys of names that stand side by side. One that comes again gets a number."""
        t, players = self.t, list(map(self._player, cells))
        for key, count in Counter(players).items() if len({*players}) < len(players) else ():
            for number in range(2, count + 1):
                self.answers.ask("twice", t("{name} is there twice.", name=self.names[key]))
                second = players.index(key, players.index(key) + 1)
                players[second] = self._player(f"{self.names[key]} {number}")
        return players

    def _record(self, row: SheetRow, when: str) -> SheetRecord:
        session, round, note = (" ".join(self.cells(row, role)) for role in ("session", "round", "note"))
        record = SheetRecord([row], when, session, round, [" ".join(note.split())] if note else [])
        owners = self.owners
        if self._having["name"]:
            record.present[player := self._player(row.cell(self._having["name"][0].at))] = None
            owners = [(column, player) for column in self._figures]
        for column, player in owners:
            if not is_nothing(row.cell(column.at)):
                self._put(record, player, column, row.cell(column.at))
        record.present |= dict.fromkeys(self._listed(row, "players"))
        if order := self._listed(row, "order"):
            filled = (one for one in self._having["order"] if not is_nothing(row.cell(one.at)))
            called = [place_called(one.heading) for one in filled]
            places = called if len(called) == len(order) and all(called) else range(1, len(order) + 1)
            record.figures["place"] = dict(zip(order, filter(None, places), strict=True))
        record.loser, record.winner = self._named(row, "loser"), self._named(row, "winner")
        return record

    def _listed(self, row: SheetRow, role: ColumnRole) -> list[str]:
        """The players that a row lists, in one cell or in a cell each."""
        cells = self.cells(row, role)
        is_one_cell = len(self._having[role]) == len(cells) == 1
        return self._players(names_in(cells[0], self._whole_names) if is_one_cell else cells)

    def _named(self, row: SheetRow, role: ColumnRole) -> str | None:
        """The loser or the winner that a row names. A draw, or a shared result, names nobody."""
        cell = next(iter(self.cells(row, role)), "")
        if cell.isdecimal():
            raise Problem("“{text}” is not a name.", text=excerpt(cell))
        is_one = cell and not is_draw(cell) and (not is_list(cell) or person_key(cell) in self.names)
        return self._player(cell) if is_one else None

    def _put(self, record: SheetRecord, player: str, column: Column, cell: str) -> None:
        """Enter one cell in a record."""
        score: int | str | None = TRUTHS.get(cell.casefold(), score_in(cell))
        if score is None:
            t, facts = self.t, {"text": excerpt(cell), "heading": excerpt(column.heading)}
            if cell.startswith("="):
                raise Problem(
                    "“{text}” is a formula with no saved value. Open the workbook and save it.", **facts
                )
            if not (column.role in ("player", "points") and cell.replace(" ", "").isalpha()):
                raise Problem("“{text}” under “{heading}” is not a plain whole number.", **facts)
            said = self.answers.ask(f"mark={person_key(cell)}", t("What does “{text}” stand for?", **facts))
            if said == "absent":
                return
            score = 0 if said == "played" else said
        figure: str = "points" if column.role == "player" else column.role
        if isinstance(score, str) and (score != "cross" or figure in ("points", "place")):
            figure, self.has_marks = score, self.has_marks or score != "cross"
        record.present[player] = None
        record.figures.setdefault(figure, {})[player] = score if isinstance(score, int) else 1

    def _dated(self, today: str) -> list[tuple[SheetRow, str]]:
        """The rows with a score, with their dates. A blank one is the one above, but not in our own CSV."""
        t, sheet, rows = self.t, self.sheet, self.sheet.counted()
        parts = (self.cells(row, "date")[:1] or self.cells(row, "year", "month", "day") for row in rows)
        texts = ["-".join(one) for one in parts]
        if lacking := set(filter(lacks_its_year, {*texts})):
            year = self.year(t("Which year is “{text}” in?", text=excerpt(min(lacking))), may_have_none=False)
            texts = [f"{text} {year}".strip() if text in lacking else text for text in texts]
        latest = "9999" if sheet.is_own else (moment_of(today) + timedelta(days=1)).isoformat()[:DAY]
        dates = self._dates({*texts}, latest)
        results: list[ColumnRole] = ["player", "loser", "winner", "order", *FIGURES]
        # In a numbered round, whoever has a row played, even if only the loser's has a mark.
        figures = (cell for row in rows[:200] for cell in self.cells(row, "place", "points"))
        if sheet.having("round") and not any(cell[0].isdigit() for cell in figures):
            results.append("name")
        dated, when = [], ""
        for row, text in zip(rows, texts, strict=True):
            when = dates[text] or ("" if sheet.is_own else when)
            scores = self.cells(row, *results)
            is_remark = self._having["player"] and [*filter(None, row.cells)] == scores[:1]
            if not scores or (is_remark and score_in(scores[0]) is None):
                sheet.left_out[row.label] = NO_SCORE
                continue
            with self.at(row):
                if not dates[text] and text not in ("", '"', "〃"):
                    raise Problem("“{text}” is not a date with a year.", text=excerpt(text))
                if when and not str(FIRST_YEAR) <= when[:DAY] <= latest:
                    raise Problem("The date must lie between {year} and today.", year=FIRST_YEAR)
            time = len(when) >= DAY and _TIME.match("".join(self.cells(row, "time")))
            dated.append((row, f"{when[:DAY]} {time[1]:0>2}:{time[2]}" if time else when))
        return dated

    def _dates(self, texts: Collection[str], latest: str) -> dict[str, str | None]:
        """What each text means. Day, month and year are in one order for the whole column."""
        t, in_doubt = self.t, sorted(filter(has_an_order, texts))
        readings = {order: {text: date_in(text, order) for text in in_doubt} for order in get_args(DateOrder)}
        readings["ymd"] = {
            text: when if when and when[:DAY] <= latest else None for text, when in readings["ymd"].items()
        }
        unread = {order: [text for text in in_doubt if not own[text]] for order, own in readings.items()}
        unreadable = set(in_doubt).intersection(*unread.values())
        unread = {
            order: [excerpt(text) for text in own if text not in unreadable] for order, own in unread.items()
        }
        if wrong := unread.get(self.answers.said.get("dates")):
            raise Problem(
                "“{text}” cannot be read with its day, month and year in that order.", text=wrong[0]
            )
        if not (fitting := [order for order in readings if not unread[order]]):
            facts = {"one": unread["mdy"][0], "other": unread["dmy"][0]}
            raise Problem(
                "“{one}” has its day first, and “{other}” its month. Write all the dates one way.", **facts
            )
        order = fitting[0]
        differing = (text for text in in_doubt if len({readings[one][text] for one in fitting}) > 1)
        if text := next(differing, None):
            options = {one: day_of(t, readings[one][text] or "") for one in fitting}
            words = t("Which date is “{text}”?", text=excerpt(text))
            order = self.answers.to(ImportQuestion("dates", words, options))
        return {text: readings[order][text] if text in readings[order] else date_in(text) for text in texts}

    def _gathered(self, lines: Sequence[SheetRecord]) -> list[SheetRecord]:
        """Join the rows of one date, time and id, in a sheet that has a row for each player."""
        together, records = defaultdict[object, list[SheetRecord]](list), list[SheetRecord]()
        for above, line in zip([*lines[:1], *lines], lines, strict=False):
            if not self.sheet.is_own:
                # As with dates, a blank id is the one above.
                line.session, line.round = line.session or above.session, line.round or above.round
            when = line.when[:DAY] if line.round and not self.sheet.is_own else line.when
            is_totals = self.sheet.is_own and not line.session
            together[id(line) if is_totals else (when, line.session, line.round)].append(line)
        for own in together.values():
            tables, seen = list[SheetRecord](), Counter[str]()
            for line in own:
                seen.update(line.present.keys())
                if (turn := seen[next(iter(line.present))]) > len(tables):
                    tables.append(line)
                    continue
                table = tables[turn - 1]
                table.rows += line.rows
                table.notes += line.notes
                table.present |= line.present
                table.loser, table.winner = table.loser or line.loser, table.winner or line.winner
                table.figures = {
                    role: table.of(role) | line.of(role) for role in table.figures | line.figures
                }
            # A name that comes again begins the next round, but that is sure only if all played throughout.
            if len({*seen.values()}) > 1:
                with self.at(tables[1].rows[0]):
                    raise Problem("{name} is there twice.", name=self.names[next(iter(tables[1].present))])
            records += tables
        return records


def _in_order(records: list[SheetRecord]) -> list[SheetRecord]:
    """The records by date, and within a day by id or time if every round has one. Else as they stand."""
    days, by_day = [one.when[:DAY] for one in records], defaultdict[object, list[SheetRecord]](list)
    is_newest_first = days[:1] > days[-1:] and days == sorted(days, reverse=True)
    for one in reversed(records) if is_newest_first else records:
        by_day[one.when[:DAY], one.session].append(one)

    def number(record: SheetRecord) -> tuple[int, ...]:
        return tuple(map(int, re.findall(r"\d{1,9}", record.round)))

    for own in by_day.values():
        if len({*map(number, own)} - {()}) == len(own):
            own.sort(key=number)
        elif all(len(one.when) > DAY for one in own):
            own.sort(key=lambda one: one.when)
    return [one for own in by_day.values() for one in own]
