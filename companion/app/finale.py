"""A session's result as a frozen model, for the finale and for its picture."""

from typing import NamedTuple

from companion.app.board import ScoreTile, score_tiles
from companion.scores import Standings
from companion.scores.register import Register
from companion.wording.finale import Award, awards, session_facts, shared_result
from companion.wording.results import fewest_points, loser_title, session_summary
from companion.wording.translator import Translator


class Placing(NamedTuple):
    """`place` is None for someone who played no round."""

    place: int | None
    tile: ScoreTile
    lost: bool


class Summary(NamedTuple):
    """`over`, `large` and `under` are the three lines of the headline, which is read as `spoken`."""

    name: str | None
    over: str
    large: str
    under: str
    spoken: str
    facts: str
    fewest: str
    placings: tuple[Placing, ...]
    awards: tuple[Award, ...]
    words: str


def summary_of(t: Translator, register: Register, standings: Standings) -> Summary:
    """A session that is not over is summed up as it stands."""
    names, loser = register.names(standings.seats), standings.loser
    tiles = {tile.player: tile for tile in score_tiles(t, register, standings)}
    placings = [
        Placing(place, tiles.pop(player), player == loser)
        for place, player in standings.ranked()
        if player in tiles
    ]
    placings += [Placing(None, tile, tile.player == loser) for tile in tiles.values()]
    if loser:
        headline = loser_title(t, standings), names[loser], t("lost the session")
    elif standings.over:
        headline = "", t("No loser"), t("Everyone got away with it")
    else:
        headline = "", t("Round {number}", number=len(standings.rounds) + 1), t("The standings so far")
    return Summary(
        standings.about.name,
        *headline,
        spoken=session_summary(t, standings, names),
        facts=session_facts(t, standings),
        fewest=fewest_points(t, standings, names) if any(standings.points.values()) else "",
        placings=tuple(placings),
        awards=tuple(awards(t, standings, names)),
        words=shared_result(t, standings, names),
    )
