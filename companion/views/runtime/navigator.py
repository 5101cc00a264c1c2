"""Which screen is shown, and what Back does.

An address names a place, such as a session. The screens opened on top of it have no address. The browser's
Back does what the app's own does, and leaves the app only from Home.
"""

import time
from collections.abc import Callable
from typing import Protocol

from companion.app.access import Access
from companion.views.runtime.layer import Layer
from companion.views.runtime.services import Services
from companion.views.widgets.basics import Action

HOME = "/"
LINKED_RULES = "/rules/"
_READING_SECONDS = 1.0


def session_route(id: str) -> str:
    return f"/session/{id}"


class Owner(Protocol):
    """The device, as far as its navigator needs it."""

    access: Access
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
        if guest_of := self._device.access.guest_of:
            route, screen = session_route(guest_of), None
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
        elif not self._device.access.guest_of:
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
        if route.startswith(LINKED_RULES) and not self._device.access.guest_of:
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
