"""The scoreboard for the middle: each player's panel faces their chair."""

from collections.abc import Callable, Sequence
from functools import partial
from math import pi, tan

import flet as ft

from companion.app.board import ScoreTile
from companion.app.table.chairs import PLACES
from companion.views.runtime.device import Device
from companion.views.screens.middle.draw import disc, felt, glass_of, room_of
from companion.views.screens.middle.geometry import GAP, Glass, angle_of
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, named, tappable, unspoken
from companion.views.widgets.keys import Key, draw_key
from companion.views.widgets.pen import Pen


def draw_scores(
    device: Device,
    tiles: Sequence[ScoreTile],
    chairs: Sequence[int],
    said: tuple[str, str],
    keys: Callable[[bool], Sequence[Key]],
    on_tap: Callable[[str, bool], object],
    landing: bool,
) -> ft.Control:
    """`said` is the headline and what follows it. `keys` and `on_tap` are told whether it is the far end."""
    sizes, pen = glass_of(device), Pen(device.text_scale)
    # The largest square whose inner corners stay clear of its neighbours'.
    spread = tan(pi * min(min(room_of(chair, chairs) for chair in chairs), PLACES / 4) / PLACES)
    side = max(theme.TARGET, min(sizes.side * spread / (1 + 2 * spread), sizes.side * 0.3))
    parts = [disc(theme.SEAT, sizes)]
    for tile, chair in zip(tiles, chairs, strict=True):
        tap = partial(on_tap, tile.player, PLACES / 4 < chair < PLACES * 3 / 4)
        panel = _panel(pen, tile, side, tap, landing)
        parts.append(
            sizes.around(panel, angle_of(chair), (sizes.side - side) / 2 - side * 0.06, (side, side))
        )
    for far in (True, False):
        parts += [_headline(pen, said, far, sizes), _bar(pen, keys(far), far, sizes)]
    return felt(device, parts, sizes)


def _panel(pen: Pen, tile: ScoreTile, side: float, on_tap: Action, landing: bool) -> ft.Control:
    ink, room = theme.ON_COLOUR, side - 10
    points = named(f"points-{tile.number}", pen.write(str(tile.points), side * 0.4, room, ink, theme.DISPLAY))
    gained = (
        [pen.write(f"+{tile.gained}", side * 0.17, side * 0.3, ink, theme.DISPLAY)] if tile.gained else []
    )
    lines: list[ft.Control] = [
        pen.write(tile.name, side * 0.2, room, ink, theme.DISPLAY, height=side * 0.26, lines=2, centre=True),
        ft.Row(
            [points, *gained],
            spacing=2,
            tight=True,
            scale=1.35 if landing and gained else 1,
            animate_scale=ft.Animation(500, ft.AnimationCurve.EASE_OUT_BACK),
        ),
    ]
    if tile.status:
        status = pen.write(
            tile.status[0], side * 0.14, room, ink, theme.STRONG, height=side * 0.18, lines=2, centre=True
        )
        lines.append(named(f"status-{tile.number}", status))
    edge = theme.CARD if tile.mood != "playing" else theme.PLAYER_COLOURS[tile.face.colour]
    return tappable(
        ft.Column(lines, spacing=0, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER),
        on_tap,
        id=f"seat-{tile.number}",
        width=side,
        height=side,
        bgcolor=theme.PLAYER_COLOURS[tile.face.colour],
        border=ft.Border.all(3, edge),
        border_radius=side * 0.2,
        alignment=ft.Alignment.CENTER,
    )


def _headline(pen: Pen, said: tuple[str, str], far: bool, sizes: Glass) -> ft.Control:
    """Between a bar and the ring, on one line where there is no room for two."""
    width, height = (
        sizes.bar_width,
        min((sizes.height - sizes.side) / 2 - sizes.row - 2 * GAP, 1.4 * sizes.row),
    )
    tall = height > theme.TARGET
    title = pen.write(
        said[0], height * (0.42 if tall else 0.7), width * (1 if tall else 0.55), theme.GOLD, theme.DISPLAY
    )
    detail = pen.write(
        said[1],
        height * (0.26 if tall else 0.55),
        width * (1 if tall else 0.43),
        theme.ON_FELT,
        height=height,
        lines=1 if tall else 2,
    )
    lines: list[ft.Control] = [title if far else named("result", title, live=True), detail]
    both: ft.Control = ft.Column(
        lines, spacing=0, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER
    )
    if not tall:
        both = ft.Row([lines[0], ft.Container(detail, width=width * 0.43)], spacing=6, tight=True)
    radius = (sizes.height - height) / 2 - sizes.row - 2 * GAP
    return sizes.around(unspoken(both) if far else both, pi * far, radius, (width, height))


def _bar(pen: Pen, keys: Sequence[Key], far: bool, sizes: Glass) -> ft.Control:
    width = (sizes.bar_width + GAP) / len(keys) - GAP
    drawn = [
        draw_key(pen, key._replace(id=f"far-{key.id}") if far else key, width, sizes.row) for key in keys
    ]
    return sizes.around(
        ft.Row(drawn, spacing=GAP),
        pi * far,
        (sizes.height - sizes.row) / 2 - GAP,
        (sizes.bar_width, sizes.row),
    )
