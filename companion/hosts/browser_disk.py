"""The offline app's disk: two folders in memory, copied to the browser's database after each job.

While the database fails or hangs, the page keeps what it lacks in a stash, which the next start takes up.
"""

import asyncio
import errno
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from companion.hosts.mirror import Mirror, no_answer
from companion.hosts.workarounds.stash import UnsavedChanges, pack, unpack

T = TypeVar("T")
KeepUnsaved = Callable[[str], Awaitable[bool]]
"""Keeps a text in place of the last, and says whether it could."""

_SLOW_SECONDS = 0.5
_LOADING_SECONDS = 10
_PATIENCE_SECONDS = 30
# Holds the serial of the last stash that a database has caught up with. A browser that is killed can
# bring back a stash that was emptied, and its files must not overwrite later ones.
_CAUGHT_UP = ".caught-up"


class BrowserDisk:
    """Finished sessions have their own database, so neither a start nor a tap pays for a long history."""

    def __init__(self, root: Mirror, archive: Mirror, stash: KeepUnsaved) -> None:
        self._root, self._archive, self._stash = root, archive, stash
        # The archive is stored first, so a crash between the two leaves a session in both, not in neither.
        self._mirrors = (archive, root)
        self._turn = asyncio.Lock()
        self._serial = 0
        self._stash_used = False
        self._failure: OSError | None = None
        self._saving: asyncio.Task[None] | None = None
        self._loading: asyncio.Task[None] | None = None

    async def load(self, in_stash: str) -> None:
        """Fetch all but the finished sessions. Raises OSError where the browser stores nothing."""
        await self._root.load()
        kept = unpack(in_stash)
        self._serial, self._stash_used = max(kept.serial, _caught_up(self._root)), bool(in_stash)
        for mirror in self._mirrors:
            if changes := kept.changes.get(mirror.folder.name):
                await mirror.load()
                if kept.serial > _caught_up(mirror):
                    mirror.take_up(changes)
        self._save()

    async def run(self, job: Callable[[], T], *, archive: bool = False) -> T:
        mirrors = self._mirrors if archive else (self._root,)
        async with self._turn:
            if archive and not (self._archive.loaded or self._is_behind()):
                # A session that ends must be kept even if the other finished ones cannot be had.
                self._loading = asyncio.create_task(self._try_loading())
                await asyncio.wait([self._loading], timeout=_LOADING_SECONDS)
            was_behind = self._is_behind()
            for mirror in mirrors:
                mirror.expect_changes()
            try:
                result = job()
            finally:
                for mirror in mirrors:
                    mirror.note_changes()
            if not was_behind:
                await asyncio.wait([self._save()], timeout=_SLOW_SECONDS)
            if self._is_behind():
                await self._fall_back()
            return result

    async def read(self, job: Callable[[], T], *, archive: bool = False) -> T:
        if archive:
            await self._archive.load()
        await asyncio.sleep(0)  # A long history is read in many jobs, and taps come between them.
        return job()

    def _is_behind(self) -> bool:
        return any(mirror.unsaved for mirror in self._mirrors)

    async def _try_loading(self) -> None:
        with suppress(OSError):
            await self._archive.load()

    async def _fall_back(self) -> None:
        """The stash does as well as the database, but no restart cures a full device, so that is told."""
        self._serial = max(self._serial + 1, time.time_ns() // 1_000_000)
        self._stash_used = True
        text = pack(
            UnsavedChanges(self._serial, {mirror.folder.name: mirror.unsaved for mirror in self._mirrors})
        )
        kept = text is not None and await self._stash(text)
        # Only now: a page whose data another tab has taken gives no answer, and must store nothing more.
        saving = self._save()
        if kept and not (self._failure and self._failure.errno == errno.ENOSPC):
            return
        await asyncio.wait([saving], timeout=_PATIENCE_SECONDS)
        if self._is_behind():
            raise OSError(*self._failure.args) if self._failure else no_answer()

    def _save(self) -> asyncio.Task[None]:
        """One at a time, so that a save which hangs cannot land after a later one."""
        if self._saving is None or self._saving.done():
            self._saving = asyncio.create_task(self._catch_up())
        return self._saving

    async def _catch_up(self) -> None:
        while self._is_behind() or self._stash_used:
            if not self._is_behind():
                self._stash_used = False
                await self._stash("")
            mark = {_CAUGHT_UP: b"%d" % self._serial} if self._serial else {}
            for mirror, changes in [(one, dict(one.unsaved)) for one in self._mirrors if one.unsaved]:
                try:
                    await mirror.database.store({**changes, **mark})
                except OSError as error:
                    self._failure = error
                    return
                self._failure = None
                mirror.note_stored(changes)


def _caught_up(mirror: Mirror) -> int:
    try:
        return int((mirror.folder / _CAUGHT_UP).read_bytes())
    except (FileNotFoundError, ValueError):
        return 0
