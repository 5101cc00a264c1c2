"""The scoreboard as a frozen model: what each player's tile says."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from companion.scores import Seat, Standings
from companion.scores.faces import Face
from companion.scores.register import Register
from companion.wording.results import titles_worn
from companion.wording.translator import Translator

Mood = Literal["playing", "leading", "near_the_end", "in_danger", "gone_out", "away"]


class ScoreTile(NamedTuple):
    """`number` counts the seats from 1. The bar is full at `limit`, which `ends` the session or not.

    `gained` is what the latest round gave. `wins` is None where they would add nothing to the points.
    """

    number: int
    player: str
    name: str
    face: Face
    points: int
    unit: str
    limit: int
    ends: bool
    gained: int
    wins: int | None
    status: tuple[str, ...]
    mood: Mood


def score_tiles(
    t: Translator,
    register: Register,
    standings: Standings,
    gone_out: Sequence[str] = (),
    own: str | None = None,
) -> list[ScoreTile]:
    """In seat order. Someone who left without playing a round has none.

    Those who have `gone_out` of the round that is being tapped in show their place.
    `own` is a guest's player.
    """
    names, scoring, points = register.names(standings.seats), standings.scoring, standings.points
    played = {player for round in standings.rounds for player in round.players}
    last = standings.rounds[-1] if standings.rounds and standings.in_order else None
    gained = scoring.award(last.result, last.places) if last else {}
    shows_wins, leaders = any(standings.wins.values()) and not scoring.points_are_good, _leaders(standings)
    faces, tiles = register.faces_in(standings), []
    for number, seat in enumerate(standings.seats, 1):
        player = seat.player
        status, mood = _status(t, standings, seat, player in leaders)
        if player in gone_out:
            status, mood = (t("Out, no. {place}", place=gone_out.index(player) + 1),), "gone_out"
        if player == own:
            status = (" · ".join((t("You"), *status[:1])), *status[1:])
        unit = (
            t.plural("win", "wins", points[player])
            if scoring.points_are_good
            else t.plural("point", "points", points[player])
        )
        tile = ScoreTile(
            number,
            player,
            names[player],
            faces[player],
            points[player],
            unit,
            scoring.limit or max(*points.values(), 1),
            bool(scoring.limit),
            gained.get(player, 0),
            standings.wins[player] if shows_wins else None,
            status,
            mood,
        )
        tiles += [tile] if seat.status != "left" or player in played else []
    return tiles


def _leaders(standings: Standings) -> list[str]:
    """Nobody leads while most of the table is level."""
    there = [(place, player) for place, player in standings.ranked() if player in standings.playing]
    best = [player for place, player in there if place == there[0][0]]
    return best if 2 * len(best) <= len(there) else []


def _status(t: Translator, standings: Standings, seat: Seat, leads: bool) -> tuple[tuple[str, ...], Mood]:
    """All that there is to say of a player, the most pressing first."""
    player, good = seat.player, standings.scoring.points_are_good
    if player == standings.decider:
        return ((t("Won the session"),), "near_the_end") if good else ((t("Lost the session"),), "in_danger")
    if standings.without_app:
        return (), "playing"
    if seat.status != "playing":
        return (t("Has left") if seat.status == "left" else t("Sitting out"),), "away"
    said: list[str] = []
    mood: Mood = "leading" if leads else "playing"
    if standings.one_from_the_end(player) and standings.points[player]:
        said, mood = (
            ([t("One from winning!")], "near_the_end") if good else ([t("One from losing!")], "in_danger")
        )
    said += [t("Leads")] * leads
    result = standings.rounds[-1].result if standings.rounds else None
    if result and standings.scoring.scorer(result) == player:
        said.append(t("Won last") if good else t("Lost last"))
    if title := titles_worn(standings).get(player):
        said.append(title)
    return tuple(said), mood
