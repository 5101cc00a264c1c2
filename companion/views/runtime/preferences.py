"""What a device's user has chosen, in the app and in the device's own settings."""

import asyncio

import flet as ft

from companion.app.settings import Settings, read_settings
from companion.views.runtime.services import Services
from companion.wording.languages import best_language
from companion.wording.translator import Translator, translator


class Preferences:
    def __init__(self) -> None:
        self.settings = Settings()
        self.own_language = "en"
        self.less_motion = self.browser_shares = False

    @property
    def t(self) -> Translator:
        return translator(self.settings.language or self.own_language)

    async def ask(self, services: Services) -> None:
        """Waits for as long as it takes: going on without them would forget the seat and the language."""
        stored, languages, self.less_motion, self.browser_shares = await asyncio.gather(
            services.stored_settings(),
            services.languages(),
            services.wants_less_motion(),
            services.ask_page("can_share"),
        )
        self.own_language, self.settings = best_language(languages), read_settings(stored)

    def apply(self, page: ft.Page, services: Services) -> None:
        page.theme_mode = ft.ThemeMode(self.settings.theme)
        if self.settings.sounds:
            services.load_sounds()
        services.tell_page("language", self.t.language)
        services.tell_page("want_speech", self.settings.speech != "off")
