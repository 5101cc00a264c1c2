"""Every session in outline, from the archive and from memory."""

from collections.abc import Iterable

from companion.app.library.archive import unread_archive
from companion.app.library.library import Library
from companion.scores.merged import one_seat_each
from companion.storage.schema import SessionOutline, outline_of


async def read_outlines(library: Library, glimpse: int | None = None) -> list[SessionOutline]:
    """Every stored session of every group. A `glimpse` reads only so many from the archive.

    If the archive cannot be read, this gives what is in memory, and the store's notices say why.
    """
    unwritten = dict(library.memory.unwritten)  # Each may be written, and leave memory, during the read.
    try:
        found = {one.id: one for one in await library.archive.outlines(glimpse)}
    except OSError as error:
        found = {}
        library.notice(unread_archive(error))
    await library.writer.mend()
    found |= {id: outline_of(one) for id, one in (unwritten | library.memory.unwritten).items()}
    found = {id: with_one_seat_each(library, one) for id, one in found.items()}
    found |= {id: outline_of(game.session, game.standings) for id, game in library.games.items()}
    return [one for one in found.values() if one.id not in library.memory.deleted]


def with_one_seat_each(library: Library, outline: SessionOutline) -> SessionOutline:
    """An outline as it is shown, with the seats of merged players joined."""
    joined = one_seat_each(outline.standings, library.register_of(outline).same_as)
    return outline if joined is outline.standings else outline._replace(standings=joined)


async def read_history(
    library: Library, glimpse: int | None = None, group: str | None = None
) -> list[SessionOutline]:
    """A group's sessions, the latest first. It is the group that is shown, unless another is named."""
    outlines, groups = await read_outlines(library, glimpse), library.groups
    return latest_first(one for one in outlines if groups.shows(one, group or groups.current))


def latest_first(outlines: Iterable[SessionOutline]) -> list[SessionOutline]:
    """In the order of their last rounds. No edit changes the order, and every phone has the same."""

    def lateness(one: SessionOutline) -> tuple[object, ...]:
        return one.standings.played_at, one.origin, one.changed_at, sorted(one.edits.items())

    return sorted(outlines, key=lateness, reverse=True)
