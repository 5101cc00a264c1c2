"""Reading the finished sessions, a batch at a time and beside the writer, so that no tap waits for it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from companion.scores import Session
from companion.storage.collector import collector_paused
from companion.storage.disk import Disk
from companion.storage.schema import Outline
from companion.storage.store import Store, Version

T = TypeVar("T")
MOST_KEPT = 2_000
"""How many outlines stay in memory: those of the files written last."""
_BATCH = 100


class Archive:
    """Its methods raise OSError if the folder cannot be listed."""

    def __init__(self, store: Store, disk: Disk) -> None:
        self._store = store
        self._disk = disk
        self._kept: dict[str, tuple[Version, Outline]] = {}

    async def ids(self) -> list[str]:
        """Every id that has a file, readable or not."""
        return list(await self._disk.read(self._store.finished_versions, archive=True))

    async def sessions(self, ids: Sequence[str]) -> list[Session]:
        """Those of these sessions that are in the archive."""
        return await self._in_batches(self._store.finished_sessions, ids)

    async def outlines(self, most: int | None = None) -> list[Outline]:
        """All, or the `most` last written: a quick guess at the newest, as a copy's date may mislead."""
        versions = await self._disk.read(self._store.finished_versions, archive=True)
        latest = sorted(versions, key=versions.__getitem__, reverse=True)
        found = {id: outline for id, (version, outline) in self._kept.items() if versions.get(id) == version}
        unread = [id for id in latest[:most] if id not in found]
        found |= {one.id: one for one in await self._in_batches(self._store.finished_outlines, unread)}
        # Another reader may have added some meanwhile. A version that is out of date is only read again.
        kept = self._kept | {id: (versions[id], outline) for id, outline in found.items()}
        self._kept = {id: kept[id] for id in latest[:MOST_KEPT] if id in kept}
        return [found[id] for id in latest[:most] if id in found]

    async def _in_batches(self, read: Callable[[Sequence[str]], list[T]], ids: Sequence[str]) -> list[T]:
        found: list[T] = []
        with collector_paused():
            for start in range(0, len(ids), _BATCH):
                found += await self._disk.read(partial(read, ids[start : start + _BATCH]), archive=True)
        return found
