"""Fitting text to a box, by the bundled fonts' own widths. Sizes are as drawn, the text scale included."""

import json
import re
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

from companion.views.widgets.glyphs import drawable

WIDTHS = Path(__file__).with_name("widths.json")
LEADING = 1.15
# Kerning mostly narrows a line, but a few pairs widen it.
_MARGIN = 1.02
# A line may end at a space or after a hyphen.
_PIECES = re.compile(r"[^ -]*-+(?=[^\W\d])|[^ ]+ *| +")


@cache
def _advances(font: str) -> dict[str, int]:
    """In thousandths of the size. A character that the font lacks is drawn by the first that has it."""
    # Not by its path, as the offline app is imported from a zip file.
    stored = files("companion.views.widgets").joinpath(WIDTHS.name).read_bytes()
    fonts: dict[str, dict[str, str]] = json.loads(stored)
    order = [*reversed(fonts.values()), fonts[font]]
    return {letter: int(width) for one in order for width, letters in one.items() for letter in letters}


@lru_cache(maxsize=4096)
def ems(text: str, font: str) -> float:
    """The width of one line at size 1."""
    advances = _advances(font)
    return sum(advances.get(letter, 0) for letter in drawable(text)) * _MARGIN / 1000


def broken(text: str, font: str, size: float, width: float) -> list[str]:
    """The lines that a text takes. A word that is too long stays whole, on a line that is too wide."""
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for piece in _PIECES.findall(paragraph):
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

    `height` is for lines set `LEADING` apart.
    """
    size = largest if height is None else min(largest, height / LEADING)
    unbroken = [text] if lines == 1 else _PIECES.findall(text.replace("\n", " "))
    if widest := max((ems(piece.rstrip(" "), font) for piece in unbroken), default=0):
        size = min(size, width / widest * 0.999)
    while lines > 1 and size > least:
        taken = len(broken(text, font, size, width))
        if taken <= lines and (height is None or taken * size * LEADING <= height):
            break
        size *= 0.97
    return max(int(size * 10) / 10, least)


def shortened(text: str, font: str, size: float, width: float) -> str:
    """One line, ending in an ellipsis if it had to be cut."""
    if ems(text, font) * size <= width:
        return text
    while len(text) > 1 and ems(text + "…", font) * size > width:
        text = text[:-1].rstrip()
    return text + "…"
