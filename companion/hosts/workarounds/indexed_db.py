"""One folder's copy in IndexedDB, by way of the insides of Pyodide's file system. Runs only in a browser."""

import asyncio
import errno
from pathlib import Path
from typing import Any

import js
from pyodide.ffi import create_once_callable
from pyodide_js import FS

_PATIENCE_SECONDS = 30


class Mount:
    """A folder in memory, with a copy in IndexedDB."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self._idbfs = FS.filesystems.IDBFS
        self._mount = FS.mount(self._idbfs, js.Object.new(), str(folder)).mount
        self._loaded = False
        self._loading = asyncio.Lock()

    async def load(self) -> None:
        """Fill the folder from the database, the first time only."""
        async with self._loading:
            if not self._loaded:
                await self._copy(from_database=True)
                self._loaded = True

    async def flush(self) -> None:
        """Make the database match the folder. WebKit's can hang, which must not pass for a save."""
        try:
            await asyncio.wait_for(asyncio.shield(self._copy(from_database=False)), _PATIENCE_SECONDS)
        except TimeoutError:
            raise OSError(errno.ETIMEDOUT, "The browser’s storage does not answer") from None

    async def _copy(self, from_database: bool) -> None:
        done: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        # FS.syncfs would take every mount along, and empty the database of one that is not loaded.
        self._idbfs.syncfs(
            self._mount, from_database, create_once_callable(lambda error=None: done.set_result([error]))
        )
        (error,) = await done
        if error:
            # A browser may drop the connection while the app is in the background. A retry opens a new one.
            js.Reflect.deleteProperty(self._idbfs.dbs, self._mount.mountpoint)
            cause = getattr(error, "message", "") or getattr(error, "name", "") or str(error)
            raise OSError(errno.EIO, cause.rstrip("."))
