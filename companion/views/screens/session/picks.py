"""Players to pick from, as equal buttons that keep their size and place whichever is chosen."""

from collections.abc import Sequence
from typing import NamedTuple

import flet as ft

from companion.scores.faces import Face
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, tappable
from companion.views.widgets.buttons import grid
from companion.views.widgets.faces import face
from companion.views.widgets.fitting import fitted_size
from companion.views.widgets.pen import Pen

_GAP = 6
_MARK = 32
_BESIDE_THE_NAME = _MARK + 16
_READABLE = 13


class Pick(NamedTuple):
    """Without an `action` it is disabled. `chosen` is None where a tap acts at once.

    A chosen one shows its `place` if it has one, and else a tick. The main button takes the `suggested` one.
    """

    name: str
    face: Face
    action: Action | None
    id: str
    chosen: bool | None = None
    place: int = 0
    suggested: bool = False


def pick_grid(pen: Pen, picks: Sequence[Pick], width: float) -> ft.Control:
    """In the fewest rows at which every name is whole and can be read."""
    height = theme.TARGET * pen.scale

    def room(columns: int) -> float:
        return (width + _GAP) / columns - _GAP - _BESIDE_THE_NAME

    def readable(columns: int) -> bool:
        sizes = (
            fitted_size(one.name, theme.STRONG, height, room(columns), height - 4, lines=3) for one in picks
        )
        return min(sizes) >= _READABLE * pen.scale

    most = 2 if len(picks) in (2, 4) else min(len(picks), int(width // 104))
    columns = next((columns for columns in range(most, 1, -1) if readable(columns)), 1)
    return grid([_pick(pen, one, room(columns), height) for one in picks], columns, _GAP)


def _pick(pen: Pen, pick: Pick, room: float, height: float) -> ft.Control:
    fill, ink = (theme.ACCENT, theme.ON_ACCENT) if pick.chosen else (theme.RAISED, theme.INK)
    if not pick.action:
        fill, ink = theme.PAPER, theme.LINE
    mark: ft.Control
    if pick.place:
        mark = pen.write(f"{pick.place}.", 18, _MARK, ink, theme.DISPLAY)
    elif pick.chosen:
        mark = ft.Icon(ft.Icons.CHECK_CIRCLE, color=ink, size=24)
    else:
        mark = face(pick.face._replace(hat=""), _MARK, pen.scale)
    parts: list[ft.Control] = [
        ft.Container(mark, width=_MARK, alignment=ft.Alignment.CENTER),
        ft.Container(
            pen.write(pick.name, height / 3, room, ink, theme.STRONG, height=height - 4, lines=3), expand=True
        ),
    ]
    return tappable(
        ft.Row(parts, spacing=4),
        pick.action,
        id=pick.id,
        selected=pick.chosen,
        height=height,
        bgcolor=fill,
        border=ft.Border.all(2, theme.GOLD if pick.suggested else fill),
        border_radius=14,
        padding=ft.Padding.symmetric(horizontal=3),
    )
