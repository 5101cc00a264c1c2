"""The season: who is worst this month, this year or of all time."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.app.past import Past
from companion.scores.season import Period, SeasonRow
from companion.views.runtime.device import Device
from companion.views.runtime.screen import stacked
from companion.views.screens.dialogs import Offer, Offers
from companion.views.screens.past_screen import PastScreen
from companion.views.screens.season.panels import record_cards, worst_panel
from companion.views.screens.season.picture import season_picture
from companion.views.screens.season.player import PlayerPage
from companion.views.screens.season.race import race_chart
from companion.views.screens.season.table import Order, SeasonTable
from companion.views.widgets import theme
from companion.views.widgets.basics import heading, named, note, tappable, text
from companion.views.widgets.buttons import Pages, icon_button
from companion.views.widgets.figures import fitted
from companion.wording.season import COLUMNS, OVER_PAR, PAR, PERIODS, RANKED_BY, Column

_FEWEST_STAGES = 3
_ASIDE, _GUTTER = 270, 12


class Season(PastScreen):
    """`past` may still be being read by the screen beneath."""

    def __init__(self, device: Device, past: Past) -> None:
        super().__init__(device, past)
        self._period: Period = "all"
        self._order = Order()
        self._pages = Pages(30, 30)

    def _choose_period(self, period: Period) -> None:
        self._period = period

    def _sort(self, column: Column | None) -> None:
        self._order = self._order.after_tap(column)

    def _ask_order(self) -> None:
        """Every figure, also those that a narrow table has no room for until it is sorted by them."""
        t, device, now = self.t, self.device, self._order.column
        offers = [
            Offer(f"by-{one.id}", t(one.heading), partial(self._sort, one), chosen=one == now)
            for one in dict.fromkeys([OVER_PAR, *COLUMNS])
        ]
        offers.append(Offer("by-name", t("Name"), partial(self._sort, None), chosen=now is None))
        device.open(Offers(device, t("Sort"), offers, columns=device.columns))

    def _open_player(self, line: SeasonRow) -> None:
        self.device.open(PlayerPage(self.device, self.past, line.player, self._period))

    def _share(self) -> None:
        self.device.open(season_picture(self.device, self.past.table(self._period), self._period))

    def render(self) -> ft.Control:
        t, device = self.t, self.device
        if not self.past.is_whole:
            return self.wide_frame(t("The season"), [note(t("Loading…"))])
        lines = self.past.table(self._period)
        actions = [
            icon_button(ft.Icons.SORT, t("Sort"), self._ask_order if lines else None, "sort"),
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
            t, self._order.sorted(lines)[: self._pages.shown], self._order, width, device.text_scale
        )
        caption = t(RANKED_BY) if self._order == Order() else t("The places are still by losses over par.")
        parts: list[ft.Control] = [
            named("ranked-by", text(caption, 13, theme.MUTED)),
            named("season", table.render(device.library.register.colour, self._sort, self._open_player)),
        ]
        return [*parts, *self._pages.more(t, len(lines)), text(t(PAR), 13, theme.MUTED)]
