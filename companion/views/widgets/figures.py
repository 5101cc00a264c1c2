"""The small parts that tables of figures are made of. `scale` is the device's text scale."""

from collections.abc import Mapping, Sequence

import flet as ft

from companion.scores import Standings
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, panel, tappable
from companion.views.widgets.pen import Pen, broken, ems, shortened
from companion.wording.session.results import points_in_words
from companion.wording.translator import Translator

_EDGE = ft.Border.all(1, theme.HAIRLINE)


def tab(title: str, chosen: bool, on_tap: Action, id: str, width: float, scale: float) -> ft.Control:
    """One of a row of choices, of which one is always chosen."""
    fill, ink = (theme.ACCENT, theme.ON_ACCENT) if chosen else (None, theme.INK)
    height = max(theme.TARGET, 36 * scale)
    return tappable(
        Pen(scale).write(
            title, 14 * scale, width - 10, ink, theme.STRONG, lines=2, height=height - 4, centre=True
        ),
        on_tap,
        id=id,
        selected=chosen,
        width=width,
        height=height,
        bgcolor=fill,
        border_radius=14,
        alignment=ft.Alignment.CENTER,
    )


def card(content: ft.Control, padding: float = 12) -> ft.Container:
    """A plain panel that is not a button."""
    return panel(content, padding=padding, border=_EDGE)


def tappable_card(content: ft.Control, on_tap: Action, id: str, label: str | None = None) -> ft.Control:
    """A panel that is a button. Its content must be 32 px high, to make it a target."""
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


SIZE = 13
_BETWEEN = " · "


def points_lines(
    t: Translator, standings: Standings, names: Mapping[str, str], width: float, most: int
) -> str:
    """As many players as fit on `most` lines of text of `SIZE`. A line ends between two players if it can."""
    names = {player: _within(name, width - SIZE) for player, name in names.items()}
    for named in range(len(names), 0, -1):
        lines = _packed(points_in_words(t, standings, names, named), width)
        if len(lines) <= most:
            break
    return "\n".join(lines)


def _within(name: str, width: float) -> str:
    """Only a word that is wider than a whole line is shortened."""
    is_whole = all(ems(line, theme.BODY) * SIZE <= width for line in broken(name, theme.BODY, SIZE, width))
    return name if is_whole else shortened(name, theme.BODY, SIZE, width)


def _packed(parts: Sequence[str], width: float) -> list[str]:
    lines: list[str] = []
    for part in parts:
        if lines and ems(lines[-1] + _BETWEEN + part, theme.BODY) * SIZE <= width:
            lines[-1] += _BETWEEN + part
        else:
            name, colon, points = part.rpartition(": ")
            is_whole = not colon or ems(part, theme.BODY) * SIZE <= width
            lines += broken(part if is_whole else f"{name}:\n{points}", theme.BODY, SIZE, width)
    return lines
