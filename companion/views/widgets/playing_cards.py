"""Cards, drawn. The app sees no suits, so a card shows the emblem and the colour of its power instead."""

from math import pi
from typing import Any, NamedTuple

import flet as ft

from companion.referee import Rules
from companion.referee.cards import JOKER_RANK, Card, Cards, rank_text
from companion.views.widgets import theme
from companion.views.widgets.basics import text
from companion.views.widgets.boxes import layers
from companion.wording.rules.effects import Power, power_of


class Emblem(NamedTuple):
    """A power's symbol, and its colour on a cream card."""

    icon: ft.IconData
    colour: str


_BLUE, _TEAL, _VIOLET, _AMBER, _PINK = "#1259B8", "#00706A", "#6F2DBD", "#8A5200", "#AD1457"
EMBLEMS: dict[Power, Emblem] = {
    "ordinary": Emblem(ft.Icons.CASTLE, theme.CARD_INK),
    "twist": Emblem(ft.Icons.AUTO_AWESOME, _PINK),
    "fits": Emblem(ft.Icons.ALL_INCLUSIVE, _BLUE),
    "barred": Emblem(ft.Icons.BLOCK, theme.CARD_RED),
    "anyone": Emblem(ft.Icons.BOLT, _AMBER),
    "from_above": Emblem(ft.Icons.VERTICAL_ALIGN_BOTTOM, _VIOLET),
    "stays": Emblem(ft.Icons.PUSH_PIN, _TEAL),
    "burns": Emblem(ft.Icons.LOCAL_FIRE_DEPARTMENT, theme.CARD_RED),
    "self": Emblem(ft.Icons.FRONT_HAND, _AMBER),
    "next": Emblem(ft.Icons.REDEEM, _PINK),
    "chosen": Emblem(ft.Icons.REDEEM, _PINK),
    "any": Emblem(ft.Icons.RESTART_ALT, _BLUE),
    "up": Emblem(ft.Icons.ARROW_UPWARD, _VIOLET),
    "down": Emblem(ft.Icons.ARROW_DOWNWARD, _VIOLET),
    "through": Emblem(ft.Icons.VISIBILITY_OFF, _TEAL),
    "again": Emblem(ft.Icons.REPEAT_ONE, _AMBER),
    "pass": Emblem(ft.Icons.ARROW_FORWARD, _AMBER),
    "skip": Emblem(ft.Icons.SKIP_NEXT, _AMBER),
    "reverse": Emblem(ft.Icons.SYNC, _PINK),
    "choose": Emblem(ft.Icons.ADS_CLICK, _TEAL),
}


ASPECT = 0.72
BODY, CLEAR, BACK = (f"art/{name}.webp" for name in ("card", "glass", "back"))
_EDGE = ft.Border.all(1, theme.CARD_EDGE)
_LARGE = 56


def picture(source: str) -> ft.DecorationImage:
    """For a container's `image`. A tilted picture is drawn far faster than a tilted shape."""
    return ft.DecorationImage(src=source, fit=ft.BoxFit.FILL, filter_quality=ft.FilterQuality.LOW)


def rank_lettering(rank: str, size: float, colour: str, marks: bool = False) -> ft.Text:
    """A rank as a card prints it. With `marks`, a 6 and a 9 are underlined, to be read from any side."""
    words = text(rank, size, colour, theme.DISPLAY, centre=True, leading=1.1)
    if marks and rank in ("6", "9"):
        line = ft.TextDecoration.UNDERLINE
        words.style = ft.TextStyle(
            height=1.1, decoration=line, decoration_color=colour, decoration_thickness=1.6
        )
    words.no_wrap = True
    return words


def card_face(
    card: Card,
    height: float,
    scale: float = 1,
    power: Power = "ordinary",
    *,
    covered: bool = False,
    clear: bool = False,
    marks: bool = False,
    far_corner: bool = True,
) -> ft.Container:
    """A card, face up. `scale` is the device's text scale, which a drawing must not follow.

    Of a `covered` card only the corner is drawn. The card beneath shows through a `clear` one.
    """
    icon, colour = EMBLEMS[power]
    icon = ft.Icons.STAR if card.wild else icon
    colour = theme.CARD if clear else theme.CARD_RED if card.face == JOKER_RANK else colour
    rank = "★" if card.rank == JOKER_RANK else rank_text(card.rank)
    width, large = height * ASPECT, height >= _LARGE

    def index(share: float, bare: bool = False, **place: Any) -> ft.Column:
        """The rank, over its emblem unless `bare`. `share` is the rank's part of the card's height."""
        size = height * share
        lettering = rank_lettering(rank, size * (0.84 if rank[1:] else 1) / scale, colour, marks)
        sign = ft.Icon(icon, color=colour, size=size * (0.5 if share > 0.3 else 0.72))
        parts: list[ft.Control] = [lettering] if bare else [lettering, sign]
        return ft.Column(
            parts, spacing=0, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER, **place
        )

    # A power stands in the middle. In the far corner its arrow would point the wrong way.
    plain = power == "ordinary" and not card.wild
    parts: list[ft.Control] = []
    if clear:
        # In the corner that sticks out, so that the card beneath can be read.
        parts.append(index(0.2, left=width - height * 0.19, top=height * 0.05))
    elif large or covered:
        parts.append(index(0.17 if large else 0.26, left=height * 0.055, top=height * 0.05))
    if not (covered or clear):
        parts.append(index(0.4, bare=True) if large and plain else index(0.36 if large else 0.48))
        if large and far_corner:
            parts.append(index(0.17, bare=not plain, right=height * 0.055, bottom=height * 0.06, rotate=pi))
    face = ft.Container(ft.Stack(parts, alignment=ft.Alignment.CENTER), width=width, height=height)
    if large or clear:
        face.image = picture(CLEAR if clear else BODY)
    else:
        face.bgcolor, face.border, face.border_radius = theme.CARD, _EDGE, height / 10
    return face


def card_back(height: float) -> ft.Container:
    return ft.Container(width=height * ASPECT, height=height, image=picture(BACK))


def card_space(height: float) -> ft.Container:
    """An outline where a pile would lie."""
    edge = ft.Border.all(1.5, "#59FFFFFF")
    return ft.Container(width=height * ASPECT, height=height, border=edge, border_radius=height / 10)


def card_row(cards: Cards, height: float, scale: float, rules: Rules) -> ft.Row:
    """Cards side by side."""
    faces: list[ft.Control] = [card_face(card, height, scale, power_of(rules, card.rank)) for card in cards]
    return ft.Row(faces, spacing=3, tight=True)


def fan_width(height: float, shown: int) -> float:
    return height * (ASPECT + 0.3 * (shown - 1))


def card_fan(
    cards: Cards, height: float, scale: float, shown: int = 4, rules: Rules | None = None
) -> ft.Control:
    """The top of a pile, overlapping, in a space that stays the same size."""
    top, width = cards[-shown:], fan_width(height, shown)
    faces = [
        card_face(card, height, scale, power_of(rules, card.rank), covered=place < len(top) - 1)
        for place, card in enumerate(top)
    ] or [card_space(height)]
    for place, face in enumerate(faces):
        face.left = (width - fan_width(height, len(faces))) / 2 + place * height * 0.3
    return ft.Stack([*faces], width=width, height=height)


def spread(cards: list[ft.Container], height: float, angle: float) -> ft.Control:
    """Cards of this height held as in a hand, each turned by `angle` from the one before."""
    for side, card in enumerate(cards, -(len(cards) // 2)):
        card.rotate, card.offset = side * angle, ft.Offset(side * angle * 1.85, side**2 * angle**2 * 0.85)
    width = height * (1 + 0.35 * (len(cards) - 1))
    return layers(cards, width=width, height=height * 1.14, alignment=ft.Alignment.TOP_CENTER)
