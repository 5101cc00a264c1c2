"""Make the fonts in assets/, and the tables of their widths: python tools/make_fonts.py [ROOT]

Needs Debian's fonts-inter, fonts-roboto-slab, fonts-dejavu-core, fonts-noto-core, fonts-noto-cjk and, for
its emoji, firefox-esr. They are installed, or unpacked under ROOT. The same packages give the same bytes.
"""

import json
import math
import sys
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from fontTools import subset
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont, newTable

from companion.paths import ASSETS
from companion.views.widgets.fonts import (
    EMOJI,
    FONTS,
    LATE_FOLDER,
    LATE_FONTS,
    LATE_WIDTHS,
    LETTERS,
    PROBE,
    STAND_IN,
    SYMBOLS,
    UNSEEN,
    WEB_FONTS,
    WIDTHS,
    WORD_END,
    span,
)

USR = Path(sys.argv[1] if sys.argv[1:] else "/", "usr")
# Those of Inter, in ems. A font with others would make the line that it stands in higher.
ASCENT, DESCENT = 0.969, 0.241


class Source(NamedTuple):
    """`shaped` keeps what joins, reorders and stacks the characters. `face` counts within a collection."""

    package: str
    file: str
    characters: str
    shaped: bool = False
    face: int = -1


def encoded(codec: str, first: int, last: int) -> str:
    """A stretch of a national character set, which puts its most used characters together."""
    found = []
    for code in range(first, last + 1):
        with suppress(UnicodeDecodeError):
            found.append(code.to_bytes(2).decode(codec))
    return "".join(found)


def inter(weight: str, characters: str, shaped: bool = False) -> Source:
    return Source("fonts-inter", f"share/fonts/opentype/inter/Inter-{weight}.otf", characters, shaped)


def noto(script: str, characters: str) -> Source:
    file = f"share/fonts/truetype/noto/NotoSans{script}-Regular.ttf"
    return Source("fonts-noto-core", file, characters + " \u200c\u200d◌", shaped=True)


def cjk(characters: str) -> Source:
    """In the forms of mainland China, where the regions draw a character differently."""
    return Source("fonts-noto-cjk", "share/fonts/opentype/noto/NotoSansCJK-Regular.ttc", characters, face=2)


def twemoji(characters: str, shaped: bool = False) -> Source:
    return Source("firefox-esr", "lib/firefox-esr/fonts/TwemojiMozilla.ttf", characters, shaped)


COMMON_HAN = (
    encoded("gb2312", 0xB0A1, 0xD7F9) + encoded("big5", 0xA440, 0xC67E) + encoded("euc_jp", 0xB0A1, 0xCFD3)
)
# The whole main block, and what else Japanese names are written with.
ALL_HAN = span(0x4E00, 0x9FFF) + span(0xFA0E, 0xFA29) + encoded("euc_jis_2004", 0xAEA1, 0xFEFE) + "𠮷"
SKIN_TONES, FLAG_HALVES = span(0x1F3FB, 0x1F3FF), span(0x1F1E6, 0x1F1FF)
ALL_EMOJI = span(0x23, 0x32FF) + "\ufe0f" + span(0x1F000, 0x1FAFF) + span(0xE0020, 0xE007F)
SOURCES = {
    "Body": inter("Regular", LETTERS),
    "Strong": inter("SemiBold", LETTERS),
    "Display": Source("fonts-roboto-slab", "share/fonts/opentype/roboto/slab/RobotoSlab-Bold.otf", LETTERS),
    "Symbols": Source("fonts-dejavu-core", "share/fonts/truetype/dejavu/DejaVuSans.ttf", SYMBOLS),
    "Emoji": twemoji(EMOJI),
    # The rest of Latin, Greek and Cyrillic, with accents that are typed apart, punctuation and currencies.
    "Letters": inter("Medium", span(0x20, 0x52F) + span(0x1E00, 0x20BF, but="‼⁉"), shaped=True),
    "Arabic": noto("Arabic", span(0x600, 0x6FF) + span(0x750, 0x77F) + span(0xFE70, 0xFEFC) + "ﷲ"),
    "Hebrew": noto("Hebrew", span(0x590, 0x5FF) + span(0xFB1D, 0xFB4F)),
    "Devanagari": noto("Devanagari", span(0x900, 0x97F)),
    "Thai": noto("Thai", span(0xE00, 0xE7F)),
    # With Bopomofo, and the punctuation and wide letters of all three languages.
    "Kana": cjk(span(0x3000, 0x312F, but="〰〽") + span(0xFF01, 0xFF9F) + "￥"),
    "Hangul": cjk(span(0x3131, 0x318E) + span(0xAC00, 0xD7A3)),
    "Han": cjk(COMMON_HAN),
    "Han-rare": cjk("".join(sorted(set(ALL_HAN) - set(COMMON_HAN)))),
    "Emoji-all": twemoji(ALL_EMOJI, shaped=True),
}
TWEMOJI_NOTICE = """\
emoji.ttf and late/emoji-all.woff2 are cut from Twemoji Mozilla, the font that comes with Firefox.
Characters were left out and the line spacing was changed. The pictures are as they were.

The pictures are Copyright (c) 2018 Twitter, Inc and other contributors, under the licence
Creative Commons Attribution 4.0 International: https://creativecommons.org/licenses/by/4.0/legalcode
"""


def cut_font(family: str, source: Source) -> None:
    if not (USR / source.file).is_file():
        sys.exit(f"The {family} font is missing: apt-get install {source.package}")
    font = TTFont(USR / source.file, recalcTimestamp=False, fontNumber=source.face)
    options = subset.Options(hinting=False, desubroutinize=True, name_IDs=[*range(7), 13, 14])
    if not source.shaped:
        options.layout_features = ["kern"] if family in FONTS else []
    options.drop_tables += ["FFTM", "MATH", "BASE", "VORG", "vhea", "vmtx"]
    cutter = subset.Subsetter(options)
    cutter.populate(text=source.characters)
    cutter.subset(font)
    if family in LATE_FONTS or family == "Emoji":
        set_line(font)
    if family in LATE_FONTS:
        widest = max(font.getBestCmap().values(), key=lambda glyph: font["hmtx"][glyph][0])
        for table in font["cmap"].tables:
            if table.format != 14:
                table.cmap[ord(PROBE)] = widest
        font.flavor = "woff2"
    elif "CFF " in font:
        to_truetype(font)
    font.save(ASSETS / (FONTS | LATE_FONTS)[family])


def set_line(font: TTFont) -> None:
    ascent, descent = (round(part * font["head"].unitsPerEm) for part in (ASCENT, DESCENT))
    line, windows = font["hhea"], font["OS/2"]
    line.ascent = windows.sTypoAscender = windows.usWinAscent = ascent
    line.descent = windows.sTypoDescender = -descent
    line.lineGap = windows.sTypoLineGap = 0
    windows.usWinDescent = descent


def write_licences() -> None:
    """Each lies with the fonts that it is for, so that a first download has no more than it needs."""
    for package in {source.package for source in SOURCES.values()} - {"firefox-esr"}:
        early = any(SOURCES[family].package == package for family in FONTS if family in SOURCES)
        licence = (
            ASSETS / ("fonts" if early else LATE_FOLDER) / f"LICENSE-{package.removeprefix('fonts-')}.txt"
        )
        licence.write_bytes((USR / "share/doc" / package / "copyright").read_bytes())
    (ASSETS / "fonts/LICENSE-twemoji.txt").write_text(TWEMOJI_NOTICE, "utf-8")
    # Debian's notices only point to this one.
    apache = Path("/usr/share/common-licenses/Apache-2.0").read_bytes()
    (ASSETS / "fonts/LICENSE-Apache-2.0.txt").write_bytes(apache)


def build_font(
    name: str, glyphs: dict[str, Any], widths: dict[str, tuple[int, int]], letters: dict[int, str]
) -> TTFont:
    builder = FontBuilder(1000, isTTF=True)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(letters, allowFallback=True)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(widths)
    builder.setupHorizontalHeader(ascent=900, descent=-200)
    builder.setupNameTable({"familyName": name, "styleName": "Regular"})
    builder.setupOS2(sTypoAscender=900, sTypoDescender=-200, usWinAscent=900, usWinDescent=200)
    builder.setupPost(keepGlyphNames=False)
    # The time of making would change the file at every run.
    builder.font.recalcTimestamp = False
    builder.updateHead(created=3_800_000_000, modified=3_800_000_000)
    return builder.font


def make_stand_in_font() -> None:
    """A box for every character, labelled from its code with one of Inter's letters or digits, or with two.

    Within an alphabet no two are alike. Of the wide characters, one in 1,024 has the same label.
    """
    labels, strong = "ABCDEFGHJKLMNPRSTUVXYZ23456789+=", TTFont(ASSETS / FONTS["Strong"])
    outlines, scale = strong.getGlyphSet(), 1000 / strong["head"].unitsPerEm
    glyphs = {name: TTGlyphPen(None).glyph() for name in (".notdef", "unseen", "space")}
    widths = {".notdef": 500, "unseen": 0, "space": 280}

    def frame(name: str, width: int, top: int = 35, bottom: int = 35) -> None:
        pen = TTGlyphPen(None)
        outer = [(15, -130), (15, 830), (width - 15, 830), (width - 15, -130)]
        inner = [(45, bottom - 130), (width - 45, bottom - 130), (width - 45, 830 - top), (45, 830 - top)]
        for first, *others in (outer, inner):
            pen.moveTo(first)
            for point in others:
                pen.lineTo(point)
            pen.closePath()
        glyphs[name], widths[name] = pen.glyph(), width

    def put_together(name: str, width: int, *parts: tuple[str, int, int], size: float = 1) -> None:
        pen = TTGlyphPen(glyphs)
        for part, x, y in parts:
            pen.addComponent(part, (size, 0, 0, size, x, y))
        glyphs[name], widths[name] = pen.glyph(), width

    for place, label in enumerate(labels):
        pen, outline = TTGlyphPen(None), outlines[strong.getBestCmap()[ord(label)]]
        outline.draw(TransformPen(pen, (380 / outline.width, 0, 0, scale * 0.75, 0, 80)))
        glyphs[f"label{place}"], widths[f"label{place}"] = pen.glyph(), 380
    frame("wide", 1000)
    for bars in range(4):
        frame(f"frame{bars}", 480, 160 if bars & 1 else 35, 160 if bars & 2 else 35)
    for code in range(128):
        put_together(f"narrow{code}", 480, (f"frame{code // 32}", 0, 0), (f"label{code % 32}", 50, 0))
    for code in range(1024):
        put_together(
            f"wide{code}", 1000, ("wide", 0, 0), (f"label{code // 32}", 110, 0), (f"label{code % 32}", 510, 0)
        )
    for code in range(32):
        put_together(f"mark{code}", 0, (f"label{code}", -330, 820), size=0.5)

    letters = {code: stand_in_for(code) for code in (*range(0x21, 0xD800), *range(0xE000, 0x32400))}
    letters |= dict.fromkeys(map(ord, UNSEEN + PROBE + span(0xE0000, 0xE007F)), "unseen")
    letters |= dict.fromkeys(map(ord, " \xa0\u3000"), "space")
    font = build_font("Palace Stand-in", glyphs, dict.fromkeys(glyphs, (0, 0)), letters)
    for name, glyph in glyphs.items():
        font["hmtx"][name] = (widths[name], getattr(glyph, "xMin", 0))
    # The older kinds of table repeat the newest, at many times its size.
    font["cmap"].tables = [table for table in font["cmap"].tables if table.format == 12]
    set_line(font)
    font.save(ASSETS / WEB_FONTS[STAND_IN])


def stand_in_for(code: int) -> str:
    letter = chr(code)
    if 0xFB1D <= code <= 0xFDFF or 0xFE70 <= code <= 0xFEFC:
        # The forms into which Arabic and Hebrew letters are turned, also in this font.
        plain = unicodedata.ucd_3_2_0.normalize("NFKC", letter)
        return f"narrow{sum(map(ord, plain)) % 128}"
    if code >= 0x2600 and letter not in SKIN_TONES + FLAG_HALVES:
        return f"wide{code % 1024}"
    return f"mark{code % 32}" if is_mark(code) else f"narrow{code % 128}"


def is_mark(code: int) -> bool:
    """By the oldest tables, which are the same in every Python."""
    return unicodedata.ucd_3_2_0.category(chr(code)) == "Mn" or chr(code) in SKIN_TONES


def widths_in(file: str) -> dict[str, int]:
    """In thousandths of the size. A mark takes no room, whatever width its font gives it."""
    font = TTFont(ASSETS / file)
    return {
        chr(code): 0 if is_mark(code) else math.ceil(1000 * font["hmtx"][glyph][0] / font["head"].unitsPerEm)
        for code, glyph in sorted(font.getBestCmap().items())
    }


def arabic_widths(*forms: str) -> dict[str, int]:
    """For each letter that has any of these forms, the width of the widest."""
    font, found = TTFont(ASSETS / LATE_FONTS["Arabic"]), dict[str, int]()
    table = font["GSUB"].table
    features = [one.Feature for one in table.FeatureList.FeatureRecord if one.FeatureTag in forms]
    lookups = [table.LookupList.Lookup[index] for one in features for index in one.LookupListIndex]
    for part in (getattr(one, "ExtSubTable", one) for lookup in lookups for one in lookup.SubTable):
        for code, glyph in font.getBestCmap().items():
            if (form := getattr(part, "mapping", {}).get(glyph)) and not is_mark(code):
                width = sum(font["hmtx"][one][0] for one in ([form] if isinstance(form, str) else form))
                found[chr(code)] = max(found.get(chr(code), 0), width)
    return found


def write_widths() -> None:
    early = {family: by_width(widths_in(file)) for family, file in FONTS.items()}
    late = {
        family: widths_in(file) for family, file in (LATE_FONTS | {STAND_IN: WEB_FONTS[STAND_IN]}).items()
    }
    # These are asked for only after the common ones, and whole stretches take less room.
    late["Han-rare"] |= late["Han"]
    late["Emoji-all"] |= dict.fromkeys(FLAG_HALVES, 500)
    final = arabic_widths("fina")
    late[WORD_END] = {letter: max(width, late["Arabic"][letter]) for letter, width in final.items()}
    late["Arabic"] |= late[WORD_END] | arabic_widths("init", "medi")
    stretches = {}
    for family, widths in late.items():
        # Rounded up, so that there are fewer of them.
        rounded = {letter: math.ceil(width / 20) * 20 for letter, width in widths.items() if letter != PROBE}
        stretches[family] = {width: edges(letters) for width, letters in by_width(rounded).items()}
    for path, table in ((WIDTHS, early), (LATE_WIDTHS, stretches)):
        text = json.dumps(table, ensure_ascii=False, separators=(",", ":"))
        path.write_bytes(f"{text}\n".encode(errors="backslashreplace"))


def by_width(widths: dict[str, int]) -> dict[int, str]:
    letters: dict[int, list[str]] = {}
    for letter, width in sorted(widths.items()):
        letters.setdefault(width, []).append(letter)
    return {width: "".join(some) for width, some in letters.items()}


def edges(letters: Iterable[str]) -> str:
    """The characters at which a stretch of these begins, and at which it has ended."""
    codes = set(map(ord, letters))
    return "".join(map(chr, sorted(codes ^ {code + 1 for code in codes})))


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
    (ASSETS / LATE_FOLDER).mkdir(parents=True, exist_ok=True)
    for name in SOURCES:
        cut_font(name, SOURCES[name])
    make_stand_in_font()
    write_licences()
    write_widths()
