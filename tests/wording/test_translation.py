"""Nothing reaches a Norwegian screen in English."""

import gettext
import json
import re
from string import Formatter

import pytest

from companion.app.settings import Settings, read_settings
from companion.referee import PRESETS
from companion.views.runtime import preferences
from companion.wording.languages import LANGUAGES, best_language
from companion.wording.translator import ENGLISH, Translator, translator
from companion.wording.twist_parts import suggested_calls
from tests.support.headless import screens, words
from tests.support.monkey import let_loose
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


def test_a_language_is_named_in_its_record_and_nowhere_else():
    code = (file for file in translations.PACKAGE.rglob("*") if file.suffix in (".py", ".js", ".html"))
    naming = [file.name for file in code if re.search(r"\bnb\b", file.read_text("utf-8"))]
    assert naming == ["languages.py"]


@pytest.mark.parametrize("bad", [{"language": "xx"}, {"language": []}, {"theme": "sepia"}, {"sounds": {}}])
def test_one_bad_setting_costs_only_itself(bad):
    good = {"seat": ["session", "ida"], "speech": "turns", "chairs": {"ida": 3}}
    found = read_settings(json.dumps(good | bad))
    assert found == Settings(seat=("session", "ida"), speech="turns", chairs={"ida": 3})


class Marking(gettext.NullTranslations):
    """Keeps a text's facts and drops its words, so that any words left were never translated."""

    def gettext(self, message):
        # A call has to be a word.
        if message in suggested_calls(ENGLISH):
            return "Ø" + "abcdefgh"[suggested_calls(ENGLISH).index(message)]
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
            shown = " ".join(words(phone.controls()[0]))
            assert set(re.findall(r"[^\W\d_]{3,}", shown)) <= universal, shown

    _, visits = await let_loose(tmp_path, 3, 500, translated, texts=("Ø7", "Ø8", ""))
    assert len(visits) > 80


@pytest.mark.parametrize(
    ("preferred", "language"),
    [(["nb-NO", "en"], "nb"), (["nn"], "nb"), (["de", "no"], "nb"), (["en-GB", "nb"], "en"), (["sv"], "en")],
)
def test_the_language_follows_the_device(preferred, language):
    assert best_language(preferred) == language
