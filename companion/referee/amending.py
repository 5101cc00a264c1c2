"""Changes to the rules in mid-round."""

from dataclasses import dataclass

from companion.referee.problems import RulesError
from companion.referee.rules import Rules, Value
from companion.referee.twists import Twist

FIXED_AT_THE_DEAL = (
    *("decks", "hand", "table_cards", "draw_to", "first_card"),
    *("starter", "scoring", "round_ends"),
)


@dataclass(frozen=True, slots=True)
class SetOption:
    option: str
    value: Value


@dataclass(frozen=True, slots=True)
class DropTwist:
    """Take back a twist. `number` counts from 1."""

    number: int


RuleChange = SetOption | Twist | DropTwist


def updates(rules: Rules, changes: tuple[RuleChange, ...]) -> dict[str, Value | tuple[Twist, ...]]:
    """The fields that the changes set, in order and unchecked. Raises RulesError if a twist is not there."""
    values: dict[str, Value | tuple[Twist, ...]] = {}
    twists = rules.twists
    for change in changes:
        match change:
            case SetOption(option, value):
                values[option] = value
            case Twist():
                values["twists"] = twists = (*twists, change)
            case DropTwist(number):
                if not 1 <= number <= len(twists):
                    raise RulesError("There is no such rule to take back.")
                values["twists"] = twists = twists[: number - 1] + twists[number:]
    return values


def amended(rules: Rules, changes: tuple[RuleChange, ...], counting: bool = False) -> Rules:
    """The rules after changes in mid-round. Raises RulesError if those cannot be made."""
    values = updates(rules, changes)
    changed = rules.changed(**values)
    # Jokers cannot leave the deck or change between wild and not, and can only come in if nobody counts.
    other_cards = changed.jokers != rules.jokers and {changed.jokers, rules.jokers} & {None, "wild"}
    if rules.jokers is None and not counting:
        other_cards = False
    if other_cards or not values.keys().isdisjoint(FIXED_AT_THE_DEAL):
        raise RulesError("That can only be changed between rounds.")
    return changed


def changes_between(old: Rules, new: Rules) -> tuple[RuleChange, ...]:
    """The changes that lead from one set of rules to another. Own rules are left as they are."""
    added, dropped = list(new.twists), []
    for number, twist in enumerate(old.twists, 1):
        if added[:1] == [twist]:
            del added[0]
        else:
            dropped.append(DropTwist(number))
    options = (SetOption(*one) for one in new.differences(old).items())
    return (*options, *reversed(dropped), *added)
