"""How results become points, when the points decide a session, and how they rank the players."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from companion.referee.rules import MAX_POINTS, Rules
from companion.scores.steps import Result

Points = Mapping[str, int]
Order = tuple[str, ...]
Way = Literal["losses", "wins", "places"]


@dataclass(frozen=True)
class Scoring:
    """One way to score. Reaching `limit` ends the session, and without one it goes on.

    By losses a round's loser gets a point, and by wins its winner. By places, each player gets a point for
    everyone who went out before them. Reaching the limit wins a session by wins, and loses any other.
    """

    way: Way
    limit: int | None

    @classmethod
    def of(cls, rules: Rules) -> "Scoring":
        return cls(rules.scoring, rules.points_to_lose)

    @property
    def points_are_good(self) -> bool:
        return self.way == "wins"

    @property
    def most_to_start_with(self) -> int:
        """The most points that a latecomer can be given."""
        return (self.limit or MAX_POINTS) - 1

    def scorer(self, result: Result) -> str | None:
        """The player to whom a round gives most points."""
        return result.winner if self.points_are_good else result.loser

    def award(self, result: Result | None, places: Order | None) -> dict[str, int]:
        """The points that a round gives. It gives none if its loser, winner or order is not known."""
        if self.way == "places":
            return {player: ahead for ahead, player in enumerate(places or ()) if ahead}
        scorer = self.scorer(result) if result else None
        return {scorer: 1} if scorer else {}

    def is_reached(self, points: Points) -> bool:
        return self.limit is not None and max(points.values()) >= self.limit

    def decided_by(self, history: Sequence[Points], places: Sequence[Order | None], since: int) -> str:
        """Who reached the limit, from the points after each round. This scoring holds `since` that round.

        When several are at the limit at once, it is the one with most points.
        """
        rounds = next(at for at in range(since, len(history)) if self.is_reached(history[at]))
        equals = leaders(history[rounds])
        if self.way == "places":
            # Of equals, whoever finished later in the latest round that any of them finished.
            latest_first = (one for order in reversed(places[:rounds]) for one in reversed(order or ()))
            return next((one for one in latest_first if one in equals), equals[0])
        # Of equals, whoever came to the limit first.
        return next(one for points in history for one in equals if points[one] >= (self.limit or 0))

    def ranking(self, points: Points, wins: Points, decider: str | None) -> list[tuple[int, str]]:
        """Each place and its player, the best first. Wins break a tie, and `decider` is first or last."""
        sign = -1 if self.points_are_good else 1
        badness = {one: (sign if one == decider else 0, sign * points[one], -wins[one]) for one in points}
        order = sorted(points, key=badness.__getitem__)
        return [(1 + sum(badness[other] < badness[one] for other in order), one) for one in order]


def whole_order(result: Result, players: Sequence[str], *, infer: bool = True) -> Order | None:
    """Everyone who finished, first out first, or None if that is not known.

    With `infer`, a single player whom the result does not name takes the place that is left.
    """
    first = result.order or ((result.winner,) if result.winner else ())
    last = (result.loser,) if result.loser else ()
    if len(first) + len(last) + len(result.left) + infer < len(players):
        return None
    unnamed = tuple(one for one in players if one not in (*first, *last, *result.left))
    return (*first, *unnamed, *last) if len(unnamed) <= infer else None


def leaders(points: Points) -> list[str]:
    """Those with most points."""
    most = max(points.values(), default=0)
    return [player for player in points if points[player] == most]
