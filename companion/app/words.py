"""A game as one device puts it into words."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from companion.app.game import Change, Game, Stale
from companion.referee.entries import Move
from companion.scores import Round, Step, standings
from companion.scores.merged import one_seat_each
from companion.scores.register import Register
from companion.scores.replay import Frame
from companion.wording import table_news
from companion.wording.cards import rules_title
from companion.wording.narrator import Narrator
from companion.wording.steps import step_words
from companion.wording.table_news import Line
from companion.wording.translator import Translator


class Sitter(NamedTuple):
    """`short_name` is the first name, if nobody else at the table has it."""

    name: str
    short_name: str
    colour: int
    points: int


def short_names(names: Sequence[str]) -> list[str]:
    firsts = [next(iter(name.split()), name) for name in names]
    taken = Counter(first.casefold() for first in firsts)
    # A particle, as in “van Dijk”, or a lone initial is not what anyone is called.
    return [
        first
        if taken[first.casefold()] == 1 and len(first) > 1 and first.islower() == name.islower()
        else name
        for name, first in zip(names, firsts, strict=True)
    ]


class Words:
    """`round` is the round in play, unless another is given."""

    def __init__(self, t: Translator, register: Register, game: Game, round: Round | None = None) -> None:
        self.t, self._register, self._game = t, register, game
        self.round = round or game.standings.in_play
        self.names = register.names(game.standings.seats)
        # A stored step may name a seat that has since been merged away.
        self.names |= {gone: self.names[kept] for gone, kept in game.standings.aliases.items()}
        self.seat_names = [self.names[player] for player in self.round.players] if self.round else []
        self.narrator = Narrator(t, self.seat_names)

    def of(self, round: Round) -> "Words":
        return Words(self.t, self._register, self._game, round)

    @cached_property
    def brief_narrator(self) -> Narrator:
        return Narrator(self.t, short_names(self.seat_names))

    @cached_property
    def sitters(self) -> list[Sitter]:
        """The round's players, with the points that they had at its deal."""
        round, then = self.round, self._game.standings
        assert round is not None
        if round is not then.in_play:
            then = one_seat_each(
                standings(self._game.session.done[: round.first_step]), self._register.same_as
            )
        return [
            Sitter(name, short, self._register.colour(player), then.points[player])
            for name, short, player in zip(
                self.seat_names, self.brief_narrator.names, then.playing, strict=True
            )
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
        t = self.t
        if frame and table_news.is_catch_up(frame):
            return t("the catch-up")
        if frame and frame.ruled:
            return self.narrator.brief(table_news.main_entries(frame)[-1])
        return step_words(self.t, step, self.names)

    def undo(self) -> str:
        t, session = self.t, self._game.session
        if not session.can_undo:
            return t("Undo")
        return t("Undo {what}", what=self.step(session.steps[session.cursor - 1], self._game.latest_frame()))

    def undo_wordings(self) -> tuple[str, ...]:
        """In full, and then with a short name."""
        t, frame, session = self.t, self._game.latest_frame(), self._game.session
        if not session.can_undo or (frame and not frame.ruled):
            return (self.undo(),)
        if not frame:
            short = dict(zip(self.names, short_names(list(self.names.values())), strict=True))
            return self.undo(), t("Undo {what}", what=step_words(t, session.done[-1], short))
        entry = table_news.main_entries(frame)[-1]
        what = self.step(session.done[-1], frame), self.brief_narrator.brief(entry)
        return tuple(t("Undo {what}", what=one) for one in what[: 1 if table_news.is_catch_up(frame) else 2])

    def phone(self, player: str | None) -> str:
        return table_news.phone_of(self.t, player, self.names)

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
            return Line(t("Entered: {what}.", what=what))
        if change.kind == "back":
            return Line(t("Went back to an earlier move."), "event")
        return Line(
            t("Undone: {what}.", what=what) if change.kind == "undo" else t("Redone: {what}.", what=what),
            "event",
        )
