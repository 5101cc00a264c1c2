"""The pile, and how it moves. A card flies in, and the pile is swept to whoever takes it, or burns.

Each motion takes one update: an empty box already waits where it starts, and the phone animates the change.
"""

from itertools import pairwise
from typing import NamedTuple

import flet as ft

from companion.app.table.model import PileCard, PileModel, SeatButton
from companion.views.widgets import theme
from companion.views.widgets.basics import described, keep_few, keep_many, unspoken
from companion.views.widgets.boxes import Box, facing, layers, moving, placed, square
from companion.views.widgets.faces import face
from companion.views.widgets.pen import Pen
from companion.views.widgets.playing_cards import (
    ASPECT,
    BODY,
    CLEAR,
    card_back,
    card_face,
    card_space,
    picture,
)

Spot = tuple[float, float]
_Curve = ft.AnimationCurve
# In card heights: how far right the top card lies, and how much shows of each beneath it.
_TOP, _EDGE = 0.15, 0.19
_NOTHING = layers([])
_HEAPS = {cards: f"art/heap-{cards}.webp" for cards in (20, 12, 7, 3, 1)}
_RING, GLOW, _SPARKS = "art/ring.webp", "art/glow.webp", "art/sparks.webp"
# Each layer of a fire flares for so many milliseconds. As they differ, it flickers.
_FIRE = {_SPARKS: 1300, "art/fire-1.webp": 1500, "art/fire-2.webp": 1150, "art/fire-3.webp": 850}
_LARGEST_FIRE = 24


class PilePlace(NamedTuple):
    """The middle of the pile, and the height of a card. With `marks`, it is read from any side."""

    centre: Spot
    card: float
    scale: float
    motion: bool
    marks: bool


class Source(NamedTuple):
    """Where a player's cards come from."""

    seat: int | None
    spot: Spot


class _CardPose(NamedTuple):
    """A card's distance from the middle of the pile, its tilt and its size."""

    x: float
    y: float
    angle: float
    size: float = 1


def place_in(box: Box, beside_draw: bool, scale: float, motion: bool, marks: bool) -> PilePlace:
    """Where the pile lies in its box. A draw pile lies on the left, and may push it aside."""
    card = round(min(box.height * 0.86, box.width / (1.98 if beside_draw else 1.8), 300))
    x, y = box.centre
    if beside_draw:
        x = max(x, box.x + max(1.26 * card, 0.9 * card + 26))
    return PilePlace((x, y - card * 0.02), card, scale, motion, marks)


@keep_many
def preloaded() -> ft.Control:
    """Every picture, too small to see. One that was first fetched when needed would miss its motion."""
    sources = (BODY, CLEAR, _RING, *_FIRE, *_HEAPS.values())
    return layers(placed(None, Box(0, 0, 0.1, 0.1), image=picture(source)) for source in sources)


@keep_few
def ground(draw: str, at: PilePlace, bare: bool) -> ft.Control:
    """What lies still: the draw pile, and the outline of where a pile would be if the felt is `bare`."""
    x, y = at.centre
    parts = [placed(card_space(at.card) if bare else None, _card_box(at.centre, at.card))]
    if draw:
        height = max(at.card * 0.4, 32)
        back = _card_box((x - at.card * 0.9 - height * ASPECT / 2, y - 6), height)
        beneath = back.part(-6, height + 1, back.width + 12, height * 0.3 + 4)
        count = Pen(at.scale).write(draw, max(height * 0.18, 11), beneath.width, theme.FELT_MUTED)
        parts += [placed(card_back(height), back), facing(count, beneath)]
    return placed(unspoken(layers(parts)), Box(0, 0, x * 2, y * 2))


@keep_few
def spoken(words: str, at: PilePlace) -> ft.Control:
    return placed(described(words, ft.Container(), "pile"), _card_box(at.centre, at.card))


def _card_box(centre: Spot, height: float) -> Box:
    width = height * ASPECT
    return Box(round(centre[0] - width / 2, 1), round(centre[1] - height / 2, 1), width, height)


@keep_few
def heap(
    pile: PileModel, at: PilePlace, up: Source | None, to: Spot | None = None, burns: bool = False
) -> ft.Control:
    """The cards. The next one waits unseen at whoever is `up`. A pile that goes `to` a seat shrinks into it.

    Flet builds anew all that lies inside whatever moves, and every part of a list that grows. So only the
    top card moves, in a box of its own, and the others are places that stay and show another rank.
    """
    here = _card_box(at.centre, at.card)
    flying: list[ft.Control] = [_NOTHING, _NOTHING]
    if top := next(reversed(pile.top), None):
        landed = _card(_face(top, at), _fanned(_TOP, at), at, f"card-{top.place}-{pile.laid_by}")
        flying[top.place % 2] = layers([landed])
    if up and at.motion:
        place, (x, y) = top.place + 1 if top else 0, up.spot
        waiting = _CardPose(x - at.centre[0], y - at.centre[1], -0.9, 0.2)
        flying[place % 2] = layers([_card(None, waiting, at, f"card-{place}-{up.seat}")])
    source = next((source for cards, source in _HEAPS.items() if pile.size - len(pile.top) >= cards), None)
    cards = [_buried(source, at), *_beneath_the_top(pile.top, at), *flying]
    sweep = moving(520, _Curve.EASE_IN_CUBIC, at.motion)
    return placed(
        layers(cards),
        _card_box(to, at.card) if to else here,
        key=f"pile-{pile.number}",
        scale=0 if to else 1,
        opacity=0 if burns else 1,
        animate_position=sweep if to else moving(1, _Curve.LINEAR, at.motion),
        animate_scale=sweep,
        animate_opacity=moving(1300 if burns else 1, _Curve.EASE_IN_QUART, at.motion),
    )


@keep_many
def _buried(source: str | None, at: PilePlace) -> ft.Control:
    under = square((at.card * (ASPECT / 2 - 0.08), at.card * 0.55), at.card * 1.56)
    return placed(None, under, image=picture(source) if source else None)


def _beneath_the_top(top: tuple[PileCard, ...], at: PilePlace) -> list[ft.Control]:
    """Three places that fan out to the left. The nearest is in full view until the top card has landed."""
    places = [_still(None, 0, at, False)] * 3
    for depth, (above, one) in enumerate(pairwise(reversed(top)), 1):
        covered = depth > 1 and not above.clear
        places[-depth] = _still(one._replace(place=0), _TOP - depth * _EDGE, at, covered)
    return places


@keep_many
def _still(one: PileCard | None, aside: float, at: PilePlace, covered: bool) -> ft.Control:
    front = one and card_face(
        one.card, at.card, at.scale, one.power, covered=covered, clear=one.clear, marks=at.marks
    )
    return _card(front, _fanned(aside, at), at._replace(motion=False))


def _face(one: PileCard, at: PilePlace) -> ft.Control:
    return _kept_face(one.card, at.card, at.scale, one.power, clear=one.clear, marks=at.marks)


_kept_face = keep_many(card_face)


def _fanned(aside: float, at: PilePlace) -> _CardPose:
    return _CardPose(aside * at.card, aside**2 * at.card * 0.3, aside * 0.5)


def _card(front: ft.Control | None, pose: _CardPose, at: PilePlace, key: str | None = None) -> ft.Container:
    flight = moving(280, _Curve.EASE_OUT_CUBIC, at.motion)
    return placed(
        front,
        Box(round(pose.x, 1), round(pose.y, 1), at.card * ASPECT, at.card),
        key=key,
        rotate=round(pose.angle, 3),
        scale=pose.size,
        animate_position=flight,
        animate_rotation=flight,
        animate_scale=flight,
    )


@keep_many
def refused(one: PileCard | None, at: PilePlace) -> ft.Control:
    """A card that was turned away springs up beside the pile, crossed."""
    side, front = at.card * 0.42, None
    if one:
        cross = placed(
            ft.Icon(ft.Icons.CLOSE, color=theme.CARD, size=side * 0.8),
            square((at.card * ASPECT * 0.86, side * 0.3), side),
            bgcolor=theme.CARD_RED,
            border_radius=side,
            alignment=ft.Alignment.CENTER,
        )
        front = layers([_face(one, at), cross])
    return placed(
        front,
        _card_box((at.centre[0] + at.card * 0.36, at.centre[1] + at.card * 0.27), at.card),
        key="refused",
        rotate=0.3,
        scale=0.52 if one else 0.2,
        animate_scale=moving(400 if one else 1, _Curve.ELASTIC_OUT, at.motion),
    )


@keep_many
def fire(cards: int, count: str, at: PilePlace) -> ft.Control:
    """A fire as large as the pile was. It flares up, and then stands until the next play."""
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
def turning_ring(shown: bool, clockwise: bool, at: PilePlace) -> ft.Control:
    """Arrows that spin round the pile when the direction changes."""
    arrows = ft.Container(
        image=picture(_RING) if shown else None,
        rotate=0 if shown else -4,
        animate_rotation=moving(900 if shown else 1, _Curve.EASE_OUT_CUBIC, at.motion),
    )
    mirror = ft.Scale(scale_x=1 if clockwise else -1, scale_y=0.64)
    return placed(arrows, square(at.centre, at.card * 1.75), scale=mirror)


@keep_many
def going_out(seat: SeatButton | None, at: PilePlace) -> ft.Control:
    """The face of whoever goes out springs up over the pile and fades. The first wears a crown."""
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
