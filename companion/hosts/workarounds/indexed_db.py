"""One folder's copy in IndexedDB, by way of the insides of Pyodide's file system. Runs only in a browser."""

import asyncio
import errno
import stat
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import js
from pyodide.ffi import JsException, create_once_callable, to_js
from pyodide_js import FS

from companion.hosts.mirror import FOLDER, FileChanges, no_answer
from companion.problems import Problem


class Mount:
    """The `Database` of mirror.py. It calls `broken` when even a new connection fails."""

    def __init__(self, folder: Path, broken: Callable[[], None]) -> None:
        folder.mkdir()
        self._folder, self._broken = folder, broken
        self._idbfs = FS.filesystems.IDBFS
        self._mount = FS.mount(self._idbfs, js.Object.new(), str(folder)).mount

    async def load(self) -> None:
        # FS.syncfs would take every mount along.
        await self._twice(lambda: _answer(self._idbfs.syncfs, self._mount, True))

    async def store(self, changes: FileChanges) -> None:
        """In one transaction. Pyodide's own flush lists the whole database, and empties one not loaded."""
        await self._twice(lambda: self._put(changes))

    async def _twice(self, attempt: Callable[[], Awaitable[object]]) -> None:
        """A browser may drop the connection while the app is in the background."""
        for _ in range(2):
            try:
                await attempt()
            except (JsException, _Refused) as error:
                # Not by its `name`, which Pyodide drops from an error that has no stack.
                if "QuotaExceededError" in str(error):
                    raise OSError(errno.ENOSPC, Problem("The browser’s storage is full")) from None
                js.console.warn(f"{self._folder}: {error}")
                js.Reflect.deleteProperty(self._idbfs.dbs, str(self._folder))
            else:
                return
        self._broken()
        raise no_answer()

    async def _put(self, changes: FileChanges) -> None:
        database = await _answer(self._idbfs.getDB, str(self._folder))
        transaction = database.transaction(self._idbfs.DB_STORE_NAME, "readwrite")
        ended: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        end = create_once_callable(lambda event: ended.set_result(event.type))
        transaction.oncomplete = transaction.onabort = end
        try:
            files = transaction.objectStore(self._idbfs.DB_STORE_NAME)
            for name, content in changes.items():
                if content is None:
                    files.delete(str(self._folder / name))
                else:
                    files.put(_record(content), str(self._folder / name))
        except BaseException:
            transaction.abort()
            raise
        if await ended != "complete":
            raise _Refused(transaction.error)


class _Refused(Exception):
    """Holds an error that the browser gave as an answer."""


def _record(content: bytes | str) -> Any:
    """As Pyodide stores a file or a folder."""
    record = js.Object.new()
    record.timestamp = js.Date.new()
    if content == FOLDER:
        record.mode = stat.S_IFDIR | 0o777
    else:
        record.mode, record.contents = stat.S_IFREG | 0o666, to_js(content)
    return record


async def _answer(function: Any, *arguments: object) -> Any:
    """What a function of Pyodide's gives to its callback."""
    done: asyncio.Future[tuple[Any, Any]] = asyncio.get_running_loop().create_future()
    function(*arguments, create_once_callable(lambda error=None, value=None: done.set_result((error, value))))
    error, value = await done
    if error:
        raise _Refused(error)
    return value
