"""The referee as a fold: a table and an entry give a ruling."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.referee.checks import check_move
from companion.referee.corrections import check_correction, correct
from companion.referee.entries import Entry, Move, Seated
from companion.referee.moves import make_move
from companion.referee.rulings import Event, Ruling
from companion.referee.table import Table


class Ruled(NamedTuple):
    before: Table
    entry: Entry
    ruling: Ruling


def judge(table: Table, entry: Entry) -> Ruling:
    """Rule on one entry. Raises ValueError only for a seat that the table does not have."""
    if isinstance(entry, Seated) and entry.seat not in table.seats:
        raise ValueError(f"There is no seat {entry.seat} at a table of {len(table.holdings)}.")
    refusal = check_move(table, entry) if isinstance(entry, Move) else check_correction(table, entry)
    if refusal:
        return Ruling(table, "refused", refusal)
    if isinstance(entry, Move):
        ruling = make_move(table, entry)
        ruling = ruling._replace(events=ruling.events + _milestones(table, ruling.table, entry.seat))
    else:
        ruling = correct(table, entry)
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
