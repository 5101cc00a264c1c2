"""Text for a box of a known size, such as a key or a picture: the fullest wording, as large as fits."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import flet as ft

from companion.views.widgets import theme
from companion.views.widgets.basics import text
from companion.views.widgets.fitting import LEADING, broken, ems, fitted_size, kept_whole, leading

Wordings = tuple[str, ...]
"""The same thing said ever more briefly."""

# A headline of this size takes a second line only if that makes it much larger, and leaves no stub.
_HEADLINE, _WORTH_A_BREAK, _STUB = 22, 1.25, 2


class Fit(NamedTuple):
    words: str
    size: float
    lines: int


@lru_cache(maxsize=1024)
def best_fit(
    wordings: Wordings,
    font: str,
    largest: float,
    width: float,
    height: float | None = None,
    lines: int = 1,
    enough: float = 0,
) -> Fit:
    """The first wording that can be set large `enough`, or else the first that is nearly the largest."""
    fits = []
    for words in wordings:
        fits.append(_fit(words, font, largest, max(width, 1), height, lines))
        if fits[-1].size >= enough:
            return fits[-1]
    return next(fit for fit in fits if fit.size >= 0.9 * max(one.size for one in fits))


def _fit(words: str, font: str, largest: float, width: float, height: float | None, lines: int) -> Fit:
    size = fitted_size(words, font, largest, width, height, lines=lines)
    if lines == 1 or size < _HEADLINE or "\n" in words:
        return Fit(words, size, lines)
    unbroken = fitted_size(words, font, largest, width, height)
    leaves_a_stub = min(map(len, broken(words, font, size, width))) <= _STUB
    if unbroken >= _HEADLINE and (leaves_a_stub or size < unbroken * _WORTH_A_BREAK):
        return Fit(words, unbroken, 1)
    return Fit(kept_whole(words, font, size, width), size, lines)


@dataclass(frozen=True)
class Pen:
    """`scale` is the device's text scale. Sizes are as drawn, whatever it is."""

    scale: float

    def write(
        self,
        words: str | Wordings,
        largest: float,
        width: float,
        color: str = theme.INK,
        font: str = theme.BODY,
        *,
        height: float | None = None,
        lines: int = 1,
        centre: bool = False,
        enough: float = 0,
        least: float = 0,
    ) -> ft.Text:
        """At the `largest` size that keeps it within `width`, `height` and so many `lines`.

        A briefer wording is taken where a fuller one would not be large `enough`. Only what would be
        smaller than `least` is ever cut.
        """
        wordings = (words,) if isinstance(words, str) else words
        fit = best_fit(wordings, font, largest, width, height, lines, max(enough, least))
        if fit.size < least:
            room = int(height / (least * LEADING)) if height else lines
            drawn = text(wordings[-1], least / self.scale, color, font, lines=max(1, min(lines, room)))
        else:
            drawn = text(fit.words, fit.size / self.scale, color, font)
            drawn.no_wrap = fit.lines == 1
        if fit.size < least or (fit.lines > 1 and ems(fit.words, font) * fit.size > width):
            # In a row, a text would take all the width that it likes.
            drawn.width = width
        drawn.style = _spaced(leading(fit.words, fit.size))
        drawn.text_align = ft.TextAlign.CENTER if centre else ft.TextAlign.START
        return drawn


@lru_cache
def _spaced(height: float) -> ft.TextStyle:
    return ft.TextStyle(height=height)
