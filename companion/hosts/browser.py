"""The offline app: Python in a browser's worker, with its files on IndexedDB.

The page's half is web_build/templates/start.js, which starts this only in the tab that owns the data.
"""

import asyncio
import errno
import json
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

import flet as ft
import js
from pyodide.ffi import create_once_callable, create_proxy
from pyodide_js import FS

from companion.app.access import OWNER
from companion.app.host import Host, Standing
from companion.app.library import Library
from companion.app.writer import RETRY_SECONDS
from companion.storage.store import Store
from companion.views.attach import attach

T = TypeVar("T")
# IndexedDB's databases are named after these folders: to rename one is to lose its data.
ROOT = Path("/palace")
ARCHIVE = Path("/palace-done")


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
        """Make the database match the folder."""
        await self._copy(from_database=False)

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


class BrowserDisk:
    """Finished sessions are a mount of their own, so neither a start nor a tap pays for a long history."""

    def __init__(self) -> None:
        self._root = Mount(ROOT)
        self._archive = Mount(ARCHIVE)
        self._turn = asyncio.Lock()

    async def load(self) -> None:
        await self._root.load()

    async def run(self, job: Callable[[], T], *, archive: bool = False) -> T:
        # The archive is flushed first, so a crash between the two leaves a session in both, not in neither.
        mounts = [self._archive, self._root] if archive else [self._root]
        async with self._turn:
            for mount in mounts:
                await mount.load()
            result = job()
            for mount in mounts:
                await mount.flush()
            return result

    async def read(self, job: Callable[[], T], *, archive: bool = False) -> T:
        if archive:
            await self._archive.load()
        await asyncio.sleep(0)  # A long history is read in many jobs, and taps come between them.
        return job()


class BrowserInstallation:
    """What the page knows and a worker cannot ask for itself."""

    def __init__(self, library: Library, channel: Any) -> None:
        self.standing = Standing()
        self._library = library
        self._channel = channel
        self._watchers: list[Callable[[], None]] = []
        self._inbox: asyncio.Queue[str] = asyncio.Queue()
        self._listener = asyncio.create_task(self._listen())
        channel.onmessage = create_proxy(lambda event: self._inbox.put_nowait(event.data))
        channel.postMessage("hello")

    def install(self) -> None:
        self._channel.postMessage("install")

    def save_for_offline(self) -> None:
        self._channel.postMessage("save-for-offline")

    def apply_update(self) -> None:
        self._channel.postMessage("update")

    def watch(self, changed: Callable[[], None]) -> None:
        self._watchers.append(changed)

    async def _listen(self) -> None:
        while True:
            message = await self._inbox.get()
            if message == "save":
                while not await self._library.writer.flush():
                    await asyncio.sleep(RETRY_SECONDS)
                self._channel.postMessage("saved")
            else:
                self.standing = Standing(**json.loads(message))
                for changed in self._watchers:
                    changed()


async def open_library() -> Library:
    disk = BrowserDisk()
    await disk.load()
    return await Library.open(Store(ROOT, ARCHIVE), disk)


def load_first_screen() -> None:
    """Flet imports each control when it is first used. Python is up before the client, so do it now."""
    import_module("companion.views.screens.home")
    for name in ("Theme", "SharedPreferences", "SemanticsService", "SafeArea", "Container", "Column", "Row"):
        getattr(ft, name)
    hasattr(ft.Icons, "HOME")  # reads the table of icons


def run() -> None:
    load_first_screen()
    channel = js.BroadcastChannel.new("palace-app")
    opening = asyncio.ensure_future(open_library())

    async def main(page: ft.Page) -> None:
        try:
            library = await opening
        except OSError:
            channel.postMessage("no-storage")
            return
        await attach(page, library, Host(installation=BrowserInstallation(library, channel)), lambda: OWNER)

    ft.run(main)
