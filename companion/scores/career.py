"""What happened in which order: reigns and streaks. Also a player's record against each of the others."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, permutations
from typing import Literal, NamedTuple

from companion.scores.calendar import DAY
from companion.scores.register import Register
from companion.scores.season import Evening, with_counted_rounds
from companion.scores.standings import Round

RoundOutcome = Literal["won", "lost", "neither", "not_won"]
FORM_LENGTH = 10


class Reign(NamedTuple):
    """`sessions` is how many in a row `player` lost, or won, of those that were decided."""

    player: str
    sessions: int
    latest: Evening

    @property
    def is_won(self) -> bool:
        return bool(self.latest.standings.champion)


class Timeline:
    """A group's `evenings`, the latest first. Nothing runs on through a time whose order is not known."""

    def __init__(self, evenings: Sequence[Evening], register: Register) -> None:
        self.evenings, self.register = evenings, register
        dates = {one.standings.when for one in evenings if len(one.standings.when) < DAY}
        self._vague = dates | {one.when for one in register.active_totals.values()}

    @property
    def is_exact(self) -> bool:
        """Whether every session is there, with its day. Only then can a run be called a record."""
        return not self._vague

    def is_unbroken(self, first: str, last: str) -> bool:
        """Whether nothing can have been played unseen between two dates. What has no date came first."""
        hidden = (first[: len(one)] <= one <= last[: len(one)] for one in self._vague if one)
        return bool(first) and not any(hidden)

    @cached_property
    def decided(self) -> list[Evening]:
        """The sessions that somebody lost or won, and of two copies the first."""
        found: dict[str, Evening] = {}
        for evening in self.evenings:
            if evening.standings.decider:
                found.setdefault(evening.origin, evening)
        return list(found.values())

    @cached_property
    def reigns(self) -> list[Reign]:
        """The latest first."""
        found: list[Reign] = []
        later = ""
        for evening in self.decided:
            when, reign = evening.standings.when, Reign(self.decider(evening), 1, evening)
            same = found and (found[-1].player, found[-1].is_won) == (reign.player, reign.is_won)
            if same and self.is_unbroken(when, later):
                reign = found.pop()
                reign = reign._replace(sessions=reign.sessions + 1)
            found.append(reign)
            later = when
        return found

    @property
    def reign(self) -> Reign | None:
        """The latest. A deleted player is passed over."""
        return next((one for one in self.reigns if not self.register.is_deleted(one.player)), None)

    def decider(self, evening: Evening) -> str:
        return self.register.same_as(evening.standings.decider or "")

    @cached_property
    def _rounds(self) -> list[tuple[Round, Evening]]:
        """The latest first, also where two sessions were open at once."""
        counted = with_counted_rounds(self.evenings)
        rounds = [(round, evening) for evening, own in counted for round in reversed(own)]
        return sorted(rounds, key=lambda one: -one[0].score.at if one[0].score else 0)

    def outcomes(self, player: str) -> Iterator[RoundOutcome | None]:
        """How each of a player's rounds went, the latest first. None stands where the order is not known."""
        later, register = None, self.register
        seats = {player, *(one for one in register.players if register.same_as(one) == player)}
        for round, evening in self._rounds:
            if seats.isdisjoint(round.players) or not (result := round.result):
                continue
            if (
                later
                and later is not evening
                and not self.is_unbroken(evening.standings.when, later.standings.when)
            ):
                yield None
            later = evening
            if not evening.standings.in_order:
                yield None
            elif result.loser in seats:
                yield "lost"
            elif result.winner in seats:
                yield "won"
            else:
                yield "neither" if result.loser else "not_won"


class Streak(NamedTuple):
    """Rounds in a row: the run that is still going, or None if that is not known, and the longest."""

    current: int | None
    longest: int


class Rivalry(NamedTuple):
    """The rounds that `player` and `other` both played, and how many of them each lost, or won."""

    player: str
    other: str
    rounds: int
    got: int
    other_got: int


class Appearance(NamedTuple):
    """An evening that a player took part in, and their seat in it."""

    evening: Evening
    seat: str


@dataclass(frozen=True)
class Career:
    """`form` is the latest rounds, the oldest first. It and the streaks rest on the `rounds_in_order`.

    `rivalries` has the most frequent opponent first, and `appearances` the latest evening.
    """

    rounds_in_order: int
    form: list[RoundOutcome]
    losing: Streak
    winning: Streak
    unbeaten: Streak
    rivalries: list[Rivalry]
    appearances: list[Appearance]


def career(player: str, timeline: Timeline, *, of_wins: bool = False) -> Career:
    """The rivalries count losses, unless they are to be `of_wins`."""
    same_as, appearances, played = timeline.register.same_as, dict[str, Appearance](), list[Round]()
    for evening, rounds in with_counted_rounds(timeline.evenings):
        for seat in evening.standings.took_part if rounds or evening.standings.decider else ():
            if same_as(seat) == player:
                appearances.setdefault(evening.origin, Appearance(evening, seat))
        played += rounds
    outcomes = list(timeline.outcomes(player))
    known = [one for one in outcomes if one]
    own = (one for one in rivalries(played, same_as, of_wins=of_wins) if one.player == player)
    return Career(
        rounds_in_order=len(known),
        form=known[:FORM_LENGTH][::-1],
        losing=_streak(outcomes, {"lost"}),
        winning=_streak(outcomes, {"won"}),
        unbeaten=_streak(outcomes, {"won", "neither"}),
        rivalries=sorted(own, key=lambda one: (-one.rounds, one.other_got - one.got)),
        appearances=list(appearances.values()),
    )


def _streak(latest_first: Sequence[RoundOutcome | None], wanted: Collection[RoundOutcome]) -> Streak:
    runs = [len(list(run)) if kept else 0 for kept, run in groupby(latest_first, wanted.__contains__)]
    return Streak(runs[0] if runs and latest_first[0] else None, max(runs, default=0))


def rivalries(rounds: Iterable[Round], same_as: Callable[[str], str], *, of_wins: bool) -> list[Rivalry]:
    """Each pair that has met, both ways round, in the rounds whose loser, or winner, is known."""
    results = ((round.players, round.result) for round in rounds if round.result)
    scored = Counter((frozenset(players), one.winner if of_wins else one.loser) for players, one in results)
    met, got = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for (seats, scorer), count in scored.items():
        for pair in permutations(sorted(set(map(same_as, seats))), 2) if scorer else ():
            met[pair] += count
            got[pair] += count if pair[0] == same_as(scorer or "") else 0
    return [Rivalry(one, other, met[one, other], got[one, other], got[other, one]) for one, other in met]
