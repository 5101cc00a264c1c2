"""A text field whose draft lives outside the render, so that fast typing loses nothing."""

from collections.abc import Callable
from functools import partial
from typing import Any

import flet as ft

from companion.views.widgets import theme
from companion.views.widgets.basics import Action

# A field that names no colour takes the page's ink, also where it lies on the felt.
_TYPED = ft.TextStyle(color=theme.INK)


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
    ) -> ft.Semantics:
        box = ft.TextField(
            value=self.value,
            label=label,
            on_change=self._typed,
            on_submit=partial(_submitted, on_submit) if on_submit else None,
            # Otherwise Enter takes the focus, and with it the keyboard and the next letters.
            shift_enter=bool(on_submit) and lines == 1,
            autofocus=focus,
            multiline=lines > 1,
            min_lines=lines,
            max_lines=lines,
            autocorrect=False,
            text_style=_TYPED,
            cursor_color=theme.INK,
            filled=True,
            fill_color=theme.PANEL,
            label_style=ft.TextStyle(color=theme.MUTED),
            border={
                ft.ControlState.DEFAULT: _edge(1, theme.LINE),
                ft.ControlState.FOCUSED: _edge(2, theme.INK),
            },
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
            text_style=ft.TextStyle(size=22, color=theme.INK, font_family=theme.DISPLAY),
            hint_style=ft.TextStyle(color=theme.MUTED),
            cursor_color=theme.INK,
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


class RefilledDraft(Draft):
    """For a field that is emptied for the next entry, which a quick typist has begun by then.

    The field is emptied where it stands, as keys that are pressed while it is being replaced are lost.
    """

    _holds = _entered = ""
    """What the field was last heard to hold, and how much of that has been entered."""

    def entered(self) -> None:
        self._entered, self.value = self._holds, ""

    def reset(self, value: str = "") -> None:
        self._holds, self._entered = value, ""
        super().reset(value)

    def _caret_moved(self, event: ft.TextSelectionChangeEvent[ft.TextField]) -> None:
        """The caret's jump to the start is the only sign that the field has been emptied."""
        if event.selection.base_offset <= 0:
            self._entered = ""

    def _typed(self, event: ft.Event[Any]) -> None:
        typed = event.control.value
        if typed == self._holds or not typed.startswith(self._entered):
            self._entered = ""
        self._holds = typed
        super()._typed(event)
        if self._entered:
            event.page.data.run(partial(setattr, self, "value", typed.removeprefix(self._entered)))

    def field(
        self, label: str, on_submit: Action | None, id: str, *, lines: int = 1, focus: bool = False
    ) -> ft.Semantics:
        shown = super().field(label, on_submit, id, lines=lines, focus=focus)
        assert isinstance(shown.content, ft.TextField)
        shown.content.on_selection_change = self._caret_moved
        return shown


def _edge(width: float, colour: str) -> ft.OutlineInputBorder:
    return ft.OutlineInputBorder(side=ft.BorderSide(width, colour), border_radius=14)


def _submitted(action: Action, event: ft.Event[Any]) -> None:
    event.page.data.run(action)
