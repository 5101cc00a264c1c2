"""How the middle divides the glass: a ring, and a bar of keys at each end.

Angles are in radians, clockwise from the bottom. What is turned by a chair's angle faces that chair.
"""

from math import cos, sin, tau
from typing import NamedTuple

import flet as ft

from companion.app.table.chairs import PLACES
from companion.views.runtime.device import Device
from companion.views.widgets.theme import TARGET

GAP = 2
RING_KEYS = 14
_LEAST_FOR_SEATS_OUTSIDE = 540
_WIDEST_BAR = 620


class Glass(NamedTuple):
    """Always upright, whichever way the browser has turned its page. `side` is that of the ring's square.

    On a phone the seats take the ranks' place when they are wanted. A tablet has them `outside` the ring.
    """

    width: float
    height: float
    scale: float
    side: float
    key: float
    seat: float
    outside: bool
    row: float
    rows: int

    @property
    def seat_radius(self) -> float:
        return (self.side - self.seat) / 2

    @property
    def key_radius(self) -> float:
        return (self.side - self.key) / 2 - (self.seat + 8) * self.outside

    @property
    def hub_radius(self) -> float:
        return self.key_radius - self.key / 2 - GAP

    @property
    def bar_width(self) -> float:
        return min(self.width - 2 * GAP, _WIDEST_BAR)

    @property
    def bar_height(self) -> float:
        return self.rows * (self.row + GAP) + GAP

    @property
    def strip(self) -> float:
        """The room between a bar and the ring."""
        return (self.height - self.side) / 2 - self.bar_height

    def around(
        self, control: ft.Control, angle: float, radius: float, size: tuple[float, float]
    ) -> ft.Control:
        """The control at a distance from the centre, facing outwards."""
        width, height = size
        return ft.Container(
            control,
            left=round((self.width - width) / 2 - radius * sin(angle), 1),
            top=round((self.height - height) / 2 + radius * cos(angle), 1),
            width=width,
            height=height,
            rotate=angle,
            alignment=ft.Alignment.CENTER,
        )


def glass(width: float, height: float, scale: float) -> Glass:
    """Keys are turned to lie along the ring, as the page takes a tap anywhere in a key's square."""
    width, height = sorted((width, height))
    row = TARGET if width < _LEAST_FOR_SEATS_OUTSIDE else 64
    side = min(width - 2 * GAP, height - 2 * (row + 2 * GAP + 20))
    outside = side >= _LEAST_FOR_SEATS_OUTSIDE
    seat = round(side * 0.145) if outside else max(TARGET, round(side * 0.158))
    key = max(TARGET, round((side - 2 * (seat + 8) * outside) * 0.15))
    rows = 2 if (height - side) / 2 >= 2 * (row + GAP) + 40 else 1
    return Glass(width, height, scale, side, key, seat, outside, row, rows)


def angle_of(chair: int) -> float:
    return round(chair * tau / PLACES, 4)


def fixed_to_the_glass(device: Device, content: ft.Control) -> ft.Control:
    """A phone that is turned on the table may turn its page. This turns it back."""
    turns = -device.screen_turns
    if (device.width > device.height) != bool(turns % 2):
        turns -= 1
    return ft.RotatedBox(content=content, quarter_turns=turns % 4)
