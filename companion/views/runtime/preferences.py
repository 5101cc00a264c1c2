"""What a device's user has chosen or typed, in the app and in the device's own settings."""

import asyncio
from functools import partial

import flet as ft

from companion.app.settings import Settings, read_settings
from companion.views.runtime.background import Background, attempt
from companion.views.runtime.services import Services
from companion.wording.translator import Translator, best_language, translator

DRAFT_PREFIX = "palace.draft."
_A_LARGE_WRITE = 4000
_REST_SECONDS = 1.0


class DraftShelf(dict[str, str]):
    """The drafts by key. Each is stored by itself, so none can spoil the settings or another tab's."""

    def __init__(self, background: Background) -> None:
        super().__init__()
        self._background = background
        self._unwritten: dict[str, str | None] = {}

    def connect(self) -> None:
        """What changed while the device was away is written now."""
        self._store, self._writing = ft.SharedPreferences(), False
        self._start_writing()

    async def read(self) -> None:
        names = (await attempt(partial(self._store.get_keys, DRAFT_PREFIX), None))[1] or []
        answers = await asyncio.gather(*(attempt(partial(self._store.get, name), None) for name in names))
        for name, (_, text) in zip(names, answers, strict=True):
            if (key := name.removeprefix(DRAFT_PREFIX)) not in self._unwritten:
                self[key] = text if isinstance(text, str) else ""

    def put(self, key: str, text: str | None, *, lasting: bool = True) -> None:
        """None removes it. One that is not `lasting` is held only until the page is reloaded."""
        if text == self.get(key):
            return
        if text is None:
            del self[key]
        else:
            self[key] = text
        self._unwritten[key] = text if lasting else None
        self._start_writing()

    def _start_writing(self) -> None:
        if self._unwritten and not self._writing:
            self._writing = True
            self._background.spawn(self._write())

    async def _write(self) -> None:
        """One write at a time, so that keys typed meanwhile go into the next."""
        while self._unwritten:
            key, text = next(iter(self._unwritten.items()))
            store, name = self._store, DRAFT_PREFIX + key
            write = partial(store.remove, name) if text is None else partial(store.set, name, text)
            await attempt(write, None)
            if self._unwritten.get(key, "") is text:
                del self._unwritten[key]
            if len(text or "") > _A_LARGE_WRITE:
                await asyncio.sleep(_REST_SECONDS)
        self._writing = False


class Preferences:
    def __init__(self, background: Background) -> None:
        self.settings = Settings()
        self.drafts = DraftShelf(background)
        self.own_language = "en"
        self.less_motion = self.browser_shares = False

    @property
    def t(self) -> Translator:
        return translator(self.settings.language or self.own_language)

    async def ask(self, services: Services) -> None:
        """Waits for as long as it takes: going on without them would forget the seat and the language."""
        stored, languages, self.less_motion, self.browser_shares, _ = await asyncio.gather(
            services.stored_settings(),
            services.languages(),
            services.wants_less_motion(),
            services.ask_page("can_share"),
            self.drafts.read(),
        )
        self.own_language, self.settings = best_language(languages), read_settings(stored)

    def apply(self, page: ft.Page, services: Services) -> None:
        page.theme_mode = ft.ThemeMode(self.settings.theme)
        if self.settings.sounds:
            services.load_sounds()
        services.tell_page("language", self.t.language)
        services.tell_page("want_speech", self.settings.speech != "off")
