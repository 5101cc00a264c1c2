"""The ring of ranks, which never moves, and the seats round it."""

from math import pi, tau
from typing import Any

import flet as ft

from companion.app.table.chairs import PLACES
from companion.app.table.intents import RankKey, SeatKey
from companion.app.table.model import Button, Keypad, RankButton, SeatButton
from companion.referee.cards import rank_text
from companion.views.screens.middle.geometry import RING_KEYS, Glass, angle_of
from companion.views.screens.table.kept import recurring
from companion.views.screens.table.lettering import first_fit, lettering
from companion.views.screens.table.seats import name_wordings
from companion.views.widgets import theme
from companion.views.widgets.basics import KeyMeaning, not_repeating, tappable, unspoken
from companion.views.widgets.glyphs import HOLDING
from companion.views.widgets.playing_cards import rank_lettering

ORDER = (3, 4, 5, 6, 7, 8, 9, 11, 12, 13, 14, 2, 10)
TAG = 18
_DIM, _DIM_INK = "#14432F", "#8FB3A0"
_CENTRED = ft.CrossAxisAlignment.CENTER


def rank_ring(pad: Keypad, facing: float, sizes: Glass) -> list[ft.Control]:
    keys = {key.rank: key for key in pad.ranks}
    ranks = [
        _rank(keys[rank], place, facing, pad.repeats and keys[rank].repeats, sizes)
        for place, rank in enumerate(ORDER)
    ]
    return [*ranks, _corner(pad.corner, facing, sizes)]


def _along_the_ring(place: int) -> float:
    return round((place + 0.5) * tau / RING_KEYS, 4)


def _key(face: ft.Control, place: int, facing: float, sizes: Glass, **button: Any) -> ft.Semantics:
    turned = ft.Container(
        face, rotate=round(facing - _along_the_ring(place), 4), alignment=ft.Alignment.CENTER
    )
    return tappable(
        turned, width=sizes.key, height=sizes.key, border_radius=sizes.key / 2, ripples=False, **button
    )


@recurring
def _face(rank: int, captions: tuple[str, ...], ink: str, soft: str, size: float, scale: float) -> ft.Control:
    label = rank_lettering(rank_text(rank), size * (0.46 if captions else 0.54) / scale, ink, True)
    if not captions:
        return label
    wordings = (" ".join(captions), captions[0] + " +" * (len(captions) > 1))
    fit = first_fit(wordings, theme.STRONG, (size * 0.19, 8), size * 0.76, size * 0.24, lines=1)
    caption = lettering(fit, soft, theme.STRONG, scale)
    return ft.Column([label, caption], spacing=-size * 0.04, tight=True, horizontal_alignment=_CENTRED)


@recurring
def _rank(key: RankButton, place: int, facing: float, repeats: bool, sizes: Glass) -> ft.Control:
    fill, ink, soft = (theme.CARD, theme.CARD_INK, theme.CARD_RED) if key.lit else (_DIM, _DIM_INK, _DIM_INK)
    if key.only:
        ink = soft = theme.CARD
    button = _key(
        _face(key.rank, (key.only,) if key.only else key.captions, ink, soft, sizes.key, sizes.scale),
        place,
        facing,
        sizes,
        on_tap=KeyMeaning(RankKey(key.rank)),
        id=f"key-{rank_text(key.rank)}",
        label=key.spoken,
        repeats=repeats,
        bgcolor=fill,
        border=ft.Border.all(2, theme.CARD) if key.only else None,
    )
    button = button if repeats else not_repeating(button)
    return sizes.around(button, _along_the_ring(place), sizes.key_radius, (sizes.key, sizes.key))


@recurring
def _corner(corner: Button, facing: float, sizes: Glass) -> ft.Control:
    size, place = sizes.key, len(ORDER)
    fill, ink = (theme.GOLD, theme.ON_GOLD) if corner.strong else (_DIM, _DIM_INK)
    fit = first_fit(corner.words, theme.STRONG, (size * 0.27, 9), size * 0.76, size * 0.66, lines=2)
    words = lettering(fit, ink, theme.STRONG, sizes.scale)
    words.width = size * 0.8
    meaning = KeyMeaning(corner.press)
    button = _key(
        words, place, facing, sizes, on_tap=meaning, id=corner.id, label=corner.words[0], bgcolor=fill
    )
    return sizes.around(button, _along_the_ring(place), sizes.key_radius, (size, size))


@recurring
def seat_key(seat: SeatButton, chair: int, sizes: Glass, answers: bool = True) -> ft.Control:
    """A player in their colour, facing their chair."""
    size, scale, gone = sizes.seat, sizes.scale, seat.look == "gone"
    fill, ink = (
        (theme.SEAT, theme.FELT_MUTED) if gone else (theme.PLAYER_COLOURS[seat.colour], theme.ON_COLOUR)
    )
    status = seat.status
    if seat.counts:
        status = " ".join(f"{picture}{count}" for picture, count in zip(HOLDING, seat.counts, strict=True))
    lines: list[ft.Control] = []
    for wordings, font, share in (
        (name_wordings(seat.name, size - 8), theme.STRONG, 0.26),
        ((status,), theme.BODY, 0.19),
        (seat.standing, theme.BODY, 0.17),
    ):
        if wordings and wordings[0]:
            fit = first_fit(wordings, font, (size * share, 8.5), size - 8, size, lines=1)
            lines.append(lettering(fit, ink, font, scale))
    edge = theme.CARD if seat.look in ("turn", "chosen") else theme.PLAYER_COLOURS[seat.colour]
    button = tappable(
        ft.Column(lines, spacing=1, tight=True, horizontal_alignment=_CENTRED),
        KeyMeaning(SeatKey(seat.seat)) if answers else None,
        id=f"seat-{seat.seat + 1}",
        label=seat.spoken,
        selected=seat.look == "chosen",
        ripples=False,
        width=size,
        height=size,
        bgcolor=fill,
        border=ft.Border.all(3, edge),
        border_radius=size * 0.3,
        alignment=ft.Alignment.CENTER,
    )
    return sizes.around(button, angle_of(chair), sizes.seat_radius, (size, size))


@recurring
def seat_tag(
    name: tuple[str, ...], colour: int, gone: bool, chair: int, room: int, sizes: Glass
) -> ft.Control:
    """A name just inside the ring. `room` is how many places away its nearest neighbour sits."""
    radius = sizes.hub_radius - TAG / 2 - 1
    width = min(2 * pi * (radius - TAG / 2) * room / PLACES, sizes.hub_radius * 0.62)
    fill, ink = (None, _DIM_INK) if gone else (theme.PLAYER_COLOURS[colour], theme.ON_COLOUR)
    fit = first_fit(name_wordings(name, width - 6), theme.STRONG, (12, 8.5), width - 4, TAG, lines=1)
    words = lettering(fit, ink, theme.STRONG, sizes.scale)
    tag = ft.Container(
        words, bgcolor=fill, border_radius=TAG / 2, padding=ft.Padding.symmetric(horizontal=2, vertical=1)
    )
    return sizes.around(unspoken(tag), angle_of(chair), radius, (width, TAG))


@recurring
def skip_mark(chair: int, sizes: Glass) -> ft.Control:
    """Over a player who has just been skipped. It looks the same from every side."""
    size = 30 if not sizes.outside else sizes.seat * 0.45
    radius = sizes.hub_radius - size / 2 - (0 if sizes.outside else TAG - 4)
    mark = ft.Container(
        ft.Icon(ft.Icons.BLOCK, color=theme.ON_FIRE, size=size - 4),
        bgcolor=theme.FIRE,
        border_radius=size,
        padding=2,
    )
    return sizes.around(unspoken(mark), angle_of(chair), radius, (size, size))
