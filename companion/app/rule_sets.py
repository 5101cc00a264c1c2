"""What can be done to the saved rule sets."""

from companion.app.library import Library
from companion.problems import Problem
from companion.referee import Rules
from companion.scores.register import same_name
from companion.wording.cards import PRESET_NAMES
from companion.wording.languages import LANGUAGES
from companion.wording.translator import translator


def preset_names() -> list[str]:
    """In every language, as a set may be read in any."""
    return [translator(language)(name) for language in LANGUAGES for name in PRESET_NAMES.values()]


def save_rule_set(library: Library, id: str, name: str, rules: Rules, deleted: bool = False) -> None:
    """Add, change or delete a saved set. Raises Problem if its name is taken."""
    before, now = library.register, library.stamps.now()
    old = before.active_rule_sets.get(id)
    if (old is None or old.name != name) and any(same_name(name, one) for one in preset_names()):
        raise Problem("There is already a rule set called “{name}”.", name=name.strip())
    register = before.with_rule_set(id, name, rules, now, deleted)
    if old and before.source_of(before.last) == id:
        # The next game was going to use this set, and still is. What it has learned since stays.
        next_rules = rules if rules != old.rules else before.last.rules
        titled = not deleted and (before.last.title or next_rules == rules)
        title = register.rule_sets[id].name if titled else None
        register = register.with_last(now, rules=next_rules, title=title, rule_set=None if deleted else id)
    library.set_register(register)
