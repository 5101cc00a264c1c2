"""Storing an import, and taking the last one back.

It is all or nothing, and play goes on meanwhile: it shows at once, and is written in parts.
"""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from pydantic import BaseModel

from companion.app.library.history import with_one_seat_each
from companion.app.library.library import Library
from companion.problems import Problem
from companion.scores import Session
from companion.scores.calendar import DAY
from companion.scores.groups import Groups
from companion.scores.register import Register, Totals
from companion.storage.backup import Backup
from companion.storage.journal import Import, encode_import
from companion.storage.merge import merge_registers
from companion.storage.migration import Document, totals_of_format_3
from companion.storage.schema import SessionOutline, outline_of, read_session

# A tap's save waits for one part of an import, so parts are small. But a browser goes through all its
# files after each part, so they are few.
_WRITTEN_TOGETHER, _MOST_PARTS = 16, 8


class Outdated(Problem):
    """What was shown is no longer what would happen."""


async def store_import(library: Library, change: Import, turnover: int, *, is_undo: bool = False) -> None:
    """Store a change. `turnover` is the library's from before it was worked out. Raises Problem."""
    journal, disk = library.store.journal, library.disk
    if not await library.writer.drain():
        raise Problem("Nothing was changed: {cause}.", cause=library.writer.failure)
    if not library.store.register_is_writable:
        raise Problem("Nothing was changed, as the list of players here cannot be read.")
    if await disk.read(journal.has_pending):
        raise Problem("Nothing was changed, as an earlier import could not be finished.")
    old = await library.sessions([id for id, edits in change.versions.items() if edits])
    written = dict.fromkeys(change.versions) | {one.id: one.edits for one in change.sessions}
    reverse = None if is_undo else Import(change.after, change.before, written, list(old.values()))
    promise = await disk.read(lambda: encode_import(change) + encode_import(reverse))
    # No tap is saved meanwhile, so a crash cannot leave one that the promise knows nothing of.
    async with library.writer.turn:
        try:
            _check_still_holds(library, change, turnover)
            await disk.run(partial(journal.promise, promise))
            _check_still_holds(library, change, turnover)
        except (OSError, Outdated) as error:
            # A browser has the file in memory even so, and would store it with the next save.
            with suppress(OSError):
                await disk.run(journal.call_off)
            if isinstance(error, OSError):
                raise Problem("Nothing was changed: {cause}.", cause=error.strerror or error) from None
            raise
        del promise
        await _take_in(library, change, reverse, is_pending=True)
    if not await library.writer.drain():
        raise Problem(
            "The import was cut short: {cause}. It is finished as soon as it can be saved.",
            cause=library.writer.failure,
        )


async def put_away_as_backup(library: Library, ids: Sequence[str]) -> Backup:
    """Sessions that an import has deleted, replaced or moved away, as a file that brings them back."""
    sessions, groups = (await library.sessions(ids)).values(), library.groups
    for one in sessions:
        listing, group = groups.last_listed(one.origin)
        groups = groups if listing.here else groups.with_moved(one.origin, group)
    return Backup(groups, [one.touched(library.stamps.new_id()) for one in sessions])


def _check_still_holds(library: Library, change: Import, turnover: int) -> None:
    games = ((change.versions.get(id), game.session.edits) for id, game in library.games.items())
    is_played_on = any(then not in (None, now) for then, now in games)
    if is_played_on or (library.groups, library.turnover) != (change.before, turnover):
        raise Outdated("The scores have changed meanwhile. Look it over once more.")


async def resume(
    library: Library, change: Import, reverse: Import | None, *, is_pending: bool = True
) -> None:
    """Take in what is left of an import that may have been written in part."""
    stored = await library.sessions(list(change.versions))
    # A blank group may not have been stored, and then has another id than when the import began.
    groups = change.before if is_pending and library.groups.is_blank else library.groups
    left = _still_to_do(change, groups, {id: one.edits for id, one in stored.items()})
    await _take_in(library, left, reverse, is_pending=is_pending)


def _still_to_do(change: Import, groups: Groups, edits: Mapping[str, Mapping[str, int]]) -> Import:
    """The change, for groups and sessions that have moved on. Whatever has been changed since is left so."""
    before, after = change.before, change.after
    registers = _reapplied(dict(groups.registers), dict(before.registers), dict(after.registers))
    deleted = [one for one in change.sessions if groups.is_deleted(one)]
    deleted_since = {one.id for one in deleted if not (before.is_deleted(one) or after.is_deleted(one))}
    left = {
        id: was for id, was in change.versions.items() if edits.get(id) == was and id not in deleted_since
    }
    sessions = [one for one in change.sessions if one.id in left]
    return Import(groups, Groups.showing(registers or after.registers, after.current), left, sessions)


def _reapplied(now: Any, before: Any, after: Any) -> Any:
    """`after` wherever `now` is still as `before`, key by key and field by field. None is a missing key."""
    if now == before:
        return after
    if before != after and all(isinstance(one, dict) for one in (now, before, after)):
        parts = {key: _reapplied(now.get(key), before.get(key), after.get(key)) for key in now | after}
        return {key: part for key, part in parts.items() if part is not None}
    if before != after and all(isinstance(one, BaseModel) for one in (now, before, after)):
        fields = {name: _reapplied(*(getattr(one, name) for one in (now, before, after))) for name, _ in now}
        return now.model_copy(update=fields)
    return now


async def _take_in(library: Library, change: Import, reverse: Import | None, *, is_pending: bool) -> None:
    """Make a change in memory, and put its writes in line."""
    removed = change.versions.keys() - {one.id for one in change.sessions}
    together = max(_WRITTEN_TOGETHER, len(change.sessions) // _MOST_PARTS)

    async def write_part() -> None:
        part = dict(islice(library.memory.unwritten.items(), together))
        sessions = [library.games[id].session if id in library.games else one for id, one in part.items()]
        await library.writer.write(library.store.placing([(one, _is_over(library, one)) for one in sessions]))
        library.memory.unwritten = {
            id: one for id, one in library.memory.unwritten.items() if part.get(id) is not one
        }
        if library.memory.unwritten:
            return library.writer.put("the import", write_part)
        await library.writer.remove_files(removed)
        await library.writer.write_groups(library.groups)
        if is_pending:
            await library.disk.run(partial(library.store.journal.finish, reverse))
        return None

    # A deleted session can come back older than it was, so its next changes are a new editor's.
    library.stamps = replace(library.stamps, editor=library.stamps.new_id())
    library.memory.forget(removed)
    library.use_groups(change.after)
    for session in change.sessions:
        library.memory.deleted.discard(session.id)
        library.memory.unwritten[session.id] = session
        if game := library.games.get(session.id):
            game.load(session)
    library.turnover += 1
    library.writer.put("the import", write_part)
    for session in change.sessions:
        if session.id in library.memory.unwritten and not _is_over(library, session):
            library.adopt(session)
        await asyncio.sleep(0)  # Taps come between.
    library.changed()


def _is_over(library: Library, session: Session) -> bool:
    return with_one_seat_each(library, outline_of(session)).standings.over


def undoing(
    kept: Import | Document | None, now: Groups, here: Mapping[str, SessionOutline]
) -> tuple[Import, list[SessionOutline], list[SessionOutline]]:
    """What undoing the import that the journal has `kept` would do. What has changed since stays.

    Returns the change, all sessions after it, and the import's sessions that it leaves alone.
    """
    if not (reverse := _from_format_3(kept, now, here) if isinstance(kept, dict) else kept):
        raise Problem("There is no import to undo.")
    imported, original = reverse.before, reverse.after.registers
    # A group that the import made is emptied first, as something may have been played in it since.
    goal = {id: original.get(id) or Register(name=one.name) for id, one in imported.registers.items()}
    moved = {
        id for id, one in here.items() if now.last_listed(one.origin) != imported.last_listed(one.origin)
    }
    edits = {id: {} if id in moved else one.edits for id, one in here.items()}
    change = _still_to_do(reverse._replace(after=Groups(goal, imported.current)), now, edits)
    staying = [here[id] for id in reverse.versions if id in here and id not in change.versions]
    outlines = [one for id, one in here.items() if id not in change.versions]
    outlines += map(outline_of, change.sessions)
    # A session that stays keeps its group, and what it replaced does not count beside it.
    groups, days = change.after, {one.standings.when[:DAY] for one in staying}
    for one in (one for one in staying if groups.group_of(one.origin) != now.group_of(one.origin)):
        groups = groups.with_moved(one.origin, now.group_of(one.origin))
    groups = groups.with_deleted(
        one for one in outlines if now.is_deleted(one) and one.standings.when[:DAY] in days
    )
    registers = {}
    for id, register in groups.registers.items():
        own = [one for one in outlines if groups.group_of(one.origin) == id]
        if own or register.players or register.rule_sets or id in original or id not in goal:
            registers[id] = with_players_needed(register, now.registers[id], own)
    return change._replace(after=Groups.showing(registers or original, groups.current)), outlines, staying


def with_players_needed(register: Register, source: Register, sessions: Iterable[SessionOutline]) -> Register:
    """With those of the source's players whom these sessions, or the register itself, cannot do without."""
    wanted: set[str | None] = {seat.player for one in sessions for seat in one.standings.seats}
    wanted.update(one.player for one in register.totals.values())
    wanted.update(one.merged_into for one in register.players.values())
    players = dict(register.players)
    while missing := {id: one for id, one in source.players.items() if id in wanted and id not in players}:
        players, wanted = players | missing, {one.merged_into for one in missing.values()}
    added = {id: one for id, one in players.items() if id not in register.players}
    return merge_registers(register, Register(players=added)) if added else register


def _from_format_3(noted: Document, groups: Groups, here: Mapping[str, SessionOutline]) -> Import | None:
    """The reverse of an import, from what format 3 noted: what a sheet added, and what was there before."""
    group = groups.first if noted["group"] == "0" else noted["group"]
    if (register := groups.registers.get(group)) is None:
        return None
    totals = {id: one for id, one in register.totals.items() if one.player not in noted["totals"]}
    for player in noted["totals"].keys() & register.players.keys():
        earlier = totals_of_format_3(player, register.players[player].name, noted["totals"][player])
        totals |= {id: Totals(**one) for id, one in earlier.items()}
    players = {id: one for id, one in register.players.items() if id not in noted["players"]}
    after = groups.with_register(group, register.model_copy(update={"totals": totals, "players": players}))
    before = list(map(read_session, noted["before"]))
    revisions = dict.fromkeys(noted["added"], 1) | {one.id: one.revision + 1 for one in before}
    versions = {id: here[id].edits for id in revisions if id in here and here[id].revision == revisions[id]}
    return Import(groups, after, versions, before)
