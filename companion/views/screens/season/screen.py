"""The season: who does best and worst, in any period."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.app.groups import group_title
from companion.app.past import Past
from companion.scores.calendar import ALL_TIME, Period
from companion.scores.scoring import Way
from companion.scores.season import SeasonRow
from companion.views.runtime.device import Device
from companion.views.runtime.screen import stacked
from companion.views.screens.dialogs import Offer, Offers
from companion.views.screens.past_screen import PastScreen
from companion.views.screens.season.panels import record_cards, standout_panel
from companion.views.screens.season.periods import period_bar, years_list
from companion.views.screens.season.picture import season_picture
from companion.views.screens.season.player import PlayerPage
from companion.views.screens.season.race import race_chart
from companion.views.screens.season.table import Order, SeasonTable
from companion.views.widgets import theme
from companion.views.widgets.basics import heading, named, note, text
from companion.views.widgets.buttons import Pages, icon_button, tile
from companion.wording.season import FAIR_SHARE, RANKED_BY, RANKING, Column, columns_of

_FEWEST_STAGES = 3
_ASIDE, _GUTTER = 270, 12


class Season(PastScreen):
    """`past` may still be being read by the screen beneath."""

    def __init__(self, device: Device, past: Past) -> None:
        super().__init__(device, past)
        self._period = ALL_TIME
        self._chosen_way: Way | None = None
        self._chosen_order: Order | None = None
        self._pages = Pages(30, 30)

    @property
    def _way(self) -> Way:
        return self._chosen_way or self.past.usual_way

    @property
    def _order(self) -> Order:
        return self._chosen_order or Order(RANKING[self._way])

    @property
    def _lines(self) -> list[SeasonRow]:
        return self.past.table(self._period, self._way)

    def _choose_way(self, way: Way) -> None:
        self._chosen_way, self._chosen_order = way, None

    def _ask_way(self) -> None:
        t = self.t
        offers = [
            Offer(f"way-{way}", t(words), partial(self._choose_way, way), chosen=way == self._way)
            for way, words in RANKED_BY.items()
        ]
        self.device.open(
            Offers(
                self.device,
                t("Rank the players"),
                offers,
                t("Each ranking uses only the rounds with that result."),
            )
        )

    def _choose_period(self, period: Period) -> None:
        self._period = period

    def _sort(self, column: Column | None) -> None:
        self._chosen_order = self._order.after_tap(column)

    def _ask_order(self) -> None:
        """Every figure, also those that a narrow table has no room for until it is sorted by them."""
        t, device, now = self.t, self.device, self._order.column
        offers = [
            Offer(f"by-{one.id}", t(one.heading), partial(self._sort, one), chosen=one == now)
            for one in dict.fromkeys([RANKING[self._way], *columns_of(self._lines)])
        ]
        offers.append(Offer("by-name", t("Name"), partial(self._sort, None), chosen=now is None))
        device.open(Offers(device, t("Sort"), offers, columns=device.columns))

    def _open_player(self, line: SeasonRow) -> None:
        self.device.open(PlayerPage(self.device, self.past, line.player, self._period, self._way))

    def _share(self) -> None:
        self.device.open(season_picture(self.device, self._lines, self._period))

    def render(self) -> ft.Control:
        t, device = self.t, self.device
        if not self.past.is_whole:
            return self.wide_frame(t("The season"), [note(t("Loading…"))])
        lines = self._lines
        actions = [
            icon_button(ft.Icons.SORT, t("Sort"), self._ask_order if lines else None, "sort"),
            icon_button(
                ft.Icons.SHARE, t("Share the season"), self._share if lines else None, "share-season"
            ),
        ]
        beside = self.is_wide and device.width > device.height
        aside = _ASIDE * device.text_scale if beside else self.width
        top = period_bar(device, self.past, self._period, self._choose_period, aside)
        if lines:
            top.append(named("worst", standout_panel(t, lines, self._period, aside, device.text_scale)))
        rest = self.width - aside - _GUTTER if beside else self.width
        table, race = self._table(lines, rest), self._race(lines, rest)
        records = record_cards(t, lines, aside, device.text_scale)
        title = group_title(t, device.library.groups, t("The season"))
        if self._period == ALL_TIME and len(self.past.years()) > 1:
            race += [heading(t("Year by year")), *years_list(t, self.past, self._way, self._choose_period)]
        if not beside:
            return self.wide_frame(title, [*top, *table, *records, *race], actions)
        columns: list[ft.Control] = [
            ft.Container(stacked([*top, *records]), width=aside),
            ft.Container(stacked([*table, *race]), expand=True),
        ]
        both = ft.Row(columns, spacing=_GUTTER, vertical_alignment=ft.CrossAxisAlignment.START)
        return self.wide_frame(title, [both], actions)

    def _race(self, lines: Sequence[SeasonRow], width: float) -> list[ft.Control]:
        t, device, stages = self.t, self.device, self.past.race(self._period, self._way)
        if not lines or len(stages) < _FEWEST_STAGES:
            return []
        chart = race_chart(t, lines, stages, device.library.register.colour, width, device.text_scale)
        return [heading(t("Session by session")), chart]

    def _table(self, lines: Sequence[SeasonRow], width: float) -> list[ft.Control]:
        t, device = self.t, self.device
        if not lines:
            nothing = text(t("No rounds have been played in this period."), centre=True)
            return [named("season", ft.Container(nothing, padding=24))]
        table = SeasonTable(
            t, self._order.sorted(lines)[: self._pages.shown], self._order, width, device.text_scale
        )
        change = ft.Icon(ft.Icons.EXPAND_MORE, color=theme.MUTED)
        parts: list[ft.Control] = [
            tile(t(RANKED_BY[self._way]), self._ask_way, "ranked-by", trailing=change, small=True),
            named("season", table.render(device.library.register.colour, self._sort, self._open_player)),
        ]
        return [*parts, *self._pages.more(t, len(lines)), text(t(FAIR_SHARE[self._way]), 13, theme.MUTED)]
