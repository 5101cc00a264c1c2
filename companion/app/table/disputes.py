"""What a table can say about the last tap, and the disputes that each of those things comes to."""

from typing import NamedTuple

from companion.app.table.last_tap import LastTap
from companion.app.table.position import Position
from companion.referee import (
    Chance,
    Entry,
    PickUp,
    PickUpAnyway,
    Play,
    PlayAnyway,
    Ruling,
    SetPile,
    StopCounting,
    ThrowIn,
)
from companion.referee.entries import Move
from companion.referee.judge import rule_on
from companion.referee.learning import Claim, Dispute
from companion.scores.replay import is_catch_up


class Reading(NamedTuple):
    """A dispute, and the taps whose place its entries take."""

    dispute: Dispute
    tap: LastTap


def can_be_disputed(last: LastTap) -> bool:
    return isinstance(last.entries[-1], Move | PlayAnyway | PickUpAnyway) and not is_catch_up(last.entries)


def as_moves(last: LastTap) -> LastTap:
    """The tap as it would have been entered if the referee had not needed overruling."""

    def judged(entry: Entry) -> Entry:
        if isinstance(entry, PlayAnyway):
            return Play(entry.seat, entry.cards, entry.called, entry.to)
        return PickUp(entry.seat) if isinstance(entry, PickUpAnyway) else entry

    moves = (one for one in last.entries if not isinstance(one, StopCounting | SetPile))
    return last._replace(entries=tuple(map(judged, moves)))


def ruling_on(last: LastTap) -> Ruling:
    """The first refusal among its entries, or else the last ruling."""
    rulings = [one.ruling for one in rule_on(last.before, last.entries)]
    return next((ruling for ruling in rulings if ruling.refusal), rulings[-1])


def readings(at: Position, last: LastTap, claim: Claim, option: str = "") -> list[Reading]:
    """That a move stands may be due to a rule about the plays before it, which are then ruled again."""
    found = [Reading(Dispute(last.before, last.entries, claim, option=option), last)]
    if claim == "stands":
        found += [_with_earlier(last, both) for both in at.with_earlier(last)]
        if thrown := as_throw_in(at, last, same_player=True):
            found.append(thrown)
    return found


def _with_earlier(last: LastTap, both: LastTap, option: str = "") -> Reading:
    earlier = len(both.entries) - len(last.entries)
    return Reading(Dispute(both.before, both.entries, "stands", earlier, option), both)


def as_throw_in(at: Position, last: LastTap, *, same_player: bool = False) -> Reading | None:
    """The cards were thrown in by whoever had just laid that rank, under rules that lack the throw-in."""
    play, earlier = last.entries[0], at.last_tap(last.reach)
    if last.before.rules.throw_in or not (earlier and earlier.play and isinstance(play, Play)):
        return None
    seat = earlier.play.seat
    if earlier.cards[-1].rank != play.cards[-1].rank or (same_player and seat != play.seat):
        return None
    thrown = last._replace(entries=(ThrowIn(seat, play.cards),))
    return _with_earlier(thrown, thrown.after(earlier), "throw_in")


def as_chance(at: Position, last: LastTap) -> list[Reading]:
    """The card came from the draw pile, under rules that lack the chance card."""
    play, table = last.entries[0], last.before
    if (
        table.rules.chance
        or not isinstance(play, Play)
        or play.cards[1:]
        or (table.counting and not table.draw)
    ):
        return []
    return readings(at, last._replace(entries=(Chance(play.seat, play.cards),)), "can_be_tried", "chance")


def as_laid_by(at: Position, last: LastTap, seat: int) -> list[Reading]:
    """Another player laid the cards, out of turn."""
    play = last.entries[0]
    assert isinstance(play, Play)
    return readings(at, last._replace(entries=(Play(seat, play.cards, play.called),)), "stands")
