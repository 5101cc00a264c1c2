"""Choosing the period that a season's table is for."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.app.dates import read_date
from companion.app.past import Past
from companion.problems import Problem
from companion.scores.calendar import ALL_TIME, DAY, FIRST_YEAR, Period
from companion.views.runtime.device import Device
from companion.views.runtime.form import Form
from companion.views.runtime.screen import Screen
from companion.views.widgets import theme
from companion.views.widgets.basics import note, tappable
from companion.views.widgets.buttons import button, grid, icon_button
from companion.views.widgets.field import Draft
from companion.views.widgets.pen import Pen
from companion.wording.calendar import period_name

Choose = Callable[[Period], None]


def period_bar(device: Device, past: Past, period: Period, choose: Choose, width: float) -> ft.Control:
    """The period's name, which opens the choice of any, between the ways to an earlier and a later one.

    All time comes after the latest year.
    """
    t, scale, years = device.t, device.text_scale, past.years()
    earlier: Period | None = None
    later: Period | None = None
    if period.span == "month":
        earlier = period.moved(-1) if period.moved(-1).first >= str(FIRST_YEAR) else None
        later = period.moved(1) if period.last < past.today[: len(period.last)] else None
    elif period.span != "range":
        earlier = max((one for one in years if period == ALL_TIME or one < period), default=None)
        later = min((one for one in years if one > period), default=ALL_TIME) if period.first else None
    name, room = period_name(t, period), min(width - 2 * theme.TARGET, 190 * scale)
    words = Pen(scale).write(
        name, 22 * scale, room - 22, font=theme.DISPLAY, height=theme.TARGET, lines=3, centre=True
    )
    shown = ft.Row([words, ft.Icon(ft.Icons.ARROW_DROP_DOWN, theme.MUTED, 20)], spacing=0, tight=True)
    parts = [
        icon_button(
            ft.Icons.CHEVRON_LEFT, t("Earlier"), earlier and partial(choose, earlier), "earlier", repeats=True
        ),
        tappable(
            shown,
            lambda: device.open(AskPeriod(device, past, period, choose)),
            id="period",
            label=name,
            width=room,
            height=theme.TARGET,
            border_radius=14,
            alignment=ft.Alignment.CENTER,
        ),
        icon_button(
            ft.Icons.CHEVRON_RIGHT, t("Later"), later and partial(choose, later), "later", repeats=True
        ),
    ]
    return ft.Row(parts, spacing=0, alignment=ft.MainAxisAlignment.CENTER)


class AskPeriod(Screen):
    """All time, this month, a year that has scores, or from one date to another."""

    is_sheet = True

    def __init__(self, device: Device, past: Past, period: Period, choose: Choose) -> None:
        super().__init__(device)
        self._past, self._choose = past, choose
        self._first, self._last = Draft(period.first), Draft(period.last)
        self.form = Form(device, ("period",), {"from": self._first, "to": self._last}, new=True)

    def _take(self, period: Period) -> None:
        self._choose(period)
        self.form.saved()
        self.close()

    def _take_typed(self) -> None:
        ends = (read_date(one.value)[:DAY] if one.value.strip() else "" for one in (self._first, self._last))
        if (period := Period(*ends)).is_backwards:
            raise Problem("The period ends before it begins.")
        self._take(period)

    def render(self) -> ft.Control:
        t = self.t
        month = Period.around(self._past.today, "month")
        years = [
            button(t("All time"), partial(self._take, ALL_TIME), "period-all"),
            button(t("This month"), partial(self._take, month), "period-month"),
            *(button(one.first, partial(self._take, one), f"year-{one.first}") for one in self._past.years()),
        ]
        ends = [
            self._first.field(t("From"), self._take_typed, "from"),
            self._last.field(t("To"), self._take_typed, "to"),
        ]
        body = [
            grid(years, self.device.columns, 6),
            note(t("A year, a month or a day, such as 2024 or June 2025.")),
            grid(ends, 2),
        ]
        return self.frame(t("Which period?"), body, [button(t("Show"), self._take_typed, "confirm", "main")])
