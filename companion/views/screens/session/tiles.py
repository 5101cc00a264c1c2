"""The players' tiles, as large as the room allows: a face and its points, to be read from afar."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

import flet as ft

from companion.app.session.scoreboard import ScoreTile
from companion.views.runtime.device import Device
from companion.views.screens.session.frame import GAP
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, tappable, unspoken
from companion.views.widgets.boxes import Box, layers, moving, placed
from companion.views.widgets.felt import tint, under_a_hat
from companion.views.widgets.pen import LEADING, Pen, fitted_size
from companion.wording.session.steps import short_names

_LOWEST, _NARROWEST, _MOST_PIPS, _TAG, _READABLE = 60, 100, 10, 15, 12
_DANGER, _DANGER_INK, _UNLIT = "#C62B12", "#FF9580", "#33FFFFFF"
_VEIL, _NO_VEIL = "#940C3A27", "#000C3A27"
_CENTRE, _PIPS = ft.Alignment.CENTER, 0.7


class Shape(NamedTuple):
    """Where a tile's parts lie. A `flat` one has its words between the face and the points, not beneath."""

    width: float
    height: float
    flat: bool
    face: Box
    points: Box
    words: Box

    @property
    def points_size(self) -> float:
        return min(self.points.height / LEADING, self.points.width * 1.55)

    @property
    def small(self) -> float:
        """The height of the status. The pips have less."""
        return min(max(self.words.height * 0.26, 17), self.words.width * 0.2, 40)

    @property
    def is_cramped(self) -> bool:
        """Whether a status could not be read among the words, and so lies along the lower edge."""
        return self.words.width < _NARROWEST if self.flat else self.words.height < 2 * _TAG + 4

    def name_size(self, name: str, beneath: float | None = None) -> float:
        height = self.words.height - (beneath or self.small * _PIPS)
        largest = max(self.points_size * (0.38 if self.flat else 0.34) + 2, 14)
        return fitted_size(name, theme.DISPLAY, largest, self.words.width, height, lines=3)


def shape_of(names: Sequence[str], width: float, height: float) -> Shape:
    """Flat or upright, whichever gives larger points and names in a tile of this size."""
    whole, pad = Box(0, 0, width, height), max(3, min(width, height) * 0.07)
    size = min(height * 0.7, width * 0.25)
    head = min(size, height * 0.62)
    left, words, right = whole.inset(pad * 1.2, pad / 2).columns(head * 1.14, -1, size * 0.88)
    # The face stands low enough for its hat to stay on the tile.
    top = whole.part(left.x, max((height - head) / 2, head * 0.4 - 4), head, head)
    flat = Shape(width, height, True, top, right, words)

    size = min(height * 0.42, width * 0.46)
    beneath = min(height - size * 1.3 - pad, size * 1.15 + 12)
    spare = (height - size * 1.22 - beneath - pad / 2) / 2
    top = whole.part((width - size * 1.9) / 2, spare + size * 0.22, size * 1.9, size)
    left, right = top.columns(size, -1, gap=size * 0.04)
    words = whole.part(pad, top.y + size + pad / 2, width - 2 * pad, beneath)
    upright = Shape(width, height, False, left, right.inset(0, -size * 0.12), words)
    return max(flat, upright, key=partial(_merit, names))


def _merit(names: Sequence[str], shape: Shape) -> float:
    sizes = [shape.name_size(name) for name in names]
    return shape.points_size * min(sizes) ** 2 * sum(sizes) / len(sizes)


def best_grid(names: Sequence[str], width: float, height: float) -> tuple[int, Shape]:
    """The columns and the tile that are read from furthest off. Only tiles that would be too low overflow."""
    grids = []
    for columns in range(1, min(len(names), max(int(width // _NARROWEST), 1)) + 1):
        down = (height + GAP) / ceil(len(names) / columns) - GAP
        shape = shape_of(names, (width + GAP) / columns - GAP, max(down, _LOWEST))
        grids.append((min(down, _LOWEST), _merit(names, shape), columns, shape))
    return max(grids)[2:]


def tile_grid(
    device: Device,
    tiles: Sequence[ScoreTile],
    width: float,
    height: float,
    on_tap: Callable[[str], object] | None = None,
    beckons: bool = False,
) -> ft.Control:
    """Names are shortened if they would be too small to read. Only those who play can be tapped."""
    names = [tile.name for tile in tiles]
    columns, shape = best_grid(names, width, height)
    if min(map(shape.name_size, names)) < _READABLE:
        names = short_names(names)
        columns, shape = best_grid(names, width, height)
    cells = [
        draw_tile(
            device,
            one._replace(name=name),
            shape,
            partial(on_tap, one.player) if on_tap and one.mood != "away" else None,
            beckons,
        )
        for one, name in zip(tiles, names, strict=True)
    ]
    rows = (cells[first : first + columns] for first in range(0, len(cells), columns))
    return ft.Column(
        [ft.Row(row, spacing=GAP, alignment=ft.MainAxisAlignment.CENTER) for row in rows], spacing=GAP
    )


def draw_tile(
    device: Device, tile: ScoreTile, shape: Shape, on_tap: Action | None, beckons: bool
) -> ft.Control:
    """While it `beckons`, its edge shows that it is waiting for a tap."""
    pen, motion, lit = Pen(device.text_scale), not device.preferences.less_motion, tile.light == "lit"
    whole, corner = Box(0, 0, shape.width, shape.height), min(shape.width, shape.height, 130) * 0.18
    ease, spring = (
        moving(250, ft.AnimationCurve.EASE_OUT, motion),
        moving(800, ft.AnimationCurve.ELASTIC_OUT, motion),
    )
    x, y = shape.face.centre
    light = ft.RadialGradient(
        colors=[tint(tile.face, 0.72 if lit else 0.46), tint(tile.face, 0.46) if lit else theme.TRAY],
        center=ft.Alignment(2 * x / shape.width - 1, 2 * y / shape.height - 1),
        radius=shape.face.width / min(shape.width, shape.height) * (3.4 if lit else 2.2),
    )
    edge = (
        theme.PLAYER_COLOURS[tile.face.colour] if lit else theme.CARD if beckons and on_tap else "#00FFFFFF"
    )
    head = under_a_hat(tile.face, tile.hat, shape.face.width, pen.scale, motion)
    drawing: list[ft.Control] = [
        placed(
            None, whole, gradient=light, border=ft.Border.all(3, edge), border_radius=corner, animate=ease
        ),
        placed(_words(pen, tile, shape), shape.words),
        placed(head, shape.face, scale=1.1 if lit else 1, animate_scale=spring),
    ]
    if tile.status and shape.is_cramped:
        foot = Box(0, shape.height - _TAG + 2, shape.width, _TAG)
        drawing.append(placed(_tag(pen, tile, foot.width, _TAG), foot, alignment=_CENTRE))
    ink = _DANGER_INK if tile.mood == "in_danger" and not lit else theme.CARD
    figure = pen.write(str(tile.points), shape.points_size, shape.points.width, ink, theme.DISPLAY)
    # It crouches while a point waits, and so springs up as that is given.
    crouch = ft.Scale(0.7 if tile.gained and tile.light != "even" else 1, alignment=ft.Alignment(-0.8, 0.5))
    points = ft.Container(figure, alignment=_CENTRE, scale=crouch, animate_scale=spring)
    drawing += [placed(points, shape.points), _gain(pen, tile, shape, spring)]
    recedes = tile.mood == "away" or (tile.light == "dim" and not beckons)
    parts: list[ft.Control] = [
        placed(unspoken(layers(drawing)), whole),
        # A veil is drawn far faster than a tile that fades.
        placed(None, whole, bgcolor=_VEIL if recedes else _NO_VEIL, border_radius=corner, animate=ease),
        tappable(
            ft.Container(),
            on_tap,
            id=f"seat-{tile.number}",
            label=tile.spoken,
            selected=lit or None,
            width=shape.width,
            height=shape.height,
            border_radius=corner,
        ),
    ]
    return layers(parts, width=shape.width, height=shape.height)


def _gain(pen: Pen, tile: ScoreTile, shape: Shape, spring: ft.Animation | None) -> ft.Control:
    side = max(shape.points_size * 0.42, 20)
    figure = pen.write(f"+{tile.gained}", side * 0.56, side * 0.86, theme.CARD_INK, theme.DISPLAY)
    x = min(shape.points.x + shape.points.width - side * 0.6, shape.width - side - 4)
    y = max(shape.points.centre[1] - shape.points_size * 0.62, 4)
    return placed(
        figure if tile.gained else None,
        Box(x, y, side, side),
        bgcolor=theme.CARD if tile.gained else None,
        border_radius=side,
        alignment=_CENTRE,
        scale=1 if tile.gained else 0.2,
        animate_scale=spring,
    )


def _words(pen: Pen, tile: ScoreTile, shape: Shape) -> ft.Control:
    """The name, the pips and the status. Where only one of the last two fits, it is the status."""
    room, small, beneath = shape.words.width, shape.small, list[ft.Control]()
    if tile.limit and not (tile.status and (shape.is_cramped or shape.words.height < 3.6 * small)):
        beneath.append(_pips(tile, tile.limit, room, small * _PIPS))
    taken = len(beneath) * small * _PIPS
    if tile.status:
        taken += _TAG - 4 if shape.is_cramped else small
        beneath.append(ft.Container(height=taken) if shape.is_cramped else _tag(pen, tile, room, small))
    size = shape.name_size(tile.name, taken)
    name = pen.write(tile.name, size, room, theme.CARD, theme.DISPLAY, lines=3, centre=not shape.flat)
    return ft.Column(
        [name, *beneath],
        spacing=0,
        alignment=ft.MainAxisAlignment.CENTER,
        horizontal_alignment=ft.CrossAxisAlignment.START if shape.flat else ft.CrossAxisAlignment.CENTER,
    )


def _tag(pen: Pen, tile: ScoreTile, width: float, height: float) -> ft.Control:
    """As much of the status as can be read."""
    wordings = tuple(" · ".join(tile.status[:count]) for count in range(len(tile.status), 0, -1))
    fill, ink = (_DANGER, theme.CARD) if tile.mood == "in_danger" else (theme.CARD, theme.CARD_INK)
    words = pen.write(wordings, height * 0.7, width - height * 0.6, ink, theme.STRONG, enough=11)
    padding = ft.Padding.symmetric(horizontal=height * 0.3, vertical=height * 0.09)
    return ft.Container(words, bgcolor=fill, border_radius=height, padding=padding)


def _pips(tile: ScoreTile, limit: int, width: float, height: float) -> ft.Control:
    """The way to the score that ends the session: a pip for each point, or a bar where they are many."""
    if limit > _MOST_PIPS:
        return ft.Container(
            points_bar(tile, limit, width * 0.8, height * 0.4),
            padding=ft.Padding.symmetric(vertical=height * 0.3),
        )
    side = min(height * 0.64, width / limit / 1.35)
    coming = tile.points + (tile.gained if tile.light != "even" else 0)
    pips: list[ft.Control] = [
        ft.Container(
            width=side,
            height=side,
            border_radius=side,
            bgcolor=theme.GOLD if pip < tile.points else theme.CARD if pip < coming else _UNLIT,
        )
        for pip in range(limit)
    ]
    return ft.Row(pips, spacing=side * 0.35, height=height, tight=True)


def points_bar(tile: ScoreTile, most: int, width: float, height: float) -> ft.Control:
    """In the player's colour, and full at `most` points."""
    colour, length = theme.PLAYER_COLOURS[tile.face.colour], width * min(tile.points / most, 1)
    parts = ((width, _UNLIT), (length, colour))
    return layers(
        ft.Container(width=one, height=height, bgcolor=fill, border_radius=height) for one, fill in parts
    )
