"""The season as a picture for the group's chat."""

from collections.abc import Sequence

import flet as ft

from companion.scores.calendar import Period
from companion.scores.season import SeasonRow
from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen, stacked
from companion.views.screens.picture import WIDTH, PictureSheet
from companion.views.widgets import theme
from companion.views.widgets.figures import disc
from companion.views.widgets.pen import Pen
from companion.wording.calendar import period_name
from companion.wording.season import (
    MOST_WANTED,
    RANKED_BY,
    columns_of,
    rank_text,
    shared_season,
    standout_names,
    standout_title,
)

_MOST_LINES = 16
_FIGURES = 4
_SIDES, _DISC, _CELL = 6, 20, 40
_NAME = WIDTH - 2 * _SIDES - _DISC - 6 - _CELL * _FIGURES


def season_picture(device: Device, lines: Sequence[SeasonRow], period: Period) -> Screen:
    """The sheet that shares the table, in the order of its places."""
    t, register = device.t, device.library.register
    title = f"{register.name or t('The season')} · {period_name(t, period)}"
    way = lines[0].way
    columns = [one for one in columns_of(lines) if one.id in MOST_WANTED[way][:_FIGURES]]

    def draw(pen: Pen) -> ft.Control:
        def centred(words: str, size: float, ink: str, font: str = theme.BODY, lines: int = 1) -> ft.Control:
            return pen.write(words, size, WIDTH, ink, font, lines=lines, centre=True)

        def row(start: ft.Control, cells: Sequence[str], size: float, ink: str, font: str) -> ft.Control:
            figures = [pen.write(one, size, _CELL - 3, ink, font, lines=2, centre=True) for one in cells]
            figures[-1].color = theme.GOLD
            boxes = [ft.Container(figure, width=_CELL) for figure in figures]
            return ft.Row([ft.Container(start, expand=True), *boxes], spacing=0, height=30)

        headings = [t(column.heading) for column in columns]
        rows = [row(ft.Container(), headings, 9, theme.FELT_MUTED, theme.BODY)]
        for line in lines[:_MOST_LINES]:
            name = pen.write(line.name, 14, _NAME, theme.CARD, theme.STRONG, lines=2, height=30)
            place = disc(rank_text(line), register.colour(line.player), _DISC, pen.scale)
            who = ft.Row([place, ft.Container(name, width=_NAME)], spacing=6)
            rows.append(row(who, [column.of(t, line) for column in columns], 14, theme.CARD, theme.STRONG))
        if (more := len(lines) - _MOST_LINES) > 0:
            rows.append(
                centred(t.plural("{count} more player", "{count} more players", more), 12, theme.FELT_MUTED)
            )
        parts = [
            centred(title, 17, theme.CARD, theme.DISPLAY, 2),
            ft.Container(
                centred(standout_title(t, period, lines[0].way), 13, theme.FELT_MUTED),
                padding=ft.Padding.only(top=6),
            ),
            centred(standout_names(t, lines), 36, theme.GOLD, theme.DISPLAY, 2),
            ft.Container(stacked(rows, 0), bgcolor=theme.SEAT, border_radius=12, padding=_SIDES),
            centred(t(RANKED_BY[way]), 11, theme.FELT_MUTED),
        ]
        return stacked(parts, 6)

    return PictureSheet(device, t("Share the season"), draw, shared_season(t, lines, title), "palace-season")
