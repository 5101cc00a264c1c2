"""The season: who is worst this month, this year or of all time."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.app.past import Past
from companion.scores.season import Period, SeasonRow
from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen, stacked
from companion.views.screens.past_screen import PastScreen
from companion.views.screens.season.panels import record_cards, worst_panel
from companion.views.screens.season.picture import season_picture
from companion.views.screens.season.player import PlayerPage
from companion.views.screens.season.race import race_chart
from companion.views.screens.season.table import Order, SeasonTable, Sort
from companion.views.widgets import theme
from companion.views.widgets.basics import heading, named, note, tappable, text
from companion.views.widgets.buttons import button, choice, grid, icon_button
from companion.views.widgets.figures import fitted
from companion.wording.season import (
    COLUMNS,
    OVER_PAR,
    PAR,
    PERIODS,
    RANKED_BY,
    Column,
)

_PAGE = 30
_FEWEST_STAGES = 3
_ASIDE, _GUTTER = 270, 12


class Season(PastScreen):
    """`past` may still be being read by the screen beneath."""

    def __init__(self, device: Device, past: Past) -> None:
        super().__init__(device, past)
        self._period: Period = "all"
        self._order = Order()
        self._shown = _PAGE

    def _choose_period(self, period: Period) -> None:
        self._period = period

    def _sort(self, column: Column | None) -> None:
        self._order = self._order.after_tap(column)

    def _show_more(self) -> None:
        self._shown += _PAGE

    def _open_player(self, line: SeasonRow) -> None:
        self.device.open(PlayerPage(self.device, self.past, line.player, self._period))

    def _share(self) -> None:
        self.device.open(season_picture(self.device, self.past.table(self._period), self._period))

    def render(self) -> ft.Control:
        t, device = self.t, self.device
        if not self.past.is_whole:
            return self.wide_frame(t("The season"), [note(t("Loading…"))])
        lines = self.past.table(self._period)
        sorting = partial(device.open, _Sorting(device, self._order, self._sort))
        actions = [
            icon_button(ft.Icons.SORT, t("Sort"), sorting if lines else None, "sort"),
            icon_button(
                ft.Icons.SHARE, t("Share the season"), self._share if lines else None, "share-season"
            ),
        ]
        beside = self.is_wide and device.width > device.height
        aside = _ASIDE * device.text_scale if beside else self.width
        top = [self._periods(aside)]
        if lines:
            top.append(named("worst", worst_panel(t, lines, self._period, aside, device.text_scale)))
        rest = self.width - aside - _GUTTER if beside else self.width
        table, race = self._table(lines, rest), self._race(lines, rest)
        records = record_cards(t, lines, aside, device.text_scale)
        if not beside:
            return self.wide_frame(t("The season"), [*top, *table, *records, *race], actions)
        columns: list[ft.Control] = [
            ft.Container(stacked([*top, *records]), width=aside),
            ft.Container(stacked([*table, *race]), expand=True),
        ]
        both = ft.Row(columns, spacing=_GUTTER, vertical_alignment=ft.CrossAxisAlignment.START)
        return self.wide_frame(t("The season"), [both], actions)

    def _race(self, lines: Sequence[SeasonRow], width: float) -> list[ft.Control]:
        t, device, stages = self.t, self.device, self.past.race(self._period)
        if not lines or len(stages) < _FEWEST_STAGES:
            return []
        chart = race_chart(t, lines, stages, device.library.register.colour, width, device.text_scale)
        return [heading(t("Over par, session by session")), chart]

    def _periods(self, width: float) -> ft.Control:
        t, scale = self.t, self.device.text_scale
        choices: list[ft.Control] = []
        for period, title in PERIODS.items():
            fill, ink = (theme.ACCENT, theme.ON_ACCENT) if period == self._period else (None, theme.INK)
            choices.append(
                tappable(
                    fitted(t(title), 14, width / len(PERIODS) - 10, scale, ink, lines=2, centre=True),
                    partial(self._choose_period, period),
                    id=f"period-{period}",
                    selected=period == self._period,
                    expand=1,
                    height=max(theme.TARGET, 36 * scale),
                    bgcolor=fill,
                    border_radius=14,
                    alignment=ft.Alignment.CENTER,
                )
            )
        return ft.Container(ft.Row(choices, spacing=0), bgcolor=theme.RAISED, border_radius=14)

    def _table(self, lines: Sequence[SeasonRow], width: float) -> list[ft.Control]:
        t, device = self.t, self.device
        if not lines:
            nothing = text(t("No rounds have been played in this period."), centre=True)
            return [named("season", ft.Container(nothing, padding=24))]
        table = SeasonTable(
            t, self._order.sorted(lines)[: self._shown], self._order, width, device.text_scale
        )
        caption = t(RANKED_BY) if self._order == Order() else t("The places are still by losses over par.")
        parts: list[ft.Control] = [
            named("ranked-by", text(caption, 13, theme.MUTED)),
            named("season", table.render(device.library.register.colour, self._sort, self._open_player)),
        ]
        if len(lines) > self._shown:
            parts.append(button(t("Show more"), self._show_more, "show-more", "quiet"))
        return [*parts, text(t(PAR), 13, theme.MUTED)]


class _Sorting(Screen):
    """Every figure, also those that a narrow table has no room for until it is sorted by them."""

    is_sheet = True

    def __init__(self, device: Device, order: Order, sort: Sort) -> None:
        super().__init__(device)
        self._order, self._sort = order, sort

    def _choose(self, column: Column | None) -> None:
        self._sort(column)
        self.close()

    def render(self) -> ft.Control:
        t = self.t
        rows = [
            choice(
                t(column.heading) if column else t("Name"),
                column == self._order.column,
                partial(self._choose, column),
                f"by-{column.id if column else 'name'}",
            )
            for column in (*dict.fromkeys([OVER_PAR, *COLUMNS]), None)
        ]
        return self.frame(t("Sort"), [grid(rows, self.device.columns)])
