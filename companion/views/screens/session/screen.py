"""A session's address. It shows the deal, the table or the scores, whichever the game has come to."""

from functools import partial
from typing import Literal

import flet as ft

from companion.app.clerk import Clerk
from companion.app.commands import Command, Redo, Reseat, Undo
from companion.app.game import Change, Game, Refused, Stale
from companion.problems import Problem
from companion.referee.rulings import Refusal
from companion.views.runtime.device import Device
from companion.views.runtime.navigator import HOME
from companion.views.runtime.screen import Screen
from companion.views.screens.session.deal import DealView
from companion.views.screens.session.joining import seat_choice
from companion.views.screens.session.loser import NameLoser
from companion.views.screens.session.scoreboard import Scoreboard
from companion.views.screens.session.words import Words
from companion.views.screens.table.view import TableView
from companion.views.widgets.basics import Action, text
from companion.views.widgets.buttons import button

Showing = Literal["nothing", "seats", "deal", "table", "scores"]


class SessionScreen(Screen):
    def __init__(self, device: Device, id: str) -> None:
        super().__init__(device)
        self._id = id
        self._loaded = False
        self._wants: Literal["deal", "scores"] | None = None
        self._cued: object = None
        self._awaiting_sight = False
        self._clerk: Clerk | None = None
        if game := device.library.games.get(id):
            self._take(game)

    async def load(self) -> None:
        if self._clerk is None and (game := await self.device.library.find(self._id)):
            self._take(game)
        self._loaded = True

    def _take(self, game: Game) -> None:
        self._clerk = Clerk(game, partial(self.device.actor, game))
        self._table, self._deal, self.scoreboard = (
            TableView(self, self._clerk),
            DealView(self),
            Scoreboard(self),
        )
        self.device.seen[self._id] = game.session.revision

    @property
    def clerk(self) -> Clerk:
        assert self._clerk is not None
        return self._clerk

    @property
    def game(self) -> Game:
        return self.clerk.game

    @property
    def showing(self) -> Showing:
        if self._clerk is None or self.device.library.games.get(self._id) is not self.game:
            return "nothing"
        seat = self.device.settings.seat
        if not self.device.access.owner and not (seat and seat[0] == self._id):
            return "seats"
        if self.game.table:
            return "table"
        if self.game.standings.over or not self.takes_part:
            return "scores"
        return self._wants or ("scores" if self.game.standings.rounds else "deal")

    @property
    def takes_part(self) -> bool:
        """False for a watcher."""
        return self.device.access.owner or self.device.actor(self.game).player in self.game.standings.playing

    @property
    def has_early_part(self) -> bool:
        return self.showing == "table"

    @property
    def keeps_awake(self) -> bool:
        return self.showing != "nothing" and not self.game.standings.over

    def render(self) -> ft.Control:
        showing = self.showing
        if showing == "nothing":
            view = self._missing()
        elif showing == "seats":
            view = seat_choice(self)
        else:
            view = {"table": self._table, "deal": self._deal, "scores": self.scoreboard}[showing].render()  # type: ignore[attr-defined]
        # Keyed, so that a late tap on one view cannot land on a button of the next.
        return ft.Container(view, key=showing)

    def _missing(self) -> ft.Control:
        t, owner = self.t, self.device.access.owner
        if not self._loaded:
            return ft.Container()
        home = [button(t("Home"), lambda: self.device.navigator.go(HOME), "home", "main")] if owner else []
        return self.frame(
            "Palace", [text(t("This session is not here. It may have been deleted."))], home, back=owner
        )

    def submit(self, command: Command) -> None:
        """For commands away from the keypad, where a lost race has no banner to be told in."""
        outcome = self.clerk.submit(command)
        if isinstance(outcome, Stale) and self.showing != "table":
            raise Problem("Not entered: another phone was first.")

    def change_seat(self, player: str, **changes: object) -> None:
        seats = (
            seat.model_copy(update=changes) if seat.player == player else seat
            for seat in self.game.standings.seats
        )
        self.submit(Reseat(tuple(seats)))

    def want(self, view: Literal["deal", "scores"]) -> None:
        self._wants = view

    def step_back(self) -> bool:
        if self.showing == "table" and (self.clerk.waiting or self.clerk.wild or self.clerk.seat is not None):
            self.clerk.cancel()
            return True
        if self.showing == "deal" and self.game.standings.rounds:
            self._wants = None
            return True
        return False

    def shows(self, game: Game) -> bool:
        return game.session.id == self._id and self._clerk is not None

    def heard(self, game: Game, change: Change) -> None:
        if not self.shows(game):
            return
        self.clerk.heard(change)
        if change.frame is None:
            self._wants = None if game.table or game.standings.rounds else self._wants
            self._deal.reset()
            self.scoreboard.reset()
        no_banner = self.showing != "table" or self.device.navigator.stack[-1] is not self
        if (
            no_banner
            and change.actor.device != self.device.id
            and (change.frame is None or change.kind != "step")
        ):
            self.device.say(Words(self.device, game).change(change).text)

    def reconnected(self) -> None:
        self._awaiting_sight = False
        if self._clerk:
            self.clerk.forget()

    def drawn(self) -> None:
        if self._clerk is None:
            return
        self._cue()
        if not self._awaiting_sight and self.game.is_news_to(self.device.actor(self.game)):
            self._awaiting_sight = True
            self.device.spawn(self._confirm_sight(self.game.session.revision))

    async def _confirm_sight(self, revision: int) -> None:
        """A tap carries no revision, but the socket keeps order: taps made before the phone had this
        screen arrive before its answer, and so are known to be stale."""
        await self.device.services.round_trip()
        self.device.seen[self._id] = revision
        self._awaiting_sight = False
        self.drawn()

    def _cue(self) -> None:
        news = self.clerk.news
        if news is self._cued:
            return
        self._cued = news
        if isinstance(news, Refused | Stale):
            self.device.cue("refusal")
        elif news and news.frame and news.frame.ruled and news.kind == "step":
            if news.frame.ruled[-1].ruling.burn:
                self.device.cue("burn")
            elif self.clerk.own_seat is not None and self.clerk.own_seat == news.frame.table.next:
                self.device.cue("turn")

    def shortcut(self, key: str) -> Action | None:
        if self.showing in ("nothing", "seats") or not self.takes_part:
            return None
        if key in ("U", "Backspace", "Y"):
            return partial(self.submit, Redo() if key == "Y" else Undo())
        if key == "M":
            return self.show_menu
        return self._table.shortcut(key) if self.showing == "table" else None

    def just_score(self) -> None:
        self.device.open(NameLoser(self))

    def show_rules(self, about: Refusal | None = None) -> None:
        from companion.views.screens.rule_sheet import RuleSheet

        agreement = self.game.standings.agreement
        self.device.open(RuleSheet(self.device, agreement.rules, agreement.title, about))

    def show_menu(self) -> None:
        from companion.views.screens.session.menu import Menu

        self.device.open(Menu(self))
