"""The season: who does best and worst, in any period."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

import flet as ft

from companion.app.dates import read_date
from companion.app.groups import group_title
from companion.app.season import Past
from companion.problems import Problem
from companion.referee.rules import MAX_PLAYERS
from companion.scores.calendar import ALL_TIME, DAY, FIRST_YEAR, Period, turning_year
from companion.scores.scoring import Way
from companion.scores.season import SeasonRow, standouts
from companion.views.runtime.device import Device
from companion.views.runtime.form import Form
from companion.views.runtime.screen import Screen, stacked
from companion.views.screens.dialogs import ChooseOne, Offer
from companion.views.screens.picture import WIDTH, PictureSheet
from companion.views.screens.season.base import PastScreen
from companion.views.screens.season.player import PlayerPage
from companion.views.screens.season.table import holders_faces, table_rows, title_holder
from companion.views.screens.season.year import YearStory
from companion.views.widgets import theme
from companion.views.widgets.basics import described, heading, named, note, tappable, text
from companion.views.widgets.buttons import Pages, button, grid, icon_button, tile
from companion.views.widgets.faces import face
from companion.views.widgets.felt import empty_state, on_felt
from companion.views.widgets.field import Draft
from companion.views.widgets.line_chart import Axis, PlayerLine, line_chart, round_ticks
from companion.views.widgets.pen import Pen
from companion.wording.calendar import period_name, short_date
from companion.wording.season import (
    RANKED_BY,
    figure_words,
    holders_names,
    shared_season,
    standout_title,
    table_basis,
    table_heading,
    table_notes,
)

Choose = Callable[[Period], None]


_FEWEST_MILESTONES = 3
_MOST_IN_A_PICTURE = 16
_HEIGHT_AROUND_THE_ROWS = 196


class Season(PastScreen):
    """The ranked table, a chart and each year's title. The screen beneath may still be reading `past`."""

    def __init__(self, device: Device, past: Past) -> None:
        super().__init__(device)
        self.past = past
        self._period = ALL_TIME
        self._chosen_way: Way | None = None
        self._pages = Pages(30, 30)

    @property
    def _way(self) -> Way:
        return self._chosen_way or self.past.usual_way

    def _choose_period(self, period: Period) -> None:
        self._period = period

    def _ask_way(self) -> None:
        t = self.t
        offers = [
            Offer(f"way-{way}", t(words), partial(setattr, self, "_chosen_way", way), chosen=way == self._way)
            for way, words in RANKED_BY.items()
        ]
        self.device.open(ChooseOne(self.device, t("Rank the players"), offers))

    def _open_player(self, line: SeasonRow) -> None:
        self.device.open(PlayerPage(self.device, self.past, line.player, self._period, self._way))

    def render(self) -> ft.Control:
        t, device, past, period = self.t, self.device, self.past, self._period
        title, scale = group_title(t, device.library.groups, t("The season")), device.text_scale
        if not past.is_whole:
            return self.wide_frame(title, [empty_state(t("Loading…"), "loading", scale)])
        lines = past.table(period, self._way)
        on_share = partial(self._share, lines) if lines else None
        share = icon_button(ft.Icons.SHARE, t("Share the season"), on_share, "share-season")
        bar = _period_bar(device, past, period, self._choose_period, self.width - 2 * theme.TARGET + 12)
        hero: list[ft.Control] = []
        if len(device.library.groups.registers) > 1:
            hero.append(note(title, centre=True))
        if not lines:
            nothing = empty_state(t("No rounds have been played in this period."), "season", scale)
            return self.wide_frame(title, [nothing], [share], hero=hero, heading=bar)
        hero.append(title_holder(t, Pen(scale), past, lines, period, self._stakes(), self._hero_size(lines)))
        body = self.two_columns(self._table(lines), [*self._chart(lines), *self._years()])
        return self.wide_frame(title, body, [share], hero=hero, heading=bar, footer=self._story_button())

    @property
    def _row_height(self) -> float:
        return (68 if self.column_width > 440 and self.is_tall else 52) * min(self.device.text_scale, 1.5)

    def _hero_size(self, lines: Sequence[SeasonRow]) -> tuple[float, float]:
        """The face gives way, so that the last place is in view if it can be."""
        width, most = self.hero_size
        rows = self._row_height * len([line for line in lines if line.rank])
        left = self.device.height - _HEIGHT_AROUND_THE_ROWS - rows
        return width, min(most, max(left, 104 * self.device.text_scale))

    def _stakes(self) -> str:
        """Who could take this year's title, on this year's page."""
        stake = self.past.stake_at_home() if self._period == Period.around(self.past.today, "year") else None
        if stake and stake.kind == "could_take_over" and stake.of_wins == (self._way != "losses"):
            return self.past.stake_words(self.t, stake)
        return ""

    def _story_button(self) -> list[ft.Control]:
        """A button to the story of the year in view, or else of the latest year that has one."""
        t, past = self.t, self.past
        # In January the year that has just begun has no story yet.
        latest = self._period.last or (turning_year(past.today) or Period("9")).first
        in_view = sorted(past.years(), key=lambda one: one.first > latest)
        year = next((one for one in in_view if standouts(past.table(one))), None)
        if not year:
            return []
        story = partial(YearStory, self.device, past, year)
        words = t("The story of {year}", year=year.first)
        return [button(words, lambda: self.device.open(story()), "year-story", "main")]

    def _table(self, lines: Sequence[SeasonRow]) -> list[ft.Control]:
        t, scale, width = self.t, self.device.text_scale, self.column_width
        words: list[ft.Control] = [
            text(table_heading(t, lines), 14, theme.MUTED, theme.STRONG),
            ft.Icon(ft.Icons.ARROW_DROP_DOWN, theme.MUTED),
        ]
        way = ft.Row(words, spacing=0, height=theme.TARGET, alignment=ft.MainAxisAlignment.END)
        shown = lines[: self._pages.shown]
        rows = table_rows(t, Pen(scale), self.past, shown, width, self._row_height, self._open_player)
        ranked_by = tappable(way, self._ask_way, id="ranked-by", border_radius=12)
        parts = [stacked([ranked_by, named("season", stacked(rows, 0))], 0), *self._pages.more(t, len(lines))]
        if notes := table_notes(t, lines):
            parts.append(named("table-notes", text(" ".join(notes), 13, theme.MUTED)))
        return parts

    def _chart(self, lines: Sequence[SeasonRow]) -> list[ft.Control]:
        """The figures over time, of as many of the regulars as fit round a table."""
        t, way, milestones = self.t, self._way, self.past.race(self._period, self._way)
        placed = (line for line in lines if line.rank)
        regulars = sorted(placed, key=lambda line: -line.share.rounds)[:MAX_PLAYERS]
        if len(milestones) < _FEWEST_MILESTONES or not regulars:
            return []
        unit, drawn = 10 if way == "places" else 100, []
        # The first is drawn thickest, and that is whoever holds the title.
        for line in (one for one in (lines[::-1] if way == "losses" else lines) if one in regulars):
            own = ((at, one.figures.get(line.player)) for at, one in enumerate(milestones))
            points = [(at, float(figure * unit)) for at, figure in own if figure is not None]
            drawn.append(PlayerLine(line.name, self.past.register.face(line.player), points))
        values = [value for line in drawn for _, value in line.points]
        ticks = round_ticks(min(values), max(values))
        up = Axis(t(RANKED_BY[way]), {one: figure_words(t, way, Fraction(one, unit)) for one in ticks})
        last, by_day = len(milestones) - 1, milestones[0].when[:4] == milestones[-1].when[:4]
        dates: dict[float, str] = {
            at: short_date(t, milestones[at].when, by_day=by_day) for at in (0, last // 2, last)
        }
        along = Axis(t("Session by session"), dates)
        chart = line_chart(drawn, along, up, self.column_width, self.device.text_scale)
        spoken = t("A chart of how each player has stood, which ends in the table’s order.")
        return [heading(t("Over time")), described(spoken, chart, "race")]

    def _years(self) -> list[ft.Control]:
        """Each year's loser or champion."""
        t, past, is_best, rows = self.t, self.past, self._way != "losses", []
        if self._period != ALL_TIME or len(past.years()) < 2:
            return []
        for year in past.years():
            lines = past.table(year, self._way)
            holders = standouts(lines)
            title = standout_title(t, year, past.customs, is_best=is_best, today=past.today)
            detail = " · ".join(filter(None, [title if holders else year.first, table_basis(t, lines)]))
            faces = holders_faces(past, holders, is_best=is_best)
            row = ft.Row([face(one, 30, self.device.text_scale) for one in faces], spacing=0)
            leading = ft.Container(row, padding=ft.Padding.only(top=8))
            choose, id = partial(self._choose_period, year), f"year-{year.first}"
            rows.append(tile(holders_names(t, holders), choose, id, detail, leading=leading))
        return [heading(t("Year by year")), *rows]

    def _share(self, lines: Sequence[SeasonRow]) -> None:
        t, past, period = self.t, self.past, self._period
        title = f"{past.register.name or t('The season')} · {period_name(t, period)}"
        notes = table_notes(t, lines)
        if (more := len(lines) - _MOST_IN_A_PICTURE) > 0:
            notes.insert(0, t.plural("{count} more player", "{count} more players", more) + ".")

        def draw(pen: Pen) -> ft.Control:
            write = partial(pen.write, width=WIDTH, centre=True)
            rows = table_rows(t, pen, past, lines[:_MOST_IN_A_PICTURE], WIDTH - 16, 44)
            ranked_by = write(table_heading(t, lines), 11, color=theme.MUTED)
            caption = ft.Container(ranked_by, alignment=ft.Alignment.CENTER_RIGHT)
            parts = [
                write(title, 16, font=theme.DISPLAY, lines=3),
                title_holder(t, pen, past, lines, period, "", (WIDTH, 96)),
                ft.Container(stacked([caption, *rows], 0), bgcolor=theme.PANEL, border_radius=16, padding=8),
            ]
            if notes:
                parts.append(write(" ".join(notes), 10, color=theme.MUTED, lines=4))
            return on_felt(stacked(parts, 6))

        words = shared_season(t, lines, title)
        self.device.open(PictureSheet(self.device, t("Share the season"), draw, words, "palace-season"))


def _period_bar(device: Device, past: Past, period: Period, choose: Choose, width: float) -> ft.Control:
    """The period's name between arrows to an earlier and a later one. All time follows the latest year."""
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
    middle = tappable(
        shown,
        lambda: device.open(_AskPeriod(device, past, period, choose)),
        id="period",
        label=name,
        width=room,
        height=theme.TARGET,
        border_radius=14,
        alignment=ft.Alignment.CENTER,
    )
    back, on = earlier and partial(choose, earlier), later and partial(choose, later)
    parts = [
        icon_button(ft.Icons.CHEVRON_LEFT, t("Earlier"), back, "earlier", repeats=True),
        middle,
        icon_button(ft.Icons.CHEVRON_RIGHT, t("Later"), on, "later", repeats=True),
    ]
    return ft.Row(parts, spacing=0, alignment=ft.MainAxisAlignment.CENTER)


class _AskPeriod(Screen):
    """A sheet that offers all time, this month, each year that has scores, and any two dates."""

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
