"""A round's result while the table is naming it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.scores import Result
from companion.scores.scoring import Order, Scoring, whole_order


@dataclass(frozen=True)
class ResultDraft:
    """`order` is who went out, which is asked only where places are scored."""

    scoring: Scoring
    players: tuple[str, ...]
    loser: str | None = None
    winner: str | None = None
    order: tuple[str, ...] = ()

    def with_tapped(self, tapped: Sequence[str]) -> "ResultDraft":
        """As it was when it had these `tapped`, without any who have stopped playing."""
        if self.scoring.way == "places":
            return replace(self, order=tuple(one for one in tapped if one in self.players))
        scorer, other = (one if one in self.players else None for one in (*tapped, None, None)[:2])
        draft = self.with_scorer(scorer) if scorer else self
        return draft.with_other(other) if scorer and other else draft

    def with_scorer(self, player: str) -> "ResultDraft":
        """The answer to the main question. For places, each tap adds a player, or takes them out again."""
        match self.scoring.way:
            case "losses":
                return replace(self, loser=player)
            case "wins":
                return replace(self, winner=player)
            case "places":
                others = tuple(one for one in self.order if one != player)
                return replace(self, order=others if player in self.order else (*others, player))

    def after_tap(self, player: str) -> "ResultDraft":
        """On the scoreboard, where a second tap on the same player takes the first one back."""
        if self.scoring.way != "places" and player == self.scorer:
            return ResultDraft(self.scoring, self.players)
        return self.with_scorer(player)

    def with_other(self, player: str) -> "ResultDraft":
        """The answer to the optional question, about the other end. The same player again takes it back."""
        chosen = None if self.other == player else player
        return replace(self, loser=chosen) if self.scoring.points_are_good else replace(self, winner=chosen)

    @property
    def scorer(self) -> str | None:
        return self.winner if self.scoring.points_are_good else self.loser

    @property
    def other(self) -> str | None:
        other = self.loser if self.scoring.points_are_good else self.winner
        return None if other == self.scorer else other

    @property
    def tapped(self) -> tuple[str, ...]:
        """Everyone who has been named, in the order of the questions."""
        if self.scoring.way == "places":
            return self.order
        return tuple(one for one in (self.scorer, self.other) if one)

    @property
    def places(self) -> Order | None:
        """The whole finishing order, once at most one player is left to name."""
        if not self.order:
            return None
        return whole_order(Result(winner=self.order[0], order=self.order), self.players)

    @property
    def result(self) -> Result | None:
        """None until the scoring has what it needs."""
        if self.scoring.way == "places":
            places = self.places
            return (
                Result(loser=places[-1], winner=places[0], order=places[:-1])
                if places and places[1:]
                else None
            )
        if self.scorer is None:
            return None
        if self.scoring.points_are_good:
            return Result(winner=self.scorer, loser=self.other)
        return Result(loser=self.scorer, winner=self.other)
