"""The players and the words on the felt: each seat, whose turn it is, what fits and the latest ruling."""

import re
from functools import partial

import flet as ft

from companion.app.table.intents import SeatKey
from companion.app.table.model import Banner, SeatButton
from companion.views.runtime.screen import stacked
from companion.views.screens.table.layout import BannerBoxes
from companion.views.widgets import theme
from companion.views.widgets.basics import KeyMeaning, keep_few, keep_many, named, tappable, unspoken
from companion.views.widgets.boxes import Box, facing, layers, moving, placed, square
from companion.views.widgets.faces import face
from companion.views.widgets.felt import centred
from companion.views.widgets.pen import LEADING, Pen, ems
from companion.views.widgets.playing_cards import EMBLEMS
from companion.wording.table.news import BannerLine
from companion.wording.translator import Wordings

_BESIDE = ft.Padding.symmetric(horizontal=3)
_CHOSEN = ft.Border.all(2, theme.CARD)
LEGIBLE_ACROSS_A_TABLE = 36
_REFUSED = "#FF9E91"
_TONES = {
    "quiet": (None, theme.FELT_MUTED),
    "event": (None, theme.CARD),
    "burn": (None, theme.CARD),
    "winner": (None, theme.GOLD),
    "refusal": (theme.WARNING, theme.ON_WARNING),
}


def draw_seat(
    seat: SeatButton, box: Box, scale: float, answers: bool = False, motion: bool = False
) -> ft.Control:
    """The button lies over the drawing, as Flet would build all inside it anew with each change of label."""
    chosen = seat.look == "chosen"
    button = tappable(
        ft.Container(),
        KeyMeaning(SeatKey(seat.seat)) if answers else None,
        id=f"seat-{seat.seat + 1}",
        label=f"{seat.spoken}, {seat.you}" if seat.you else seat.spoken,
        selected=chosen,
        width=box.width,
        height=box.height,
        border=_CHOSEN if chosen else None,
        border_radius=12,
    )
    return placed(ft.Stack([_drawing(seat._replace(spoken=""), box, scale, motion), button]), box)


@keep_many
def _drawing(seat: SeatButton, box: Box, scale: float, motion: bool) -> ft.Control:
    pen, across, down = Pen(scale), box.across, box.down
    size = min(max(down * 0.18, 11.5), 20)
    ink = {"turn": theme.CARD_INK, "gone": theme.FELT_MUTED}.get(seat.look, theme.CARD)
    name = pen.write(seat.name, size, across - 6, ink, theme.STRONG, enough=11, least=9.5)
    lit = theme.GOLD if seat.look == "turn" else None
    lines: list[ft.Control] = [ft.Container(name, bgcolor=lit, border_radius=size / 2, padding=_BESIDE)]
    if down >= 62:
        lines.append(pen.write(seat.score or " ", size * 0.68, across - 4, theme.FELT_MUTED))
    side = min(down - size * (2.1 if lines[1:] else 1.25) - 3, across - 14)
    sitting = seat if seat.look == "gone" else seat._replace(look="waiting")
    content = centred([_portrait(sitting, side, pen, motion), *lines])
    return facing(unspoken(content), box._replace(x=0, y=0))


seat_key = keep_many(draw_seat)


def _sign(seat: SeatButton) -> str:
    if seat.place:
        return "👑" if seat.place == 1 else str(seat.place)
    return "✕" if seat.look == "gone" else seat.took


@keep_many
def _portrait(seat: SeatButton, side: float, pen: Pen, motion: bool) -> ft.Control:
    """A badge pops up on the face, and a player who is skipped ducks."""
    spring = moving(600, ft.AnimationCurve.ELASTIC_OUT, motion)
    head = ft.Container(
        face(seat.face, side, pen.scale),
        opacity=0.5 if seat.look == "gone" else 1,
        scale=0.72 if seat.skipped else 1,
        animate_scale=spring if seat.skipped else moving(1, ft.AnimationCurve.LINEAR, motion),
    )
    size, sign = max(side * 0.56, 19), _sign(seat)
    content: ft.Control | None = None
    if sign:
        content = pen.write(sign, size * 0.62, size * 0.86, theme.ON_GOLD, theme.STRONG)
    elif seat.skipped:
        content = ft.Icon(EMBLEMS["skip"].icon, color=theme.ON_GOLD, size=size * 0.85)
    # A count of cards shows as they arrive.
    arrival = ft.AnimationCurve.EASE_IN_EXPO if seat.took else ft.AnimationCurve.ELASTIC_OUT
    badge = placed(
        content,
        square((side * 0.92, side * 0.7), size),
        bgcolor=None if not content else theme.GOLD if seat.skipped else theme.CARD,
        border_radius=size,
        alignment=ft.Alignment.CENTER,
        scale=1 if content else 0,
        animate_scale=moving(620 if content else 1, arrival, motion),
    )
    parts: list[ft.Control] = [head, badge]
    if seat.you:
        tag = pen.write(seat.you, 10.5, 30, theme.ON_GOLD, theme.STRONG)
        box = Box(-13, side - 16, 28, 15)
        parts.append(placed(tag, box, bgcolor=theme.GOLD, border_radius=8, alignment=ft.Alignment.CENTER))
    return layers(parts, width=side, height=side)


@keep_many
def arrow(box: Box, clockwise: bool, just_turned: bool) -> ft.Control:
    """Between two seats, pointing the way that play goes."""
    icon = ft.Icons.CHEVRON_RIGHT if clockwise else ft.Icons.CHEVRON_LEFT
    return facing(ft.Icon(icon, size=box.width, color=theme.GOLD if just_turned else "#8CFFFFFF"), box)


def banner(model: Banner, boxes: BannerBoxes, scale: float, is_a_verdict: bool) -> list[ft.Control]:
    """The name, the hint and the line. In Quick ruling the name `is_a_verdict`."""
    colour = theme.CARD if model.line.tone == "burn" else theme.GOLD
    if is_a_verdict and model.line.tone == "refusal":
        colour = _REFUSED
    name = _name(model.name, boxes.name, colour, scale)
    beneath = ("reminder", model.reminder) if model.reminder else ("remark", model.remark)
    return [
        name,
        _hint(model.hint, model.own_turn, boxes.hint, scale),
        _line(model.line, model.asks, *beneath, boxes.line, scale),
    ]


@keep_many
def _name(name: Wordings, box: Box, colour: str, scale: float) -> ft.Control:
    """Whose turn it is: never cut, never broken inside a word, and shortened rather than set small."""
    write = partial(Pen(scale).write, height=box.down, lines=2, centre=True)
    words = write(name, 130, box.across, colour, theme.DISPLAY, enough=LEGIBLE_ACROSS_A_TABLE)
    return facing(named("turn", words, live=True), box)


@keep_many
def _hint(hint: str, own_turn: bool, box: Box, scale: float) -> ft.Control:
    """A hint that must break does so between its parts, and drops its lead-in before it is cut."""
    size = min(max(min(box.down * 0.62, box.across / 10), 15), 30) * min(scale, 1.5)
    gist = hint.rpartition(": ")[2]
    lines = min(int(box.down / (13 * LEADING)), 3)
    if ems(hint, theme.STRONG) * size * 0.8 > box.across:
        splits = (re.split(f"(?<=[{marks}]) ", hint) for marks in (":!,", ":!", ","))
        hint = "\n".join(next((parts for parts in splits if 1 < len(parts) <= lines), [hint]))
    ink = theme.ON_GOLD if own_turn else theme.CARD
    words = Pen(scale).write(
        (hint, gist), size, box.across - 6, ink, theme.STRONG, height=box.down, lines=3, centre=True, least=9
    )
    words.width = box.across - 6
    lit = theme.GOLD if own_turn else None
    return facing(named("your-turn" if own_turn else "hint", words), box, bgcolor=lit, border_radius=12)


@keep_few
def _line(line: BannerLine, asks: bool, id: str, beneath: str, box: Box, scale: float) -> ft.Control:
    """The ruling, over a reminder or a remark. A refusal or a question lies on a card of its own."""
    fill, ink = (theme.CARD, theme.CARD_INK) if asks else _TONES[line.tone]
    margin = min(max(box.down / 16, 2), 10)
    width, height = box.across - 12, box.down - 2 * margin
    size = min(max(min(box.down / scale * 0.3, box.across / 11), 14), 24) * min(scale, 1.5)
    font = theme.BODY if line.tone == "quiet" else theme.STRONG
    room = height * 0.58 if beneath else height
    write = partial(Pen(scale).write, largest=size, width=width, centre=True)
    ruling = write(line.text, color=ink, font=font, height=room, lines=8, least=8.5)
    lines: list[ft.Control] = [named("ruling", ruling, live=True)]
    if beneath:
        gold = ink if fill else theme.GOLD
        aside = write(beneath, color=gold, font=theme.STRONG, height=height - room, lines=3, least=9)
        lines.append(named(id, aside, live=True))
    words = stacked(lines, 1)
    words.width = width
    padding = ft.Padding.symmetric(horizontal=6, vertical=margin)
    return facing(ft.Container(words, bgcolor=fill, border_radius=12, padding=padding), box)
