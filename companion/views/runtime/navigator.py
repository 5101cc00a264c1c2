"""The stack of screens: what it asks of each, which is shown, and what Back does.

An address names a place, such as a session. The screens opened on top of it have no address. The browser's
Back does what the app's own does, and leaves the app only from Home.
"""

import time
from collections.abc import Callable
from functools import cached_property
from itertools import count
from typing import Protocol

import flet as ft

from companion.app.guests import Role
from companion.app.session.game import Game
from companion.scores.replay import Change
from companion.views.runtime.services import Services
from companion.views.widgets.basics import Action

HOME = "/"
LINKED_RULES = "/rules/"
_READING_SECONDS = 1.0
_numbers = count()


class NoForm:
    """What the runtime asks of a screen's form, for a screen that has none. See form.py."""

    has_come_back = False
    """Whether the screen should say that it shows a draft, and offer to drop it."""

    def open(self) -> None:
        """Put back what was left unsaved."""

    def note(self) -> None:
        """Keep whatever has changed."""

    def saved(self) -> None:
        """What the form holds has been put to use, and is a draft no longer."""

    def start_over(self) -> None:
        """Drop the draft, and show what the form would have opened with."""


class Layer:
    """One screen or sheet on the stack, and all that the runtime tells it or asks of it."""

    form = NoForm()
    is_sheet = False
    """A sheet slides over the screen beneath; any other screen replaces it."""
    is_doorway = False
    """Closes when it has led to another screen, as a menu does."""
    body_height: int | None = None
    """A sheet's content, once measured. A column that scrolls would otherwise fill the screen."""

    @property
    def is_measured(self) -> bool:
        """False for a sheet that is sure to fit, which then shows a round trip sooner."""
        return self.is_sheet

    @cached_property
    def number(self) -> int:
        """Keys its drawing. `id` would not do: a new screen often gets the address of one just closed."""
        return next(_numbers)

    def render(self) -> ft.Control:
        raise NotImplementedError

    def opened(self) -> None:
        """It has been put on the stack, and is not drawn yet."""
        self.form.open()

    async def load(self) -> None:
        """Fetch what the screen needs from the disk. It is drawn before this, and again after."""

    def step_back(self) -> bool:
        """Handle Back within the screen. False lets it close."""
        return False

    def shortcut(self, key: str) -> Action | None:
        """What a key on a laptop does, while this screen is on top."""
        return None

    def shows(self, game: Game) -> bool:
        """Whether a change to this game must redraw the screen."""
        return False

    def heard(self, game: Game, change: Change) -> None:
        """Another device has changed a game."""

    def tapped_too_late(self) -> None:
        """A tap has come for a button that is no longer there."""

    def library_changed(self, change: Change | None) -> None:
        """Anything stored has changed, on any device. Without `change` it was not by a game's command."""

    def drawn(self) -> None:
        """The latest render has been sent to the device."""

    def reconnected(self) -> None:
        """The device is back, and whatever was announced while it was away is old news."""

    @property
    def keeps_awake(self) -> bool:
        return False

    @property
    def lies_flat(self) -> bool:
        """Whether the phone is on the table, where many hands reach for it and it may be turned."""
        return False

    @property
    def in_the_middle(self) -> bool:
        """Whether it and the pages over it are read from any side, and so turn to whoever asked."""
        return False

    def outdated(self) -> bool:
        """Whether what this screen is about has gone, so that it must close."""
        return False


def session_route(id: str) -> str:
    return f"/session/{id}"


class Owner(Protocol):
    """The device, as far as its navigator needs it."""

    role: Role
    services: Services

    def run(self, action: Action) -> None: ...


class Navigator:
    def __init__(self, device: Owner, place: Callable[[str], Layer]) -> None:
        self.route = HOME
        self.stack: list[Layer] = []
        self._device = device
        self._place = place
        self._came_from = HOME
        self._in_browser = HOME
        self._echoes: list[str] = []
        self._question: tuple[Layer, float] | None = None

    def arrive(self, route: str) -> None:
        """Start, or start again, at the browser's address."""
        self._in_browser, self._echoes = route, []
        self.go(route)

    def resume(self, route: str) -> None:
        """After a reconnect: carry on where the device was, unless it has gone to another address."""
        if route != self._in_browser or self._echoes:
            return self.arrive(route)
        for screen in self.stack:
            screen.reconnected()
        return None

    def go(self, route: str, screen: Layer | None = None) -> None:
        if only := self._device.role.only_session:
            route, screen = session_route(only), None
        if route != self.route:
            self._came_from = self.route if self.route == "/history" else HOME
        self.route, self.stack = route, []
        self.open(screen or self._place(route))
        self.show_address()

    def open(self, screen: Layer) -> None:
        self.stack = [*(below for below in self.stack if not below.is_doorway), screen]
        screen.opened()
        if type(screen).load is not Layer.load:
            self._device.run(screen.load)

    def close(self, screen: Layer) -> None:
        """Close a screen, and those on top of it."""
        if screen not in self.stack:
            return
        if place := self.stack.index(screen):
            del self.stack[place:]
        elif self._device.role.is_host:
            self.go(self._came_from)

    def uncover(self, screen: Layer) -> None:
        """Close everything on top of a screen."""
        if screen in self.stack:
            del self.stack[self.stack.index(screen) + 1 :]

    def close_outdated(self) -> None:
        if outdated := next((screen for screen in self.stack if screen.outdated()), None):
            self.close(outdated)

    def drawn(self) -> None:
        """The screens have been sent to the device."""
        services = self._device.services
        services.wake_lock.want(any(screen.keeps_awake for screen in self.stack))
        services.lie_flat(self.stack[-1].lies_flat)
        services.tell_page("catch_back", self.route != HOME or len(self.stack) > 1)
        for screen in self.stack:
            screen.drawn()

    def back(self) -> None:
        if not self.stack[-1].step_back():
            self.close(self.stack[-1])

    def browser_back(self) -> None:
        """As `back`, but a hasty second press does not wave away the question that the first one raised."""
        top, now = self.stack[-1], time.monotonic()
        if self._question and self._question[0] is top and now < self._question[1]:
            return
        self.back()
        if top in self.stack[:-1]:
            self._question = self.stack[-1], now + _READING_SECONDS

    def is_news(self, route: str) -> bool:
        """Whether the user changed the address. The browser also reports each change of ours."""
        if route in self._echoes:
            del self._echoes[: self._echoes.index(route) + 1]
            return False
        self._in_browser = route
        return route != self.route

    def browser_moved(self, route: str) -> None:
        """Another address has been typed. It closes what lies on top, before it leads anywhere."""
        if route.startswith(LINKED_RULES) and self._device.role.is_host:
            # A friend's link comes unasked, so it opens over whatever is half done.
            self.open(self._place(route))
        elif len(self.stack) > 1:
            self.browser_back()
        elif not self.stack[-1].step_back():
            self.go(route)
        self.show_address()

    def show_address(self) -> None:
        if self._in_browser != self.route:
            self._in_browser = self.route
            self._echoes.append(self.route)
            self._device.services.show_address(self.route)
