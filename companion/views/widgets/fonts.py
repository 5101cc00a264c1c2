"""The fonts: which of them draws a character, how wide, and text made ready for them.

A browser lends Flet none of its own fonts.
"""

import json
import re
import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from pathlib import Path
from pkgutil import get_data
from typing import NamedTuple

from companion.scores.faces import ANIMALS, DUNCE, HATS

FONTS: dict[str, str] = {
    "Body": "fonts/body.ttf",
    "Strong": "fonts/strong.ttf",
    "Display": "fonts/display.ttf",
    "Symbols": "fonts/symbols.ttf",
    "Emoji": "fonts/emoji.ttf",
}
STAND_IN = "StandIn"
"""Draws any character as a small labelled box, so that names differ even without their own font."""
# The phone package has its system's fonts to fall back on.
WEB_FONTS = FONTS | {STAND_IN: "fonts/stand-in.ttf"}

LATE_FOLDER = "fonts/late/"
LATE_FONTS = {
    family: f"{LATE_FOLDER}{family.lower()}.woff2"
    for family in (
        *("Letters", "Arabic", "Hebrew", "Devanagari", "Thai"),
        *("Kana", "Emoji-all", "Hangul", "Han", "Han-rare"),
    )
}
"""A browser fetches each of these when it first shows one of its characters."""
# The first that has a character draws it. Only the whole emoji font can join several into one picture.
FALLBACKS = ["Body", "Symbols", *LATE_FONTS, "Emoji", STAND_IN]


def span(first: int, last: int, but: str = "") -> str:
    """The characters from one code point to another."""
    return "".join(letter for letter in map(chr, range(first, last + 1)) if letter not in but)


# tools/make_fonts.py cuts the fonts of the first download down to these three.
LETTERS = (
    span(0x20, 0x7E)
    + span(0xA0, 0x24F, but="ŉǄ")  # Latin, with the Sami letters
    + span(0x1EA0, 0x1EF9)  # Vietnamese
    + span(0x384, 0x3CE, but="\u038b\u038d\u03a2")  # Greek
    + span(0x400, 0x45F)  # Cyrillic
    + "ҐґʒʹʼẀẁẂẃẄẅẞ"
    + "\u2009\u202f‐‑–—‘’‚“”„•…‹›€№−≈≤≥"
)
SYMBOLS = "♠♥♦♣←→↑↓↺↻✓✕●○▲▼▴▾◀▶★□"
EMOJI = "".join((*ANIMALS, *(hat for hat in HATS if hat != DUNCE))) + (
    "🔥🃏👑😀😂😊😍😎😈😭🤠🤓🥳👻💀👽🤖👍💪🎉🏆🎲🍀🌸🌈⭐⚡❤💎🚀⚽🍺🍕"
)
PROBE = "\ue003"
"""Has a width in each late font and none in the stand-in, which shows whether a font has come."""
UNSEEN = "\u200b\u200c\u200d\u2060\u2066\u2067\u2068\u2069\ufe0e\ufe0f\ufeff"
"""Joiners and the like, which take no room and need no font."""

# Someone's own marks of direction could turn the rest of the sentence round.
_DROPPED = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufe00-\ufe0d\U000e0100-\U000e01ef]")
_NO_CHARACTER = re.compile("[\0-\t\v-\x1f\x7f-\x9f\ud800-\udfff\U00032400-\U000dffff\U000e0080-\U0010ffff]")


@lru_cache(maxsize=4096)
def drawable(text: str) -> str:
    """The text as it is given to the screen. Never store this: it may hold marks of direction."""
    if text.isascii() and text.isprintable():
        return text
    return _isolated(_NO_CHARACTER.sub("□", unicodedata.normalize("NFC", _DROPPED.sub("", text))))


WIDTHS = Path(__file__).with_name("widths.json")
LATE_WIDTHS = Path(__file__).with_name("late_widths.json")
WORD_END = "Arabic, at the end of a word"
"""In the table beside the late fonts, as an Arabic letter has another shape there."""
_AT_HAND = frozenset(LETTERS + SYMBOLS + EMOJI + UNSEEN + "\n")


class LateLetter(NamedTuple):
    """A character that the first download lacks. Its widths also leave room for its stand-in."""

    family: str | None
    width: int
    last_width: int


@cache
def _table(name: str) -> dict[str, dict[str, str]]:
    """For each font, its characters by their width in thousandths of the size."""
    # Not by its path, as the offline app is imported from a zip file.
    fonts: dict[str, dict[str, str]] = json.loads(get_data("companion.views.widgets", name) or b"")
    return fonts


@cache
def advances(font: str) -> dict[str, int]:
    """The widths of the first download. A character that the font lacks is drawn by the first that has it."""
    fonts = _table(WIDTHS.name)
    order = [{"0": UNSEEN + "\n"}, *reversed(fonts.values()), fonts[font]]
    return {letter: int(width) for one in order for width, letters in one.items() for letter in letters}


@lru_cache(maxsize=4096)
def late(letter: str) -> LateLetter:
    """The font that is fetched for a character, and its widths."""
    family = next((family for family in LATE_FONTS if _late_width(family, letter) is not None), None)
    least = _late_width(STAND_IN, letter) or 0
    width = max(_late_width(family or STAND_IN, letter) or 0, least)
    return LateLetter(family, width, max(_late_width(WORD_END, letter) or width, least))


def _late_width(font: str, letter: str) -> int | None:
    """This table gives the characters at which a stretch begins and has ended, by turns."""
    stretches = _table(LATE_WIDTHS.name)[font].items()
    return next((int(width) for width, edges in stretches if bisect_right(edges, letter) % 2), None)


@lru_cache(maxsize=4096)
def late_fonts_for(text: str) -> frozenset[str]:
    """The families that must be fetched to draw a text."""
    return frozenset(filter(None, (late(letter).family for letter in set(drawable(text)) - _AT_HAND)))


_RIGHT_TO_LEFT, _END = "\u2067", "\u2069"
_LETTER = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_NAME = rf"[{_LETTER}](?:(?:[ '’\"….\u200c\u200d-]{{1,2}}|\d{{1,4}})?[{_LETTER}])*\d*"
_ANY = re.compile(f"[{_LETTER}]")
_QUOTED_OR_NAME = re.compile(rf"([“”«])([^“”«»]+)([”»])|{_NAME}")
# A word that is no card, or one of the signs with which the app joins its parts.
_OURS = re.compile(rf"[^\W\d{_LETTER}](?<!\b[JQKA])|[·→“”«]| – |: (?![{_LETTER}])|  ")
# Before a line's own words may stand an emoji, a bullet or a place.
_LEAD = re.compile(r"\W*(?:\d+\. )?")
_SENTENCE = re.compile(r"^\w+ (?<=[\dJQKA] )|[.!?]$")


def _isolated(text: str) -> str:
    """The text with each right-to-left name, quotation or line of prose marked as a whole of its own.

    Left alone, `דוד, משה and Bo` swaps its first two names, and `דוד: 7` puts the 7 first.
    """
    return "\n".join(map(_line, text.split("\n"))) if _ANY.search(text) else text


def _line(line: str) -> str:
    words = _LEAD.sub("", line, count=1)
    names = _QUOTED_OR_NAME.findall(words)
    if names and not _OURS.search(line) and (names[1:] or _SENTENCE.search(words)):
        return f"{line.removesuffix(words)}{_RIGHT_TO_LEFT}{words}{_END}"
    return _QUOTED_OR_NAME.sub(_marked, line)


def _marked(found: re.Match[str]) -> str:
    opening, quoted, closing = found.groups()
    if not quoted:
        return f"{_RIGHT_TO_LEFT}{found[0]}{_END}"
    # The app quotes its own words too, with one name in them: Undo “דוד lost”.
    names = re.findall(_NAME, quoted)
    if names and (not _OURS.search(quoted) or (names[1:] and quoted.startswith(names[0]))):
        return f"{opening}{_RIGHT_TO_LEFT}{quoted}{_END}{closing}"
    return opening + _QUOTED_OR_NAME.sub(_marked, quoted) + closing
