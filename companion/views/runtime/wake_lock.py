"""Keeps the screen on during a game."""

from collections.abc import Callable, Coroutine
from functools import cached_property
from typing import Any

import flet as ft

from companion.views.runtime.attempt import attempt

_TRIES = 3


class WakeLock:
    """A browser drops its lock in the background, and Safari grants the first only just after a tap."""

    def __init__(self, spawn: Callable[[Coroutine[Any, Any, object]], None]) -> None:
        self.granted = True
        """False once the device has refused, until it relents."""
        self._spawn = spawn
        self._wanted = False
        self._tapped = False
        self._tries_left = 0

    @cached_property
    def _service(self) -> Any:
        return ft.Wakelock()

    def want(self, wanted: bool) -> None:
        """Take the lock, or let it go."""
        if wanted != self._wanted:
            self._wanted, self._tries_left = wanted, _TRIES
            self._spawn(self._ask(release=not wanted))

    def resumed(self) -> None:
        """The app is back from the background."""
        if self._wanted:
            self._tapped, self._tries_left = False, _TRIES
            self._spawn(self._ask(release=True))

    def tapped(self) -> None:
        """Ask again for a lock that was refused, or asked for before any tap. A few times at most."""
        in_doubt, self._tapped = not (self._tapped and self.granted), True
        if self._wanted and in_doubt and self._tries_left:
            self._tries_left -= 1
            self._spawn(self._ask(release=True))

    async def _ask(self, *, release: bool) -> None:
        if release:
            await attempt(lambda: self._service.disable())
        if self._wanted:
            self.granted, _ = await attempt(lambda: self._service.enable())
