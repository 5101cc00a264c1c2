"""Where everything lies, in a hand and in the middle. Both fit 360×510 with 48 px targets and 11 players."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

import flet as ft

from companion.app.table.chairs import PLACES, side_of
from companion.views.runtime.device import Device
from companion.views.widgets import theme
from companion.views.widgets.boxes import Box, layers, square
from companion.views.widgets.theme import TARGET

GAP = 4
ORDER = (3, 4, 5, 6, 7, 8, 9, 11, 12, 13, 14, 2, 10)
"""The ranks as their keys lie: the two that most tables make special come last."""
_NARROWEST_SEAT, _WIDEST_KEYPAD, _LEAST_STAGE = 54, 620, 128
_WIDEST_ROW = 480


class BannerBoxes(NamedTuple):
    name: Box
    hint: Box
    line: Box


class Layout(NamedTuple):
    """The table's boxes. `keys` are the ranks in ORDER and Pick up. `arrows` point right for clockwise.

    `chips` and `ways` are rows for the other keys. Undo is among the chips if the phone `lies_flat`.
    """

    whole: Box
    keys: tuple[Box, ...]
    seats: tuple[Box, ...]
    arrows: tuple[Box, ...]
    pile: Box
    words: BannerBoxes
    chips: Box
    ways: Box
    caption: Box | None = None
    tray: Box | None = None
    """The darker ground beneath the ranks."""
    lies_flat: bool = False


def slots(row: Box) -> int:
    """How many keys a row holds."""
    return int((row.across + 2) // (TARGET + 2))


@lru_cache(maxsize=32)
def in_a_hand(width: float, height: float, players: int, scale: float, keypad: bool = True) -> Layout:
    """The seats above and the keys below, or beside. With enlarged text it may be higher than the screen."""
    grown, beside = min(scale, 1.3), keypad and width > height * 1.15 and width >= 500
    roomy = (height - 7 * GAP) / 4.6 if beside else TARGET + (height - 540) / 14
    key = round(min(max(roomy, TARGET * grown), 100))
    row = round(max(TARGET * grown, min(key * 0.75, 64)))
    rank_rows, chips_height = (3, row + GAP) if keypad else (0, 0)
    tray_height = rank_rows * (key + GAP + 1) + row + GAP + 3
    tray_width = min(max(width * 0.46, min(340, width * 0.58)), _WIDEST_KEYPAD) if beside else width
    controls = tray_height + chips_height
    felt = Box(0, 0, width - tray_width, height) if beside else Box(0, 0, width, height - controls)
    seats, arrows, taken = _seats(felt, players, grown)
    felt = felt._replace(height=max(felt.height, taken + _LEAST_STAGE * scale**1.5))
    height = max(felt.height, controls) if beside else felt.height + controls
    tray = Box(width - tray_width, height - tray_height, tray_width, tray_height)
    pad = tray.inset(max(GAP, (tray_width - _WIDEST_KEYPAD) / 2), 0)
    _, *ranks, ways = pad.rows(0, *[key] * rank_rows, row, gap=GAP + 1)
    keys = [one for across in ranks for one in across.columns(-1, -1, -1, -1, -1, gap=GAP)]
    if keys:
        keys[-2:] = [keys[-2]._replace(width=2 * keys[-2].width + GAP)]
    stage = felt.part(0, taken, felt.width, felt.height - taken).inset(max(8, (felt.width - 760) / 2), GAP)
    caption = None
    if stage.height > 400 or not players:
        caption, stage = stage.rows(16 * grown, -1)
    pile, words = _stage(stage, scale)
    chips = pad._replace(y=tray.y - row - GAP, height=row)
    whole, ways = Box(0, 0, width, height), ways._replace(y=height - row - 3)
    return Layout(whole, tuple(keys), seats, arrows, pile, words, chips, ways, caption, tray)


def _seats(felt: Box, players: int, grown: float) -> tuple[tuple[Box, ...], tuple[Box, ...], float]:
    """In the order of play, row by row. Also the arrows between them, and the height that they take."""
    if not players:
        return (), (), 0
    rows = ceil(players / ((felt.width - GAP) // _NARROWEST_SEAT))
    in_a_row = ceil(players / rows)
    across = min((felt.width - GAP) / in_a_row, 170)
    down = round(max(min(felt.height * 0.19 / rows**0.6, across * 1.15, 124), TARGET * grown))
    # A hat needs room above the first row.
    top = round(down * 0.26)
    seats: list[Box] = []
    arrows: list[Box] = []
    for row, first in enumerate(range(0, players, in_a_row)):
        count = min(in_a_row, players - first)
        strip = Box((felt.width - count * across) / 2, top + row * down, count * across, down)
        boxes = strip.columns(*[-1] * count)
        seats += boxes
        arrows += [square((box.x, box.y + down * 0.33), min(down * 0.3, 24)) for box in boxes[1:]]
    return tuple(seats), tuple(arrows), top + rows * down


def _stage(stage: Box, scale: float) -> tuple[Box, BannerBoxes]:
    """The name lies above the pile where there is room, and else beside it."""
    above, line = stage.rows(-1, min(max(stage.height * 0.15, 46), 90) * scale**1.5, gap=2)
    if above.height >= 200 * scale and above.width < 1.9 * above.height:
        hint_height = min(max(above.height * 0.12, 26), 50) * scale
        name, pile, hint = above.rows(min(above.height * 0.23, 140), -1, hint_height)
    else:
        pile, beside = above.columns(min(above.width * 0.47, above.height * 1.9), -1, gap=GAP)
        beside = beside.inset(0, max(0, (beside.height - 170) / 2))
        name, hint = beside.rows(-1, min(beside.height * 0.36, 48) * min(scale, 1.3))
    return pile, BannerBoxes(name, hint, line)


def upright_screen(device: Device) -> Box:
    """The screen, upright whichever way the browser has turned its page."""
    width, height = sorted((device.width, device.height))
    return Box(0, 0, width, height)


def kept_upright(device: Device, parts: list[ft.Control], ground: str = theme.CLOTH) -> ft.Control:
    """A phone that is turned on the table may turn its page. This turns it back."""
    screen = upright_screen(device)
    felt = ft.Container(layers(parts), width=screen.width, height=screen.height, bgcolor=ground)
    return ft.RotatedBox(content=felt, quarter_turns=device.upright_turns)


def end_of(side: int) -> int:
    """The end of the phone at which a side has its keys."""
    return 2 if side in (1, 2) else 0


@lru_cache(maxsize=128)
def in_the_middle(screen: Box, chairs: tuple[int, ...], reader: int, tapper: int, asks: bool) -> Layout:
    """The ranks round the rim, and the seats within. Sides are counted clockwise from the bottom.

    The words face the side of the `reader`. Undo and the chips lie at the end of the last `tapper`.
    """
    zoom = min(max(min(screen.width / 360, screen.height / 620), 1), 1.9)
    depth = round(TARGET * zoom)
    keys, inside = _rim(screen.inset(2, 2), depth)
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
    ways = ways._replace(turns=(chips.turns + 2) % 4)
    return Layout(screen, keys, seats, arrows, pile, words, chips, ways, tray=inside, lies_flat=True)


def _clear_of(seats: tuple[Box, ...], box: Box, leeway: float) -> Box:
    """Narrowed on each side where a seat reaches further in beside it than `leeway`."""
    beside = [one for one in seats if box.y + leeway < one.y + one.height and one.y < box.y + box.height]
    left, right = (max((one.width for one in beside if one.turns == side), default=0) for side in (1, 3))
    return box.part(left, 0, box.width - left - right, box.height)


def _rim(screen: Box, depth: float) -> tuple[tuple[Box, ...], Box]:
    """The keys clockwise, with Pick up in the bottom right corner, and what they leave inside."""
    top, between, bottom = screen.rows(depth, -1, depth, gap=GAP)
    left, inside, right = between.columns(depth, -1, depth, gap=2)
    pick_up, *first = reversed(bottom.columns(-1, -1, -1, gap=GAP))
    upwards, downwards = (side.rows(-1, -1, -1, -1, gap=GAP) for side in (left, right))
    return (*first, *reversed(upwards), *top.columns(-1, -1, -1, gap=GAP), *downwards, pick_up), inside


def seats_round(area: Box, chairs: tuple[int, ...], depth: float, long_side: float) -> tuple[Box, ...]:
    """Along the inside of the area's edges, where those who sit at one side share it equally.

    Those at the left and right keep to the `long_side` midway.
    """
    seats = []
    for chair in chairs:
        side = side_of(chair)
        edge, length = area._replace(turns=side), long_side if side % 2 else area.width
        # Clockwise is to the left of someone who faces the middle.
        row = sorted((one for one in chairs if side_of(one) == side), key=_along_its_side, reverse=True)
        share = length / len(row)
        middle, room = (edge.across - length) / 2 + (row.index(chair) + 0.5) * share, min(share, 1.9 * depth)
        seats.append(edge.part(middle - room / 2, edge.down - depth, room, depth))
    return tuple(seats)


def _along_its_side(chair: int) -> int:
    return (chair + PLACES // 8) % (PLACES // 4)


def _words(block: Box, asks: bool) -> BannerBoxes:
    """A refusal or a question takes room from the name."""
    block = block.inset(2, max(0, (block.down - block.across * 1.05) / 2))
    line, name, hint = block.rows(
        block.down * (0.55 if asks else 0.36), -1, block.down * (0.19 if asks else 0.22)
    )
    return BannerBoxes(name, hint, line)
