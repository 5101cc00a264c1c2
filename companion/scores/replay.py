"""One round refereed step by step: for the table in play, the log and the replay."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from companion.referee import (
    Entry,
    PickUpAnyway,
    PlayAnyway,
    Record,
    SetPile,
    SetTurn,
    StopCounting,
    Table,
    new_table,
)
from companion.referee.entries import Move
from companion.referee.judge import Ruled, rule_on
from companion.scores.standings import Round
from companion.scores.steps import Agreement, Deal, Moves, Result, Score, Step, moves_in


class ReplayFrame(NamedTuple):
    """The table after one step, and how it came about. `cursor` is the session's, at that point.

    `started` holds from the round's first move. `sure` says that the pile which this step worked on had
    been tapped in whole, with no repair since it was last empty.
    """

    cursor: int
    table: Table
    ruled: tuple[Ruled, ...]
    by: str | None = None
    started: bool = False
    sure: bool = True

    @property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(ruled.entry for ruled in self.ruled)

    @property
    def pile_known(self) -> bool:
        return self.sure or not self.table.pile

    def then(self, ruled: tuple[Ruled, ...], cursor: int, by: str | None) -> "ReplayFrame":
        """The frame of the step that follows this one."""
        table = ruled[-1].ruling.table if ruled else self.table
        repaired = any(self.is_repair(one) for one in ruled)
        started = self.started or repaired or any(isinstance(one.entry, Move) for one in ruled)
        return ReplayFrame(cursor, table, ruled, by, started, self.pile_known and not repaired)

    def is_repair(self, ruled: Ruled) -> bool:
        """Whether an entry of the next step shows that something was missed or mistyped."""
        before, entry, ruling = ruled
        match entry:
            case PlayAnyway() | PickUpAnyway():
                return True
            case SetTurn():
                return self.started and before.turn is not None
            case SetPile():
                return not before.awaits_card
            case _:
                return before.counting and not ruling.table.counting


def is_catch_up(entries: Sequence[Entry]) -> bool:
    """Whether a step says what the pile is and whose turn it is."""
    return bool(entries) and isinstance(entries[-1], SetTurn) and SetPile in map(type, entries)


def _opening_frame(round: Round) -> ReplayFrame:
    """The table as it was dealt."""
    assert round.deal is not None
    rules = round.agreement.rules
    table = new_table(rules, len(round.players), round.players.index(round.dealer))
    starter = round.players.index(round.deal.starter)
    entries: list[Entry] = [] if round.deal.counting else [StopCounting()]
    if starter != table.turn:
        entries.append(SetTurn(starter))
    ruled = rule_on(table, entries)
    return ReplayFrame(round.first_step + 1, ruled[-1].ruling.table if ruled else table, ruled)


def _next_frame(frame: ReplayFrame, moves: Moves, cursor: int) -> ReplayFrame:
    """The frame after more moves. An entry that cannot be read, or is refused, is passed over."""
    try:
        ruled = rule_on(frame.table, moves.entries)
    except ValueError:
        ruled = ()
    return frame.then(ruled, cursor, moves.by)


def frames(round: Round, steps: Sequence[Step]) -> list[ReplayFrame]:
    """A refereed round from its deal, as far as `steps` go."""
    played = [_opening_frame(round)]
    for place in range(round.first_step + 1, len(steps)):
        step = steps[place]
        if isinstance(step, Score | Deal):
            break
        if moves := moves_in(step):
            del played[max(1, len(played) - moves.retells) :]
            played.append(_next_frame(played[-1], moves, place + 1))
    return played


def result_of(round: Round, table: Table, loser: str | None) -> Result:
    """A refereed round's result, with the order in which the table saw the players go out."""
    order = tuple(round.players[seat] for seat in table.out if round.players[seat] != loser)
    left = tuple(
        player for seat, player in enumerate(round.players) if seat in table.left and player != loser
    )
    return Result(loser=loser, winner=order[0] if order else None, order=order, left=left)


def tally(round: Round, played: Iterable[ReplayFrame]) -> tuple[dict[str, int], dict[str, int]]:
    """Each player's burns and biggest pick-up. A pile whose size is in doubt does not count."""
    burns, pickups = Counter[str](), Counter[str]()
    events = ((frame, event) for frame in played for ruled in frame.ruled for event in ruled.ruling.events)
    for frame, event in events:
        player = round.players[event.seat]
        if event.kind == "burn":
            burns[player] += 1
        elif event.kind == "took_pile" and frame.sure:
            pickups[player] = max(pickups[player], event.cards)
    return dict(burns), dict(pickups)


def record_of(round: Round, played: Iterable[ReplayFrame], names: Sequence[str]) -> Record:
    entries = tuple(entry for frame in played for entry in frame.entries)
    return Record(tuple(names), round.agreement.rules, round.players.index(round.dealer), entries)


class Change(NamedTuple):
    """A step that was made, undone or redone, with its `frame` if it is moves.

    It came from the connection `device`, which is the phone of the player `by`, or the host's.
    `replaced` is the agreement that held until then, if the change was to the rules, and
    `changed_set` the name of the saved set that changed with them.
    """

    revision: int
    device: str
    by: str | None
    kind: Literal["step", "undo", "redo", "back"]
    step: Step
    frame: ReplayFrame | None = None
    replaced: Agreement | None = None
    changed_set: str | None = None
