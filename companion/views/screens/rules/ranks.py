"""The thirteen ranks and the joker, laid out to be tapped."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

import flet as ft

from companion.referee import Card, Rules
from companion.referee.cards import JOKER_RANK, rank_text
from companion.referee.twists import EVERY_RANK
from companion.views.runtime.device import Device
from companion.views.runtime.guard import cached_part
from companion.views.runtime.screen import READING_WIDTH
from companion.views.widgets import theme
from companion.views.widgets.basics import panel, tappable
from companion.views.widgets.boxes import layers
from companion.views.widgets.buttons import grid
from companion.views.widgets.felt import centred
from companion.views.widgets.pen import Pen
from companion.views.widgets.playing_cards import ASPECT, EMBLEMS, card_face
from companion.wording.cards import rank_name
from companion.wording.rules.effects import Power, power_of
from companion.wording.rules.sheet import captions
from companion.wording.translator import Translator

OnRank = Callable[[int], object]
_GAP = 6
_LOWEST, _HIGHEST = 56, 150


class RankLook(NamedTuple):
    """How a rank is drawn under some rules. `words` say what it does."""

    rank: int
    power: Power
    words: tuple[str, ...]
    in_deck: bool


def look_of(t: Translator, rules: Rules, rank: int) -> RankLook:
    in_deck = rank != JOKER_RANK or bool(rules.jokers)
    return RankLook(rank, power_of(rules, rank), tuple(captions(t, rules, rank)), in_deck)


def _face(look: RankLook, height: float, scale: float, far_corner: bool = True) -> ft.Control:
    face = card_face(Card(look.rank), height, scale, look.power, far_corner=far_corner)
    return ft.Container(face, opacity=1 if look.in_deck else 0.45)


def labelled_card(look: RankLook, width: float, height: float, scale: float) -> ft.Control:
    """A card with a ribbon across its foot, in its power's colour, which says what it does."""
    parts = [_face(look, height, scale, far_corner=not look.words)]
    if look.words:
        size = min(max(height * 0.12, 12 * scale), height * 0.56 / len(look.words))
        pen, room = Pen(scale), min(width - 8, height * ASPECT)
        lines = [
            pen.write(word, size, room, theme.CARD, theme.STRONG, lines=2, height=size * 2.1, centre=True)
            for word in look.words
        ]
        ribbon = ft.Container(
            centred(lines),
            bgcolor=EMBLEMS[look.power].colour if look.in_deck else theme.TRAY,
            border_radius=6,
            padding=ft.Padding.symmetric(vertical=2),
            width=min(width - 4, height * ASPECT + 6),
            bottom=0,
        )
        parts.append(ribbon)
    return layers(parts, width=width, height=height, alignment=ft.Alignment.CENTER)


def what_each_does(device: Device, rules: Rules, pick: OnRank, width: float, height: float) -> ft.Control:
    """Every card with its ribbon, as large as fits. Pass the same `pick` each time."""
    t, scale = device.t, device.text_scale

    def height_in(columns: int) -> float:
        rows = ceil(len(EVERY_RANK) / columns)
        return min(((width + _GAP) / columns - _GAP) / ASPECT, (height + _GAP) / rows - _GAP, _HIGHEST)

    wide_enough = [count for count in (5, 7, 14) if width / count >= theme.TARGET * scale]
    columns = max([4, *wide_enough], key=height_in)
    high = max(height_in(columns), _LOWEST * scale)
    wide = min(width / columns, high * 0.9 + _GAP)
    cells = [_card_button(t, look_of(t, rules, rank), pick, wide, high, scale) for rank in EVERY_RANK]
    rows = [ft.Row(cells[at : at + columns], spacing=0, tight=True) for at in range(0, len(cells), columns)]
    return centred(rows, _GAP)


@cached_part
def _card_button(
    t: Translator, look: RankLook, pick: OnRank, width: float, height: float, scale: float
) -> ft.Control:
    return tappable(
        labelled_card(look, width, height, scale),
        partial(pick, look.rank),
        id=f"card-{rank_text(look.rank)}",
        label=f"{rank_name(t, look.rank)}: {', '.join(look.words) or t('ordinary')}",
        border_radius=8,
    )


def rank_picker(
    device: Device, rules: Rules, ranks: Sequence[int], chosen: Collection[int], pick: OnRank
) -> ft.Control:
    """A panel of cards to choose among. A chosen one is framed and ticked."""
    cells = []
    for rank in ranks:
        face = card_face(Card(rank), 42, device.text_scale, power_of(rules, rank))
        tick = ft.Icon(ft.Icons.CHECK, size=16, color=theme.CARD, visible=rank in chosen)
        cells.append(_rank_button(device.t, [face, tick], rank, rank in chosen, pick, "pick"))
    return panel(grid(cells, 7 if device.width >= READING_WIDTH else 5, 3), theme.FELT, 6)


def rank_strip(device: Device, rules: Rules, shown: int, pick: OnRank) -> ft.Control:
    """Every rank from edge to edge under a card's page, so that the next card is one tap away."""
    t, scale = device.t, device.text_scale
    cells = [_strip_button(t, look_of(t, rules, rank), rank == shown, pick, scale) for rank in EVERY_RANK]
    in_one_row = device.width >= len(cells) * theme.TARGET + 8
    return ft.Container(
        grid(cells, len(cells) if in_one_row else len(cells) // 2, 0),
        bgcolor=theme.TRAY,
        width=min(device.width, len(cells) * 60 if in_one_row else READING_WIDTH),
        border_radius=ft.BorderRadius.only(top_left=14, top_right=14),
        padding=4,
    )


@cached_part
def _strip_button(t: Translator, look: RankLook, shown: bool, pick: OnRank, scale: float) -> ft.Control:
    colour = EMBLEMS[look.power].colour if look.words and look.in_deck else None
    band = ft.Container(bgcolor=colour, height=4, left=0, right=0, bottom=0, border_radius=2)
    return _rank_button(t, [layers([_face(look, 40, scale), band])], look.rank, shown, pick, "card")


def _rank_button(
    t: Translator, parts: list[ft.Control], rank: int, chosen: bool, pick: OnRank, id: str
) -> ft.Control:
    return tappable(
        ft.Row(parts, spacing=1, alignment=ft.MainAxisAlignment.CENTER),
        partial(pick, rank),
        id=f"{id}-{rank_text(rank)}",
        label=rank_name(t, rank),
        selected=chosen,
        height=theme.TARGET + 2,
        bgcolor="#29FFFFFF" if chosen else None,
        border=ft.Border.all(2, theme.CARD if chosen else ft.Colors.TRANSPARENT),
        border_radius=10,
    )
