"""Who plays next."""

from companion.referee.conflicts import WHO_PLAYS
from companion.referee.rules import Rules, WhoNext
from companion.referee.rulings import Event
from companion.referee.table import Lying, Table
from companion.referee.twists import Twist

_AS_A_POWER = {"same": "again", "next": None, "skip": "skip", "reverse": "reverse", "chosen": "choose"}


def pass_turn(table: Table, seat: int, play: Lying, twist: Twist | None) -> tuple[Table, tuple[Event, ...]]:
    """Move the turn as the twist says, or else as the power of the play's top card does."""
    rules = table.rules
    power, times = turn_power(rules, play.occasion.rank), play.occasion.together
    if twist and twist.turn:
        power, times = _AS_A_POWER[twist.turn], 1
    if power == "again":
        return table._replace(turn=seat), (Event("again", seat),) if table.is_in(seat) else ()
    if power == "choose" and table.still_in - table.is_in(seat) > 1:
        return table._replace(turn=None, chooser=seat), (Event("choose", seat),)

    events = []
    if power == "reverse" and times % 2:
        table = table._replace(clockwise=not table.clockwise)
        events.append(Event("reversed", seat))
    turn = table.after(seat)
    if power == "skip":
        for _ in range(times if rules.skip_stacks else 1):
            events.append(Event("skipped", turn))
            turn = table.after(turn)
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


def turn_power(rules: Rules, rank: int) -> str | None:
    """The power by which a rank decides who plays next. The extra card after a reset is an `again`."""
    powers = rules.powers(rank)
    for power in powers:
        if power in WHO_PLAYS or power == "give":
            return power
    return "again" if "reset" in powers and plays_on(rules.after_reset) else None


def plays_on(who: WhoNext) -> bool:
    match who:
        case "same":
            return True
        case "next":
            return False
