"""Backup and restore while the app runs."""

from dataclasses import replace
from functools import partial

from companion.app.library import Library
from companion.problems import Problem
from companion.storage import backup
from companion.storage.merge import Imported


async def make_backup(library: Library) -> bytes:
    """Everything, also what a failing disk has not taken yet."""
    await library.writer.flush()
    stored = await library.read(library.store.all_sessions, archive=True)
    sessions = {one.id: one for one in stored} | {id: game.session for id, game in library.games.items()}
    return backup.encode_backup(backup.Backup(library.register, list(sessions.values())))


async def restore(library: Library, data: bytes) -> Imported:
    """Merge a backup in, all or nothing. Raises Problem with the cause."""
    if library.closed:
        raise library.closed
    content = backup.read_backup(data)
    _close(library, Problem("A backup is being restored. Try again in a moment."))
    try:
        if not await library.writer.flush():
            raise Problem("Nothing was restored: {cause}.", cause=library.writer.failure)
        # A deleted session can come back older than it was, so its next changes are a new editor's.
        library.stamps = replace(library.stamps, editor=library.stamps.new_id())
        try:
            await _finish_earlier(library)
            await library.read(partial(backup.begin_import, library.store, content))
        except OSError as error:
            raise Problem("Nothing was restored: {cause}.", cause=error.strerror or error) from None
        try:
            return await _apply(library, content)
        except OSError as error:
            raise _cut_short(error) from None
    finally:
        _close(library, None)
        library.changed()


async def resume_import(library: Library) -> None:
    """Finish an import that was cut short."""
    try:
        await _finish_earlier(library)
    except OSError as error:
        library.store.notices.append(_cut_short(error))


async def _finish_earlier(library: Library) -> None:
    if content := await library.read(partial(backup.unfinished_import, library.store)):
        await _apply(library, content)


async def _apply(library: Library, content: backup.Backup) -> Imported:
    outcome = await library.read(partial(backup.apply_import, library.store, content), archive=True)
    for session in outcome.written:
        library.refresh(session)
    await library.read(partial(backup.end_import, library.store))
    await library.reload()
    return outcome


def _cut_short(error: OSError) -> Problem:
    return Problem(
        "The restore was cut short: {cause}. It will be finished at the next start.",
        cause=error.strerror or error,
    )


def _close(library: Library, reason: Problem | None) -> None:
    library.closed = reason
    for game in library.games.values():
        game.closed = reason
