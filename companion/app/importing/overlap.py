"""Finding the incoming scores that may be the same play as some that are here. It decides nothing."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from companion.referee.text.names import person_key
from companion.scores import Seat, Standings
from companion.scores.calendar import DAY
from companion.scores.register import Register, Totals
from companion.scores.scoring import whole_order
from companion.storage.schema import SessionOutline

# Undated totals are taken to be from before, if they have so many times the rounds that they could cover.
_FAR_MORE = 10


class Scores(NamedTuple):
    """A session or one player's totals, in a form that can be compared.

    `people` has the players' ids and the keys of their names. `results` are by person, and `figures` are the
    same without the persons.
    """

    id: str
    source: SessionOutline | Totals
    when: str
    people: frozenset[str]
    results: frozenset[tuple[Hashable, int]]
    figures: Hashable
    rounds: int

    @property
    def session(self) -> SessionOutline | None:
        return self.source if isinstance(self.source, SessionOutline) else None

    @property
    def shown(self) -> Standings | Totals:
        return self.source.standings if isinstance(self.source, SessionOutline) else self.source

    @property
    def sheet(self) -> str | None:
        """The id of the sheet that a session came from."""
        return self.session.standings.opening.sheet if self.session else None

    def may_be(self, other: "Scores") -> bool:
        """Whether the two could be the same play. Two sessions that were played with the app never are."""
        return any(not one.session or one.session.standings.without_app for one in (self, other))


class Overlap(NamedTuple):
    """Incoming scores, and the scores here that they look like."""

    new: list[Scores]
    here: list[Scores]

    @property
    def is_one_session(self) -> bool:
        """Whether they are two versions of the same rounds, and not one session played on in two places."""
        new, here = self.new[0].session, self.here[0].session
        if not (new and here and new.origin == here.origin):
            return False
        theirs, ours = ({round.id for round in one.standings.rounds} for one in (new, here))
        return here.standings.without_app or theirs <= ours or ours <= theirs


def results_of(standings: Standings, register: Register) -> Counter[Hashable]:
    """Who played, won and lost each round, whichever ids a phone has for them and however it was entered."""
    results = Counter[Hashable]()
    for round in standings.rounds:
        if result := round.result:
            places = whole_order(result, round.players) or (result.winner or "", result.loser or "")
            people = frozenset(map(register.same_as, round.players))
            results[people, tuple(map(register.same_as, places))] += 1
    return results


def scores_of(id: str, one: SessionOutline | Totals, register: Register) -> Scores:
    named: Sequence[Totals | Seat] = [one] if isinstance(one, Totals) else one.standings.seats
    people = frozenset(key for own in named for key in (register.same_as(own.player), person_key(own.name)))
    if isinstance(one, Totals):
        figures, rounds = (one.played, one.lost, one.won), max(one.lost or 0, one.won or 0)
        result = register.same_as(one.player), figures
        return Scores(id, one, one.when, people, frozenset([(result, 1)]), figures, rounds)
    results, points = results_of(one.standings, register), tuple(sorted(one.standings.points.values()))
    return Scores(
        id, one, one.standings.when[:DAY], people, frozenset(results.items()), points, results.total()
    )


def find_overlaps(
    new: list[Scores], here: list[Scores], rows: Sequence[Standings]
) -> tuple[list[Scores], list[Overlap]]:
    """Those of the `new` that are here already, and those that look like another version of something.

    `here` is what the file does not have itself, and `rows` are its sessions that came from sheets.
    """
    origins = {one.session.origin: one for one in here if one.session}
    copies = [(one, origins.get(one.session.origin)) for one in new if one.session]
    found, same = [Overlap([one], [other]) for one, other in copies if other], list[Overlap]()
    dates = defaultdict[tuple[str, bool], Overlap](lambda: Overlap([], []))
    for side, scores in enumerate(_rest(new, here, found)):
        for one in scores:
            dates[one.when, not one.session][side].append(one)
    for (when, are_totals), of_one_date in dates.items():
        equal = _equal(*of_one_date)
        # With no date to go by, a few equal rows are chance.
        if not (when or are_totals) and 2 * sum(len(one.new) for one in equal) <= len(of_one_date.new):
            equal = []
        same += equal
        found += _changed(*_rest(*of_one_date, equal))
    new, here = _rest(new, here, found + same)
    found += _under_other_dates([one for one in new if one.sheet], [one for one in here if one.sheet], rows)
    new, here = _rest(new, here, found)
    found += _summaries(new, here)
    # Rounds that another phone has played since are in no sheet's totals.
    from_sheets = [one for one in new if one.sheet or not one.session]
    found += (Overlap(covered, totals) for totals, covered in _summaries(here, from_sheets))
    return [one for overlap in same for one in overlap.new], found


def _under_other_dates(new: list[Scores], here: list[Scores], rows: Sequence[Standings]) -> list[Overlap]:
    """Pair the rows that have gone from a sheet with those that have turned up under another date."""
    sheets, days = {one.opening.sheet for one in rows}, sorted(one.when[:DAY] for one in rows)
    gone = {one.results: one for one in here}
    moved = [Overlap([one], [gone.pop(one.results)]) for one in new if one.results in gone]
    # In another sheet a few may be equal by chance, but not most.
    found = [one for one in moved if one.here[0].sheet in sheets or 2 * len(moved) > max(len(new), 2)]
    new, here = _rest(new, here, found)
    # An undated log is one session, and with its dates it is many.
    for overlap in (Overlap(new, _undated(here)), Overlap(_undated(new), here)):
        undated, dated = sorted(overlap, key=lambda side: any(one.when for one in side))
        if undated and dated and dated[0].when and _rounds(undated) <= _rounds(dated):
            found.append(overlap)
    new, here = _rest(new, here, found)
    amid = [one for one in here if one.sheet in sheets and days[0] <= one.when <= days[-1]]
    return [*found, *_changed(new, amid)]


def _rest(new: Iterable[Scores], here: Iterable[Scores], paired: Iterable[Overlap]) -> Overlap:
    """The scores on each side that are not yet `paired`."""
    taken = {one.id for overlap in paired for one in chain(*overlap)}
    return Overlap(*([one for one in side if one.id not in taken] for side in (new, here)))


def _equal(new: list[Scores], here: list[Scores]) -> list[Overlap]:
    """Pair the equal scores of one date. Its rounds may also be one session here and two there."""
    waiting, equal = defaultdict[Hashable, list[Scores]](list), []
    for one in here:
        waiting[one.results].append(one)
    for one in new:
        if (alike := waiting[one.results]) and one.may_be(alike[-1]):
            equal.append(Overlap([one], [alike.pop()]))
    rest = _rest(new, here, equal)
    if _rounds(rest.new) == _rounds(rest.here) != Counter() and rest.new[0].may_be(rest.here[0]):
        equal.append(rest)
    return equal


def _rounds(sessions: Iterable[Scores]) -> Counter[Hashable]:
    return Counter(result for one in sessions for result, count in one.results for _ in range(count))


def _undated(sessions: Iterable[Scores]) -> list[Scores]:
    return [one for one in sessions if not one.when]


def _changed(new: list[Scores], here: list[Scores]) -> Iterator[Overlap]:
    """Pair scores off in their order, if they share a player, or the figures under a new name."""
    waiting = {one.id: one for one in new}
    for old in here:
        candidates = chain(waiting.values(), new)
        alike = (one for one in candidates if one.people & old.people or one.figures == old.figures)
        if found := next((one for one in alike if one.may_be(old)), None):
            waiting.pop(found.id, None)
            yield Overlap([found], [old])


def _summaries(summing: Sequence[Scores], others: Sequence[Scores]) -> Iterator[Overlap]:
    """Each period's totals, with the sessions and shorter totals of their players that lie within it."""
    totals, within = defaultdict[str, list[Scores]](list), defaultdict[str, list[Scores]](list)
    for one in (one for one in summing if not one.session):
        totals[one.when].append(one)
    for one in (one for one in others if totals and one.rounds):
        for period in {"", one.when[:4], one.when[:7], one.when} - {None if one.session else one.when}:
            within[period].append(one)
    for period, own in totals.items():
        people, rounds = {person for one in own for person in one.people}, sum(one.rounds for one in own)
        covered = [one for one in within[period] if one.people & people]
        if covered and (period or _FAR_MORE * sum(one.rounds for one in covered) >= rounds):
            yield Overlap(own, covered)
