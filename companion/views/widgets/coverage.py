"""Which font draws a character, and how wide. tools/make_fonts.py writes the tables."""

import json
from bisect import bisect_right
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from companion.views.widgets.glyphs import EMOJI, LATE_FONTS, LETTERS, STAND_IN, SYMBOLS, UNSEEN, drawable

WIDTHS = Path(__file__).with_name("widths.json")
LATE_WIDTHS = Path(__file__).with_name("late_widths.json")
WORD_END = "Arabic, at the end of a word"
"""In the table beside the late fonts, as an Arabic letter has another shape there."""
_AT_HAND = frozenset(LETTERS + SYMBOLS + EMOJI + UNSEEN + "\n")


class Late(NamedTuple):
    """A character that the first download lacks. Its widths also leave room for its stand-in."""

    family: str | None
    width: int
    last_width: int


@cache
def _table(name: str) -> dict[str, dict[str, str]]:
    """For each font, its characters by their width in thousandths of the size."""
    # Not by its path, as the offline app is imported from a zip file.
    fonts: dict[str, dict[str, str]] = json.loads(
        files("companion.views.widgets").joinpath(name).read_bytes()
    )
    return fonts


@cache
def advances(font: str) -> dict[str, int]:
    """The widths of the first download. A character that the font lacks is drawn by the first that has it."""
    fonts = _table(WIDTHS.name)
    order = [{"0": UNSEEN + "\n"}, *reversed(fonts.values()), fonts[font]]
    return {letter: int(width) for one in order for width, letters in one.items() for letter in letters}


@lru_cache(maxsize=4096)
def late(letter: str) -> Late:
    family = next((family for family in LATE_FONTS if _late_width(family, letter) is not None), None)
    least = _late_width(STAND_IN, letter) or 0
    width = max(_late_width(family or STAND_IN, letter) or 0, least)
    return Late(family, width, max(_late_width(WORD_END, letter) or width, least))


def _late_width(font: str, letter: str) -> int | None:
    """This table gives the characters at which a stretch begins and has ended, by turns."""
    stretches = _table(LATE_WIDTHS.name)[font].items()
    return next((int(width) for width, edges in stretches if bisect_right(edges, letter) % 2), None)


@lru_cache(maxsize=4096)
def late_fonts_for(text: str) -> frozenset[str]:
    """The families that must be fetched to draw a text."""
    return frozenset(filter(None, (late(letter).family for letter in set(drawable(text)) - _AT_HAND)))
