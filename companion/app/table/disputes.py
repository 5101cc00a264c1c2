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
from companion.referee.cards import Cards
from companion.referee.entries import Move
from companion.referee.fit import alike_on_top
from companion.referee.judge import rule_on
from companion.referee.learning import Claim, Dispute, NextUp
from companion.scores.replay import is_catch_up


class Reading(NamedTuple):
    """A dispute, and the taps whose place its entries take."""

    dispute: Dispute
    tap: LastTap


def can_be_disputed(last: LastTap) -> bool:
    return isinstance(last.entries[-1], Move | PlayAnyway | PickUpAnyway) and not is_catch_up(last.entries)


def as_moves(last: LastTap) -> LastTap:
    """The tap as it would have been entered, if it overruled the referee about a rule. Any other is as it is.

    Cards that it says lie on top, beyond those that lay there, were laid with it.
    """
    entries: list[Entry] = []
    extra = Cards()
    for entry in last.entries:
        if isinstance(entry, SetPile) and entry.cards:
            lying = alike_on_top(last.before.rules, last.before.pile, entry.cards[-1].rank)
            if len(entry.cards) < lying:
                return last
            extra = entry.cards[lying:]
        elif isinstance(entry, PlayAnyway):
            entries.append(Play(entry.seat, extra + entry.cards, entry.called, entry.to))
        elif not isinstance(entry, StopCounting | SetPile):
            entries.append(PickUp(entry.seat) if isinstance(entry, PickUpAnyway) else entry)
    judged = last._replace(entries=tuple(entries))
    refusal = ruling_on(judged).refusal
    about_a_rule = (
        refusal and refusal.reason not in ("not_held", "round_over") and refusal.detail != "not_blind"
    )
    return judged if about_a_rule else last


def ruling_on(last: LastTap) -> Ruling:
    """The first refusal among its entries, or else the last ruling."""
    rulings = [one.ruling for one in rule_on(last.before, last.entries)]
    return next((ruling for ruling in rulings if ruling.refusal), rulings[-1])


def readings(at: Position, last: LastTap, claim: Claim) -> list[Reading]:
    """The rule may be about the plays before this one, and show only now. They are then ruled again."""
    found = [Reading(Dispute(last.before, last.entries, claim), last)]
    # Without names, "the next player" would shift with the play before.
    if not (at.nameless and isinstance(claim, NextUp)):
        found += [_with_earlier(at, last, both, claim) for both in at.with_earlier(last)]
    if claim == "stands":
        found += as_throw_in(at, last, same_player=True)
    # A reading that begins before the latest change of rules would change other rules than these.
    return [one for one in found if one.dispute.table.rules == last.before.rules]


def _with_earlier(at: Position, last: LastTap, both: LastTap, claim: Claim, option: str = "") -> Reading:
    earlier, assumed = len(both.entries) - len(last.entries), last.before.turn
    # A guest's tap is their own, whoever has the turn.
    dispute = Dispute(
        both.before, both.entries, claim, earlier, assumed if at.own_seat is None else None, option
    )
    return Reading(dispute._replace(assumed=None) if option else dispute, both)


def by_option(last: LastTap, option: str) -> list[Reading]:
    """The move is one that this option would allow."""
    return [Reading(Dispute(last.before, last.entries, "can_be_tried", option=option), last)]


def as_throw_in(at: Position, last: LastTap, *, same_player: bool = False) -> list[Reading]:
    """The cards were thrown in by whoever had just laid that rank, under rules that lack the throw-in."""
    play, earlier = last.entries[0], at.last_tap(last.reach)
    if last.before.rules.throw_in or not (earlier and earlier.play and isinstance(play, Play)):
        return []
    seat = earlier.play.seat
    if earlier.cards[-1].rank != play.cards[-1].rank or (same_player and seat != play.seat):
        return []
    thrown = last._replace(entries=(ThrowIn(seat, play.cards),))
    both = thrown.after(earlier)
    return [_with_earlier(at, thrown, both, "stands", "throw_in")] * (both.before.rules == last.before.rules)


def as_chance(last: LastTap) -> list[Reading]:
    """The card came from the draw pile, under rules that lack the chance card."""
    play, table = last.entries[0], last.before
    if (
        table.rules.chance
        or not isinstance(play, Play)
        or len(last.cards) != 1
        or (table.counting and not table.draw)
    ):
        return []
    return by_option(last._replace(entries=(Chance(play.seat, play.cards, play.called),)), "chance")


def as_laid_by(at: Position, last: LastTap, seat: int) -> list[Reading]:
    """Another player laid the cards, out of turn."""
    play = last.entries[0]
    assert isinstance(play, Play)
    return readings(at, last._replace(entries=(Play(seat, last.cards, play.called),)), "stands")
