"""Text at the size that its box allows."""

from functools import cache
from typing import NamedTuple

import flet as ft

from companion.app.table.model import Wordings
from companion.views.widgets import theme
from companion.views.widgets.basics import text
from companion.views.widgets.fitting import LEADING, broken, fitted_size, kept_whole, leading

# A name is set on two lines only if that makes it this much larger, and leaves no stub on either.
_WORTH_A_BREAK = 1.25
_STUB = 2
_LEGIBLE_ACROSS_A_TABLE = 36


class Fit(NamedTuple):
    words: str
    size: float
    lines: int


@cache
def _set_apart(height: float) -> ft.TextStyle:
    return ft.TextStyle(height=height)


def lettering(fit: Fit, colour: str, font: str | None, scale: float) -> ft.Text:
    """A fitted size is as drawn, so the user's text scale is taken out of it."""
    words = text(fit.words, fit.size / scale, colour, font, lines=fit.lines, centre=True)
    words.style = _set_apart(leading(fit.words, fit.size))
    return words


def first_fit(
    wordings: Wordings, font: str, sizes: tuple[float, float], width: float, height: float, lines: int
) -> Fit:
    """The fullest wording that fits between the largest size and the least, or else the briefest."""
    largest, least = sizes
    for words in wordings:
        if (size := fitted_size(words, font, largest, width, height, lines=lines, least=least - 1)) >= least:
            return Fit(words, size, lines)
    size = max(size, least - 1)
    return Fit(wordings[-1], size, max(1, min(lines, int(height / (size * LEADING)))))


def name_fit(wordings: Wordings, largest: float, width: float, height: float) -> Fit:
    """A name is never cut, and never broken inside a word. It is shortened rather than set small."""
    fits = [_whole(words, largest, width, height) for words in wordings]
    enough = min(_LEGIBLE_ACROSS_A_TABLE, max(fit.size for fit in fits) * 0.9)
    return next(fit for fit in fits if fit.size >= enough)


def _whole(name: str, largest: float, width: float, height: float) -> Fit:
    one = fitted_size(name, theme.DISPLAY, largest, width, height)
    two = fitted_size(name, theme.DISPLAY, largest, width, height, lines=2)
    stub = min(map(len, broken(name, theme.DISPLAY, two, width))) <= _STUB
    if two >= one * _WORTH_A_BREAK and not stub:
        return Fit(kept_whole(name, theme.DISPLAY, two, width), two, 2)
    return Fit(name, one, 1)
