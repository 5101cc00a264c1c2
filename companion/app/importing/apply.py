"""Storing what a plan says, all or nothing, and taking the latest import back."""

from collections.abc import Mapping, Sequence
from functools import partial

from companion.app.history import read_history, read_outlines
from companion.app.importing.plan import Entry, Plan, digest
from companion.app.library import Library
from companion.app.restore import merge_in
from companion.problems import Problem
from companion.referee.text.names import person_key
from companion.scores import About, Seat, Session, Standings, Step
from companion.scores.groups import Groups
from companion.scores.register import Player, Register, Totals, numbered
from companion.scores.session import AS_IMPORTED
from companion.scores.told import steps_of
from companion.storage.backup import Backup
from companion.storage.collector import collector_paused
from companion.storage.last_import import LastImport
from companion.storage.schema import Outline, read_session, session_document


async def apply_plan(library: Library, plan: Plan, groups: Groups) -> None:
    """Into the current one of `groups`, which may be new. Raises Problem."""
    if plan.changes_nothing:
        return
    in_use = {one.origin for one in await read_outlines(library) if not groups.is_deleted(one)}
    before = await library.sessions([one.id for one in (*(old for _, old in plan.corrected), *plan.absorbed)])
    now, editor, group = library.stamps.now(), library.stamps.new_id(), groups.current
    old = groups.registers[group]
    register, seats = _with_players(library, plan, old, now)

    def build() -> tuple[list[Session], list[Session]]:
        with collector_paused():
            added = [_new_session(plan, entry, seats, groups, in_use, editor) for entry in plan.added]
            corrected = [
                before[one.id].rewritten(_steps(plan, entry, seats, one.origin, one.standings), now, editor)
                for entry, one in plan.corrected
                if one.id in before
            ]
        return added, corrected

    added, corrected = await library.disk.read(build)
    absorbed = [before[one.id] for one in plan.absorbed if one.id in before]
    groups = groups.with_register(group, register).with_listed((one.origin for one in added), group)
    await merge_in(library, Backup(groups, added + corrected))
    library.show_group(group)
    _delete(library, absorbed)
    totals = {id: one.totals for id, one in old.players.items() if one.totals != register.players[id].totals}
    record = LastImport(
        group=group,
        added=tuple(one.origin for one in added),
        players=tuple(register.players.keys() - old.players.keys()),
        totals=totals,
        before=tuple(map(session_document, before.values())),
    )
    library.writer.put(
        "the way back", lambda: library.disk.run(partial(library.store.last_import.write, record))
    )
    await library.writer.drain()


async def undo_import(library: Library) -> None:
    """Remove what the latest import added, and put back what it changed. Raises Problem."""
    record = await library.disk.read(library.store.last_import.read)
    if record is None or (group := library.groups.id_now(record.group)) not in library.groups.registers:
        raise Problem("There is no import to undo.")
    outlines, added = await read_outlines(library), set(record.added)
    others = [one for one in await read_history(library, group=group) if one.origin not in added]
    before = list(map(read_session, record.before))
    current = await library.sessions([one.id for one in before])
    now, editor, register = library.stamps.now(), library.stamps.new_id(), library.groups.registers[group]
    restored = [current.get(one.id, one).rewritten(one.done, now, editor) for one in before]
    changed = {one.id for one in before}
    seated = {
        register.same_as(seat.player)
        for one in others
        if one.id not in changed
        for seat in one.standings.seats
    }
    players = {id: register.players[id] for id in (*record.totals, *record.players) if id in register.players}
    merged_into = {register.same_as(id) for id in register.players if register.same_as(id) != id}
    for id, player in players.items():
        unneeded = id in record.players and register.same_as(id) == id and id not in seated | merged_into
        players[id] = player.edited(now, totals=record.totals.get(id, {}), deleted=player.deleted or unneeded)
    await merge_in(
        library, Backup(library.groups.with_register(group, register.with_players(players)), restored)
    )
    _delete(library, [one for one in outlines if one.origin in added])
    library.writer.put("the way back", lambda: library.disk.run(library.store.last_import.forget))
    await library.writer.drain()


def _delete(library: Library, sessions: Sequence[Session | Outline]) -> None:
    if sessions:
        library.set_groups(library.groups.with_deleted(sessions))
        library.remove([one.id for one in sessions])


def _with_players(
    library: Library, plan: Plan, register: Register, at: int
) -> tuple[Register, dict[str, Seat]]:
    """A seat has the sheet's spelling, by which the next import knows the player again."""
    names = plan.reading.names
    needed = {key for entry in plan.added for key in entry.told.players} | {key for key, _ in plan.totals}
    for entry, old in plan.corrected:
        needed |= set(entry.told.players) - _seats_in(old.standings).keys()
    needed |= {plan.spellings[key] for key in needed if key in plan.spellings}
    own = [key for key in names if key in needed and key not in plan.spellings]
    ids = {key: plan.people[key] or library.stamps.new_id() for key in own}
    new = [key for key in ids if not plan.people[key]]
    ids |= {key: ids[to] for key, to in plan.spellings.items() if key in needed}
    gone = {ids[key]: Player(name=names[key], deleted=True) for key in new if key in plan.reading.deleted}
    taken = {person_key(one.name) for one in register.active_players.values()}
    fresh = {ids[key]: numbered(names[key], taken) for key in new if ids[key] not in gone}
    register = register.with_new_players(fresh, at).with_players(gone)
    totals: dict[str, dict[str, Totals]] = {}
    for (key, when), sums in plan.totals.items():
        earlier = totals.setdefault(ids[key], {}).get(when, Totals(0))
        totals[ids[key]][when] = sums.plus(earlier)
    players = {id: register.players[id] for id in totals}
    changed = {id: one.edited(at, totals=one.totals | totals[id]) for id, one in players.items()}
    return register.with_players(changed), {key: Seat(player=id, name=names[key]) for key, id in ids.items()}


def _seats_in(standings: Standings) -> dict[str, Seat]:
    return {person_key(seat.name): seat for seat in standings.seats}


def _steps(
    plan: Plan, entry: Entry, seats: Mapping[str, Seat], origin: str, old: Standings | None = None
) -> list[Step]:
    """A correction keeps the session's players, and what was written on it here."""
    about = old.about if old else About()
    about = about.model_copy(update={"note": entry.told.note or about.note})
    seats = {**seats, **_seats_in(old)} if old else seats
    source = plan.sheet, entry.row
    return steps_of(entry.told, seats, origin, about, later_by=entry.later_by, source=source, correcting=old)


def _new_session(
    plan: Plan, entry: Entry, seats: Mapping[str, Seat], groups: Groups, in_use: set[str], editor: str
) -> Session:
    """Its id comes from what it says, so that two phones which import one sheet get the same sessions."""

    def is_free(id: str) -> bool:
        listed = any(id in one.sessions or id in one.deleted_sessions for one in groups.registers.values())
        listing, group = groups.last_listed(id)
        return id not in in_use and (not listed or (listing.here and group == groups.current))

    id = digest((entry.row, entry.later_by))
    while not is_free(id):
        id = digest(id)
    in_use.add(id)
    steps = _steps(plan, entry, seats, id)
    session = Session(id, id, tuple(steps), len(steps), AS_IMPORTED, steps[0].at)
    return session.touched(editor) if groups.is_deleted(session) else session
