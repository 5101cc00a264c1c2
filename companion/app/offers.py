"""The chips beside the keypad: what can be said about the last tap, or about a seat."""

from typing import Literal, NamedTuple

from companion.app.commands import Command, Enter, Redo, Undo
from companion.app.game import Game
from companion.app.rewrites import Subject, doubt
from companion.referee import (
    BackIn,
    Leaves,
    Out,
    PickUp,
    PickUpAnyway,
    Play,
    PlayAnyway,
    SetTurn,
    Table,
    judge,
)
from companion.referee.cards import JOKER, Card
from companion.referee.entries import Move
from companion.referee.fit import FOUR, is_set
from companion.scores.replay import Frame

Kind = Literal[
    "times",
    "plus_one",
    "plus_joker",
    "run",
    "allow",
    "both",
    "take_back",
    "out",
    "still_in",
    "their_turn",
    "picked_up",
    "leaves",
    "redo",
    "cancel",
]


class Chip(NamedTuple):
    """What is drawn. `number` is the count for `times`, and otherwise the seat it is about."""

    kind: Kind
    number: int = 0
    chosen: bool = False


Offers = dict[Chip, Command | None]
"""Each chip with its command, or None if it waits for a rank."""


def subject_of(frame: Frame | None, replacing: int = 1) -> Subject | None:
    return Subject(frame.ruled[0].before, frame.entries, replacing) if frame and frame.ruled else None


def card_offers(subject: Subject) -> Offers:
    """Never narrowed by what the referee remembers, which would give a hand away."""
    play, rules = subject.play, subject.before.rules
    if play is None:
        return {}
    offers: Offers = {}
    top, count = subject.cards[-1], len(subject.cards)
    laid = not isinstance(play, PickUp)
    if laid and rules.sequences and top != JOKER and (count == 1 or subject.is_run):
        offers[Chip("run")] = None
    if laid and rules.jokers == "wild":
        offers[Chip("plus_joker")] = None if subject.is_run else subject.plus(Card(top.rank, wild=True))
    if not subject.is_run:
        for times in range(2, FOUR + 1 if laid else FOUR):
            # Tapping the chosen chip again goes back to one card.
            offers[Chip("times", times, times == count)] = subject.times(1 if times == count else times)
    if laid and (
        rules.throw_in or rules.decks_for(len(subject.before.holdings)) > 1 or rules.jokers == "wild"
    ):
        offers[Chip("plus_one")] = subject.plus(Card(top.rank))
    return offers


def repair_offers(game: Game, subject: Subject | None, refused: bool) -> Offers:
    offers: Offers = {}
    table = game.frames[-1].table
    if subject and refused:
        offers[Chip("allow")] = subject.overruled()
    if subject and (both := _both(game, subject)):
        offers[Chip("both", both[0])] = both[1]
    last = subject.entries[-1] if subject and not refused else None
    if subject and isinstance(last, Move | PlayAnyway):
        if isinstance(last, PlayAnyway) and subject.before.turn not in (None, last.seat):
            offers[Chip("take_back", last.seat)] = Undo()
        if not table.is_in(last.seat):
            offers[Chip("still_in", last.seat)] = still_in(game, last.seat)
        elif not table.counting and _laid_cards(game.frames[-1], last.seat):
            offers[Chip("out", last.seat)] = Enter((Out(last.seat),))
    if game.session.can_redo and not refused:
        offers[Chip("redo")] = Redo()
    return offers


def _laid_cards(frame: Frame, seat: int) -> bool:
    return not any(event[:2] == ("took_pile", seat) for event in frame.ruled[-1].ruling.events)


def _both(game: Game, second: Subject) -> tuple[int, Enter] | None:
    """A pair typed as 7, 7: the second tap joins the first player's play."""
    first = subject_of(game.latest_frame(second.replacing), second.replacing + 1)
    if not (first and isinstance(first.play, Play | PlayAnyway) and isinstance(second.entries[0], Play)):
        return None
    if len(second.entries) > 1 or len(second.cards) != 1 or not is_set(first.cards + second.cards):
        return None
    snapped = second.entries[0].seat != second.before.turn
    if snapped or game.frames[-1 - second.replacing].ruled[-1].ruling.verdict == "failed":
        return None
    return first.play.seat, first.plus(second.cards[0])


def still_in(game: Game, seat: int) -> Enter:
    """Straight after the counts put someone out, the play is ruled afresh, so a burn keeps its lead."""
    subject = subject_of(game.latest_frame())
    if subject and subject.before.counting and subject.before.is_in(seat):
        last = subject.entries[-1]
        if isinstance(last, Move) and last.seat == seat and subject.stands(subject.uncounted()):
            return subject.uncounted()
    return Enter((BackIn(seat),))


def picked_up(table: Table, seat: int) -> Enter:
    if not judge(table, PickUp(seat)).refusal:
        return Enter((PickUp(seat),))
    return Enter((*doubt(table), PickUpAnyway(seat)))


def give_turn(game: Game, seat: int) -> Enter:
    """Before the first card, naming another starter is no slip."""
    table = game.frames[-1].table
    started = any(not isinstance(entry, SetTurn) for frame in game.frames[1:3] for entry in frame.entries)
    return Enter((*(doubt(table) if started or len(game.frames) > 3 else ()), SetTurn(seat)))


def seat_offers(game: Game, seat: int) -> Offers:
    table = game.frames[-1].table
    if not table.is_in(seat):
        return {Chip("still_in", seat): still_in(game, seat), Chip("cancel"): None}
    if table.over:
        return {Chip("cancel"): None}
    offers: Offers = {} if seat == table.turn else {Chip("their_turn", seat): give_turn(game, seat)}
    return offers | {
        Chip("picked_up", seat): picked_up(table, seat),
        Chip("out", seat): Enter((Out(seat),)),
        Chip("leaves", seat): Enter((Leaves(seat),)),
    }
