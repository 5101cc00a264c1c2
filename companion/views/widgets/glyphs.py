"""The bundled fonts, and what they can draw.

Flet uses no system font, and for a missing glyph it asks the server for font files without end.
"""

import unicodedata
from functools import lru_cache

FONTS: dict[str, str] = {
    "Body": "fonts/body.ttf",
    "Strong": "fonts/strong.ttf",
    "Display": "fonts/display.ttf",
    "Symbols": "fonts/symbols.ttf",
    "Emoji": "fonts/emoji.ttf",
    "Cards": "fonts/cards.ttf",
}


def _span(first: int, last: int, but: str = "") -> str:
    return "".join(letter for letter in map(chr, range(first, last + 1)) if letter not in but)


# tools/make_fonts.py cuts the fonts down to these three.
LETTERS = (
    _span(0x20, 0x7E)
    + _span(0xA0, 0x24F, but="ŉǄ")  # Latin, with the Sami letters
    + _span(0x384, 0x3CE, but="\u038b\u038d\u03a2")  # Greek
    + _span(0x400, 0x45F)  # Cyrillic
    + "ҐґʒʹʼẀẁẂẃẄẅẞỲỳ"
    + "\u2009\u202f‐‑–—‘’‚“”„•…‹›€№−≈≤≥"
)
SYMBOLS = "♠♥♦♣←→↑↓↺↻✓✕●○▲▼▴▾◀▶★□"
EMOJI = "🔥🃏👑💩😀😂😊😍😎😈😭🤠🤡🤓🥳👻💀👽🤖👍💪🎉🏆🎲🍀🌸🌈⭐⚡❤💎🚀⚽🍺🍕🐱🐶🦊🐻🐸🦄🐧"
# Pictures of a hand, a face-up card and a face-down card, which that tool draws itself.
HOLDING = "\ue000\ue001\ue002"
MISSING = "□"

_DRAWN = frozenset(LETTERS + SYMBOLS + EMOJI + HOLDING + "\n")
# Joiners, variation selectors and skin tones only change a neighbour, which can stand without them.
_MODIFIERS = dict.fromkeys(
    [0x200C, 0x200D, *range(0xFE00, 0xFE10), *range(0x1F3FB, 0x1F400), *range(0xE0100, 0xE01F0)]
)


@lru_cache(maxsize=4096)
def drawable(text: str) -> str:
    """The text as the fonts can show it, with a box for each character that they lack."""
    if text.isascii() and text.isprintable():
        return text
    composed = unicodedata.normalize("NFC", text.translate(_MODIFIERS))
    return "".join(character if character in _DRAWN else MISSING for character in composed)
