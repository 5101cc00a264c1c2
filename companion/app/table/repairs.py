"""The entries that put the app right after a slip. Each stops the counting, unless it says why not."""

from itertools import groupby

from companion.app.session.commands import Enter
from companion.app.table.last_tap import LastTap, stop_counting
from companion.app.table.pending import CatchingUp, Doubt, GoingOut, MakingAMove, Position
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
    ThrowIn,
    judge,
)
from companion.referee.cards import Card, Cards
from companion.referee.entries import Laid, Move
from companion.referee.fit import alike_on_top, is_set, see_through
from companion.referee.moves import barred_finish, pass_turn, takes_the_pile_away
from companion.scores.replay import is_catch_up


def caught_up(table: Table, pending: CatchingUp, seat: int) -> Enter | Doubt:
    """The pile as it was named, who is out and the turn, as one step.

    What must have been burned or given is gone.
    """
    entries: list[Entry] = (
        [*stop_counting(table)] if table.is_in(seat) else [*stop_counting(table), BackIn(seat)]
    )
    entries += [Out(one) for one in pending.gone if one != seat]
    if pending.turned_round:
        entries.append(SetDirection(not table.clockwise))
    pile = Cards()
    for _, alike in groupby(pending.pile, lambda card: card.rank):
        pile += tuple(alike)
        pile = () if takes_the_pile_away(table.rules, pile) else pile
    return unless_out(table, pending, seat, Enter((*entries, SetPile(pile), SetTurn(seat))))


def unless_out(table: Table, pending: MakingAMove | CatchingUp, seat: int, command: Enter) -> Enter | Doubt:
    """Nobody is brought back into the round unasked."""
    said_to_be_out = isinstance(pending, CatchingUp) and seat in pending.gone
    return command if table.is_in(seat) and not said_to_be_out else Doubt(seat, command, pending)


def after_a_missed_turn(table: Table, seat: int, card: Card) -> Enter | CatchingUp:
    """The missed turn may have covered the pile or taken it, so the card is not counted onto what lay there.

    What lies beneath a see-through card matters, and is asked for.
    """
    if table.pile and see_through(table.rules, card):
        return CatchingUp("whose_turn", pile=(card,), laid_by=seat)
    return Enter((*_unseen_pile(table, card), PlayAnyway(seat, (card,))))


def _unseen_pile(table: Table, card: Card) -> tuple[Entry, ...]:
    return (SetPile(()),) if alike_on_top(table.rules, table.pile, card.rank) else ()


def chance_after_a_missed_turn(table: Table, chance: Chance) -> Enter:
    return Enter((*stop_counting(table), *_unseen_pile(table, chance.cards[0]), SetTurn(chance.seat), chance))


def may_lie_on_its_like(last: LastTap | None) -> bool:
    """Whether a play after a missed turn was of the rank that lay on top, so that the count must be asked."""
    return last is not None and list(map(type, last.entries)) == [SetPile, PlayAnyway]


def alike_after_all(last: LastTap, count: int) -> Enter:
    """So many alike lie on top, of which the player laid the last."""
    card = last.cards[-1]
    return last.enter(SetPile((Card(card.rank),) * (count - 1)), last.entries[-1])


def as_throw_in(at: Position, last: LastTap) -> Enter | None:
    """No turn was missed: the player whose play was on top had drawn another of its rank."""
    earlier, open_play = at.last_tap(last.reach), last.before.open_play
    if not (earlier and earlier.laid and open_play and last.play and open_play.seat == last.play.seat):
        return None
    both = last._replace(entries=(ThrowIn(open_play.seat, last.cards),)).after(earlier)
    return both.enter(*both.entries) if both.stands(both.enter(*both.entries)) else None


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
    return Enter((*stop_counting(table), PickUpAnyway(seat)))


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


def going_out(at: Position, seat: int) -> Enter | GoingOut:
    """The player is out, or first the table is reminded that their last card forbids it."""
    earlier = (ruled for frame in reversed(at.game.frames) for ruled in reversed(frame.ruled))
    for before, move, ruling in earlier:
        if isinstance(move, Move | PlayAnyway | PickUpAnyway) and move.seat == seat:
            if isinstance(move, Laid) and ruling.verdict == "ok":
                effect = barred_finish(before._replace(rules=at.table.rules), move)
                return GoingOut(seat, effect) if effect else put_out(at, seat)
            break
    return put_out(at, seat)


def put_out(at: Position, seat: int) -> Enter:
    """If their play was the last, its power is counted again without them, as it would have been."""
    table, last = at.table, at.last_tap()
    if not (last and last.laid and last.laid.seat == seat and table.plays and not table.counting):
        return Enter((Out(seat),))
    play, gone = table.plays[-1], table.with_out(seat)
    right = pass_turn(gone._replace(clockwise=last.before.clockwise), seat, play.facts)[0].turn
    if gone.over or right is None or right in (seat, judge(table, Out(seat)).table.turn):
        return Enter((Out(seat),))
    return Enter((SetTurn(right), Out(seat)))
