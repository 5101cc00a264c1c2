"""The thirteen ranks and the joker, laid out to be tapped."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from math import ceil

import flet as ft

from companion.referee import Card, Rules
from companion.referee.cards import JOKER_RANK, rank_text
from companion.referee.twists import EVERY_RANK
from companion.views.runtime.device import Device
from companion.views.runtime.guard import cached_part
from companion.views.runtime.screen import READING_WIDTH
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, tappable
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


def _columns(device: Device) -> int:
    return 7 if device.width >= READING_WIDTH else 5


def _face(rank: int, power: Power, used: bool, height: float, scale: float, whole: bool = True) -> ft.Control:
    """A joker that is left in the box is faded."""
    return ft.Container(
        card_face(Card(rank), height, scale, power, far_corner=whole), opacity=1 if used else 0.45
    )


def _is_used(rules: Rules, rank: int) -> bool:
    return rank != JOKER_RANK or bool(rules.jokers)


def what_each_does(device: Device, rules: Rules, pick: OnRank, room: tuple[float, float]) -> ft.Control:
    """Every card, as large as the `room` allows. Pass the same `pick` each time."""
    t, scale = device.t, device.text_scale

    def height_in(columns: int) -> float:
        rows = ceil(len(EVERY_RANK) / columns)
        return min(((room[0] + _GAP) / columns - _GAP) / ASPECT, (room[1] + _GAP) / rows - _GAP, _HIGHEST)

    columns = max(
        (one for one in (4, 5, 7, 14) if room[0] / one >= theme.TARGET * scale or one == 4), key=height_in
    )
    height = max(height_in(columns), _LOWEST * scale)
    box = min(room[0] / columns, height * 0.9 + _GAP), height
    cells = [
        _captioned(
            t,
            rank,
            power_of(rules, rank),
            tuple(captions(t, rules, rank)),
            _is_used(rules, rank),
            pick,
            box,
            scale,
        )
        for rank in EVERY_RANK
    ]
    rows: list[ft.Control] = [
        ft.Row(cells[start : start + columns], spacing=0, tight=True)
        for start in range(0, len(cells), columns)
    ]
    return centred(rows, _GAP)


def labelled_card(
    rank: int, power: Power, words: Sequence[str], used: bool, box: tuple[float, float], scale: float
) -> ft.Control:
    """A card with a ribbon across its foot, in its power's colour, which says what it does."""
    width, height = box
    parts = [_face(rank, power, used, height, scale, whole=not words)]
    if words:
        size = min(max(height * 0.12, 12 * scale), height * 0.56 / len(words))
        lines = [
            Pen(scale).write(
                word,
                size,
                min(width - 8, height * ASPECT),
                theme.CARD,
                theme.STRONG,
                lines=2,
                height=size * 2.1,
                centre=True,
            )
            for word in words
        ]
        ribbon = ft.Container(
            centred(lines),
            bgcolor=EMBLEMS[power].colour if used else theme.TRAY,
            border_radius=6,
            padding=ft.Padding.symmetric(vertical=2),
            width=min(width - 4, height * ASPECT + 6),
            bottom=0,
        )
        parts.append(ribbon)
    return layers(parts, width=width, height=height, alignment=ft.Alignment.CENTER)


@cached_part
def _captioned(
    t: Translator,
    rank: int,
    power: Power,
    words: tuple[str, ...],
    used: bool,
    pick: OnRank,
    box: tuple[float, float],
    scale: float,
) -> ft.Control:
    return tappable(
        labelled_card(rank, power, words, used, box, scale),
        partial(pick, rank),
        id=f"card-{rank_text(rank)}",
        label=f"{rank_name(t, rank)}: {', '.join(words) or t('ordinary')}",
        border_radius=8,
    )


def rank_picker(
    device: Device, rules: Rules, ranks: Sequence[int], chosen: Collection[int], pick: OnRank
) -> ft.Control:
    """Cards to choose among. A chosen one is framed and ticked."""
    faces = {rank: card_face(Card(rank), 42, device.text_scale, power_of(rules, rank)) for rank in ranks}
    cells = [_key(device.t, faces[rank], rank, rank in chosen, partial(pick, rank), "pick") for rank in ranks]
    return grid(cells, _columns(device), 3)


def rank_strip(device: Device, rules: Rules, shown: int, pick: OnRank) -> ft.Control:
    """From edge to edge under a card's page, so that the next card is one tap away."""
    t, scale = device.t, device.text_scale
    cells = [
        _strip_key(
            t,
            rank,
            power_of(rules, rank),
            _is_used(rules, rank),
            bool(captions(t, rules, rank)),
            rank == shown,
            pick,
            scale,
        )
        for rank in EVERY_RANK
    ]
    columns = len(cells) if device.width >= len(cells) * theme.TARGET + 8 else len(cells) // 2
    return ft.Container(
        grid(cells, columns, 0),
        bgcolor=theme.TRAY,
        width=min(device.width, columns * 60 if columns == len(cells) else READING_WIDTH),
        border_radius=ft.BorderRadius.only(top_left=14, top_right=14),
        padding=4,
    )


@cached_part
def _strip_key(
    t: Translator, rank: int, power: Power, used: bool, special: bool, shown: bool, pick: OnRank, scale: float
) -> ft.Control:
    colour = EMBLEMS[power].colour if special and used else None
    face = _face(rank, power, used, 40, scale)
    band = ft.Container(bgcolor=colour, height=4, left=0, right=0, bottom=0, border_radius=2)
    return _key(t, layers([face, band]), rank, shown, partial(pick, rank), "card", tick=False)


def _key(
    t: Translator, face: ft.Control, rank: int, chosen: bool, on_tap: Action, kind: str, *, tick: bool = True
) -> ft.Control:
    parts = [face, ft.Icon(ft.Icons.CHECK, size=16, color=theme.CARD)] if chosen and tick else [face]
    return tappable(
        ft.Row(parts, spacing=1, alignment=ft.MainAxisAlignment.CENTER),
        on_tap,
        id=f"{kind}-{rank_text(rank)}",
        label=rank_name(t, rank),
        selected=chosen,
        height=theme.TARGET + 2,
        bgcolor="#29FFFFFF" if chosen else None,
        border=ft.Border.all(2, theme.CARD if chosen else ft.Colors.TRANSPARENT),
        border_radius=10,
    )
