"""Backup and restore, for the app and the commands alike."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from companion.app.archive import unread_archive
from companion.app.history import read_outlines
from companion.app.intake import take_in
from companion.app.library import Library
from companion.problems import Problem
from companion.scores import Session
from companion.storage.backup import Backup, read_backup
from companion.storage.merge import Imported, merge_sessions
from companion.storage.merge_groups import merge_groups


class Gathered(NamedTuple):
    """`gap` says what is left out, as it could not be read."""

    content: Backup
    gap: Problem | None


async def gather(library: Library) -> Gathered:
    """Everything that can be had, also what a failing disk has not taken. It needs no write."""
    # An import's sessions leave memory as they are written, perhaps after the archive was listed.
    stored, gap = list(library.in_memory().values()), None
    try:
        stored = await library.archive.sessions(await library.archive.ids()) + stored
    except OSError as error:
        gap = unread_archive(error)
    if not gap and (count := library.store.unreadable_files):
        gap = Problem("Files that cannot be read here are left out: {count}.", count=count)
    kept = (one for one in library.in_memory(stored).values() if not library.groups.is_deleted(one))
    return Gathered(Backup(library.groups, sorted(kept, key=lambda one: (one.steps[0].at, one.id))), gap)


async def restore(library: Library, data: bytes) -> Imported:
    """Check a backup file and merge it in. A file of one group turns to it. Raises Problem with the cause."""
    backup = await library.disk.read(partial(read_backup, data))
    outcome = await merge_in(library, backup)
    if len(backup.groups.registers) == 1:
        library.show_group(backup.groups.first)
    return outcome


async def merge_in(library: Library, backup: Backup) -> Imported:
    """All or nothing, while play goes on. Raises Problem with the cause."""
    library.refuse_while_restoring()
    library.restoring = True
    try:
        await _check_ready(library)
        # A deleted session can come back older than it was, so its next changes are a new editor's.
        library.stamps = replace(library.stamps, editor=library.stamps.new_id())
        try:
            stored, taken = await library.archive.relatives(backup.sessions)
            shown = await read_outlines(library)
            here, before = library.in_memory(stored), library.groups
            groups = merge_groups(before, backup.groups, (one.origin for one in backup.sessions))
            wanted = [one for one in backup.sessions if not groups.is_deleted(one)]
            merge = partial(merge_sessions, here.values(), wanted, {*here, *taken}.__contains__)
            outcome = await library.disk.read(merge)
            outcome.left_out = [one for one in backup.sessions if before.is_deleted(one)]
            outcome.put_away = sum(groups.has_put_away(one) > before.has_put_away(one) for one in shown)
            for session in (here | {one.id: one for one in outcome.written}).values():
                if len(groups.registers) > 1 and not groups.is_deleted(session):
                    groups = groups.with_players_of(session.origin, session.seated)
            # Only what changes is promised, so that finishing it later cannot undo anything else.
            promised = Backup(groups, outcome.written)
            await _promise(library, promised)
        except OSError as error:
            raise Problem("Nothing was restored: {cause}.", cause=error.strerror or error) from None
        await take_in(library, promised, stored, taken)
        library.writes_pending_import = True
    finally:
        library.restoring = False
    if not await library.writer.drain():
        raise Problem(
            "The restore was cut short: {cause}. It is finished as soon as it can be saved.",
            cause=library.writer.failure,
        )
    return outcome


async def bring_back(library: Library, sessions: Iterable[Session]) -> Imported:
    """Restore sessions that were deleted, or that another phone moved to a group which is not here."""
    groups, editor = library.groups, library.stamps.new_id()
    for session in (sessions := list(sessions)):
        listing, group = groups.last_listed(session.origin)
        groups = groups if listing.here else groups.with_moved(session.origin, group)
    revived = [one.touched(editor) for one in sessions if groups.is_deleted(one)]
    return await merge_in(library, Backup(groups, revived))


async def _check_ready(library: Library) -> None:
    if not await library.writer.drain():
        raise Problem("Nothing was restored: {cause}.", cause=library.writer.failure)
    if not library.store.register_is_writable:
        raise Problem("Nothing was restored, as the register of players here cannot be read.")
    if await library.disk.read(library.store.pending_import.exists):
        raise Problem("Nothing was restored, as an earlier restore could not be finished.")


async def _promise(library: Library, backup: Backup) -> None:
    pending = library.store.pending_import
    try:
        await library.disk.run(partial(pending.begin, backup))
    except OSError:
        # A browser has the file in memory by now, and would store it with the next save.
        with suppress(OSError):
            await library.disk.run(pending.end)
        raise
