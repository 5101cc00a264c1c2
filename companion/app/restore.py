"""Backup and restore, for the app and the commands alike."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from companion.app.archive import unread_archive
from companion.app.intake import take_in
from companion.app.library import Library
from companion.problems import Problem
from companion.storage.backup import Backup, read_backup
from companion.storage.merge import Imported, merge_registers, merge_sessions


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
    oldest_first = sorted(library.in_memory(stored).values(), key=lambda one: (one.steps[0].at, one.id))
    return Gathered(Backup(library.register, oldest_first), gap)


async def restore(library: Library, data: bytes) -> Imported:
    """Check a backup file and merge it in. Raises Problem with the cause."""
    return await merge_in(library, await library.disk.read(partial(read_backup, data)))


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
            here = library.in_memory(stored)
            merge = partial(merge_sessions, here.values(), backup.sessions, {*here, *taken}.__contains__)
            outcome = await library.disk.read(merge)
            # Only what changes is promised, so that finishing it later cannot undo anything else.
            promised = Backup(merge_registers(library.register, backup.register), outcome.written)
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
