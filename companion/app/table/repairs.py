"""The entries that put the app right after a slip. Each stops the counting, unless it says why not."""

from itertools import groupby

from companion.app.commands import Enter
from companion.app.table.intents import Pending
from companion.app.table.last_tap import LastTap, doubt
from companion.app.table.position import Position
from companion.referee import (
    BackIn,
    Chance,
    Entry,
    Out,
    PickUp,
    PickUpAnyway,
    Play,
    PlayAnyway,
    Rules,
    SetDirection,
    SetPile,
    SetTurn,
    Table,
    judge,
)
from companion.referee.cards import Card, Cards
from companion.referee.entries import Laid, Move
from companion.referee.fit import barred_finish, card_to_beat, is_set, see_through
from companion.referee.moves import takes_the_pile_away
from companion.referee.twists import Occasion, deciding
from companion.scores.replay import is_catch_up


def caught_up(table: Table, pending: Pending, seat: int) -> Enter:
    """The pile as it was named and the turn, as one step. One that must have been burned or given is gone."""
    rules, clockwise = table.rules, table.clockwise != pending.turned_round
    pile = () if takes_the_pile_away(rules, pending.pile) else pending.pile
    entries: list[Entry] = [*doubt(table)]
    if not table.is_in(seat):
        entries.append(BackIn(seat))
    if _has_a_follow(rules, pile):
        # A pile that is only set holds no play for the twist to look back on.
        plays = (PlayAnyway(seat, tuple(cards)) for _, cards in groupby(pile, lambda card: card.rank))
        entries += [SetPile(()), *plays, SetDirection(clockwise)]
    else:
        entries += [*[SetDirection(clockwise)] * pending.turned_round, SetPile(pile)]
    return Enter((*entries, SetTurn(seat)))


def _has_a_follow(rules: Rules, pile: Cards) -> bool:
    """Whether a twist says what follows the card to beat, whatever that was laid on."""
    beat = card_to_beat(rules, pile)
    twist = beat and deciding(rules.twists, "follow", Occasion(beat.rank))
    return bool(twist and not twist.on)


def with_top(rules: Rules, pile: Cards, card: Card) -> Cards:
    """A second rank corrects the first, unless that one is see-through: then it lies beneath."""
    if pile and card == pile[-1]:
        return pile
    clear = tuple(one for one in pile if see_through(rules, one))
    return (card,) if see_through(rules, card) else (card, *clear)


def with_alike(pile: Cards, count: int) -> Cards:
    """The pile with so many of its top card."""
    top = pile[-1]
    return (*(card for card in pile if card.rank != top.rank), *[Card(top.rank)] * (count - 1), top)


def picked_up(table: Table, seat: int) -> Enter:
    """No slip, if it was that player's turn to."""
    if not judge(table, PickUp(seat)).refusal:
        return Enter((PickUp(seat),))
    return Enter((*doubt(table), PickUpAnyway(seat)))


def still_in(at: Position, seat: int) -> Enter:
    """Straight after someone was put out, by the table or by the counts, a burn keeps its lead."""
    last = at.last_tap()
    if last and last.entries[-1] == Out(seat) and (turn := last.before.turn) is not None:
        return Enter((BackIn(seat), SetTurn(turn)))
    if last and last.before.counting and last.before.is_in(seat):
        entry = last.entries[-1]
        if isinstance(entry, Move) and entry.seat == seat and last.stands(last.uncounted()):
            return last.uncounted()
    return Enter((BackIn(seat),))


def not_over_yet(at: Position) -> Enter:
    """Whoever went last is still in."""
    table, last = at.table, at.last_tap()
    before = last.before if last else table
    gone = [seat for seat in table.seats if before.is_in(seat) and not table.is_in(seat)]
    return still_in(at, (gone or table.out or sorted(table.left))[-1])


def joined_pair(at: Position, second: LastTap) -> tuple[int, Enter] | None:
    """A pair typed as 7, 7: the second tap joins the first player's play. The counts are then right."""
    first = None if second.lead else at.last_tap(second.reach)
    if not (first and isinstance(first.play, Play | PlayAnyway) and isinstance(second.entries[0], Play)):
        return None
    if len(second.entries) > 1 or len(second.cards) != 1 or not is_set(first.cards + second.cards):
        return None
    # A guest's second tap is their own, and has been refused as out of turn.
    own_again = not second.replacing and second.entries[0].seat == first.play.seat
    snapped = second.entries[0].seat != second.before.turn and not own_again
    if snapped or at.game.frames[-1 - second.reach].ruled[-1].ruling.verdict == "failed":
        return None
    return first.play.seat, first._replace(replacing=0, retells=first.replacing).plus(second.cards[0])


def as_opening(at: Position) -> tuple[int, Enter] | None:
    """A first play out of turn was taken for a missed turn. If that player began, the counts hold."""
    last = at.last_tap()
    if last is None or is_catch_up(last.entries) or at.game.frames[-2].started or not last.before.counting:
        return None
    move = next((entry for entry in last.entries if isinstance(entry, PlayAnyway | Chance)), None)
    if move is None or move.seat == last.before.turn:
        return None
    played = move if isinstance(move, Chance) else Play(move.seat, last.cards, move.called, move.to)
    opening = last.enter(SetTurn(move.seat), played)
    return (move.seat, opening) if last.stands(opening) else None


def going_out(at: Position, seat: int) -> Enter | Pending:
    """The player is out, or first the table is reminded that their last card forbids it."""
    earlier = (entry for frame in reversed(at.game.frames) for entry in reversed(frame.entries))
    moves = (
        entry
        for entry in earlier
        if isinstance(entry, Move | PlayAnyway | PickUpAnyway) and entry.seat == seat
    )
    move = next(moves, None) if at.table.rules.no_finish else None
    cards = move.cards if isinstance(move, Laid) else ()
    rank = barred_finish(at.table.rules, cards)
    return Pending(going_out=(seat, rank)) if rank else Enter((Out(seat),))
