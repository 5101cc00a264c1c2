"""Nothing reaches a screen in English, where another language is chosen."""

import gettext
import json
import re
from string import Formatter

import flet as ft
import pytest

from companion.app.dates import read_date
from companion.app.exporting import HEADINGS, as_text
from companion.app.settings import Settings, read_settings
from companion.app.table.keys import _CHIP_WORDS
from companion.referee import PRESETS
from companion.referee.effects import KINDS, Conditions, Effect
from companion.referee.twists import EVERY_RANK
from companion.views.runtime import preferences
from companion.views.widgets import theme
from companion.views.widgets.fonts import drawable
from companion.views.widgets.keys import Key, draw_key
from companion.views.widgets.pen import Pen, ems
from companion.wording.calendar import MONTHS
from companion.wording.cards import CALLS, a_card, call_name
from companion.wording.rules.effects import say
from companion.wording.translator import LANGUAGES, Translator, best_language, translator
from tests.support.evening import open_library
from tests.support.headless import Headless, screens, walk, words
from tests.support.monkey import let_loose
from tests.support.sheets import figures
from tools import translations


def forms(text):
    return text if isinstance(text, tuple | list) else (text,)


def fields(text):
    return {field for _, field, _, _ in Formatter().parse(text) if field}


@pytest.mark.parametrize("language", translations.TRANSLATED)
def test_every_text_in_the_code_is_translated_with_the_same_facts(language):
    catalog, texts = (
        translations.read_catalog(language),
        [one for one in translations.texts_in_code() if one.id],
    )
    assert len(texts) == len(catalog), "run tools/translations.py"
    for text in texts:
        found = catalog.get(forms(text.id)[0])
        assert found and all(forms(found.string)) and not found.fuzzy, text.id
        assert list(map(fields, forms(found.string))) == list(map(fields, forms(text.id))), text.id


@pytest.mark.parametrize("language", translations.TRANSLATED)
def test_the_compiled_catalog_is_up_to_date(language):
    compiled = gettext.translation("palace", translations.source(language).parents[2], [language])
    for text in filter(lambda text: text.id, translations.read_catalog(language)):
        assert compiled.gettext(forms(text.id)[0]) == forms(text.string)[0]
    assert translator(language)("Settings") == compiled.gettext("Settings") != "Settings"


@pytest.mark.parametrize("language", translations.TRANSLATED)
def test_a_language_is_named_in_its_record_and_nowhere_else(language):
    code = (file for file in translations.PACKAGE.rglob("*") if file.suffix in (".py", ".js", ".html"))
    naming = [file.name for file in code if re.search(rf"\b{language}\b", file.read_text("utf-8"))]
    assert naming == ["translator.py"]


@pytest.mark.parametrize("language", translations.TRANSLATED)
def test_the_fonts_have_every_letter_of_a_catalog(language):
    texts = (form for text in translations.read_catalog(language) if text.id for form in forms(text.string))
    assert [text for text in texts if drawable(text) != text] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_cards_powers_or_columns_share_a_word(language):
    t = translator(language)
    cards = [a_card(t, rank) for rank in EVERY_RANK]
    effects = [say(t, PRESETS["classic"], Effect(kind, Conditions((7,)))) for kind in KINDS]
    captions = [one.caption for one in effects if one.caption and one.caption != t("give pile")]
    for named in (cards, captions, [one.does for one in effects], [*map(t, HEADINGS)], [*map(t, CALLS)]):
        assert len(set(named)) == len(named), named


@pytest.mark.parametrize(
    ("language", "word", "said"),
    [("nb", "red", "«rød»"), ("sv", "rød", "”röd”"), ("en", "lavere", "“lower”"), ("nb", "bam", "«bam»")],
)
def test_a_call_is_said_in_the_language_of_each_phone(language, word, said):
    assert call_name(translator(language), word) == said


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_name_pushes_the_verb_off_a_key(language):
    t, name = translator(language), "Christopher Andersen"
    for wordings in _CHIP_WORDS.values():
        key = Key(tuple(t(one, name=name) for one in wordings), None, "key")
        (drawn,) = (one for one in walk(draw_key(Pen(1), key, 48, 48, size=14)) if isinstance(one, ft.Text))
        assert drawn.value in key.words and name not in drawn.value and drawn.max_lines is None


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_word_is_broken_on_the_smallest_key(language):
    t, faces = translator(language), {}
    for wordings in (*_CHIP_WORDS.values(), ("Catch up",), ("Chance",), ("Undo",), ("Not over yet",)):
        key = Key(tuple(t(one, name="Ann") for one in wordings), None, "key")
        drawn = walk(draw_key(Pen(1), key, theme.TARGET, theme.TARGET, size=14))
        faces |= {one.value: one.size for one in drawn if isinstance(one, ft.Text)}
    room = theme.TARGET - 4
    widths = {word: ems(word, theme.STRONG) * size for face, size in faces.items() for word in face.split()}
    assert min(faces.values()) >= 9
    assert len(widths) > 30 and [word for word, width in widths.items() if width > room] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_caption_can_be_read_on_a_small_phones_key(language):
    t, size, room = translator(language), 9, 60
    rules = (PRESETS["classic"].changed(low_equal=equal) for equal in (True, False))
    captions = {say(t, one, Effect(kind, Conditions((7,)))).caption for one in rules for kind in KINDS}
    assert [one for one in captions if ems(f"{one}…", theme.STRONG) * size > room] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_date_is_read_as_the_language_writes_it(language):
    t, record = translator(language), LANGUAGES[language]
    for number, month in enumerate(map(t, MONTHS), 1):
        for name in (month, month[:3]):
            assert (
                read_date(t("{day} {month} {year}", day=5, month=name, year=2024)) == f"2024-{number:02}-05"
            )
    for day in record.weekdays.split():
        for before in (day, f"{day[:3].title()}.", *(f"{day} {word}" for word in record.in_dates.split())):
            assert read_date(f"{before} 5 {t('May')} 2024") == "2024-05-05"


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_name_that_a_spreadsheet_in_the_language_would_convert_is_guarded(language):
    t = translator(language)
    for name in (*map(str.upper, LANGUAGES[language].truths), *(f"{t(month)} 5" for month in MONTHS)):
        assert as_text(name) == f"'{name}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_sheet_in_the_apps_own_words_is_imported(language):
    t = translator(language)

    def losses(*rows):
        found = figures("\n".join(map("\t".join, rows)), players="all")
        return {name: own[:2] for name, own in found.items()}

    once, players = {"Ann": (1, 0), "Bo": (1, 1)}, t.all_of(["Ann", "Bo"])
    assert losses((t("Date"), t("Players"), t("The loser")), ("2024-05-05", players, "Bo")) == once
    assert losses((t("Date"), "Ann", "Bo"), ("2024-05-05", t("Won"), t("Lost"))) == once
    totals = (t("Name"), t("Rounds played"), t("Rounds lost")), ("Ann", "1", "0"), ("Bo", "1", "1")
    assert losses(*totals) == once


@screens
async def test_settings_say_which_languages_a_model_wrote(tmp_path):
    phone = await Headless().open(await open_library(tmp_path), "/settings")
    marked = {code for code in LANGUAGES if "language model" in phone.text(f"language-{code}")}
    assert marked == {code for code, one in LANGUAGES.items() if one.model_written} >= {"nb", "sv"}
    await phone.tap("language-sv")
    assert phone.text("language-sv") == "Svenska Översatt av en språkmodell"


@pytest.mark.parametrize("bad", [{"language": "xx"}, {"language": []}, {"theme": "sepia"}, {"sounds": {}}])
def test_one_bad_setting_costs_only_itself(bad):
    good = {"seat": ["session", "ida"], "speech": "turns", "chairs": {"ida": 3}}
    found = read_settings(json.dumps(good | bad))
    assert found == Settings(seat=("session", "ida"), speech="turns", chairs={"ida": 3})


class Marking(gettext.NullTranslations):
    """Keeps a text's facts and drops its words, so that any words left were never translated."""

    def gettext(self, message):
        return "§ " + " ".join(f"{{{field}}}" for field in sorted(fields(message)))

    def ngettext(self, one, many, count):
        return self.gettext(many)


@screens
async def test_no_screen_shows_words_that_bypass_the_translator(tmp_path, monkeypatch):
    marking = Translator("nb", Marking())
    monkeypatch.setattr(preferences, "translator", lambda language: marking)
    universal = {
        "Palace",
        "joker",
        "Ann",
        *PRESETS,
        *" ".join(language.name for language in LANGUAGES.values()).split(),
    }

    def translated(phone):
        # A record and a shared set hold notation, which is the same in every language.
        if "shared-text" not in phone.named():
            # So does the last line of what a screen reader is told of the rules' picture.
            shown = " ".join(re.sub(r"\nrules: .*", "", one) for one in words(phone.controls()[0]))
            assert set(re.findall(r"[^\W\d_]{3,}", shown)) <= universal, shown

    # Several short walks, as one can spend itself in a corner.
    walks = [
        await let_loose(tmp_path / str(seed), seed, 170, translated, ("Ø7", "Ø8", "")) for seed in range(3)
    ]
    assert len({id for _, visits in walks for id in visits}) > 80


@pytest.mark.parametrize(
    ("preferred", "language"),
    [
        (["nb-NO", "en"], "nb"),
        (["nn"], "nb"),
        (["de", "no"], "nb"),
        (["en-GB", "nb"], "en"),
        (["sv-FI"], "sv"),
        (["xx"], "en"),
    ],
)
def test_the_language_follows_the_device(preferred, language):
    assert best_language(preferred) == language
