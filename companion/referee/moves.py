"""What an accepted move does to the table."""

from typing import Literal

from companion.referee.cards import JOKER, UNSEEN, Cards
from companion.referee.entries import Chance, Move, PickUp, Play, PlayAnyway, ThrowIn
from companion.referee.fit import FOUR, alike_on_top, as_laid, barred_finish, facing, with_throw_in
from companion.referee.rules import Rules
from companion.referee.rulings import Burn, Event, Refusal, Ruling
from companion.referee.table import Holding, Lying, OpenPlay, Table
from companion.referee.turns import after_a_pick_up, pass_turn, plays_on, turn_power
from companion.referee.twists import deciding


def make_move(table: Table, move: Move) -> Ruling:
    """The ruling on a move that has been checked."""
    seat, cards = move.seat, as_laid(table.rules, move.cards)
    joined, table = table.open_play, table._replace(open_play=None)
    match move:
        case PickUp():
            if cards and table.counting:
                holding = table.holdings[seat]
                table = table.with_holding(seat, holding._replace(face_up=holding.face_up - len(cards)))
            return take_pile(table, seat, cards)
        case ThrowIn():
            assert joined is not None
            play, table = with_throw_in(table, seat, cards), _shed(table, seat, cards)
            # The whole play is ruled again, so its reversal is taken back first.
            unreversed = table._replace(clockwise=joined.was_clockwise, plays=table.plays[:-1])
            return _taken_back(table, seat, cards, play) or _lay(unreversed, move, cards, play)
        case Chance():
            faced, blind = facing(table, None), True
            table = table._replace(draw=table.draw - 1) if table.counting else table
        case Play():
            faced, blind = facing(table, seat), table.zone(seat) == "face_down"
            table = _shed(table, seat, cards)
    if cards == (UNSEEN,):
        return _failed(table, seat, cards)
    if blind and (misfit := faced.refusal(cards, move.called, seen=False)):
        return _failed(table, seat, cards, misfit)
    play = Lying(cards, faced.occasion(cards, move.called))
    return _taken_back(table, seat, cards, play) or _lay(table, move, cards, play)


def lay_anyway(table: Table, entry: PlayAnyway) -> Ruling:
    """A play that is not judged, and so cannot fail."""
    cards = as_laid(table.rules, entry.cards)
    return _lay(table, entry, cards, Lying(cards, facing(table, None).occasion(cards, entry.called)))


def takes_the_pile_away(rules: Rules, cards: Cards) -> bool:
    """Whether cards that are seen on top would have burned or given the pile, whatever they were laid on."""
    if not cards or (JOKER in cards and rules.jokers in (None, "wild")):
        return False
    rules = rules.model_copy(update={"twists": tuple(twist for twist in rules.twists if not twist.on)})
    table = Table(rules, (Holding(),) * 3, draw=0, turn=0, counting=False)
    return not lay_anyway(table, PlayAnyway(0, cards)).table.pile


def take_pile(table: Table, seat: int, extra: Cards = ()) -> Ruling:
    """The player takes the pile, with `extra`, and the rules say who leads."""
    taken = table.pile + extra
    if table.counting:
        holding = table.holdings[seat]
        seen = tuple(card.face for card in taken if card != UNSEEN)
        holding = holding._replace(hand=holding.hand + len(taken), remembered=holding.remembered + seen)
        table = table.with_holding(seat, holding)
    events = (Event("took_pile", seat, len(taken)),)
    return Ruling(table._replace(pile=(), plays=(), turn=after_a_pick_up(table, seat)), events=events)


def _lay(table: Table, move: Play | Chance | ThrowIn | PlayAnyway, cards: Cards, play: Lying) -> Ruling:
    """Put cards on the pile, as the whole or the end of `play`, and follow them through."""
    rules, seat, was_clockwise = table.rules, move.seat, table.clockwise
    twists = rules.twists
    if isinstance(move, PlayAnyway):
        twists = tuple(twist for twist in twists if twist.pile != "self")
    table = table._replace(pile=table.pile + cards, plays=(*table.plays, play))
    table, drawn = (table, 0) if isinstance(move, Chance) else _draw_up(table, seat)
    if table.counting and not any(table.holdings[seat].counts):
        table = table.with_out(seat)

    twist = deciding(twists, "pile", play.occasion)
    fate, (burn, burned_by) = twist and twist.pile, _burn(table, play.cards)
    if fate == "burns" or (burn and not fate):
        return _burned(table, seat, play, burn or "twist", burned_by)._replace(twist=twist)
    if fate == "next" or fate == "chosen":
        return _given(table, move, play, play.cards, fate)._replace(twist=twist)
    if not fate and turn_power(rules, play.occasion.rank) == "give":
        return _given(table, move, play, tuple(card for card in play.cards if card == JOKER), "next")

    table, events = pass_turn(table, seat, play, deciding(twists, "turn", play.occasion))
    if rules.throw_in and not isinstance(move, Chance) and (drawn or not table.counting):
        table = table._replace(open_play=OpenPlay(seat, play.cards, drawn, was_clockwise))
    if _one_more_makes_four(table, play):
        events += (Event("three_on_top", seat),)
    return Ruling(table, events=events, twist=twist)


def _one_more_makes_four(table: Table, play: Lying) -> bool:
    rules = table.rules
    if not (rules.four_burns and rules.four_across_turns and play.occasion.alike == FOUR - 1):
        return False
    fourth = facing(table, None).occasion(play.cards[-1:])
    twist = deciding(rules.twists, "pile", fourth)
    return twist is None or twist.pile == "burns"


def _burned(table: Table, seat: int, play: Lying, burn: Burn, by: int | None) -> Ruling:
    events: tuple[Event, ...] = (Event("burn", seat, len(table.pile)),)
    burned = table.burned + tuple(card.face for card in table.pile) if table.counting else ()
    turn = seat if plays_on(table.rules.after_burn) else table.after(seat)
    table = table._replace(pile=(), plays=(), burned=burned, turn=turn)
    asked = tuple(one for one in table.rules.twists if burn == "card" or one.alike or one.pile == "burns")
    if twist := deciding(asked, "turn", play.occasion):
        table, more = pass_turn(table, seat, play, twist)
        events += tuple(event for event in more if event.kind != "again")
    return Ruling(table, burn=burn, events=events, burned_by=by)


def _given(
    table: Table,
    move: Play | Chance | ThrowIn | PlayAnyway,
    play: Lying,
    leaving: Cards,
    gift: Literal["next", "chosen"],
) -> Ruling:
    """The cards that are `leaving` are out of the game, and another player takes the rest of the pile."""
    taker = move.to if gift == "chosen" and move.to is not None else table.after(move.seat)
    rest = table.pile[: -len(play.cards)] + tuple(card for card in play.cards if card not in leaving)
    burned = table.burned + tuple(card.face for card in leaving)
    taken = take_pile(table._replace(pile=rest, burned=burned), taker)
    table, events = taken.table._replace(turn=table.after(taker)), taken.events
    if twist := deciding(table.rules.twists, "turn", play.occasion):
        table, more = pass_turn(table, move.seat, play, twist)
        events += more
    return Ruling(table, events=events, gift=gift)


def _failed(table: Table, seat: int, cards: Cards, why: Refusal | None = None) -> Ruling:
    """The player takes the pile with the cards, which did not fit for this reason, or were not seen."""
    ruling = take_pile(table, seat, cards)._replace(verdict="failed")
    if why and (why.reason == "too_low" or why.reason == "too_high" or why.reason == "twist"):
        return ruling._replace(misfit=why.reason, twist=why.twist)
    return ruling


def _taken_back(table: Table, seat: int, cards: Cards, play: Lying) -> Ruling | None:
    """The ruling on cards that fit and have been shed, if they come back with the pile all the same."""
    if play.occasion.last and (rank := barred_finish(table.rules, cards)):
        return _failed(table, seat, cards)._replace(no_finish=rank)
    twist = deciding(table.rules.twists, "pile", play.occasion)
    if twist and twist.pile == "self":
        return _failed(table, seat, cards, Refusal("twist", twist=twist))
    return None


def _shed(table: Table, seat: int, cards: Cards) -> Table:
    """Take cards from a player's counts: the hand first, and in it the remembered cards first."""
    if not table.counting:
        return table
    holding = table.holdings[seat]
    if table.zone(seat) == "face_down":
        return table.with_holding(seat, holding._replace(face_down=holding.face_down - 1))
    remembered = list(holding.remembered)
    for card in cards:
        if card.face in remembered:
            remembered.remove(card.face)
    from_hand = min(holding.hand, len(cards))
    holding = holding._replace(
        hand=holding.hand - from_hand,
        face_up=holding.face_up - (len(cards) - from_hand),
        remembered=tuple(remembered),
    )
    return table.with_holding(seat, holding)


def _draw_up(table: Table, seat: int) -> tuple[Table, int]:
    holding = table.holdings[seat]
    drawn = min(table.draw, table.rules.full_hand - holding.hand)
    if not table.counting or drawn <= 0:
        return table, 0
    table = table.with_holding(seat, holding._replace(hand=holding.hand + drawn))
    return table._replace(draw=table.draw - drawn), drawn


def _burn(table: Table, play: Cards) -> tuple[Burn, int] | tuple[None, None]:
    """How a play burns the pile, and by which rank."""
    rules, top = table.rules, play[-1].rank
    for card in sorted(play):
        if rules.has("burn", card.rank) or (card == JOKER and rules.jokers == "burn"):
            return "card", card.rank
    if rules.four_burns and alike_on_top(rules, table.pile if rules.four_across_turns else play, top) >= FOUR:
        return "four", top
    return None, None
