"""The data folder: a register, and one file for each session, in `open/` or `done/`.

A store has one owner, and its methods are called one at a time.
"""

import gc
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from heapq import nlargest
from pathlib import Path
from typing import TypeVar

from companion.scores import Session
from companion.scores.register import Register
from companion.scores.steps import ID_PATTERN
from companion.storage import schema
from companion.storage.documents import Documents
from companion.storage.schema import Document, Outline

T = TypeVar("T", Session, Outline)
_SESSION_FILE = re.compile(rf"({ID_PATTERN})\.json(?:\.bak)?")


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading a large archive makes little garbage, yet searching for it would take half the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _written_at(file: os.DirEntry[str]) -> float:
    return file.stat(follow_symlinks=False).st_mtime


class Store:
    def __init__(self, root: Path, archive: Path | None = None) -> None:
        self.root = root
        self.pending_import = root / "import.pending"
        self._register = root / "register.json"
        self._open = root / "open"
        self._done = archive or root / "done"
        self._documents = Documents()
        self.notices = self._documents.notices
        self._open.mkdir(parents=True, exist_ok=True)
        self._done.mkdir(parents=True, exist_ok=True)

    def read_register(self) -> Register:
        return self._documents.read(self._register, schema.read_register) or Register()

    @property
    def register_is_writable(self) -> bool:
        return not self._documents.is_untouchable(self._register)

    def write_register(self, register: Register) -> None:
        self._documents.write(self._register, schema.register_document(register))

    def open_sessions(self) -> list[Session]:
        """What lies in `open/`. The archive is not touched."""
        return self._read_all(self._open, schema.read_session)

    def finished_session(self, id: str) -> Session | None:
        return self._read(self._done, id, schema.read_session) if re.fullmatch(ID_PATTERN, id) else None

    def finished_outlines(self) -> list[Outline]:
        with _collector_paused():
            return self._read_all(self._done, schema.read_outline)

    def latest_outlines(self, most: int) -> list[Outline]:
        """Those last written: a quick guess at the newest, as a copied file's date may mislead."""
        files = (file for file in os.scandir(self._done) if file.name.endswith(".json"))
        names = (file.name for file in nlargest(most, files, key=_written_at))
        return self._read_named(self._done, names, schema.read_outline)

    def all_sessions(self) -> list[Session]:
        """Every session. Where a crash left one in both folders, the higher revision."""
        found = self.open_sessions() + self._read_all(self._done, schema.read_session)
        latest = {session.id: session for session in sorted(found, key=lambda session: session.revision)}
        return sorted(latest.values(), key=lambda session: (session.steps[0].at, session.id))

    def holds(self, id: str) -> bool:
        """Whether a file has this id, also one that cannot be read."""
        return self._path(id, True).exists() or self._path(id, False).exists()

    def write_session(self, session: Session, finished: bool) -> None:
        self._documents.write(self._path(session.id, finished), schema.session_document(session))

    def place_session(self, session: Session, finished: bool) -> None:
        """Write a session and remove its copy in the other folder."""
        if finished and self._path(session.id, False).exists():
            # A start looks only in open/, so a copy that a crash leaves there must be the latest.
            self.write_session(session, False)
        self.write_session(session, finished)
        self.remove_session(session.id, not finished)

    def remove_session(self, id: str, finished: bool) -> None:
        self._documents.remove(self._path(id, finished))

    def _path(self, id: str, finished: bool) -> Path:
        return (self._done if finished else self._open) / f"{id}.json"

    def _read(self, folder: Path, id: str, parse: Callable[[Document], T]) -> T | None:
        # The file's name is the id, so that a file copied by hand cannot overwrite its original.
        return self._documents.read(folder / f"{id}.json", lambda document: parse(document | {"id": id}))

    def _read_all(self, folder: Path, parse: Callable[[Document], T]) -> list[T]:
        return self._read_named(folder, (file.name for file in folder.iterdir()), parse)

    def _read_named(self, folder: Path, names: Iterable[str], parse: Callable[[Document], T]) -> list[T]:
        ids = {found[1] for name in names if (found := _SESSION_FILE.fullmatch(name))}
        return [content for id in sorted(ids) if (content := self._read(folder, id, parse))]
