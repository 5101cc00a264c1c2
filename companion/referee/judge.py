"""The referee as a fold: a table and a move or a correction give a ruling."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.referee import entries
from companion.referee.amending import amended
from companion.referee.checks import check_cards, check_move, check_words, must_name_face_up, not_allowed
from companion.referee.entries import Correction, Entry, Move, Seated
from companion.referee.fit import read_as_plays
from companion.referee.moves import lay_anyway, make_move, take_pile
from companion.referee.problems import RulesError
from companion.referee.rulings import Event, Refusal, Ruling
from companion.referee.table import Holding, Table


class Ruled(NamedTuple):
    """An entry, with the table before it and the ruling on it."""

    before: Table
    entry: Entry
    ruling: Ruling


def judge(table: Table, entry: Entry) -> Ruling:
    """Rule on one entry. Raises ValueError only for a seat that the table does not have."""
    if isinstance(entry, Seated) and entry.seat not in table.seats:
        raise ValueError(f"There is no seat {entry.seat} at a table of {len(table.holdings)}.")
    refusal = check_move(table, entry) if isinstance(entry, Move) else _check_correction(table, entry)
    if refusal:
        return Ruling(table, "refused", refusal)
    if isinstance(entry, Move):
        ruling = make_move(table, entry)
        ruling = ruling._replace(events=ruling.events + _milestones(table, ruling.table, entry.seat))
    else:
        ruling = _correct(table, entry)
    after = ruling.table
    if after.turn is not None and not after.is_in(after.turn):
        after = after._replace(turn=after.after(after.turn))
    if after.turn is not None and after.chooser is not None:
        after = after._replace(chooser=None)
    return ruling if after is ruling.table else ruling._replace(table=after)


def rule_on(table: Table, entries: Iterable[Entry]) -> tuple[Ruled, ...]:
    """Rule on each entry in turn."""
    ruled = []
    for entry in entries:
        ruling = judge(table, entry)
        ruled.append(Ruled(table, entry, ruling))
        table = ruling.table
    return tuple(ruled)


def _milestones(before: Table, after: Table, seat: int) -> tuple[Event, ...]:
    """What the counts show that a move has brought about."""
    if not after.counting:
        return ()
    events = [Event("draw_empty", seat)] if before.draw and not after.draw else []
    zone = after.zone(seat)
    if not after.is_in(seat):
        events.append(Event("out", seat))
    elif zone != before.zone(seat) and (zone == "face_up" or zone == "face_down"):
        events.append(Event(zone, seat))
    return tuple(events)


def _check_correction(table: Table, correction: Correction) -> Refusal | None:
    """Why a correction cannot stand, or None."""
    match correction:
        case entries.PlayAnyway(cards=()):
            return Refusal("not_a_set")
        case entries.PlayAnyway(cards=cards):
            return check_cards(table.rules, cards) or check_words(table, correction)
        case entries.SetPile(cards):
            return check_cards(table.rules, cards)
        case entries.Agreed(changes):
            try:
                amended(table.rules, changes, table.counting)
            except RulesError:
                return not_allowed("not_agreeable")
        case entries.SetDraw() | entries.Holds() if not table.counting:
            return not_allowed("not_counting")
    return None


def _correct(table: Table, correction: Correction) -> Ruling:
    """The ruling on a correction that has been checked."""
    table = table._replace(open_play=None)
    if isinstance(correction, entries.PlayAnyway | entries.PickUpAnyway):
        table = table._replace(awaits_card=False)
    uncounted = table._replace(counting=False)
    match correction:
        case entries.StopCounting():
            return Ruling(uncounted)
        case entries.PlayAnyway(seat):
            return lay_anyway(uncounted.with_in(seat), correction)
        case entries.Agreed(changes):
            return Ruling(table._replace(rules=amended(table.rules, changes)))
        case entries.PickUpAnyway(seat):
            counts_hold = table.is_in(seat) and not must_name_face_up(table, seat)
            return take_pile(table if counts_hold else uncounted.with_in(seat), seat)
        case entries.Out(seat):
            return Ruling(uncounted.with_out(seat))
        case entries.BackIn(seat):
            return Ruling(uncounted.with_in(seat))
        case entries.Leaves(seat):
            if table.over or not table.is_in(seat):
                return Ruling(table)
            return Ruling(table.with_holding(seat, Holding(0, 0, 0))._replace(left=table.left | {seat}))
        case entries.SetTurn(seat):
            return Ruling(table._replace(turn=seat))
        case entries.SetDirection(clockwise):
            return Ruling(table._replace(clockwise=clockwise))
        case entries.SetPile(cards):
            draw = max(0, table.draw - len(cards)) if table.awaits_card else table.draw
            plays = read_as_plays(table.rules, cards, table.still_in)
            return Ruling(_forget(table)._replace(pile=cards, plays=plays, draw=draw, awaits_card=False))
        case entries.SetDraw(size):
            return Ruling(_forget(table)._replace(draw=size))
        case entries.Holds(seat, hand, face_up, face_down):
            table = _forget(table).with_holding(seat, Holding(hand, face_up, face_down))
            return Ruling(table.with_in(seat) if hand or face_up or face_down else table.with_out(seat))


def _forget(table: Table) -> Table:
    """The table without what is remembered of single cards, which a correction may have made untrue."""
    return table._replace(burned=(), holdings=tuple(Holding(*holding.counts) for holding in table.holdings))
