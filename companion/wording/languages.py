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


LANGUAGES = {
    "en": Language("English", "en-GB"),
    "nb": Language("Norsk bokmål", "nb-NO", ("nn", "no"), ";"),
}
SPOKEN_AS = {tag: code for code, language in LANGUAGES.items() for tag in (code, *language.also_for)}


def best_language(preferred: Iterable[str]) -> str:
    """The first of a device's languages that the app speaks."""
    tags = (tag.strip().lower().replace("_", "-").partition(";")[0].partition("-")[0] for tag in preferred)
    return next((SPOKEN_AS[tag] for tag in tags if tag in SPOKEN_AS), "en")
