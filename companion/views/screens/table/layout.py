"""How the table divides the screen. It fits 360×510 unscrolled, with 48 px targets, for 2 to 11 players."""

from math import ceil
from typing import NamedTuple

from companion.views.widgets.theme import TARGET

GAP = 4
SEAT_WIDTH = 54
_CAPTION = 16
_LEAST_BANNER = 112
_WIDEST_KEYPAD = 520


class Type(NamedTuple):
    """Keys and seats follow the user's text size only as far as their boxes allow."""

    scale: float

    @property
    def grown(self) -> float:
        return min(self.scale, 1.3)

    def size(self, size: float) -> float:
        return round(size * self.grown / self.scale, 2)


class Layout(NamedTuple):
    type: Type
    side_by_side: bool
    felt_width: float
    felt_height: float
    keypad_width: float
    key_height: float
    row_height: float
    seat_height: float
    seats_in_row: int
    round_the_pile: bool
    banner_height: float
    scrolls: bool


def layout(width: float, height: float, players: int, scale: float, keypad: bool = True) -> Layout:
    type = Type(scale)
    side_by_side = keypad and width > height * 1.15 and width >= 560
    width, height = width - 2 * GAP, height - 2 * GAP
    keypad_width = min(max(width * 0.45, 330), _WIDEST_KEYPAD) if side_by_side else min(width, _WIDEST_KEYPAD)
    felt_width = width - keypad_width - GAP if side_by_side else width
    roomy = (height - 4 * GAP) / 4.5 - 1 if side_by_side else TARGET + (height - 540) / 12
    key_height = round(min(max(roomy, TARGET * type.grown), 96))
    row_height = round(max(TARGET * type.grown, min(key_height * 0.75, 60)))
    controls = (3 * (key_height + GAP) + row_height + GAP) * keypad + row_height + GAP
    felt_height = height if side_by_side else height - controls
    seat_height = round((TARGET if felt_height < 400 else 58 if felt_width < 600 else 76) * type.grown)
    most_in_row = int((felt_width - GAP) // (SEAT_WIDTH + 2))
    rows = ceil(players / most_in_row)
    round_the_pile = 0 < rows <= 2 and felt_height - 2 * seat_height >= 210 * scale
    rows = 2 if round_the_pile else rows
    taken = rows * (seat_height + 2) + _CAPTION * type.grown + 2 * GAP
    banner_height = max(felt_height - taken, _LEAST_BANNER * scale**1.5)
    return Layout(
        type=type,
        side_by_side=side_by_side,
        felt_width=felt_width,
        felt_height=banner_height + taken,
        keypad_width=keypad_width,
        key_height=key_height,
        row_height=row_height,
        seat_height=seat_height,
        seats_in_row=ceil(players / max(rows, 1)),
        round_the_pile=round_the_pile,
        banner_height=banner_height,
        scrolls=banner_height + taken > felt_height + 1 or controls - GAP > height,
    )
