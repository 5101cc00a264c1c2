"""Text for a box of a known size, such as a score's tile or a picture: as large as fits, and never cut."""

from dataclasses import dataclass

import flet as ft

from companion.views.widgets import theme
from companion.views.widgets.basics import text
from companion.views.widgets.fitting import fitted_size, leading


@dataclass(frozen=True)
class Pen:
    """`scale` is the device's text scale. Sizes are as drawn, whatever it is."""

    scale: float

    def write(
        self,
        value: str,
        largest: float,
        width: float,
        color: str = theme.INK,
        font: str = theme.BODY,
        *,
        height: float | None = None,
        lines: int = 1,
        centre: bool = False,
    ) -> ft.Text:
        """At the `largest` size that keeps it within `width`, `height` and so many `lines`."""
        size = fitted_size(value, font, largest, max(width, 1), height, lines=lines)
        words = text(value, size / self.scale, color, font, centre=centre)
        words.style, words.no_wrap = ft.TextStyle(height=leading(value, size)), lines == 1
        return words
