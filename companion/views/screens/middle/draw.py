"""A table model, drawn for the middle."""

from collections.abc import Callable, Sequence
from math import pi, tau

import flet as ft

from companion.app.table.chairs import PLACES
from companion.app.table.model import FromAfar, Keypad, Press, TableModel
from companion.views.runtime.device import Device
from companion.views.runtime.in_place_workarounds import InPlace
from companion.views.screens.middle.bars import arranged, both_ends
from companion.views.screens.middle.geometry import Glass, angle_of, fixed_to_the_glass, glass
from companion.views.screens.middle.hub import direction, holds_the_line, hub
from companion.views.screens.middle.ring import TAG, rank_ring, seat_key, seat_tag, skip_mark
from companion.views.screens.table.kept import recurring
from companion.views.widgets import theme
from companion.wording.table_news import BannerLine

_BEAM = tau / 11
"""How wide the beam is."""


def glass_of(device: Device) -> Glass:
    return glass(device.width, device.height, device.text_scale)


def draw_middle(
    device: Device,
    model: TableModel,
    chairs: Sequence[int],
    press: Callable[[Press | FromAfar], object],
    *,
    flipped: bool,
    from_afar: bool,
) -> ft.Control:
    """`flipped` shows the seats where the model wants ranks, or the other way round.

    What is nobody's in particular faces the end that was last used, which may be `from_afar`.
    """
    t, sizes, pad, banner = device.t, glass_of(device), model.keypad, model.banner
    facing = pi * from_afar if model.reader is None else angle_of(chairs[model.reader])
    shows_seats = not isinstance(pad, Keypad) or (model.wants_a_seat != flipped and not sizes.outside)
    burning, up = banner.line.tone == "burn", model.reader
    beam = None if up is None else (angle_of(chairs[up]), model.seats[up].colour)

    ground = theme.FIRE if burning else theme.SEAT
    # The beam starts behind the hub, whose words it would drown.
    parts = [
        disc(ground, sizes),
        _beam(beam, sizes),
        disc(ground, sizes, sizes.hub_radius - TAG * (not sizes.outside)),
    ]
    if len(model.seats) > 2:
        parts.append(direction(model.clockwise, model.reversed, sizes))
    cue = (
        ""
        if sizes.outside or not isinstance(pad, Keypad)
        else t("Tap for cards")
        if shows_seats
        else t("Tap for seats")
    )
    parts.append(hub(banner, model.pile, facing, cue, sizes))
    seated = list(zip(model.seats, chairs, strict=True))
    around = [seat_key(seat, chair, sizes) for seat, chair in seated if shows_seats or sizes.outside]
    if isinstance(pad, Keypad) and not shows_seats:
        around += rank_ring(pad, facing, sizes)
        around += [
            seat_tag(seat.name, seat.colour, seat.look == "gone", chair, room_of(chair, chairs), sizes)
            for seat, chair in seated
            if not sizes.outside
        ]
    line = None if holds_the_line(banner) else banner.line
    # The mark would cover a question or a refusal that fills the hub.
    around += [skip_mark(chair, sizes) for seat, chair in seated if seat.skipped and line]
    if line and banner.reminder:
        line = BannerLine(f"{line.text} {banner.reminder}", "event" if line.tone == "quiet" else line.tone)
    parts += both_ends(arranged(model, sizes), line, sizes)
    parts.append(ft.Stack(around, width=sizes.width, height=sizes.height, key=f"seats-{shows_seats}"))
    return InPlace(drawing=felt(device, parts, sizes, burning), data=press)


def felt(device: Device, parts: list[ft.Control], sizes: Glass, burning: bool = False) -> ft.Control:
    stack = ft.Stack(parts, width=sizes.width, height=sizes.height)
    return fixed_to_the_glass(
        device, ft.Container(stack, bgcolor=theme.BURNT_FELT if burning else theme.FELT)
    )


def room_of(chair: int, chairs: Sequence[int]) -> int:
    """How many places away the nearest other chair is."""
    return min(min((chair - other) % PLACES, (other - chair) % PLACES) for other in chairs if other != chair)


@recurring
def disc(colour: str, sizes: Glass, radius: float = 0) -> ft.Control:
    """Beneath the ring, unless it has a radius of its own."""
    side = 2 * radius or 2 * sizes.key_radius + sizes.key + 4
    return sizes.around(ft.Container(bgcolor=colour, border_radius=side / 2), 0, 0, (side, side))


@recurring
def _beam(beam: tuple[float, int] | None, sizes: Glass) -> ft.Control:
    """From the centre to a chair, in that player's colour."""
    light = None
    if beam:
        angle, hue = beam[0], theme.PLAYER_COLOURS[beam[1]].removeprefix("#")
        edge = _BEAM / tau
        light = ft.SweepGradient(
            colors=[f"#00{hue}", f"#C0{hue}", f"#C0{hue}", f"#00{hue}"],
            stops=[0, edge * 0.15, edge * 0.85, edge],
            # A gradient's angles begin at the right.
            rotation=angle + pi / 2 - _BEAM / 2,
        )
    return ft.Container(width=sizes.width, height=sizes.height, gradient=light)
