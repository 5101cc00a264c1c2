"""Opening the library, and taking up what a crash or a replaced data folder left unfinished."""

import secrets
import time
from functools import partial

from companion.app.library.archive import unread_archive
from companion.app.library.library import Library
from companion.app.session.game import ClockAndIds
from companion.problems import Problem
from companion.scores.groups import Groups
from companion.storage.backup import Backup
from companion.storage.disk import Disk
from companion.storage.journal import Import
from companion.storage.schema import SessionOutline, outline_of
from companion.storage.store import Store


def _real_stamps() -> ClockAndIds:
    """The clock, and random ids."""
    new_id = partial(secrets.token_hex, 6)
    return ClockAndIds(now=lambda: int(time.time()), new_id=new_id, editor=new_id())


async def load_library(store: Store, disk: Disk, stamps: ClockAndIds | None = None) -> Library:
    """Read the register and the open sessions."""
    stamps, groups = stamps or _real_stamps(), await disk.read(store.read_register)
    library = Library(store, disk, stamps, groups or Groups.blank(stamps.new_id()))
    displaced = False

    async def keep_folder() -> None:
        nonlocal displaced
        displaced = displaced or not await disk.read(store.is_in_place)
        if displaced:
            await _join_folder(library)
            displaced = False

    library.writer.prepare = keep_folder
    for session in await disk.read(store.open_sessions):
        if (game := library.adopt(session)).standings.over:
            library.writer.save_game(game)
    await _resume_import(library)
    await library.writer.mend()
    return library


async def _resume_import(library: Library) -> None:
    pending = await library.disk.read(library.store.journal.read_pending)
    try:
        if isinstance(pending, Backup):
            # Before format 4, an unfinished import was kept as a backup that remained to be merged.
            pending = await _merged(library, pending, await library.archive.outlines(), "accept"), None
        if pending:
            from companion.app.importing.storing import resume

            await resume(library, *pending)
    except OSError as error:
        library.notice(unread_archive(error))


async def _merged(library: Library, found: Backup, archived: list[SessionOutline], removals: str) -> Import:
    """What merging this folder's own data would change. Nobody is asked, and no version is lost."""
    from companion.app.importing.merging import Merge
    from companion.app.importing.placing import usual_places
    from companion.app.importing.questions import Answers, ImportQuestion

    stored = [*archived, *map(outline_of, library.memory.sessions().values())]
    answers = Answers(usual_places(library.groups, found.groups) | {"removals": removals, "overlap": "add"})
    try:
        await (merge := Merge(library, stored, answers)).take(found)
    except ImportQuestion:
        await (merge := Merge(library, stored, Answers(answers.said | {"overlap": "replace"}))).take(found)
    return merge.change()


async def _join_folder(library: Library) -> None:
    """The folder was removed or replaced: join what is there now with what is in memory."""
    from companion.app.importing.storing import resume

    store, disk = library.store, library.disk
    await disk.run(store.reclaim)
    groups = await disk.read(store.read_register) or library.groups
    found = await library.archive.sessions(list(library.games)) + await disk.read(store.open_sessions)
    there = {session.id: session for session in found if session.id not in library.memory.deleted}
    for session in there.values():
        library.adopt(session)
    change = await _merged(library, Backup(groups, list(there.values())), [], "keep")
    await resume(library, change, None, is_pending=False)
    await _resume_import(library)
    for game in library.games.values():
        library.writer.save_game(game)
    library.notice(
        Problem("The data folder was removed or replaced. The sessions in use are saved there again.")
    )
