"""The middle of the felt: the pile, whose turn it is, and the latest ruling."""

import re
from typing import NamedTuple

import flet as ft

from companion.app.table.model import Banner, Link, Pile, Wordings
from companion.views.screens.table.kept import passing, recurring
from companion.views.screens.table.layout import GAP, Layout
from companion.views.screens.table.lettering import Fit, first_fit, lettering, name_fit
from companion.views.screens.table.pile import CAPTION, pile_part, pile_width
from companion.views.widgets import theme
from companion.views.widgets.basics import KeyMeaning, named, tappable
from companion.views.widgets.fitting import LEADING, broken, ems
from companion.views.widgets.glyphs import HOLDING

TONES = {
    "quiet": (None, theme.FELT_MUTED),
    "event": (theme.CARD, theme.CARD_INK),
    "burn": (theme.FIRE, theme.ON_FIRE),
    "winner": (theme.SEAT, theme.GOLD),
    "refusal": (theme.WARNING, theme.ON_WARNING),
}
SIGNS = {"burn": "🔥 ", "winner": "👑 "}
_FLARE = ft.Animation(450, ft.AnimationCurve.ELASTIC_OUT)
_OWN_TURN = ft.Border.all(3, theme.GOLD)
_CENTRED = ft.CrossAxisAlignment.CENTER
_ROOM_FOR_A_NAME_ABOVE = 150


class Boxes(NamedTuple):
    """How the banner divides its room. The name lies above the pile where there is room, else beside it."""

    above: bool
    card: float
    name: tuple[float, float]
    hint: tuple[float, float]
    hint_size: float
    line: tuple[float, float]
    line_size: float


def boxes(sizes: Layout) -> Boxes:
    scale, width = sizes.type.scale, sizes.felt_width - 2 * GAP
    height = sizes.banner_height / scale
    line_size = 14 if height < 200 else 16 if height < 420 else 21
    line_height = (theme.TARGET if height < 200 else line_size * 3.4 + 8) * scale**1.5
    room, inner = sizes.banner_height - line_height - 8, width - 16
    above = room / scale >= _ROOM_FOR_A_NAME_ABOVE
    hint_size = min(max(room / scale * 0.085, 15), 26) * scale
    if above:
        card = round(min(room * 0.56 - CAPTION, inner * 0.3, 190))
        name = inner, min(room - card - CAPTION - 8, 170)
        hint_size *= 1.1
        hint = min(inner - pile_width(card) - 10, hint_size * 9), card
    else:
        card = round(min(room - CAPTION, inner * 0.2))
        hint = inner - pile_width(card) - 6, hint_size * LEADING * (2 if room / scale > 84 else 1)
        name = hint[0], room - hint[1] - 2
    return Boxes(above, card, name, hint, hint_size, (width, line_height), line_size * scale)


@passing
def banner(model: Banner, pile: Pile, sizes: Layout, motion: bool) -> tuple[ft.Control, ...]:
    box, scale = boxes(sizes), sizes.type.scale
    turn, hint = _turn(model.name, box, scale), _hint(model.hint, model.own_turn, box, scale)
    cards = pile_part(pile, box.card, scale)
    middle: ft.Control
    if box.above:
        # Both boxes keep their size, so that the pile stays still from one name to the next.
        name_box = ft.Container(turn, height=box.name[1], alignment=ft.Alignment.CENTER)
        beneath = ft.Row([cards, hint], spacing=10, tight=True)
        middle = ft.Column([name_box, beneath], spacing=6, tight=True, horizontal_alignment=_CENTRED)
    else:
        words = ft.Column(
            [turn, hint], spacing=2, tight=True, width=box.name[0], horizontal_alignment=_CENTRED
        )
        middle = ft.Row([cards, words], spacing=6, tight=True)
    edge = _OWN_TURN if model.own_turn else None
    parts: list[ft.Control] = [
        ft.Container(middle, expand=True, alignment=ft.Alignment.CENTER, border=edge, border_radius=14),
        _line(model._replace(name=(), hint="", own_turn=False), box, scale, motion),
    ]
    return tuple(parts)


@recurring
def _turn(name: Wordings, box: Boxes, scale: float) -> ft.Control:
    large = lettering(name_fit(name, 130, *box.name), theme.GOLD, theme.DISPLAY, scale)
    return named("turn", large, live=True)


@recurring
def _hint(hint: str, own_turn: bool, box: Boxes, scale: float) -> ft.Control:
    words = lettering(_hint_fit(hint, box), theme.ON_FELT, None, scale)
    words.width = box.hint[0]
    return named("your-turn" if own_turn else "hint", words)


def _hint_fit(hint: str, box: Boxes) -> Fit:
    """A hint that must break does so between its parts, and drops its lead-in before it is cut."""
    width, height = box.hint
    lines, gist = min(int(height / (box.hint_size * LEADING)), 3), hint.rpartition(": ")[2]
    if ems(hint, theme.BODY) * box.hint_size > width:
        splits = (re.split(f"(?<=[{marks}]) ", hint) for marks in (":!,", ":!", ","))
        hint = "\n".join(next((parts for parts in splits if 1 < len(parts) <= lines), [hint]))
    return first_fit((hint, gist), theme.BODY, (box.hint_size, 10), width, height, lines=3)


def line_fits(model: Banner, box: Boxes) -> tuple[Fit, Fit | None]:
    """The ruling, and the reminder or legend in what room that leaves. A long one shrinks."""
    line, (width, height) = model.line, box.line
    width, height = width - 12 - (theme.TARGET - 6 if model.why else 0), height - 3
    shown = SIGNS.get(line.tone, "") + line.text
    font, size = (
        theme.BODY if line.tone == "quiet" else theme.STRONG,
        box.line_size + 3 * (line.tone in SIGNS),
    )
    legend = "    ".join(map(" ".join, zip(HOLDING, model.legend, strict=True))) if model.legend else ""
    beneath = model.reminder or legend
    if not beneath:
        return first_fit((shown,), font, (size, 10), width, height, lines=4), None
    ruling = first_fit((shown,), font, (size - 1, 10), width, height * 0.6, lines=2)
    left = height - len(broken(shown, font, ruling.size, width)) * ruling.size * LEADING
    return ruling, first_fit((beneath,), theme.BODY, (box.line_size - 1, 11), width, left, lines=3)


@passing
def _line(model: Banner, box: Boxes, scale: float, motion: bool) -> ft.Control:
    tone, height = model.line.tone, box.line[1]
    fill, ink = TONES[tone]
    ruling, beneath = line_fits(model, box)
    lines: list[ft.Control] = [
        named("ruling", lettering(ruling, ink, None if tone == "quiet" else theme.STRONG, scale), live=True)
    ]
    if beneath:
        soft = theme.GOLD if model.reminder and tone == "quiet" else ink
        lines.append(named("reminder" if model.reminder else "legend", lettering(beneath, soft, None, scale)))
    words = ft.Column(
        lines, spacing=1, tight=True, expand=True, horizontal_alignment=ft.CrossAxisAlignment.STRETCH
    )
    parts: list[ft.Control] = [words]
    if model.why:
        icon, show = ft.Icon(ft.Icons.HELP_OUTLINE, color=ink, size=22), KeyMeaning(Link("why"))
        parts.append(tappable(icon, show, id="why", label=model.why, width=theme.TARGET, height=height))
    flares = motion and tone in SIGNS
    return ft.Container(
        ft.Row(parts, spacing=0),
        height=height,
        bgcolor=fill,
        border_radius=12,
        padding=ft.Padding.only(left=6, right=0 if model.why else 6),
        scale=1.02 if flares else 1,
        animate_scale=_FLARE if flares else None,
    )
