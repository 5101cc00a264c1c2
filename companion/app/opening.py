"""Opening the library, and taking up what a crash or a replaced data folder left unfinished."""

import secrets
import time
from functools import partial

from companion.app.archive import unread_archive
from companion.app.game import Stamps
from companion.app.intake import take_in
from companion.app.library import Library
from companion.problems import Problem
from companion.storage.backup import Backup
from companion.storage.disk import Disk
from companion.storage.store import Store


def real_stamps() -> Stamps:
    """The clock, and random ids."""
    new_id = partial(secrets.token_hex, 6)
    return Stamps(now=lambda: int(time.time()), new_id=new_id, editor=new_id())


async def load_library(store: Store, disk: Disk, stamps: Stamps | None = None) -> Library:
    """Read the register and the open sessions."""
    library = Library(store, disk, stamps or real_stamps())
    displaced = False

    async def keep_folder() -> None:
        nonlocal displaced
        displaced = displaced or not await disk.read(store.is_in_place)
        if displaced:
            await _join_folder(library)
            displaced = False

    library.writer.prepare = keep_folder
    library.groups = await disk.read(store.read_register)
    for session in await disk.read(store.open_sessions):
        if (game := library.adopt(session)).standings.over:
            library.save(game)
    await _resume_import(library)
    await library.mend()
    return library


async def _resume_import(library: Library) -> None:
    if pending := await library.disk.read(library.store.pending_import.read):
        try:
            await take_in(library, pending, *await library.archive.relatives(pending.sessions))
        except OSError as error:
            library.notice(unread_archive(error))
        else:
            library.writes_pending_import = True


async def _join_folder(library: Library) -> None:
    """The folder was removed or replaced: join what is there now with what is in memory."""
    store, disk, archive = library.store, library.disk, library.archive
    await disk.run(store.reclaim)
    groups = await disk.read(store.read_register)
    found = await archive.sessions(list(library.games)) + await disk.read(store.open_sessions)
    there = {session.id: session for session in found if session.id not in library.deleted}
    await take_in(library, Backup(groups, list(there.values())), (), set(await archive.ids()) - there.keys())
    await _resume_import(library)
    for game in library.games.values():
        library.save(game)
    library.notice(
        Problem("The data folder was removed or replaced. The sessions in use are saved there again.")
    )
