"""Where everything lies on a phone that is flat among the players: the ranks round the rim, seats within.

The sides are counted clockwise from the bottom, so that a box turned by a side's number faces that side.
"""

from functools import lru_cache

import flet as ft

from companion.app.table.chairs import APART, PLACES, side_of
from companion.views.runtime.device import Device
from companion.views.screens.table.layout import GAP, BannerBoxes, Layout
from companion.views.widgets import theme
from companion.views.widgets.boxes import Box, layers, square
from companion.views.widgets.theme import TARGET

_WIDEST_ROW = 480


def glass_of(device: Device) -> Box:
    """The screen, upright whichever way the browser has turned its page."""
    width, height = sorted((device.width, device.height))
    return Box(0, 0, width, height)


def on_the_glass(device: Device, parts: list[ft.Control], ground: str = theme.CLOTH) -> ft.Control:
    """A phone that is turned on the table may turn its page. This turns it back."""
    glass = glass_of(device)
    felt = ft.Container(layers(parts), width=glass.width, height=glass.height, bgcolor=ground)
    return ft.RotatedBox(content=felt, quarter_turns=device.glass_turns)


def end_of(side: int) -> int:
    """The end of the phone at which a side has its keys."""
    return 2 if side in (1, 2) else 0


@lru_cache(maxsize=128)
def in_the_middle(glass: Box, chairs: tuple[int, ...], reader: int, tapper: int, asks: bool) -> Layout:
    """The words face the side of the `reader`. Undo and the chips lie at the end of the last `tapper`."""
    zoom = min(max(min(glass.width / 360, glass.height / 620), 1), 1.9)
    depth = round(TARGET * zoom)
    keys, inside = _rim(glass.inset(2, 2), depth)
    rows = inside.inset(max(3, (inside.width - _WIDEST_ROW) / 2), 0)._replace(turns=end_of(tapper))
    row = min(depth, 64)
    _, ways, between, chips, _ = rows.rows(depth, row, -1, row, depth)
    centre = between._replace(x=inside.x, width=inside.width, turns=0).inset(2, GAP)
    seats = seats_round(inside, chairs, depth, between.height)
    above, below = centre.rows(
        -1, min(centre.height * (0.45 if centre.height > 280 else 0.38), centre.width * 0.7)
    )
    block, pile = _clear_of(seats, above, 0), _clear_of(seats, below, depth * 0.6)
    arrows = tuple(
        square(seat.part(0, seat.down / 2, 0, 0).centre, 20 * zoom)._replace(turns=(seat.turns + 2) % 4)
        for seat in seats
    )
    words = _words(block._replace(turns=reader), asks)
    return Layout(
        glass,
        keys,
        seats,
        arrows,
        pile,
        words,
        chips,
        ways._replace(turns=(chips.turns + 2) % 4),
        tray=inside,
        lies_flat=True,
    )


def _clear_of(seats: tuple[Box, ...], box: Box, leeway: float) -> Box:
    """Narrowed on each side where a seat reaches further in beside it than `leeway`."""
    beside = [one for one in seats if box.y + leeway < one.y + one.height and one.y < box.y + box.height]
    left, right = (max((one.width for one in beside if one.turns == side), default=0) for side in (1, 3))
    return box.part(left, 0, box.width - left - right, box.height)


def _rim(glass: Box, depth: float) -> tuple[tuple[Box, ...], Box]:
    """The keys clockwise, with Pick up in the bottom right corner, and what they leave inside."""
    top, between, bottom = glass.rows(depth, -1, depth, gap=GAP)
    left, inside, right = between.columns(depth, -1, depth, gap=2)
    pick_up, *first = reversed(bottom.columns(-1, -1, -1, gap=GAP))
    upwards, downwards = (side.rows(-1, -1, -1, -1, gap=GAP) for side in (left, right))
    return (*first, *reversed(upwards), *top.columns(-1, -1, -1, gap=GAP), *downwards, pick_up), inside


def seats_round(area: Box, chairs: tuple[int, ...], depth: float, long_side: float) -> tuple[Box, ...]:
    """Along the inside of the area's edges. Those at the left and right keep to the `long_side` midway."""
    seats = []
    for chair in chairs:
        side = side_of(chair)
        edge, length = area._replace(turns=side), long_side if side % 2 else area.width
        # Clockwise is to the left of someone who faces the middle.
        step = length / (PLACES / 4 + APART)
        others = [_off_centre(one) for one in chairs if side_of(one) == side and one != chair]
        off = _off_centre(chair)
        room = min([length - 2 * abs(off) * step, 1.9 * depth, *(abs(off - one) * step for one in others)])
        seats.append(edge.part((edge.across - room) / 2 - off * step, edge.down - depth, room, depth))
    return tuple(seats)


def _off_centre(chair: int) -> int:
    """How many places clockwise of the middle of its side."""
    return (chair + PLACES // 8) % (PLACES // 4) - PLACES // 8


def _words(block: Box, asks: bool) -> BannerBoxes:
    """A refusal or a question takes room from the name."""
    block = block.inset(2, max(0, (block.down - block.across * 1.05) / 2))
    line, name, hint = block.rows(
        block.down * (0.55 if asks else 0.36), -1, block.down * (0.19 if asks else 0.22)
    )
    return BannerBoxes(name, hint, line)
