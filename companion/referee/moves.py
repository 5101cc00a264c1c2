"""What an accepted move does to the table."""

from companion.referee.cards import JOKER, UNSEEN, Cards
from companion.referee.conflicts import WHO_PLAYS
from companion.referee.entries import Chance, Move, PickUp, Play, ThrowIn
from companion.referee.fit import FOUR, alike_on_top, as_laid, barred_finish, misfit
from companion.referee.rules import Rules, WhoNext
from companion.referee.rulings import Burn, Event, Ruling
from companion.referee.table import OpenPlay, Table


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
            table = _shed(table, seat, cards)
            # The whole play is ruled again, so its reversal is taken back first.
            unreversed = table._replace(clockwise=joined.was_clockwise)
            return _barred(table, seat, cards) or lay(unreversed, seat, cards, earlier=joined.cards)
        case Chance():
            table = table._replace(draw=table.draw - 1) if table.counting else table
            return _fail(table, seat, cards) or lay(table, seat, cards, from_draw_pile=True)
        case Play():
            blind = table.zone(seat) == "face_down" or cards == (UNSEEN,)
            table = _shed(table, seat, cards)
            failed = _fail(table, seat, cards) if blind else None
            return failed or _barred(table, seat, cards) or lay(table, seat, cards)


def take_pile(table: Table, seat: int, extra: Cards = ()) -> Ruling:
    """The player takes the pile, with `extra`, and the turn passes them."""
    taken = table.pile + extra
    if table.counting:
        holding = table.holdings[seat]
        seen = tuple(card.face for card in taken if card != UNSEEN)
        holding = holding._replace(hand=holding.hand + len(taken), remembered=holding.remembered + seen)
        table = table.with_holding(seat, holding)
    events = (Event("took_pile", seat, len(taken)),)
    return Ruling(table._replace(pile=(), turn=table.after(seat)), events=events)


def lay(table: Table, seat: int, cards: Cards, earlier: Cards = (), from_draw_pile: bool = False) -> Ruling:
    """Put cards on the pile, as part of the play `earlier` if given, and follow them through."""
    play, was_clockwise = earlier + cards, table.clockwise
    table = table._replace(pile=table.pile + cards)
    burn, burned_by = _burn(table, play)
    table, drawn = (table, 0) if from_draw_pile else _draw_up(table, seat)
    if table.counting and not any(table.holdings[seat].counts):
        table = table.with_out(seat)
    if burn:
        events = (Event("burn", seat, len(table.pile)),)
        turn = seat if _plays_on(table.rules.after_burn) else table.after(seat)
        burned = table.burned + tuple(card.face for card in table.pile) if table.counting else ()
        table = table._replace(pile=(), burned=burned, turn=turn)
        return Ruling(table, burn=burn, events=events, burned_by=burned_by)
    ruling = _use_power(table, seat, play)
    table = ruling.table
    if table.rules.throw_in and table.pile and not from_draw_pile and (drawn or not table.counting):
        table = table._replace(open_play=OpenPlay(seat, play, drawn, was_clockwise))
    one_more_burns = table.rules.four_burns and table.rules.four_across_turns
    if one_more_burns and alike_on_top(table.rules, table.pile, play[-1].rank) == FOUR - 1:
        return Ruling(table, events=(*ruling.events, Event("three_on_top", seat)))
    return Ruling(table, events=ruling.events)


def _fail(table: Table, seat: int, cards: Cards) -> Ruling | None:
    """The ruling on a blind or chance card that did not fit."""
    reason = None if cards[0] == UNSEEN else misfit(table.rules, table.pile, cards[0])
    if reason is None and cards[0] != UNSEEN:
        return None
    return take_pile(table, seat, cards)._replace(verdict="failed", misfit=reason)


def _barred(table: Table, seat: int, cards: Cards) -> Ruling | None:
    """The ruling on a player's last cards, already shed, if nobody may go out on them."""
    rank = barred_finish(table.rules, cards)
    if rank is None or not table.counting or table.draw or any(table.holdings[seat].counts):
        return None
    return take_pile(table, seat, cards)._replace(verdict="failed", no_finish=rank)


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


def _use_power(table: Table, seat: int, play: Cards) -> Ruling:
    """Move the turn, as the power of the play's top card says."""
    rules, rank = table.rules, play[-1].rank
    power, times = turn_power(rules, rank), sum(card.rank == rank for card in play)
    if power == "give":
        beneath = table.pile[: -len(play)] + tuple(card for card in play if card != JOKER)
        table = table._replace(pile=beneath, burned=table.burned + (rank,) * times)
        return take_pile(table, table.after(seat))
    if power == "again":
        return Ruling(table._replace(turn=seat), events=(Event("again", seat),) if table.is_in(seat) else ())
    if power == "choose" and sum(table.is_in(other) for other in table.seats if other != seat) > 1:
        return Ruling(table._replace(turn=None, chooser=seat), events=(Event("choose", seat),))
    events = []
    if power == "reverse" and times % 2:
        table = table._replace(clockwise=not table.clockwise)
        events.append(Event("reversed", seat))
    turn = table.after(seat)
    if power == "skip":
        for _ in range(times if rules.skip_stacks else 1):
            events.append(Event("skipped", turn))
            turn = table.after(turn)
    return Ruling(table._replace(turn=turn), events=tuple(events))


def turn_power(rules: Rules, rank: int) -> str | None:
    """The power by which a rank decides who plays next. The extra card after a reset is an `again`."""
    powers = rules.powers(rank)
    for power in powers:
        if power in WHO_PLAYS or power == "give":
            return power
    return "again" if "reset" in powers and _plays_on(rules.after_reset) else None


def _plays_on(who: WhoNext) -> bool:
    match who:
        case "same":
            return True
        case "next":
            return False
