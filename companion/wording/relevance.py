"""Options that only matter in combination, and so are asked and told only then."""

from collections.abc import Callable

from companion.referee import Card, Rules, misfit
from companion.referee.cards import JOKER, RANKS, Cards
from companion.referee.fit import see_through

POWERS = ("reset", "burn", "low", "invisible", "skip", "reverse")


def cards_in_play(rules: Rules) -> Cards:
    """One of each card that can lie on the pile as itself, lowest first."""
    return (*map(Card, RANKS), *([JOKER] if rules.jokers not in (None, "wild") else []))


def carriers(rules: Rules, power: str) -> Cards:
    return tuple(card for card in cards_in_play(rules) if rules.power(card.rank) == power)


def see_through_cards(rules: Rules) -> Cards:
    return tuple(card for card in cards_in_play(rules) if see_through(rules, card))


def plain_ranks(rules: Rules) -> list[int]:
    return [rank for rank in RANKS if not rules.power(rank)]


def contested_tops(rules: Rules, option: str) -> Cards:
    """The cards on which this yes-or-no option decides whether the burn card fits."""
    if rules.burn is None:
        return ()
    burn, other = Card(rules.ranks("burn")[0]), rules.changed(**{option: not getattr(rules, option)})
    # A joker that burns or gives the pile away never lies on top.
    tops = (card for card in cards_in_play(rules) if card != JOKER or rules.jokers == "high")
    return tuple(top for top in tops if misfit(rules, (top,), burn) != misfit(other, (top,), burn))


_MATTERS_WHEN: dict[str, Callable[[Rules], object]] = {
    "burn_restricted": lambda rules: contested_tops(rules, "burn_restricted"),
    "burn_on_low": lambda rules: contested_tops(rules, "burn_on_low"),
    "four_sees_through": lambda rules: rules.four_burns and see_through_cards(rules),
    "after_burn": lambda rules: rules.four_burns or carriers(rules, "burn"),
    "after_reset": lambda rules: rules.reset,
    "skip_stacks": lambda rules: carriers(rules, "skip"),
}


def matters(rules: Rules, option: str) -> bool:
    return option not in _MATTERS_WHEN or bool(_MATTERS_WHEN[option](rules))
