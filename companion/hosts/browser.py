"""The offline app: Python in a browser's worker, with its files on IndexedDB.

The page's half is web_build/templates/start.js, which starts this only in the tab that owns the data.
"""

import asyncio
import gc
import json
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

import flet as ft
import js
from pyodide.ffi import create_proxy

from companion.app.access import OWNER
from companion.app.host import Host, InstallState
from companion.app.library import Library
from companion.app.opening import load_library
from companion.app.writer import RETRY_SECONDS
from companion.hosts.workarounds.indexed_db import Mount
from companion.storage.store import Store
from companion.views.attach import attach

T = TypeVar("T")
# IndexedDB's databases are named after these folders: to rename one is to lose its data.
ROOT = Path("/palace")
ARCHIVE = Path("/palace-done")


class BrowserDisk:
    """Finished sessions are a mount of their own, so neither a start nor a tap pays for a long history."""

    def __init__(self) -> None:
        self._root = Mount(ROOT)
        self._archive = Mount(ARCHIVE)
        self._turn = asyncio.Lock()

    async def load(self) -> None:
        """Fetch all but the finished sessions. Raises OSError where the browser stores nothing."""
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
    """An Installation that asks the page, as a worker cannot ask the browser itself."""

    def __init__(self, library: Library, channel: Any) -> None:
        self.state = InstallState()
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
                self.state = InstallState(**json.loads(message))
                for changed in self._watchers:
                    changed()


async def open_library() -> Library:
    """The games of this origin. Raises OSError."""
    disk = BrowserDisk()
    await disk.load()
    return await load_library(Store(ROOT, ARCHIVE), disk)


def load_first_screen() -> None:
    """Flet imports each control when it is first used. Python may be up before the client, so do it now."""
    import_module("companion.views.screens.home")
    for name in ("Theme", "SharedPreferences", "SemanticsService", "SafeArea", "Container", "Column", "Row"):
        getattr(ft, name)
    hasattr(ft.Icons, "HOME")  # reads the table of icons


def run() -> None:
    """The entry point of a build's main.py."""
    load_first_screen()
    # Modules last for good. Unfrozen, they would be walked in the middle of a tap.
    gc.freeze()
    gc.enable()
    channel = js.BroadcastChannel.new("palace-app")
    channel.postMessage("reading")
    opening = asyncio.ensure_future(open_library())
    opening.add_done_callback(lambda _: channel.postMessage("read"))

    async def main(page: ft.Page) -> None:
        try:
            library = await opening
        except OSError:
            channel.postMessage("no-storage")
            return
        await attach(page, library, Host(installation=BrowserInstallation(library, channel)), lambda: OWNER)

    ft.run(main)
