"""The players' tiles, as large as the room allows."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

import flet as ft

from companion.app.board import Mood, ScoreTile
from companion.views.runtime.screen import stacked
from companion.views.screens.session.wide import GAP
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, described, named, tappable
from companion.views.widgets.fitting import LEADING, ems, fitted_size
from companion.views.widgets.pen import Pen
from companion.wording.translator import Translator

_LOWEST = 64
_MOST_SEGMENTS = 12
_ROOM_BENEATH = 0.27
_WINS = 0.45
"""The size of the wins beside that of the points."""


class _Look(NamedTuple):
    fill: str
    name: str
    points: str
    soft: str
    track: str


_LOOKS: dict[Mood, _Look] = {
    "playing": _Look(theme.FELT, theme.CARD, theme.GOLD, theme.FELT_MUTED, "#30FFFFFF"),
    "in_danger": _Look("#8E2008", theme.CARD, theme.CARD, "#FFE2A8", "#30FFFFFF"),
    "away": _Look(theme.RAISED, theme.MUTED, theme.MUTED, theme.MUTED, "#22808080"),
}


class Shape(NamedTuple):
    """A tile's size, and how that is shared out. A flat one has the name beside the figures."""

    columns: int
    width: float
    height: float

    @property
    def flat(self) -> bool:
        return self.width > 1.9 * self.height

    @property
    def padding(self) -> float:
        return max(6, min(self.width, self.height) * 0.06)

    @property
    def bar(self) -> float:
        return max(5, min(self.width, self.height) * 0.045)

    @property
    def across(self) -> float:
        return self.width - 2 * self.padding - 4

    @property
    def down(self) -> float:
        return self.height - 2 * self.padding - self.bar * 1.6

    @property
    def status(self) -> float:
        return max(11.5, min(self.down * (0.2 if self.flat else 0.11), self.width * 0.085))

    @property
    def points(self) -> float:
        if self.flat:
            return min(self.down / LEADING, self.across * 0.26)
        return min((self.down - self.status * LEADING) * 0.62 / LEADING, self.across * 0.55)

    @property
    def figures_width(self) -> float:
        return self.points * 1.5 + 8 if self.flat else self.across

    @property
    def name_box(self) -> tuple[float, float]:
        left = self.down - self.status * LEADING
        if self.flat:
            return self.across - self.figures_width - GAP, left
        return self.across, min(left - self.points * LEADING, self.points * 1.1)

    def name_size(self, name: str) -> float:
        return fitted_size(name, theme.DISPLAY, self.points * 0.62, *self.name_box, lines=3)


def best_shape(names: Sequence[str], width: float, height: float) -> Shape:
    """The grid that is read from furthest off. Only tiles that would be too low overflow `height`."""

    def shape(columns: int) -> Shape:
        rows = ceil(len(names) / columns)
        return Shape(columns, (width + GAP) / columns - GAP, max((height + GAP) / rows - GAP, _LOWEST))

    def merit(one: Shape) -> tuple[bool, float]:
        fits = ceil(len(names) / one.columns) * (one.height + GAP) - GAP <= height + 1
        sizes = [one.name_size(name) for name in names]
        return fits, one.points * (min(sizes) + sum(sizes) / len(sizes))

    return max((shape(n) for n in range(1, len(names) + 1) if n == 1 or width / n >= 100), key=merit)


def tile_grid(
    t: Translator,
    pen: Pen,
    tiles: Sequence[ScoreTile],
    width: float,
    height: float,
    on_tap: Callable[[str], object] | None = None,
) -> ft.Control:
    """`on_tap` is given the player, of those who are playing."""
    shape = best_shape([tile.name for tile in tiles], width, height)
    cells = [
        _tile(t, pen, tile, shape, partial(on_tap, tile.player) if on_tap and tile.mood != "away" else None)
        for tile in tiles
    ]
    rows = (cells[first : first + shape.columns] for first in range(0, len(cells), shape.columns))
    return stacked([ft.Row(row, spacing=GAP) for row in rows], GAP)


def _tile(t: Translator, pen: Pen, tile: ScoreTile, shape: Shape, on_tap: Action | None) -> ft.Control:
    look, (name_width, name_height), centre = _LOOKS[tile.mood], shape.name_box, not shape.flat
    size = shape.name_size(tile.name)
    name = pen.write(tile.name, size, name_width, look.name, theme.DISPLAY, lines=3, centre=centre)
    status = pen.write(tile.status, shape.status, name_width, look.soft, theme.STRONG, centre=centre)
    figures = _figures(t, pen, tile, shape, look)
    middle = ft.MainAxisAlignment.CENTER
    if shape.flat:
        words = ft.Column([name, status] if tile.status else [name], spacing=0, alignment=middle, expand=True)
        face: ft.Control = ft.Row([words, figures], spacing=GAP)
    else:
        face = ft.Column(
            [
                ft.Container(name, height=name_height, alignment=ft.Alignment.CENTER),
                figures,
                ft.Container(status, height=shape.status * LEADING),
            ],
            spacing=0,
            alignment=middle,
            horizontal_alignment=ft.CrossAxisAlignment.STRETCH,
        )
    return tappable(
        stacked([ft.Container(face, height=shape.down), _bar(t, tile, shape, look)], shape.bar * 0.5),
        on_tap,
        id=f"seat-{tile.number}",
        expand=1,
        height=shape.height,
        bgcolor=look.fill,
        border_radius=min(22, shape.padding * 2),
        padding=ft.Padding.symmetric(horizontal=shape.padding + 2, vertical=shape.padding),
    )


def _figures(t: Translator, pen: Pen, tile: ScoreTile, shape: Shape, look: _Look) -> ft.Control:
    """The points, large, and beside them the rounds won."""
    points, wins, caption = str(tile.points), str(tile.wins), t.plural("win", "wins", tile.wins)
    small = max(10, shape.points * 0.17)
    aside = max(ems(caption, theme.BODY) * small, ems(wins, theme.DISPLAY) * shape.points * _WINS)
    between = shape.points * 0.16
    large = pen.write(points, shape.points, shape.figures_width - aside - between, look.points, theme.DISPLAY)
    won = ft.Column(
        [
            pen.write(wins, shape.points * _WINS, aside + 1, look.name, theme.DISPLAY),
            pen.write(caption, small, aside + 1, look.soft),
        ],
        spacing=-shape.points * 0.04,
        tight=True,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )
    unit = t.plural("point", "points", tile.points)
    width = max(ems(points, theme.DISPLAY) * (large.size or 0) * pen.scale, ems(unit, theme.BODY) * small) + 1
    label = pen.write(unit, small, width, look.soft, centre=True)
    # Figures have no descenders, so the word fits in the room that their line leaves for them.
    label.left, label.right, label.bottom = 0, 0, 0
    number = ft.Container(
        named(f"points-{tile.number}", large),
        top=-small * 0.4,
        left=0,
        right=0,
        alignment=ft.Alignment.CENTER,
    )
    scored = ft.Stack(
        [number, label] if small <= shape.points * _ROOM_BENEATH else [number],
        width=width,
        height=shape.points * LEADING,
    )
    return ft.Row(
        [scored, named(f"wins-{tile.number}", won)],
        spacing=between,
        alignment=ft.MainAxisAlignment.END if shape.flat else ft.MainAxisAlignment.CENTER,
        width=shape.figures_width,
        height=shape.points * LEADING,
    )


def _bar(t: Translator, tile: ScoreTile, shape: Shape, look: _Look) -> ft.Control:
    """The way to the losing score, in the player's colour."""
    colour = look.soft if tile.mood == "in_danger" else theme.PLAYER_COLOURS[tile.colour]
    limit = tile.limit
    if not limit:
        return ft.Container(height=shape.bar, bgcolor=colour, border_radius=shape.bar)
    if limit <= _MOST_SEGMENTS:
        parts = [(1, segment < tile.points) for segment in range(limit)]
    else:
        parts = [(tile.points, True), (limit - tile.points, False)]
    segments: list[ft.Control] = [
        ft.Container(
            expand=length,
            height=shape.bar,
            bgcolor=colour if lost else look.track,
            border_radius=shape.bar,
        )
        for length, lost in parts
        if length > 0
    ]
    spoken = t("{count} of {most}", count=tile.points, most=limit)
    return described(spoken, ft.Row(segments, spacing=shape.bar / 2))
