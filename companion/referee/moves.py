"""What an accepted move does to the pile, the counts and the turn."""

from typing import Literal, get_args

from companion.referee.cards import JOKER, UNSEEN, Cards
from companion.referee.effects import FOUR, Aftermath, AnyEffect, Burn, PlayFacts, deciding, effects_of
from companion.referee.entries import Chance, Laid, Move, PickUp, Play, PlayAnyway, ThrowIn
from companion.referee.fit import Facing, as_laid, facing, with_throw_in
from companion.referee.rules import Rules
from companion.referee.rulings import Event, Refusal, Ruling
from companion.referee.table import OpenPlay, PlayOnPile, Table

_UNKNOWN = -1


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
            failed = _taken_back(table, seat, cards, play.facts._replace(ranks=()))
            return failed or _lay(unreversed, move, cards, play)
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
    play = PlayOnPile(cards, faced.describe(cards, move.called))
    return _taken_back(table, seat, cards, play.facts) or _lay(table, move, cards, play)


def lay_anyway(table: Table, entry: PlayAnyway) -> Ruling:
    """The ruling on a play that is not judged, and so cannot fail."""
    cards = as_laid(table.rules, entry.cards)
    return _lay(table, entry, cards, PlayOnPile(cards, facing(table, None).describe(cards, entry.called)))


def takes_the_pile_away(rules: Rules, cards: Cards) -> bool:
    """Whether cards that are seen on top would have burned or given the pile, whatever they were laid on."""
    if not cards or (JOKER in cards and rules.jokers in (None, "wild")):
        return False
    fates = (one for one in effects_of(rules).pile if one.kind != "self")
    effect = deciding(fates, Facing(rules, top=_UNKNOWN).describe(cards))
    return effect is not None and effect.kind != "stays"


def barred_finish(table: Table, laid: Laid) -> AnyEffect | None:
    """The effect by which nobody may go out with this play, for a table that is not counting."""
    cards, effects = as_laid(table.rules, laid.cards), effects_of(table.rules)
    thrown = isinstance(laid, ThrowIn) and table.plays
    play = with_throw_in(table, laid.seat, cards).facts if thrown else facing(table, None).describe(cards)
    last = play._replace(last=True, called=play.called or laid.called)
    answers = deciding(effects.fit, last), deciding(effects.pile, last)
    return next((one for one in answers if one and one.when.last and one.kind in ("barred", "self")), None)


def take_pile(table: Table, seat: int, extra: Cards = ()) -> Ruling:
    """The player takes the pile, with `extra`, and the rules say who leads."""
    taken = table.pile + extra
    if table.counting:
        holding = table.holdings[seat]
        seen = tuple(card.face for card in taken if card != UNSEEN)
        holding = holding._replace(hand=holding.hand + len(taken), remembered=holding.remembered + seen)
        table = table.with_holding(seat, holding)
    events = (Event("took_pile", seat, len(taken)),)
    return Ruling(table._replace(pile=(), plays=(), turn=_after_a_pick_up(table, seat)), events=events)


def _lay(table: Table, move: Laid, cards: Cards, play: PlayOnPile) -> Ruling:
    """Put cards on the pile, as the whole or the end of `play`, and follow them through."""
    rules, seat, was_clockwise = table.rules, move.seat, table.clockwise
    table = table._replace(pile=table.pile + cards, plays=(*table.plays, play))
    table, drawn = (table, 0) if isinstance(move, Chance) else _draw_up(table, seat)
    if table.counting and not any(table.holdings[seat].counts):
        table = table.with_out(seat)

    # A move that fails has done so by now, and one that is laid anyway cannot.
    fates = [one for one in effects_of(rules).pile if one.kind != "self" and one.holds(play.facts)]
    effect = fates[0] if fates else None
    match fate := effect.kind if effect else "stays":
        case "burns":
            return _burned(table, seat, play, [one for one in fates if one.kind == "burns"])
        case "next" | "chosen":
            return _given(table, move, play, fates[0], fate)
        case "stays" | "self":
            table, events = pass_turn(table, seat, play.facts)
    if rules.throw_in and not isinstance(move, Chance) and (drawn or not table.counting):
        table = table._replace(open_play=OpenPlay(seat, drawn, was_clockwise))
    if play.facts.alike == FOUR - 1:
        fourth = deciding(effects_of(rules).pile, facing(table, None).describe(cards[-1:]))
        if fourth and fourth.kind == "burns":
            events += (Event("three_on_top", seat),)
    return Ruling(table, events=events, effect=effect)


def _burned(table: Table, seat: int, play: PlayOnPile, causes: list[AnyEffect]) -> Ruling:
    """The ruling on a burn. As its cause, a burn card is named before a four, and that before a twist."""
    cause = min(causes, key=lambda one: get_args(Burn).index(one.burn))
    burn = Event("burn", seat, len(table.pile))
    burned = table.burned + tuple(card.face for card in table.pile) if table.counting else ()
    table, events = pass_turn(table._replace(pile=(), plays=(), burned=burned), seat, play.facts, cause.burn)
    return Ruling(table, burn=cause.burn, events=(burn, *events), effect=cause)


def _given(
    table: Table, move: Laid, play: PlayOnPile, effect: AnyEffect, gift: Literal["next", "chosen"]
) -> Ruling:
    """Another player takes the pile, but for the cards that the effect puts aside."""
    taker = move.to if gift == "chosen" and move.to is not None else table.after(move.seat)
    own = tuple(card for card in play.cards if card.rank == play.facts.rank)
    leaving = {"none": (), "its_own": own, "the_play": play.cards}[effect.leaving]
    rest = table.pile[: -len(play.cards)] + tuple(card for card in play.cards if card not in leaving)
    burned = table.burned + tuple(card.face for card in leaving)
    taken = take_pile(table._replace(pile=rest, burned=burned), taker)
    table, events = pass_turn(taken.table, move.seat, play.facts, "given", taker)
    return Ruling(table, events=taken.events + events, effect=effect, gift=gift)


def _failed(table: Table, seat: int, cards: Cards, why: Refusal | None = None) -> Ruling:
    """The player takes the pile with the cards, which did not fit for this reason, or were not seen."""
    ruling = take_pile(table, seat, cards)._replace(verdict="failed")
    if why and (why.reason == "too_low" or why.reason == "too_high" or why.reason == "twist"):
        return ruling._replace(failure=why.reason, effect=why.effect)
    return ruling


def _taken_back(table: Table, seat: int, cards: Cards, play: PlayFacts) -> Ruling | None:
    """The ruling on cards that fit and have been shed, if they come back with the pile all the same."""
    effect = deciding(effects_of(table.rules).pile, play)
    if effect is None or effect.kind != "self":
        return None
    ruling = _failed(table, seat, cards)
    return ruling._replace(effect=effect, failure="no_finish" if effect.source == "no_finish" else "twist")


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


def pass_turn(
    table: Table, seat: int, play: PlayFacts, after: Aftermath = "stays", taker: int | None = None
) -> tuple[Table, tuple[Event, ...]]:
    """Move the turn on from a play. Unless an effect says otherwise, it passes whoever took the pile."""
    effect = deciding((one for one in effects_of(table.rules).turn if after in one.after), play)
    if effect is None:
        return table._replace(turn=table.after(seat if taker is None else taker)), ()
    times, turn, events = play.together if effect.each else 1, table.after(seat), []
    match effect.kind:
        case "again":
            # To lead after a burn is no extra turn.
            turn, news = seat, table.is_in(seat) and after in ("stays", "given")
            events = [Event("again", seat)] if news else []
        case "choose" if table.still_in > (2 if table.is_in(seat) else 1):
            return table._replace(turn=None, chooser=seat), (Event("choose", seat),)
        case "reverse" if times % 2:
            table = table._replace(clockwise=not table.clockwise)
            turn, events = table.after(seat), [Event("reversed", seat)]
        case "skip":
            for _ in range(times):
                events.append(Event("skipped", turn))
                turn = table.after(turn)
        case "pass" | "choose" | "reverse":
            pass
    return table._replace(turn=turn), tuple(events)


def _after_a_pick_up(table: Table, seat: int) -> int:
    """Who leads when this player has picked up, or their move has failed."""
    match table.rules.after_pickup:
        case "next":
            return table.after(seat)
        case "same":
            return seat
        case "previous":
            return table.before(seat)
