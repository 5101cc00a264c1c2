"""The file of a backup, made a few sessions at a time: in memory, all take nine times its size."""

import zlib
from collections.abc import Iterable
from functools import partial
from io import BytesIO
from typing import NamedTuple

from companion.app.archive import unread_archive
from companion.app.library import Library
from companion.problems import Problem
from companion.scores import Session
from companion.scores.groups import Groups
from companion.storage.atomic import encode_json
from companion.storage.backup import Backup, encode_backup
from companion.storage.schema import session_document

_BATCH = 25
_END = b"]}\n"


class _Part(NamedTuple):
    """One session. The oldest sorts first."""

    began_at: int
    id: str
    size: int
    packed: bytes
    origin: str
    seated: tuple[str, ...]


async def backup_file(library: Library, group: str | None = None) -> tuple[bytes, Problem | None]:
    """The file, of everything or of one group, and what is left out as it could not be read."""
    parts: dict[str, _Part] = {}

    async def take(sessions: Iterable[Session]) -> None:
        parts.update(await library.disk.read(partial(_parts, list(sessions))))

    # An import's sessions leave memory as they are written, perhaps after the archive was listed.
    held, gap = library.in_memory(), None
    try:
        ids = await library.archive.ids()
        for start in range(0, len(ids), _BATCH):
            await take(await library.archive.sessions(ids[start : start + _BATCH]))
    except OSError as error:
        gap = unread_archive(error)
    await take(library.in_memory(held.values()).values())
    kept = sorted(part for part in parts.values() if part.id not in library.deleted)
    groups = library.groups
    if group:
        kept = [part for part in kept if groups.group_of(part.origin) == group]
        groups = groups.alone(group, {player for part in kept for player in part.seated})
    return await library.disk.read(partial(_joined, groups, kept)), gap or unread_files(library)


def unread_files(library: Library) -> Problem | None:
    """What to say of the files that reading has passed over."""
    count = library.store.unreadable_files
    return Problem("Files that cannot be read here are left out: {count}.", count=count) if count else None


def _parts(sessions: list[Session]) -> dict[str, _Part]:
    def part(session: Session) -> _Part:
        text = encode_json(session_document(session))
        packed, seated = zlib.compress(text, 1), tuple(session.seated)
        return _Part(session.steps[0].at, session.id, len(text), packed, session.origin, seated)

    return {one.id: part(one) for one in sessions}


def _joined(groups: Groups, parts: list[_Part]) -> bytes:
    head = encode_backup(Backup(groups, [])).removesuffix(_END)
    commas = max(len(parts) - 1, 0)
    # Of its full size from the start, as growing would copy it.
    file = BytesIO(bytes(len(head) + sum(part.size for part in parts) + commas + len(_END)))
    file.write(head)
    for place, part in enumerate(parts):
        file.write(b"," * (place > 0) + zlib.decompress(part.packed))
    file.write(_END)
    return file.getvalue()
