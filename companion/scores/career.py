"""One player's streaks, sessions and record against each of the others."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from companion.scores.season import Evening, RoundOutcome, latest_rounds, outcome, with_counted_rounds


class Streak(NamedTuple):
    """Rounds in a row: the run that is still going, and the longest."""

    current: int
    longest: int


class Rivalry(NamedTuple):
    """The rounds that a player and `other` both played, and how many of them each lost."""

    other: str
    rounds: int
    lost: int
    other_lost: int


class Appearance(NamedTuple):
    """An evening that a player took part in, and their seat in it."""

    evening: Evening
    seat: str


@dataclass(frozen=True)
class Career:
    """`rivalries` has the most frequent opponent first, and `appearances` the latest evening.

    Streaks run on from one session to the next. One whose rounds have no known order neither adds to
    a streak nor breaks one.
    """

    losing: Streak
    winning: Streak
    unbeaten: Streak
    rivalries: list[Rivalry]
    appearances: list[Appearance]


def career(player: str, evenings: Sequence[Evening], same_as: Callable[[str], str]) -> Career:
    """From `evenings` with the latest first. `same_as` follows merged players."""
    rounds_played = ((round, seat) for round in latest_rounds(evenings) for seat in round.players)
    latest_first = [outcome(round, seat) for round, seat in rounds_played if same_as(seat) == player]
    appearances: dict[str, Appearance] = {}
    losers: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for evening, rounds in with_counted_rounds(evenings):
        standings = evening.standings
        for seat in standings.took_part if rounds or standings.decider else ():
            if same_as(seat) != player:
                continue
            appearances.setdefault(evening.origin, Appearance(evening, seat))
            for round in reversed(rounds):
                if seat in round.players and round.result and round.result.loser:
                    losers[round.players][round.result.loser] += 1
    # A round of which only the winner is known says nothing of who lost it.
    with_a_loser = [one for one in latest_first if one != "not_won"]
    return Career(
        losing=_streak(with_a_loser, {"lost"}),
        winning=_streak(latest_first, {"won"}),
        unbeaten=_streak(with_a_loser, {"won", "neither"}),
        rivalries=_rivalries(player, losers, same_as),
        appearances=list(appearances.values()),
    )


def _streak(latest_first: Sequence[RoundOutcome], wanted: Collection[RoundOutcome]) -> Streak:
    runs = [len(list(run)) if kept else 0 for kept, run in groupby(latest_first, wanted.__contains__)]
    return Streak(runs[0], max(runs)) if runs else Streak(0, 0)


def _rivalries(
    player: str, losers: dict[tuple[str, ...], Counter[str]], same_as: Callable[[str], str]
) -> list[Rivalry]:
    """`losers` counts, for each table that the player sat at, the rounds that each seat lost."""
    found: dict[str, Rivalry] = {}
    for seats, lost in losers.items():
        own = sum(lost[seat] for seat in seats if same_as(seat) == player)
        for seat in seats:
            if (other := same_as(seat)) != player:
                was = found.get(other, Rivalry(other, 0, 0, 0))
                found[other] = Rivalry(
                    other, was.rounds + lost.total(), was.lost + own, was.other_lost + lost[seat]
                )
    return sorted(found.values(), key=lambda one: (-one.rounds, one.other_lost - one.lost))
