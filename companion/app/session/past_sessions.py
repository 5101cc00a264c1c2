"""A session that was played without the app, typed in afterwards from each player's final points."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.app.library.history import read_history
from companion.app.library.library import Library
from companion.app.session.game import Game
from companion.app.session.starting import seats_for
from companion.problems import Problem
from companion.referee import Rules
from companion.referee.rules import MAX_POINTS
from companion.scores import About, Seat, Session
from companion.scores.calendar import DAY, FIRST_YEAR, local_time, sorting_instant
from companion.scores.past_sessions import ReportedSession, rounds_for, steps_of
from companion.scores.scoring import Way, leaders


@dataclass(frozen=True)
class PastResult:
    """What was typed in. `points` are by name. A tie for most needs a `decider`, or to be `undecided`."""

    when: str
    points: Mapping[str, int]
    about: About = field(default_factory=About)
    decider: str | None = None
    undecided: bool = False
    way: Way = "losses"


async def enter_past_session(library: Library, result: PastResult) -> Game:
    """Add the session, after any others of its date that were typed in. Raises Problem."""
    later_by = await _place_in_day(library, result.when)
    reported = _checked(library, result)
    seats = dict(zip(result.points, seats_for(library, list(result.points)), strict=True))
    id, stamps = library.stamps.new_id(), library.stamps
    steps = steps_of(reported, seats, id, result.about, later_by=later_by)
    return library.add(Session(id, id, tuple(steps), len(steps), {stamps.editor: 1}, stamps.now()))


async def correct_past_session(library: Library, game: Game, result: PastResult) -> Game:
    """Rewrite it under its own id. Whoever is still listed stays the same player, even if deleted."""
    old, later_by = game.standings, await _place_in_day(library, result.when)
    if game.closed:
        raise game.closed
    reported = _checked(library, result, as_before=old.when)
    library.show_group(library.groups.group_of(game.session.origin))
    names = library.register.names(old.seats)
    seats: dict[str, Seat] = {names[seat.player]: seat for seat in old.seats}
    new = [name for name in result.points if name not in seats]
    seats |= zip(new, seats_for(library, new), strict=True)
    if len({seats[name].player for name in result.points}) < len(result.points):
        raise Problem("Two players have the same name.")
    if result.when == old.when:
        later_by = old.started_at - sorting_instant(old.when)
    session, stamps = game.session, library.stamps
    steps = steps_of(
        reported,
        seats,
        session.origin,
        result.about,
        later_by=later_by,
        source=(old.opening.sheet, old.opening.row),
        correcting=old,
    )
    return library.rewrite(session.rewritten(steps, stamps.now(), stamps.editor))


async def _place_in_day(library: Library, when: str) -> int:
    others = (one.standings for one in await read_history(library))
    times = [one.started_at for one in others if one.without_app and one.when == when]
    return max(times) + 1 - sorting_instant(when) if times else 0


def _checked(library: Library, result: PastResult, as_before: str | None = None) -> ReportedSession:
    points, today = result.points, local_time(library.stamps.now())[:DAY]
    Rules().check_players(len(points))
    if result.when != as_before and not str(FIRST_YEAR) <= result.when[:DAY] <= today:
        raise Problem("The date must lie between {year} and today.", year=FIRST_YEAR)
    if not all(0 <= got <= MAX_POINTS for got in points.values()):
        raise Problem("Points go from 0 to {most}.", most=MAX_POINTS)
    most = leaders(points)
    decider = result.decider if result.decider in most and len(most) > 1 else None
    if decider is None and not any(points.values()):
        if result.way == "wins":
            raise Problem("Enter the wins, or pick who won.")
        raise Problem("Enter the points, or pick who lost.")
    if decider is None and len(most) > 1 and not result.undecided:
        raise Problem("It is a tie on points. Say how the session ended.")
    if result.way == "places":
        # Such points do not say who lost or won any round, so none is made up for them.
        decider = decider if most[1:] else most[0]
        return ReportedSession(
            result.when, tuple(points), (), "places", decider=decider, joined_with=(*points.items(),)
        )
    return ReportedSession(
        result.when, tuple(points), rounds_for(points, result.way), result.way, decider=decider
    )
