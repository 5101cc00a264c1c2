"""What can be done to the saved rule sets."""

from companion.app.library import Library
from companion.referee import Rules


def save_rule_set(library: Library, id: str, name: str, rules: Rules, deleted: bool = False) -> None:
    """Add, change or delete a saved set. Raises Problem if its name is taken."""
    old = library.register.active_rule_sets.get(id)
    register = library.register.with_rule_set(id, name, rules, library.stamps.now(), deleted)
    if old and (register.last.title, register.last.rules) == (old.name, old.rules):
        # The next game was going to use this set, and still is.
        register = register.with_last(rules=rules, title=None if deleted else register.rule_sets[id].name)
    library.set_register(register)
