"""How results become points, when the points decide a session, and how they rank the players."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.referee.rules import MAX_POINTS, Rules
from companion.scores.steps import Result

Points = Mapping[str, int]


class Scoring(NamedTuple):
    """A round's loser gets a point. Reaching `limit` loses the session, and without one it goes on."""

    limit: int | None

    @classmethod
    def of(cls, rules: Rules) -> "Scoring":
        return cls(rules.points_to_lose)

    def award(self, result: Result | None) -> dict[str, int]:
        """The points that a round gives."""
        return {self.scorer(result): 1} if result else {}

    def scorer(self, result: Result) -> str:
        """The player whom a round gives most."""
        return result.loser

    def point_for(self, player: str) -> Result:
        """A result that gives this player a point, for a round of which nothing else is known."""
        return Result(loser=player)

    @property
    def most_to_start_with(self) -> int:
        return (self.limit or MAX_POINTS) - 1

    def is_one_from_the_end(self, points: int) -> bool:
        return points + 1 == self.limit

    def decided_by(self, history: Sequence[Points], since: int) -> str | None:
        """Who ended the session, from the points after each round. This scoring holds `since` that round.

        When the limit is lowered on several players at once, it is the one with most points.
        """
        limit = self.limit
        if not limit or max(history[-1].values()) < limit:
            return None
        then = next(points for points in history[since:] if max(points.values()) >= limit)
        return next(player for points in history for player in leaders(then) if points[player] >= limit)

    def ranking(self, points: Points, wins: Points, decider: str | None) -> list[tuple[int, str]]:
        """Each place and its player, the best first. Equal points share a place, and `decider` is last."""
        badness = {player: (player == decider, points[player]) for player in points}
        order = sorted(points, key=lambda player: (badness[player], -wins[player]))
        return [(1 + sum(badness[other] < badness[one] for other in order), one) for one in order]


def leaders(points: Points) -> list[str]:
    """Those with most points."""
    return [player for player in points if points[player] == max(points.values())]
