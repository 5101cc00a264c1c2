"""An import that is promised but not all written yet. A start takes it up again."""

from pathlib import Path

from companion.problems import Problem
from companion.storage.atomic import write_atomically
from companion.storage.backup import Backup, encode_backup, parse_backup
from companion.storage.documents import newer_file, set_file_aside, unreadable_file
from companion.storage.migration import NewerFormatError

_LEFT_OUT = "import.without-"


class PendingImport:
    """The file `import.pending`, and an empty file for each session deleted since it was written."""

    def __init__(self, folder: Path, notices: list[Problem]) -> None:
        self.damaged = False
        self._path = folder / "import.pending"
        self._notices = notices

    def exists(self) -> bool:
        """Whether there is one, readable or not."""
        return self._path.exists()

    def begin(self, backup: Backup) -> None:
        """From here on the import will happen whole: now, or at a later start."""
        self._remove_marks()
        write_atomically(self._path, encode_backup(backup))

    def read(self) -> Backup | None:
        """What is to be imported, if anything."""
        try:
            groups, sessions = parse_backup(self._path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            notice = unreadable_file(self._path, error)
        except Problem as problem:
            self.damaged = not isinstance(problem.__cause__, NewerFormatError)
            broken = Problem("The last restore could not be finished. Restore that backup again.")
            notice = broken if self.damaged else newer_file(self._path)
        else:
            deleted = {mark.name.removeprefix(_LEFT_OUT) for mark in self._marks()}
            return Backup(groups, [session for session in sessions if session.id not in deleted])
        self._notices.append(notice)
        return None

    def leave_out(self, session: str) -> None:
        """Keep the import from bringing a deleted session back. The mark is empty, to fit a full disk."""
        if self.exists():
            write_atomically(self._path.with_name(_LEFT_OUT + session), b"")

    def end(self) -> None:
        """The import is written, or is called off."""
        self._path.unlink(missing_ok=True)
        self._remove_marks()

    def set_aside(self) -> None:
        """Keep a damaged one under another name."""
        if self.exists():
            set_file_aside(self._path)
        self.damaged = False

    def _marks(self) -> list[Path]:
        return list(self._path.parent.glob(_LEFT_OUT + "*"))

    def _remove_marks(self) -> None:
        for mark in self._marks():
            mark.unlink(missing_ok=True)
