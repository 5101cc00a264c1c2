"""The top of Home: the app's name, and then the reigning loser, the tally and the last session."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.app.past import Past, Tally
from companion.referee import PRESETS, read_cards
from companion.referee.rules import MAX_PLAYERS
from companion.scores.season import Evening, Reign, SeasonRow, latest_finished, reign
from companion.views.runtime.device import Device
from companion.views.runtime.navigator import session_route
from companion.views.runtime.screen import stacked
from companion.views.widgets import theme
from companion.views.widgets.basics import described, tappable, unspoken
from companion.views.widgets.figures import disc
from companion.views.widgets.fitting import LEADING, fitted_size
from companion.views.widgets.pen import Pen
from companion.views.widgets.playing_cards import card_fan, fan_width
from companion.wording.calendar import day_of
from companion.wording.results import session_summary
from companion.wording.season import points_in_words

_SIDES, _ENDS = 14, 10
# The least height of each part, at the usual text size.
_BRAND, _REIGN, _EVENING, _BAR, _CAPTION = 32, 52, 52, 25, 22
_FEWEST_BARS = 3
ROOMY = 166
"""A height that holds every part."""


def least_height(scale: float, *, crowded: bool) -> float:
    """Room for the reigning loser and, unless Home is `crowded`, the last session."""
    return (_REIGN + _EVENING * (not crowded)) * scale + 2 * _ENDS + 1


class Felt:
    """Draws as much as fits in its size."""

    def __init__(self, device: Device, width: float, height: float) -> None:
        self._device, self._t, self._scale = device, device.t, device.text_scale
        self._height, self._room = height, width - 2 * _SIDES

    def render(self, past: Past) -> ft.Control:
        """Until the past has been read, there is only the app's name."""
        evenings, height = past.evenings(), self._height - 2 * _ENDS
        last, tally = latest_finished(evenings), past.tally()
        if not (last or tally) or height < _REIGN * self._scale:
            parts, alignment = [self._welcome(height)], ft.MainAxisAlignment.CENTER
        else:
            reigning = reign(evenings, self._device.library.register)
            parts, alignment = self._recap(last, reigning, tally, height), ft.MainAxisAlignment.SPACE_BETWEEN
        column = stacked(parts, 0, tight=False)
        column.alignment = alignment
        padding = ft.Padding.symmetric(horizontal=_SIDES, vertical=_ENDS)
        return ft.Container(
            column, height=self._height, bgcolor=theme.FELT, border_radius=22, padding=padding
        )

    def _title(self, size: float, width: float, *, centre: bool = False) -> ft.Control:
        words = Pen(self._scale).write("Palace", size, width, theme.GOLD, theme.DISPLAY, centre=centre)
        return ft.Semantics(content=words, header=True, container=True)

    def _fan(self, height: float) -> ft.Control:
        return unspoken(card_fan(read_cards("2 7 10 A"), height, self._scale, rules=PRESETS["specials"]))

    def _welcome(self, height: float) -> ft.Control:
        t, scale, tall = self._t, self._scale, height > 200
        fan = min(height * 0.42, 170, self._room / 1.8) if tall else min(height, 76)
        width = self._room if tall else self._room - fan_width(fan, 4) - 10
        size = min(height * 0.2, 76) if tall else min(height * 0.5, 44)
        left = height - size * LEADING - (fan + 12 if tall else 0)
        about = t("Referee and scorekeeper for real cards")
        words = [
            self._title(size, width, centre=tall),
            Pen(scale).write(
                about, (15 if tall else 13) * scale, width, theme.ON_FELT, lines=3, height=left, centre=tall
            ),
        ]
        if tall:
            return stacked([ft.Container(self._fan(fan), alignment=ft.Alignment.CENTER), *words], 6)
        return ft.Row([ft.Container(stacked(words, 0), expand=True), self._fan(fan)])

    def _recap(
        self, last: Evening | None, reigning: Reign | None, tally: Tally | None, height: float
    ) -> list[ft.Control]:
        scale, bottom = self._scale, [self._evening(last)] if last else []
        spare = height - (_BRAND + _REIGN * bool(reigning) + _EVENING * bool(last) + _CAPTION) * scale
        bars = min(int(max(spare - 12, 0) // (_BAR * scale)), len(tally.rounds)) if tally else 0
        if tally and bars >= min(len(tally.rounds), _FEWEST_BARS):
            spare -= bars * _BAR * scale
            middle = (
                [self._reign(reigning, _REIGN * scale + min(spare * 0.6, 190), self._room)]
                if reigning
                else []
            )
            return [self._brand(spare), *middle, self._bars(tally, bars), *bottom]
        spare = height - (_BRAND + _REIGN * bool(reigning or tally) + _EVENING * bool(last)) * scale
        if tally:
            half = (self._room - 12) / 2 if reigning else self._room
            halves = [self._reign(reigning, _REIGN * scale, half)] if reigning else []
            halves.append(self._figures(tally, half))
            middle = [ft.Row([ft.Container(one, width=half) for one in halves], spacing=12)]
        else:
            grown = _REIGN * scale + min(max(spare, 0) * 0.6, 190)
            middle = [self._reign(reigning, grown, self._room)] if reigning else []
        if middle and height < (_REIGN + _EVENING) * scale:
            return middle
        return [*[self._brand(spare)] * (spare >= 0), *middle, *bottom]

    def _brand(self, spare: float) -> ft.Control:
        height = _BRAND * self._scale + min(max(spare, 0) * 0.2, 40)
        parts = [self._title(height * 0.72, self._room / 2), self._fan(height)]
        return ft.Row(parts, height=height, alignment=ft.MainAxisAlignment.SPACE_BETWEEN)

    def _reign(self, reigning: Reign, height: float, room: float) -> ft.Control:
        t, scale, standings = self._t, self._scale, reigning.latest.standings
        facts = [t("Reigning loser"), standings.about.loser_title]
        if standings.champion:
            facts = [t("Reigning champion"), standings.about.winner_title]
        if reigning.sessions > 1:
            facts.append(t("{count} sessions in a row", count=reigning.sessions))
        caption = spoken = " · ".join(filter(None, facts))
        if room < self._room:
            caption = f"{facts[1] or facts[0]}{f' ×{reigning.sessions}' * (reigning.sessions > 1)}"
        name = self._device.library.register.names(standings.seats)[standings.decider or ""]
        small, centre = (13, False) if height < 80 * scale else (16, True)
        badge = height * 0.36 if height > 160 * scale else 0
        large = height - small * scale * 1.4 - badge * 1.1
        lines: list[ft.Control] = [
            Pen(scale).write(caption, small * scale, room, theme.FELT_MUTED, centre=centre),
            Pen(scale).write(
                name, 64 * scale, room, theme.ON_FELT, theme.DISPLAY, lines=2, height=large, centre=centre
            ),
        ]
        if badge:
            colour = self._device.library.register.colour(reigning.player)
            initial = unspoken(disc(name[:1].upper(), colour, badge, scale))
            lines.insert(0, ft.Container(initial, alignment=ft.Alignment.TOP_CENTER, height=badge * 1.1))
        return described(f"{spoken} {name}", stacked(lines, 1), "reigning-loser")

    def _evening(self, evening: Evening) -> ft.Control:
        t, scale, standings = self._t, self._scale, evening.standings
        names, room = self._device.library.register.names(standings.seats), self._room - 20 - 24
        title = f"{standings.about.name or t('The last session')} · {day_of(t, standings.when)}"
        rounds = t.plural("{count} round", "{count} rounds", len(standings.rounds))
        summary = session_summary(t, standings, names)
        detail = f"{summary} · {rounds}" if standings.rounds else summary
        words: list[ft.Control] = [
            Pen(scale).write(title, 14 * scale, room, theme.GOLD, theme.STRONG, lines=2, height=22 * scale),
            Pen(scale).write(detail, 13 * scale, room, theme.FELT_MUTED, lines=2, height=22 * scale),
        ]
        arrow = ft.Icon(ft.Icons.CHEVRON_RIGHT, color=theme.FELT_MUTED)
        return tappable(
            ft.Row(
                [ft.Container(stacked(words, 1), expand=True), arrow],
                spacing=0,
                height=(_EVENING - 4) * scale,
            ),
            partial(self._device.navigator.go, session_route(evening.id)),
            id="last-evening",
            label=f"{title}. {detail}. {', '.join(points_in_words(t, standings, names, len(names)))}",
            bgcolor=theme.SEAT,
            border_radius=14,
            padding=ft.Padding.symmetric(horizontal=10),
        )

    def _tally(self, tally: Tally, room: float, rows: Sequence[ft.Control]) -> ft.Control:
        t = self._t
        caption = t("Rounds won") if tally.of_wins else t("Rounds lost")
        top = Pen(self._scale).write(caption, 13 * self._scale, room, theme.FELT_MUTED)
        spoken = ", ".join(f"{line.name} {count}" for line, count in tally.rounds[:MAX_PLAYERS])
        return described(f"{caption}: {spoken}", stacked([top, *rows], 1), "tally")

    def _figures(self, tally: Tally, room: float) -> ft.Control:
        """As many of the first as fit on two lines."""
        scale = self._scale
        figures = [f"{line.name}\N{NO-BREAK SPACE}{count}" for line, count in tally.rounds[:MAX_PLAYERS]]
        wordings = [", ".join(figures[:count]) for count in range(len(figures), 0, -1)]
        size = 13 * scale
        fitting = (one for one in wordings if fitted_size(one, theme.STRONG, size, room, lines=2) >= size)
        words = Pen(scale).write(
            next(fitting, wordings[-1]),
            14 * scale,
            room,
            theme.ON_FELT,
            theme.STRONG,
            lines=2,
            height=33 * scale,
        )
        return self._tally(tally, room, [words])

    def _bars(self, tally: Tally, count: int) -> ft.Control:
        most = max(tally.rounds[0][1], 1)
        return self._tally(tally, self._room, [self._bar(*one, most) for one in tally.rounds[:count]])

    def _bar(self, line: SeasonRow, count: int, most: int) -> ft.Control:
        scale = self._scale
        width, height, figure = self._room * 0.36, (_BAR - 1) * scale, (8 + 9 * len(str(most))) * scale
        colour = theme.PLAYER_COLOURS[self._device.library.register.colour(line.player)]
        length = max((self._room - width - 16 - figure) * count / most, 4)
        parts: list[ft.Control] = [
            ft.Container(
                Pen(scale).write(
                    line.name, 14 * scale, width, theme.ON_FELT, theme.STRONG, lines=2, height=height
                ),
                width=width,
            ),
            ft.Container(width=length, height=12, bgcolor=colour, border_radius=4),
            Pen(scale).write(str(count), 15 * scale, figure, theme.ON_FELT, theme.DISPLAY),
        ]
        return ft.Row(parts, spacing=8, height=height)
