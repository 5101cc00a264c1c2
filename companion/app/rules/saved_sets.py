"""A group's saved rule sets. A session keeps its own copy of its rules, so no change here reaches one."""

from companion.app.library.library import Library
from companion.problems import Problem
from companion.referee import Rules
from companion.referee.rules import preset_of
from companion.referee.text.names import person_key
from companion.scores import NamedRules
from companion.scores.register import RuleSet, numbered, same_name
from companion.wording.cards import PRESET_NAMES, rules_title
from companion.wording.rules.sharing import SharedRules, already_saved
from companion.wording.translator import Translator, in_every_language


def saved_sets(library: Library) -> dict[str, RuleSet]:
    """The sets by id, in the order of their names."""
    sets = library.register.active_rule_sets
    return dict(sorted(sets.items(), key=lambda item: item[1].name.casefold()))


def _preset_names() -> list[str]:
    """The presets' names in every language, as a set may be read in any."""
    return [one for name in PRESET_NAMES.values() for one in in_every_language(name)]


def free_name(library: Library, name: str) -> str:
    """The name, with a number after it if a set or a preset has it already."""
    taken = [*_preset_names(), *(one.name for one in saved_sets(library).values())]
    return numbered(name, set(map(person_key, taken)))


def save_rule_set(library: Library, id: str, name: str, rules: Rules, deleted: bool = False) -> None:
    """Add, change or delete a saved set. Raises Problem if its name is taken."""
    before, now = library.register, library.stamps.now()
    old = before.active_rule_sets.get(id)
    if (old is None or old.name != name) and any(same_name(name, one) for one in _preset_names()):
        raise Problem("There is already a rule set called “{name}”.", name=name.strip())
    register = before.with_rule_set(id, name, rules, now, deleted)
    if old and before.source_of(before.last) == id:
        # The next game was going to use this set, and still is. What it has learned since stays.
        next_rules = rules if rules != old.rules else before.last.rules
        titled = not deleted and (before.last.title or next_rules == rules)
        title = register.rule_sets[id].name if titled else None
        register = register.with_last(now, rules=next_rules, title=title, rule_set=None if deleted else id)
    library.set_register(register)


def add_rule_set(library: Library, name: str, rules: Rules) -> str:
    """Save a new set, and return its id. Raises Problem if its name is taken."""
    id = library.stamps.new_id()
    save_rule_set(library, id, name, rules)
    return id


def add_shared(library: Library, t: Translator, shared: SharedRules) -> str | None:
    """Save another table's set, once however often it comes, and return its id. A preset is not saved."""
    if preset_of(shared.rules) and shared.name in (None, *_preset_names()):
        return None
    name = free_name(library, rules_title(t, shared.rules, shared.name))
    return already_saved(shared, saved_sets(library)) or add_rule_set(library, name, shared.rules)


def use_shared(library: Library, t: Translator, shared: SharedRules) -> None:
    """Save another table's set, and make it the next session's."""
    id = add_shared(library, t, shared)
    keep_as_a_set(library, t, library.register.last.rules)
    library.remember(**dict(library.register.named_set(id) if id else NamedRules(rules=shared.rules)))


def keep_as_a_set(library: Library, t: Translator, rules: Rules) -> None:
    """Save rules that are about to be replaced, unless they are a preset, a set or a set that was deleted."""
    if not preset_of(rules) and all(one.rules != rules for one in library.register.rule_sets.values()):
        add_rule_set(library, free_name(library, t("Our earlier rules")), rules)
