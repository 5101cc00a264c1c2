"""A session's address. It shows the deal, the table or the scores, whichever the game has come to."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.app.session.commands import Command, Redo, Undo
from companion.app.session.game import Game, Outcome, Refused, Stale
from companion.app.session.scoreboard import KeptTaps
from companion.referee.amending import changes_between
from companion.scores import DealerChoice, Ending, Score, Seating
from companion.scores.replay import Change
from companion.views.runtime.device import Device
from companion.views.runtime.form import Attribute, Form, Part
from companion.views.runtime.navigator import HOME
from companion.views.runtime.screen import Screen
from companion.views.screens.session.deal import DealView
from companion.views.screens.session.finale import Finale
from companion.views.screens.session.frame import SessionPart
from companion.views.screens.session.guests import SeatChoice
from companion.views.screens.session.menu import Menu
from companion.views.screens.session.scoreboard import Scoreboard
from companion.views.screens.session.visit import Stage, Visit
from companion.views.screens.table.screen import TableView
from companion.views.widgets.basics import Action
from companion.views.widgets.buttons import button
from companion.views.widgets.felt import empty_state
from companion.wording.rules.changes import change_words
from companion.wording.table.news import set_changed
from companion.wording.table.speech import for_a_voice, spoken_refusal, spoken_score, spoken_step

_SHORTCUTS: dict[str, Command] = {"U": Undo(), "Backspace": Undo(), "Y": Redo()}
_VIEWS: dict[Stage, Callable[[Visit], SessionPart]] = {
    "seats": SeatChoice,
    "deal": DealView,
    "table": TableView,
    "scores": Scoreboard,
    "finale": Finale,
}


class _Cues:
    """One device's messages, vibrations, sounds and speech in one session."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._given_for: object = None

    def drawn(self) -> None:
        """Each piece of news is cued once, however often it is drawn."""
        device, clerk = self._visit.device, self._visit.clerk
        if lost := device.role.lost_proposal(clerk.game):
            t, rule = device.t, change_words(device.t, lost[0], changes_between(*lost))
            device.say(t("Your proposal was not agreed: {rule}", rule=rule))
        news = clerk.news
        if news is self._given_for:
            return
        self._given_for = news
        if isinstance(news, Change) and news.changed_set:
            device.say(set_changed(device.t, news.changed_set))
        device.feedback.sound(news)
        if isinstance(news, Refused | Stale):
            device.feedback.vibrate("refusal")
        elif news and news.frame and news.frame.ruled and news.kind == "step":
            if news.frame.ruled[-1].ruling.burn:
                device.feedback.vibrate("burn")
            elif clerk.at.own_seat is not None and clerk.at.own_seat == news.frame.table.next:
                device.feedback.vibrate("turn")
        if news and device.settings.speech != "off" and (words := self._spoken(news)):
            device.feedback.speak(for_a_voice(words))

    def _spoken(self, news: Outcome) -> str:
        device, table, narrator = self._visit.device, self._visit.game.table, self._visit.words.narrator
        t, every_turn = device.t, device.settings.speech == "turns"
        if table is None:
            made = news.step if isinstance(news, Change) and news.kind == "step" else None
            return spoken_score(t, self._visit.game.standings, self._visit.words.names, made) if made else ""
        match news:
            case Stale():
                return t("Not entered: another phone was first.")
            case Refused(ruled):
                return spoken_refusal(narrator, ruled)
            case Change(kind="step", frame=frame) if frame:
                return spoken_step(narrator, frame, every_turn=every_turn)
        return f"{narrator.standing(table)}." if every_turn else ""


class SessionScreen(Screen):
    def __init__(self, device: Device, id: str) -> None:
        super().__init__(device)
        self._id = id
        self._loaded = False
        self._message = ""
        self.visit: Visit | None = None
        self._shown: tuple[Stage, SessionPart] | None = None
        if game := device.library.games.get(id):
            self._enter(game)

    async def load(self) -> None:
        if self.visit is None and (game := await self.device.library.find(self._id)):
            self._enter(game)
            self.form.open()
        self._loaded = True
        if self.visit:
            self.visit.show_its_group()

    def _enter(self, game: Game) -> None:
        self.visit = Visit(self.device, game)
        self._cues, self._session = _Cues(self.visit), game.session
        parts: dict[str, Part] = {"tapped": Attribute(self.visit.entry, "kept", KeptTaps | None)}
        self.form = Form(
            self.device, ("next-round", self._id), parts, new=True, of_a_session=True, quiet=True
        )

    @property
    def _stage(self) -> Stage:
        return self.visit.stage if self.visit else "nothing"

    @property
    def _view(self) -> SessionPart | None:
        """Made anew for each stage, so that nothing half-done is carried over."""
        stage = self._stage
        if self.visit is None or stage == "nothing":
            return None
        if self._shown is None or self._shown[0] != stage:
            self._shown = stage, _VIEWS[stage](self.visit)
        return self._shown[1]

    @property
    def keeps_awake(self) -> bool:
        return bool(self._view and not self._view.game.standings.over)

    @property
    def lies_flat(self) -> bool:
        return bool(self._view and self._view.lies_flat)

    @property
    def in_the_middle(self) -> bool:
        return bool(self._view and self._view.in_the_middle)

    def render(self) -> ft.Control:
        view = self._view
        # Keyed, so that a late tap on one view cannot land on a button of the next.
        return ft.Container(view.render() if view else self._missing(), key=self._stage)

    def _missing(self) -> ft.Control:
        t, owner = self.t, self.device.role.is_host
        if not self._loaded:
            return ft.Container()
        home = [button(t("Home"), lambda: self.device.navigator.go(HOME), "home", "main")] if owner else []
        why = (
            t("This session is not here. It may have been deleted.")
            if owner
            else t("The host has deleted this session.")
        )
        return self.frame(
            "Palace", [empty_state(why, "no-session", self.device.text_scale)], home, back=owner, paper=False
        )

    def step_back(self) -> bool:
        return bool(self._view and self._view.step_back())

    def shortcut(self, key: str) -> Action | None:
        view = self._view
        if view is None or self._stage == "seats" or not view.visit.takes_part:
            return None
        if key == "M":
            return view.shortcut(key) or partial(view.visit.open, Menu)
        command = _SHORTCUTS.get(key)
        return view.shortcut(key) or (partial(view.visit.submit, command) if command else None)

    def shows(self, game: Game) -> bool:
        return game.session.id == self._id and self.visit is not None

    def heard(self, game: Game, change: Change) -> None:
        if not (self.visit and self.shows(game)):
            return
        self.visit.heard(change)
        self.form.note()
        if self.device.feedback.message is self._message:
            self.device.feedback.message = None
        if not self._is_in_view(change):
            self._message = self.visit.words.change(change, own=False).text
            self.device.say(self._message)

    def _is_in_view(self, change: Change) -> bool:
        """Whether the screen itself shows another phone's change, so that no message need cover it."""
        is_on_top = self.device.navigator.stack[-1] is self
        if is_on_top and self.visit and self.visit.has_a_banner:
            return True
        speaks_for_itself = is_on_top and isinstance(change.step, Score | Seating | DealerChoice | Ending)
        return change.kind == "step" and (speaks_for_itself or change.frame is not None)

    def tapped_too_late(self) -> None:
        if self.visit:
            self.visit.tapped_too_late()

    def library_changed(self, change: Change | None) -> None:
        if self.visit and self.visit.game.session is not self._session:
            self._session = self.visit.game.session
            if change is None:
                # A restore has replaced the session, so the latest news is of a table that has gone.
                self.visit.clerk.forget()

    def reconnected(self) -> None:
        if self.visit:
            self.visit.reconnected()
        if self._shown:
            self._shown[1].reconnected()

    def drawn(self) -> None:
        if self.visit:
            self._cues.drawn()
            self.visit.ask_what_was_seen()
