"""Who plays next."""

from companion.referee.effects import Aftermath, PlayFacts, deciding, effects_of
from companion.referee.rulings import Event
from companion.referee.table import Table


def pass_turn(
    table: Table, seat: int, play: PlayFacts, after: Aftermath = "stays", taker: int | None = None
) -> tuple[Table, tuple[Event, ...]]:
    """Move the turn on from a play. Unless an effect says otherwise, it passes whoever took the pile."""
    effect = deciding((one for one in effects_of(table.rules).turn if after in one.after), play)
    if effect is None:
        return table._replace(turn=table.after(seat if taker is None else taker)), ()
    times, turn, events = play.together if effect.each else 1, table.after(seat), []
    match effect.kind:
        case "again":
            # To lead after a burn is no extra turn.
            turn, news = seat, table.is_in(seat) and after in ("stays", "given")
            events = [Event("again", seat)] if news else []
        case "choose" if table.still_in - table.is_in(seat) > 1:
            return table._replace(turn=None, chooser=seat), (Event("choose", seat),)
        case "reverse" if times % 2:
            table = table._replace(clockwise=not table.clockwise)
            turn, events = table.after(seat), [Event("reversed", seat)]
        case "skip":
            for _ in range(times):
                events.append(Event("skipped", turn))
                turn = table.after(turn)
        case "pass" | "choose" | "reverse":
            pass
    return table._replace(turn=turn), tuple(events)


def after_a_pick_up(table: Table, seat: int) -> int:
    """Who leads when this player has picked up, or their move has failed."""
    match table.rules.after_pickup:
        case "next":
            return table.after(seat)
        case "same":
            return seat
        case "previous":
            return table.before(seat)
