"""The device's own abilities. Any of them may be missing, and none may break a screen."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from functools import cached_property
from typing import Any, Literal, get_args

import flet as ft

from companion.app.table.sounds import Sound
from companion.views.runtime.background import attempt
from companion.views.runtime.workarounds import ask_page

Cue = Literal["tap", "burn", "refusal", "turn"]
_SETTINGS_KEY = "palace.settings"
_TRIES = 3


class WakeLock:
    """Keeps the screen on during a game.

    A browser drops its lock in the background, and Safari grants the first only just after a tap.
    """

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


class Services:
    """Storage, sharing, vibration and sound. Made anew for each connection, as Flet's do not outlive one."""

    def __init__(self, page: ft.Page, spawn: Callable[[Coroutine[Any, Any, object]], None]) -> None:
        self._page = page
        self._spawn = spawn
        self.wake_lock = WakeLock(spawn)
        self._page_knows: dict[str, object] = {}
        self._flat = False
        self._sounds: dict[Sound, Any] = {}
        self._preferences = ft.SharedPreferences()

    @cached_property
    def picker(self) -> ft.FilePicker:
        return ft.FilePicker()

    @cached_property
    def _haptics(self) -> ft.HapticFeedback:
        return ft.HapticFeedback()

    @cached_property
    def _clipboard(self) -> ft.Clipboard:
        return ft.Clipboard()

    @cached_property
    def _share(self) -> ft.Share:
        return ft.Share()

    @cached_property
    def _semantics(self) -> ft.SemanticsService:
        return ft.SemanticsService()

    async def stored_settings(self) -> object:
        return (await attempt(lambda: self._preferences.get(_SETTINGS_KEY), None))[1]

    async def store_settings(self, settings: str) -> None:
        await attempt(lambda: self._preferences.set(_SETTINGS_KEY, settings))

    async def languages(self) -> list[str]:
        info = (await attempt(self._page.get_device_info, None))[1]
        return [locale.language_code or "" for locale in info.locales] if info else []

    async def wants_less_motion(self) -> bool:
        features = (await attempt(lambda: self._semantics.get_accessibility_features(), None))[1]
        return bool(features and (features.reduce_motion or features.disable_animations))

    async def round_trip(self) -> bool:
        """Returns once the device has taken in all that was sent before. False if it is gone."""
        return (await attempt(lambda: self._preferences.contains_key(_SETTINGS_KEY), None))[0]

    def show_address(self, route: str) -> None:
        self._spawn(attempt(lambda: self._page.push_route(route)))

    async def ask_page(self, request: str, facts: object = None) -> bool:
        """Whether the page's scripts say yes to a request. The phone package has no page, so it says no."""
        if not self._page.web:
            return False
        return (await attempt(lambda: ask_page(self._preferences, request, facts), None))[0]

    def tell_page(self, subject: str, value: object) -> None:
        """Keep the page's scripts up to date. Only a change is sent."""
        if self._page.web and self._page_knows.get(subject) != value:
            self._page_knows[subject] = value
            self._spawn(self.ask_page(subject, value))

    def lie_flat(self, flat: bool) -> None:
        """A page then takes no two touches at once, and the phone package keeps its screen upright."""
        if flat == self._flat:
            return
        self._flat = flat
        self.tell_page("lie_flat", flat)
        if not self._page.web:
            allowed = [ft.DeviceOrientation.PORTRAIT_UP] if flat else list(ft.DeviceOrientation)
            self._spawn(attempt(lambda: self._page.set_allowed_device_orientations(allowed)))

    async def screen_turns(self) -> int:
        """By how many quarter turns a browser has turned its page, to keep it upright."""
        answers = await asyncio.gather(*(self.ask_page("is_turned_by", turns) for turns in range(4)))
        return answers.index(True) if True in answers else 0

    def vibrate(self, cue: Cue) -> None:
        method = {
            "tap": "selection_click",
            "burn": "vibrate",
            "refusal": "heavy_impact",
            "turn": "medium_impact",
        }
        self._spawn(attempt(lambda: getattr(self._haptics, method[cue])()))

    def load_sounds(self) -> None:
        if not self._sounds:
            from flet_audio import Audio, ReleaseMode

            self._sounds = {
                sound: Audio(src=f"sounds/{sound}.wav", release_mode=ReleaseMode.STOP)
                for sound in get_args(Sound)
            }

    def play(self, sound: Sound) -> None:
        if sound in self._sounds:
            self._spawn(attempt(self._sounds[sound].play))

    async def copy(self, content: str) -> bool:
        return (await attempt(lambda: self._clipboard.set(content)))[0]

    async def share(self, content: str) -> bool:
        options = {"download_fallback_enabled": False, "mail_to_fallback_enabled": False}
        return (await attempt(lambda: self._share.share_text(content, **options), None))[0]  # type: ignore[arg-type]

    async def save_file(
        self, name: str, content: bytes, offer: Callable[[bytes], Awaitable[str]] | None
    ) -> bool:
        """A page fetches the file from where `offer` puts it, and itself tells of a failure after that."""
        if offer:
            offered, address = await attempt(lambda: offer(content), None)
            return offered and await self.ask_page("save_file", {"name": name, "address": address})
        return (await attempt(lambda: self.picker.save_file(file_name=name, src_bytes=content), None))[0]
