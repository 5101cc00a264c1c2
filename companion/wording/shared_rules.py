"""A rule set as a message: readable text that ends in a record's `rules:` line."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from companion.referee import Rules, RulesError, read_rules, write_rules
from companion.referee.names import MAX_NAME, name_key
from companion.referee.rules import nearest_preset
from companion.scores.register import RuleSet
from companion.wording.cards import rules_title
from companion.wording.clauses import agreement
from companion.wording.translator import LANGUAGES, Translator, translator

MAX_LENGTH = 20_000
# Mail quotes with “>” and wraps long lines, and some chats run all the lines together.
_QUOTING = re.compile(r"^[> \t\ufeff]+", re.MULTILINE)
_CHANGES = r"rules[ \t]*:((?:,[ \t]*\n(?=[^\n]*=)|[^\n#])*)"
_ON_ITS_OWN_LINE = re.compile(f"^{_CHANGES}", re.IGNORECASE | re.MULTILINE)
_LAST_IN_THE_LINE = re.compile(rf".*\b{_CHANGES}", re.IGNORECASE)
_NAME = re.compile(r"\bPalace: ([^\n•]+)")


class Shared(NamedTuple):
    rules: Rules
    name: str | None


def write_shared(t: Translator, rules: Rules, title: str | None = None) -> str:
    clauses = [f"• {one.text}" for one in agreement(t, rules, nearest_preset(rules))]
    return "\n".join(
        [f"Palace: {rules_title(t, rules, title)}", "", *clauses, "", f"rules: {write_rules(rules)}"]
    )


def read_shared(text: str) -> Shared:
    """From a whole message, a round's record or just the line. Raises RulesError with the cause."""
    if len(text) > MAX_LENGTH:
        raise RulesError("That text is too long. Paste only the rules.")
    text = _QUOTING.sub("", "\n".join(text.splitlines())).strip()
    if not text:
        raise RulesError("Paste the rules into the box first.")
    lines = _ON_ITS_OWN_LINE.findall(text)
    if "\n" not in text:
        lines = [found[1]] if (found := _LAST_IN_THE_LINE.match(text)) else [text]
    if not lines:
        raise RulesError("No line starts with “rules:”. It is the last line of a shared set.")
    line = " ".join(lines[-1].split())
    if not line.strip(" .,;"):
        raise RulesError("Nothing follows “rules:”. The text may have been cut short.")
    named = _NAME.search(text)
    name = (
        "".join(letter for letter in named[1] if letter.isprintable() or letter == "\u200d") if named else ""
    )
    return Shared(read_rules(line), name[:MAX_NAME].strip() or None)


def already_saved(shared: Shared, saved: Mapping[str, RuleSet]) -> str | None:
    """The id of the saved set that this one is: the same rules, under what may be left of the same name."""
    untitled = {_gist(rules_title(translator(language), shared.rules)) for language in LANGUAGES} | {""}
    name = _gist(shared.name or "")
    alike = {id: one.name for id, one in saved.items() if one.rules == shared.rules}
    for id in sorted(alike, key=lambda id: alike[id] != shared.name):
        known = _gist(alike[id])
        if {name, known} & untitled or name.startswith(known) or known.startswith(name):
            return id
    return None


def _gist(name: str) -> str:
    """A name's letters: a chat may eat its marks, and saving may have put a number after it."""
    return "".join(filter(str.isalpha, name_key(name)))
