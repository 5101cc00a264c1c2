"""The frame of the scoreboard and the finale, which fill the screen and so must know its size."""

from collections.abc import Sequence

import flet as ft

from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen, stacked
from companion.views.screens.session.spotlight import SHADOW, SOFT
from companion.views.widgets import theme
from companion.views.widgets.basics import Action
from companion.views.widgets.buttons import icon_button
from companion.views.widgets.felt import on_felt
from companion.views.widgets.keys import Key, draw_key
from companion.views.widgets.pen import Pen

GAP = 8
MARGIN = 12
_WIDEST_KEY, _MAIN = 120, 1.9
_TWO_COLUMNS, _WIDEST_FORM = 720, 900
_ON_ANY_GROUND = theme.theme(
    theme.FELT_SCHEME
    | {"surface_container": SHADOW, "outline_variant": "#1FFFFFFF", "on_surface_variant": SOFT}
)

KeyRow = Sequence[Key | None]
"""None keeps a place free, so that the keys beside it stay where they are."""


def side_by_side(*sides: Sequence[ft.Control]) -> ft.Control:
    columns: list[ft.Control] = [ft.Container(stacked(side), expand=1) for side in sides]
    return ft.Row(columns, spacing=2 * GAP, vertical_alignment=ft.CrossAxisAlignment.START)


def form_column(device: Device) -> float | None:
    """The width of each of a form's two columns, if there is room for two."""
    fits = device.width >= _TWO_COLUMNS * device.text_scale
    return (min(device.width, _WIDEST_FORM) - 28) / 2 - GAP if fits else None


def form_frame(
    screen: Screen,
    title: str,
    hero: ft.Control,
    first: list[ft.Control],
    rest: list[ft.Control],
    foot: ft.Control,
) -> ft.Control:
    """Where there is room, the `rest` stands beside the hero and what comes `first`."""
    if not form_column(screen.device):
        return screen.frame(title, [*first, *rest], [foot], hero=[hero])
    panel = on_felt(hero, bgcolor=theme.CLOTH, border_radius=14, padding=ft.Padding(8, 4, 8, 4))
    return screen.frame(title, [side_by_side([panel, *first], rest)], [foot], widest=_WIDEST_FORM)


class WideFrame:
    """A bar, a body that scrolls, and rows of keys of a fixed size: below, or in the bar of a wide screen.

    The last key is the main one, and is wider.
    """

    def __init__(self, device: Device, *rows: KeyRow) -> None:
        self._device = device
        self.pen = Pen(device.text_scale)
        self.wide = device.width >= 560 and device.width > device.height
        self.zoom = min(max(1.0, min(device.width, device.height) / 560), 1.4) * min(device.text_scale, 1.5)
        """How much larger than on a phone the small print is."""
        self._key_height = theme.TARGET * self.zoom
        self.bar_height = self._key_height + GAP
        self.width = device.width - 2 * MARGIN
        """The room across the body."""
        self._rows = [[key for row in rows for key in row]] if self.wide and rows else list(rows)
        self.title_width = device.width - 2 * (theme.TARGET + GAP)
        self.height = device.height - self.bar_height - GAP
        """As much of the body as is in view."""
        self._keys_width = self.width
        if self._rows and self.wide:
            wanted = (len(self._rows[0]) + _MAIN - 1) * _WIDEST_KEY * self.zoom
            self._keys_width = min(wanted, self.title_width * 0.7)
            self.title_width -= self._keys_width + GAP
        elif self._rows:
            self.height -= len(rows) * self._key_height + MARGIN

    def around(
        self,
        title: ft.Control,
        body: Sequence[ft.Control],
        open_menu: Action,
        ground: ft.Gradient | None = None,
    ) -> ft.Control:
        """The whole screen. `title` has `title_width` and `bar_height` to itself."""
        device, t = self._device, self._device.t
        keys = [self._row(row) for row in self._rows]
        leave = (
            icon_button(ft.Icons.ARROW_BACK, t("Back"), device.navigator.back, "back")
            if device.access.owner
            else ft.Container(width=MARGIN - 6)
        )
        bar = [
            leave,
            ft.Container(title, expand=True),
            *(keys if self.wide else []),
            icon_button(ft.Icons.MORE_HORIZ, t("Menu"), open_menu, "menu"),
        ]
        content = ft.Container(stacked(body), padding=ft.Padding.only(left=MARGIN, right=MARGIN, bottom=GAP))
        parts: list[ft.Control] = [
            ft.Container(
                ft.Row(bar, spacing=2), height=self.bar_height, padding=ft.Padding.symmetric(horizontal=4)
            ),
            ft.Column([content], scroll=ft.ScrollMode.AUTO, expand=True),
        ]
        if keys and not self.wide:
            padding = ft.Padding.only(left=MARGIN, right=MARGIN, top=4, bottom=MARGIN)
            parts.append(ft.Container(stacked(keys, 0), padding=padding))
        whole = stacked(parts, 0, tight=False)
        return ft.Container(
            whole, width=device.width, gradient=ground, theme=_ON_ANY_GROUND, dark_theme=_ON_ANY_GROUND
        )

    def _row(self, row: KeyRow) -> ft.Control:
        shares = [_MAIN if key is self._rows[-1][-1] else 1 for key in row]
        gap = GAP if _MAIN in shares else 0
        unit, drawn = (self._keys_width - gap * (len(row) - 1)) / sum(shares), list[ft.Control]()
        for key, share in zip(row, shares, strict=True):
            width, size = unit * share, (13.5 if share == 1 else 16 if self.wide else 18) * self.zoom
            drawn.append(
                draw_key(self.pen, key, width, self._key_height, size=size)
                if key
                else ft.Container(width=width)
            )
        return ft.Row(drawn, spacing=gap)
