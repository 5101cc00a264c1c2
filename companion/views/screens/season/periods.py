"""Choosing the period that a season's table is for."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.app.dates import read_date
from companion.app.past import Past
from companion.problems import Problem
from companion.scores.calendar import ALL_TIME, DAY, FIRST_YEAR, Period, local_time
from companion.scores.scoring import Way
from companion.views.runtime.device import Device
from companion.views.runtime.form import Form
from companion.views.runtime.screen import Screen
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, named, note
from companion.views.widgets.buttons import button, grid, icon_button, tile
from companion.views.widgets.field import Draft
from companion.views.widgets.figures import tab
from companion.views.widgets.pen import Pen
from companion.wording.calendar import period_name
from companion.wording.season import standout_names, standout_title
from companion.wording.translator import Translator

Choose = Callable[[Period], None]


def period_bar(device: Device, past: Past, period: Period, choose: Choose, width: float) -> list[ft.Control]:
    """A month, a year, all time or a range, and under them the way to an earlier or a later one."""
    t, scale, today = device.t, device.text_scale, local_time(device.library.stamps.now())
    this_month, this_year = Period.around(today, "month"), Period.around(today, "year")
    in_view = min(period.last + "-12", today) if period.span == "year" else today
    spans: dict[str, tuple[str, Action]] = {
        "month": (t("Month"), partial(choose, Period.around(in_view, "month"))),
        "year": (
            t("Year"),
            partial(choose, Period.around(period.last, "year") if period.span == "month" else this_year),
        ),
        "all": (t("All time"), partial(choose, ALL_TIME)),
        "range": (t("Other"), lambda: device.open(AskPeriod(device, past, period, choose))),
    }
    choices = [
        tab(title, span == period.span, action, f"period-{span}", width / len(spans), scale)
        for span, (title, action) in spans.items()
    ]
    bar = ft.Container(ft.Row(choices, spacing=0), bgcolor=theme.RAISED, border_radius=14)
    if period == ALL_TIME:
        return [bar]
    name = Pen(scale).write(
        period_name(t, period), 18 * scale, width - 2 * theme.TARGET, font=theme.DISPLAY, lines=2, centre=True
    )
    parts: list[ft.Control] = [ft.Container(named("period", name, live=True), expand=True)]
    if period.span != "range":
        latest = this_month if period.span == "month" else this_year
        earlier = partial(choose, period.moved(-1)) if period.moved(-1).first >= str(FIRST_YEAR) else None
        later = partial(choose, period.moved(1)) if period < latest else None
        parts.insert(0, icon_button(ft.Icons.CHEVRON_LEFT, t("Earlier"), earlier, "earlier", repeats=True))
        parts.append(icon_button(ft.Icons.CHEVRON_RIGHT, t("Later"), later, "later", repeats=True))
    return [bar, ft.Row(parts, spacing=0)]


def years_list(t: Translator, past: Past, way: Way, choose: Choose) -> list[ft.Control]:
    """Each year's loser or champion."""
    return [
        tile(
            standout_names(t, past.table(year, way)),
            partial(choose, year),
            f"year-{year.first}",
            standout_title(t, year, way),
            leading=ft.Icons.MILITARY_TECH,
        )
        for year in past.years()
    ]


class AskPeriod(Screen):
    """From one date to another, or one of the years that have scores."""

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
        years = [
            button(one.first, partial(self._take, one), f"year-{one.first}") for one in self._past.years()
        ]
        ends = [
            self._first.field(t("From"), self._take_typed, "from"),
            self._last.field(t("To"), self._take_typed, "to"),
        ]
        body = [
            grid(years, 4, 6),
            note(t("A year, a month or a day, such as 2024 or June 2025.")),
            grid(ends, 2),
        ]
        return self.frame(t("Which period?"), body, [button(t("Show"), self._take_typed, "confirm", "main")])
