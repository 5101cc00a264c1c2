"""A picture for the group's chat: shown, then shared or saved. A few lines of text stand in for it."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.views.runtime.device import Device
from companion.views.runtime.picture_workarounds import SharePicture, capture
from companion.views.runtime.screen import Screen, stacked
from companion.views.screens.dialogs import ShareSheet
from companion.views.widgets import theme
from companion.views.widgets.basics import described, named, note, panel
from companion.views.widgets.buttons import button
from companion.views.widgets.felt import on_felt
from companion.views.widgets.pen import Pen

_ACROSS, _MARGIN = 330, 16
WIDTH = _ACROSS - 2 * _MARGIN
"""The room that a picture's content has across."""
_PIXELS_A_POINT = 3


class PictureSheet(Screen):
    """Shows a picture to share. `draw` gives its content, `WIDTH` wide, and `words` say the same as text.

    Write with the pen that `draw` is given. The kit takes the felt's colours, whatever the theme.
    `file_stem` is the saved file's name without its ending.
    """

    def __init__(
        self, device: Device, title: str, draw: Callable[[Pen], ft.Control], words: str, file_stem: str
    ) -> None:
        super().__init__(device)
        self._title, self._draw, self._words, self._file_stem = title, draw, words, file_stem
        self._camera = ft.Screenshot(content=ft.Container())
        self._png: bytes | None = None
        self._asked = self._failed = False
        self._fonts = device.fonts.arrived

    def drawn(self) -> None:
        """The picture is taken ahead of the tap on Share, which must already hold it."""
        if self._png and self._fonts != self.device.fonts.arrived:
            # It has stand-ins for letters that can now be drawn.
            self._png, self._asked = None, False
            self.device.redraw()
        if self.device.navigator.stack[-1] is self and not self._asked:
            self._asked = True
            self.device.spawn(self._take())

    def reconnected(self) -> None:
        self._asked, self._failed = self._png is not None, False

    async def _take(self) -> None:
        self._fonts = self.device.fonts.arrived
        self._png = await capture(lambda: self._camera, _ACROSS, _PIXELS_A_POINT) or self._png
        self._failed = not self._png and self._asked
        self.device.redraw()

    def _as_text(self) -> None:
        self._asked = self._png is not None or self._failed
        self.device.open(ShareSheet(self.device, self._title, self._words, f"{self._file_stem}.txt"))

    def render(self) -> ft.Control:
        t = self.t
        self._camera = ft.Screenshot(content=self._picture(Pen(self.device.text_scale)))
        shown = panel(self._camera, theme.CLOTH, 0, clip_behavior=ft.ClipBehavior.ANTI_ALIAS, width=_ACROSS)
        scroll = ft.ScrollMode.AUTO if self.device.width < _ACROSS + 28 else None
        row = ft.Row([shown], alignment=ft.MainAxisAlignment.CENTER, scroll=scroll)
        footer: list[ft.Control] = [ft.Row(self._ways())]
        if self._failed:
            why = note(t("This browser could not make the picture. Share it as text."), centre=True)
            footer.insert(0, named("no-picture", why, live=True))
        return self.frame(self._title, [described(self._words, row, "picture")], footer)

    def _picture(self, pen: Pen) -> ft.Control:
        castle = ft.Icon(ft.Icons.CASTLE, size=15, color=theme.GOLD)
        name = pen.write("Palace", 13, WIDTH, theme.FELT_MUTED, theme.DISPLAY)
        mark = ft.Row([castle, name], spacing=5, alignment=ft.MainAxisAlignment.CENTER)
        # Flat: a gradient makes a PNG of megabytes, which is more than a server takes from a phone.
        return on_felt(stacked([self._draw(pen), mark], 12), bgcolor=theme.CLOTH, padding=_MARGIN)

    def _ways(self) -> list[ft.Control]:
        t, png, name = self.t, self._png, f"{self._file_stem}.png"
        if self._failed:
            return [button(t("As text"), self._as_text, "as-text", "main", expand=1)]
        as_text = button(t("As text"), self._as_text, "as-text", expand=1)
        if not png:
            return [as_text, button(t("Drawing…"), None, "drawing", expand=2)]
        save = partial(self.device.save_file, name, png)
        if self.device.page.web and not self.device.preferences.browser_shares:
            return [as_text, button(t("Save the picture"), save, "share", "main", expand=2)]
        return [
            as_text,
            button(t("Save"), save, "save-picture", expand=1),
            button(t("Share"), None, "share", "main", expand=1, action=SharePicture(png, name)),
        ]
