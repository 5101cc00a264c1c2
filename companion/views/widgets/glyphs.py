"""The fonts, and text made ready for them. A browser lends Flet none of its own fonts."""

import re
import unicodedata
from functools import lru_cache

from companion.scores.faces import ANIMALS, DUNCE, HATS
from companion.views.widgets.direction import isolated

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
    return isolated(_NO_CHARACTER.sub("□", unicodedata.normalize("NFC", _DROPPED.sub("", text))))
