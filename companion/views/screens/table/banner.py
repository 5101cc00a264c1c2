"""The words on the felt: whose turn it is, what fits, and the latest ruling."""

import re

import flet as ft

from companion.app.table.model import Banner, Wordings
from companion.views.screens.table.layout import BannerBoxes
from companion.views.widgets import theme
from companion.views.widgets.basics import named
from companion.views.widgets.boxes import Box, facing
from companion.views.widgets.fitting import LEADING, ems
from companion.views.widgets.kept import keep_few, keep_many
from companion.views.widgets.pen import Pen
from companion.wording.table_news import BannerLine

LEGIBLE_ACROSS_A_TABLE = 36
_REFUSED = "#FF9E91"
_TONES = {
    "quiet": (None, theme.FELT_MUTED),
    "event": (None, theme.CARD),
    "burn": (None, theme.CARD),
    "winner": (None, theme.GOLD),
    "refusal": (theme.WARNING, theme.ON_WARNING),
}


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
    """It is never cut, and never broken inside a word. It is shortened rather than set small."""
    words = Pen(scale).write(
        name,
        130,
        box.across,
        colour,
        theme.DISPLAY,
        height=box.down,
        lines=2,
        centre=True,
        enough=LEGIBLE_ACROSS_A_TABLE,
    )
    return facing(named("turn", words, live=True), box)


@keep_many
def _hint(hint: str, own_turn: bool, box: Box, scale: float) -> ft.Control:
    """A hint that must break does so between its parts, and drops its lead-in before it is cut."""
    size, gist = (
        min(max(min(box.down * 0.62, box.across / 10), 15), 30) * min(scale, 1.5),
        hint.rpartition(": ")[2],
    )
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
    pen, width, height = Pen(scale), box.across - 12, box.down - 2 * margin
    size = min(max(min(box.down / scale * 0.3, box.across / 11), 14), 24) * min(scale, 1.5)
    font = theme.BODY if line.tone == "quiet" else theme.STRONG
    room = height * 0.58 if beneath else height
    ruling = pen.write(line.text, size, width, ink, font, height=room, lines=8, centre=True, least=8.5)
    lines: list[ft.Control] = [named("ruling", ruling, live=True)]
    if beneath:
        gold = pen.write(
            beneath,
            size,
            width,
            ink if fill else theme.GOLD,
            theme.STRONG,
            height=height - room,
            lines=3,
            centre=True,
            least=9,
        )
        lines.append(named(id, gold, live=True))
    words = ft.Column(
        lines, spacing=1, tight=True, width=width, horizontal_alignment=ft.CrossAxisAlignment.STRETCH
    )
    padding = ft.Padding.symmetric(horizontal=6, vertical=margin)
    return facing(ft.Container(words, bgcolor=fill, border_radius=12, padding=padding), box)
