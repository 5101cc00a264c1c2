"""How results become points, when the points decide a session, and how they rank the players."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from companion.referee.rules import MAX_POINTS, Rules
from companion.scores.steps import Result

Points = Mapping[str, int]
Order = tuple[str, ...]
Way = Literal["losses", "wins", "places"]


@dataclass(frozen=True)
class Scoring(ABC):
    """One way to score. Reaching `limit` ends the session, and without one it goes on."""

    way: ClassVar[Way]
    points_are_good: ClassVar[bool] = False
    limit: int | None

    @staticmethod
    def of(rules: Rules) -> "Scoring":
        match rules.scoring:
            case "losses":
                return ByLosses(rules.points_to_lose)
            case "wins":
                return ByWins(rules.points_to_lose)
            case "places":
                return ByPlaces(rules.points_to_lose)

    @abstractmethod
    def award(self, result: Result | None, places: Order | None) -> dict[str, int]:
        """The points that a round gives. It gives none if what they go by is not known."""

    def scorer(self, result: Result) -> str | None:
        """The player whom a round gives most."""
        return result.winner if self.points_are_good else result.loser

    @property
    def most_to_start_with(self) -> int:
        return (self.limit or MAX_POINTS) - 1

    def is_one_from_the_end(self, points: int) -> bool:
        return points + 1 == self.limit

    def is_reached(self, points: Points) -> bool:
        return self.limit is not None and max(points.values()) >= self.limit

    def decided_by(self, history: Sequence[Points], places: Sequence[Order | None], since: int) -> str:
        """Who reached the limit, from the points after each round. This scoring holds `since` that round.

        When several are at the limit at once, it is the one with most points.
        """
        rounds = next(at for at in range(since, len(history)) if self.is_reached(history[at]))
        return self._among(leaders(history[rounds]), history, places[:rounds])

    def _among(self, equals: list[str], history: Sequence[Points], places: Sequence[Order | None]) -> str:
        """Whoever came to the limit first."""
        return next(one for points in history for one in equals if points[one] >= (self.limit or 0))

    def ranking(self, points: Points, wins: Points, decider: str | None) -> list[tuple[int, str]]:
        """Each place and its player, the best first. Wins part equal points, and `decider` is at the end."""
        sign = -1 if self.points_are_good else 1
        badness = {one: (sign * (one == decider), sign * points[one], -wins[one]) for one in points}
        order = sorted(points, key=badness.__getitem__)
        return [(1 + sum(badness[other] < badness[one] for other in order), one) for one in order]


class ByLosses(Scoring):
    """A round's loser gets a point, and reaching the limit loses the session."""

    way = "losses"

    def award(self, result: Result | None, places: Order | None) -> dict[str, int]:
        return {result.loser: 1} if result and result.loser else {}


class ByWins(Scoring):
    """A round's winner gets a point, and reaching the limit wins the session."""

    way = "wins"
    points_are_good = True

    def award(self, result: Result | None, places: Order | None) -> dict[str, int]:
        return {result.winner: 1} if result and result.winner else {}


class ByPlaces(Scoring):
    """Each player gets a point for everyone who went out before them, and reaching the limit loses."""

    way = "places"

    def award(self, result: Result | None, places: Order | None) -> dict[str, int]:
        return {player: ahead for ahead, player in enumerate(places or ()) if ahead}

    def _among(self, equals: list[str], history: Sequence[Points], places: Sequence[Order | None]) -> str:
        """Whoever finished later, in the latest round that any of them finished."""
        latest_first = (one for order in reversed(places) for one in reversed(order or ()))
        return next((one for one in latest_first if one in equals), equals[0])


def whole_order(result: Result, players: Sequence[str], *, infer: bool = True) -> Order | None:
    """Everyone who finished, first out first, or None. With `infer`, one unnamed player takes the gap."""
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
