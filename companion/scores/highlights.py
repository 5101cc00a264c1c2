"""What stood out in one session, and how long it took."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from companion.scores.standings import Standings
from companion.scores.steps import Result

Feat = Literal["wins", "burns", "pickup", "losing_streak", "winning_streak"]
# A longer gap than this is a night's sleep, not a round.
_LONGEST_ROUND = 3 * 60 * 60


class Highlight(NamedTuple):
    """The `players` who share the session's highest `figure` for a feat."""

    feat: Feat
    players: tuple[str, ...]
    figure: int


def highlights(standings: Standings) -> list[Highlight]:
    """The feats that stood out, in rounds that gave a point. One that everybody shares is left out."""
    burns, pickups = Counter[str](), Counter[str]()
    for round in standings.rounds:
        if round.result and round.score:
            burns.update(round.score.burns)
            pickups |= Counter(round.score.biggest_pickups)
    feats: list[tuple[Feat, Mapping[str, int], int]] = [
        # Where wins are the points, the standings say who has most.
        ("wins", {} if standings.scoring.way == "wins" else standings.wins, 2),
        ("burns", burns, 2),
        ("pickup", pickups, 3),
    ]
    if standings.in_order:
        feats.append(("losing_streak", _streaks(standings, lambda result: result.loser), 2))
        feats.append(("winning_streak", _streaks(standings, lambda result: result.winner), 2))
    found = [
        Highlight(feat, tuple(one for one in standings.points if figures.get(one) == best), best)
        for feat, figures, least in feats
        if (best := max((figures.get(one, 0) for one in standings.points), default=0)) >= least
    ]
    return [one for one in found if len(one.players) < len(standings.took_part)]


def _streaks(standings: Standings, whose: Callable[[Result], str | None]) -> dict[str, int]:
    """Each player's longest run, among the rounds that they played."""
    longest = {}
    for player in standings.points:
        results = (one.result for one in standings.rounds if one.result and player in one.players)
        own = (whose(result) == player for result in results)
        longest[player] = max((len(list(run)) for theirs, run in groupby(own) if theirs), default=0)
    return longest


def point_lines(standings: Standings) -> dict[str, list[tuple[int, int]]]:
    """For each player, the number of rounds played and their points then, from when they sat down."""
    history, lines = list(enumerate(standings.points_by_round())), {}
    for player in standings.took_part:
        since = standings.joined_after.get(player, 0)
        lines[player] = [(rounds, points[player]) for rounds, points in history[since:]]
    return lines


def seconds_played(standings: Standings) -> int:
    """From the start to the last round's end, without the long breaks."""
    acts = (act for round in standings.rounds for act in (round.deal, round.score) if act)
    times = [standings.started_at, *(act.at for act in acts)]
    return sum(end - start for start, end in pairwise(times) if 0 < end - start <= _LONGEST_ROUND)
