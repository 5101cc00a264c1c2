"""Carrying a table's change of rules over to other rules: its saved set, and the next session's."""

from companion.referee import Rules, RulesError
from companion.referee.rules import RANK_OPTIONS
from companion.scores.register import Register
from companion.scores.steps import NamedRules


def with_change(rules: Rules, before: Rules, after: Rules) -> Rules:
    """The rules with the change from `before` to `after`. Where they clash, their own values win."""
    changes = {}
    for name in (*after.differences(before), "twists"):
        if getattr(rules, name) == getattr(before, name):
            changes[name] = getattr(after, name)
        elif name == "twists" or name in RANK_OPTIONS:
            own, old, new = (
                one.twists if name == "twists" else one.ranks(name) for one in (rules, before, after)
            )
            kept = [one for one in own if one in new or one not in old]
            changes[name] = (*kept, *(one for one in new if one not in (*old, *own)))
    try:
        return rules.changed(**changes)
    except RulesError:
        return rules


def has_change(rules: Rules, before: Rules, after: Rules) -> bool:
    """Whether the rules hold all of the change from `before` to `after`."""
    return with_change(rules, before, after) == rules != with_change(rules, after, before)


class RuleLearner:
    """Makes a table's changes in a group's saved rules, and remembers enough to take each back."""

    def __init__(self) -> None:
        self._before: dict[tuple[str, Rules], Rules] = {}
        """What a saved set or a group's last table had when a table with these rules changed them."""

    def learn(
        self, group: str, register: Register, before: NamedRules, after: Rules, at: int
    ) -> tuple[Register, str | None]:
        """The changed register, and the saved set's name if that changed.

        The next session's rules change too, unless they come from another set.
        """

        def changed(id: str, rules: Rules) -> Rules:
            if had := self._before.pop((id, after), None):
                # Taking a rule back removes only what learning it added.
                return with_change(rules, with_change(had, after, before.rules), had)
            self._before[id, before.rules] = rules
            return with_change(rules, before.rules, after)

        source = register.source_of(before)
        if register.source_of(register.last) == source:
            register = register.with_last(at, rules=changed(group, register.last.rules))
        if source:
            saved = register.rule_sets[source]
            if (rules := changed(source, saved.rules)) != saved.rules:
                return register.with_rule_set(source, saved.name, rules, at), saved.name
        return register, None
