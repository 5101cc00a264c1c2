"""Cards, drawn. The app sees no suits, so a card shows only its rank."""

import flet as ft

from companion.referee.cards import JOKER_RANK, Card, Cards, rank_text
from companion.views.widgets import theme
from companion.views.widgets.basics import text

ASPECT = 0.72
_EDGE, _CORNER = ft.Border.all(1, theme.CARD_EDGE), ft.Alignment(-0.8, -0.9)
_GLASS = "#26FFFFFF"


def marked(rank: str, size: float, colour: str) -> ft.Text:
    """A rank that is read from any side. A 6 and a 9 stand on a line, and have a dot."""
    unsure = rank in ("6", "9")
    words = text(f"{rank}." if unsure else rank, size, colour, theme.DISPLAY, lines=1)
    line = ft.TextDecoration.UNDERLINE if unsure else None
    words.style = ft.TextStyle(height=1.1, decoration=line, decoration_color=colour, decoration_thickness=1.6)
    return words


def card_face(
    card: Card,
    height: float,
    scale: float = 1,
    *,
    covered: bool = False,
    left: float | None = None,
    marks: bool = False,
) -> ft.Control:
    """`scale` is the device's text scale, which a drawing must not follow. See `marked` for `marks`."""
    colour = theme.CARD_RED if card.face == JOKER_RANK else theme.CARD_INK
    rank = _printed(card)
    size = height * (0.24 if covered else 0.5) * (0.85 if len(rank) > 1 else 1) / scale
    face: ft.Control = (
        marked(rank, size, colour) if marks else text(rank, size, colour, theme.DISPLAY, lines=1)
    )
    if card.wild:
        star = text("★", height * 0.2 / scale, colour, lines=1)
        centred = ft.CrossAxisAlignment.CENTER
        face = ft.Column([face, star], spacing=-height * 0.12, tight=True, horizontal_alignment=centred)
    return ft.Container(
        face,
        left=left,
        width=height * ASPECT,
        height=height,
        bgcolor=theme.CARD,
        border=_EDGE,
        border_radius=height / 10,
        alignment=_CORNER if covered else ft.Alignment.CENTER,
    )


def clear_card(card: Card, height: float, scale: float, left: float, marks: bool = False) -> ft.Control:
    """A see-through card: the one beneath shows through it."""
    rank = _printed(card)
    size = height * 0.26 * (0.85 if len(rank) > 1 else 1) / scale
    return ft.Container(
        marked(rank, size, theme.ON_FELT)
        if marks
        else text(rank, size, theme.ON_FELT, theme.DISPLAY, lines=1),
        left=left,
        width=height * ASPECT,
        height=height,
        bgcolor=_GLASS,
        border=ft.Border.all(1.5, theme.CARD_EDGE),
        border_radius=height / 10,
        alignment=ft.Alignment(0.8, -0.9),
    )


def card_space(height: float, left: float) -> ft.Control:
    """Where a pile would lie."""
    edge = ft.Border.all(1.5, theme.FELT_MUTED)
    return ft.Container(
        left=left, width=height * ASPECT, height=height, border=edge, border_radius=height / 10
    )


def _printed(card: Card) -> str:
    return "★" if card.rank == JOKER_RANK else rank_text(card.rank)


def card_row(cards: Cards, height: float, scale: float = 1) -> ft.Control:
    """Side by side."""
    return ft.Row([card_face(card, height, scale) for card in cards], spacing=3, tight=True)


def fan_width(height: float, shown: int) -> float:
    return height * (ASPECT + 0.3 * (shown - 1))


def card_fan(cards: Cards, height: float, scale: float = 1, shown: int = 4) -> ft.Control:
    """The top of a pile, overlapping, in a space that stays the same size."""
    top = cards[-shown:]
    width = fan_width(height, shown)
    margin = (width - fan_width(height, max(len(top), 1))) / 2
    faces = [
        card_face(card, height, scale, covered=place < len(top) - 1, left=margin + place * height * 0.3)
        for place, card in enumerate(top)
    ]
    return ft.Stack(faces or [card_space(height, margin)], width=width, height=height)
