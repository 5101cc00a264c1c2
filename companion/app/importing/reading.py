"""What has been read from a sheet so far, and the checks that every shape of sheet shares."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import timedelta
from functools import cache
from typing import cast

from companion.app.dates import DateOrder, date_in, order_shown
from companion.app.importing.cells import TRUTHS, is_nothing, name_in, score_in
from companion.app.importing.choices import MAX_ROUNDS, Question, Topic, too_many_rounds
from companion.app.importing.columns import Sheet
from companion.app.importing.grid import Row
from companion.problems import Problem, excerpt
from companion.referee.rules import MAX_PLAYERS, MAX_POINTS
from companion.referee.text.names import check_name, person_key
from companion.scores.calendar import DAY, FIRST_YEAR, moment_of
from companion.scores.register import Totals
from companion.scores.scoring import Way
from companion.scores.steps import MAX_NOTE, MAX_SEATS, check_note
from companion.scores.told import Told, ToldRound, rounds_for

# A longer run of rounds on one date, or with none, is cut into sessions that a phone can draw.
_LONGEST_SESSION = 500


class Reading:
    """Players are known by the key of their name, and `names` has each one's best spelling.

    `settled` has the answers that the reading rests on, whether a person or the sheet gave them.
    """

    def __init__(self, sheet: Sheet, answers: Mapping[Topic, str], today: str) -> None:
        self.sheet, self._answers, self._today = sheet, answers, today
        self.names: dict[str, str] = {}
        self.deleted: set[str] = set()
        self.sessions: list[Told] = []
        self.totals: dict[tuple[str, str], Totals] = {}
        """By player and date."""
        self.settled: dict[Topic, str] = {}
        self.rows_without_scores: list[int] = []
        self._rounds = 0
        self._keys: dict[str, str] = {}
        self._days: dict[str, list[tuple[ToldRound, str]]] = {}

    def answer(self, topic: Topic, otherwise: str | Question) -> str:
        """What a person has said, or else what the sheet shows. Raises the question if it shows nothing."""
        said = self._answers.get(topic, otherwise)
        if isinstance(said, Question):
            raise said
        self.settled[topic] = said
        return said

    @contextmanager
    def at(self, row: Row) -> Iterator[None]:
        """Names the row in whatever goes wrong."""
        try:
            yield
        except Question:
            raise
        except Problem as problem:
            raise Problem("Row {row}: {cause}", row=row.number, cause=problem) from None

    def player(self, cell: str) -> str:
        if cell not in self._keys:
            name = check_name(name_in(cell))
            key = self._keys[cell] = person_key(name)
            if key not in self.names or (self.names[key].islower() and not name.islower()):
                self.names[key] = name
        return self._keys[cell]

    def count(self, row: Row, column: int | None) -> int | None:
        """A cell that must be a number, where a mark or a yes is one."""
        cell = row.cell(column)
        if is_nothing(cell):
            return None
        score = TRUTHS.get(cell.casefold(), score_in(cell))
        if score is None:
            raise self.not_a_score(row, column or 0)
        return score if isinstance(score, int) else 1

    def not_a_score(self, row: Row, column: int) -> Problem:
        return Problem(
            "“{text}” under “{heading}” is not a plain whole number.",
            text=excerpt(row.cell(column)),
            heading=excerpt(self.sheet.headings[column]),
        )

    def note(self, row: Row) -> str:
        notes = (row.cell(column) for column in self.sheet.columns("note"))
        return " ".join(" ".join(one for one in notes if not is_nothing(one)).split())

    def dated(self, rows_with_scores: set[int]) -> list[tuple[Row, str]]:
        """Those rows, each with its date. A blank date is the one above, but in our own CSV it is none."""
        sheet = self.sheet
        parts = [sheet.column("date")]
        if parts == [None]:
            parts = [sheet.column("year"), sheet.column("month"), sheet.column("day")]
        texts = ["-".join(filter(None, map(row.cell, parts))) for row in sheet.rows]
        order = self._date_order(texts)
        date_of = cache(lambda text: date_in(text, order))
        latest = (moment_of(self._today) + timedelta(days=1)).isoformat()[:DAY]
        dated, when = [], ""
        for row, text in zip(sheet.rows, texts, strict=True):
            has_date = not is_nothing(text) and text not in ('"', "〃")
            if row.number not in rows_with_scores:
                when = date_of(text) or when if has_date else when
                self.rows_without_scores += [row.number] * (sum(map(bool, row.cells)) > 1)
                continue
            with self.at(row):
                if has_date and not date_of(text):
                    raise Problem("“{text}” is not a date with a year.", text=excerpt(text))
                when = (date_of(text) or "") if has_date else "" if sheet.is_own else when
                if when and not (str(FIRST_YEAR) <= when and (when[:DAY] <= latest or sheet.is_own)):
                    raise Problem("The date must lie between {year} and today.", year=FIRST_YEAR)
            dated.append((row, when))
        return dated

    def _date_order(self, texts: Sequence[str]) -> DateOrder:
        shown = {order_shown(text): text for text in dict.fromkeys(reversed(texts))}
        if "dmy" in shown and "mdy" in shown:
            raise Problem(
                "“{one}” has its day first, and “{other}” its month. Write all the dates one way.",
                one=excerpt(shown["dmy"]),
                other=excerpt(shown["mdy"]),
            )
        if evident := next((order for order in ("dmy", "mdy") if order in shown), None):
            return evident
        if "either" not in shown:
            return "dmy"
        ask = Question("Which comes first in “{text}”?", "dates", text=excerpt(shown["either"]))
        return cast(DateOrder, self.answer("dates", ask))

    def add_totals(self, player: str, when: str, totals: Totals) -> None:
        if max(totals.lost or 0, totals.won or 0) > totals.played:
            raise Problem("{name} has lost or won more rounds than were played.", name=self.names[player])
        self.totals[player, when[:DAY]] = totals.plus(self.totals.get((player, when[:DAY]), Totals(0)))

    def add_points(
        self,
        when: str,
        points: Mapping[str, int],
        way: Way,
        note: str = "",
        decider: str | None = None,
        *,
        undecided: bool = False,
    ) -> None:
        """One session's points. Those of a whole year or month are totals."""
        if 0 < len(when) < DAY and not self.sheet.is_own:
            for player, got in points.items():
                known = {"won" if way == "wins" else "lost": got}
                self.add_totals(player, when, Totals(sum(points.values()), **known))
            return
        self.check_table(list(points))
        if max(points.values()) > MAX_POINTS:
            raise Problem("Points go from 0 to {most}.", most=MAX_POINTS)
        rounds = rounds_for(points, way)
        self.add_session(Told(when, tuple(points), rounds, way, False, decider, undecided, _as_note([note])))

    def add_session(self, told: Told) -> None:
        self.sessions.append(told)
        self._rounds += len(told.rounds)

    def check_limit(self) -> None:
        if self._rounds > MAX_ROUNDS:
            raise too_many_rounds()

    def check_table(self, players: Sequence[str]) -> None:
        if len(set(players)) < len(players):
            twice = next(one for one in players if players.count(one) > 1)
            raise Problem("{name} is there twice.", name=self.names[twice])
        if not 2 <= len(players) <= MAX_PLAYERS:
            raise Problem(
                "A round has 2 to {most} players, and here are {count}.", most=MAX_PLAYERS, count=len(players)
            )

    def checked(self, round: ToldRound) -> ToldRound:
        self.check_table(round.players)
        for one in (round.loser, round.winner):
            if one and one not in round.players:
                raise Problem("{name} is not among the round’s players.", name=self.names[one])
        if round.loser == round.winner:
            raise Problem("A round needs a loser or a winner, and they cannot be the same.")
        return round

    def add_round(self, when: str, round: ToldRound, note: str = "") -> None:
        """A day's rounds make one session, once `close_days` is called."""
        self._days.setdefault(when[:DAY], []).append((self.checked(round), note))

    def close_days(self, way: Way = "losses") -> None:
        for day, entries in self._days.items():
            start, seated = 0, dict[str, None]()
            for at, (round, _) in enumerate(entries):
                if at - start == _LONGEST_SESSION or len(seated.keys() | round.players) > MAX_SEATS:
                    self._close(day, entries[start:at], tuple(seated), way)
                    start, seated = at, {}
                seated.update(dict.fromkeys(round.players))
            self._close(day, entries[start:], tuple(seated), way)

    def _close(
        self, day: str, entries: Sequence[tuple[ToldRound, str]], seated: tuple[str, ...], way: Way
    ) -> None:
        rounds, note = tuple(round for round, _ in entries), _as_note([note for _, note in entries])
        way = way if any(round.loser for round in rounds) else "wins"
        self.add_session(Told(day, seated, rounds, way, in_order=True, undecided=len(day) < DAY, note=note))


def _as_note(notes: Sequence[str]) -> str:
    note = "\n".join(dict.fromkeys(filter(None, notes)))
    return check_note(note if len(note) <= MAX_NOTE else note[: MAX_NOTE - 1] + "…")


def round_by_places(places: Mapping[str, int]) -> ToldRound:
    """Raises Problem if a place is missing or shared."""
    if sorted(places.values()) != [*range(1, len(places) + 1)]:
        raise Problem("The places must run from 1 to {last}, with none twice.", last=len(places))
    *order, last = sorted(places, key=places.__getitem__)
    return ToldRound(tuple(places), last, next(iter(order), None), tuple(order))
