"""A table model, drawn: the felt above, and the keys below or beside it."""

import flet as ft

from companion.app.table.model import Finish, OnPress, TableModel
from companion.views.runtime.device import Device
from companion.views.runtime.in_place_workarounds import InPlace
from companion.views.screens.table.banner import banner
from companion.views.screens.table.chips import chip_row
from companion.views.screens.table.keypad import bottom_row, finish, keypad
from companion.views.screens.table.layout import GAP, Layout, layout
from companion.views.screens.table.seats import seat_rows
from companion.views.widgets import theme
from companion.views.widgets.basics import text

_FELT_PADDING = ft.Padding.only(left=GAP, right=GAP, top=2, bottom=GAP)


def draw_table(device: Device, model: TableModel, press: OnPress) -> ft.Control:
    sizes = layout(device.width, device.height, len(model.seats), device.text_scale, model.keypad is not None)
    keys = [bottom_row(model.bottom, sizes)]
    if model.keypad and model.more:
        pad = model.keypad
        keys[:0] = [
            chip_row(model.chips, model.more, sizes),
            finish(pad, sizes) if isinstance(pad, Finish) else keypad(pad, sizes),
        ]
    felt = _felt(model, sizes, not device.preferences.less_motion)
    controls = ft.Column(keys, spacing=GAP, width=sizes.keypad_width, tight=True)
    parts: list[ft.Control] = (
        [ft.Row([felt, controls], spacing=GAP)] if sizes.side_by_side else [felt, controls]
    )
    table = ft.Column(
        parts,
        spacing=GAP,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
        scroll=ft.ScrollMode.AUTO if sizes.scrolls else None,
        margin=GAP,
    )
    return InPlace(drawing=table, data=press)


def _felt(model: TableModel, sizes: Layout, motion: bool) -> ft.Control:
    rows = seat_rows(model.seats, model.seats_answer, model.clockwise, sizes)
    middle = banner(model.banner, model.pile, sizes, motion)
    parts = [rows[0], *middle, *rows[1:]] if sizes.round_the_pile else [*rows, *middle]
    title = text(model.caption, sizes.type.size(11), theme.FELT_MUTED, lines=1, centre=True)
    return ft.Container(
        ft.Column([title, *parts], spacing=2, horizontal_alignment=ft.CrossAxisAlignment.STRETCH),
        width=sizes.felt_width,
        height=sizes.felt_height,
        bgcolor=theme.BURNT_FELT if model.banner.line.tone == "burn" else theme.FELT,
        border_radius=18,
        padding=_FELT_PADDING,
    )
