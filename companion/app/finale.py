"""A session's result as a frozen model, for the finale and for its picture."""

from typing import NamedTuple

from companion.app.board import ScoreTile, score_tiles
from companion.scores import Standings
from companion.scores.register import Register
from companion.wording.finale import Award, awards, session_facts, shared_result
from companion.wording.results import (
    fewest_points,
    final_title,
    forfeit_due,
    level_at_the_end,
    session_summary,
)
from companion.wording.translator import Translator


class Placing(NamedTuple):
    """`place` is None for someone who played no round. The session was `decided` by one player."""

    place: int | None
    tile: ScoreTile
    decided: bool


class Summary(NamedTuple):
    """`over`, `large` and `under` are the three lines of the headline, which is read as `spoken`."""

    name: str | None
    over: str
    large: str
    under: str
    spoken: str
    facts: str
    fewest: str
    forfeit: str
    is_a_win: bool
    placings: tuple[Placing, ...]
    awards: tuple[Award, ...]
    words: str


def summary_of(t: Translator, register: Register, standings: Standings) -> Summary:
    """A session that is not over is summed up as it stands."""
    names, decider = register.names(standings.seats), standings.decider
    for_wins = standings.scoring.points_are_good
    tiles = {tile.player: tile for tile in score_tiles(t, register, standings)}
    placings = [
        Placing(place, tiles.pop(player), player == decider)
        for place, player in standings.ranked()
        if player in tiles
    ]
    placings += [Placing(None, tile, tile.player == decider) for tile in tiles.values()]
    if decider:
        how = t("won the session") if for_wins else t("lost the session")
        headline = final_title(t, standings), names[decider], how
    elif level_at_the_end(standings):
        headline = "", t("A tie"), session_summary(t, standings, names)
    elif standings.over and for_wins:
        headline = "", t("No winner"), t("Nobody came out on top")
    elif standings.over:
        headline = "", t("No loser"), t("Everyone got away with it")
    else:
        headline = "", t("Round {number}", number=len(standings.rounds) + 1), t("The standings so far")
    return Summary(
        standings.about.name,
        *headline,
        spoken=session_summary(t, standings, names),
        facts=session_facts(t, standings),
        fewest=fewest_points(t, standings, names),
        forfeit=forfeit_due(standings, names),
        is_a_win=for_wins,
        placings=tuple(placings),
        awards=tuple(awards(t, standings, names)),
        words=shared_result(t, standings, names),
    )
