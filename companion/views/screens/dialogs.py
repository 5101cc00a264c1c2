"""Small sheets that many screens need."""

from collections.abc import Callable

import flet as ft

from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, named, text
from companion.views.widgets.buttons import button
from companion.views.widgets.field import Draft


class Confirm(Screen):
    is_sheet = True

    def __init__(self, device: Device, title: str, detail: str, verb: str, action: Action) -> None:
        super().__init__(device)
        self._title, self._detail, self._verb, self._action = title, detail, verb, action

    def _confirm(self) -> object:
        self.close()
        return self._action()

    def render(self) -> ft.Control:
        t = self.t
        answers = [
            button(t("Cancel"), self.close, "cancel", expand=1),
            button(self._verb, self._confirm, "confirm", "danger", expand=1),
        ]
        return self.frame(self._title, [text(self._detail)], [ft.Row(answers)])


class AskName(Screen):
    """`accept` may raise Problem, which is shown while the sheet stays open."""

    is_sheet = True

    def __init__(self, device: Device, title: str, name: str, accept: Callable[[str], None]) -> None:
        super().__init__(device)
        self._title, self._draft, self._accept = title, Draft(name), accept

    def _save(self) -> None:
        self._accept(self._draft.value)
        self.close()

    def render(self) -> ft.Control:
        t = self.t
        field = self._draft.field(t("Name"), self._save, "name", focus=True)
        return self.frame(self._title, [field], [button(t("Save"), self._save, "confirm", "main")])


class ShareSheet(Screen):
    """Shows a text, so that it can be selected by hand where the browser can neither share nor copy."""

    def __init__(self, device: Device, title: str, content: str, file_name: str) -> None:
        super().__init__(device)
        self._title, self._content, self._file_name = title, content, file_name

    def render(self) -> ft.Control:
        t, device, content = self.t, self.device, self._content
        shown = ft.Container(
            ft.SelectionArea(named("shared-text", text(content, 14))),
            bgcolor=theme.PANEL,
            border_radius=14,
            padding=12,
        )
        ways = [
            button(
                t("Save"), lambda: device.save_file(self._file_name, content.encode()), "save-text", expand=1
            ),
            *self._copy_and_share(),
        ]
        return self.frame(self._title, [shown], [ft.Row(ways)])

    def _copy_and_share(self) -> list[ft.Control]:
        t, device, content = self.t, self.device, self._content
        if device.host.installation and device.page.platform == ft.PagePlatform.IOS:
            # Safari allows these only within the tap itself, so Python cannot try them and fall back.
            return [
                button(t("Copy"), None, "copy", expand=1, action=ft.CopyToClipboard(content)),
                button(t("Share"), None, "share", "main", expand=1, action=ft.ShareText(content)),
            ]
        return [
            button(t("Copy"), lambda: device.copy(content), "copy", expand=1),
            button(t("Share"), lambda: device.share(content), "share", "main", expand=1),
        ]
