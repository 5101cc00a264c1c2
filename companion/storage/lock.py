"""One process at a time in a data folder. The system lifts the lock when that process dies."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from filelock import FileLock, Timeout

from companion.problems import Problem


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Make the folder if need be, and hold it. Raises Problem if it is in use or cannot be written."""
    lock = FileLock(folder / "lock", blocking=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # An old lock file can be writable in a folder that is not.
        TemporaryFile(dir=folder).close()
        lock.acquire()
    except Timeout:
        raise Problem(
            "Another palace is using {folder}. Stop it first, or choose another folder with --data.",
            folder=folder,
        ) from None
    except OSError as error:
        raise Problem(
            "Cannot write to the data folder {folder}: {cause}. Choose another with --data.",
            folder=folder,
            cause="it is a file" if isinstance(error, FileExistsError) else error.strerror,
        ) from error
    try:
        yield
    finally:
        lock.release()
