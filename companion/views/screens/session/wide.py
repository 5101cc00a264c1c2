"""The frame of the scoreboard and the finale, which fill the screen and so must know its size."""

from collections.abc import Sequence

import flet as ft

from companion.views.runtime.device import Device
from companion.views.runtime.screen import stacked
from companion.views.widgets import theme
from companion.views.widgets.basics import Action
from companion.views.widgets.buttons import icon_button
from companion.views.widgets.felt import on_felt
from companion.views.widgets.keys import Key, draw_key
from companion.views.widgets.pen import Pen

GAP = 8
MARGIN = 12
_WIDEST_KEY = 170


class WideFrame:
    """A bar, a body that scrolls, and keys of a fixed size: below it, or in the bar of a wide screen."""

    def __init__(self, device: Device, keys: Sequence[Key]) -> None:
        self._device, self._keys = device, keys
        self.pen = Pen(device.text_scale)
        self.wide = device.width >= 560 and device.width > device.height
        self.zoom = min(max(1.0, min(device.width, device.height) / 560), 1.4) * min(device.text_scale, 1.5)
        """How much larger than on a phone the small print is."""
        self._key_height = theme.TARGET * self.zoom
        self.bar_height = self._key_height + GAP
        self.width = device.width - 2 * MARGIN
        """The room across the body."""
        below = self._key_height + 2 * GAP if keys and not self.wide else 0
        self.height = device.height - self.bar_height - below
        """As much of the body as is in view."""
        if self.wide:
            self._key_width = min(_WIDEST_KEY * self.zoom, self.width / (len(keys) + 2.5))
        else:
            self._key_width = (self.width + GAP) / max(len(keys), 1) - GAP
        in_bar = len(keys) * (self._key_width + GAP) if self.wide else 0
        self.title_width = device.width - 2 * (theme.TARGET + GAP) - in_bar

    def around(self, title: ft.Control, body: Sequence[ft.Control], open_menu: Action) -> ft.Control:
        """The whole screen. `title` has `title_width` and `bar_height` to itself."""
        device, t = self._device, self._device.t
        keys = [self._key(key) for key in self._keys]
        leave = (
            icon_button(ft.Icons.ARROW_BACK, t("Back"), device.navigator.back, "back")
            if device.access.owner
            else ft.Container(width=MARGIN - 6)
        )
        bar = [
            leave,
            ft.Container(title, expand=True),
            *([ft.Row(keys, spacing=GAP)] if self.wide else []),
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
            padding = ft.Padding.symmetric(horizontal=MARGIN, vertical=GAP)
            parts.append(ft.Container(ft.Row(keys, spacing=GAP), padding=padding))
        return on_felt(stacked(parts, 0, tight=False), width=device.width)

    def _key(self, key: Key) -> ft.Control:
        return draw_key(self.pen, key, self._key_width, self._key_height)
