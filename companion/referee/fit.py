"""What the pile alone decides: whether a card fits, and what makes a set, a run or a four."""

from companion.referee.cards import JOKER, Card, Cards
from companion.referee.rules import Rules
from companion.referee.rulings import Misfit

FOUR = 4


def see_through(rules: Rules, card: Card) -> bool:
    if card == JOKER:
        return rules.jokers in ("invisible", "skip", "reverse")
    return card.rank == rules.invisible


def card_to_beat(rules: Rules, pile: Cards) -> Card | None:
    return next((card for card in reversed(pile) if not see_through(rules, card)), None)


def misfit(rules: Rules, pile: Cards, card: Card) -> Misfit | None:
    """Why a card does not go on the pile, or None if it does."""
    beat = card_to_beat(rules, pile)
    if beat is None or beat.rank == rules.reset:
        return None
    if card.rank in (rules.reset, rules.invisible) or (card == JOKER and rules.jokers != "high"):
        return None
    is_burn = card.rank == rules.burn
    if beat.rank == rules.low:
        return None if card.rank <= beat.rank or (is_burn and rules.burn_on_low) else "too_high"
    if is_burn and not rules.burn_restricted:
        return None
    return None if card.rank >= beat.rank else "too_low"


def alike_on_top(rules: Rules, pile: Cards, rank: int) -> int:
    """How many cards of a rank lie on top of the pile, counted as for a four."""
    count = 0
    for card in reversed(pile):
        if card.rank == rank:
            count += 1
        elif not (rules.four_sees_through and see_through(rules, card)):
            break
    return count


def is_set(cards: Cards) -> bool:
    return len({card.rank for card in cards}) == 1


def is_sequence(rules: Rules, cards: Cards) -> bool:
    if rules.sequences is None or len(cards) < rules.sequences or JOKER in cards:
        return False
    ranks = sorted(card.rank for card in cards)
    return ranks == list(range(ranks[0], ranks[0] + len(ranks)))


def as_laid(rules: Rules, cards: Cards) -> Cards:
    return tuple(sorted(cards)) if is_sequence(rules, cards) else cards
