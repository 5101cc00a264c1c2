"""The chips beside the keypad: what can be said about the last tap, or about a seat."""

from dataclasses import replace

from companion.app.session.commands import Command, Enter, Redo, Undo
from companion.app.table import repairs
from companion.app.table.intents import Chip
from companion.app.table.last_tap import LastTap, agreeing, stop_counting
from companion.app.table.pending import (
    Asking,
    CatchingUp,
    CountAgreed,
    Doubt,
    GoingOut,
    MakingAMove,
    MissedOpening,
    Pending,
    Position,
    SeatChosen,
    TurnedUp,
    WildJoker,
    with_question,
)
from companion.referee import Leaves, PickUp, PickUpAnyway, Play, PlayAnyway, SetPile, SetTurn, Table, judge
from companion.referee.cards import JOKER, Card
from companion.referee.effects import FOUR, effects_of
from companion.referee.entries import Move

ChipOffers = dict[Chip, Command | Pending]
"""Each chip with its command, or with the half-made entry that it leads to."""


def offers(pending: Pending, at: Position) -> ChipOffers:
    """The chips that this phone may use now."""
    cancel: ChipOffers = {Chip("cancel"): pending.cancelled()}
    found: ChipOffers
    match pending:
        case Doubt(seat, command, back):
            found = {Chip("confirmed", seat): command, Chip("cancel"): back}
        case CatchingUp():
            found = cancel | _catch_up(pending, at)
        case _ if going_out := pending.find(GoingOut):
            found = {
                Chip("not_out", going_out.seat): Enter(
                    (*stop_counting(at.table), PickUpAnyway(going_out.seat))
                ),
                Chip("out_anyway", going_out.seat): repairs.put_out(at, going_out.seat),
            }
        case SeatChosen():
            found = _seat(pending, at)
        case Asking("who_plays", back) if not back.half_made:
            found = _proposal(pending, at) or _about_the_last_tap(pending, at)
        case Asking() | WildJoker() | TurnedUp():
            found = cancel
        case _:
            found = _proposal(pending, at) or _about_the_last_tap(pending, at)
    if at.actor.is_host:
        return found
    return {chip: to for chip, to in found.items() if _may_follow(to, at)}


def _proposal(pending: Pending, at: Position) -> ChipOffers:
    """The host's answers to a guest's rule. If play has gone on since, the play is not ruled again."""
    proposal, game = at.game.proposal, at.game
    if proposal is None or not at.actor.is_host:
        return {}
    fresh = proposal.revision == game.session.revision
    return {
        Chip("agree"): proposal.command if fresh else Enter(agreeing(at.table, proposal.changes)),
        Chip("decline"): pending,
    }


def _about_the_last_tap(pending: MakingAMove, at: Position) -> ChipOffers:
    """Redo is always first, so that it stays under a finger that repeats it."""
    if already_picked_up(pending, at):
        return {}
    redo: ChipOffers = {Chip("redo"): Redo()} if at.game.session.can_redo and not pending.refused else {}
    last = tap_to_rewrite(pending, at)
    ours: ChipOffers = {Chip("our_rule"): pending} if last and _could_teach(last, pending, at) else {}
    return redo | _calls(pending, at) | _repairs(pending, at) | ours | _cards(pending, at)


def _could_teach(last: LastTap, pending: Pending, at: Position) -> bool:
    """Whether a house rule could lie behind the tap."""
    move = last.entries[-1]
    if at.table.awaits_card or not isinstance(move, Move | PlayAnyway | PickUpAnyway):
        return False
    if not pending.refused:
        return True
    return not (last.is_beyond_rules or (isinstance(move, PickUp) and last.ruling.reason == "out_of_turn"))


def _calls(pending: Pending, at: Position) -> ChipOffers:
    """The words that can be called with the cards, or after a refusal with an earlier card."""
    last, found = tap_to_rewrite(pending, at), ChipOffers()
    if last is None:
        return found
    for place, word in enumerate(last.calls):
        # Tapping the chosen call again takes it back.
        found[Chip("called", place)] = last.with_call("" if last.laid and last.laid.called == word else word)
    if earlier := forgotten_call(pending, at):
        for place, word in enumerate(earlier.calls):
            if earlier.stands(earlier.with_call(word)):
                found[Chip("called_earlier", place)] = earlier.with_call(word)
    return found


def forgotten_call(pending: Pending, at: Position) -> LastTap | None:
    """A refused tap, together with the plays back to one that could have been called."""
    if pending.refused is None:
        return None
    return next((one for one in at.with_earlier(pending.refused) if one.calls), None)


def _may_follow(to: Command | Pending, at: Position) -> bool:
    if isinstance(to, Doubt):
        return at.may(to.command)
    if isinstance(to, Pending):
        return not isinstance(to, GoingOut) or to.seat == at.own_seat
    return at.may(to)


def tap_to_rewrite(pending: Pending, at: Position) -> LastTap | None:
    """A refused tap or else the last one. In a catch-up, the card out of turn that began it."""
    if (state := pending.find(CatchingUp)) and state.laid_by is not None and state.pile:
        cards = tuple(card for card in state.pile if card.rank == state.pile[-1].rank)
        return LastTap.of(at.table, Enter((Play(state.laid_by, cards),)))
    return pending.refused or at.last_tap()


def chosen_count(pending: Pending, at: Position) -> int:
    """How many alike the `times` chips stand at."""
    if state := pending.find(CatchingUp):
        return sum(card.rank == state.pile[-1].rank for card in state.pile)
    last = tap_to_rewrite(pending, at)
    if last and isinstance(beneath := last.entries[0], SetPile) and repairs.may_lie_on_its_like(last):
        return len(beneath.cards) + 1
    return len(last.cards) if last else 0


def already_picked_up(pending: Pending, at: Position) -> bool:
    """Whether Pick up was just refused, straight after a failed card took the pile."""
    frame = at.game.latest_frame()
    failed = bool(frame and frame.ruled and frame.ruled[-1].ruling.verdict == "failed")
    return failed and pending.refused is not None and isinstance(pending.refused.entries[-1], PickUp)


def _cards(pending: MakingAMove, at: Position) -> ChipOffers:
    """More cards in the last play. What the referee remembers is not used, as it would give a hand away."""
    last = tap_to_rewrite(pending, at)
    if last is None or last.play is None or not at.speaks_for(last.play.seat):
        return {}
    if repairs.may_lie_on_its_like(last):
        said = chosen_count(pending, at)
        return {
            Chip("times", n): repairs.alike_after_all(last, 1 if n == said else n) for n in range(2, FOUR + 1)
        }
    found: ChipOffers = {}
    rules, top, count = last.before.rules, last.cards[-1], len(last.cards)
    laid = not isinstance(last.play, PickUp)
    if laid and rules.sequences and top != JOKER and (count == 1 or last.is_run):
        found[Chip("run")] = with_question(pending, "run")
    if laid and rules.jokers == "wild":
        found[Chip("plus_joker")] = (
            with_question(pending, "joker_in_run") if last.is_run else last.plus(Card(top.rank, wild=True))
        )
    if not last.is_run:
        for times in range(2, FOUR + 1 if laid else FOUR):
            # Tapping the chosen chip again goes back to one card.
            more = last.times(1 if times == count else times)
            found[Chip("times", times)] = more if pending.refused else _or_missed_turn(last, more, at)
        snapped = isinstance(last.play, Play) and last.before.turn not in (None, last.play.seat)
        if snapped and Chip("times", count) in found and not (pending.refused or pending.find(CountAgreed)):
            found[Chip("times", count)] = (
                replace(pending, back=CountAgreed()) if isinstance(pending, Asking) else CountAgreed()
            )
    # The row has no room for it beside the offer of a blind card.
    crowded = pending.refused and not at.nameless and last.as_failed_blind()
    can_add = rules.throw_in or rules.decks_for(len(last.before.holdings)) > 1 or rules.jokers == "wild"
    if laid and can_add and not crowded:
        found[Chip("plus_one")] = last.plus(Card(top.rank))
    return found


def _or_missed_turn(last: LastTap, command: Enter, at: Position) -> Enter | Pending:
    """Fewer cards than a snap, from a seat out of turn, follow a turn that was missed.

    That turn was someone else's, so this player's count still holds.
    """
    play, *others = command.entries[len(last.lead) :]
    if others or not isinstance(play, Play | PlayAnyway):
        return command
    if isinstance(play, Play) and at.actor.is_host and last.is_out_of_turn(play):
        missed = last.enter(PlayAnyway(play.seat, play.cards, play.called))
    elif isinstance(play, PlayAnyway) and last.before.turn not in (None, play.seat):
        missed = command
    else:
        return command
    refusal = judge(last.before._replace(turn=play.seat), Play(play.seat, play.cards)).refusal
    if refusal and refusal.reason == "too_many":
        return Doubt(play.seat, missed, limit=refusal.limit)
    return missed


def gone_meanwhile(table: Table, pending: CatchingUp, seat: int) -> Enter | Pending:
    """In a catch-up, a player went out in the gap, or after all did not. That may end the round."""
    others = tuple(one for one in pending.gone if one != seat)
    gone = (*others, seat) if seat not in pending.gone and table.is_in(seat) else others
    pending = replace(pending, question="whose_turn", seat=None, gone=gone)
    still_in = [one for one in table.seats if table.is_in(one) and one not in gone]
    over = table._replace(out=table.out + gone).over
    return repairs.caught_up(table, pending, still_in[0]) if over and still_in else pending


def _repairs(pending: Pending, at: Position) -> ChipOffers:
    found: ChipOffers = {}
    last = tap_to_rewrite(pending, at)
    if pending.refused:
        found[Chip("allow")] = pending.refused.overruled()
        if blind := pending.refused.as_failed_blind():
            found[Chip("blind")] = blind
    elif not pending.find(MissedOpening) and (opening := repairs.as_opening(at)):
        return {Chip("started", opening[0]): opening[1], Chip("missed"): MissedOpening()}
    if last and repairs.may_lie_on_its_like(last) and (thrown := repairs.as_throw_in(at, last)):
        found[Chip("thrown_in")] = thrown
    if last and (pair := repairs.joined_pair(at, last)):
        found[Chip("both", pair[0])] = pair[1]
    if pending.refused:
        return found
    if last and isinstance(move := last.entries[-1], Move | PlayAnyway):
        took_pile = any(event[:2] == ("took_pile", move.seat) for event in at.frame.ruled[-1].ruling.events)
        if not at.table.is_in(move.seat):
            found[Chip("still_in", move.seat)] = repairs.still_in(at, move.seat)
        elif not (at.table.counting or took_pile):
            found[Chip("out", move.seat)] = repairs.going_out(at, move.seat)
        if isinstance(move, PlayAnyway) and last.before.turn not in (None, move.seat):
            found[Chip("take_back", move.seat)] = Undo()
    return found


def _seat(chosen: SeatChosen, at: Position) -> ChipOffers:
    table, seat, cancel = at.table, chosen.seat, chosen.back
    if not table.is_in(seat):
        return {Chip("still_in", seat): repairs.still_in(at, seat), Chip("cancel"): cancel}
    if table.over:
        return {Chip("cancel"): cancel}
    found: ChipOffers = {}
    if (gift := at.open_gift()) and gift.stands(gift.given_to(seat)):
        # A keyboard steps to a seat, where a finger would have answered with it.
        return {Chip("picked_up", seat): gift.given_to(seat), Chip("cancel"): cancel}
    if table.turn is None:
        found[Chip("their_turn", seat)] = Enter((SetTurn(seat),))
    elif seat != table.turn:
        if not at.frame.started:
            found[Chip("starts", seat)] = Enter((SetTurn(seat),))
        # The turns that were missed have changed the pile too.
        found[Chip("their_turn", seat)] = CatchingUp("top_card", chosen.back, seat)
    if at.frame.started:
        found[Chip("picked_up", seat)] = repairs.picked_up(table, seat)
    return found | {
        Chip("out", seat): repairs.going_out(at, seat),
        Chip("leaves", seat): Enter((Leaves(seat),)),
    }


def _catch_up(pending: CatchingUp, at: Position) -> ChipOffers:
    table, found = at.table, ChipOffers()
    if pending.question == "who_is_out":
        if pending.seat is not None:
            found[Chip("out", pending.seat)] = gone_meanwhile(table, pending, pending.seat)
        return found
    if pending.laid_by is not None and pending.pile:
        found[Chip("our_rule")] = pending
    if pending.question == "whose_turn":
        found[Chip("someone_out")] = replace(pending, question="who_is_out", seat=None)
    if pending.seat is not None and pending.question == "whose_turn":
        found[Chip("their_turn", pending.seat)] = repairs.caught_up(table, pending, pending.seat)
    elif pending.seat is not None and table.pile:
        found[Chip("same_pile")] = repairs.caught_up(table, replace(pending, pile=table.pile), pending.seat)
    if effects_of(table.rules).has("reverse"):
        found[Chip("direction")] = replace(pending, turned_round=not pending.turned_round)
    if pending.pile:
        for times in range(2, FOUR + 1):
            count = 1 if times == chosen_count(pending, at) else times
            found[Chip("times", times)] = replace(pending, pile=repairs.with_alike(pending.pile, count))
    return found
