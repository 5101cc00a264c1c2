"""The season's table, drawn in full and as a row of faces, and whoever holds its title."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from companion.app.season import Past
from companion.scores.calendar import ALL_TIME, Period
from companion.scores.faces import Face
from companion.scores.season import SeasonRow, standouts
from companion.views.screens.season.base import STRIP
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, described, tappable
from companion.views.widgets.faces import face
from companion.views.widgets.felt import centred, portrait
from companion.views.widgets.pen import Pen, ems
from companion.wording.season import (
    counted,
    figure_of,
    holders_names,
    line_words,
    rank_text,
    standout_title,
    table_basis,
    table_heading,
)
from companion.wording.translator import Translator

_SMALLEST_NAME = 10


def holders_faces(past: Past, holders: Sequence[SeasonRow], *, is_best: bool) -> list[Face]:
    """The faces of a title's holders. The worst wear the table's hat, and the best a crown."""
    hat = past.customs.hat_for(won=is_best)
    return [past.register.face(line.player)._replace(hat=hat) for line in holders[:3]]


def title_holder(
    t: Translator,
    pen: Pen,
    past: Past,
    lines: Sequence[SeasonRow],
    period: Period,
    aside: str,
    size: tuple[float, float],
) -> ft.Semantics:
    """A portrait of the table's worst or best. If that rests on only some rounds, it says so as its aside."""
    holders, is_best = standouts(lines), lines[0].way != "losses"
    title = standout_title(t, period, past.customs, is_best=is_best, today=past.today) if holders else ""
    names, aside = holders_names(t, holders), table_basis(t, lines) or aside
    drawn = portrait(pen, holders_faces(past, holders, is_best=is_best), names, title, aside, *size)
    return described(". ".join(filter(None, (title, names, aside))), drawn, "worst")


def table_rows(
    t: Translator,
    pen: Pen,
    past: Past,
    lines: Sequence[SeasonRow],
    width: float,
    height: float,
    choose: Callable[[SeasonRow], None] | None = None,
) -> list[ft.Control]:
    """The table's rows, each `height` high. A tap on a player calls `choose`."""
    longest, rows = max((line.figure for line in lines if line.rank), default=0) or 1, list[ft.Control]()
    for number, line in enumerate(lines, 1):
        part = float(line.figure / longest) if line.rank else 0
        row = _row(t, pen, line, past.register.face(line.player), part, width, height)
        if choose:
            label, on_tap = line_words(t, line), partial(choose, line)
            row = tappable(row, on_tap, id=f"season-{number}", label=label, border_radius=12)
        rows.append(row)
    return rows


def _row(
    t: Translator, pen: Pen, line: SeasonRow, own: Face, part: float, width: float, height: float
) -> ft.Control:
    """One player, with a bar that fills `part` of its length."""
    unit = min(height, width / 5.4)
    rank, size, figure, gap = unit * 0.32, unit * 0.74, unit * 1.12, unit * 0.13
    room, ink = width - rank - size - figure - 3 * gap, theme.INK if line.rank else theme.MUTED
    count = counted(t, line)
    beside = min(ems(count, theme.BODY) * height * 0.22 + 1, room * 0.42)
    name_room = room - beside - 6
    name = pen.write(line.name, height * 0.3, name_room, ink, theme.STRONG, height=height * 0.56, lines=2)
    words: list[ft.Control] = [name, pen.write(count, height * 0.22, beside, theme.MUTED)]
    thickness, colour = unit * 0.15, theme.PLAYER_COLOURS[own.colour]
    stripe = partial(ft.Container, height=thickness, border_radius=thickness)
    filled = stripe(width=room * part, bgcolor=colour)
    bar = stripe(filled, bgcolor=theme.RAISED, alignment=ft.Alignment.CENTER_LEFT)
    place = pen.write(rank_text(line), unit * 0.28, rank, theme.MUTED, theme.STRONG, centre=True)
    above = ft.Row(words, alignment=ft.MainAxisAlignment.SPACE_BETWEEN, spacing=0)
    large = pen.write(figure_of(t, line), unit * 0.44, figure, ink, theme.DISPLAY)
    parts: list[ft.Control] = [
        ft.Container(place, width=rank),
        face(own, size, pen.scale),
        ft.Column([above, bar], spacing=unit * 0.06, tight=True, width=room),
        ft.Container(large, width=figure, alignment=ft.Alignment.CENTER_RIGHT),
    ]
    return ft.Row(parts, spacing=gap, height=height)


def table_strip(
    t: Translator, pen: Pen, past: Past, width: float, height: float, on_tap: Action, id: str
) -> ft.Control:
    """The table of all time as faces, the best first: those who still come, and of a crowd only the ends."""
    lines, unit, room = past.table(ALL_TIME) if past.is_whole else [], height / STRIP, width - 20
    placed = [line for line in lines if line.rank and past.register.still_comes(line.player)]
    longest = max((ems(line.name.split()[0], theme.BODY) for line in placed), default=0) * _SMALLEST_NAME + 4
    most = max(int(room // (min(max(longest, 50), 80) * unit)), 3)
    shown: list[SeasonRow | None] = [*placed]
    if len(placed) > max(most, room // (60 * unit)):
        shown = [*placed[: most // 2], None, *placed[-((most - 1) // 2) :]]
    cell = min(room / max(len(shown), 1), 110 * unit)
    cells: list[ft.Control] = []
    for line in shown:
        parts: list[ft.Control] = [pen.write("…", 16 * unit, cell, theme.MUTED)]
        if line:
            names = line.name, line.name.split()[0]
            parts = [
                face(past.register.face(line.player), 34 * unit, pen.scale),
                pen.write(names, 12 * unit, cell - 4, theme.MUTED, enough=_SMALLEST_NAME, least=6),
                pen.write(figure_of(t, line), 17 * unit, cell - 4, font=theme.DISPLAY),
            ]
        cells.append(ft.Container(centred(parts, 1), width=cell))
    about = [table_heading(t, lines), table_basis(t, lines) or t("All time")] if placed else []
    title, caption = t("The season"), " · ".join(about)
    left = ems(title, theme.DISPLAY) * 15 * unit + 1
    small = pen.write(caption, 12 * unit, room - left - 26 * unit, theme.MUTED, lines=2, height=22 * unit)
    top: list[ft.Control] = [
        pen.write(title, 15 * unit, left, font=theme.DISPLAY),
        ft.Container(small, expand=True, alignment=ft.Alignment.CENTER_RIGHT),
        ft.Icon(ft.Icons.CHEVRON_RIGHT, color=theme.MUTED, size=18 * unit),
    ]
    faces = ft.Row(cells or [pen.write(t("The players, ranked"), 14 * unit, room, theme.MUTED)], spacing=0)
    faces.alignment, faces.expand = ft.MainAxisAlignment.SPACE_EVENLY, True
    return tappable(
        ft.Column([ft.Row(top, spacing=2, height=22 * unit), faces], spacing=0),
        on_tap,
        id=id,
        label=". ".join([title, *about, *(f"{one.name} {figure_of(t, one)}" for one in shown if one)]),
        width=width,
        height=height,
        bgcolor=theme.PANEL,
        border_radius=18,
        padding=ft.Padding.symmetric(horizontal=10, vertical=3),
    )
