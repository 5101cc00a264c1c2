"""The data folder: a register, and one file for each session, in `open/` or `done/`.

A store has one owner, who makes its writes one at a time. Reads change nothing, and may run beside them.
"""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from companion.scores import Session
from companion.scores.groups import Groups
from companion.scores.steps import ID_PATTERN
from companion.storage import schema
from companion.storage.atomic import spare_of
from companion.storage.documents import Documents
from companion.storage.journal import Journal
from companion.storage.migration import Document
from companion.storage.schema import SessionOutline

T = TypeVar("T", Session, SessionOutline)
_SESSION_FILE = re.compile(rf"({ID_PATTERN})\.json(\.bak)?")


class FolderLock(Protocol):
    """This process's sole right to a folder."""

    def holds(self) -> bool:
        """False once the folder has been removed or replaced."""

    def renew(self) -> None:
        """Claim the folder that is there now. Raises OSError."""


class Write(NamedTuple):
    """A job for the disk, which may touch the `archive`. In a list, each must last before the next begins."""

    job: Callable[[], None]
    archive: bool = False


class FileVersion(NamedTuple):
    """What tells a file from an earlier one of the same name. The later sorts last."""

    written_at: int = 0
    size: int = 0
    inode: int = 0


class Store:
    """The files of one data folder. `archive` is the folder of finished sessions, if it lies elsewhere."""

    def __init__(self, root: Path, archive: Path | None = None, claim: FolderLock | None = None) -> None:
        self.root = root
        self._register = root / "register.json"
        self._open = root / "open"
        self._done = archive or root / "done"
        self._claim = claim
        self._documents = Documents()
        self._archived: set[str] = set()
        """Sessions seen in the archive, so that a tap need not look there for a copy."""
        self.notices = self._documents.notices
        self.journal = Journal(root, self.notices)
        with suppress(OSError):  # A read-only folder can still be read.
            self._make_folders()

    def is_in_place(self) -> bool:
        """False if the folder has been removed or replaced since it was opened."""
        return self._open.is_dir() and self._done.is_dir() and (self._claim is None or self._claim.holds())

    def reclaim(self) -> None:
        """Make the folder again, or take over the one that is in its place."""
        if self._claim and not self._claim.holds():
            self._claim.renew()
        self._make_folders()
        self._documents.untouchable -= {path for path in self._documents.untouchable if not path.exists()}

    @property
    def unreadable_files(self) -> int:
        """How many files were passed over, as they are newer or the system would not read them."""
        return len(self._documents.untouchable)

    @property
    def register_is_writable(self) -> bool:
        """False if the register could not be read, and must be left alone."""
        return self._register not in self._documents.untouchable

    def read_register(self) -> Groups | None:
        return self._documents.read(self._register, schema.read_register)

    def write_register(self, groups: Groups) -> None:
        self._documents.write(self._register, schema.register_document(groups))

    def open_ids(self) -> set[str]:
        """The ids that have a file in `open/`, readable or not."""
        return set(_versions(self._open))

    def open_sessions(self) -> list[Session]:
        """What lies in `open/`. The archive is not touched."""
        return self._read(self._open, sorted(self.open_ids()), schema.read_session)

    def finished_versions(self) -> dict[str, FileVersion]:
        """The archive's files by id, readable or not."""
        return _versions(self._done)

    def finished_sessions(self, ids: Iterable[str]) -> list[Session]:
        """These sessions, as far as they are in the archive."""
        named = (id for id in ids if re.fullmatch(ID_PATTERN, id))
        sessions = self._read(self._done, named, schema.read_session)
        self._archived.update(session.id for session in sessions)
        return sessions

    def finished_outlines(self, ids: Iterable[str]) -> list[SessionOutline]:
        """The outlines of these sessions, as far as they are in the archive."""
        return self._read(self._done, ids, schema.read_outline)

    def write_session(self, session: Session, finished: bool) -> None:
        """Write one of a session's two possible files. `placing` keeps the two in step."""
        if finished:
            self._archived.add(session.id)
        self._documents.write(self._path(session.id, finished), schema.session_document(session))

    def remove_session(self, id: str, finished: bool) -> None:
        """Remove one of a session's two possible files."""
        self._documents.remove(self._path(id, finished))
        if finished:
            self._archived.discard(id)

    def placing(self, sessions: Sequence[tuple[Session, bool]]) -> list[Write]:
        """The writes that leave each session in one folder only: the archive if it is finished."""

        def write_open() -> None:
            for session, finished in sessions:
                # A start looks only in open/, so a copy that a crash leaves there must be the latest.
                path = self._path(session.id, False)
                if not finished or path.exists() or spare_of(path).exists():
                    self.write_session(session, False)

        def write_finished() -> None:
            for session, finished in sessions:
                if finished:
                    self.write_session(session, True)

        def remove_others() -> None:
            for session, finished in sessions:
                self.remove_session(session.id, not finished)

        if any(finished or session.id in self._archived for session, finished in sessions):
            return [Write(write_open), Write(write_finished, True), Write(remove_others, True)]
        return [Write(write_open)]

    def deleting(self, *ids: str) -> list[Write]:
        """The writes that remove sessions for good."""

        def remove(finished: bool) -> None:
            for id in ids:
                self.remove_session(id, finished)

        return [Write(partial(remove, True), True), Write(partial(remove, False))] if ids else []

    def mending(self) -> list[Write]:
        """The writes that repair the damaged files which reading has met."""
        folders = {path.parent for path in list(self._documents.damaged)}
        writes = [Write(partial(self._documents.mend, one), one == self._done) for one in folders]
        return [*writes, Write(self.journal.set_aside)] if self.journal.damaged else writes

    def _make_folders(self) -> None:
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._open.mkdir(exist_ok=True)
        self._done.mkdir(parents=True, exist_ok=True)

    def _path(self, id: str, finished: bool) -> Path:
        return (self._done if finished else self._open) / f"{id}.json"

    def _read(self, folder: Path, ids: Iterable[str], parse: Callable[[Document], T]) -> list[T]:
        def read(id: str) -> T | None:
            # The file's name is the id, so that a file copied by hand cannot overwrite its original.
            return self._documents.read(folder / f"{id}.json", lambda document: parse(document | {"id": id}))

        return [content for id in ids if (content := read(id))]


def _versions(folder: Path) -> dict[str, FileVersion]:
    versions: dict[str, FileVersion] = {}
    with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folder) as files:
        for file in files:
            if found := _SESSION_FILE.fullmatch(file.name):
                id, is_spare = found.groups()
                versions.setdefault(id, FileVersion())
                if not is_spare:
                    with suppress(OSError):  # It may just have moved. Reading it will tell.
                        facts = file.stat()
                        versions[id] = FileVersion(facts.st_mtime_ns, facts.st_size, facts.st_ino)
    return versions
