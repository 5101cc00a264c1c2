"""Every session in outline, from the archive and from memory."""

from companion.app.archive import unread_archive
from companion.app.library import Library
from companion.scores import one_seat_each
from companion.storage.schema import Outline, outline_of


async def read_history(library: Library, glimpse: int | None = None) -> list[Outline]:
    """Every session, the latest first. A `glimpse` reads only so many from the archive.

    If the archive cannot be read, this gives what is in memory, and the store's notices say why.
    """
    imported = dict(library.imported)  # Each may be written, and leave memory, during the read.
    try:
        found = {one.id: one for one in await library.archive.outlines(glimpse)}
    except OSError as error:
        found = {}
        library.notice(unread_archive(error))
    await library.mend()
    found |= {id: outline_of(one) for id, one in (imported | library.imported).items()}
    for id, one in found.items():
        if (joined := one_seat_each(one.standings, library.register.same_as)) is not one.standings:
            found[id] = one._replace(standings=joined)
    found |= {id: outline_of(game.session, game.standings) for id, game in library.games.items()}
    kept = (one for one in found.values() if one.id not in library.deleted)
    return sorted(kept, key=lambda one: (-one.standings.started_at, -one.changed_at, one.id))
