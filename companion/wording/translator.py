"""One device's language. There is no global translator: two phones may differ."""

import gettext
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from companion.problems import Problem
from companion.wording.languages import LANGUAGES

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
        facts = {
            name: self.problem(one) if isinstance(one, Problem) else one
            for name, one in problem.facts.items()
        }
        return self(problem.template, **facts)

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
    # Not by its path, as the offline app is imported from a zip file.
    catalog = files("companion.wording").joinpath("locale", language, "LC_MESSAGES", f"{DOMAIN}.mo")
    if not catalog.is_file():
        return Translator(language, gettext.NullTranslations())
    with catalog.open("rb") as file:
        return Translator(language, gettext.GNUTranslations(file))


def in_every_language(template: str, /, **facts: object) -> list[str]:
    """For reading what people write, which need not be in this device's language."""
    return [translator(language)(template, **facts) for language in LANGUAGES]


ENGLISH = translator("en")
