"""Reading the finished sessions, a batch at a time and beside the writer, so that no tap waits for it."""

import asyncio
from collections.abc import Sequence
from functools import partial

from companion.problems import Problem
from companion.scores import Session
from companion.storage.disk import Disk, collector_paused
from companion.storage.schema import SessionOutline
from companion.storage.store import FileVersion, Store

MOST_KEPT = 2_000
"""How many outlines stay in memory: those of the files written last."""
# A browser has one thread, and a tap waits there for the batch in hand.
_BATCH = 25


class Archive:
    """The folder of finished sessions. Its methods raise OSError if it cannot be listed."""

    def __init__(self, store: Store, disk: Disk) -> None:
        self._store = store
        self._disk = disk
        self._turn = asyncio.Lock()
        self._kept: dict[str, tuple[FileVersion, SessionOutline]] = {}

    async def ids(self) -> list[str]:
        """Every id that has a file, readable or not."""
        return list(await self._disk.read(self._store.finished_versions, archive=True))

    async def sessions(self, ids: Sequence[str]) -> list[Session]:
        """These sessions, as far as they are in the archive."""
        found: list[Session] = []
        with collector_paused():
            for batch in _batches(ids):
                found += await self._disk.read(partial(self._store.finished_sessions, batch), archive=True)
        return found

    async def outlines(self, most: int | None = None) -> list[SessionOutline]:
        """Every outline, or those of the `most` files written last, which are likely to be the newest."""
        versions = await self._disk.read(self._store.finished_versions, archive=True)
        latest = sorted(versions, key=versions.__getitem__, reverse=True)
        to_keep = set(latest[:MOST_KEPT])
        self._kept = {id: one for id, one in self._kept.items() if id in to_keep}
        found: list[SessionOutline] = []
        with collector_paused():
            for batch in _batches(latest[:most]):
                # Readers take turns, so that each gains by what the others have just read.
                async with self._turn:
                    kept = self._kept
                    known = {id: kept[id][1] for id in batch if id in kept and kept[id][0] == versions[id]}
                    read = await self._read_outlines([id for id in batch if id not in known])
                    self._kept.update((one.id, (versions[one.id], one)) for one in read if one.id in to_keep)
                found += [*known.values(), *read]
        return found

    async def _read_outlines(self, ids: Sequence[str]) -> list[SessionOutline]:
        return await self._disk.read(partial(self._store.finished_outlines, ids), archive=True) if ids else []


def unread_archive(error: OSError) -> Problem:
    """What to say when the folder of finished sessions cannot be listed."""
    return Problem("The finished sessions cannot be read: {cause}.", cause=error.strerror or error)


def _batches(ids: Sequence[str]) -> list[Sequence[str]]:
    return [ids[start : start + _BATCH] for start in range(0, len(ids), _BATCH)]
