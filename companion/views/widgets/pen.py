"""Text for a box of a known size: the fullest wording, as large as fits by the fonts' own widths.

Sizes here are as drawn, with the device's text scale included.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

import flet as ft

from companion.views.widgets import theme
from companion.views.widgets.basics import text
from companion.views.widgets.fonts import advances, drawable, late
from companion.wording.translator import Wordings

LEADING = 1.15
# Arabic, Devanagari and Thai reach far above and below a line, which shows once they are large.
_TALL = re.compile("[\u0600-\u077f\u0900-\u097f\u0e00-\u0e7f]")
_TALL_LEADING, _LARGE = 1.6, 22
# Kerning mostly narrows a line, but a few pairs widen it.
_MARGIN = 1.02
# A line may end at a space or after a hyphen.
_WORDS = re.compile(r"[^ -]*-+(?=[^\W\d])|[^ ]+ *| +")
# Thai, Chinese and Japanese have no spaces. Their words are unknown here, so a stretch that is longer than
# a name is taken to break after every few characters.
_UNSPACED = re.compile("[\u0e00-\u0e7f]{13}|[\u3000-\u9fff\uff00-\uffef]{7}")
_A_FEW = re.compile(
    "(?:[\u0e00-\u0e7f]{1,8}|[\u3000-\u9fff\uff00-\uffef]{1,3}|[^\u0e00-\u0e7f\u3000-\u9fff ]+) *"
)
# Flutter may end a line anywhere in these, also in the middle of a name.
_BREAKS_ANYWHERE = re.compile("[\u0e00-\u0e7f\u3000-\u9fff\uac00-\ud7a3]")
# Arabic letters that join the one before them, and the marks that lie between.
_JOINS_ON = re.compile("[\u064b-\u065f\u0670]*[\u0622-\u064a\u0671-\u06d3]")


@lru_cache(maxsize=4096)
def ems(text: str, font: str) -> float:
    """The width of one line at size 1, whether or not its late fonts have come."""
    known, shown = advances(font), drawable(text)
    widths = (known[letter] if letter in known else _late_width(shown, at) for at, letter in enumerate(shown))
    return sum(widths) * _MARGIN / 1000


def _late_width(text: str, at: int) -> int:
    letter = late(text[at])
    return letter.width if _JOINS_ON.match(text, at + 1) else letter.last_width


def leading(text: str, size: float) -> float:
    """How far apart a fitted text's lines are set."""
    return _TALL_LEADING if size > _LARGE and _TALL.search(text) else LEADING


def _pieces(line: str) -> list[str]:
    words: list[str] = _WORDS.findall(line)
    return [piece for word in words for piece in (_A_FEW.findall(word) if _UNSPACED.search(word) else [word])]


def broken(text: str, font: str, size: float, width: float) -> list[str]:
    """The lines that a text takes. A word that is too long stays whole, on a line that is too wide."""
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for piece in _pieces(paragraph):
            if line and ems((line + piece).rstrip(" "), font) * size > width:
                lines.append(line.rstrip(" "))
                line = ""
            line += piece
        lines.append(line.rstrip(" "))
    return lines


@lru_cache(maxsize=2048)
def fitted_size(
    text: str,
    font: str,
    largest: float,
    width: float,
    height: float | None = None,
    *,
    lines: int = 1,
    least: float = 1,
) -> float:
    """The largest size, but no less than `least`, at which the text is whole and no word is broken.

    `height` is for lines set `leading` apart.
    """
    size = largest if height is None else min(largest, height / LEADING)
    if leading(text, size) > LEADING:
        # A tall script takes no more room than another would.
        size = max(_LARGE, min(size, (height or size * LEADING) / _TALL_LEADING))
    unbroken = [text] if lines == 1 else _pieces(text.replace("\n", " "))
    if widest := max((ems(piece.rstrip(" "), font) for piece in unbroken), default=0):
        size = min(size, width / widest * 0.999)
    while lines > 1 and size > least:
        taken = len(broken(text, font, size, width))
        if taken <= lines and (height is None or taken * size * leading(text, size) <= height):
            break
        size *= 0.97
    return max(int(size * 10) / 10, least)


def _shortened(text: str, font: str, size: float, width: float) -> str:
    """One line, ending in an ellipsis if it had to be cut."""
    if ems(text, font) * size <= width:
        return text
    while len(text) > 1 and ems(text + "…", font) * size > width:
        text = text[:-1].rstrip()
    return text + "…"


def packed(parts: Sequence[str], font: str, size: float, width: float) -> list[str]:
    """Parts with dots between them, in lines that end between two parts if they can."""
    lines: list[str] = []
    for part in parts:
        if lines and ems(joined := f"{lines[-1]} · {part}", font) * size <= width:
            lines[-1] = joined
        else:
            lines += [_shortened(line, font, size, width) for line in broken(part, font, size, width)]
    return lines


# A headline of this size takes a second line only if that makes it much larger, and leaves no stub.
_HEADLINE, _WORTH_A_BREAK, _STUB = 22, 1.25, 2


class Fit(NamedTuple):
    """The wording that was chosen, its size, and the most lines that it takes."""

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
    rows = broken(words, font, size, width)
    leaves_a_stub = min(map(len, rows)) <= _STUB
    if unbroken >= _HEADLINE and (leaves_a_stub or size < unbroken * _WORTH_A_BREAK):
        return Fit(words, unbroken, 1)
    # Where Flutter might end a line inside a name, the line ends are put in for it.
    return Fit("\n".join(rows) if _BREAKS_ANYWHERE.search(words) else words, size, lines)


@dataclass(frozen=True)
class Pen:
    """Writes text that fits a box. `scale` is the device's text scale, which it cancels out."""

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
        is_cut, spacing = fit.size < least, leading(fit.words, fit.size)
        write = partial(text, color=color, font=font, centre=centre, leading=spacing)
        if is_cut:
            room = int(height / (least * LEADING)) if height else lines
            drawn = write(wordings[-1], least / self.scale, lines=max(1, min(lines, room)))
        else:
            drawn = write(fit.words, fit.size / self.scale)
            drawn.no_wrap = fit.lines == 1
        if is_cut or (fit.lines > 1 and ems(fit.words, font) * fit.size > width):
            # In a row, a text would take all the width that it likes.
            drawn.width = width
        return drawn
