"""A game as one device puts it into words."""

from typing import NamedTuple

from companion.app.clerk import Clerk
from companion.app.game import Change, Game, Refused, Stale
from companion.referee.entries import Move
from companion.scores import Round, Standings, Step
from companion.scores.register import Register
from companion.scores.replay import Frame
from companion.wording import table_news
from companion.wording.cards import rules_title
from companion.wording.narrator import Narrator
from companion.wording.table_news import Line
from companion.wording.translator import Translator


class Sitter(NamedTuple):
    name: str
    colour: int
    points: int


class Words:
    """`round` is the round in play, unless another is given."""

    def __init__(self, t: Translator, register: Register, game: Game, round: Round | None = None) -> None:
        self.t, self._register, self._game = t, register, game
        self.round = round or game.standings.in_play
        self.names = register.names(game.standings.seats)
        self.seat_names = [self.names[player] for player in self.round.players] if self.round else []
        self.narrator = Narrator(self.t, self.seat_names)

    def of(self, round: Round) -> "Words":
        return Words(self.t, self._register, self._game, round)

    def sitters(self, standings: Standings) -> list[Sitter]:
        assert self.round is not None
        colour = self._register.colour
        return [
            Sitter(self.names[player], colour(player), standings.points[player])
            for player in self.round.players
        ]

    def caption(self, clockwise: bool, own_seat: int | None = None) -> str:
        assert self.round is not None
        t, agreement = self.t, self.round.agreement
        parts = [
            t("Round {number}", number=self.round.number),
            rules_title(t, agreement.rules, agreement.title),
        ]
        if own_seat is not None:
            parts.insert(0, t("You are {name}", name=self.seat_names[own_seat]))
        return " · ".join(parts if clockwise else [*parts, "↺ " + t("anticlockwise")])

    def step(self, step: Step, frame: Frame | None) -> str:
        if frame and frame.ruled:
            return self.narrator.brief(table_news.main_entries(frame)[-1])
        return table_news.step_words(self.t, step, self.names)

    def undo(self) -> str:
        t, session = self.t, self._game.session
        if not session.can_undo:
            return t("Undo")
        return t("Undo {what}", what=self.step(session.steps[session.cursor - 1], self._game.latest_frame()))

    def phone(self, player: str | None) -> str:
        return table_news.phone_of(self.t, player, self.names)

    def news(self, clerk: Clerk) -> Line:
        t, news = self.t, clerk.news
        if clerk.already_picked_up:
            return Line(t("Already picked up."), "event")
        if isinstance(news, Refused):
            return Line(self.narrator.news(news.ruled)[0], "refusal")
        if isinstance(news, Stale):
            return Line(self.stale(news), "refusal")
        if news:
            return self.change(news, own=news.actor.device == clerk.device)
        frame = self._game.latest_frame()
        return Line(
            table_news.frame_words(self.narrator, frame) if frame else t("Tap the rank that is played.")
        )

    def stale(self, stale: Stale) -> str:
        t, first = self.t, stale.first
        what = self.step(first.step, first.frame) if first.kind == "step" else self._change(first).text
        return t(
            "Not entered: {phone} was first ({what}).",
            phone=self.phone(first.actor.player),
            what=what.rstrip("."),
        )

    def change(self, change: Change, *, own: bool) -> Line:
        """Undo and corrections from another phone say whose they were."""
        line = self._change(change)
        plain_move = (
            change.kind == "step" and change.frame and all(isinstance(e, Move) for e in change.frame.entries)
        )
        if own or plain_move:
            return line
        t = self.t
        signed = t("{news} By {phone}.", news=line.text, phone=self.phone(change.actor.player))
        return Line(signed, "event" if line.tone == "quiet" else line.tone)

    def _change(self, change: Change) -> Line:
        t = self.t
        if change.kind == "step" and change.frame:
            return table_news.announcement(self.narrator, change.frame)
        what = self.step(change.step, change.frame)
        if change.kind == "step":
            return Line(t("Tap the rank that is played.") if self.round else t("Entered: {what}.", what=what))
        if change.kind == "back":
            return Line(t("Went back to an earlier move."), "event")
        return Line(
            t("Undone: {what}.", what=what) if change.kind == "undo" else t("Redone: {what}.", what=what),
            "event",
        )
