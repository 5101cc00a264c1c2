"""This device's settings, and the way to backups."""

from collections.abc import Awaitable
from functools import partial

import flet as ft

from companion import __version__
from companion.views.runtime.device import Device
from companion.views.screens.exporting import back_up, export_scores
from companion.views.screens.importing.source import TakesFiles
from companion.views.widgets.basics import heading, named, note
from companion.views.widgets.buttons import button, chip, choice, grid, tile, toggle
from companion.wording.translator import LANGUAGES


class SettingsScreen(TakesFiles):
    """A guest gets the device's own settings, and nothing of the host's data."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._has_voice = True

    async def load(self) -> None:
        await super().load()
        await self._look_for_voice()

    async def _look_for_voice(self) -> None:
        self._has_voice = await self.device.services.ask_page("has_voice", self.t.language)

    def _set_language(self, language: str | None) -> Awaitable[None]:
        self.device.change_settings(language=language)
        return self._look_for_voice()

    def _set_speech(self, speech: str) -> Awaitable[None]:
        t = self.t
        self.device.change_settings(speech=speech)
        if speech != "off":
            self.device.feedback.speak(t("This is how I sound."))
        return self._look_for_voice()

    def _speech(self) -> list[ft.Control]:
        t, chosen = self.t, self.device.settings.speech
        answers = [
            ("off", t("Say nothing"), None),
            (
                "events",
                t("What happens"),
                t("Burns, skips, changes of direction and cards that don’t fit, with whose turn it is."),
            ),
            ("turns", t("Every turn"), t("All of that, and whose turn it is after each play.")),
        ]
        no_voice = named("no-voice", note(t("This device has no voice for this language.")))
        return [
            heading(t("Say it aloud")),
            *(
                choice(name, chosen == code, partial(self._set_speech, code), f"speech-{code}", detail)
                for code, name, detail in answers
            ),
            *([] if self._has_voice else [no_voice]),
        ]

    def render(self) -> ft.Control:
        t, settings, change = self.t, self.device.settings, self.device.change_settings
        themes = {"system": t("Same as the device"), "light": t("Light"), "dark": t("Dark")}
        by_a_model = t("Translated by a language model")
        languages = [
            (None, t("Same as the device"), None),
            *((code, one.name, by_a_model if one.model_written else None) for code, one in LANGUAGES.items()),
        ]
        data = [
            heading(t("Your data")),
            tile(t("Back up everything"), partial(back_up, self.device), "backup", leading=ft.Icons.SAVE_ALT),
            *self.file_buttons(t("Restore from a backup"), "restore"),
            tile(
                t("Export scores as CSV"),
                partial(export_scores, self.device),
                "export-csv",
                leading=ft.Icons.TABLE_CHART,
            ),
            tile(
                t("Groups"), partial(self.device.navigator.go, "/groups"), "groups", leading=ft.Icons.GROUPS
            ),
        ]
        body = [
            *(data if self.device.role.is_host else []),
            heading(t("At the table")),
            toggle(
                t("Vibration"), settings.haptics, partial(change, haptics=not settings.haptics), "haptics"
            ),
            toggle(
                t("Sounds"),
                settings.sounds,
                partial(change, sounds=not settings.sounds),
                "sounds",
                t("For what happens at the table."),
            ),
            *self._speech(),
            heading(t("Theme")),
            grid(
                [
                    chip(name, settings.theme == code, partial(change, theme=code), f"theme-{code}", 14)
                    for code, name in themes.items()
                ],
                self.device.columns * 2 - 1,
                6,
            ),
            heading(t("Language")),
            *(
                choice(
                    name,
                    settings.language == code,
                    partial(self._set_language, code),
                    f"language-{code or 'device'}",
                    detail,
                )
                for code, name, detail in languages
            ),
            note(f"Palace {__version__}", centre=True),
            note(t("The emoji are Twemoji, by Twitter and others, under CC BY 4.0."), centre=True),
        ]
        if self.device.page.web:
            show = ft.OpenUrl("licenses.txt", target=ft.UrlTarget.BLANK)
            body.append(button(t("Licences"), None, "licences", "quiet", action=show))
        return self.frame(t("Settings"), body)
