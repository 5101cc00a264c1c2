"""A table model, drawn in either layout: the felt, the cards on it, and the keys on top."""

from functools import partial

import flet as ft

from companion.app.table.chairs import side_of
from companion.app.table.model import OnPress, SeatButton, TableModel
from companion.views.runtime.device import Device
from companion.views.runtime.in_place_workarounds import InPlace, Motion
from companion.views.screens.table import keys, pile
from companion.views.screens.table.felt import arrow, banner, seat_key
from companion.views.screens.table.layout import (
    Layout,
    in_a_hand,
    in_the_middle,
    kept_upright,
    upright_screen,
)
from companion.views.widgets import theme
from companion.views.widgets.basics import keep_few, keep_many, unspoken
from companion.views.widgets.boxes import Box, facing, layers, moving, placed, read_together, square
from companion.views.widgets.pen import Pen

Chairs = tuple[int, ...] | None
"""Where the players sit round a phone that lies in the middle. None for one in a hand."""


def layout_of(device: Device, model: TableModel, chairs: Chairs = None) -> Layout:
    if chairs is None:
        return in_a_hand(device.width, device.height, len(model.seats), device.text_scale, bool(model.keypad))
    reader = device.side if model.reader is None else side_of(chairs[model.reader])
    asks = model.banner.wants_an_answer or bool(model.banner.reminder)
    return in_the_middle(upright_screen(device), chairs, reader, device.side, asks)


def draw_table(device: Device, model: TableModel, press: OnPress, chairs: Chairs = None) -> ft.Control:
    layout, scale = layout_of(device, model, chairs), device.text_scale
    motion, burning = not device.preferences.less_motion, model.banner.line.tone == "burn"
    at = pile.place_in(layout.pile, bool(model.pile.draw), scale, motion, layout.lies_flat)
    name, *words = banner(model.banner, layout.words, scale, is_a_verdict=not model.seats)
    seats = _seats(model.seats, layout.seats, scale, bool(model.keypad), motion)
    parts = [
        placed(None, layout.whole, key="felt", data=Motion(partial(_felt, model, layout, at))),
        _tray(layout.tray, layout.whole, layout.lies_flat),
        name,
        placed(None, layout.whole, key="cards", data=Motion(partial(_cards, model, layout, at))),
        read_together([seats], layout.seats) if layout.seats and not layout.lies_flat else seats,
        _arrows(layout.arrows if model.seats[2:] else (), model.clockwise, model.reversed),
        _caption(model.caption, layout.caption, scale),
        pile.spoken(model.pile.spoken, at),
        *words,
    ]
    buttons = keys.rows(model, layout, device.side, scale)
    if model.keypad:
        turns = layout.words.name.turns if layout.lies_flat else None
        buttons.append(keys.keypad(model.keypad, layout.keys, turns, scale))
    ground = theme.BURNT_FELT if burning else theme.CLOTH
    if layout.lies_flat:
        return InPlace(drawing=kept_upright(device, parts + buttons, ground), data=press)
    parts.append(read_together(buttons, (layout.chips, layout.ways) if model.keypad else (layout.ways,)))
    table: ft.Control = ft.Container(
        ft.Stack(parts), width=layout.whole.width, height=layout.whole.height, bgcolor=ground
    )
    if layout.whole.height > device.height + 1:
        table = ft.Column([table], scroll=ft.ScrollMode.AUTO)
    return InPlace(drawing=table, data=press)


def _felt(model: TableModel, layout: Layout, at: pile.PilePlace) -> ft.Control:
    """What lies beneath the name: the lights, the draw pile and the fire."""
    burning = model.banner.line.tone == "burn"
    up = next((seat for seat in model.seats if seat.look == "turn"), None)
    burned = model.gone if model.gone and model.gone.taker is None else None
    halo = up and _halo(up, layout.seats[up.seat], layout.lies_flat, at.motion)
    parts = [
        _cloth(at, burning),
        halo or ft.Container(left=0, key="dark"),
        pile.ground(model.pile.draw, at, not (model.pile.size or burning)),
        pile.turning_ring(model.reversed, model.clockwise, at),
        pile.fire(burned.pile.size, burned.how_many, at) if burned else pile.fire(0, "", at),
    ]
    return unspoken(layers(parts))


def _cards(model: TableModel, layout: Layout, at: pile.PilePlace) -> ft.Control:
    """What lies over the name: the pile that has just gone, the one that is there, and what springs up."""
    up, parts = pile.Source(model.player, _spot(layout, model.player)), []
    if (gone := model.gone) and at.motion:
        taken_to = None if gone.taker is None else _spot(layout, gone.taker)
        parts.append(pile.heap(gone.pile, at, None, taken_to, burns=gone.taker is None))
    parts += [
        pile.heap(model.pile._replace(draw="", spoken=""), at, up),
        pile.refused(model.refused, at),
        pile.going_out(next((seat for seat in model.seats if seat.just_out), None), at),
    ]
    return unspoken(layers(parts))


def _spot(layout: Layout, seat: int | None) -> pile.Spot:
    """Where a player's cards come from. Nobody's come from the keys."""
    return (layout.seats[seat] if layout.seats and seat is not None else layout.chips).centre


def _glow(colour: str) -> ft.Image:
    return ft.Image(pile.GLOW, color=colour, color_blend_mode=ft.BlendMode.SRC_IN, fit=ft.BoxFit.FILL)


def lamp(box: Box, burning: bool = False) -> ft.Control:
    """A pool of light on the felt, or that of a fire."""
    return placed(unspoken(_glow("#E0E8590C" if burning else "#B02FA56D")), box)


@keep_many
def _cloth(at: pile.PilePlace, burning: bool) -> ft.Control:
    return layers([pile.preloaded(), lamp(square(at.centre, at.card * 3.6), burning)])


@keep_many
def _tray(tray: Box | None, whole: Box, lies_flat: bool) -> ft.Control:
    """Darker beneath the ranks, so that they stand out alike on felt and in a fire."""
    if tray is None:
        return ft.Container(left=0)
    if lies_flat:
        return placed(None, whole, border=ft.Border.all(tray.x, theme.TRAY))
    return placed(None, tray, bgcolor=theme.TRAY, border_radius=ft.BorderRadius.vertical(top=16))


@keep_many
def _halo(seat: SeatButton, box: Box, lies_flat: bool, motion: bool) -> ft.Control:
    """A light that glides to whoever is up. From the middle it shows as a direction, in their colour."""
    colour = "#C0" + theme.PLAYER_COLOURS[seat.face.colour][1:] if lies_flat else "#A6F2C14E"
    face = box.part(0, 0, box.across, box.down * 0.72)
    glide = moving(280, ft.AnimationCurve.EASE_OUT_CUBIC, motion)
    return placed(
        _glow(colour),
        square(face.centre, box.down * (4.4 if lies_flat else 1.7)),
        key="halo",
        animate_position=glide,
    )


@keep_few
def _seats(
    seats: tuple[SeatButton, ...], boxes: tuple[Box, ...], scale: float, answers: bool, motion: bool
) -> ft.Control:
    return layers(seat_key(seat, box, scale, answers, motion) for seat, box in zip(seats, boxes, strict=True))


@keep_many
def _arrows(boxes: tuple[Box, ...], clockwise: bool, just_turned: bool) -> ft.Control:
    return layers(arrow(box, clockwise, just_turned) for box in boxes)


@keep_many
def _caption(caption: str, box: Box | None, scale: float) -> ft.Control:
    if box is None:
        return ft.Container(left=0)
    return facing(Pen(scale).write(caption, box.height * 0.72, box.width, theme.FELT_MUTED, least=9), box)
