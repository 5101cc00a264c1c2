"""What the pile alone decides: whether a card fits, and what makes a set, a run or a four."""

from companion.referee.cards import JOKER, Card, Cards
from companion.referee.rules import Rules
from companion.referee.rulings import Misfit

FOUR = 4


def see_through(rules: Rules, card: Card) -> bool:
    """Whether the next play faces the card beneath this one."""
    if card == JOKER:
        return rules.jokers in ("invisible", "skip", "reverse")
    return rules.has("invisible", card.rank)


def card_to_beat(rules: Rules, pile: Cards) -> Card | None:
    """The card that the next play is held against, if any."""
    for card in reversed(pile):
        if not see_through(rules, card):
            return card
    match rules.lone_invisible:
        case "any":
            return None
        case "rank":
            return next((card for card in reversed(pile) if card != JOKER), None)


def goes_on_anything(rules: Rules, card: Card) -> bool:
    """Whether a card fits whatever lies there. A burn card has options of its own."""
    if card == JOKER:
        return rules.jokers != "high"
    return (
        rules.has("reset", card.rank) or rules.has("invisible", card.rank) or rules.has("anytime", card.rank)
    )


def misfit(rules: Rules, pile: Cards, card: Card) -> Misfit | None:
    """Why a card does not go on the pile, or None if it does."""
    beat = card_to_beat(rules, pile)
    if beat is None or rules.has("reset", beat.rank) or goes_on_anything(rules, card):
        return None
    is_burn, equal = rules.has("burn", card.rank), card.rank == beat.rank
    if rules.has("low", beat.rank):
        fits = card.rank < beat.rank or (equal and rules.low_equal) or (is_burn and rules.burn_on_low)
        return None if fits else "too_high"
    if (is_burn and not rules.burn_restricted) or (equal and rules.equal_fits):
        return None
    if rules.has("from_above", card.rank):
        return None if card.rank < beat.rank else "too_high"
    return None if card.rank > beat.rank else "too_low"


def play_misfit(rules: Rules, pile: Cards, cards: Cards) -> Misfit | None:
    """Why a set or a run from the hand or the face-up cards does not go on the pile, or None."""
    return None if makes_snap(rules, pile, cards) else misfit(rules, pile, min(cards))


def makes_snap(rules: Rules, pile: Cards, cards: Cards) -> bool:
    """Whether the rules have snap, and these cards complete a four that lies begun."""
    if not (rules.snap and is_set(cards)):
        return False
    lying = alike_on_top(rules, pile, cards[0].rank)
    return lying > 0 and lying + len(cards) >= FOUR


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
    """Whether the cards are all of one rank."""
    return len({card.rank for card in cards}) == 1


def is_sequence(rules: Rules, cards: Cards) -> bool:
    """Whether the cards, in any order, are a run that these rules allow."""
    if rules.sequences is None or len(cards) < rules.sequences or JOKER in cards:
        return False
    ranks = sorted(card.rank for card in cards)
    return ranks == list(range(ranks[0], ranks[0] + len(ranks)))


def as_laid(rules: Rules, cards: Cards) -> Cards:
    """The cards in the order in which they come to lie: a run lowest first."""
    return tuple(sorted(cards)) if is_sequence(rules, cards) else cards


def barred_finish(rules: Rules, cards: Cards) -> int | None:
    """The rank among these cards that nobody may go out on, if there is one."""
    return next((card.rank for card in cards if rules.has("no_finish", card.rank)), None)
