"""What a tap means: with the move so far, it gives a move that is further along, or a command.

It changes nothing and decides no rule. Where a tap could mean two things, it asks the referee.
"""

from dataclasses import replace

from companion.app.session.commands import Command, Enter, Redo, ScoreRound, Undo
from companion.app.table import repairs
from companion.app.table.chips import chosen_count, gone_meanwhile, offers, tap_to_rewrite
from companion.app.table.intents import Chip, ChipKind, Intent, NamedKey, RankKey, SeatKey
from companion.app.table.pending import (
    CatchingUp,
    Doubt,
    Idle,
    JustRefused,
    MakingAMove,
    Pending,
    Position,
    SeatChosen,
    TurnedUp,
    with_question,
    with_wild,
)
from companion.referee import Chance, PickUp, Play, PlayAnyway, SetPile, SetTurn, judge
from companion.referee.cards import JOKER, RANKS, UNSEEN, Card, rank_text
from companion.referee.checks import can_be_picked_up, is_snap, must_name_face_up
from companion.referee.effects import FOUR
from companion.referee.moves import takes_the_pile_away

_Next = Command | Pending


def interpret(pending: Pending, intent: Intent, at: Position) -> tuple[Pending, Command | None]:
    """The next state, and the command if the tap completes one."""
    following = _follow(pending, intent, at)
    return (following, None) if isinstance(following, Pending) else (Idle(), following)


def player(pending: Pending, at: Position) -> int | None:
    """Whom the next card is from. None while nobody has the turn."""
    return next((seat for seat in (pending.chosen_seat, at.own_seat, at.up) if seat is not None), None)


def turning_a_card(pending: Pending, at: Position) -> bool:
    """Whether the next card is a blind or chance one, so that Pick up means that it did not fit."""
    table, seat = at.table, player(pending, at)
    blind = seat is not None and seat == table.turn and table.zone(seat) == "face_down"
    return can_be_picked_up(table) and (pending.asking == "chance" or blind)


def _follow(pending: Pending, intent: Intent, at: Position) -> _Next:
    if isinstance(intent, Chip):
        return offers(pending, at).get(intent, pending)
    if isinstance(pending, Doubt):
        # Any other tap says that it was not meant.
        return pending.back if intent == "undo" else _follow(pending.back, intent, at)
    match pending, intent:
        case _, "undo" if pending.half_made:
            return pending.cancelled()
        case JustRefused(withdrawn=True), "undo":
            return Redo()
        case _, "undo":
            return Undo()
        case _, "not_over" if at.table.over:
            return repairs.not_over_yet(at)
        case _, "score" if at.table.over and (round := at.game.standings.in_play):
            return ScoreRound.as_seen(round.players, at.table)
    return _catch_up(pending, intent, at) if isinstance(pending, CatchingUp) else _move(pending, intent, at)


def _catch_up(state: CatchingUp, intent: Intent, at: Position) -> _Next:
    table = at.table
    match intent:
        case RankKey(rank):
            pile = repairs.with_top(table.rules, state.pile, Card(rank, state.joker))
            return _named_pile(replace(state, pile=pile, joker=False), at)
        case "joker" if table.rules.jokers == "wild":
            return replace(state, joker=not state.joker)
        case "joker" if table.rules.jokers:
            return _named_pile(replace(state, pile=repairs.with_top(table.rules, state.pile, JOKER)), at)
        case "pickup":
            return _named_pile(replace(state, pile=()), at)
        case SeatKey(seat) if state.question == "who_is_out":
            return gone_meanwhile(table, state, seat)
        case SeatKey(seat) if state.question == "whose_turn":
            return repairs.caught_up(table, state, seat)
        case SeatKey(seat):
            return replace(state, seat=seat)
        case "next_seat":
            return replace(state, seat=_next_seat(state, at))
        case "catch_up":
            return state.cancelled()
        case _:
            return state


def _named_pile(state: CatchingUp, at: Position) -> _Next:
    if state.question == "top_card" and state.seat is not None:
        return repairs.caught_up(at.table, state, state.seat)
    return replace(state, question="whose_turn")


def _move(pending: MakingAMove, intent: Intent, at: Position) -> _Next:
    table = at.table
    match intent:
        case RankKey(rank):
            return _card(with_wild(pending, False), Card(rank, pending.wild), at)
        case "joker" if table.rules.jokers == "wild" and pending.asking != "face_up":
            return with_wild(pending, not pending.wild)
        case "joker" if table.rules.jokers and pending.asking not in ("run", "joker_in_run"):
            return _card(pending, JOKER, at)
        case "chance":
            return with_question(pending, None if pending.asking == "chance" else "chance")
        case "pickup":
            return _pick_up(pending, at)
        case SeatKey(seat):
            return _seat(pending, seat, at)
        case "next_seat":
            may_speak_for = at.actor.is_host or table.turn is None
            return _choose(pending, _next_seat(pending, at) if may_speak_for else at.own_seat)
        case "catch_up":
            return CatchingUp("top_card", pending.cancelled())
        case _:
            return pending


def _seat(pending: MakingAMove, seat: int, at: Position) -> _Next:
    table = at.table
    if not pending.refused and (gift := at.open_gift()) and gift.stands(gift.given_to(seat)):
        return gift.given_to(seat)
    if table.turn is None and not table.over and table.is_in(seat) and seat != table.chooser:
        return Enter((SetTurn(seat),))
    return _choose(pending, seat if at.speaks_for(seat) and seat != pending.chosen_seat else None)


def _choose(pending: MakingAMove, seat: int | None) -> Pending:
    return pending.cancelled() if seat is None else SeatChosen(seat, pending.cancelled())


def _next_seat(pending: Pending, at: Position) -> int:
    """The seat to which the keyboard steps next."""
    table = at.table
    start = next((seat for seat in (pending.chosen_seat, table.turn, table.chooser) if seat is not None), 0)
    return (start + 1) % len(table.holdings)


def _card(pending: MakingAMove, card: Card, at: Position) -> _Next:
    table, seat, last = at.table, player(pending, at), tap_to_rewrite(pending, at)
    if table.awaits_card and pending.chosen_seat is None:
        turned = (*earlier.pile, card) if (earlier := pending.find(TurnedUp)) else (card,)
        return TurnedUp(turned) if takes_the_pile_away(table.rules, (card,)) else Enter((SetPile(turned),))
    if pending.asking == "run" and last:
        return last.run_to(card)
    if pending.asking == "joker_in_run" and last:
        return last.with_joker_as(card.rank)
    if seat is None:
        return _nobody_is_up(pending, at)
    if pending.asking == "face_up":
        return Enter((PickUp(seat, (card,)),))
    if pending.asking == "chance":
        return _chance(pending, Chance(seat, (card,)), at)
    return _play(pending, seat, card, at)


def _nobody_is_up(pending: MakingAMove, at: Position) -> Pending:
    return pending if at.table.over else with_question(pending, "who_plays")


def _play(pending: MakingAMove, seat: int, card: Card, at: Position) -> _Next:
    table, play = at.table, Play(seat, (card,))
    if seat == table.turn:
        return Enter((play,))
    # A seat that is tapped may as well mean that a turn was missed. The throw-in is then offered.
    thrown = _throw_in(seat, card, at) if pending.chosen_seat is None or seat == at.own_seat else None
    if out_of_turn := thrown or _snap(seat, card, at):
        return out_of_turn
    if pending.chosen_seat is None or (table.turn is None and table.is_in(seat)):
        return Enter((play,))
    missed = repairs.after_a_missed_turn(table, seat, card)
    return repairs.unless_out(table, pending, seat, missed) if isinstance(missed, Enter) else missed


def _throw_in(seat: int, card: Card, at: Position) -> Enter | None:
    """The player whose play is on top taps its rank again."""
    last, open_play = at.last_tap(), at.table.open_play
    if not (last and isinstance(last.play, Play | PlayAnyway) and open_play):
        return None
    if (open_play.seat, last.cards[-1].rank) != (seat, card.rank):
        return None
    more = last.plus(card)
    return more if last.stands(more) else None


def _snap(seat: int, card: Card, at: Position) -> Enter | None:
    """The fewest cards that may be laid out of turn, such as those that complete a four."""
    table = at.table
    plays = (Play(seat, (card, *(Card(card.rank),) * more)) for more in range(FOUR))
    snap = next((play for play in plays if table.turn is not None and is_snap(table, play)), None)
    return Enter((snap,)) if snap and not judge(table, snap).refusal else None


def _chance(pending: Pending, chance: Chance, at: Position) -> Enter:
    after_a_gap = pending.chosen_seat is not None and at.table.turn not in (None, chance.seat)
    return repairs.chance_after_a_missed_turn(at.table, chance) if after_a_gap else Enter((chance,))


def _pick_up(pending: MakingAMove, at: Position) -> _Next:
    table, seat = at.table, player(pending, at)
    if table.awaits_card and pending.chosen_seat is None:
        return pending
    if seat is None:
        return _nobody_is_up(pending, at)
    # A missed turn on an empty pile means that the play beneath it was missed too.
    if pending.asking == "chance" and (table.pile or pending.chosen_seat is None):
        return _chance(pending, Chance(seat, (UNSEEN,)), at)
    if turning_a_card(pending, at):
        return Enter((Play(seat, (UNSEEN,)),))
    if table.pile and seat == table.turn and must_name_face_up(table, seat):
        return with_question(with_wild(pending, False), None if pending.asking == "face_up" else "face_up")
    if pending.chosen_seat is None:
        return Enter((PickUp(seat),))
    return repairs.unless_out(table, pending, seat, repairs.picked_up(table, seat))


_RANKS = {rank_text(rank): rank for rank in RANKS} | {"T": 10, "0": 10}
_KEYS: dict[str, NamedKey] = {
    "P": "pickup",
    "C": "chance",
    "W": "joker",
    "L": "catch_up",
    "S": "next_seat",
    "U": "undo",
    "Backspace": "undo",
    "N": "score",
}
# A key takes the first of its chips that is on offer.
_CHIPS: dict[str, tuple[ChipKind, ...]] = {
    **dict.fromkeys(("=", "+", "Add"), ("plus_one", "thrown_in")),
    "R": ("run",),
    "F": ("plus_joker",),
    "V": ("allow", "out_anyway", "confirmed"),
    "B": ("both",),
    "O": ("out", "someone_out"),
    "I": ("still_in", "not_out"),
    "G": ("starts", "started", "their_turn", "same_pile", "picked_up"),
    "H": ("blind", "missed"),
    "D": ("direction",),
    "E": ("leaves",),
    **dict.fromkeys(("?", "/"), ("our_rule",)),
    "Z": ("called", "called_earlier"),
}


def intent_of(key: str, pending: Pending, at: Position) -> Intent | None:
    offered = offers(pending, at)
    if chip := next((chip for chip in offered if chip.kind in _CHIPS.get(key, ())), None):
        return chip
    if key == "X" and (counts := [chip.number for chip in offered if chip.kind == "times"]):
        return Chip("times", min(chosen_count(pending, at) + 1, counts[-1]))
    if at.table.over and not pending.find(CatchingUp) and (key in _RANKS or key in ("P", "C", "W")):
        return None
    return RankKey(_RANKS[key]) if key in _RANKS else _KEYS.get(key)
