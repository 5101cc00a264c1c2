"""Where a session stands. Read from its results alone: no round is refereed again."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from companion.referee import Rules
from companion.scores.steps import (
    Agreement,
    Amendment,
    Deal,
    Ending,
    Result,
    Score,
    Seat,
    Seating,
    Step,
)


class Round(NamedTuple):
    """`deal` is None for a scores-only round, and `score` while the round is in play.

    `first_step` is the place of its deal among the session's steps.
    """

    id: str
    number: int
    players: tuple[str, ...]
    agreement: Agreement
    dealer: str
    deal: Deal | None
    first_step: int
    score: Score | None = None
    result: Result | None = None


@dataclass(frozen=True)
class Standings:
    seats: tuple[Seat, ...]
    agreement: Agreement
    started_at: int
    rounds: tuple[Round, ...] = ()
    in_play: Round | None = None
    ended_early: bool = False

    @property
    def rules(self) -> Rules:
        return self.agreement.rules

    @property
    def playing(self) -> tuple[str, ...]:
        return _playing(self.seats)

    def points_by_round(self) -> Iterator[dict[str, int]]:
        """Everyone's points before the first round, and after each."""
        points = {seat.player: seat.joined_with for seat in self.seats}
        yield points
        for round in self.rounds:
            if round.result:
                points = points | {round.result.loser: points[round.result.loser] + 1}
            yield points

    @cached_property
    def points(self) -> dict[str, int]:
        return list(self.points_by_round())[-1]

    @cached_property
    def loser(self) -> str | None:
        """The first to reach the losing score; if the table stopped early, whoever alone has most."""
        limit = self.rules.points_to_lose
        most = max(self.points.values())
        if limit and most >= limit:
            by_round = self.points_by_round()
            return next(player for points in by_round for player, got in points.items() if got >= limit)
        leaders = [player for player, got in self.points.items() if got == most]
        return leaders[0] if self.ended_early and len(leaders) == 1 else None

    @property
    def over(self) -> bool:
        return self.ended_early or self.loser is not None

    def one_from_losing(self, player: str) -> bool:
        return not self.over and self.points[player] + 1 == self.rules.points_to_lose

    @property
    def next_dealer(self) -> str:
        return _next_dealer(self.seats, self.rules, self.rounds[-1] if self.rounds else None)


def _playing(seats: tuple[Seat, ...]) -> tuple[str, ...]:
    return tuple(seat.player for seat in seats if seat.status == "playing")


def _next_dealer(seats: tuple[Seat, ...], rules: Rules, last: Round | None) -> str:
    playing = _playing(seats)
    if last is None:
        return playing[-1]
    if last.result is None and last.dealer in playing:
        return last.dealer
    if last.result and rules.dealer == "loser" and last.result.loser in playing:
        return last.result.loser
    order = [seat.player for seat in seats]
    after = order.index(last.dealer) + 1
    return next(player for player in order[after:] + order[:after] if player in playing)


def standings(steps: Iterable[Step]) -> Standings:
    """Fold a session's steps. Raises ValueError if they contradict each other."""
    numbered = enumerate(steps)
    seating, first_rules = next(numbered, (0, None))[1], next(numbered, (0, None))[1]
    if not (isinstance(seating, Seating) and isinstance(first_rules, Agreement)):
        raise ValueError("a session starts with its seats and its rules")
    seats, agreement, started_at = _checked(seating.seats, ()), first_rules, seating.at
    rounds: dict[str, Round] = {}
    in_play, ended = None, False

    def new_round(id: str, place: int, deal: Deal | None) -> Round:
        players = _playing(seats)
        last = next(reversed(rounds.values()), None)
        dealer = deal.dealer if deal else _next_dealer(seats, agreement.rules, last)
        if id in rounds or (deal and not {deal.dealer, deal.starter} <= set(players)):
            raise ValueError("a round is dealt twice, or by someone who is not playing")
        if deal:
            agreement.rules.check_players(len(players))
        return Round(id, len(rounds) + 1, players, agreement, dealer, deal, place)

    for place, step in numbered:
        if isinstance(step, Seating):
            seats = _checked(step.seats, seats)
        elif isinstance(step, Agreement):
            agreement = step
        elif isinstance(step, Deal):
            in_play = new_round(step.round, place, step)
        elif isinstance(step, Score):
            round = in_play or new_round(step.round, place, None)
            rounds[round.id] = _with_result(round._replace(score=step), step.result)
            in_play = None
        elif isinstance(step, Amendment):
            if step.round not in rounds:
                raise ValueError("a result is changed for a round that was not played")
            rounds[step.round] = _with_result(rounds[step.round], step.result)
        elif isinstance(step, Ending):
            ended = True
    return Standings(seats, agreement, started_at, tuple(rounds.values()), in_play, ended)


def _checked(seats: tuple[Seat, ...], before: tuple[Seat, ...]) -> tuple[Seat, ...]:
    players = {seat.player for seat in seats}
    if len(players) < len(seats) or any(seat.player not in players for seat in before):
        raise ValueError("a player is seated twice, or has vanished from the seats")
    if len(_playing(seats)) < 2:
        raise ValueError("fewer than two are playing")
    return seats


def _with_result(round: Round, result: Result | None) -> Round:
    if result and not {result.loser, result.winner, *result.order} <= {None, *round.players}:
        raise ValueError("a result names someone who did not play the round")
    return round._replace(result=result)
