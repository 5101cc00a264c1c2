"""Each player's figures over many sessions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from companion.scores.standings import Round, Standings


@dataclass
class PlayerStatistics:
    """`played`, `won` and `lost` count rounds that gave a point."""

    played: int = 0
    won: int = 0
    lost: int = 0
    sessions_lost: int = 0
    burns: int = 0
    biggest_pickup: int = 0


def counted_rounds(sessions: Iterable[Standings]) -> Iterator[list[Round]]:
    """Each session's rounds that gave a point, but not those that an earlier copy of it had too."""
    counted: set[str] = set()
    for session in sessions:
        rounds = [one for one in session.rounds if one.result and one.score and one.id not in counted]
        counted.update([round.id for round in rounds])
        yield rounds


def add_rounds(rounds: Sequence[Round], of: Mapping[str, PlayerStatistics]) -> None:
    """Add rounds that gave a point to the figures `of` each seat."""
    for players, played in Counter([round.players for round in rounds]).items():
        for player in players:
            of[player].played += played
    for round in rounds:
        players, score, result = round.players, round.score, round.result
        assert score is not None and result is not None
        of[result.loser].lost += 1
        if result.winner:
            of[result.winner].won += 1
        for player, burns in score.burns.items():
            if player in players:
                of[player].burns += burns
        for player, cards in score.biggest_pickups.items():
            if player in players and cards > of[player].biggest_pickup:
                of[player].biggest_pickup = cards
