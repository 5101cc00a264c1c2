"""Where everything lies on a phone in a hand. It fits 360×510 with 48 px targets, for 2 to 11 players."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from companion.views.widgets.boxes import Box, square
from companion.views.widgets.theme import TARGET

GAP = 4
ORDER = (3, 4, 5, 6, 7, 8, 9, 11, 12, 13, 14, 2, 10)
"""The ranks as their keys lie: the two that most tables make special come last."""
_NARROWEST_SEAT, _WIDEST_KEYPAD, _LEAST_STAGE = 54, 620, 128


class BannerBoxes(NamedTuple):
    name: Box
    hint: Box
    line: Box


class Layout(NamedTuple):
    """`keys` are the ranks in ORDER, and then Pick up. Each of the `arrows` points right for clockwise.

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
    """With enlarged text it may be higher than the screen."""
    grown, beside = min(scale, 1.3), keypad and width > height * 1.15 and width >= 500
    roomy = (height - 7 * GAP) / 4.6 if beside else TARGET + (height - 540) / 14
    key = round(min(max(roomy, TARGET * grown), 100))
    row = round(max(TARGET * grown, min(key * 0.75, 64)))
    tray_height = 3 * (key + GAP + 1) * keypad + row + GAP + 3
    tray_width = min(max(width * 0.46, min(340, width * 0.58)), _WIDEST_KEYPAD) if beside else width
    controls = tray_height + (row + GAP) * keypad
    felt = Box(0, 0, width - tray_width, height) if beside else Box(0, 0, width, height - controls)
    seats, arrows, taken = _seats(felt, players, grown)
    felt = felt._replace(height=max(felt.height, taken + _LEAST_STAGE * scale**1.5))
    height = max(felt.height, controls) if beside else felt.height + controls
    tray = Box(width - tray_width, height - tray_height, tray_width, tray_height)
    pad = tray.inset(max(GAP, (tray_width - _WIDEST_KEYPAD) / 2), 0)
    _, *ranks, ways = pad.rows(0, *[key] * (3 * keypad), row, gap=GAP + 1)
    keys = [one for across in ranks for one in across.columns(-1, -1, -1, -1, -1, gap=GAP)]
    if keys:
        keys[-2:] = [keys[-2]._replace(width=2 * keys[-2].width + GAP)]
    stage = felt.part(0, taken, felt.width, felt.height - taken).inset(max(8, (felt.width - 760) / 2), GAP)
    caption = None
    if stage.height > 400 or not players:
        caption, stage = stage.rows(16 * grown, -1)
    pile, words = _stage(stage, scale)
    chips = pad._replace(y=tray.y - row - GAP, height=row)
    return Layout(
        Box(0, 0, width, height),
        tuple(keys),
        seats,
        arrows,
        pile,
        words,
        chips,
        ways._replace(y=height - row - 3),
        caption,
        tray,
    )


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
