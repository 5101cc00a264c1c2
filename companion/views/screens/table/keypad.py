"""The rank keys, which never move, and the small keys beside them."""

from typing import Literal

import flet as ft

from companion.app.table.intents import RankKey
from companion.app.table.model import Button, Finish, FromAfar, Keypad, RankButton
from companion.referee.cards import rank_text
from companion.views.screens.table.kept import passing, recurring
from companion.views.screens.table.layout import GAP, Layout
from companion.views.screens.table.lettering import first_fit, lettering
from companion.views.widgets import theme
from companion.views.widgets.basics import KeyMeaning, named, not_repeating, tappable, text

_ROWS = ((3, 4, 5, 6, 7), (8, 9, 11, 12, 13), (14, 2, 10))
_ICONS = {
    "back": ft.Icons.ARROW_BACK,
    "rule-sheet": ft.Icons.MENU_BOOK,
    "menu": ft.Icons.MORE_HORIZ,
    "more": ft.Icons.EXPAND_LESS,
    "first-move": ft.Icons.FIRST_PAGE,
    "previous-move": ft.Icons.CHEVRON_LEFT,
    "next-move": ft.Icons.CHEVRON_RIGHT,
    "last-move": ft.Icons.LAST_PAGE,
}
# Keys of the bottom row that are not named here share what is left.
_WIDTHS = {"chance": 58, "joker": 50, "not-over": 76, "catch-up": 76}
_WIDTHS |= dict.fromkeys(("back", "rule-sheet", "menu"), theme.TARGET)
_LEAST_SHARE = 84
# A ripple's frames would hold up the one that shows the ruling.
_OF_A_TURN = ("pickup", "undo", "times-2", "times-3", "times-4", "plus-one", "our-rule")
_MAY_FIT = ft.Border.all(2, theme.ACCENT)
_EDGES = {True: ft.Border.all(1, theme.LINE), False: ft.Border.all(1, theme.HAIRLINE)}


def _key_width(sizes: Layout) -> float:
    return (sizes.keypad_width - 4 * GAP) / 5


def _corner_width(sizes: Layout) -> float:
    return 2 * _key_width(sizes) + GAP


@passing
def keypad(model: Keypad, sizes: Layout) -> ft.Control:
    keys = {key.rank: key for key in model.ranks}
    rows: list[ft.Control] = [
        _row(
            tuple(keys[rank] for rank in row),
            model.corner if row is _ROWS[-1] else None,
            model.repeats,
            sizes,
        )
        for row in _ROWS
    ]
    return ft.Column(rows, spacing=GAP)


@recurring
def _row(ranks: tuple[RankButton, ...], corner: Button | None, repeats: bool, sizes: Layout) -> ft.Control:
    keys = [_rank_key(key, repeats and key.repeats, sizes) for key in ranks]
    if corner:
        keys.append(small_key(corner, _corner_width(sizes), sizes.key_height, 17, sizes.type.scale))
    return ft.Row(keys, spacing=GAP)


@recurring
def _rank_key(key: RankButton, repeats: bool, sizes: Layout) -> ft.Control:
    width, height, type = _key_width(sizes), sizes.key_height, sizes.type
    ink, whole = theme.ON_KEY if key.lit else theme.INK if key.only else theme.MUTED, key.lit or key.only
    size = min(height * 0.5, 34) * (1 if whole else 0.72)
    face: ft.Control = text(rank_text(key.rank), size / type.scale, ink, theme.DISPLAY if whole else None)
    if captions := (key.only,) if key.only else key.captions:
        wordings = (" ".join(captions), captions[0] + " +" * (len(captions) > 1))
        fit = first_fit(wordings, theme.STRONG, (11, 9), width - 4, 14, lines=1)
        caption = lettering(fit, theme.CARD_RED if key.lit else ink, theme.STRONG, type.scale)
        face = ft.Column(
            [face, caption], spacing=-3, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER
        )
    button = tappable(
        face,
        KeyMeaning(RankKey(key.rank)),
        id=f"key-{rank_text(key.rank)}",
        label=key.spoken,
        repeats=repeats,
        ripples=False,
        width=width,
        height=height,
        bgcolor=theme.KEY if key.lit else theme.PAPER,
        border=_MAY_FIT if key.only else _EDGES[key.lit],
        border_radius=10,
        alignment=ft.Alignment.CENTER,
    )
    return button if repeats else not_repeating(button)


@recurring
def small_key(
    button: Button,
    width: float,
    height: float,
    size: float,
    scale: float,
    end: Literal["near", "far"] | None = None,
) -> ft.Control:
    """A key that has an icon only speaks its words. `end` says where it lies in the middle."""
    accent, on_accent = (theme.GOLD, theme.ON_GOLD) if end else (theme.ACCENT, theme.ON_ACCENT)
    ink = on_accent if button.strong else theme.INK if button.press else theme.MUTED
    face: ft.Control
    if icon := _ICONS.get(button.id):
        face, shown = ft.Icon(icon, color=ink, size=22), ""
    else:
        fit = first_fit(
            button.words,
            theme.STRONG,
            (size * min(scale, 1.3), 11 if width > 60 else 10),
            width - (10 if width > 60 else 5),
            height - 4,
            lines=3,
        )
        face, shown = lettering(fit, ink, theme.STRONG, scale), fit.words
    return tappable(
        face,
        KeyMeaning(FromAfar(button.press) if end == "far" else button.press) if button.press else None,
        id=f"far-{button.id}" if end == "far" else button.id,
        label=button.spoken or (None if shown == button.words[0] else button.words[0]),
        repeats=button.repeats,
        ripples=button.id not in _OF_A_TURN,
        width=width,
        height=height,
        bgcolor=accent if button.strong else theme.RAISED if button.press else theme.PAPER,
        border_radius=10,
        padding=2,
        alignment=ft.Alignment.CENTER,
    )


def bottom_widths(keys: tuple[Button, ...], width: float) -> dict[Button, float]:
    """In a full row the book gives way, as the menu has the rules too."""
    sharing = [key for key in keys if key.id not in _WIDTHS]
    left = width + GAP - sum(_WIDTHS[key.id] + GAP for key in keys if key.id in _WIDTHS)
    share = left / max(len(sharing), 1) - GAP
    if share < _LEAST_SHARE and any(key.id == "rule-sheet" for key in keys):
        return bottom_widths(tuple(key for key in keys if key.id != "rule-sheet"), width)
    return {key: _WIDTHS.get(key.id, share) for key in keys}


@passing
def bottom_row(keys: tuple[Button, ...], sizes: Layout) -> ft.Control:
    drawn = [
        small_key(key, width, sizes.row_height, 13, sizes.type.scale)
        for key, width in bottom_widths(keys, sizes.keypad_width).items()
    ]
    return ft.Row(drawn, spacing=GAP, alignment=ft.MainAxisAlignment.CENTER)


def finish(model: Finish, sizes: Layout) -> ft.Control:
    """Score it lies where Pick up was, out of reach of a last card that is tapped twice."""
    width, height, scale, corner = (
        sizes.keypad_width,
        sizes.key_height,
        sizes.type.scale,
        _corner_width(sizes),
    )
    question = first_fit(model.question, theme.DISPLAY, (22, 15), width - 8, height, lines=1)
    order = first_fit((model.order,), theme.BODY, (15, 10), width - 8, height * 1.3, lines=4)
    lines: list[ft.Control] = [
        lettering(question, theme.INK, theme.DISPLAY, scale),
        lettering(order, theme.MUTED, None, scale),
    ]
    summary = ft.Column(lines, spacing=4, tight=True, horizontal_alignment=ft.CrossAxisAlignment.STRETCH)
    answers = [
        small_key(model.other, width - corner - GAP, height, 16, scale),
        small_key(model.score, corner, height, 16, scale),
    ]
    above = ft.Container(named("finish", summary), height=2 * height + GAP, alignment=ft.Alignment.CENTER)
    return ft.Column([above, ft.Row(answers, spacing=GAP)], spacing=GAP, key="round-over")
