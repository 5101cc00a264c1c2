"""The cloth that the seats and the banner lie on."""

from collections.abc import Sequence

import flet as ft

from companion.views.screens.table.layout import GAP, Layout
from companion.views.widgets import theme
from companion.views.widgets.basics import text
from companion.wording.table_news import Line


def felt(
    caption: str, rows: Sequence[ft.Control], banner: ft.Control, news: Line, layout: Layout
) -> ft.Control:
    middle = ft.Container(banner, expand=True)
    parts = [rows[0], middle, *rows[1:]] if layout.round_the_pile else [*rows, middle]
    title = text(caption, layout.type.size(11), theme.FELT_MUTED, lines=1, centre=True)
    return ft.Container(
        ft.Column([title, *parts], spacing=2, horizontal_alignment=ft.CrossAxisAlignment.STRETCH),
        width=layout.felt_width,
        height=layout.felt_height,
        bgcolor=theme.BURNT_FELT if news.tone == "burn" else theme.FELT,
        border_radius=18,
        padding=ft.Padding.only(left=GAP, right=GAP, top=2, bottom=GAP),
    )


def arranged(cloth: ft.Control, keys: list[ft.Control], sizes: Layout) -> ft.Control:
    controls = ft.Column(keys, spacing=GAP, width=sizes.keypad_width, tight=True)
    centred = ft.CrossAxisAlignment.CENTER
    parts: list[ft.Control] = (
        [ft.Row([cloth, controls], spacing=GAP)] if sizes.side_by_side else [cloth, controls]
    )
    scroll = ft.ScrollMode.AUTO if sizes.scrolls else None
    return ft.Container(
        ft.Column(parts, spacing=GAP, horizontal_alignment=centred, scroll=scroll), padding=GAP, key="table"
    )
