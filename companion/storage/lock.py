"""One process at a time in a data folder. The system lifts a lock when its process dies."""

import errno
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from tempfile import gettempdir

from filelock import FileLock, Timeout

from companion.problems import Problem


class FolderClaim:
    """Two locks: one in the folder, and one on its path, which holds even if the folder is replaced."""

    def __init__(self, folder: Path) -> None:
        self.on_renewed: Callable[[], None] = lambda: None
        """Puts back what else this process keeps in the folder."""
        self._file = folder / "lock"
        self._inside = _lock(self._file)
        self._outside: FileLock | None = None
        self._locked: os.stat_result | None = None

    def holds(self) -> bool:
        """Whether the lock file in the folder is still the one that was locked."""
        try:
            return self._locked is not None and os.path.samestat(self._locked, self._file.stat())
        except OSError:
            return False

    def take(self) -> None:
        """Make the folder if need be, and lock it. Raises Timeout if it is in use, or another OSError."""
        folder = self._file.parent
        self._outside = self._outside or _lock_path(folder)
        self._locked = None
        self._inside.release()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._inside.acquire()
        # An old lock file can be writable in a folder that is not. TemporaryFile would tell,
        # but on Windows it spins in such a folder (python/cpython 66305).
        probe = folder / "lock.probe"
        probe.touch()
        probe.unlink()
        self._locked = self._file.stat()

    def renew(self) -> None:
        """Lock the folder that is there now. Raises OSError."""
        try:
            self.take()
        except Timeout:
            raise OSError(errno.EBUSY, "Another palace is using the data folder") from None
        try:
            self.on_renewed()
        except OSError:
            self._locked = None
            raise

    def release(self) -> None:
        """Let another process have the folder."""
        self._inside.release()
        if self._outside:
            self._outside.release()


@contextmanager
def sole_use(folder: Path, *, must_write: bool = True) -> Iterator[FolderClaim]:
    """Hold a folder. Raises Problem if it is in use, or if it must be written and cannot be."""
    claim = FolderClaim(folder)
    try:
        try:
            claim.take()
        except Timeout:
            raise Problem(
                "Another palace is using {folder}. Stop it first, or choose another folder with --data.",
                folder=folder,
            ) from None
        except OSError as error:
            if must_write:
                raise Problem(
                    "Cannot write to the data folder {folder}: {cause}. Choose another with --data.",
                    folder=folder,
                    cause="it is a file" if isinstance(error, FileExistsError) else error.strerror,
                ) from error
        yield claim
    finally:
        claim.release()


def _lock(file: Path) -> FileLock:
    # It is renewed on the thread that writes.
    return FileLock(file, blocking=False, thread_local=False)


def _lock_path(folder: Path) -> FileLock | None:
    """Lock the folder's path by a temporary file. Without one, the lock in the folder must do alone."""
    name = sha256(os.fsencode(os.path.normcase(folder.resolve()))).hexdigest()[:24]
    try:
        lock = _lock(Path(gettempdir(), f"palace-{name}.lock"))
        lock.acquire()
    except Timeout:
        raise
    except OSError:
        return None
    return lock
