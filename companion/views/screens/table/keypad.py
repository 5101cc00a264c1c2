"""The rank keys, which never move, and the small keys beside them."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.referee import Rules, misfit
from companion.referee.cards import RANKS, Card, Cards, rank_text
from companion.views.runtime.guard import cached_part
from companion.views.screens.table.layout import GAP, Type
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, tappable, text
from companion.wording.cards import POWER_NAMES, rank_name
from companion.wording.translator import Translator

_ROWS = ((3, 4, 5, 6, 7), (8, 9, 11, 12, 13), (14, 2, 10))
RANK_SHORTCUTS = {rank_text(rank): rank for rank in RANKS} | {"T": 10, "0": 10}


def lit_ranks(rules: Rules, pile: Cards) -> frozenset[int]:
    """By fit to the pile alone, so that the keys give no hand away."""
    return frozenset(rank for rank in RANKS if not misfit(rules, pile, Card(rank)))


def _key_width(keypad_width: float) -> float:
    return (keypad_width - 4 * GAP) / 5


def corner_width(keypad_width: float) -> float:
    return 2 * _key_width(keypad_width) + GAP


def keypad(
    t: Translator,
    rules: Rules,
    lit: frozenset[int],
    on_rank: Callable[[int], None],
    last_key: Callable[[float], ft.Control],
    width: float,
    height: float,
    type: Type,
) -> ft.Control:
    """`last_key` draws the wide key in the corner, given its width."""
    one = _key_width(width)
    rows = [
        [_rank_key(t, rank, rules.power(rank), rank in lit, on_rank, one, height, type) for rank in row]
        for row in _ROWS
    ]
    rows[-1].append(last_key(corner_width(width)))
    return ft.Column([ft.Row(row, spacing=GAP) for row in rows], spacing=GAP)


@cached_part
def _rank_key(
    t: Translator,
    rank: int,
    power: str | None,
    lit: bool,
    on_rank: Callable[[int], None],
    width: float,
    height: float,
    type: Type,
) -> ft.Control:
    ink = theme.ON_KEY if lit else theme.MUTED
    size = min(height * 0.5, 34) * (1 if lit else 0.72)
    face: ft.Control = text(
        rank_text(rank), type.size(size / type.grown), ink, theme.DISPLAY if lit else None
    )
    words = [rank_name(t, rank)]
    if power:
        words.append(t(POWER_NAMES[power]))
        caption = text(words[-1], 11 / type.scale, theme.CARD_RED if lit else ink, theme.STRONG, lines=1)
        face = ft.Column(
            [face, caption], spacing=-5, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER
        )
    if not lit:
        words.append(t("does not fit"))
    return tappable(
        face,
        partial(on_rank, rank),
        id=f"key-{rank_text(rank)}",
        label=", ".join(words),
        width=width,
        height=height,
        bgcolor=theme.KEY if lit else theme.PAPER,
        border=ft.Border.all(1, theme.LINE if lit else theme.HAIRLINE),
        border_radius=10,
        alignment=ft.Alignment.CENTER,
    )


@cached_part
def small_key(
    id: str,
    words: str,
    on_tap: Action | None,
    width: float,
    height: float,
    size: float,
    *,
    strong: bool = False,
    icon: ft.IconData | None = None,
    label: str | None = None,
) -> ft.Control:
    """With `icon`, `words` are only read aloud. `on_tap` must compare equal from render to render."""
    ink = theme.ON_ACCENT if strong else theme.INK if on_tap else theme.MUTED
    face = (
        ft.Icon(icon, color=ink, size=22)
        if icon
        else text(words, size, ink, theme.STRONG, lines=2, centre=True)
    )
    return tappable(
        face,
        on_tap,
        id=id,
        label=words if icon else label,
        width=width,
        height=height,
        bgcolor=theme.ACCENT if strong else theme.RAISED if on_tap else theme.PAPER,
        border_radius=10,
        padding=ft.Padding.symmetric(horizontal=3),
        alignment=ft.Alignment.CENTER,
    )
