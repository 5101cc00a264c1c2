"""Make the fonts in assets/, and the table of their widths: python tools/make_fonts.py

Needs Debian's fonts-inter, fonts-roboto-slab, fonts-dejavu-core and fonts-noto-color-emoji.
"""

import json
import math
import sys
from pathlib import Path

from fontTools import subset
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont, newTable

from companion.paths import ASSETS
from companion.views.widgets.fitting import WIDTHS
from companion.views.widgets.glyphs import EMOJI, FONTS, HOLDING, LETTERS, SYMBOLS

SHARE = Path("/usr/share")
SOURCES = {
    "Body": ("fonts-inter", "opentype/inter/Inter-Regular.otf", LETTERS),
    "Strong": ("fonts-inter", "opentype/inter/Inter-SemiBold.otf", LETTERS),
    "Display": ("fonts-roboto-slab", "opentype/roboto/slab/RobotoSlab-Bold.otf", LETTERS),
    "Symbols": ("fonts-dejavu-core", "truetype/dejavu/DejaVuSans.ttf", SYMBOLS),
    "Emoji": ("fonts-noto-color-emoji", "truetype/noto/NotoColorEmoji.ttf", EMOJI),
}

Shape = list[tuple[int, int]]


def make_fonts() -> None:
    (ASSETS / "fonts").mkdir(parents=True, exist_ok=True)
    for family, (package, source, characters) in SOURCES.items():
        if not (SHARE / "fonts" / source).is_file():
            sys.exit(f"The {family} font is missing: apt-get install {package}")
        font = TTFont(SHARE / "fonts" / source, recalcTimestamp=False)
        options = subset.Options(layout_features=["kern"], hinting=False, name_IDs=[*range(7), 13, 14])
        options.drop_tables += ["FFTM", "MATH"]
        cutter = subset.Subsetter(options)
        cutter.populate(text=characters)
        cutter.subset(font)
        if "CFF " in font:
            to_truetype(font)
        font.save(ASSETS / FONTS[family])
        licence = (SHARE / "doc" / package / "copyright").read_text(encoding="utf-8")
        (ASSETS / "fonts" / f"LICENSE-{package.removeprefix('fonts-')}.txt").write_text(licence, "utf-8")
    # Debian's notices only point to this one.
    apache = (SHARE / "common-licenses/Apache-2.0").read_bytes()
    (ASSETS / "fonts/LICENSE-Apache-2.0.txt").write_bytes(apache)


def make_card_font() -> None:
    """Three pictures that can stand in a line of text. A shape drawn the other way round is a hole."""

    def card(left: int, inset: int = 0) -> Shape:
        x, y, right, top, corner = left + inset, -90 + inset, left + 620 - inset, 810 - inset, 70 - inset // 2
        return [
            *((x, y + corner), (x, top - corner), (x + corner, top), (right - corner, top)),
            *((right, top - corner), (right, y + corner), (right - corner, y), (x + corner, y)),
        ]

    fan = [
        [(350, -70), (0, 560), (170, 660), (330, 120)],
        [(395, -60), (225, 770), (480, 810), (480, 760)],
        [(460, -60), (580, 790), (1010, 700), (860, -110)],
    ]
    diamond = [(310, 90), (500, 360), (310, 630), (120, 360)]
    stripes = [[(60, y), (60, y + 95), (560, y + 375), (560, y + 280)] for y in (-40, 180, 400)]
    pictures = [(1090, fan), (700, [card(0), diamond]), (700, [card(0), card(0, 75)[::-1], *stripes])]
    glyphs, widths = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": (500, 0)}
    for letter, (width, shapes) in zip(HOLDING, pictures, strict=True):
        pen = TTGlyphPen(None)
        for first, *others in shapes:
            pen.moveTo(first)
            for point in others:
                pen.lineTo(point)
            pen.closePath()
        glyphs[f"u{ord(letter):X}"], widths[f"u{ord(letter):X}"] = pen.glyph(), (width, 0)
    builder = FontBuilder(1000, isTTF=True)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(letter): f"u{ord(letter):X}" for letter in HOLDING})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(widths)
    builder.setupHorizontalHeader(ascent=900, descent=-200)
    builder.setupNameTable({"familyName": "Palace Cards", "styleName": "Regular"})
    builder.setupOS2(sTypoAscender=900, sTypoDescender=-200, usWinAscent=900, usWinDescent=200)
    builder.setupPost()
    builder.save(ASSETS / FONTS["Cards"])


def write_widths() -> None:
    """Each font's characters, grouped by their width in thousandths of the size."""
    fonts: dict[str, dict[int, str]] = {}
    for family, file in FONTS.items():
        font, widths = TTFont(ASSETS / file), fonts.setdefault(family, {})
        for code, glyph in sorted(font.getBestCmap().items()):
            width = math.ceil(1000 * font["hmtx"][glyph][0] / font["head"].unitsPerEm)
            widths[width] = widths.get(width, "") + chr(code)
    WIDTHS.write_text(json.dumps(fonts, ensure_ascii=False, separators=(",", ":")) + "\n", "utf-8")


def to_truetype(font: TTFont) -> None:
    """Redraw PostScript outlines as the quadratic ones of a .ttf file."""
    outlines, glyphs = font.getGlyphSet(), {}
    for name in font.getGlyphOrder():
        pen = TTGlyphPen(outlines)
        outlines[name].draw(Cu2QuPen(pen, max_err=1, reverse_direction=True))
        glyphs[name] = pen.glyph()
    del font["CFF "]
    font["loca"] = newTable("loca")
    font.sfntVersion = "\0\1\0\0"
    builder = FontBuilder(font=font)
    builder.isTTF = True
    builder.setupGlyf(glyphs)
    builder.setupMaxp()
    for name, glyph in glyphs.items():
        font["hmtx"][name] = (font["hmtx"][name][0], getattr(glyph, "xMin", 0))


if __name__ == "__main__":
    make_fonts()
    make_card_font()
    write_widths()
