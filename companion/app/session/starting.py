"""Starting a session: a new one or a rematch."""

from collections import Counter
from collections.abc import Sequence

from companion.app.library.history import read_history
from companion.app.library.library import Library, recency
from companion.app.players import seat_for
from companion.app.session.game import Game
from companion.problems import Problem
from companion.referee import Rules
from companion.referee.rules import MAX_PLAYERS
from companion.referee.text.names import check_name, check_stored_name
from companion.scores import About, Agreement, NamedRules, Opening, Seat, Seating, Session, Standings
from companion.scores.calendar import local_time
from companion.scores.register import Register, same_name
from companion.scores.steps import check_note
from companion.storage.schema import SessionOutline

_RECENT = 12
_AN_EVENING = 8 * 60 * 60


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

    It takes over the titles, the forfeit and the turn to deal from the session `before`.
    """
    rules.check_players(len(names))
    seats = seats_for(library, names)
    opening = _carried_over(library.register, before, seats) if before else Opening()
    return _start(library, id, seats, NamedRules(rules=rules, title=title, rule_set=rule_set), opening)


def offers_again(library: Library) -> bool:
    """Whether there is a last table, and it is not still at play. The archive is not read for this."""
    last, now = set(library.register.last.players), library.stamps.now()
    return len(library.register.active_players) > 1 and not any(
        last <= {seat.player for seat in game.standings.seats}
        and (now - game.session.changed_at < _AN_EVENING or not game.standings.rounds)
        for game in library.open_games()[:1]
    )


async def play_again(library: Library) -> str | None:
    """The id of next week's session for the last table, by the rules that were last agreed.

    Everyone is dealt in, as last week says nothing of who is here tonight. None if too few are left.
    """
    last = await _last_played(library)
    if not offers_again(library):
        # Another tap has started it meanwhile.
        return next((game.session.id for game in library.open_games()), None)
    staying = still_at_table(library.register, last.standings) if last else []
    # More may have had a seat than can play at once.
    playing = sorted(staying, key=lambda seat: seat.status != "playing")[:MAX_PLAYERS]
    seats = [
        seat.model_copy(update={"status": "playing" if seat in playing else "sitting_out"})
        for seat in staying
    ]
    if not last or len(seats) < 2:
        return None
    return _follow_on(library, last.id, last.standings, seats, library.register.last).session.id


def rematch(library: Library, game: Game) -> Game:
    """A new session for a finished one's table, with its rules.

    Whoever was sitting out still is. Whoever has left, or has since been deleted or hidden, has no seat.
    """
    library.show_group(library.groups.group_of(game.session.origin))
    before, register = game.standings, library.register
    if not before.over:
        raise Problem("The session is not over yet.")
    staying = still_at_table(register, before)
    if before.without_app:
        # Whoever missed a sheet's last round was not sitting out, and its table may have been too large.
        staying = [seat.model_copy(update={"status": "playing"}) for seat in staying[:MAX_PLAYERS]]
    agreed = register.last if before.without_app else before.agreement
    return _follow_on(library, game.session.id, before, staying, agreed)


def _follow_on(
    library: Library, id: str, before: Standings, staying: Sequence[Seat], agreed: NamedRules
) -> Game:
    agreed.rules.check_players(sum(seat.status == "playing" for seat in staying))
    names = library.register.names(staying)
    seats = tuple(
        seat_for(library, names[old.player]).model_copy(update={"status": old.status}) for old in staying
    )
    scores_only = bool(before.rounds) and not before.without_app and before.rounds[-1].deal is None
    opening = _carried_over(library.register, before, seats).model_copy(
        update={"rematch_of": id, "scores_only": scores_only}
    )
    return _start(library, library.stamps.new_id(), seats, agreed, opening)


def _carried_over(register: Register, before: Standings, seats: tuple[Seat, ...]) -> Opening:
    seated = {register.same_as(seat.player): seat.player for seat in seats}
    first, last = (seated.get(register.same_as(one)) if one else None for one in before.title_holders)
    due = before.loser if before.rules.dealer == "loser" and before.loser else before.next_dealer
    order = [seat.player for seat in before.seats]
    # If they are not here, the deal passes to their left.
    in_turn = (seated.get(register.same_as(one)) for one in order[order.index(due) :] + order)
    playing = {seat.player for seat in seats if seat.status == "playing"}
    dealer = next((one for one in in_turn if one in playing), None)
    return Opening(about=before.about.customs, first=first, last=last, dealer=dealer)


async def rematch_once(library: Library, game: Game, *, just_played: bool) -> str:
    """The id of a session's rematch, which is started unless it has one.

    If it was `just_played`, a rematch would be in memory, and the archive need not be read.
    """
    group = library.groups.group_of(game.session.origin)
    stored = [] if just_played else await read_history(library, group=group)
    groups = library.groups
    known = [
        *((one.id, one.standings) for one in stored),
        *((id, one.standings) for id, one in library.games.items() if groups.shows(one.session, group)),
    ]
    found = (
        id
        for id, one in known
        if one.opening.rematch_of == game.session.id and id not in library.memory.deleted
    )
    return next(found, None) or rematch(library, game).session.id


async def last_table(library: Library) -> Standings | None:
    """What a new session is filled in from: the last that was played with the app, or else without."""
    last = await _last_played(library)
    return last.standings if last else None


def last_names(register: Register) -> list[str]:
    """Those of the last table who still come. The archive is not read for this."""
    people = dict.fromkeys(map(register.same_as, register.last.players))
    known = (one for one in people if one in register.active_players and register.still_comes(one))
    return [register.players[one].name for one in known]


async def recent_attendance(library: Library) -> Counter[str]:
    """In how many of the latest sessions each player has had a seat."""
    lately = (await read_history(library, _RECENT))[:_RECENT]
    return Counter(library.register.same_as(seat.player) for one in lately for seat in one.standings.seats)


async def _last_played(library: Library) -> SessionOutline | None:
    now = library.stamps.now()
    # The files that were written last may all be another group's, or imported.
    for glimpse in (_RECENT, None):
        played = await read_history(library, glimpse)
        if with_app := [one for one in played if not one.standings.without_app]:
            return max(with_app, key=lambda one: recency(one.standings.played_at, now))
    return played[0] if played else None


def still_at_table(register: Register, standings: Standings) -> list[Seat]:
    """A session's final line-up, without those who have left it or been deleted or hidden since."""
    people: dict[str, Seat] = {}
    for seat in standings.seats:
        if seat.status != "left" and register.still_comes(seat.player):
            # A restore can merge two who played each other, and so still have a seat each.
            people.setdefault(register.same_as(seat.player), seat)
    return list(people.values())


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


def seats_for(library: Library, names: Sequence[str]) -> tuple[Seat, ...]:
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
    seating = Seating(seats=seats, opening=opening.model_copy(update={"when": local_time(now)}), at=now)
    return library.add(Session.start(id, seating, agreement, library.stamps.editor))
