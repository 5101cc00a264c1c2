"""The scoreboard and the finale as frozen models, and a round's result while the table is naming it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from companion.scores import Result, Seat, Standings
from companion.scores.faces import CROWN, Face
from companion.scores.register import Register
from companion.scores.scoring import Order, Scoring, whole_order
from companion.wording.session.finale import Award, awards, session_facts, shared_result
from companion.wording.session.results import (
    WAY_NAMES,
    final_title,
    forfeit_due,
    level_at_the_end,
    score_words,
    session_summary,
    titles_worn,
)
from companion.wording.translator import Translator


@dataclass(frozen=True)
class ResultDraft:
    """`order` is who went out, which is asked only where places are scored."""

    scoring: Scoring
    players: tuple[str, ...]
    loser: str | None = None
    winner: str | None = None
    order: tuple[str, ...] = ()

    def with_tapped(self, tapped: Sequence[str]) -> "ResultDraft":
        """As it was when it had these `tapped`, without any who have stopped playing."""
        if self.scoring.way == "places":
            return replace(self, order=tuple(one for one in tapped if one in self.players))
        scorer, other = (one if one in self.players else None for one in (*tapped, None, None)[:2])
        draft = self.with_scorer(scorer) if scorer else self
        return draft.with_other(other) if scorer and other else draft

    def with_scorer(self, player: str) -> "ResultDraft":
        """The answer to the main question. For places, each tap adds a player, or takes them out again."""
        match self.scoring.way:
            case "losses":
                return replace(self, loser=player)
            case "wins":
                return replace(self, winner=player)
            case "places":
                others = tuple(one for one in self.order if one != player)
                return replace(self, order=others if player in self.order else (*others, player))

    def after_tap(self, player: str) -> "ResultDraft":
        """On the scoreboard, where a second tap on the same player takes the first one back."""
        if self.scoring.way != "places" and player == self.scorer:
            return ResultDraft(self.scoring, self.players)
        return self.with_scorer(player)

    def with_other(self, player: str) -> "ResultDraft":
        """The answer to the optional question, about the other end. The same player again takes it back."""
        chosen = None if self.other == player else player
        return replace(self, loser=chosen) if self.scoring.points_are_good else replace(self, winner=chosen)

    @property
    def scorer(self) -> str | None:
        return self.winner if self.scoring.points_are_good else self.loser

    @property
    def other(self) -> str | None:
        other = self.loser if self.scoring.points_are_good else self.winner
        return None if other == self.scorer else other

    @property
    def tapped(self) -> tuple[str, ...]:
        """Everyone who has been named, in the order of the questions."""
        if self.scoring.way == "places":
            return self.order
        return tuple(one for one in (self.scorer, self.other) if one)

    @property
    def places(self) -> Order | None:
        """The whole finishing order, once at most one player is left to name."""
        if not self.order:
            return None
        return whole_order(Result(winner=self.order[0], order=self.order), self.players)

    @property
    def result(self) -> Result | None:
        """None until the scoring has what it needs."""
        if self.scoring.way == "places":
            places = self.places
            return (
                Result(loser=places[-1], winner=places[0], order=places[:-1])
                if places and places[1:]
                else None
            )
        if self.scorer is None:
            return None
        if self.scoring.points_are_good:
            return Result(winner=self.scorer, loser=self.other)
        return Result(loser=self.scorer, winner=self.other)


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


class Placing(NamedTuple):
    """`place` is None for someone who played no round. The session was `decided` by one player."""

    place: int | None
    tile: ScoreTile
    decided: bool
    aside: str
    spoken: str


class Summary(NamedTuple):
    """`over`, `large` and `under` are the three lines of the headline, which is read as `spoken`.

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
    """Rounds won are told where they are not the points, as they part equal scores."""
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
    hat = CROWN if for_wins else standings.about.worn_hat
    placings = [
        _placing(t, standings, place, tiles.pop(player))
        for place, player in standings.ranked()
        if player in tiles
    ]
    placings += [_placing(t, standings, None, tile) for tile in tiles.values()]
    if decider:
        how = t("won the session") if for_wins else t("lost the session")
        # The usual titles say as much themselves.
        own = standings.about.winner_title if for_wins else standings.about.loser_title
        headline = final_title(t, standings), names[decider], how if own else ""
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
        forfeit=forfeit_due(standings, names),
        face=next((one.tile.face._replace(hat=hat) for one in placings if one.decided), None),
        counted=t("Points") if standings.scoring.way == "places" else t(WAY_NAMES[standings.scoring.way]),
        placings=tuple(placings),
        awards=tuple(awards(t, standings, names)),
        words=shared_result(t, standings, names),
    )
