"""Each player's figures over many sessions."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from companion.scores.standings import Standings


@dataclass
class PlayerStatistics:
    played: int = 0
    won: int = 0
    lost: int = 0
    sessions_lost: int = 0
    burns: int = 0
    biggest_pickup: int = 0

    @property
    def loss_rate(self) -> float:
        return self.lost / self.played if self.played else 0.0


def statistics(
    sessions: Iterable[Standings], same_as: Callable[[str], str] = lambda player: player
) -> dict[str, PlayerStatistics]:
    """By player. `same_as` follows merged players. What two copies of a session share counts once."""
    figures: defaultdict[str, PlayerStatistics] = defaultdict(PlayerStatistics)
    counted: set[str] = set()
    losses: set[tuple[str, ...]] = set()
    for session in sessions:
        of = {seat.player: figures[same_as(seat.player)] for seat in session.seats}
        if session.loser and (loss := (session.loser, *(one.id for one in session.rounds[:1]))) not in losses:
            losses.add(loss)
            of[session.loser].sessions_lost += 1
        for round in session.rounds:
            if round.result is None or round.score is None or round.id in counted:
                continue
            counted.add(round.id)
            of[round.result.loser].lost += 1
            if round.result.winner:
                of[round.result.winner].won += 1
            for player in round.players:
                own = of[player]
                own.played += 1
                own.burns += round.score.burns.get(player, 0)
                own.biggest_pickup = max(own.biggest_pickup, round.score.biggest_pickups.get(player, 0))
    return dict(figures)
