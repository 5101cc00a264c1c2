"""The pile, and how it moves. A card flies in, and the pile is swept to whoever takes it, or burns.

Each motion takes one update: an empty box already waits where it starts, and the phone animates the change.
"""

from typing import NamedTuple

import flet as ft

from companion.app.table.model import Pile, PileCard, SeatButton, TableModel
from companion.views.widgets import theme
from companion.views.widgets.basics import described, unspoken
from companion.views.widgets.boxes import Box, facing, layers, moving, placed, square
from companion.views.widgets.faces import face
from companion.views.widgets.kept import keep_few, keep_many
from companion.views.widgets.pen import Pen
from companion.views.widgets.playing_cards import (
    ASPECT,
    BODY,
    GLASS,
    card_back,
    card_face,
    card_space,
    picture,
)

Spot = tuple[float, float]
_Curve = ft.AnimationCurve
# In card heights: how much of a covered card shows, and how far a see-through one lies aside.
_EDGE, _ASIDE = 0.2, 0.34
_HEAPS = {cards: f"art/heap-{cards}.webp" for cards in (20, 12, 7, 3, 1)}
_RING, GLOW, _SPARKS = "art/ring.webp", "art/glow.webp", "art/sparks.webp"
# Each layer of a fire flares for so many milliseconds. As they differ, it flickers.
_FIRE = {_SPARKS: 1300, "art/fire-1.webp": 1500, "art/fire-2.webp": 1150, "art/fire-3.webp": 850}
_LARGEST_FIRE = 24


class Place(NamedTuple):
    """The middle of the pile, and the height of a card. With `marks`, it is read from any side."""

    centre: Spot
    card: float
    scale: float
    motion: bool
    marks: bool


def place_in(box: Box, beside_draw: bool, scale: float, motion: bool, marks: bool) -> Place:
    """A draw pile lies on the left, and may push it aside."""
    card = round(min(box.height * 0.86, box.width / (1.86 if beside_draw else 1.5), 300))
    x, y = box.centre
    return Place(
        (max(x, box.x + 1.12 * card) if beside_draw else x, y - card * 0.02), card, scale, motion, marks
    )


@keep_many
def preloaded() -> ft.Control:
    """Too small to see. A picture that is first fetched when it is needed would miss its motion."""
    sources = (BODY, GLASS, _RING, *_FIRE, *_HEAPS.values())
    return layers(placed(None, Box(0, 0, 0.1, 0.1), image=picture(source)) for source in sources)


@keep_few
def ground(pile: Pile, at: Place, bare: bool) -> ft.Control:
    """What lies still: the draw pile, and the outline of where a pile would be if the felt is `bare`."""
    x, y = at.centre
    parts = [placed(card_space(at.card) if bare else None, _card_box(at.centre, at.card))]
    if pile.draw:
        height = max(at.card * 0.4, 32)
        back = _card_box((x - at.card * 0.79 - height * ASPECT / 2, y - 6), height)
        beneath = back.part(-6, height + 1, back.width + 12, height * 0.3 + 4)
        count = Pen(at.scale).write(pile.draw, max(height * 0.18, 11), beneath.width, theme.FELT_MUTED)
        parts += [placed(card_back(height), back), facing(count, beneath)]
    return placed(unspoken(layers(parts)), Box(0, 0, x * 2, y * 2))


@keep_few
def spoken(words: str, at: Place) -> ft.Control:
    return placed(described(words, ft.Container(), "pile"), _card_box(at.centre, at.card))


def _card_box(centre: Spot, height: float) -> Box:
    width = height * ASPECT
    return Box(round(centre[0] - width / 2, 1), round(centre[1] - height / 2, 1), width, height)


@keep_few
def heap(
    pile: Pile,
    at: Place,
    next_from: Spot | None,
    to: Spot | None = None,
    burns: bool = False,
    refused: PileCard | None = None,
) -> ft.Control:
    """The cards. The next one waits unseen at its player. A pile that goes `to` a seat shrinks into it."""
    here = _card_box(at.centre, at.card)
    buried = pile.size - len(pile.top)
    source = next((source for cards, source in _HEAPS.items() if buried >= cards), None)
    under = square((here.width / 2, at.card * 0.55), at.card * 1.56)
    cards = [placed(None, under, image=picture(source) if source else None, key="buried")]
    steps = [0.0]
    for beneath, one in zip(pile.top, pile.top[1:], strict=False):
        steps.append(steps[-1] + (_ASIDE if one.clear and not beneath.clear else _EDGE))
    for one, step, above in zip(pile.top, steps, (*pile.top[1:], None), strict=False):
        # The card beneath the top is in full view until that one has landed.
        covered = above is not None and not above.clear and above is not pile.top[-1]
        aside = (step - steps[-1] / 2) * min(1, 3 * _EDGE / (steps[-1] or 1))
        front = _face(one._replace(place=0), at, covered)
        cards.append(_card(one.place, front, (aside * at.card, aside**2 * at.card * 0.3), aside * 0.5, 1, at))
    if refused:
        cards.append(_card(pile.size, _crossed(refused, at), (at.card * 0.48, at.card * 0.16), 0.3, 0.62, at))
    elif next_from and at.motion:
        offset = next_from[0] - at.centre[0], next_from[1] - at.centre[1]
        cards.append(_card(pile.size, None, offset, -0.9, 0.2, at))
    sweep = moving(520, _Curve.EASE_IN_CUBIC, at.motion)
    return placed(
        layers(cards),
        _card_box(to, at.card) if to else here,
        key=f"pile-{pile.number}",
        scale=0 if to else 1,
        opacity=0 if burns else 1,
        animate_position=sweep if to else None if not at.motion else _STILL,
        animate_scale=sweep,
        animate_opacity=moving(1300 if burns else 1, _Curve.EASE_IN_QUART, at.motion),
    )


_STILL = ft.Animation(1)


@keep_many
def _face(one: PileCard, at: Place, covered: bool) -> ft.Control:
    return card_face(one.card, at.card, at.scale, one.power, covered=covered, clear=one.clear, marks=at.marks)


def _crossed(one: PileCard, at: Place) -> ft.Control:
    side = at.card * 0.42
    cross = placed(
        ft.Icon(ft.Icons.CLOSE, color=theme.CARD, size=side * 0.8),
        square((at.card * ASPECT * 0.86, side * 0.3), side),
        bgcolor=theme.CARD_RED,
        border_radius=side,
        alignment=ft.Alignment.CENTER,
    )
    return layers([card_face(one.card, at.card, at.scale, one.power, marks=at.marks), cross])


def _card(
    place: int, front: ft.Control | None, offset: Spot, angle: float, size: float, at: Place
) -> ft.Container:
    flight = moving(280, _Curve.EASE_OUT_CUBIC, at.motion)
    return placed(
        front,
        Box(round(offset[0], 1), round(offset[1], 1), at.card * ASPECT, at.card),
        key=f"card-{place}",
        rotate=round(angle, 3),
        scale=size,
        animate_position=flight,
        animate_rotation=flight,
        animate_scale=flight,
    )


@keep_many
def fire(cards: int, count: str, at: Place) -> ft.Control:
    """As large as the pile was. It flares up, and then stands until the next play."""
    side = at.card * (1.15 + 1.05 * min(cards, _LARGEST_FIRE) / _LARGEST_FIRE)
    box = square((at.centre[0], at.centre[1] + at.card * 0.6 - side / 2), side)
    flames: list[ft.Control] = [
        ft.Container(
            width=side,
            height=side,
            image=picture(source) if cards else None,
            scale=ft.Scale(1 if cards else 0.1, alignment=ft.Alignment.BOTTOM_CENTER),
            animate_scale=moving(milliseconds if cards else 1, _Curve.ELASTIC_OUT, at.motion),
        )
        for source, milliseconds in _FIRE.items()
    ]
    if cards > 1 and count:
        number = Pen(at.scale).write(count, side * 0.11, side * 0.42, theme.BURNT_FELT, theme.DISPLAY)
        flames.append(placed(number, Box(0, side * 0.74, side, side * 0.2), alignment=ft.Alignment.CENTER))
    return placed(layers(flames), box)


@keep_many
def turning_ring(shown: bool, clockwise: bool, at: Place) -> ft.Control:
    """Arrows that spin round the pile when the direction changes."""
    arrows = ft.Container(
        image=picture(_RING) if shown else None,
        rotate=0 if shown else -4,
        animate_rotation=moving(900 if shown else 1, _Curve.EASE_OUT_CUBIC, at.motion),
    )
    mirror = ft.Scale(scale_x=1 if clockwise else -1, scale_y=0.64)
    return placed(arrows, square(at.centre, at.card * 1.75), scale=mirror)


@keep_many
def going_out(seat: SeatButton | None, at: Place) -> ft.Control:
    """Their face springs up over the pile and fades. The first one out wears a crown."""
    side, content = at.card * 0.76, None
    if seat and at.motion:
        worn = seat.face._replace(hat="👑" if seat.place == 1 else "🎉")
        sparks = placed(None, square((side / 2, side / 2), side * 2.4), image=picture(_SPARKS))
        content = layers([sparks, face(worn, side, at.scale)])
    return placed(
        content,
        square((at.centre[0], at.centre[1] + at.card * 0.1), side),
        key="going-out",
        scale=1 if content else 0.1,
        opacity=0 if content else 1,
        animate_scale=moving(900 if content else 1, _Curve.ELASTIC_OUT, at.motion),
        animate_opacity=moving(1600 if content else 1, _Curve.EASE_IN_EXPO, at.motion),
    )


def piles(model: TableModel, at: Place, next_from: Spot, taken_to: Spot | None) -> list[ft.Control]:
    """The pile that has just gone, and the one that lies there now."""
    lying = heap(model.pile, at, next_from, refused=model.refused)
    if model.gone and at.motion:
        return [heap(model.gone.pile, at, None, taken_to, burns=model.gone.taker is None), lying]
    return [lying]
