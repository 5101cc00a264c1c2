"""A menu's items, in captioned groups."""

from collections.abc import Sequence
from typing import NamedTuple

import flet as ft

from companion.views.widgets import theme
from companion.views.widgets.basics import Action, tappable, text
from companion.views.widgets.buttons import button, grid
from companion.views.widgets.fitting import fitted_size

_SPACING = 6
_CELL = 104


class Item(NamedTuple):
    id: str
    title: str
    icon: ft.IconData
    action: Action


def group(caption: str, items: Sequence[Item], width: float, scale: float) -> list[ft.Control]:
    """Nothing, if there are no items."""
    if not items:
        return []
    columns = max(1, min(4, int(width // (_CELL * scale))))
    room = (width + _SPACING) / columns - _SPACING - 10
    title = ft.Semantics(content=text(caption, 12, theme.MUTED, theme.STRONG), header=True, container=True)
    cells = grid([_cell(item, room, scale) for item in items], columns, _SPACING)
    return [ft.Column([title, cells], spacing=2)]


def set_apart(items: Sequence[Item]) -> list[ft.Control]:
    """What cannot lightly be taken back lies under a line, in the colour of danger."""
    buttons = [button(item.title, item.action, item.id, "danger", expand=1) for item in items]
    return [ft.Divider(height=9, color=theme.LINE), ft.Row(buttons, spacing=_SPACING)] if items else []


def _cell(item: Item, room: float, scale: float) -> ft.Control:
    size = fitted_size(item.title, theme.STRONG, 13 * scale, room, least=10) / scale
    lines: list[ft.Control] = [
        ft.Icon(item.icon, color=theme.ACCENT, size=20),
        text(item.title, size, theme.INK, theme.STRONG, lines=2, centre=True),
    ]
    return tappable(
        ft.Column(lines, spacing=1, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER),
        item.action,
        id=item.id,
        height=32 + 20 * scale,
        bgcolor=theme.PANEL,
        border=ft.Border.all(1, theme.HAIRLINE),
        border_radius=14,
        alignment=ft.Alignment.CENTER,
    )
