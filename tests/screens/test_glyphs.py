import random

import pytest
from fontTools.ttLib import TTFont

from companion.paths import ASSETS
from companion.views.widgets.glyphs import FONTS, drawable


def characters_of(*families):
    return {chr(code) for family in families for code in TTFont(ASSETS / FONTS[family]).getBestCmap()}


def test_exactly_what_the_fonts_have_is_kept():
    everything = map(chr, range(0x20000))
    kept = {character for character in everything if drawable(character) == character}
    # A few letters have a second code, which normalising replaces.
    assert kept - {"\n"} == {
        c for c in characters_of("Body", "Symbols", "Emoji", "Cards") if drawable(c) == c
    }
    assert [c for c in characters_of("Body", "Symbols", "Emoji", "Cards") if drawable(c) == "□"] == ["□"]


def test_any_text_comes_out_drawable():
    drawn = characters_of("Body", "Symbols", "Emoji", "Cards") | {"\n"}
    chance = random.Random(1)
    for _ in range(500):
        text = "".join(chr(chance.randrange(chance.choice([0x80, 0x500, 0x110000]))) for _ in range(12))
        assert set(drawable(text)) <= drawn


def test_strong_text_has_every_letter_of_the_body():
    assert characters_of("Strong") == characters_of("Body")


def test_headings_have_the_norwegian_alphabet():
    assert set("AZazÆØÅæøå0123456789") <= characters_of("Display")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Åse, Čáhppe, Ŋŧđ, Ζωή, Їжак", "Åse, Čáhppe, Ŋŧđ, Ζωή, Їжак"),
        ("2 × K♠ → «brent» … 🔥🃏👑💩", "2 × K♠ → «brent» … 🔥🃏👑💩"),
        ("A\u030ase", "Åse"),
        ("one\ntwo", "one\ntwo"),
        ("❤\ufe0f\u200d🔥", "❤🔥"),
        ("👍\U0001f3fd", "👍"),
        ("李 Li", "□ Li"),
        ("bell\a", "bell□"),
    ],
)
def test_drawable(text, shown):
    assert drawable(text) == shown
