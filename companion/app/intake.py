"""Sessions that come in together, as from a backup. They show at once, and are saved a part at a time."""

import asyncio
from collections.abc import Collection, Iterable
from functools import partial
from itertools import islice

from companion.app.library import Library
from companion.scores import Session, one_seat_each
from companion.storage.backup import Backup
from companion.storage.merge import merge_sessions
from companion.storage.merge_groups import merge_groups
from companion.storage.schema import outline_of

# A tap's save waits for one part of an import, so parts are small. But a browser goes through all its
# files after each part, so they are few.
_WRITTEN_TOGETHER, _MOST_PARTS = 16, 8


async def take_in(
    library: Library, backup: Backup, stored: Iterable[Session], taken: Collection[str]
) -> None:
    """Merge a backup in, given the stored sessions that it is related to, and the ids that have a file."""
    here = library.in_memory(stored)
    merged = merge_sessions(here.values(), backup.sessions, lambda id: id in here or id in taken)
    library.use_groups(merge_groups(library.groups, backup.groups, (one.origin for one in backup.sessions)))
    for session in merged.written:
        library.deleted.discard(session.id)
        library.imported[session.id] = session
        if game := library.games.get(session.id):
            game.load(session)
    for session in {one.id: one for one in merged.written}.values():
        if session.id in library.imported and not _is_over(library, session):
            library.adopt(session)
        await asyncio.sleep(0)  # Taps come between.
    together = max(_WRITTEN_TOGETHER, len(library.imported) // _MOST_PARTS)
    library.writer.put("the import", partial(_write_part, library, together))
    library.turnover += 1
    library.changed()


def _is_over(library: Library, session: Session) -> bool:
    return one_seat_each(outline_of(session).standings, library.register_of(session).same_as).over


async def _write_part(library: Library, together: int) -> None:
    part = dict(islice(library.imported.items(), together))
    sessions = [library.games[id].session if id in library.games else one for id, one in part.items()]
    await library.write(library.store.placing([(one, _is_over(library, one)) for one in sessions]))
    library.imported = {id: one for id, one in library.imported.items() if part.get(id) is not one}
    if library.imported:
        return library.writer.put("the import", partial(_write_part, library, together))
    await library.write_register()
    if library.writes_pending_import:
        await library.disk.run(library.store.pending_import.end)
        library.writes_pending_import = False
    return None
