"""The fonts, their widths, and text on its way to them."""

import random

import pytest
from fontTools.ttLib import TTFont
from PIL import ImageFont, features

from companion.paths import ASSETS
from companion.views.widgets.fonts import (
    FONTS,
    LATE_FONTS,
    STAND_IN,
    WEB_FONTS,
    drawable,
    late_fonts_for,
    span,
)
from companion.views.widgets.pen import best_fit, broken, ems, fitted_size, leading
from tests.support.name_pairs import PAIRS

LONGER = {
    "Arabic": [
        "عبد الرحمن",
        "فاطمة الزهراء",
        "سُلَيْمَان",
        "شمس",
        "پرویز",
        "علی\u200cرضا",
        "ضياء",
        "عبدالله",
        "عائشہ",
    ],
    "Hebrew": ["בן ציון", "שָׂרָה"],
    "Devanagari": ["लक्ष्मी", "श्रीकृष्ण", "अर्जुन सिंह"],
    "Thai": ["สมศักดิ์", "น้ำผึ้ง"],
}


def letters_of(family):
    return {chr(code): glyph for code, glyph in TTFont(ASSETS / WEB_FONTS[family]).getBestCmap().items()}


def shaped_width(text, file):
    return ImageFont.truetype(ASSETS / file, 1000).getlength(text) / 1000


def test_any_text_comes_out_drawable_with_no_further_font():
    drawn = {*letters_of(STAND_IN), "\n"}
    chance = random.Random(1)
    for _ in range(500):
        text = "".join(chr(chance.randrange(chance.choice([0x80, 0x900, 0x110000]))) for _ in range(12))
        assert set(drawable(text)) <= drawn


def test_the_first_download_needs_no_late_font():
    assert letters_of("Strong").keys() == letters_of("Body").keys()
    assert not late_fonts_for("".join(letter for family in FONTS for letter in letters_of(family)))


def test_headings_have_the_norwegian_and_vietnamese_alphabets():
    assert set("AZazÆØÅæøå0123456789ĐđƠơƯư" + span(0x1EA0, 0x1EF9)) <= letters_of("Display").keys()


@pytest.mark.parametrize("family", LATE_FONTS)
def test_a_name_asks_for_its_own_font_alone(family):
    assert [late_fonts_for(f"{name} is out") for name in PAIRS[family]] == [{family}] * 2


@pytest.mark.parametrize(
    "first",
    [0x580, 0x600, 0x900, 0xB80, 0xE00, 0x3080],
    ids=["Hebrew", "Arabic", "Devanagari", "Tamil", "Thai", "Kana"],
)
def test_no_two_letters_of_an_alphabet_have_the_same_stand_in(first):
    stand_ins = letters_of(STAND_IN)
    glyphs = [stand_ins[letter] for letter in span(first, first + 127) if letter.isalpha()]
    assert len(set(glyphs)) == len(glyphs) > 20


@pytest.mark.skipif(not features.check("raqm"), reason="Pillow shapes text only where FriBiDi is installed")
@pytest.mark.parametrize("family", LATE_FONTS)
def test_a_name_is_given_the_room_that_it_takes_and_not_much_more(family):
    for name in [*PAIRS[family], *LONGER.get(family, [])]:
        taken = max(shaped_width(name, file) for file in (LATE_FONTS[family], WEB_FONTS[STAND_IN]))
        assert taken <= ems(name, "Body") <= taken * 1.4, name


def test_a_long_text_without_spaces_takes_several_lines():
    rule = "打出七的人必须给下一个玩家倒一杯茶，然后大声说出自己最喜欢的一张牌。"
    size = fitted_size(rule, "Body", 14, 300, lines=2)
    assert size == 14 and "".join(lines := broken(rule, "Body", size, 300)) == rule and len(lines) == 2


def test_a_name_on_two_lines_is_broken_at_its_space():
    assert best_fit(("長谷川 さくらこ",), "Display", 130, 300, 170, 2).words == "長谷川\nさくらこ"


def test_a_large_arabic_name_has_room_for_the_dots_beneath_it():
    size = fitted_size("علي", "Display", 130, 900, 100)
    _, top, _, bottom = ImageFont.truetype(ASSETS / LATE_FONTS["Arabic"], size).getbbox("علي", anchor="lm")
    assert max(-top, bottom) <= size * leading("علي", size) / 2 <= 50


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Åse, Čáhppe, Ζωή, Їжак, 李 Li 👍🏽", "Åse, Čáhppe, Ζωή, Їжак, 李 Li 👍🏽"),
        ("A\u030ase", "Åse"),
        ("one\ntwo", "one\ntwo"),
        ("bell\a", "bell□"),
        ("\u202eBo\u2069 is out", "Bo is out"),
        # In the rest, < and > stand for the marks round what is read from the right.
        ("דוד, משה and Bo", "<דוד>, <משה> and Bo"),
        ("محمد علي: 7", "<محمد علي>: 7"),
        ("دعاء 3", "<دعاء> 3"),
        ("דוד · משה\nדוד – משה", "<דוד> · <משה>\n<דוד> – <משה>"),
        ("Undo محمد2’s 5", "Undo <محمد2>’s 5"),
        ("Your rule: “מי ששם K שותה 2!”.", "Your rule: “<מי ששם K שותה 2!>”."),
        ("Undo “محمد علي lost”", "Undo “<محمد علي> lost”"),
        ("Angre «דוד er ute»", "Angre «<דוד> er ute»"),
        ("Ångra ”דוד vann”, ”ערב 2!”", "Ångra ”<דוד> vann”, ”<ערב 2!>”"),
        ("Your rule: “מי ששם Joker שותה!”", "Your rule: “<מי ששם Joker שותה!>”"),
        ("“Shh”, said דוד", "“Shh”, said <דוד>"),
        ("• ערב נהדר, 3 סיבובים!", "• <ערב נהדר, 3 סיבובים!>"),
        ("7 שורף", "<7 שורף>"),
    ],
)
def test_drawable(text, shown):
    assert drawable(text) == shown.replace("<", "\u2067").replace(">", "\u2069")
