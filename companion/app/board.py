"""The scoreboard as a frozen model: what each player's tile says."""

from typing import Literal, NamedTuple

from companion.app.result_draft import ResultDraft
from companion.scores import Seat, Standings
from companion.scores.faces import CROWN, Face
from companion.scores.register import Register
from companion.wording.results import score_words, titles_worn
from companion.wording.translator import Translator

Mood = Literal["playing", "in_danger", "away"]
Light = Literal["even", "lit", "dim"]
"""While a result waits to be confirmed, whoever gets a hat is lit, and the others recede."""


class ScoreTile(NamedTuple):
    """`number` counts the seats from 1. The session ends at `limit` points, if it has one.

    `gained` is what the round that waits would give, or by places what the last one gave.
    `hat` is the one that they wear, or that a tap would give them.
    """

    number: int
    player: str
    name: str
    face: Face
    hat: str
    points: int
    limit: int | None
    gained: int
    status: tuple[str, ...]
    mood: Mood
    light: Light
    spoken: str


def score_tiles(
    t: Translator,
    register: Register,
    standings: Standings,
    draft: ResultDraft | None = None,
    own: str | None = None,
) -> list[ScoreTile]:
    """In seat order. Someone who is away, and has neither a round nor a point, has none.

    `draft` has those who have been tapped for the next round, and `own` is a guest's player.
    """
    names, scoring, points = register.names(standings.seats), standings.scoring, standings.points
    draft = draft or ResultDraft(scoring, standings.playing)
    played = {player for round in standings.rounds for player in round.players}
    faces, hats, gained = register.faces_in(standings), _hats(standings, draft), _gained(standings, draft)
    at_stake = CROWN if scoring.points_are_good else standings.about.worn_hat
    tiles = []
    for number, seat in enumerate(standings.seats, 1):
        player = seat.player
        if seat.status != "playing" and player not in played and not points[player]:
            continue
        status, mood = _status(t, standings, seat)
        if player in draft.order:
            status, mood = (t("Out, no. {place}", place=draft.order.index(player) + 1),), "playing"
        if player == own:
            status = (" · ".join((t("You"), *status[:1])), *status[1:])
        light: Light = "lit" if player in draft.order else "even"
        if draft.result:
            light = "lit" if player in hats else "dim"
        tiles.append(
            ScoreTile(
                number,
                player,
                names[player],
                faces[player]._replace(hat=hats.get(player, "")),
                hats.get(player, at_stake),
                points[player],
                scoring.limit,
                gained.get(player, 0),
                status,
                mood,
                light,
                ", ".join((names[player], score_words(t, scoring, points[player]), *status)),
            )
        )
    return tiles


def _hats(standings: Standings, draft: ResultDraft) -> dict[str, str]:
    """The last round's winner is crowned and the last loser has the hat, until the next are tapped."""
    last = standings.last_round
    winner, loser = last.result.winner if last and last.result else None, standings.title_holders[1]
    if result := draft.result:
        winner, loser = result.winner, result.loser
    elif draft.order:
        winner, loser = draft.order[0], None
    worn = (winner, CROWN), (loser, standings.about.worn_hat)
    return {player: hat for player, hat in worn if player}


def _gained(standings: Standings, draft: ResultDraft) -> dict[str, int]:
    scoring, last = standings.scoring, standings.last_round
    if draft.tapped:
        return scoring.award(draft.result, draft.places or draft.order)
    return scoring.award(last.result, last.places) if last and scoring.way == "places" else {}


def _status(t: Translator, standings: Standings, seat: Seat) -> tuple[tuple[str, ...], Mood]:
    """All that there is to say of a player, the most pressing first."""
    if standings.without_app:
        return (), "playing"
    if seat.status != "playing":
        return (t("Has left") if seat.status == "left" else t("Sitting out"),), "away"
    title = titles_worn(standings).get(seat.player)
    titles = (title,) if title else ()
    if not (standings.one_from_the_end(seat.player) and standings.points[seat.player]):
        return titles, "playing"
    if standings.scoring.points_are_good:
        return (t("One from winning!"), *titles), "playing"
    return (t("One from losing!"), *titles), "in_danger"
