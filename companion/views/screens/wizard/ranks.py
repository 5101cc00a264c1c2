"""The thirteen ranks and the joker, laid out to be tapped."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

import flet as ft

from companion.referee import Card, Rules
from companion.referee.cards import JOKER_RANK, rank_text
from companion.referee.twists import EVERY_RANK
from companion.views.runtime.device import Device
from companion.views.runtime.guard import cached_part
from companion.views.runtime.screen import READING_WIDTH
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, tappable, text
from companion.views.widgets.buttons import grid
from companion.views.widgets.fitting import fitted_size
from companion.views.widgets.playing_cards import card_face
from companion.wording.cards import rank_name
from companion.wording.effects import Power, power_of
from companion.wording.sheet import captions
from companion.wording.translator import Translator

Pick = Callable[[int], object]
_MARGINS = 44
"""The page's and the felt's, on both sides."""


def _columns(device: Device) -> int:
    return 7 if device.width >= READING_WIDTH else 5


def _face(rank: int, power: Power, used: bool, height: float, scale: float) -> ft.Control:
    """A joker that is left in the box is faded."""
    return ft.Container(card_face(Card(rank), height, scale, power), opacity=1 if used else 0.45)


def _is_used(rules: Rules, rank: int) -> bool:
    return rank != JOKER_RANK or bool(rules.jokers)


def what_each_does(device: Device, rules: Rules, pick: Pick) -> ft.Control:
    """Each card over a word for each thing that it does. Pass the same `pick` each time."""
    t, columns, scale = device.t, _columns(device), device.text_scale
    width = (min(device.width, READING_WIDTH) - _MARGINS) / columns - 8
    cells: list[ft.Control] = []
    for row in (EVERY_RANK[start : start + columns] for start in range(0, len(EVERY_RANK), columns)):
        said = {rank: tuple(captions(t, rules, rank)) for rank in row}
        box = (width, 51 + 17 * scale * max(1, *map(len, said.values())))
        cells += [
            _captioned(t, rank, power_of(rules, rank), said[rank], _is_used(rules, rank), pick, box, scale)
            for rank in row
        ]
    return grid(cells, columns, 3)


@cached_part
def _captioned(
    t: Translator,
    rank: int,
    power: Power,
    words: tuple[str, ...],
    used: bool,
    pick: Pick,
    box: tuple[float, float],
    scale: float,
) -> ft.Control:
    width, height = box
    colour = theme.GOLD if used else theme.FELT_MUTED
    under = [
        text(word, fitted_size(word, theme.STRONG, 12 * scale, width) / scale, colour, theme.STRONG)
        for word in words
    ]
    return tappable(
        _centred([_face(rank, power, used, 42, scale), *under]),
        partial(pick, rank),
        id=f"card-{rank_text(rank)}",
        label=f"{rank_name(t, rank)}: {', '.join(words) or t('ordinary')}",
        height=height,
        bgcolor=theme.SEAT if words and used else None,
        border_radius=10,
        padding=ft.Padding.only(top=5),
    )


def rank_picker(
    device: Device, rules: Rules, ranks: Sequence[int], chosen: Collection[int], pick: Pick
) -> ft.Control:
    """Cards to choose among. A chosen one is framed and ticked."""
    faces = {rank: card_face(Card(rank), 42, device.text_scale, power_of(rules, rank)) for rank in ranks}
    cells = [_key(device.t, faces[rank], rank, rank in chosen, partial(pick, rank), "pick") for rank in ranks]
    return grid(cells, _columns(device), 3)


def rank_strip(device: Device, rules: Rules, shown: int, pick: Pick) -> ft.Control:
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
        bgcolor=theme.FELT,
        width=min(device.width, columns * 60 if columns == len(cells) else READING_WIDTH),
        border_radius=ft.BorderRadius.only(top_left=14, top_right=14),
        padding=4,
    )


@cached_part
def _strip_key(
    t: Translator, rank: int, power: Power, used: bool, special: bool, shown: bool, pick: Pick, scale: float
) -> ft.Control:
    mark = ft.Container(width=14, height=3, border_radius=2, bgcolor=theme.GOLD if special and used else None)
    face = _centred([_face(rank, power, used, 36, scale), mark], 2)
    return _key(t, face, rank, shown, partial(pick, rank), "card", tick=False)


def _key(
    t: Translator, face: ft.Control, rank: int, chosen: bool, on_tap: Action, kind: str, *, tick: bool = True
) -> ft.Control:
    parts = [face, ft.Icon(ft.Icons.CHECK, size=16, color=theme.GOLD)] if chosen and tick else [face]
    return tappable(
        ft.Row(parts, spacing=1, alignment=ft.MainAxisAlignment.CENTER),
        on_tap,
        id=f"{kind}-{rank_text(rank)}",
        label=rank_name(t, rank),
        selected=chosen,
        height=theme.TARGET + 2,
        bgcolor=theme.SEAT if chosen else None,
        border=ft.Border.all(2, theme.GOLD if chosen else theme.FELT),
        border_radius=10,
    )


def _centred(parts: list[ft.Control], spacing: float = 0) -> ft.Control:
    return ft.Column(parts, spacing=spacing, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
