"""A folder in a browser's memory, and what its copy in the browser's database still lacks."""

import asyncio
import errno
import os
import shutil
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Final, Literal, Protocol

from companion.problems import Problem

FOLDER: Final = "folder"
FileChanges = dict[str, bytes | Literal["folder"] | None]
"""By path within the folder: a file's content, a new folder, or None for what is removed."""


class Database(Protocol):
    """Either method raises OSError, or may never return."""

    async def load(self) -> None:
        """Make the folder match the database."""

    async def store(self, changes: FileChanges) -> None:
        """All of them or none."""


def no_answer() -> OSError:
    """A browser's own words for this, such as "UnknownError", mean nothing to a player."""
    return OSError(errno.EIO, Problem("The browser’s storage does not answer"))


class Mirror:
    """The folder can be written before it is loaded, and those changes then win."""

    def __init__(self, folder: Path, database: Database) -> None:
        self.folder, self.database = folder, database
        self.unsaved: FileChanges = {}
        self.loaded = False
        self._before_loading: FileChanges = {}
        self._seen: dict[str, object] = {}
        self._loading = asyncio.Lock()

    async def load(self) -> None:
        """Fill the folder from the database, the first time only."""
        async with self._loading:
            if not self.loaded:
                await self.database.load()
                self._apply(self._before_loading)
                self.loaded, self._before_loading = True, {}

    def take_up(self, changes: FileChanges) -> None:
        """Make the changes that an earlier page could not store."""
        # The database may have been emptied since, and cannot be loaded with a file that has no folder.
        files = (PurePosixPath(name) for name, content in changes.items() if content is not None)
        folders: FileChanges = {str(folder): FOLDER for file in files for folder in file.parents[:-1]}
        self._apply(folders | changes)
        self.unsaved |= folders | changes

    def expect_changes(self) -> None:
        """A load that is under way, or was cut short, adds files that are no changes."""
        if not self.loaded:
            self._seen = dict(_listing(self.folder))

    def note_changes(self) -> None:
        """Add what has been done in the folder to `unsaved`."""
        seen, self._seen = self._seen, dict(_listing(self.folder))
        changes: FileChanges = dict.fromkeys(seen.keys() - self._seen.keys())
        for name, version in self._seen.items():
            if version != seen.get(name):
                changes[name] = FOLDER if version == FOLDER else (self.folder / name).read_bytes()
        self.unsaved |= changes
        if not self.loaded:
            self._before_loading |= changes

    def note_stored(self, changes: FileChanges) -> None:
        """What has changed again meanwhile stays unsaved."""
        self.unsaved = {
            name: content
            for name, content in self.unsaved.items()
            if name not in changes or changes[name] is not content
        }

    def _apply(self, changes: FileChanges) -> None:
        for name, content in sorted(changes.items()):
            path = self.folder / name
            if isinstance(content, bytes):
                path.write_bytes(content)
            elif content == FOLDER:
                path.mkdir(exist_ok=True)
            elif path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
        self._seen = dict(_listing(self.folder))


def _listing(folder: str | Path, within: str = "") -> Iterator[tuple[str, object]]:
    """Each path, with what tells its file from an earlier one."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir():
                yield within + entry.name, FOLDER
                yield from _listing(entry.path, f"{within}{entry.name}/")
            else:
                facts = entry.stat()
                yield within + entry.name, (facts.st_ino, facts.st_mtime_ns, facts.st_size)
