"""The top of the pile, drawn so that the card to beat stands out."""

import flet as ft

from companion.app.table.model import Pile
from companion.views.screens.table.kept import passing, recurring
from companion.views.screens.table.lettering import first_fit, lettering
from companion.views.widgets import theme
from companion.views.widgets.basics import described
from companion.views.widgets.playing_cards import ASPECT, card_face, card_space

CAPTION = 16
# In card heights: how much of a covered card shows, and how far a see-through one lies aside.
_EDGE = 0.26
_CLEAR_EDGE = 0.18
_ASIDE = 0.6
_WIDTH = ASPECT + 3 * _EDGE
_card_face = recurring(card_face)


def pile_width(card_height: float) -> float:
    return max(card_height * _WIDTH, 84)


@passing
def pile_part(pile: Pile, height: float, scale: float, marks: bool = False) -> ft.Control:
    clear = pile.clear[-2:]
    solid = pile.solid[-1:] if clear else pile.solid
    lefts = [place * _EDGE for place in range(len(solid))]
    aside = lefts[-1] + _ASIDE if solid else 0
    lefts += [aside + place * _CLEAR_EDGE for place in range(len(clear))]
    width = pile_width(height)
    margin = (width - height * (ASPECT + max(lefts, default=0))) / 2
    cards = [
        ft.Container(
            _card_face(card, height, scale, clear=place >= len(solid), marks=marks),
            left=margin + left * height,
        )
        for place, (card, left) in enumerate(zip((*solid, *clear), lefts, strict=True))
    ]
    size = first_fit((pile.caption,), theme.BODY, (11 if height < 100 else 13, 8), width, CAPTION, lines=1)
    caption = lettering(size, theme.FELT_MUTED, None, scale)
    caption.left, caption.right, caption.bottom = 0, 0, 0
    drawn = ft.Stack(
        [*(cards or [card_space(height)]), caption],
        width=width,
        height=height + (CAPTION if pile.caption else 2),
    )
    return described(pile.spoken, drawn, "pile")
