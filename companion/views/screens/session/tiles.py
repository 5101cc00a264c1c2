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
from companion.views.widgets.faces import face
from companion.views.widgets.fitting import LEADING, ems, fitted_size
from companion.views.widgets.pen import Pen
from companion.wording.translator import Translator

_LOWEST = 64
_MOST_SEGMENTS = 12
_ROOM_BENEATH = 0.27
_GAINED = 0.36
"""The size of the last round's points beside that of the total."""
_EDGE, _LEAST_STATUS, _LEAST_FACE = 4, 11, 24
_WITH_A_HAT = 1.4
"""A face's height with its hat, beside that without."""


_TRACK = "#33000000"
# The band that says how a player stands, and its words.
_BANDS: dict[Mood, tuple[str | None, str]] = {
    "playing": ("#CC17120A", theme.CARD),
    "leading": (theme.CARD, theme.ON_COLOUR),
    "near_the_end": (theme.CARD, theme.ON_COLOUR),
    "gone_out": (theme.CARD, theme.ON_COLOUR),
    "in_danger": ("#7A1404", theme.CARD),
    "away": (None, theme.MUTED),
}
_SIGNS: dict[Mood, str] = {"leading": "👑 ", "near_the_end": "👑 ", "in_danger": "🔥 "}
_LANDING = ft.Animation(500, ft.AnimationCurve.EASE_OUT_BACK)


class Shape(NamedTuple):
    """A tile's size, and how that is shared out. A flat one has the name beside the figures."""

    columns: int
    width: float
    height: float

    @property
    def flat(self) -> bool:
        return self.width > 1.9 * self.height

    @property
    def tall(self) -> bool:
        """Whether the face stands above the name."""
        return self.height > 1.2 * self.width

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
        return max(12, min(self.down * (0.24 if self.flat else 0.13), self.width * 0.1))

    @property
    def band(self) -> float:
        return self.status * LEADING + 4

    @property
    def points(self) -> float:
        if self.flat:
            return min(self.down / LEADING, self.across * 0.26)
        return min(self.below_the_face * 0.62 / LEADING, self.across * 0.55)

    @property
    def face(self) -> float:
        if self.flat:
            return min(self.down * 0.64, self.across * 0.17)
        if self.tall:
            return min(self.down * 0.24, self.across * 0.6)
        return max(_LEAST_FACE, min(self.points * LEADING / _WITH_A_HAT, self.across * 0.34))

    @property
    def below_the_face(self) -> float:
        """The height that the name and the figures share."""
        return self.down - self.band - (self.face * _WITH_A_HAT if self.tall else 0)

    @property
    def figures_width(self) -> float:
        if self.flat:
            return self.points * 1.5 + 8
        return self.across if self.tall else self.across - self.face

    @property
    def name_box(self) -> tuple[float, float]:
        left = self.below_the_face
        if self.flat:
            return self.across - self.figures_width - self.face - 2 * GAP, left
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
    landing: bool = False,
) -> ft.Control:
    """`on_tap` is given the player, of those who are playing. While points are `landing`, they swell."""
    shape = best_shape([tile.name for tile in tiles], width, height)
    cells = [
        _tile(
            t,
            pen,
            tile,
            shape,
            partial(on_tap, tile.player) if on_tap and tile.mood != "away" else None,
            landing,
        )
        for tile in tiles
    ]
    rows = (cells[first : first + shape.columns] for first in range(0, len(cells), shape.columns))
    return stacked([ft.Row(row, spacing=GAP) for row in rows], GAP)


def _tile(
    t: Translator, pen: Pen, tile: ScoreTile, shape: Shape, on_tap: Action | None, landing: bool
) -> ft.Control:
    away, (name_width, name_height), centre = tile.mood == "away", shape.name_box, not shape.flat
    ink = theme.MUTED if away else theme.ON_COLOUR
    name = pen.write(
        tile.name, shape.name_size(tile.name), name_width, ink, theme.DISPLAY, lines=3, centre=centre
    )
    status, figures = _band(pen, tile, shape), _figures(t, pen, tile, shape, ink, landing)
    own = ft.Container(face(tile.face, shape.face, pen.scale))
    middle = ft.MainAxisAlignment.CENTER
    if shape.flat:
        words = ft.Column([name, status] if tile.status else [name], spacing=0, alignment=middle, expand=True)
        content: ft.Control = ft.Row([own, words, figures], spacing=GAP)
    else:
        above: list[ft.Control] = []
        if shape.tall:
            own.height, own.alignment = shape.face * _WITH_A_HAT, ft.Alignment.BOTTOM_CENTER
            above.append(own)
        else:
            own.left, own.bottom = 0, min(0, (shape.points * LEADING - shape.face) / 2)
            beside = ft.Container(
                figures, padding=ft.Padding.only(left=shape.face), alignment=ft.Alignment.CENTER
            )
            figures = ft.Stack([beside, own], clip_behavior=ft.ClipBehavior.NONE)
        content = ft.Column(
            [
                *above,
                ft.Container(name, height=name_height, alignment=ft.Alignment.CENTER),
                figures,
                ft.Container(status, height=shape.band, alignment=ft.Alignment.CENTER),
            ],
            spacing=0,
            alignment=middle,
            horizontal_alignment=ft.CrossAxisAlignment.STRETCH,
        )
    # Every tile has the edge, so that none changes size when it comes to be seen.
    fill = theme.RAISED if away else theme.PLAYER_COLOURS[tile.face.colour]
    edge = theme.INK if tile.mood in ("in_danger", "near_the_end") else fill
    return tappable(
        stacked([ft.Container(content, height=shape.down), _bar(t, tile, shape, ink)], shape.bar * 0.5),
        on_tap,
        id=f"seat-{tile.number}",
        expand=1,
        height=shape.height,
        bgcolor=fill,
        border=ft.Border.all(_EDGE, edge),
        border_radius=min(22, shape.padding * 2),
        padding=ft.Padding.symmetric(horizontal=shape.padding + 2 - _EDGE, vertical=shape.padding - _EDGE),
    )


def _band(pen: Pen, tile: ScoreTile, shape: Shape) -> ft.Control:
    """As much of the status as can be read."""
    if not tile.status:
        return ft.Container()
    (fill, ink), room, sign = _BANDS[tile.mood], shape.name_box[0] - 12, _SIGNS.get(tile.mood, "")
    wordings = [sign + " · ".join(tile.status[:count]) for count in range(len(tile.status), 0, -1)]
    least = max(_LEAST_STATUS, shape.status * 0.7)
    words = next((one for one in wordings if ems(one, theme.STRONG) * least <= room), tile.status[0])
    band = ft.Container(
        pen.write(words, shape.status, room, ink, theme.STRONG),
        bgcolor=fill,
        border_radius=shape.band / 2,
        padding=ft.Padding.symmetric(horizontal=6, vertical=2),
    )
    return described(", ".join(tile.status), band, f"status-{tile.number}")


def _figures(t: Translator, pen: Pen, tile: ScoreTile, shape: Shape, ink: str, landing: bool) -> ft.Control:
    """The points, large. Beside them is what the last round gave, over the rounds won."""
    small, between = max(10, shape.points * 0.17), shape.points * 0.1
    wins = t.plural("{count} win", "{count} wins", tile.wins) if tile.wins else ""
    # The same room on every tile, so that the figures stand in line.
    aside = min(max(small * 3.4, shape.points * _GAINED * 1.2), shape.figures_width * 0.42)
    large = pen.write(
        str(tile.points), shape.points, shape.figures_width - aside - between, ink, theme.DISPLAY
    )
    beside: list[ft.Control] = []
    if tile.gained:
        beside.append(
            named(
                f"gained-{tile.number}",
                pen.write(f"+{tile.gained}", shape.points * _GAINED, aside, ink, theme.DISPLAY),
            )
        )
    if wins:
        beside.append(named(f"wins-{tile.number}", pen.write(wins, small, aside, ink, theme.STRONG)))
    width = (
        max(
            ems(str(tile.points), theme.DISPLAY) * (large.size or 0) * pen.scale,
            ems(tile.unit, theme.BODY) * small,
        )
        + 1
    )
    label = pen.write(tile.unit, small, width, ink, centre=True)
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
    column = ft.Column(
        beside, spacing=0, tight=True, width=aside, horizontal_alignment=ft.CrossAxisAlignment.CENTER
    )
    return ft.Row(
        [scored, column] if beside or shape.flat else [scored],
        spacing=between,
        alignment=ft.MainAxisAlignment.END if shape.flat else ft.MainAxisAlignment.CENTER,
        width=shape.figures_width,
        height=shape.points * LEADING,
        scale=1.35 if landing and tile.gained else 1,
        animate_scale=_LANDING,
    )


def _bar(t: Translator, tile: ScoreTile, shape: Shape, ink: str) -> ft.Control:
    """The way to the score that ends the session. Without one, it is measured against the highest."""
    if tile.ends and tile.limit <= _MOST_SEGMENTS:
        parts = [(1, segment < tile.points) for segment in range(tile.limit)]
    else:
        parts = [(tile.points, True), (tile.limit - tile.points, False)]
    segments: list[ft.Control] = [
        ft.Container(
            expand=length, height=shape.bar, bgcolor=ink if reached else _TRACK, border_radius=shape.bar
        )
        for length, reached in parts
        if length > 0
    ]
    bar = ft.Row(segments, spacing=shape.bar / 2)
    return described(t("{count} of {most}", count=tile.points, most=tile.limit), bar) if tile.ends else bar
