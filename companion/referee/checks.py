"""Whether a move can stand. Each check gives the first refusal that applies, or None."""

from collections import Counter

from companion.referee.cards import JOKER, JOKER_RANK, RANKS, UNSEEN, Card, Cards
from companion.referee.effects import deciding, effects_of
from companion.referee.entries import Chance, Laid, Move, PickUp, Play, ThrowIn
from companion.referee.fit import as_laid, facing, is_sequence, is_set, with_throw_in
from companion.referee.rules import Rules
from companion.referee.rulings import Detail, Refusal
from companion.referee.table import Table


def check_move(table: Table, move: Move) -> Refusal | None:
    """Why a move cannot stand, or None."""
    if table.over:
        return Refusal("round_over")
    if table.awaits_card:
        return not_allowed("turn_a_card")
    if isinstance(move, ThrowIn):
        return _check_throw_in(table, move)
    in_turn = table.is_in(move.seat) and table.turn in (None, move.seat)
    if not (in_turn or (isinstance(move, Play) and is_snap(table, move))):
        return Refusal("out_of_turn")
    if isinstance(move, PickUp):
        return _check_pick_up(table, move)
    return _check_chance(table, move) if isinstance(move, Chance) else _check_play(table, move)


def is_snap(table: Table, play: Play) -> bool:
    """Whether these cards may be laid out of turn."""
    if not (play.cards and table.is_in(play.seat)) or table.zone(play.seat) == "face_down":
        return False
    if UNSEEN in play.cards or _check_shape(table.rules, play.cards):
        return False
    facts = facing(table, play.seat).describe_fit(play.cards, play.called)
    held = [one for one in effects_of(table.rules).fit if one.holds(facts)]
    # A snap stays one whatever else is said about its fit, which is judged afterwards.
    return any(one.kind == "anyone" and (one is held[0] or one.when.joins) for one in held)


def must_name_face_up(table: Table, seat: int) -> bool:
    """Whether a pick-up by this player takes face-up cards with it."""
    return table.rules.pickup_takes_face_up and table.zone(seat) == "face_up"


def not_allowed(detail: Detail) -> Refusal:
    """The refusal of something that the rules lack, or lack just now."""
    return Refusal("not_allowed", detail)


def check_cards(rules: Rules, cards: Cards, *, laid: bool = True) -> Refusal | None:
    """Whether these are seen cards that the rules have."""
    if UNSEEN in cards:
        return not_allowed("not_blind")
    for card in cards:
        if card.face != JOKER_RANK:
            continue
        if rules.jokers is None:
            return not_allowed("no_jokers")
        if card.wild and rules.jokers != "wild":
            return not_allowed("joker_not_wild")
        if laid and card == JOKER and rules.jokers == "wild":
            return not_allowed("joker_needs_rank")
    return None


def check_words(table: Table, laid: Laid) -> Refusal | None:
    """Whether the call is one that these cards have, and the taker is another player who is in."""
    if laid.called:
        top = as_laid(table.rules, laid.cards)[-1:]
        calls = effects_of(table.rules).calls(top[0].rank) if top and top != (UNSEEN,) else ()
        if isinstance(laid, ThrowIn) or laid.called not in calls:
            return not_allowed("no_such_call")
    if laid.to is not None and (
        laid.to == laid.seat or laid.to not in table.seats or not table.is_in(laid.to)
    ):
        return not_allowed("no_such_taker")
    return None


def _check_shape(rules: Rules, cards: Cards) -> Refusal | None:
    return None if is_set(cards) or is_sequence(rules, cards) else Refusal("not_a_set")


def _check_count(cards: Cards, limit: int | None) -> Refusal | None:
    return Refusal("too_many", limit=limit) if limit is not None and len(cards) > limit else None


def _check_held(table: Table, cards: Cards, hand_of: int | None = None) -> Refusal | None:
    """Whether the cards can be where the move takes them from: a hand, or cards nobody has seen."""
    if not table.counting:
        return None
    unseen = Counter(card.face for card in cards)
    if hand_of is not None:
        unseen -= Counter(table.holdings[hand_of].remembered)
    decks = table.rules.decks_for(len(table.holdings))
    for face, needed in unseen.items():
        placed = table.burned.count(face) + sum(card.face == face for card in table.pile)
        placed += sum(holding.remembered.count(face) for holding in table.holdings)
        printed = decks * (2 if face == JOKER_RANK else 4)
        if placed + needed > printed:
            return Refusal("not_held", "none_left", rank=face, limit=printed)
    if hand_of is not None:
        holding = table.holdings[hand_of]
        if unseen.total() > max(holding.hand, len(cards)) - len(holding.remembered):
            return Refusal("not_held", "hand_known", rank=next(iter(unseen)))
    return None


def _check_turned_card(table: Table, laid: Laid) -> Refusal | None:
    """The checks of a blind or chance card, which need not fit."""
    cards = laid.cards
    if cards == (UNSEEN,):
        return _check_pile(table) or check_words(table, laid)
    return (
        check_cards(table.rules, cards)
        or check_words(table, laid)
        or _check_shape(table.rules, cards)
        or _check_count(cards, 1)
        or _check_held(table, cards)
    )


def can_be_picked_up(table: Table) -> bool:
    """Whether there is a pile to pick up. Where a card is barred, even an empty one may have to be."""
    return bool(table.pile) or effects_of(table.rules).has("barred")


def _check_pile(table: Table) -> Refusal | None:
    return None if can_be_picked_up(table) else not_allowed("empty_pile")


def _most_playable(table: Table, play: Play) -> int | None:
    if not table.counting:
        return None
    holding = table.holdings[play.seat]
    if table.rules.hand_with_face_up and table.draw == 0 and is_set(play.cards):
        return holding.hand + holding.face_up
    return holding.hand or holding.face_up


def _check_play(table: Table, play: Play) -> Refusal | None:
    zone = table.zone(play.seat)
    if zone == "face_down" or (zone is None and play.cards == (UNSEEN,)):
        return _check_turned_card(table, play)
    one_by_one = zone == "face_up" and not table.rules.face_up_sets
    return (
        check_cards(table.rules, play.cards)
        or check_words(table, play)
        or _check_shape(table.rules, play.cards)
        or (Refusal("too_many", "one_face_up", limit=1) if play.cards[1:] and one_by_one else None)
        or _check_count(play.cards, _most_playable(table, play))
        or facing(table, play.seat).refusal(play.cards, play.called)
        or _check_held(table, play.cards, play.seat if zone == "hand" else None)
    )


def _check_chance(table: Table, chance: Chance) -> Refusal | None:
    if not table.rules.chance:
        return not_allowed("no_chance")
    if table.counting and table.draw == 0:
        return not_allowed("no_draw_pile")
    return _check_turned_card(table, chance)


def _check_throw_in(table: Table, throw: ThrowIn) -> Refusal | None:
    play = table.open_play
    if play is None:
        return not_allowed("nothing_to_add_to" if table.rules.throw_in else "no_throw_in")
    if play.seat != throw.seat:
        return Refusal("out_of_turn")
    return (
        check_cards(table.rules, throw.cards)
        or check_words(table, throw)
        or (None if throw.cards and is_set((table.pile[-1], *throw.cards)) else Refusal("not_a_set"))
        or _check_count(throw.cards, play.drawn if table.counting else None)
        or _check_thrown_fit(table, throw)
        or _check_held(table, throw.cards, throw.seat)
    )


def _check_thrown_fit(table: Table, throw: ThrowIn) -> Refusal | None:
    play = with_throw_in(table, throw.seat, throw.cards).facts
    effect = deciding(effects_of(table.rules).fit, play)
    return Refusal("twist", rank=play.rank, effect=effect) if effect and effect.kind == "barred" else None


def _check_named_face_up(table: Table, pick: PickUp) -> Refusal | None:
    required = must_name_face_up(table, pick.seat)
    if not pick.cards:
        return not_allowed("name_face_up") if required else None
    if not (required or (table.rules.pickup_takes_face_up and not table.counting)):
        return not_allowed("no_face_up_pickup")
    return (
        check_cards(table.rules, pick.cards, laid=False)
        or (None if is_set(pick.cards) else Refusal("not_a_set"))
        or _check_count(pick.cards, table.holdings[pick.seat].face_up if table.counting else None)
        or _check_held(table, pick.cards)
    )


def _check_pick_up(table: Table, pick: PickUp) -> Refusal | None:
    if refusal := _check_pile(table) or _check_named_face_up(table, pick):
        return refusal
    match table.rules.pickup:
        case "free":
            return None
        case "forced":
            return Refusal("must_play") if table.counting and _known_to_play(table, pick.seat) else None


def _known_to_play(table: Table, seat: int) -> bool:
    """Whether a player has a blind card to try, or a remembered card that fits alone and without a call."""
    rules, holding = table.rules, table.holdings[seat]
    ranks = set(holding.remembered)
    if rules.jokers == "wild" and JOKER_RANK in ranks:
        ranks = set(RANKS)
    if sum(holding.counts) == 1 and not table.draw:
        # A twist that makes it fail is no excuse.
        ranks -= {one.when.cards[0] for one in effects_of(rules).pile if one.source == "no_finish"}
    faced = facing(table, seat)
    return table.zone(seat) == "face_down" or any(
        not faced.refusal((Card(rank),), seen=False) for rank in ranks
    )
