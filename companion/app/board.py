"""The scoreboard as a frozen model: what each player's tile says."""

from typing import Literal, NamedTuple

from companion.scores import Seat, Standings
from companion.scores.register import Register
from companion.wording.translator import Translator

Mood = Literal["playing", "in_danger", "away"]


class ScoreTile(NamedTuple):
    """`number` counts the session's seats from 1. `limit` is the losing score, if there is one."""

    number: int
    player: str
    name: str
    colour: int
    points: int
    limit: int | None
    wins: int
    status: str
    mood: Mood


def score_tiles(t: Translator, register: Register, standings: Standings) -> list[ScoreTile]:
    """In seat order. Someone who left without playing a round has none."""
    names = register.names(standings.seats)
    played = {player for round in standings.rounds for player in round.players}
    return [
        ScoreTile(
            number,
            seat.player,
            names[seat.player],
            register.colour(seat.player),
            standings.points[seat.player],
            standings.scoring.limit,
            standings.wins[seat.player],
            *_status(t, standings, seat),
        )
        for number, seat in enumerate(standings.seats, 1)
        if seat.status != "left" or seat.player in played
    ]


def _status(t: Translator, standings: Standings, seat: Seat) -> tuple[str, Mood]:
    if seat.player == standings.loser:
        return t("Lost the session"), "in_danger"
    if seat.status != "playing":
        return t("Has left") if seat.status == "left" else t("Sitting out"), "away"
    if standings.one_from_the_end(seat.player) and standings.points[seat.player]:
        return t("One from losing!"), "in_danger"
    between_rounds = not (standings.over or standings.in_play)
    return t("Deals next") if between_rounds and seat.player == standings.next_dealer else "", "playing"
