"""The import in progress, noted before it is written, and the last one in reverse for its undo."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from companion.problems import Problem
from companion.scores import Session
from companion.scores.groups import Groups
from companion.scores.steps import Count, Id
from companion.storage.atomic import encode_json, write_atomically
from companion.storage.backup import OPENING, Backup, encode_backup, parse_backup
from companion.storage.documents import newer_file, set_file_aside, unreadable_file
from companion.storage.migration import Document, NewerFormatError
from companion.storage.schema import read_register, register_document

_DAMAGE = (ValueError, TypeError, AttributeError, KeyError)


class Import(NamedTuple):
    """What a sheet, a backup, a group's file or the undoing of one changes.

    `versions` has the `edits` that each affected session had before, or None if it was not there. `sessions`
    are those that it writes, and any other in `versions` is removed.
    """

    before: Groups
    after: Groups
    versions: Mapping[str, Mapping[str, int] | None]
    sessions: list[Session]


def encode_import(change: Import | None) -> bytes:
    """Two lines: a backup of what it leads to, and what it starts from."""
    if change is None:
        return b""
    start = {"register": register_document(change.before), "versions": change.versions}
    return b"".join((encode_backup(Backup(change.after, change.sessions)), encode_json(start), b"\n"))


def _read_import(result: bytes, start: bytes) -> Import:
    (after, sessions), document = parse_backup(result), json.loads(start)
    versions = TypeAdapter(dict[Id, dict[Id, Count] | None]).validate_python(document["versions"])
    return Import(read_register(document["register"]), after, versions, sessions)


class Journal:
    """Two files that make an import safe.

    `import.pending` has an import and its reverse until all is written, and then `import.undo` has the
    reverse.
    """

    def __init__(self, folder: Path, notices: list[Problem]) -> None:
        self.damaged = False
        self._pending, self._undo = folder / "import.pending", folder / "import.undo"
        self._notices = notices

    def has_pending(self) -> bool:
        """Whether an import is unfinished, readable or not."""
        return self._pending.exists()

    def promise(self, encoded: bytes) -> None:
        """Note an import. From here on it will happen whole: now, or at a later start."""
        write_atomically(self._pending, encoded)

    def call_off(self) -> None:
        self._pending.unlink(missing_ok=True)

    def finish(self, reverse: Import | None) -> None:
        """All is written. Keep the `reverse`, if it can be undone."""
        if reverse:
            write_atomically(self._undo, encode_import(reverse))
        else:
            self.forget_undo()
        self.call_off()

    def read_pending(self) -> tuple[Import, Import | None] | Backup | None:
        """The import and its reverse, or the backup that formats 1 to 3 kept in their place."""
        try:
            lines = self._pending.read_bytes().rstrip(b"\n").split(b"\n")
            if len(lines) == 1:
                return parse_backup(lines[0])
            return _read_import(*lines[:2]), _read_import(*lines[2:]) if lines[2:] else None
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            notice = unreadable_file(self._pending, error)
        except _DAMAGE as error:
            self.damaged = not isinstance(error.__cause__, NewerFormatError)
            broken = Problem("The last import could not be finished. Import that file again.")
            notice = broken if self.damaged else newer_file(self._pending)
        self._notices.append(notice)
        return None

    def set_aside(self) -> None:
        """Keep a damaged pending import under another name."""
        if self.has_pending():
            set_file_aside(self._pending)
        self.damaged = False

    def can_undo(self) -> bool:
        return self._undo.exists()

    def read_undo(self) -> Import | Document | None:
        """The reverse of the last import, or what format 3 noted of one. A damaged one is passed over."""
        with suppress(OSError, *_DAMAGE):
            data = self._undo.read_bytes()
            return _read_import(*data.splitlines()) if data.startswith(OPENING) else dict(json.loads(data))
        return None

    def forget_undo(self) -> None:
        self._undo.unlink(missing_ok=True)
