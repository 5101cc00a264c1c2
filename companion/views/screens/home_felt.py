"""The top of Home: the app's name and, once there are any, the reigning loser and the last evening."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.referee import read_cards
from companion.scores.season import Evening, Reign, latest_finished, reign
from companion.views.runtime.device import Device
from companion.views.runtime.navigator import session_route
from companion.views.runtime.screen import stacked
from companion.views.widgets import theme
from companion.views.widgets.basics import named, tappable, unspoken
from companion.views.widgets.figures import disc, fitted
from companion.views.widgets.fitting import LEADING
from companion.views.widgets.playing_cards import card_fan, fan_width
from companion.wording.calendar import day_of
from companion.wording.results import session_summary
from companion.wording.season import points_in_words

_SIDES, _ENDS = 14, 10
# The least height of each part, at the usual text size.
_BRAND, _REIGN, _EVENING, _BAR = 32, 52, 52, 25
ROOMY = 166
"""A height that holds every part."""


def least_height(scale: float, *, crowded: bool) -> float:
    """Room for the reigning loser and, unless Home is `crowded`, the last evening."""
    return (_REIGN + _EVENING * (not crowded)) * scale + 2 * _ENDS + 1


class Felt:
    """Draws as much as fits in its size."""

    def __init__(self, device: Device, width: float, height: float) -> None:
        self._device, self._t, self._scale = device, device.t, device.text_scale
        self._height, self._room = height, width - 2 * _SIDES

    def render(self, evenings: Sequence[Evening]) -> ft.Control:
        """`evenings` has the latest first, and is empty until they have been read."""
        last, height = latest_finished(evenings), self._height - 2 * _ENDS
        if last is None or height < _REIGN * self._scale:
            parts, alignment = [self._welcome(height)], ft.MainAxisAlignment.CENTER
        else:
            reigning = reign(evenings, self._device.library.register)
            parts, alignment = self._recap(last, reigning, height), ft.MainAxisAlignment.SPACE_BETWEEN
        column = stacked(parts, 0, tight=False)
        column.alignment = alignment
        padding = ft.Padding.symmetric(horizontal=_SIDES, vertical=_ENDS)
        return ft.Container(
            column, height=self._height, bgcolor=theme.FELT, border_radius=22, padding=padding
        )

    def _title(self, size: float, width: float, *, centre: bool = False) -> ft.Control:
        words = fitted(
            "Palace", size / self._scale, width, self._scale, theme.GOLD, theme.DISPLAY, centre=centre
        )
        return ft.Semantics(content=words, header=True, container=True)

    def _fan(self, height: float) -> ft.Control:
        return unspoken(card_fan(read_cards("2 7 10 A"), height, self._scale))

    def _welcome(self, height: float) -> ft.Control:
        t, scale, tall = self._t, self._scale, height > 200
        fan = min(height * 0.42, 170, self._room / 1.8) if tall else min(height, 76)
        width = self._room if tall else self._room - fan_width(fan, 4) - 10
        size = min(height * 0.2, 76) if tall else min(height * 0.5, 44)
        left = height - size * LEADING - (fan + 12 if tall else 0)
        about = t("Referee and scorekeeper for real cards")
        words = [
            self._title(size, width, centre=tall),
            fitted(
                about,
                15 if tall else 13,
                width,
                scale,
                theme.ON_FELT,
                theme.BODY,
                lines=3,
                height=left,
                centre=tall,
            ),
        ]
        if tall:
            return stacked([ft.Container(self._fan(fan), alignment=ft.Alignment.CENTER), *words], 6)
        return ft.Row([ft.Container(stacked(words, 0), expand=True), self._fan(fan)])

    def _recap(self, last: Evening, reigning: Reign | None, height: float) -> list[ft.Control]:
        scale, players = self._scale, len(last.standings.took_part)
        if height < (_BRAND + _REIGN + _EVENING) * scale:
            parts = [self._reign(reigning, _REIGN * scale)] if reigning else []
            return (
                parts if parts and height < (_REIGN + _EVENING) * scale else [*parts, self._evening(last, 0)]
            )
        spare = height - (_BRAND + _REIGN * bool(reigning) + _EVENING) * scale
        bars = min(int(max(spare - 30, 0) // (_BAR * scale)), players)
        bars = bars if bars >= min(players, 3) else 0
        spare -= bars * _BAR * scale
        brand = _BRAND * scale + min(spare * 0.2, 40)
        top = ft.Row([self._title(brand * 0.72, self._room / 2), self._fan(brand)], height=brand)
        top.alignment = ft.MainAxisAlignment.SPACE_BETWEEN
        middle = [self._reign(reigning, _REIGN * scale + min(spare * 0.6, 190))] if reigning else []
        return [top, *middle, self._evening(last, bars)]

    def _reign(self, reigning: Reign, height: float) -> ft.Control:
        t, scale, standings = self._t, self._scale, reigning.latest.standings
        facts = [t("Reigning loser"), standings.about.loser_title]
        if standings.champion:
            facts = [t("Reigning champion"), standings.about.winner_title]
        if reigning.sessions > 1:
            facts.append(t("{count} sessions in a row", count=reigning.sessions))
        caption = " · ".join(filter(None, facts))
        name = self._device.library.register.names(standings.seats)[standings.decider or ""]
        small, centre = (13, False) if height < 80 * scale else (16, True)
        badge = height * 0.36 if height > 160 * scale else 0
        large = height - small * scale * 1.4 - badge * 1.1
        lines: list[ft.Control] = [
            fitted(caption, small, self._room, scale, theme.FELT_MUTED, theme.BODY, centre=centre),
            fitted(
                name,
                64,
                self._room,
                scale,
                theme.ON_FELT,
                theme.DISPLAY,
                lines=2,
                height=large,
                centre=centre,
            ),
        ]
        if badge:
            colour = self._device.library.register.colour(reigning.player)
            initial = unspoken(disc(name[:1].upper(), colour, badge, scale))
            lines.insert(0, ft.Container(initial, alignment=ft.Alignment.TOP_CENTER, height=badge * 1.1))
        return named("reigning-loser", stacked(lines, 1))

    def _evening(self, evening: Evening, bars: int) -> ft.Control:
        t, scale, standings = self._t, self._scale, evening.standings
        names, room = self._device.library.register.names(standings.seats), self._room - 20 - 24
        title = f"{standings.about.name or t('The last evening')} · {day_of(t, standings.started_at)}"
        rounds = t.plural("{count} round", "{count} rounds", len(standings.rounds))
        summary = session_summary(t, standings, names)
        detail = f"{summary} · {rounds}" if standings.rounds else summary
        words: list[ft.Control] = [
            fitted(title, 14, room, scale, theme.GOLD, lines=2, height=22 * scale),
            fitted(detail, 13, room, scale, theme.FELT_MUTED, theme.BODY, lines=2, height=22 * scale),
        ]
        arrow = ft.Icon(ft.Icons.CHEVRON_RIGHT, color=theme.FELT_MUTED)
        head = ft.Row(
            [ft.Container(stacked(words, 1), expand=True), arrow], spacing=0, height=(_EVENING - 4) * scale
        )
        most_first = [player for _, player in standings.ranked()][
            :: 1 if standings.scoring.points_are_good else -1
        ]
        rows = [self._bar(evening, player, names[player]) for player in most_first[:bars]]
        if 0 < bars < len(most_first):
            more = t.plural("{count} more player", "{count} more players", len(most_first) - bars + 1)
            rest = fitted(more, 13, room, scale, theme.FELT_MUTED, theme.BODY)
            rows[-1] = ft.Container(rest, height=_BAR * scale, alignment=ft.Alignment.CENTER_LEFT)
        return tappable(
            stacked([head, *rows], 0),
            partial(self._device.navigator.go, session_route(evening.id)),
            id="last-evening",
            label=f"{title}. {detail}. {', '.join(points_in_words(t, standings, names, len(names)))}",
            bgcolor=theme.SEAT,
            border_radius=14,
            padding=ft.Padding.only(left=10, right=10, bottom=8 if rows else 0),
        )

    def _bar(self, evening: Evening, player: str, name: str) -> ft.Control:
        scale, points = self._scale, evening.standings.points
        width, height = (self._room - 20) * 0.46, _BAR * scale
        longest = self._room - 20 - width - 16 - 26 * scale
        colour = theme.PLAYER_COLOURS[self._device.library.register.colour(player)]
        length = max(longest * points[player] / max(*points.values(), 1), 4)
        parts: list[ft.Control] = [
            ft.Container(fitted(name, 14, width, scale, theme.ON_FELT, lines=2, height=height), width=width),
            ft.Container(width=length, height=12, bgcolor=colour, border_radius=4),
            fitted(str(points[player]), 15, 26 * scale, scale, theme.ON_FELT, theme.DISPLAY),
        ]
        return ft.Row(parts, spacing=8, height=height)
