"""Ties a Flet page to the library, and keeps it alive through lost connections."""

from weakref import WeakKeyDictionary

import flet as ft

from companion.app.library.library import Library
from companion.app.session.game import Game
from companion.scores.replay import Change
from companion.views.runtime.device import Device
from companion.views.runtime.navigator import HOME
from companion.views.runtime.root import Root
from companion.views.runtime.workarounds import (
    accept_late_answers,
    expire,
    hear_late_taps,
    remember_event_types,
    unmount,
)

# A page that has lost its connection is kept for its half-finished screens, but only so many of them.
MOST_PARKED = 32
SCREEN_TURNED = "F19"
"""A page has no other way to call Python than to press a key that nobody has."""
_parked: WeakKeyDictionary[Library, list["Shell"]] = WeakKeyDictionary()


class Shell:
    def __init__(self, device: Device) -> None:
        page, library, host = device.page, device.library, device.host
        self._page, self._library = page, library
        self._parked = _parked.setdefault(library, [])
        self._connected = True
        self._asked = False
        self._device = page.data = device
        accept_late_answers(page)
        hear_late_taps(page, self._tapped_too_late)
        remember_event_types()
        page.on_connect = self._reconnect
        page.on_disconnect = self._disconnect
        page.on_close = self._forget
        page.on_resize = page.on_media_change = lambda: device.redraw()
        page.on_route_change = self._route_changed
        page.on_keyboard_event = self._key
        page.on_app_lifecycle_state_change = self._lifecycle
        if host.installation:
            host.installation.watch(device.redraw)

    def start(self) -> None:
        """In the background: Flet fails if a page is gone by the time its `main` returns."""
        self._asked = False
        self._page.update()
        self._device.spawn(self._ask_and_mount())

    async def _ask_and_mount(self) -> None:
        await self._device.preferences.ask(self._device.services)
        self._apply_settings()
        self._asked = True
        self._device.navigator.arrive(self._page.route or HOME)
        self._mount()

    def _apply_settings(self) -> None:
        self._device.role.keep_seat()
        self._device.preferences.apply(self._page, self._device.services)

    def _mount(self) -> None:
        self._library.listeners.add(self._heard)
        self._page.render(Root, self._device, self._device.background.redraws)

    def _unmount(self) -> None:
        self._library.listeners.discard(self._heard)
        unmount(self._page)

    def _reconnect(self) -> None:
        device = self._device
        self._forget()
        self._connected = True
        self._unmount()
        device.connect()
        same_person = device.role.reconnect()
        if not (self._asked and same_person):
            return self.start()
        self._apply_settings()
        device.navigator.resume(self._page.route or HOME)
        return self._mount()

    async def _disconnect(self) -> None:
        if not self._connected:
            return
        self._connected = False
        self._device.background.disconnect()
        self._unmount()
        self._parked.append(self)
        if len(self._parked) > MOST_PARKED:
            await expire(self._parked.pop(0)._page)

    def _forget(self) -> None:
        if self in self._parked:
            self._parked.remove(self)

    def _heard(self, game: Game | None, change: Change | None) -> None:
        device = self._device
        for screen in device.navigator.stack:
            screen.library_changed(change)
        if game is None or change is None:
            self._follow_invitation()
            return device.redraw()
        # A device's own change comes back to it as the answer to its tap.
        if change.device != device.id and any(screen.shows(game) for screen in device.navigator.stack):
            for screen in device.navigator.stack:
                screen.heard(game, change)
            device.redraw()
        return None

    def _follow_invitation(self) -> None:
        device = self._device
        if device.role.follow_invitation():
            game = self._library.games.get(device.role.only_session or "")
            device.spawn(self._enter_rematch(onwards=not (game and game.standings.over)))

    async def _enter_rematch(self, onwards: bool) -> None:
        """In a task, as the host's tap runs in the context of the host's page."""
        device, t = self._device, self._device.t
        device.role.keep_seat()
        device.navigator.go(HOME)
        device.say(
            t("The host has started a rematch.") if onwards else t("The host has deleted the rematch.")
        )

    def _tapped_too_late(self) -> None:
        for screen in self._device.navigator.stack:
            screen.tapped_too_late()

    def _route_changed(self, event: ft.RouteChangeEvent) -> None:
        if self._asked and self._device.navigator.is_news(event.route):
            self._device.run(lambda: self._device.navigator.browser_moved(event.route))

    def _key(self, event: ft.KeyboardEvent) -> None:
        navigator = self._device.navigator
        key = event.key.removeprefix("Numpad ")
        if event.ctrl or event.meta:
            key = {"Z": "Y" if event.shift else "U", "Y": "Y"}.get(key, "")
        if not self._asked or event.alt:
            return
        if key == SCREEN_TURNED:
            self._device.spawn(self._device.follow_the_screen())
        elif key == "Escape":
            self._device.run(navigator.back)
        elif key == "Browser Back":
            self._device.run(navigator.browser_back)
        elif action := navigator.stack[-1].shortcut(key):
            self._device.run(action)

    def _lifecycle(self, event: ft.AppLifecycleStateChangeEvent) -> None:
        if event.state in (ft.AppLifecycleState.SHOW, ft.AppLifecycleState.RESUME):
            self._device.services.wake_lock.resumed()
