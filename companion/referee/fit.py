"""What the pile alone decides: whether a card fits, and what makes a set, a run or a four."""

from typing import NamedTuple

from companion.referee.cards import JOKER, Card, Cards
from companion.referee.rules import Rules
from companion.referee.rulings import Misfit, Refusal
from companion.referee.table import Lying, Table
from companion.referee.twists import EMPTY, Occasion, Twist, deciding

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


class Demand(NamedTuple):
    """What the next card is held against: a rank to go above or, if `lower`, below. EMPTY asks nothing."""

    rank: int = EMPTY
    lower: bool = False
    twist: Twist | None = None


class Facing(NamedTuple):
    """All that decides what a player may lay, and nothing else, so that an answer can be kept.

    `follow` is what a twist asks of the next card. `cards_left` is known once none can be drawn.
    """

    rules: Rules
    pile: Cards = ()
    follow: Demand | None = None
    players: int = 0
    cards_left: int | None = None

    @property
    def demand(self) -> Demand:
        if self.follow is not None:
            return self.follow
        beat = card_to_beat(self.rules, self.pile)
        if beat is None or self.rules.has("reset", beat.rank):
            return Demand()
        return Demand(beat.rank, self.rules.has("low", beat.rank))

    def occasion(self, cards: Cards, called: str = "") -> Occasion:
        """That of laying these cards, which go by the last of them."""
        rank, beat = cards[-1].rank, card_to_beat(self.rules, self.pile)
        return Occasion(
            rank,
            together=sum(card.rank == rank for card in cards),
            alike=alike_on_top(self.rules, self.pile + cards, rank),
            on=beat.rank if beat else EMPTY,
            last=self.cards_left == len(cards),
            players=self.players,
            called=called,
        )

    def fit_twist(self, cards: Cards, called: str = "") -> Twist | None:
        """The twist that says whether a set or a run may be laid. A run is its lowest card, laid alone."""
        if not self.rules.twists:
            return None
        judged = self.occasion(cards if is_set(cards) else (min(cards),), called)
        return deciding(self.rules.twists, "fits", judged._replace(last=self.cards_left == len(cards)))

    def refusal(self, cards: Cards, called: str = "", *, seen: bool = True) -> Refusal | None:
        """Why a set or a run does not go on the pile, or None. A card that was not `seen` is no snap."""
        lowest = min(cards)
        if twist := self.fit_twist(cards, called):
            return Refusal("twist", rank=lowest.rank, twist=twist) if twist.fits == "no" else None
        if seen and makes_snap(self.rules, self.pile, cards):
            return None
        reason = _misfit(self.rules, self.demand, lowest)
        return Refusal(reason, rank=lowest.rank) if reason else None


def facing(table: Table, seat: int | None) -> Facing:
    """What this player faces, or anybody if there is no seat."""
    rules = table.rules
    counted = seat is not None and table.counting and not table.draw
    left = sum(table.holdings[seat or 0].counts) if counted else None
    return Facing(rules, table.pile, _follow(rules, table.plays), table.still_in, left)


def _follow(rules: Rules, plays: tuple[Lying, ...]) -> Demand | None:
    for cards, occasion in reversed(plays):
        if twist := deciding(rules.twists, "follow", occasion):
            start = occasion.on if twist.start == "beneath" else twist.start
            rank = EMPTY if twist.follow == "any" else start or occasion.rank
            return Demand(rank, twist.follow == "down", twist)
        if not all(see_through(rules, card) for card in cards):
            break
    return None


def misfit(rules: Rules, pile: Cards, card: Card) -> Misfit | None:
    """Why the options keep a card off the pile, or None if they do not. No twist is asked."""
    return _misfit(rules, Facing(rules, pile).demand, card)


def _misfit(rules: Rules, demand: Demand, card: Card) -> Misfit | None:
    if demand.rank == EMPTY or goes_on_anything(rules, card):
        return None
    is_burn, equal = rules.has("burn", card.rank), card.rank == demand.rank
    if demand.lower:
        fits = card.rank < demand.rank or (equal and rules.low_equal) or (is_burn and rules.burn_on_low)
        return None if fits else "too_high"
    if (is_burn and not rules.burn_restricted) or (equal and rules.equal_fits):
        return None
    if rules.has("from_above", card.rank):
        return None if card.rank < demand.rank else "too_high"
    return None if card.rank > demand.rank else "too_low"


def with_throw_in(table: Table, seat: int, cards: Cards) -> Lying:
    """The play on top of the pile, once these cards have joined it."""
    play = table.plays[-1]
    whole = facing(table, seat).occasion(cards)
    together = play.occasion.together + len(cards)
    return Lying(
        play.cards + cards, play.occasion._replace(together=together, alike=whole.alike, last=whole.last)
    )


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
