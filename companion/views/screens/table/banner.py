"""The middle of the felt: the pile, whose turn it is, and the latest ruling."""

from math import pi
from textwrap import wrap
from typing import NamedTuple

import flet as ft

from companion.referee import Table
from companion.referee.cards import Cards
from companion.views.runtime.guard import cached_part
from companion.views.screens.table.layout import GAP, Layout
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, described, named, tappable, text
from companion.views.widgets.playing_cards import card_fan, fan_width
from companion.wording.cards import rank_name
from companion.wording.table_news import Line
from companion.wording.translator import Translator

_TONES = {
    "quiet": (None, theme.FELT_MUTED),
    "event": (theme.CARD, theme.CARD_INK),
    "burn": (theme.FIRE, theme.ON_FIRE),
    "refusal": (theme.WARNING, theme.ON_WARNING),
}
_LEADING = 1.15
_FLARE = ft.Animation(450, ft.AnimationCurve.ELASTIC_OUT)


class Banner(NamedTuple):
    """`name` is the largest thing on the screen. `on_line` opens the rule behind a refusal."""

    name: str
    hint: str
    line: Line
    on_line: Action | None = None
    own_turn: bool = False
    mirror: bool = False
    motion: bool = True


def banner_part(t: Translator, table: Table, banner: Banner, layout: Layout) -> ft.Control:
    scale, width = layout.type.scale, layout.felt_width - 4 * GAP
    height = layout.banner_height / scale
    line_size = 13 if height < 160 else 15 if height < 420 else 20
    line_height = (theme.TARGET if height < 230 else line_size * 3.8 + 8) * scale**1.5
    mirror_height = min(layout.banner_height * 0.24, 130) if banner.mirror and height >= 150 else 0
    room = layout.banner_height - line_height - mirror_height - 6
    upright = room / scale >= 215
    card_height = min(room * 0.42, 190) if upright else min(room - 16, width * 0.26)
    words_width = width if upright else width - fan_width(card_height, 4) - 8
    centred = ft.CrossAxisAlignment.CENTER
    said = _turn(banner, words_width, room, upright, scale)
    draw = table.draw if table.counting else None
    pile = _pile(t, table.pile[-4:], len(table.pile), draw, round(card_height), scale)
    both = (
        ft.Column([pile, said], spacing=6, tight=True, horizontal_alignment=centred)
        if upright
        else ft.Row([pile, said], spacing=6, tight=True)
    )
    parts: list[ft.Control] = [
        ft.Container(both, expand=True, alignment=ft.Alignment.CENTER),
        _line(t, banner, line_size, line_height, width, scale),
    ]
    if mirror_height:
        far_side = text(
            banner.name, mirror_height * 0.7 / scale, theme.GOLD, theme.DISPLAY, lines=1, centre=True
        )
        parts.insert(
            0, ft.Semantics(content=ft.Container(far_side, rotate=pi), exclude_semantics=True, key="mirror")
        )
    column = ft.Column(parts, spacing=2, horizontal_alignment=ft.CrossAxisAlignment.STRETCH)
    edge = ft.Border.all(3, theme.GOLD) if banner.own_turn else None
    return ft.Container(column, border=edge, border_radius=14)


@cached_part
def _turn(banner: Banner, width: float, room: float, upright: bool, scale: float) -> ft.Control:
    hint_lines = 2 if room / scale > 84 else 1
    hint_size = min(max(room / scale * 0.09, 14), 22)
    if hint_lines == 1:
        hint_size = max(10, min(hint_size, width / scale / (0.5 * max(len(banner.hint), 1))))
    hint = text(banner.hint, hint_size, theme.ON_FELT, lines=hint_lines, centre=True)
    hint.style = ft.TextStyle(height=_LEADING)
    left_for_name = (room - 3 - hint_lines * hint_size * scale * _LEADING) / _LEADING
    words = [
        _name(banner.name, width, min(room * 0.24 if upright else left_for_name, 130), scale),
        named("your-turn" if banner.own_turn else "hint", hint),
    ]
    centred = ft.CrossAxisAlignment.CENTER
    return ft.Column(words, spacing=3, tight=True, width=width, horizontal_alignment=centred)


def _name(name: str, width: float, largest: float, scale: float) -> ft.Control:
    size, lines = min(largest, width / (0.6 * len(name))), 1
    if size < largest / 2 and (longest := longer_half(name)) < len(name):
        size, lines = min(largest / 2, width / (0.6 * longest)), 2
    size = max(size, min(largest / lines, 22))
    words = text(name, size / scale, theme.GOLD, theme.DISPLAY, lines=lines, centre=True)
    words.style = ft.TextStyle(height=_LEADING)
    return named("turn", words, live=True)


def longer_half(name: str) -> int:
    """The length of the longer line, when a name is broken as evenly as its spaces and hyphens allow."""
    breaks = [place for place, letter in enumerate(name, 1) if letter in " -"]
    return min((max(len(name[:place].rstrip()), len(name) - place) for place in breaks), default=len(name))


@cached_part
def _pile(t: Translator, top: Cards, size: int, draw: int | None, height: float, scale: float) -> ft.Control:
    counts = t("pile {count}", count=size)
    if draw is not None:
        counts += " · " + t("draw {count}", count=draw)
    spoken = (
        t("On top: {cards}", cards=", ".join(rank_name(t, card.rank) for card in reversed(top)))
        if top
        else ""
    )
    caption = text(counts, (11 if height < 100 else 13) / scale, theme.FELT_MUTED, lines=1)
    column = ft.Column(
        [card_fan(top, height, scale), caption],
        spacing=1,
        tight=True,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )
    return described(f"{spoken}. {counts}".lstrip(". "), column, "pile")


@cached_part
def _line(
    t: Translator, banner: Banner, size: float, height: float, width: float, scale: float
) -> ft.Control:
    line = banner.line
    fill, ink = _TONES[line.tone]
    shown = "🔥 " + line.text if line.tone == "burn" else line.text
    width -= 12 + (theme.TARGET if banner.on_line else 0)
    size = _fitting_size(shown, size + 3 * (line.tone == "burn"), width / scale, (height - 4) / scale)
    words = text(shown, size, ink, None if line.tone == "quiet" else theme.STRONG, centre=True, expand=True)
    words.style = ft.TextStyle(height=_LEADING)
    parts: list[ft.Control] = [ft.Container(named("ruling", ft.Row([words]), live=True), expand=True)]
    if banner.on_line:
        why = ft.Icon(ft.Icons.HELP_OUTLINE, color=ink, size=22)
        parts.append(
            tappable(
                why, banner.on_line, id="why", label=t("Show the rule"), width=theme.TARGET, height=height
            )
        )
    return ft.Container(
        ft.Row(parts, spacing=0),
        height=height,
        bgcolor=fill,
        border_radius=12,
        padding=ft.Padding.only(left=6, right=0 if banner.on_line else 6),
        scale=1.02 if line.tone == "burn" and banner.motion else 1,
        animate_scale=_FLARE if banner.motion and line.tone == "burn" else None,
    )


def _fitting_size(words: str, size: float, width: float, height: float) -> float:
    """A long ruling shrinks, rather than be cut."""
    while size > 10 and len(wrap(words, max(8, int(width / (size * 0.54))))) * size * _LEADING > height:
        size -= 0.5
    return size
