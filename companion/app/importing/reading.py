"""A sheet's records as sessions and totals.

What the sheet does not say is asked, and where it says a thing twice, the two must agree.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from companion.app.importing.columns import FIGURES
from companion.app.importing.grid import MAX_ROUNDS, too_many_rounds
from companion.app.importing.layout import NO_SCORE, Sheet
from companion.app.importing.questions import Answers
from companion.app.importing.records import SheetRecord, SheetRecords
from companion.problems import Problem, excerpt
from companion.referee.rules import MAX_PLAYERS, MAX_POINTS
from companion.scores.calendar import DAY
from companion.scores.past_sessions import ReportedRound, ReportedSession
from companion.scores.scoring import Way, leaders
from companion.scores.steps import MAX_NOTE, MAX_SEATS, check_note
from companion.wording.session.results import WAY_NAMES
from companion.wording.translator import in_every_language

# A longer run of rounds on one date, or with none, is cut into sessions that a phone can draw.
_LONGEST_SESSION = 500
_FIGURE_OF = {"losses": "lost", "wins": "won", "places": "place"}


class Sums(NamedTuple):
    """One player's totals."""

    player: str
    when: str
    played: int | None
    lost: int | None
    won: int | None


def check_has_scores(sheet: Sheet) -> None:
    """Raises Problem if no column holds scores."""
    if not sheet.having("player", "loser", "winner", "order", *FIGURES):
        raise Problem(
            "No scores were found under “{headings}”. The headings should be the players’ names, "
            "or such as Date, Players and Loser.",
            headings=excerpt(", ".join(one.heading for one in sheet.columns if one.heading)),
        )


class Reading(SheetRecords):
    """A sheet's `sessions` and `totals`. `known` are the group's names.

    Raises Problem, which may be an ImportQuestion.
    """

    def __init__(self, sheet: Sheet, answers: Answers, today: str, known: Iterable[str] = ()) -> None:
        super().__init__(sheet, answers)
        self.sessions: list[ReportedSession] = []
        self.totals: list[Sums] = []
        check_has_scores(sheet)
        if sheet.doubts:
            raise sheet.doubts[0]
        records = self.read(today, known)
        if sheet.is_own:
            self._take_own(records)
        elif records:
            self._take(records)
        scoring = {key for session in self.sessions for key in session.players}
        scoring.update(one.player for one in self.totals)
        self.names = {key: name for key, name in self.names.items() if key in scoring}
        if not scoring:
            raise Problem("No row has a score.")

    def _take(self, records: Sequence[SheetRecord]) -> None:
        _explain_numbers(self, records)
        _take_running_totals_apart(self, records)
        having, dates = self.sheet.having, {one.when[:DAY] for one in records}
        is_a_table = having("name") and not having("round", "place") and max(map(len, dates)) < DAY
        only_totals = having("played") or (is_a_table and len(records) == len(dates))
        counts = [one.of(role).values() for one in records for role in ("lost", "won")]
        # Where each has a row in a numbered round, all but the loser may have a one.
        most = max(max(own, default=0) if having("name") and having("round") else sum(own) for own in counts)
        are_rounds, played = self.has_marks or most < 2, list[SheetRecord]()
        periods = {when[:length] for when in dates for length in (4, 7) if len(when) > length}
        t, is_one_table = self.t, only_totals and dates == {""} and len(records) == 1
        year = self.year(t("Which year are the totals for?"), may_have_none=True) if is_one_table else ""
        for one in records:
            with self.at(one.rows[0]):
                if not only_totals and (are_rounds or not 0 < len(one.when) < DAY):
                    played.append(one)
                elif one.when in periods:
                    raise Problem("It stands for all of {date}, which has other rows too.", date=one.when)
                else:
                    self._add_totals(one, one.when[:DAY] or year)
        _check_limit(played)
        _find_who_played(self, played)
        days = defaultdict[tuple[str, str], list[tuple[ReportedRound, list[str]]]](list)
        for one in played:
            with self.at(one.rows[0]):
                if not are_rounds:
                    self._add_session(one, "losses" if one.of("lost") else "wins")
                elif round := self._round(one):
                    days[one.when[:DAY], one.session].append((round, one.notes))
        for (day, _), own in days.items():
            self._add_day(day, own)

    def _table(self, record: SheetRecord) -> tuple[str, ...]:
        """Who played. Raises Problem if a result names anyone else."""
        players = tuple(record.present)
        for key in filter(None, (record.loser, record.winner, *record.who("place", "lost", "won"))):
            if key not in players:
                raise Problem("{name} is not among the round’s players.", name=self.names[key])
        if not 2 <= (count := len(players)) <= MAX_PLAYERS:
            raise Problem(
                "A round has 2 to {most} players, and here are {count}.", most=MAX_PLAYERS, count=count
            )
        return players

    def _agreed(self, named: str | None, *candidates: Collection[str]) -> str | None:
        """The one player whom all that the sheet says points to."""
        said = [own for own in ([named] if named else [], *candidates) if own]
        left = set(said[0]).intersection(*said) if said else set[str]()
        if said and not left:
            one, other = (self.names[next(iter(own))] for own in (said[0], said[-1]))
            raise Problem("One cell says {one}, and another {other}.", one=one, other=other)
        return left.pop() if len(left) == 1 else None

    def _round(self, record: SheetRecord) -> ReportedRound | None:
        places, lost, won = record.of("place"), record.who("lost"), record.who("won")
        players = self._table(record) if places or lost or won or record.loser or record.winner else ()
        if places and record.winner and record.winner not in places:
            shift = 1 if 1 in places.values() else 0
            places = {record.winner: 1} | {key: place + shift for key, place in places.items()}
        unplaced, ranks = [key for key in players if key not in places] if places else [], [*places.values()]
        # Places may be shared or missing, but none can have more players before it than there are.
        if any(not 0 < place <= len(unplaced) + sum(one <= place for one in ranks) for place in ranks):
            raise Problem("These are not places from 1 to {last}.", last=len(players))
        some_left = self.sheet.is_own and unplaced
        last = leaders(places) if some_left or not unplaced or len(players) in ranks else unplaced
        first = [key for key in places if places[key] == 1] or unplaced
        loser, winner = self._agreed(record.loser, lost, last), self._agreed(record.winner, won, first)
        if both := {loser, *lost} & {winner, *won} - {None}:
            raise Problem("{name} would have both lost and won.", name=self.names[both.pop() or ""])
        if not (loser or winner):
            if lost or won:
                raise Problem("A round has only one loser.")
            self.sheet.left_out.update((row.label, NO_SCORE) for row in record.rows)
            return None
        order = list[str]()
        while len(next_out := [key for key in places if places[key] == len(order) + 1]) == 1:
            order += next_out if some_left or next_out != [loser] else [""]
        burns, pickups = (tuple(record.of(role).items()) for role in ("burns", "pickup"))
        return ReportedRound(players, loser, winner, tuple(filter(None, order)), burns, pickups)

    def _add_session(self, record: SheetRecord, way: Way, decider: str | None = None) -> None:
        """Add a session of which only the points are known. Each stands for a round that all played."""
        named, opposite = (record.winner, record.loser) if way == "wins" else (record.loser, record.winner)
        # Points by places stand for no rounds.
        alone = record.of("points") if way == "places" else {}
        starts = tuple((key, min(points, MAX_POINTS)) for key, points in alone.items() if points)
        if not (record.who("lost", "won") or (decider := decider or named) or starts):
            return self.sheet.left_out.update((row.label, NO_SCORE) for row in record.rows)
        players, points = self._table(record), record.of("won" if way == "wins" else "lost")
        counts = (*record.of("lost").items(), *record.of("won").items())
        for key in (key for key, count in counts if count > MAX_POINTS):
            t, row = self.t, record.rows[0]
            for column in (column for column, owner in self.owners if owner == key):
                facts = {"heading": column.heading, "text": row.cell(column.at), "row": row.label}
                text = t("“{heading}” has {text} in row {row}, which is too much for one session.", **facts)
                raise self.answers.question(f"column={column.label}", text, without="player")
            raise Problem("Points go from 0 to {most}.", most=MAX_POINTS)
        most = leaders(dict.fromkeys(players, 0) | points)
        if self._agreed(decider or named, most) == opposite and opposite:
            raise Problem("{name} would have both lost and won.", name=self.names[opposite])
        undecided = self.sheet.is_own and decider is None and len(most) == 1
        decider = (decider or named) if len(most) > 1 or self.sheet.is_own else None
        rounds, note = _rounds_for(record, players), _as_note(record.notes)
        session = ReportedSession(record.when, players, rounds, way, False, decider, undecided, note, starts)
        return self.sessions.append(session)

    def _add_day(self, day: str, entries: Sequence[tuple[ReportedRound, list[str]]]) -> None:
        """Add a day's rounds, each with its notes, as one session, or as several if it is too large."""
        while entries:
            seated, rounds = dict[str, None](), list[ReportedRound]()
            for round, _ in entries[:_LONGEST_SESSION]:
                if len(seated.keys() | round.players) > MAX_SEATS:
                    break
                seated |= dict.fromkeys(round.players)
                rounds.append(round)
            note = _as_note(one for _, own in entries[: len(rounds)] for one in own)
            entries = entries[len(rounds) :]
            # A sheet of places does not say how its table scored, and the usual way is by losses.
            way: Way = "losses" if any(round.loser for round in rounds) else "wins"
            self.sessions.append(
                ReportedSession(day, (*seated,), (*rounds,), way, True, None, len(day) < DAY, note)
            )

    def _add_totals(self, record: SheetRecord, when: str) -> None:
        if not (record.of("lost") or record.of("won")):
            raise Problem("Totals need the rounds that were lost or won.")
        for key in record.present:
            played, lost, won = (record.of(role).get(key) for role in ("played", "lost", "won"))
            if played is not None and (lost or 0) + (won or 0) > played:
                raise Problem("{name} has lost or won more rounds than were played.", name=self.names[key])
            self.totals.append(Sums(key, when, played, lost, won))

    def _take_own(self, records: Sequence[SheetRecord]) -> None:
        """Read our own CSV, which also has each session's scoring, its end and what latecomers began with."""
        ways = {name: way for way, words in WAY_NAMES.items() for name in in_every_language(words)}
        sessions = defaultdict[tuple[str, str], list[SheetRecord]](list)
        for one in sorted(records, key=lambda one: (len(one.round), one.round)):
            sessions[one.session, one.when].append(one)
        _check_limit([one for one in records if one.session])
        for (session, when), own in sessions.items():
            way = ways.get("".join(self.cells(own[0].rows[0], "way")), "losses")
            decider = next((key for one in own for key in one.who("lost_session", "won_session")), None)
            rounds, starts = list[ReportedRound](), dict[str, int]()
            for one in own:
                with self.at(one.rows[0]):
                    if not session:
                        played = {key: int(one.round) for key in one.present if one.round.isdecimal()}
                        one.figures["played"] = played
                        self._add_totals(one, when[:DAY])
                    elif not one.round:
                        self._add_session(one, way, decider)
                    elif round := self._round(one):
                        rounds.append(round)
                        for key in round.players:
                            got = max(one.of(_FIGURE_OF[way]).get(key, 0) - (way == "places"), 0)
                            starts.setdefault(key, min(one.of("points").get(key, 0) - got, MAX_POINTS))
            if rounds:
                late = tuple((key, points) for key, points in starts.items() if points > 0)
                self.sessions.append(
                    ReportedSession(when, (*starts,), (*rounds,), way, True, decider, not decider, "", late)
                )


def _explain_numbers(source: SheetRecords, records: Sequence[SheetRecord]) -> None:
    """Turn the bare numbers and crosses into losses, wins or places, unless they only say who played."""
    t, sheet, answers = source.t, source.sheet, source.answers
    numbers = {number for one in records for number in one.of("points").values()}
    has_crosses = any(one.of("cross") for one in records)
    if source.has_marks and any(one.who("points") and not one.who("lost", "won") for one in records):
        raise Problem(
            "The sheet has numbers in some rows, and marks for who lost or won in others. Write it one way."
        )
    if source.has_marks:
        return
    if not (numbers or has_crosses):
        headed = [] if sheet.having("name") else sheet.having(*FIGURES)
        said = _FIGURE_OF.get(answers.said.get("cells", ""))
        if headed and said and all(one.role != said for one in headed):
            raise Problem("The heading “{heading}” says otherwise.", heading=excerpt(headed[0].heading))
        return
    ticked = [dict.fromkeys(one.who("points", "cross")) for one in records]
    if numbers <= {0, 1} and sheet.having("loser", "winner") and max(map(len, ticked)) > 1:
        for one, players in zip(records, ticked, strict=True):
            one.present = players
        return
    figure, cross = _FIGURE_OF[answers.ask("cells", t("What do the numbers or marks stand for?"))], "one"
    if has_crosses and any(numbers):
        cross = answers.ask("cross", t("What does an x among the numbers stand for?"))
    for one in records:
        own = one.of(figure) | one.of("points") | (one.of("cross") if cross == "one" else {})
        absent = {key for key in own if figure == "place" and not own[key]}
        absent.update(one.of("cross") if cross == "absent" else ())
        one.present = {key: None for key in one.present if key not in absent}
        one.figures[figure] = {key: number for key, number in own.items() if key not in absent}


def _take_running_totals_apart(source: SheetRecords, records: Sequence[SheetRecord]) -> None:
    """Turn running totals into each row's own figures. It is asked if most rows grow on the one before."""
    t, so_far, steps = source.t, dict[tuple[str, str], int](), []
    for one in records:
        now = {(role, key): n for role in ("played", "lost", "won") for key, n in one.of(role).items()}
        step = {key: number - so_far.get(key, 0) for key, number in now.items()}
        had = sum(so_far.get(key, 0) for key in now)
        if starts_again := not had or sum(now.values()) <= max(had / 2, 1):
            so_far, step = {}, now
        so_far |= now
        steps.append((one, step, starts_again))
    later = [step.values() for _, step, starts_again in steps if not starts_again]
    growing = sum(min(step) >= 0 < sum(step) for step in later)
    # A short sheet must grow throughout, as two rows easily do so by chance.
    is_growing = growing == len(records) - 1 > 1 or growing >= max(3, 0.6 * len(records))
    if not (is_growing or source.answers.said.get("running") == "yes"):
        return
    if source.answers.ask("running", t("The numbers keep growing. Are they running totals?")) == "yes":
        for one, step, _ in steps:
            for (role, key), number in step.items():
                with source.at(one.rows[0]):
                    if number < 0:
                        raise Problem("{name}’s running total falls.", name=source.names[key])
                one.figures[role][key] = number


def _find_who_played(source: SheetRecords, records: Sequence[SheetRecord]) -> None:
    """Fill in each record's players, and ask where the sheet does not say."""
    t, sheet = source.t, source.sheet
    if sheet.having("players"):
        for above, one in pairwise(records):
            # As with dates, a line-up that is left blank is the one above.
            one.present = one.present or above.present
        return
    for one in (one for one in records if len(one.present) < 2):
        one.present |= dict.fromkeys(filter(None, (one.winner, *one.of("place"), one.loser)))
    sizes = {len(one.present) for one in records} - {0}
    if sheet.having("order") or any(one.of("place") for one in records):
        # Equally many in every round may be only the first places.
        says_who = len(sizes) > 1 or bool(sheet.having("name"))
    else:
        has_numbers = any(one.of("points") or one.of("cross") for one in records)
        has_more_than_marks = has_numbers or not source.has_marks
        says_who = bool(sheet.having("name") or (sheet.having("player", *FIGURES) and has_more_than_marks))
    if sizes <= {len(source.names)} or (says_who and min(sizes) > 1):
        return
    text = t("The sheet does not say who played each round. Who did?")
    said = source.answers.ask("players", text, without="row" if min(sizes) < 2 else "")
    by_day = defaultdict[str, dict[str, None]](dict)
    for one in records:
        by_day[one.when[:DAY]] |= one.present
    for one in records if said != "row" else ():
        one.present = dict.fromkeys(source.names) if said == "all" else by_day[one.when[:DAY]]


def _count_of_rounds(record: SheetRecord) -> int:
    return max(sum(record.of("lost").values()), sum(record.of("won").values()))


def _check_limit(records: Sequence[SheetRecord]) -> None:
    if sum(_count_of_rounds(one) or 1 for one in records) > MAX_ROUNDS:
        raise too_many_rounds()


def _rounds_for(record: SheetRecord, players: tuple[str, ...]) -> tuple[ReportedRound, ...]:
    """Rounds that add up to a record's counts. Winners are paired with losers in any way that can be."""
    count, losers, winners = _count_of_rounds(record), list[str | None](), list[str | None]()
    for role, own in (("lost", losers), ("won", winners)):
        own += Counter({key: record.of(role).get(key, 0) for key in players}).elements()
        own += [None] * (count - len(own))
    for turn in range(count or 1):
        pairs = list(zip(losers, winners[turn:] + winners[:turn], strict=True))
        if all(loser != winner for loser, winner in pairs):
            return tuple(ReportedRound(players, *one) for one in pairs)
    raise Problem("The wins and the losses do not fit together.")


def _as_note(notes: Iterable[str]) -> str:
    note = "\n".join(dict.fromkeys(notes))
    return check_note(note if len(note) <= MAX_NOTE else note[: MAX_NOTE - 1] + "…")
