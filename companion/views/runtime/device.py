"""One connection: who it is, how much room it has, and the one way in for its taps."""

import inspect
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial

import flet as ft

from companion.app.guests import Role
from companion.app.host import Host
from companion.app.library.library import Library
from companion.app.session.permissions import Access
from companion.app.settings import Settings
from companion.views.runtime.background import Background
from companion.views.runtime.bounce import BounceGuard
from companion.views.runtime.feedback import Feedback
from companion.views.runtime.late_fonts import LateFonts
from companion.views.runtime.navigator import Layer, Navigator
from companion.views.runtime.preferences import Preferences
from companion.views.runtime.services import Services
from companion.views.widgets.basics import Action
from companion.wording.translator import Translator


class Device:
    """What every screen is given: the library, the host, and this phone's own state and abilities."""

    def __init__(
        self,
        page: ft.Page,
        library: Library,
        host: Host,
        access: Callable[[], Access],
        place: Callable[["Device", str], Layer],
    ) -> None:
        self.id = library.stamps.new_id()
        self.page, self.library, self.host = page, library, host
        self.role = Role(self, access)
        self.background = Background()
        self.preferences = Preferences(self.background)
        self.redraw, self.spawn = self.background.redraw, self.background.spawn
        self.bounce = BounceGuard()
        self.text_scale = 1.0
        self.screen_turns = 0
        self.side = 0
        """In the middle: the side of the phone from which it was last tapped, clockwise from the bottom."""
        self.navigator = Navigator(self, partial(place, self))
        self.connect()

    def connect(self) -> None:
        self.background.connect()
        self.services = Services(self.page, self.spawn)
        self.preferences.drafts.connect()
        self.feedback = Feedback(self.background, self.preferences, self.services)
        self.fonts = LateFonts(self.page, self.background, self._explain_stand_ins)

    def _explain_stand_ins(self) -> None:
        t = self.t
        self.say(t("Some letters are shown as boxes until this phone can download them."))
        self.redraw()

    async def follow_the_screen(self) -> None:
        """Learn which way up the page is."""
        if (turns := await self.services.screen_turns()) != self.screen_turns:
            self.screen_turns = turns
            self.redraw()

    def change_settings(self, **changes: object) -> None:
        self.preferences.settings = self.settings.model_copy(update=changes)
        self.preferences.apply(self.page, self.services)
        self.spawn(self.services.store_settings(self.settings.model_dump_json()))

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @property
    def t(self) -> Translator:
        return self.preferences.t

    @property
    def _page_size(self) -> tuple[float, float]:
        page, padding = self.page, self.page.media.padding
        return (page.width or 360) - padding.left - padding.right, (
            page.height or 640
        ) - padding.top - padding.bottom

    @property
    def upright_turns(self) -> int:
        """The quarter turns that undo the browser's own, and leave the screen higher than it is wide."""
        (width, height), turns = self._page_size, -self.screen_turns
        return (turns if (width > height) == bool(turns % 2) else turns - 1) % 4

    @property
    def page_turns(self) -> int:
        """The quarter turns that make the page on top face whoever asked for it."""
        stack = self.navigator.stack
        if stack and stack[0].in_the_middle and not stack[-1].lies_flat:
            return (self.side + self.upright_turns) % 4
        return 0

    @property
    def width(self) -> float:
        return self._page_size[self.page_turns % 2]

    @property
    def height(self) -> float:
        return self._page_size[1 - self.page_turns % 2]

    @property
    def columns(self) -> int:
        """How many tiles fit side by side."""
        return 2 if self.text_scale < 1.4 else 1

    def open(self, screen: Layer) -> None:
        self.navigator.open(screen)

    def tap(self, action: Action, repeating_key: str | None = None) -> None:
        """Run what a finger asks for, unless it only bounced."""
        if self.bounce.counts(repeating_key):
            self.services.wake_lock.tapped()
            self.run(action)

    def run(self, action: Action) -> None:
        """Every action comes through here, as an error in a handler would cover the app with a panel."""
        if self.role.is_shut_out:
            return self.redraw()
        self.feedback.message = None
        try:
            with self.keeping_drafts():
                outcome = action()
        except Exception as error:
            return self.feedback.report(error)
        self.redraw()
        if inspect.isawaitable(outcome):
            # A restore or an invitation must finish even if the phone drops.
            self.spawn(self._finish(outcome), lasting=True)
        return None

    async def _finish(self, outcome: Awaitable[object]) -> None:
        try:
            with self.keeping_drafts():
                await outcome
        except Exception as error:
            self.feedback.report(error)
        self.redraw()

    @contextmanager
    def keeping_drafts(self) -> Iterator[None]:
        """Whatever is changed in a form meanwhile is kept, also if its screen closes."""
        before = list(self.navigator.stack)
        try:
            yield
        finally:
            for screen in dict.fromkeys([*before, *self.navigator.stack]):
                screen.form.note()

    def say(self, message: str) -> None:
        """Show a passing message."""
        self.feedback.say(message)

    async def save_file(self, name: str, content: bytes) -> None:
        t = self.t
        if not await self.services.save_file(name, content, self.host.offer_file):
            self.say(t("This browser could not save the file."))
