"""One device's language. There is no global translator: two phones may differ."""

import gettext
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files

from companion.problems import Problem

LANGUAGES = {"en": "English", "nb": "Norsk bokmål"}
DOMAIN = "palace"


class Translator:
    """Called as `t("{name} is out", name=name)`. Facts are filled in last, so they stay plain text."""

    def __init__(self, language: str, catalog: gettext.NullTranslations) -> None:
        self.language = language
        self._catalog = catalog

    def __call__(self, template: str, /, **facts: object) -> str:
        return self._catalog.gettext(template).format(**facts)

    def plural(self, one: str, many: str, count: int, /, **facts: object) -> str:
        return self._catalog.ngettext(one, many, count).format(count=count, **facts)

    def problem(self, problem: Problem) -> str:
        return self(problem.template, **problem.facts)

    def all_of(self, items: Sequence[str]) -> str:
        t = self
        return (
            t("{some} and {last}", some=", ".join(items[:-1]), last=items[-1])
            if items[1:]
            else "".join(items)
        )

    def one_of(self, items: Sequence[str]) -> str:
        t = self
        return (
            t("{some} or {last}", some=", ".join(items[:-1]), last=items[-1]) if items[1:] else "".join(items)
        )


def later(template: str) -> str:
    """Mark a text for the catalog, to be translated where it is shown."""
    return template


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def translator(language: str) -> Translator:
    # Not by its path, as the offline app is imported from a zip file.
    catalog = files("companion.wording").joinpath("locale", language, "LC_MESSAGES", f"{DOMAIN}.mo")
    if not catalog.is_file():
        return Translator(language, gettext.NullTranslations())
    with catalog.open("rb") as file:
        return Translator(language, gettext.GNUTranslations(file))


def best_language(preferred: Iterable[str]) -> str:
    """The first of a device's languages that the app speaks. Any Norwegian gets Bokmål."""
    for tag in preferred:
        code = tag.strip().lower().replace("_", "-").partition(";")[0].partition("-")[0]
        if code in ("nb", "nn", "no"):
            return "nb"
        if code in LANGUAGES:
            return code
    return "en"


ENGLISH = translator("en")
