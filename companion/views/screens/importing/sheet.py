"""A sheet drawn as a sheet. What is left out is struck through, and a tap on it changes that."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import flet as ft

from companion.app.importing.columns import ROLES, Column
from companion.app.importing.grid import SheetRow
from companion.app.importing.layout import HEADING, NO_SCORE, TITLE, Sheet
from companion.views.runtime.device import Device
from companion.views.screens.dialogs import ChooseOne, Offer
from companion.views.widgets import theme
from companion.views.widgets.basics import heading, named, note, tappable, text
from companion.views.widgets.buttons import Pages
from companion.views.widgets.pen import ems

_SIZE, _SMALL = 14, 11
_NARROWEST, _WIDEST, _LABEL = 52, 150, 66
_INSET = ft.Padding.only(left=6)


class SheetView:
    """`say` is given a topic, and its answer or None to leave it to the guess again."""

    def __init__(self, device: Device, say: Callable[[str, str | None], None]) -> None:
        self._device, self._say = device, say
        self._rows, self._columns = Pages(10, 40), Pages(16, 30)

    def render(self, sheet: Sheet, said: Mapping[str, str], asked: str) -> list[ft.Control]:
        """Of a long sheet it shows both ends, what is left out, and the row that is `asked` about."""
        t, scale, topics = self._device.t, self._device.text_scale, [f"row={row.label}" for row in sheet.rows]
        odd = [at for at, row in enumerate(sheet.rows) if row.label in sheet.left_out or topics[at] in said]
        shown = {*range(self._rows.shown), *odd[: 3 * self._rows.shown], len(topics) - 2, len(topics) - 1}
        rows = {at: row for at, row in enumerate(sheet.rows) if at in shown or topics[at] == asked}
        counted = [row for row in rows.values() if sheet.left_out.get(row.label, HEADING) == HEADING]
        columns = [(one, self._width(one, counted) * scale) for one in sheet.columns[: self._columns.shown]]
        tops = [ft.Container(width=_LABEL * scale), *(self._column(sheet, *one) for one in columns)]
        lines: list[ft.Control] = [ft.Row(tops, spacing=0)]
        for before, at in zip([-1, *rows], rows, strict=False):
            if at > before + 1:
                more = t.plural("Show {count} more row", "Show {count} more rows", at - before - 1)
                grow = partial(setattr, self._rows, "shown", self._rows.shown + self._rows.step)
                lines.append(tappable(text(more, _SIZE), grow, id=f"more-rows-{at}", padding=15))
            why, is_said = sheet.left_out.get(rows[at].label), topics[at] in said
            lines.append(self._row(rows[at], why, columns, is_said=is_said, is_asked=topics[at] == asked))
        table = ft.Container(ft.Column(lines, spacing=0), bgcolor=theme.PANEL, border_radius=14)
        top = [heading(t("The sheet"))]
        if sheet.columns[0].label.isdecimal():
            top.append(note(t("Its rows and columns are swapped here.")))
        return [
            *top,
            note(t("Tap a row or a column to count it or leave it out.")),
            named("sheet", ft.Row([table], scroll=ft.ScrollMode.AUTO)),
            *self._columns.more(t, len(sheet.columns), "more-columns"),
        ]

    def _role(self, column: Column) -> str:
        t, role = self._device.t, column.role
        return column.owner if role == "player" else t(ROLES[role]) if role in ROLES else ""

    def _width(self, column: Column, rows: Sequence[SheetRow]) -> float:
        cells = (ems(row.cell(column.at), theme.STRONG) * _SIZE for row in rows)
        words = (ems(word, theme.BODY) * _SMALL for word in self._role(column).split())
        return min(max(_NARROWEST - 14, 0, *cells, *words) + 14, _WIDEST)

    def _column(self, sheet: Sheet, column: Column, width: float) -> ft.Control:
        device, is_out = self._device, column.role == "skip"
        say = partial(self._say, sheet.topics(column)[0])
        t, ink, role = device.t, theme.MUTED if is_out else theme.ON_FELT, self._role(column)
        title = column.heading or t("Column {number}", number=column.label)
        offers = [
            Offer(f"role-{one}", t(ROLES[one]), partial(say, one), chosen=one == column.role) for one in ROLES
        ]
        label = text(column.label, _SIZE, ink, theme.STRONG)
        return tappable(
            ft.Column([label, text(role, _SMALL, ink, lines=2)], spacing=0),
            partial(device.open, ChooseOne(device, title, offers)),
            id=f"column-{column.label}",
            label=f"{title}: {role}",
            width=width,
            height=56 * device.text_scale,
            padding=ft.Padding.only(left=6, top=3),
            bgcolor=theme.RAISED if is_out else theme.FELT,
        )

    def _row(
        self,
        row: SheetRow,
        why: str | None,
        columns: Sequence[tuple[Column, float]],
        *,
        is_said: bool,
        is_asked: bool,
    ) -> ft.Control:
        t, scale, is_out = self._device.t, self._device.text_scale, why not in (None, HEADING)
        ink = theme.ON_WARNING if is_asked else theme.MUTED
        struck = ft.TextStyle(decoration=ft.TextDecoration.LINE_THROUGH, decoration_color=ink)
        label: list[ft.Control] = [text(row.label, _SIZE, ink, theme.STRONG)]
        label += [text(t(why), _SMALL, ink, lines=2)] if why else []
        cells = [ft.Container(ft.Column(label, spacing=0, tight=True), width=_LABEL * scale, padding=_INSET)]
        if why == TITLE:
            # A title runs across the columns, as in a spreadsheet.
            row = SheetRow(row.label, [" ".join(filter(None, row.cells))])
            columns = [(columns[0][0], sum(width for _, width in columns))]
        font = theme.STRONG if why == HEADING else None
        for column, width in columns:
            cell = text(row.cell(column.at), _SIZE, font=font, lines=2)
            cell.style = struck if is_out or column.role == "skip" else None
            cell.color = ink if cell.style or is_asked else theme.INK
            cells.append(ft.Container(cell, width=width, padding=_INSET))
        toggle = partial(self._say, f"row={row.label}", None if is_said else "count" if is_out else "skip")
        return tappable(
            ft.Row(list(cells), spacing=0),
            toggle if why != NO_SCORE or is_said else None,
            id=f"row-{row.label}",
            label=f"{row.label}, {t(why) if why else t('Counted')}: {', '.join(filter(None, row.cells))}",
            height=54 * scale,
            bgcolor=theme.WARNING if is_asked else theme.RAISED if is_out else None,
            border=ft.Border.only(top=ft.BorderSide(1, theme.HAIRLINE)),
        )
