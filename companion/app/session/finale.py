"""A session's result as a frozen model, for the finale and its picture."""

from typing import NamedTuple

from companion.app.session.scoreboard import ScoreTile, score_tiles
from companion.scores import Standings
from companion.scores.faces import Face
from companion.scores.register import Register
from companion.wording.session.finale import Award, awards, how_decided, session_facts, shared_result
from companion.wording.session.results import (
    WAY_NAMES,
    final_title,
    forfeit_due,
    level_at_the_end,
    score_words,
    session_summary,
)
from companion.wording.translator import Translator


class Placing(NamedTuple):
    """A row of the standings. `place` is None without a round. `decided` marks the loser or champion."""

    place: int | None
    tile: ScoreTile
    decided: bool
    aside: str
    spoken: str


class Summary(NamedTuple):
    """A session's result. `over`, `large` and `under` are the headline's lines, which are read as `spoken`.

    `face` is that of whoever decided the session. `counted` heads the column of points.
    """

    name: str | None
    over: str
    large: str
    under: str
    spoken: str
    facts: str
    forfeit: str
    face: Face | None
    counted: str
    placings: tuple[Placing, ...]
    awards: tuple[Award, ...]
    words: str


def _placing(t: Translator, standings: Standings, place: int | None, tile: ScoreTile) -> Placing:
    """Rounds won are shown too, unless they are the points, as they break a tie."""
    wins = 0 if standings.scoring.points_are_good else standings.wins[tile.player]
    asides = [t.plural("{count} win", "{count} wins", wins)] if wins else []
    if tile.mood == "away":
        asides.append(tile.status[0])
    said = ", ".join((tile.name, score_words(t, standings.scoring, tile.points), *asides))
    return Placing(
        place, tile, tile.player == standings.decider, " · ".join(asides), f"{place or '–'}. {said}"
    )


def summary_of(t: Translator, register: Register, standings: Standings) -> Summary:
    """A session that is not over is summed up as it stands."""
    names, decider = register.names(standings.seats), standings.decider
    for_wins = standings.scoring.points_are_good
    tiles = {tile.player: tile for tile in score_tiles(t, register, standings)}
    hat = standings.about.hat_for(won=for_wins)
    placings = [
        _placing(t, standings, place, tiles.pop(player))
        for place, player in standings.ranked()
        if player in tiles
    ]
    placings += [_placing(t, standings, None, tile) for tile in tiles.values()]
    if decider:
        headline = final_title(t, standings), names[decider], how_decided(t, standings, decider)
    elif level_at_the_end(standings):
        headline = "", t("A tie"), session_summary(t, standings, names)
    elif standings.over and for_wins:
        headline = "", t("No winner"), t("Nobody came out on top")
    elif standings.over:
        headline = "", t("No loser"), t("Everyone got away with it")
    elif standings.rounds:
        headline = "", t("After round {number}", number=len(standings.rounds)), t("The standings so far")
    else:
        headline = "", t("Round {number}", number=1), t("The standings so far")
    return Summary(
        standings.about.name,
        *headline,
        spoken=session_summary(t, standings, names),
        facts=session_facts(t, standings),
        forfeit=forfeit_due(standings, names),
        face=next((one.tile.face._replace(hat=hat) for one in placings if one.decided), None),
        counted=t("Points") if standings.scoring.way == "places" else t(WAY_NAMES[standings.scoring.way]),
        placings=tuple(placings),
        awards=tuple(awards(t, standings, names)),
        words=shared_result(t, standings, names),
    )
