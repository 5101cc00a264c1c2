"""The offline app: Python in a browser's worker, with its files on IndexedDB.

The page's half is web_build/templates/start.js, which starts this only in the tab that owns the data."""

import asyncio
import gc
import json
from collections import deque
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import flet as ft
import js
from pyodide.ffi import create_proxy, to_js

from companion.app.host import Host, InstallState
from companion.app.library.library import Library
from companion.app.library.opening import load_library
from companion.app.library.writer import RETRY_SECONDS
from companion.app.session.permissions import OWNER
from companion.hosts.browser_disk import BrowserDisk
from companion.hosts.mirror import Mirror
from companion.hosts.workarounds.indexed_db import Mount
from companion.hosts.workarounds.picked_file import PickedFiles
from companion.storage.store import Store
from companion.views.attach import attach

# IndexedDB's databases are named after these folders: to rename one is to lose its data.
ROOT = Path("/palace")
ARCHIVE = Path("/palace-done")
_BLOB_PART = 1 << 20


class PageLine:
    """Messages to and from the page. They are the worker's own, as a BroadcastChannel reaches other tabs."""

    def __init__(self) -> None:
        self.inbox: asyncio.Queue[list[Any]] = asyncio.Queue()
        """Each message is its subject and its facts."""
        self.in_stash: str = js.inStash
        self._keeping: deque[asyncio.Future[bool]] = deque()
        js.hearPage = create_proxy(self._hear)

    def tell(self, subject: str, facts: str = "") -> None:
        js.postMessage(to_js([subject, facts]))

    async def keep(self, text: str) -> bool:
        """Have the page keep unsaved changes in localStorage. Returns whether it could."""
        answer: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._keeping.append(answer)
        self.tell("keep", text)
        return await asyncio.shield(answer)

    def _hear(self, message: str) -> None:
        subject, facts = json.loads(message)
        if subject == "kept":
            self._keeping.popleft().set_result(facts)
        else:
            self.inbox.put_nowait([subject, facts])


class BrowserInstallation:
    """An Installation that asks the page, as a worker cannot ask the browser itself."""

    def __init__(self, library: Library, line: PageLine) -> None:
        self.state = InstallState()
        self._library = library
        self._line = line
        self._watchers: list[Callable[[], None]] = []
        self._listener = asyncio.create_task(self._listen())
        line.tell("hello")

    def install(self) -> None:
        self._line.tell("install")

    def save_for_offline(self) -> None:
        self._line.tell("save-for-offline")

    def apply_update(self) -> None:
        self._line.tell("update")

    def watch(self, changed: Callable[[], None]) -> None:
        self._watchers.append(changed)

    async def _listen(self) -> None:
        while True:
            subject, facts = await self._line.inbox.get()
            if subject == "save":
                while not await self._library.writer.drain():
                    await asyncio.sleep(RETRY_SECONDS)
                self._line.tell("saved")
            else:
                self.state = InstallState(**facts)
                for changed in self._watchers:
                    changed()


async def open_library(line: PageLine) -> Library:
    """The games of this origin. Raises OSError."""
    broken = partial(line.tell, "storage-broke")
    root, archive = (Mirror(folder, Mount(folder, broken)) for folder in (ROOT, ARCHIVE))
    disk = BrowserDisk(root, archive, line.keep)
    await disk.load(line.in_stash)
    return await load_library(Store(ROOT, ARCHIVE), disk)


async def offer_file(content: bytes) -> str:
    """An address at which the page finds a copy, for a minute."""
    parts = []
    for start in range(0, len(content), _BLOB_PART):
        parts.append(js.Blob.new(to_js([content[start : start + _BLOB_PART]])))
        # Once a part can be read, the browser has it, and the worker holds no copy of its own.
        await parts[-1].slice(-1).arrayBuffer()
    address: str = js.URL.createObjectURL(js.Blob.new(to_js(parts)))
    asyncio.get_running_loop().call_later(60, js.URL.revokeObjectURL, address)
    return address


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
    line = PageLine()
    line.tell("reading")
    opening = asyncio.ensure_future(open_library(line))
    opening.add_done_callback(lambda _: line.tell("read"))

    async def main(page: ft.Page) -> None:
        try:
            library = await opening
        except OSError:
            line.tell("no-storage")
            return
        installation = BrowserInstallation(library, line)
        host = Host(installation=installation, expect_upload=PickedFiles().expect, offer_file=offer_file)
        await attach(page, library, host, lambda: OWNER)

    ft.run(main)
