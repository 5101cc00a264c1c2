"""The languages that the app speaks. Each has a record here, and a catalog in locale/."""

from collections.abc import Iterable
from typing import NamedTuple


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
