"""A text field whose draft lives outside the render, so that fast typing loses nothing."""

from collections.abc import Callable
from typing import Any

import flet as ft

from companion.views.widgets import theme
from companion.views.widgets.basics import Action


class Draft:
    """What is being typed. Keep one on the screen, and read `value` when it is submitted.

    Make it a part of the screen's form, so that it outlives the screen. `changed` is told of every change.
    """

    kind = str

    def __init__(self, value: str = "", changed: Callable[[str], None] = lambda value: None) -> None:
        self.value, self._changed = value, changed
        self._edition = 1

    def reset(self, value: str = "") -> None:
        """Replace what the field shows."""
        self.value = value
        self._edition += 1
        self._changed(value)

    def field(
        self, label: str, on_submit: Action | None, id: str, *, lines: int = 1, focus: bool = False
    ) -> ft.Control:
        box = ft.TextField(
            value=self.value,
            label=label,
            on_change=self._typed,
            on_submit=(lambda event: event.page.data.run(on_submit)) if on_submit else None,
            autofocus=focus,
            multiline=lines > 1,
            min_lines=lines,
            max_lines=lines,
            autocorrect=False,
            filled=True,
            fill_color=theme.PANEL,
        )
        return ft.Semantics(content=box, identifier=id, key=f"{id}-{self._edition}")

    def number(self, label: str, id: str) -> ft.Control:
        """A small field for a figure. `label` is only spoken."""
        box = ft.TextField(
            value=self.value,
            on_change=self._typed,
            hint_text="0",
            keyboard_type=ft.KeyboardType.NUMBER,
            text_align=ft.TextAlign.CENTER,
            text_style=ft.TextStyle(size=22, font_family=theme.DISPLAY),
            content_padding=ft.Padding.symmetric(vertical=8),
            dense=True,
        )
        return ft.Semantics(content=box, label=label, identifier=id, key=f"{id}-{self._edition}")

    def _typed(self, event: ft.Event[Any]) -> None:
        device = event.page.data
        with device.keeping_drafts():
            self.value = event.control.value
            self._changed(self.value)
        device.fonts.fetch_for(self.value)
