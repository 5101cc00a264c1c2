"""The scoreboard as a frozen model, and a round's result while the table is naming it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from companion.app.session.acts import winner_is_evident
from companion.app.session.commands import Undo
from companion.app.session.game import Game
from companion.app.session.permissions import Actor, permitted
from companion.scores import Result, Score, Seat, Standings
from companion.scores.faces import CROWN, Face
from companion.scores.register import Register
from companion.scores.scoring import Order, Scoring, Way, whole_order
from companion.wording.session.results import (
    SEAT_STATES,
    forfeit_due,
    other_question,
    result_question,
    round_headline,
    score_words,
    titles_worn,
    verdict,
)
from companion.wording.session.steps import SessionWords
from companion.wording.translator import Translator


@dataclass(frozen=True)
class ResultDraft:
    """A round's result while the table is naming it.

    The `scorer` gets the point: the loser, or the winner where wins count. The `other` is the opposite,
    and may be left out. Where places are scored, only the `order` of going out is asked.
    """

    scoring: Scoring
    players: tuple[str, ...]
    scorer: str | None = None
    other: str | None = None
    order: tuple[str, ...] = ()

    @property
    def by_places(self) -> bool:
        return self.scoring.way == "places"

    def with_result(self, result: Result) -> "ResultDraft":
        if self.by_places:
            return replace(self, order=result.order or tuple(filter(None, [result.winner])))
        if self.scoring.points_are_good:
            return replace(self, scorer=result.winner, other=result.loser)
        return replace(self, scorer=result.loser, other=result.winner)

    def with_tapped(self, tapped: Sequence[str | None]) -> "ResultDraft":
        """With these players named, except any who have stopped playing."""
        named = [one if one in self.players else None for one in tapped]
        if self.by_places:
            return replace(self, order=tuple(filter(None, named)))
        scorer, other, *_ = *named, None, None
        return replace(self, scorer=scorer, other=other)

    def with_scorer(self, player: str) -> "ResultDraft":
        """The answer to the main question. For places, each tap adds a player, or takes them out again."""
        if not self.by_places:
            return replace(self, scorer=player, other=None if player == self.other else self.other)
        others = tuple(one for one in self.order if one != player)
        return replace(self, order=others if player in self.order else (*others, player))

    def with_other(self, player: str) -> "ResultDraft":
        """The answer to the optional question. The same player again takes it back."""
        return replace(self, other=None if player in (self.scorer, self.other) else player)

    @property
    def tapped(self) -> tuple[str, ...]:
        """Who has been named, in the order of the questions."""
        return tuple(filter(None, (self.scorer, self.other))) if self.scorer else self.order

    @property
    def places(self) -> Order | None:
        """The whole finishing order, once at most one player is left to name."""
        if not self.order:
            return None
        return whole_order(Result(winner=self.order[0], order=self.order), self.players)

    @property
    def result(self) -> Result | None:
        """None until the scoring has what it needs."""
        if (places := self.places) and len(places) > 1:
            return Result(loser=places[-1], winner=places[0], order=places[:-1])
        if self.scorer is None:
            return None
        if self.scoring.points_are_good:
            return Result(winner=self.scorer, loser=self.other)
        return Result(loser=self.scorer, winner=self.other)


KeptTaps = tuple[int, Way, tuple[str, ...]]
"""How many rounds had been played, how they were scored, and who had been tapped for the next."""


class ScoreEntry:
    """One phone's taps on the scoreboard, until the round is scored. `kept` is stored as a draft."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.kept: KeptTaps | None = None
        self._asked_at: int | None = None

    @property
    def _round(self) -> tuple[int, Way]:
        return len(self._game.standings.rounds), self._game.standings.scoring.way

    @property
    def has_begun(self) -> bool:
        """Whether this phone has set out to score the coming round by hand."""
        return self.kept is not None and self.kept[0] == len(self._game.standings.rounds)

    @property
    def draft(self) -> ResultDraft:
        standings = self._game.standings
        tapped = self.kept[2] if self.kept and self.kept[:2] == self._round else ()
        return ResultDraft(standings.scoring, standings.playing).with_tapped(tapped)

    @property
    def is_asking(self) -> bool:
        """Whether a key has asked for a tap on a player. Any change ends the question."""
        return self._asked_at == self._game.session.revision

    def begin(self) -> None:
        self._keep(self.draft.tapped)

    def ask(self) -> None:
        self._asked_at = self._game.session.revision

    def tap(self, player: str) -> None:
        """A second tap on the scorer takes the first one back."""
        draft = self.draft
        if self.is_asking and draft.scorer:
            self._keep(draft.with_other(player).tapped)
        else:
            self._keep(() if player == draft.scorer else draft.with_scorer(player).tapped)

    def take_back(self) -> bool:
        """Drop the question, or else the last tap. False if there is neither."""
        tapped, was_asking = self.draft.tapped, self.is_asking
        self._asked_at = None
        if tapped and not was_asking:
            self._keep(tapped[:-1])
        return bool(tapped) or was_asking

    def clear(self) -> None:
        self.kept = None

    def _keep(self, tapped: tuple[str, ...]) -> None:
        self.kept, self._asked_at = (*self._round, tapped), None


BoardAction = Literal["undo", "take_back", "ask", "deal", "score"]


class BoardKey(NamedTuple):
    """Without an `action` it is disabled."""

    id: str
    words: str
    action: BoardAction | None
    spoken: str | None = None


class Board(NamedTuple):
    """The scoreboard's words and keys. The `main` key offers the next round as the last one was kept.

    `forfeit` is None where rounds have none. While the board `asks`, the `hint` is its question.
    """

    headline: str
    dealer: str
    forfeit: str | None
    hint: str
    asks: bool
    undo: BoardKey
    other_way: BoardKey | None
    main: BoardKey


def board_of(words: SessionWords, entry: ScoreEntry, actor: Actor, *, by_hand: bool) -> Board:
    """`by_hand` says that the next round is wanted without the referee, however the last one was kept."""
    t, standings, names, draft = words.t, words.standings, words.names, entry.draft
    number, last, scoring = len(standings.rounds) + 1, standings.last_round, standings.scoring
    question, hint = result_question(t, scoring, number)
    other_way: BoardKey | None = None
    if draft.result:
        main = BoardKey("confirm", verdict(t, scoring, draft.result, names), "score")
        if not (draft.by_places or winner_is_evident(draft.players)):
            other_way = BoardKey("other-end", other_question(t, scoring), "ask")
        hint = t("Tap whoever lost.") if scoring.points_are_good else t("Tap whoever won.")
    elif last and last.deal and not draft.tapped and not by_hand:
        main = BoardKey("next", t("Deal round {number}", number=number), "deal")
    else:
        main, other_way = BoardKey("next", question, "ask"), BoardKey("deal", t("Deal and referee"), "deal")
    if not (actor.is_host or actor.player in standings.playing):
        hint = t("You are sitting out.") if actor.player else ""
    elif not entry.is_asking and (standings.rounds or draft.result):
        # After the first round the main key says enough.
        hint = ""

    undone = words.undo_wordings()[-1]
    undo = BoardKey("undo", undone, "undo", undone)
    if draft.tapped:
        undo = BoardKey("undo", t("Undo"), "take_back")
    elif not (words.session.can_undo and permitted(actor, Undo(), words.session, standings)):
        undo = BoardKey("undo", t("Undo"), None)
    elif isinstance(words.session.done[-1], Score):
        # The headline already names that round.
        undo = undo._replace(words=t("Undo"))
    has_forfeits = standings.about.forfeit and standings.about.forfeit_after == "round"
    return Board(
        headline=round_headline(t, last, names, scoring) if last else t("Round {number}", number=1),
        dealer=t("{name} deals next.", name=names[standings.next_dealer]),
        forfeit=forfeit_due(standings, names) if has_forfeits else None,
        hint=hint,
        asks=entry.is_asking,
        undo=undo,
        other_way=other_way,
        main=main,
    )


Mood = Literal["playing", "in_danger", "away"]
Light = Literal["even", "lit", "dim"]
"""While a result waits to be confirmed, whoever gets a hat is lit, and the others recede."""


class ScoreTile(NamedTuple):
    """One player's points. `number` counts the seats from 1. The session ends at `limit`, if it has one.

    `gained` is what the tapped result would give, or by places what the last round gave.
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
    """A tile for each seat, except for someone who is away and has neither a round nor a point.

    `draft` has those who have been tapped for the next round, and `own` is a guest's player.
    """
    names, scoring, points = register.names(standings.seats), standings.scoring, standings.points
    draft = draft or ResultDraft(scoring, standings.playing)
    played = {player for round in standings.rounds for player in round.players}
    faces, hats, gained = register.faces_in(standings), _hats(standings, draft), _gained(standings, draft)
    at_stake = standings.about.hat_for(won=scoring.points_are_good)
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
        return (t(SEAT_STATES[seat.status]),), "away"
    title = titles_worn(standings).get(seat.player)
    titles = (title,) if title else ()
    if not (standings.one_from_the_end(seat.player) and standings.points[seat.player]):
        return titles, "playing"
    if standings.scoring.points_are_good:
        return (t("One from winning!"), *titles), "playing"
    return (t("One from losing!"), *titles), "in_danger"
