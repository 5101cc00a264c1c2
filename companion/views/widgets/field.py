"""A text field whose draft lives outside the render, so that fast typing loses nothing."""

from collections.abc import Callable
from functools import partial
from typing import Any

import flet as ft

from companion.views.widgets import theme
from companion.views.widgets.basics import Action

_MOST_EMPTIED = 4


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
            on_submit=partial(_submitted, on_submit) if on_submit else None,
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


class RefilledDraft(Draft):
    """For a field that is emptied for the next entry, which a quick typist has begun before it shows empty.

    The fields that were replaced stay, unseen, and pass on what was typed into them after the entry.
    """

    def __init__(self) -> None:
        super().__init__()
        self._holds: dict[int, str] = {}
        """What each replaced field was last known to hold."""
        self._used: dict[int, str] = {}
        """How much of that has been entered."""

    def entered(self) -> None:
        """Empty the field, as its value has been used."""
        self._holds = dict([*self._holds.items(), (self._edition, self.value)][-_MOST_EMPTIED:])
        self._used = dict(self._holds)
        self.reset()

    def field(
        self, label: str, on_submit: Action | None, id: str, *, lines: int = 1, focus: bool = False
    ) -> ft.Control:
        submit = partial(_submitted, on_submit) if on_submit else None
        replaced: list[ft.Control] = [
            ft.Semantics(
                content=ft.TextField(on_change=partial(self._typed_late, edition), on_submit=submit),
                key=f"{id}-{edition}",
                visible=False,
            )
            for edition in self._holds
        ]
        shown = super().field(label, on_submit, id, lines=lines, focus=focus)
        return ft.Column([*replaced, shown], spacing=0, horizontal_alignment=ft.CrossAxisAlignment.STRETCH)

    def _typed_late(self, edition: int, event: ft.Event[Any]) -> None:
        typed, used = event.data or "", self._used.get(edition, "")
        if not typed.startswith(used):
            # The old entry is being rubbed out, or has been typed over.
            used = typed if used.startswith(typed) else ""
        self._holds[edition], self._used[edition] = typed, used
        event.page.data.run(partial(setattr, self, "value", typed.removeprefix(used)))


def _submitted(action: Action, event: ft.Event[Any]) -> None:
    event.page.data.run(action)
