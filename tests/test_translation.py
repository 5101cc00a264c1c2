"""Nothing reaches a Norwegian screen in English."""

import gettext
import re
from string import Formatter

import pytest

from companion.views.runtime import device
from companion.wording.translator import LANGUAGES, Translator, best_language, translator
from tests.headless import screens, words
from tests.monkey import let_loose
from tools import translations


def forms(text):
    return text if isinstance(text, tuple | list) else (text,)


def fields(text):
    return {field for _, field, _, _ in Formatter().parse(text) if field}


def test_every_text_in_the_code_is_translated_with_the_same_facts():
    catalog, texts = translations.read_catalog(), [one for one in translations.texts_in_code() if one.id]
    assert len(texts) == len(catalog), "run tools/translations.py"
    for text in texts:
        found = catalog.get(forms(text.id)[0])
        assert found and all(forms(found.string)) and not found.fuzzy, text.id
        assert list(map(fields, forms(found.string))) == list(map(fields, forms(text.id))), text.id


def test_the_compiled_catalog_is_up_to_date():
    norwegian = gettext.translation("palace", translations.SOURCE.parents[2], ["nb"])
    for text in filter(lambda text: text.id, translations.read_catalog()):
        assert norwegian.gettext(forms(text.id)[0]) == forms(text.string)[0]
    assert translator("nb")("Chance") == "Sjanse"


class Marking(gettext.NullTranslations):
    """Keeps a text's facts and drops its words, so that any words left were never translated."""

    def gettext(self, message):
        return "§ " + " ".join(f"{{{field}}}" for field in sorted(fields(message)))

    def ngettext(self, one, many, count):
        return self.gettext(many)


@screens
async def test_no_screen_shows_words_that_bypass_the_translator(tmp_path, monkeypatch):
    marking = Translator("nb", Marking())
    monkeypatch.setattr(device, "translator", lambda language: marking)
    universal = {"Palace", "joker", *" ".join(LANGUAGES.values()).split()}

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
