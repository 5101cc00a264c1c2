"""What the pile alone decides: whether a card fits, and what makes a set or a run."""

from itertools import groupby
from typing import NamedTuple

from companion.referee.cards import JOKER, Card, Cards
from companion.referee.effects import Effect, FitKind, FollowKind, PlayFacts, deciding, effects_of
from companion.referee.rules import Rules
from companion.referee.rulings import Refusal
from companion.referee.table import PlayOnPile, Table
from companion.referee.twists import EMPTY


def see_through(rules: Rules, card: Card) -> bool:
    """Whether the next play faces the card beneath this one."""
    return card.rank in effects_of(rules).see_through


def card_to_beat(rules: Rules, pile: Cards) -> Card | None:
    """The card that the next play is held against, if any."""
    clear = effects_of(rules).see_through
    for card in reversed(pile):
        if card.rank not in clear:
            return card
    match rules.lone_invisible:
        case "any":
            return None
        case "rank":
            return next((card for card in reversed(pile) if card != JOKER), None)


class Demand(NamedTuple):
    """What the next card is held against: a rank to go above or, if `lower`, below. EMPTY asks nothing."""

    rank: int = EMPTY
    lower: bool = False
    effect: Effect[FollowKind] | None = None


class Facing(NamedTuple):
    """What a player faces: all that decides what they may lay, and no more, so that answers can be cached.

    `top` is the rank of the card to beat. `cards_left` is known once none can be drawn.
    """

    rules: Rules
    pile: Cards = ()
    top: int = EMPTY
    demand: Demand = Demand()
    players: int = 0
    cards_left: int | None = None

    def describe(self, cards: Cards, called: str = "") -> PlayFacts:
        """The facts of laying these cards, in this order."""
        ranks = tuple(card.rank for card in cards)
        rank, last = ranks[-1], self.cards_left == len(cards)
        together, alike = ranks.count(rank), alike_on_top(self.rules, self.pile + cards, rank)
        joins, lower = alike > together, self.demand.lower
        return PlayFacts(rank, together, alike, self.top, last, self.players, called, ranks, joins, lower)

    def describe_fit(self, cards: Cards, called: str = "", *, seen: bool = True) -> PlayFacts:
        """The facts that decide fit. A run fits as its lowest card; neither it nor a blind card is a snap."""
        if seen and is_set(cards):
            return self.describe(cards, called)
        return self.describe((min(cards),), called)._replace(last=self.cards_left == len(cards), joins=False)

    def refusal(self, cards: Cards, called: str = "", *, seen: bool = True) -> Refusal | None:
        """Why a set or a run does not go on the pile, or None."""
        play = self.describe_fit(cards, called, seen=seen)
        effect: Effect[FitKind] | None = deciding(effects_of(self.rules).fit, play)
        (beat, lower, _), rank = self.demand, play.rank
        equal_fits = self.rules.low_equal if lower else self.rules.equal_fits
        match effect.kind if effect else None:
            case "fits" | "anyone":
                return None
            case "barred":
                return Refusal("twist", rank=rank, effect=effect)
            case "from_above":
                lower = True
            case None:
                pass
        if beat == EMPTY or (rank < beat if lower else rank > beat) or (rank == beat and equal_fits):
            return None
        return Refusal("too_high" if lower else "too_low", rank=rank)


def facing(table: Table, seat: int | None) -> Facing:
    """What this player faces, or anybody if there is no seat."""
    counted = seat is not None and table.counting and not table.draw
    left = sum(table.holdings[seat or 0].counts) if counted else None
    return facing_pile(table.rules, table.pile, table.plays)._replace(players=table.still_in, cards_left=left)


def facing_pile(rules: Rules, pile: Cards, plays: tuple[PlayOnPile, ...] = ()) -> Facing:
    """What anybody faces on a pile that these plays made, or that was set."""
    effects, beat = effects_of(rules), card_to_beat(rules, pile)
    top = beat.rank if beat else EMPTY
    for cards, play in reversed(plays or read_as_plays(rules, pile)):
        effect = deciding(effects.follow, play)
        if effect and effect.kind != "through":
            return Facing(rules, pile, top, _demand(effect, play))
        if not effects.see_through.issuperset(card.rank for card in cards):
            break
    # The card to beat may lie inside a run, beneath a see-through top card.
    effect = deciding((one for one in effects.follow if one.each), PlayFacts(top))
    return Facing(rules, pile, top, _demand(effect, PlayFacts(top)) if effect else Demand(top))


def _demand(effect: Effect[FollowKind], play: PlayFacts) -> Demand:
    start = (play.on if effect.start == "beneath" else effect.start) or play.rank
    match effect.kind:
        case "any":
            return Demand(EMPTY, False, effect)
        case "up" | "through":
            return Demand(start, False, effect)
        case "down":
            return Demand(start, True, effect)


def read_as_plays(rules: Rules, pile: Cards, players: int = 0) -> tuple[PlayOnPile, ...]:
    """The plays that could have made a pile that was set: one for each stretch of one rank."""
    plays, below = [], Cards()
    for _, alike in groupby(pile, lambda card: card.rank):
        cards, beat = tuple(alike), card_to_beat(rules, below)
        faced = Facing(rules, below, beat.rank if beat else EMPTY, players=players)
        plays.append(PlayOnPile(cards, faced.describe(cards)))
        below += cards
    return tuple(plays)


def misfit(rules: Rules, pile: Cards, card: Card) -> Refusal | None:
    """Why the options alone keep a card off a pile, which is what the wizard's questions are about."""
    return facing_pile(rules.model_copy(update={"twists": ()}), pile).refusal((card,), seen=False)


def with_throw_in(table: Table, seat: int, cards: Cards) -> PlayOnPile:
    """The play on top of the pile, once these cards have joined it."""
    (earlier, play), now = table.plays[-1], facing(table, seat).describe(cards)
    together, ranks = play.together + len(cards), play.ranks + now.ranks
    whole = play._replace(together=together, alike=now.alike, last=now.last, ranks=ranks)
    return PlayOnPile(earlier + cards, whole)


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
