"""One connection: who it is, its language, its settings, and the way its taps are run."""

import asyncio
import inspect
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import copy_context
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

import flet as ft

from companion.app.access import Access
from companion.app.commands import Actor
from companion.app.game import Game
from companion.app.host import Host
from companion.app.library import Library
from companion.app.settings import Settings, read_settings
from companion.app.taken_seats import TakenSeats
from companion.problems import Problem
from companion.views.runtime.bounce import BounceGuard
from companion.views.runtime.layer import Layer
from companion.views.runtime.navigator import Navigator
from companion.views.runtime.services import Cue, Services
from companion.views.widgets.basics import Action
from companion.wording.translator import Translator, best_language, translator

_MESSAGE_SECONDS = 6
_log = logging.getLogger(__name__)
lasting_tasks: set[asyncio.Task[object]] = set()
"""What taps have started, and must finish even if their device has gone."""
_taken_seats: WeakKeyDictionary[Library, TakenSeats] = WeakKeyDictionary()


class Device:
    """What every screen is given: the library, the host, and this phone's own state and abilities."""

    def __init__(
        self,
        page: ft.Page,
        library: Library,
        host: Host,
        access: Access,
        place: Callable[["Device", str], Layer],
    ) -> None:
        self.id = library.stamps.new_id()
        self.page, self.library, self.host, self.access = page, library, host, access
        self.settings = Settings()
        self.taken_seats = _taken_seats.setdefault(library, TakenSeats())
        self.bounce = BounceGuard()
        self.own_language = "en"
        self.less_motion = False
        self.browser_shares = False
        self.text_scale = 1.0
        self.message: str | None = None
        self.seen: dict[str, int] = {}
        """For each session, the latest revision that is known to have reached this screen."""
        self.redraws = ft.Observable()
        self.navigator = Navigator(self, partial(place, self))
        self._tasks: set[asyncio.Task[object]] = set()
        self.connect()

    def connect(self) -> None:
        """Called in the page's context, which is kept so that another phone's tap can redraw this one."""
        self._context = copy_context()
        self.services = Services(self.page, self.spawn)
        self._said_no_voice = False

    def disconnect(self) -> None:
        self.message = None
        for task in self._tasks:
            task.cancel()

    async def ask_preferences(self) -> None:
        """Waits for as long as it takes: going on without them would forget the seat and the language."""
        services = self.services
        stored, languages, self.less_motion, self.browser_shares = await asyncio.gather(
            services.stored_settings(),
            services.languages(),
            services.wants_less_motion(),
            services.ask_page("can_share"),
        )
        self.own_language = best_language(languages)
        self.settings = read_settings(stored)
        self.keep_seat()
        self.apply_settings()

    def keep_seat(self) -> None:
        """A guest who has followed the invitation into a rematch is the same player there."""
        seat, session, invitation = self.settings.seat, self.access.guest_of, self.access.invitation
        if seat and session and seat[0] != session and invitation and invitation == self.settings.invitation:
            self.change_settings(seat=(session, seat[1] and self.library.register.same_as(seat[1])))

    def change_settings(self, **changes: object) -> None:
        self.settings = self.settings.model_copy(update=changes)
        self.apply_settings()
        self.spawn(self.services.store_settings(self.settings.model_dump_json()))

    def apply_settings(self) -> None:
        self.page.theme_mode = ft.ThemeMode(self.settings.theme)
        if self.settings.sounds:
            self.services.load_sounds()
        self.services.tell_page("language", self.t.language)
        self.services.tell_page("want_speech", self.settings.speech != "off")
        if self.taken_seats.note(self.access, self.settings):
            self.library.changed()

    @property
    def t(self) -> Translator:
        return translator(self.settings.language or self.own_language)

    @property
    def width(self) -> float:
        padding = self.page.media.padding
        return (self.page.width or 360) - padding.left - padding.right

    @property
    def height(self) -> float:
        padding = self.page.media.padding
        return (self.page.height or 640) - padding.top - padding.bottom

    @property
    def columns(self) -> int:
        """How many tiles fit side by side."""
        return 2 if self.text_scale < 1.4 else 1

    def actor(self, game: Game) -> Actor:
        seat = None if self.access.owner else self.settings.seat
        player = seat[1] if seat and seat[0] == game.session.id else None
        return Actor(self.id, self.access, player, self.seen.get(game.session.id))

    def open(self, screen: Layer) -> None:
        self.navigator.open(screen)

    def redraw(self) -> None:
        """Have Flet draw this device's screens again, whichever page's event is being handled."""
        self._context.copy().run(self.redraws.notify)

    def tap(self, action: Action, repeating_key: str | None = None) -> None:
        """Run what a finger asks for, unless it only bounced."""
        if self.bounce.counts(repeating_key):
            self.services.wake_lock.tapped()
            self.run(action)

    def run(self, action: Action) -> None:
        """Every action comes through here, as an error in a handler would cover the app with a panel."""
        if not self.access.holds():
            return self.redraw()
        self.message = None
        try:
            outcome = action()
        except Exception as error:
            return self._report(error)
        self.redraw()
        if inspect.isawaitable(outcome):
            # A restore or an invitation must finish even if the phone drops.
            self.spawn(self._finish(outcome), lasting=True)
        return None

    async def _finish(self, outcome: Awaitable[object]) -> None:
        try:
            await outcome
        except Exception as error:
            self._report(error)
        self.redraw()

    def _report(self, error: Exception) -> None:
        t = self.t
        if isinstance(error, Problem):
            self.say(t.problem(error))
        elif isinstance(error, OSError):
            self.say(t("That did not work: {cause}.", cause=error.strerror or error))
        else:
            _log.error("A tap failed", exc_info=error)
            self.say(t("Something went wrong. The scores are safe."))

    def spawn(self, work: Coroutine[Any, Any, object], *, lasting: bool = False) -> None:
        """Run in the background, until the connection ends unless `lasting`."""
        task = asyncio.create_task(work, context=self._context.copy())
        tasks = lasting_tasks if lasting else self._tasks
        tasks.add(task)
        task.add_done_callback(tasks.discard)

    def say(self, message: str) -> None:
        """Show a passing message."""

        async def fade() -> None:
            await asyncio.sleep(_MESSAGE_SECONDS + len(message) / 20)
            if self.message is message:
                self.message = None
                self.redraw()

        self.message = message
        self.redraw()
        self.spawn(fade())

    def cue(self, cue: Cue) -> None:
        if self.settings.haptics:
            self.services.vibrate(cue)
        if self.settings.sounds:
            self.services.sound(cue)

    def speak(self, words: str) -> None:
        """Say it aloud, in place of whatever is still being said. The lack of a voice is told once."""

        async def speak() -> None:
            t = self.t
            spoken = await self.services.ask_page("speak", {"text": words, "language": t.language})
            if not (spoken or self._said_no_voice):
                self._said_no_voice = True
                self.say(t("This device has no voice for this language."))

        self.spawn(speak())

    async def save_file(self, name: str, content: bytes) -> None:
        t = self.t
        if not await self.services.save_file(name, content):
            self.say(t("This browser could not save the file."))
