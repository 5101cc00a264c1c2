"""Starting a session: a new one, a rematch, or one that was played without the app."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time

from companion.app.acts import with_evident_winner
from companion.app.game import Game
from companion.app.history import read_history
from companion.app.library import Library
from companion.app.players import seat_for
from companion.problems import Problem, excerpt
from companion.referee import Rules
from companion.referee.rules import MAX_POINTS
from companion.referee.text.names import check_name, check_stored_name
from companion.scores import (
    About,
    Agreement,
    Ending,
    NamedRules,
    Opening,
    Result,
    Score,
    Seat,
    Seating,
    Session,
    Standings,
    Step,
)
from companion.scores.register import Register, same_name
from companion.scores.steps import check_note

FIRST_YEAR = 1971
_RECENT = 12
_NOON = time(12)


def start_session(
    library: Library,
    id: str,
    names: Sequence[str],
    rules: Rules,
    title: str | None = None,
    rule_set: str | None = None,
    before: Standings | None = None,
) -> Game:
    """A new session for the players of these names, clockwise. `title` names the rules.

    It takes over the titles and the forfeit of the session `before`.
    """
    rules.check_players(len(names))
    seats = _seats_for(library, names)
    opening = _carried_over(library.register, before, seats) if before else Opening()
    return _start(
        library,
        id,
        seats,
        NamedRules(rules=rules, title=title, rule_set=rule_set),
        opening,
    )


def rematch(library: Library, game: Game) -> Game:
    """A new session for a finished one's table, with its rules, and the deal where they put it.

    Whoever was sitting out still is. Whoever has left, or has since been deleted, has no seat.
    """
    before, register = game.standings, library.register
    if not before.over:
        raise Problem("The session is not over yet.")
    staying = still_at_table(register, before)
    before.rules.check_players(sum(seat.status == "playing" for seat in staying))
    names = register.names(staying)
    seats = {
        old.player: seat_for(library, names[old.player]).model_copy(update={"status": old.status})
        for old in staying
    }
    due = before.playing.index(before.next_dealer)
    dealer = next(one for one in before.playing[due:] + before.playing[:due] if one in seats)
    opening = _carried_over(register, before, tuple(seats.values())).model_copy(
        update={"dealer": seats[dealer].player, "rematch_of": game.session.id}
    )
    return _start(library, library.stamps.new_id(), tuple(seats.values()), before.agreement, opening)


def _carried_over(register: Register, before: Standings, seats: tuple[Seat, ...]) -> Opening:
    seated = {register.same_as(seat.player): seat.player for seat in seats}
    first, last = (seated.get(register.same_as(one)) if one else None for one in before.title_holders)
    return Opening(about=before.about.customs, first=first, last=last)


async def rematch_once(library: Library, game: Game, *, just_played: bool) -> str:
    """The id of a session's rematch, which is started unless it has one.

    If it was `just_played`, a rematch would be in memory, and the archive need not be read.
    """
    stored = [] if just_played else await read_history(library)
    known = [
        *((one.id, one.standings) for one in stored),
        *((id, one.standings) for id, one in library.games.items()),
    ]
    found = (id for id, one in known if one.rematch_of == game.session.id and id not in library.deleted)
    return next(found, None) or rematch(library, game).session.id


async def last_table(library: Library) -> Standings | None:
    """The session that was last played with the app, which a new game is filled in from."""

    def last_played(standings: Standings) -> int:
        return max([standings.started_at, *(round.score.at for round in standings.rounds if round.score)])

    recent = (one.standings for one in await read_history(library, glimpse=_RECENT))
    return max((one for one in recent if not one.without_app), key=last_played, default=None)


def still_at_table(register: Register, standings: Standings) -> list[Seat]:
    """A session's final line-up, without those who have left it or been deleted since."""
    people: dict[str, Seat] = {}
    for seat in standings.seats:
        if seat.status != "left" and not register.is_deleted(seat.player):
            # A restore can merge two who played each other, and so still have a seat each.
            people.setdefault(register.same_as(seat.player), seat)
    return list(people.values())


def enter_past_session(
    library: Library,
    day: date,
    points: Sequence[tuple[str, int]],
    about: About,
    loser: str | None = None,
) -> Game:
    """An evening that was played without the app, from each name's final points.

    Each point becomes a round that everybody played. `loser` is the name that settles a tie for most.
    """
    rules, stamps = Rules(points_to_lose=None), library.stamps
    rules.check_players(len(points))
    if not date(FIRST_YEAR, 1, 1) <= day <= date.fromtimestamp(stamps.now()):
        raise Problem("The date must lie between {year} and today.", year=FIRST_YEAR)
    if not all(0 <= lost <= MAX_POINTS for _, lost in points):
        raise Problem("Points go from 0 to {most}.", most=MAX_POINTS)
    if loser is None and not any(lost for _, lost in points):
        raise Problem("Enter the points, or pick who lost.")
    seats = _seats_for(library, [name for name, _ in points])
    ids = {name: seat.player for (name, _), seat in zip(points, seats, strict=True)}
    at = min(stamps.now(), int(datetime.combine(day, _NOON).timestamp()))
    steps: list[Step] = [
        Seating(seats=seats, opening=Opening(about=about, without_app=True), at=at),
        Agreement(rules=rules, at=at),
    ]
    for name, lost in points:
        result = with_evident_winner(Result(loser=ids[name]), list(ids.values()))
        steps += [Score(round=stamps.new_id(), result=result, at=at) for _ in range(lost)]
    steps.append(Ending(loser=ids[loser] if loser else None, at=at))
    id = stamps.new_id()
    return library.add(Session(id, id, tuple(steps), len(steps), {stamps.editor: 1}, stamps.now()))


def read_day(typed: str) -> date:
    """A date as 2026-12-24 or 24.12.2026. Slashes are refused, as they leave the month in doubt."""
    for form in ("%Y-%m-%d", "%d.%m.%Y", "%d.%m.%y"):
        with suppress(ValueError):
            return datetime.strptime("".join(typed.split()), form).date()
    raise Problem("“{text}” is not a date. Write it as 2026-12-24 or 24.12.2026.", text=excerpt(typed))


def typed_about(about: About, **typed: str) -> About:
    """With a name, note, title or forfeit as typed, or empty. Raises Problem if one cannot be kept."""
    kept: dict[str, str | None] = {
        field: check_name(text.strip()) if text.strip() else None
        for field, text in typed.items()
        if field != "note"
    }
    if "note" in typed:
        kept["note"] = check_note("\n".join(typed["note"].expandtabs(1).strip().splitlines()))
    return about.model_copy(update=kept)


def _seats_for(library: Library, names: Sequence[str]) -> tuple[Seat, ...]:
    for place, name in enumerate(names):
        check_stored_name(name.strip())
        if any(same_name(name, other) for other in names[:place]):
            raise Problem("Two players have the same name.")
    return tuple(seat_for(library, name) for name in names)


def _start(library: Library, id: str, seats: tuple[Seat, ...], agreed: NamedRules, opening: Opening) -> Game:
    now, named = library.stamps.now(), dict(agreed.named)
    players = tuple(seat.player for seat in seats)
    library.remember(players=players, **named)
    playing = tuple(seat.player for seat in seats if seat.status == "playing")
    agreement = Agreement(**named, agreed_by=playing, at=now)
    seating = Seating(seats=seats, opening=opening, at=now)
    return library.add(Session.start(id, seating, agreement, library.stamps.editor))
