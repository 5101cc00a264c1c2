"""The season's table, with as many figures as its width has room for."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.scores.season import SeasonRow
from companion.views.runtime.screen import stacked
from companion.views.screens.season import form
from companion.views.widgets import theme
from companion.views.widgets.basics import tappable
from companion.views.widgets.figures import card, disc
from companion.views.widgets.fitting import ems, fitted_size
from companion.views.widgets.pen import Pen
from companion.wording.season import MOST_WANTED, RANKING, Column, columns_of, line_aloud, rank_text
from companion.wording.translator import Translator

_FEWEST_COLUMNS = 4
_SIDES, _GAP = 6, 6
_NAME, _SMALLEST_NAME = 16, 12
_FORM_SHOWN, _MARK = 5, 20
_FORM_WIDTH = _FORM_SHOWN * (_MARK + form.GAP) + 12
Sort = Callable[[Column | None], None]


class Order(NamedTuple):
    """What the table is sorted by. With no `column`, that is the name."""

    column: Column | None
    reversed: bool = False

    def sorted(self, lines: Sequence[SeasonRow]) -> list[SeasonRow]:
        """The best, the highest or the first name on top, unless `reversed`. Equals stay in rank order."""
        if self.column in RANKING.values():
            return list(reversed(lines) if self.reversed else lines)
        if self.column:
            return sorted(lines, key=self.column.value, reverse=not self.reversed)
        return sorted(lines, key=lambda line: line.name.casefold(), reverse=self.reversed)

    def after_tap(self, column: Column | None) -> "Order":
        """A second tap on a heading turns the table over."""
        return Order(column, column == self.column and not self.reversed)


class SeasonTable:
    """Where names leave no room for the figures, each name gets a line of its own above them."""

    def __init__(
        self, t: Translator, lines: Sequence[SeasonRow], order: Order, width: float, scale: float
    ) -> None:
        self._t, self._lines, self._order, self._scale = t, lines, order, scale
        every, self._ranking = columns_of(lines), RANKING[lines[0].way]
        inner, cell = width - 2 * _SIDES - 2, theme.TARGET * scale
        self._size = 1.15 if inner > 640 * scale else 1
        self._disc = 26 * scale * self._size
        beside_disc = inner - self._disc - _GAP
        longest = max(ems(line.name, theme.STRONG) for line in lines) * _NAME * scale * self._size
        wanted = min(max(longest + _GAP, cell), 230 * scale)
        count = min(max(int((beside_disc - wanted) // cell), _FEWEST_COLUMNS), len(every))
        spare = beside_disc - count * cell - wanted
        self._has_form = count == len(every) and spare > _FORM_WIDTH
        spare -= _FORM_WIDTH * self._has_form
        self._cell = cell + min(max(spare, 0) * 0.8 / count, cell * 0.6)
        self._name = beside_disc - count * self._cell - _FORM_WIDTH * self._has_form
        self._name_above = not all(self._fits_beside(line.name) for line in lines)
        if self._name_above:
            count = min(int(inner // cell), len(every))
            self._name, self._cell, self._has_form = beside_disc, inner / count, False
        first = [self._ranking.id, (order.column or self._ranking).id, *MOST_WANTED[lines[0].way]]
        first += [column.id for column in every]
        shown = list(dict.fromkeys(first))[:count]
        self._columns = [column for column in every if column.id in shown]

    def _fits_beside(self, name: str) -> bool:
        size = fitted_size(name, theme.STRONG, _NAME * self._scale, max(self._name, 1), lines=2)
        return size >= _SMALLEST_NAME * self._scale

    def render(
        self,
        colour: Callable[[str], int],
        sort: Sort,
        choose: Callable[[SeasonRow], None],
    ) -> ft.Control:
        """A tap on a heading calls `sort`, and one on a player `choose`."""
        sides = ft.Padding.symmetric(horizontal=_SIDES)
        rows: list[ft.Control] = [ft.Container(self._headings(sort), padding=sides, bgcolor=theme.RAISED)]
        for number, line in enumerate(self._lines, 1):
            row, label = self._row(line, colour(line.player)), line_aloud(self._t, line)
            edge = ft.Border.only(top=ft.BorderSide(1, theme.HAIRLINE))
            on_tap = partial(choose, line)
            rows.append(tappable(row, on_tap, id=f"season-{number}", label=label, padding=sides, border=edge))
        table = card(stacked(rows, 0), 0)
        table.clip_behavior = ft.ClipBehavior.ANTI_ALIAS
        return table

    def _headings(self, sort: Sort) -> ft.Control:
        t, scale = self._t, self._scale
        cells = [self._heading(column, t(column.heading), self._cell, sort) for column in self._columns]
        if self._has_form:
            words = Pen(scale).write(t("Form"), 12 * self._size * scale, _FORM_WIDTH, theme.MUTED)
            cells.insert(0, ft.Container(words, width=_FORM_WIDTH))
        if not self._name_above:
            cells.insert(0, self._heading(None, t("Player"), self._disc + _GAP + self._name, sort))
        return ft.Row(cells, spacing=0)

    def _heading(self, column: Column | None, title: str, width: float, sort: Sort) -> ft.Control:
        t, scale, chosen = self._t, self._scale, column == self._order.column
        ink, font = (theme.ACCENT, theme.STRONG) if chosen else (theme.MUTED, theme.BODY)
        size = (12 if self._cell > 56 * scale else 11) * self._size
        parts: list[ft.Control] = [
            Pen(scale).write(title, size * scale, width - 6, ink, font, lines=2, centre=True)
        ]
        if chosen:
            falls = self._order.reversed == (column in (None, RANKING["losses"]))
            parts.append(ft.Icon(ft.Icons.ARROW_DOWNWARD if falls else ft.Icons.ARROW_UPWARD, ink, 12))
        content = ft.Column(parts, spacing=0, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
        place = ft.Alignment.CENTER if column else ft.Alignment.CENTER_LEFT
        height = theme.TARGET * scale * self._size
        return tappable(
            content,
            partial(sort, column),
            id=f"sort-{column.id if column else 'name'}",
            label=t("Sort by {figure}", figure=title),
            selected=chosen,
            width=width,
            height=height,
            alignment=place,
        )

    def _row(self, line: SeasonRow, colour: int) -> ft.Control:
        scale, size = self._scale, _NAME * self._size
        name = Pen(scale).write(line.name, size * scale, self._name, font=theme.STRONG, lines=2)
        who = ft.Row(
            [disc(rank_text(line), colour, self._disc, scale), ft.Container(name, width=self._name)],
            spacing=_GAP,
        )
        cells = [self._figure(column, line) for column in self._columns]
        if self._name_above:
            both = stacked([who, ft.Row(cells, spacing=0)], 2)
            return ft.Container(both, padding=ft.Padding.symmetric(vertical=6))
        if self._has_form:
            cells.insert(0, ft.Container(form.marks(line.form[-_FORM_SHOWN:], _MARK), width=_FORM_WIDTH))
        return ft.Row([who, *cells], spacing=0, height=theme.TARGET * scale * self._size)

    def _figure(self, column: Column, line: SeasonRow) -> ft.Control:
        value, size, scale = column.of(self._t, line), 16 * self._size, self._scale
        if column != self._ranking:
            font = theme.STRONG if column == self._order.column else theme.BODY
            return ft.Container(
                Pen(scale).write(value, size * scale, self._cell - 6, font=font, centre=True),
                width=self._cell,
            )
        fill, ink = (theme.WARNING, theme.ON_WARNING) if line.merit < 0 else (theme.RAISED, theme.INK)
        width = min(self._cell, 64 * scale * self._size)
        pill = ft.Container(
            Pen(scale).write(value, size * scale, width - 8, ink, theme.DISPLAY),
            width=width,
            height=28 * scale * self._size,
            bgcolor=fill,
            border_radius=8,
            alignment=ft.Alignment.CENTER,
        )
        return ft.Container(pill, width=self._cell, alignment=ft.Alignment.CENTER)
