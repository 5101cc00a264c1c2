"""Buttons, rows and panels. Each button is at least 48 px high, and grows with its text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import flet as ft

from companion.views.widgets import theme
from companion.views.widgets.basics import Action, panel, tappable, text
from companion.views.widgets.boxes import layers
from companion.views.widgets.pen import Pen
from companion.wording.translator import Translator

ButtonKind = Literal["main", "plain", "quiet", "danger"]
_LOOKS: dict[ButtonKind, tuple[str | None, str, str | None]] = {
    "main": (theme.GOLD, theme.ON_GOLD, None),
    "plain": (theme.RAISED, theme.INK, None),
    "quiet": (None, theme.ACCENT, None),
    "danger": (theme.PANEL, theme.DANGER, theme.DANGER),
}
_EDGE = ft.Border.all(1, theme.HAIRLINE)


def _at_least_a_target(*parts: ft.Control) -> ft.Control:
    """A row with a strut in it, as a container has no least height."""
    strut = ft.Container(width=0, height=theme.TARGET - 8)
    return ft.Row([strut, ft.Row(list(parts), spacing=10, expand=True)], spacing=0)


def button(
    label: str,
    on_tap: Action | None,
    id: str,
    kind: ButtonKind = "plain",
    *,
    expand: int | None = None,
    **box: Any,
) -> ft.Control:
    """A button that fills the width it is given. Without `on_tap` it is disabled."""
    fill, ink, edge = _LOOKS[kind] if on_tap or box.get("action") else (None, theme.MUTED, theme.HAIRLINE)
    words = text(label, 16, ink, theme.STRONG, lines=3, centre=True, expand=True)
    return tappable(
        _at_least_a_target(words),
        on_tap,
        id=id,
        expand=expand,
        bgcolor=fill,
        border=ft.Border.all(1, edge) if edge else None,
        shadow=theme.lip(theme.GOLD_EDGE) if fill == theme.GOLD else None,
        border_radius=14,
        padding=ft.Padding.symmetric(horizontal=8, vertical=4),
        **box,
    )


def button_row(*buttons: ft.Control | None) -> ft.Control:
    """Buttons that share a line equally. None is left out."""
    return ft.Row([ft.Container(one, expand=1) for one in buttons if one])


def icon_button(
    icon: ft.IconData, label: str, on_tap: Action | None, id: str, *, repeats: bool = False
) -> ft.Control:
    """A square button, which a screen reader reads as `label`."""
    return tappable(
        ft.Icon(icon, color=theme.INK if on_tap else theme.HAIRLINE, size=24),
        on_tap,
        id=id,
        label=label,
        repeats=repeats,
        width=theme.TARGET,
        height=theme.TARGET,
        border_radius=14,
        alignment=ft.Alignment.CENTER,
    )


def tile(
    title: str,
    on_tap: Action | None,
    id: str,
    detail: str | None = None,
    *,
    leading: ft.Control | ft.IconData | None = None,
    trailing: ft.Control | None = None,
    selected: bool | None = None,
    expand: int | None = None,
    small: bool = False,
    main: bool = False,
    font: str = theme.STRONG,
    **box: Any,
) -> ft.Control:
    """A row of a list. `small` suits half the width, and `main` is the screen's first choice."""
    accent, ink, soft = (theme.ON_GOLD,) * 3 if main else (theme.ACCENT, theme.INK, theme.MUTED)
    edge = theme.GOLD if main else theme.ACCENT if selected else theme.HAIRLINE
    if leading is not None and not isinstance(leading, ft.Control):
        leading = ft.Icon(leading, color=accent, size=22)
    lines: list[ft.Control] = [text(title, 14 if small else 16, ink, font)]
    if detail:
        lines.append(text(detail, 13, soft))
    parts = (leading, ft.Column(lines, spacing=0, expand=True), trailing)
    return tappable(
        _at_least_a_target(*(part for part in parts if part is not None)),
        on_tap,
        id=id,
        selected=selected,
        expand=expand,
        bgcolor=theme.GOLD if main else theme.PANEL,
        border=ft.Border.all(2 if selected else 1, edge),
        shadow=theme.lip(theme.GOLD_EDGE) if main else None,
        border_radius=14,
        padding=ft.Padding.symmetric(horizontal=11 if selected else 12, vertical=4 if selected else 5),
        **box,
    )


def choice(title: str, chosen: bool, on_tap: Action, id: str, detail: str | None = None) -> ft.Control:
    """A row that is one of several answers."""
    icon = ft.Icons.RADIO_BUTTON_CHECKED if chosen else ft.Icons.RADIO_BUTTON_UNCHECKED
    return tile(title, on_tap, id, detail, leading=icon, selected=chosen)


def toggle(
    title: str, on: bool, on_tap: Action, id: str, detail: str | None = None, *, small: bool = False
) -> ft.Control:
    """A row that is ticked or not."""
    icon = ft.Icons.CHECK_BOX if on else ft.Icons.CHECK_BOX_OUTLINE_BLANK
    return tile(title, on_tap, id, detail, leading=icon, selected=on, small=small)


def card(content: ft.Control, padding: float = 12) -> ft.Container:
    """A panel with a thin edge."""
    return panel(content, padding=padding, border=_EDGE)


def tappable_card(content: ft.Control, on_tap: Action, id: str, label: str | None = None) -> ft.Control:
    """A `card` that is a button. Its content must be 32 px high, to make it a target."""
    padding = ft.Padding.symmetric(horizontal=12, vertical=8)
    return tappable(
        content,
        on_tap,
        id=id,
        label=label,
        bgcolor=theme.PANEL,
        border=_EDGE,
        border_radius=14,
        padding=padding,
    )


def chip(
    label: str, chosen: bool | None, on_tap: Action, id: str, size: float = 15, icon: ft.Icon | None = None
) -> ft.Control:
    """A short answer. The chosen one is lit like a key of the table, and ticked."""
    words = text(label, size, theme.ON_KEY if chosen else theme.INK, theme.STRONG, centre=True, leading=1.15)
    middle = ft.CrossAxisAlignment.CENTER
    shown = ft.Column([icon, words] if icon else [words], spacing=1, expand=True, horizontal_alignment=middle)
    strut = ft.Container(width=0, height=theme.TARGET + (12 if icon else -2))
    tick = ft.Container(
        ft.Icon(ft.Icons.CHECK, size=10, color=theme.CARD),
        bgcolor=theme.CARD_INK,
        border_radius=9,
        border=ft.Border.all(1.5, theme.CARD),
        padding=1.5,
        top=-6,
        right=-6,
        visible=bool(chosen),
    )
    return tappable(
        layers([ft.Row([strut, shown], spacing=0), tick]),
        on_tap,
        id=id,
        selected=chosen,
        label=label,
        bgcolor=theme.KEY if chosen else theme.RAISED,
        border=ft.Border.all(1.5, theme.CARD_INK if chosen else theme.RAISED),
        border_radius=12,
        padding=ft.Padding.symmetric(horizontal=1),
        clip_behavior=ft.ClipBehavior.NONE,
    )


def tab(title: str, chosen: bool, on_tap: Action, id: str, width: float, scale: float) -> ft.Control:
    """One of a row of choices, of which one is always chosen. `scale` is the device's text scale."""
    fill, ink = (theme.ACCENT, theme.ON_ACCENT) if chosen else (None, theme.INK)
    pen, height = Pen(scale), max(theme.TARGET, 36 * scale)
    words = pen.write(
        title, 14 * scale, width - 10, ink, theme.STRONG, lines=2, height=height - 4, centre=True
    )
    return tappable(
        words,
        on_tap,
        id=id,
        selected=chosen,
        width=width,
        height=height,
        bgcolor=fill,
        border_radius=14,
        alignment=ft.Alignment.CENTER,
    )


def grid(cells: Sequence[ft.Control], columns: int, spacing: float = 8, stretch: bool = False) -> ft.Control:
    """Cells of equal width, row by row. With `stretch`, each is as high as the highest beside it."""
    padded: list[ft.Control | None] = [*cells, *[None] * (-len(cells) % columns)]
    rows = [
        ft.Row([ft.Container(cell, expand=1) for cell in padded[start : start + columns]], spacing=spacing)
        for start in range(0, len(padded), columns)
    ]
    if stretch and columns > 1:
        for row in rows:
            row.intrinsic_height, row.vertical_alignment = True, ft.CrossAxisAlignment.STRETCH
    return ft.Column([*rows], spacing=spacing)


@dataclass
class Pages:
    """How much of a long list is `shown`, and by what `step` that grows."""

    shown: int
    step: int

    def more(self, t: Translator, length: int, id: str = "show-more") -> list[ft.Control]:
        """The button that shows more, if there is any."""
        grow = partial(setattr, self, "shown", self.shown + self.step)
        return [button(t("Show more"), grow, id, "quiet")] if length > self.shown else []


def stepper(
    figure: ft.Control, fewer: tuple[str, Action | None], more: tuple[str, Action | None], id: str = ""
) -> list[ft.Control]:
    """A figure between minus and plus, each with its spoken label. `id` ends their identifiers."""
    minus = icon_button(ft.Icons.REMOVE, *fewer, f"fewer{id}", repeats=True)
    return [minus, figure, icon_button(ft.Icons.ADD, *more, f"more{id}", repeats=True)]
