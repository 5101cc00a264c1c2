"""The sheet in which a player, a group or a rule set is named."""

from collections.abc import Callable

import flet as ft

from companion.views.runtime.device import Device
from companion.views.runtime.form import Form
from companion.views.runtime.screen import Screen
from companion.views.widgets.buttons import button
from companion.views.widgets.field import Draft


class AskName(Screen):
    """`accept` may raise Problem, which is shown while the sheet stays open. `about` is as for `Form`."""

    is_sheet = True

    def __init__(
        self, device: Device, title: str, name: str, accept: Callable[[str], None], about: tuple[object, ...]
    ) -> None:
        super().__init__(device)
        self._title, self._draft, self._accept = title, Draft(name), accept
        self.form = Form(device, about, {"name": self._draft}, quiet=not device.library.register.players)

    def _save(self) -> None:
        before = list(self.device.navigator.stack)
        self._accept(self._draft.value)
        # A name that leads to a question is not saved yet.
        if self.device.navigator.stack[-1] in before:
            self.form.saved()
        self.close()

    def _below(self) -> list[ft.Control]:
        return []

    def render(self) -> ft.Control:
        t = self.t
        field = self._draft.field(t("Name"), self._save, "name", focus=True)
        return self.frame(
            self._title, [field, *self._below()], [button(t("Save"), self._save, "confirm", "main")]
        )
