"""The languages, and one device's translator. None is global, as two phones may differ."""

import gettext
from collections.abc import Iterable, Sequence
from functools import cache
from io import BytesIO
from pkgutil import get_data
from typing import NamedTuple

from companion.problems import Problem

# The languages that the app speaks. Each has a record here, and a catalog in locale/.


class Language(NamedTuple):
    name: str
    voice: str
    """The tag that speech uses where the device has none of its own for the language."""
    also_for: tuple[str, ...] = ()
    """Other languages whose speakers get this one."""
    separator: str = ","
    """What a spreadsheet in the language splits a CSV on: a semicolon where the comma is a decimal sign."""
    truths: tuple[str, str] = ("true", "false")
    """What such a spreadsheet calls true and false, in lower case."""
    weekdays: str = ""
    """In lower case, with spaces between. A date may start with one, or with its first letters."""
    in_dates: str = ""
    """Other words that may stand in a date, and say nothing."""
    model_written: bool = False
    """Whether a language model wrote the catalog. Settings says so."""


Wordings = tuple[str, ...]
"""The same thing said ever more briefly. The first that fits is drawn."""

LANGUAGES = {
    "en": Language("English", "en-GB"),
    "nb": Language(
        "Norsk bokmål",
        "nb-NO",
        also_for=("nn", "no"),
        separator=";",
        truths=("sann", "usann"),
        weekdays="mandag tirsdag onsdag torsdag fredag lørdag søndag",
        in_dates="den kl",
        model_written=True,
    ),
    "sv": Language(
        "Svenska",
        "sv-SE",
        separator=";",
        truths=("sant", "falskt"),
        weekdays="måndag tisdag onsdag torsdag fredag lördag söndag",
        in_dates="den kl",
        model_written=True,
    ),
}
SPOKEN_AS = {tag: code for code, language in LANGUAGES.items() for tag in (code, *language.also_for)}


def best_language(preferred: Iterable[str]) -> str:
    """The first of a device's languages that the app speaks."""
    tags = (tag.strip().lower().replace("_", "-").partition(";")[0].partition("-")[0] for tag in preferred)
    return next((SPOKEN_AS[tag] for tag in tags if tag in SPOKEN_AS), "en")


# One device's language. There is no global translator: two phones may differ.

DOMAIN = "palace"


class Translator:
    """Called as `t("{name} is out", name=name)`. Facts are filled in last, so they stay plain text."""

    def __init__(self, language: str, catalog: gettext.NullTranslations) -> None:
        self.language = language
        self._catalog = catalog

    def __call__(self, template: str, /, **facts: object) -> str:
        told = {name: self.problem(fact) for name, fact in facts.items() if isinstance(fact, Problem)}
        return self._catalog.gettext(template).format(**facts | told)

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


def msgid(template: str) -> str:
    """Enter a text in the catalog without translating it: that is done where it is shown."""
    return template


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def translator(language: str) -> Translator:
    try:
        # Not by its path, as the offline app is imported from a zip file.
        catalog = get_data("companion.wording", f"locale/{language}/LC_MESSAGES/{DOMAIN}.mo")
    except OSError:
        return Translator(language, gettext.NullTranslations())
    return Translator(language, gettext.GNUTranslations(BytesIO(catalog or b"")))


def in_every_language(template: str, /, **facts: object) -> list[str]:
    """For reading what people write, which need not be in this device's language."""
    return [translator(language)(template, **facts) for language in LANGUAGES]


ENGLISH = translator("en")
