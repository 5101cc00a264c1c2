"""The parts of a session's result, drawn for the finale and, on felt, for its picture."""

from collections.abc import Sequence
from typing import NamedTuple

import flet as ft

from companion.app.finale import Placing, Summary, summary_of
from companion.referee import read_cards
from companion.referee.cards import Cards
from companion.scores.highlights import Feat
from companion.views.runtime.screen import stacked
from companion.views.screens.dialogs import ShareSheet
from companion.views.screens.picture import WIDTH, PictureSheet
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import described, named, unspoken
from companion.views.widgets.faces import face
from companion.views.widgets.fitting import LEADING
from companion.views.widgets.pen import Pen
from companion.views.widgets.playing_cards import ASPECT, card_face
from companion.wording.finale import Award
from companion.wording.translator import Translator

# The hand that nobody wants to be left with.
_LAST_HAND = read_cards("3 4 4 5 6")
_WINNING_HAND = read_cards("2 10 K A A")
_ICONS: dict[Feat, ft.IconData] = {
    "wins": ft.Icons.EMOJI_EVENTS,
    "burns": ft.Icons.LOCAL_FIRE_DEPARTMENT,
    "pickup": ft.Icons.LAYERS,
    "losing_streak": ft.Icons.TRENDING_DOWN,
    "winning_streak": ft.Icons.TRENDING_UP,
}


class Inks(NamedTuple):
    """The colours of a panel and of what is written on it."""

    panel: str
    ink: str
    soft: str
    accent: str


ON_PAPER = Inks(theme.PANEL, theme.INK, theme.MUTED, theme.ACCENT)
_ON_FELT = Inks("#59041A10", theme.CARD, theme.FELT_MUTED, theme.GOLD)
_DECIDERS = Inks(theme.GOLD, theme.ON_GOLD, theme.ON_GOLD, theme.ON_GOLD)


def share_result(visit: Visit) -> None:
    """Show the session's picture, as it stands now, to be shared."""
    device, t = visit.device, visit.device.t
    summary = summary_of(t, visit.register, visit.game.standings)

    def draw(pen: Pen) -> ft.Control:
        parts = [headline(pen, summary, WIDTH, 200), standings_table(t, pen, summary, _ON_FELT, WIDTH, 28)]
        if summary.name:
            name = pen.write(summary.name, 18, WIDTH, theme.CARD, theme.DISPLAY, lines=2, centre=True)
            parts.insert(0, name)
        if summary.awards:
            parts.append(award_grid(pen, summary.awards, _ON_FELT, WIDTH, 0.85))
        return stacked(parts)

    if device.access.owner:
        device.open(PictureSheet(device, t("Share the result"), draw, summary.words, "palace-result"))
    else:
        # The picture would have to pass through the server, which takes only small messages from a guest.
        device.open(ShareSheet(device, t("Share the result"), summary.words, "palace-result.txt"))


def headline(pen: Pen, summary: Summary, width: float, height: float) -> ft.Control:
    """The loser's or the champion's title and name under a fan of cards, for a background of felt."""
    unit = height / 100
    small = min(max(12, 5.5 * unit), 22)
    parts = [_fan(pen, _WINNING_HAND if summary.is_a_win else _LAST_HAND, 22 * unit)]
    if summary.over:
        words = pen.write(summary.over.upper(), 8 * unit, width * 0.85, theme.ON_GOLD, theme.DISPLAY)
        padding = ft.Padding.symmetric(horizontal=min(5 * unit, width * 0.06), vertical=1.4 * unit)
        ribbon = ft.Container(words, bgcolor=theme.GOLD, border_radius=2 * unit, padding=padding)
        parts.append(described(summary.over, ribbon, "loser-title"))
    room = height - 44 * unit - (3 if summary.forfeit else 2) * small * LEADING
    large = pen.write(
        summary.large, 30 * unit, width, theme.CARD, theme.DISPLAY, height=room, lines=3, centre=True
    )
    under = pen.write(summary.under, small, width, theme.GOLD, theme.STRONG, centre=True)
    result = described(summary.spoken, stacked([large, under], 0), "result")
    result.live_region = True
    parts.append(result)
    if summary.forfeit:
        parts.append(
            named("forfeit", pen.write(summary.forfeit, small, width, theme.CARD, theme.STRONG, centre=True))
        )
    parts += [named("facts", pen.write(summary.facts, small, width, theme.FELT_MUTED, centre=True))]
    return ft.Column(
        parts,
        spacing=2 * unit,
        height=height,
        alignment=ft.MainAxisAlignment.CENTER,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )


def _fan(pen: Pen, hand: Cards, height: float) -> ft.Control:
    card, step = height * 0.86, height * 0.36
    middle = len(hand) // 2
    faces: list[ft.Control] = [
        ft.Container(
            card_face(one, card, pen.scale, covered=place < len(hand) - 1),
            left=card * 0.25 + place * step,
            top=(place - middle) ** 2 * card * 0.04,
            rotate=(place - middle) * 0.2,
        )
        for place, one in enumerate(hand)
    ]
    width = 2 * middle * step + card * (ASPECT + 0.5)
    fan = ft.Stack(faces, width=width, height=height, clip_behavior=ft.ClipBehavior.NONE)
    return unspoken(fan)


def standings_table(
    t: Translator, pen: Pen, summary: Summary, inks: Inks, width: float, row: float
) -> ft.Control:
    """Everyone by place, the best first, in rows `row` high."""
    figure, wins_known = row * 1.45, any(one.tile.wins is not None for one in summary.placings)
    captions: list[ft.Control] = [
        ft.Container(pen.write(words, row * 0.36, figure, inks.soft, centre=True), width=figure)
        for words in ((t("Won"),) if summary.is_a_win else (t("Won"), t("Points"))[not wins_known :])
    ]
    top = ft.Container(
        ft.Row(captions, spacing=0, alignment=ft.MainAxisAlignment.END), padding=ft.Padding.only(top=3)
    )
    rows = [
        _row(pen, one, _DECIDERS if one.decided else inks, width - 12, row, figure)
        for one in summary.placings
    ]
    table = ft.Container(stacked([top, *rows], 0), bgcolor=inks.panel, border_radius=14, padding=6)
    return named("standings", table)


def _row(pen: Pen, placing: Placing, inks: Inks, width: float, height: float, figure: float) -> ft.Control:
    tile = placing.tile

    def cell(value: object, size: float, across: float, color: str) -> ft.Control:
        words = pen.write(str(value), size * height, across, color, theme.DISPLAY, centre=True)
        return ft.Container(words, width=across)

    name = f"{tile.name} ({tile.status[0].lower()})" if tile.mood == "away" else tile.name
    room = width - 2 * figure - height * 2
    words = pen.write(name, height * 0.5, room, inks.ink, theme.STRONG, height=height - 2, lines=2)
    parts = [
        cell(placing.place or "–", 0.45, height * 0.9, inks.soft),
        face(tile.face._replace(hat=""), height * 0.84, pen.scale),
        ft.Container(words, expand=True, padding=ft.Padding.only(left=height * 0.25)),
        *(
            []
            if tile.wins is None
            else [named(f"wins-{tile.number}", cell(tile.wins, 0.45, figure, inks.soft))]
        ),
        named(f"points-{tile.number}", cell(tile.points, 0.66, figure, inks.accent)),
    ]
    fill = inks.panel if placing.decided else None
    line = ft.Container(ft.Row(parts, spacing=0), height=height, bgcolor=fill, border_radius=9)
    return named(f"seat-{tile.number}", line)


def award_grid(pen: Pen, awards: Sequence[Award], inks: Inks, width: float, zoom: float) -> ft.Control:
    """Two to a row. An odd one out is the first, and has the top row to itself."""
    alone = len(awards) % 2
    rows = [*([awards[:1]] if alone else []), *(awards[at : at + 2] for at in range(alone, len(awards), 2))]
    return stacked(
        [
            ft.Row([_award(pen, one, inks, (width + 6) / len(row) - 6, zoom) for one in row], spacing=6)
            for row in rows
        ],
        6,
    )


def _award(pen: Pen, award: Award, inks: Inks, width: float, zoom: float) -> ft.Control:
    room, icon = width - 20 * zoom, 17 * zoom
    figure: list[ft.Control] = [
        ft.Icon(_ICONS[award.feat], color=inks.accent, size=icon),
        pen.write(award.figure, 13 * zoom, room - icon - 4, inks.accent, theme.STRONG),
    ]
    names = pen.write(award.names, 20 * zoom, room, inks.ink, theme.DISPLAY, height=32 * zoom, lines=4)
    lines = [
        pen.write(award.title, 12.5 * zoom, room, inks.soft),
        ft.Container(names, height=32 * zoom, alignment=ft.Alignment.CENTER_LEFT),
        ft.Row(figure, spacing=4),
    ]
    padding = ft.Padding.symmetric(horizontal=10 * zoom, vertical=7 * zoom)
    card = ft.Container(stacked(lines, 0), width=width, bgcolor=inks.panel, border_radius=14, padding=padding)
    return described(
        f"{award.title}: {award.names}, {award.figure}", card, f"award-{award.feat.replace('_', '-')}"
    )
