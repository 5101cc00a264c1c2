"""One TinyDB file with one document, and what to do when it is damaged."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from operator import ne
from pathlib import Path
from typing import TypeVar

from tinydb import TinyDB
from tinydb.table import Table

from companion.problems import Problem
from companion.storage.atomic import AtomicStorage, spare_of
from companion.storage.migration import Document, NewerFormatError, UnknownContentError
from companion.storage.windows_workarounds import once_let_go

T = TypeVar("T")
_TABLE = "palace"
_DAMAGE = (ValueError, TypeError, AttributeError, RecursionError)


class Documents:
    """Reads and writes TinyDB files of one document. `notices` gathers what the user must be told.

    Reading changes no file, so it works in a read-only folder and beside a write. `mend` does the repairs.
    """

    def __init__(self) -> None:
        self.notices: list[Problem] = []
        self.untouchable: set[Path] = set()
        """Files that are from a newer version, or that the system would not read."""
        self.damaged: dict[Path, Callable[[Document], object]] = {}
        """Files that wait to be mended, each with the way to read it."""

    def read(self, path: Path, parse: Callable[[Document], T]) -> T | None:
        """The file's content, or else its spare's. None if there is neither, or it must be left alone."""
        try:
            return self._read_or_spare(path, parse)
        except NewerFormatError:
            notice = newer_file(path)
        except OSError as error:
            notice = unreadable_file(path, error)
        if path not in self.untouchable:
            self.untouchable.add(path)
            self.notices.append(notice)
        return None

    def write(self, path: Path, document: Document) -> None:
        """Replace the file. A damaged one is set aside first."""
        if path in self.untouchable:
            raise PermissionError(0, f"{path.name} could not be read, so it is not overwritten")
        if path in self.damaged:
            self._mend(path)
        _write(path, document)

    def remove(self, path: Path) -> None:
        """Remove the file and its spare, unless it must be left alone."""
        if path not in self.untouchable:
            # The spare goes first, as a spare alone is taken for a lost file.
            once_let_go(lambda: spare_of(path).unlink(missing_ok=True))
            once_let_go(lambda: path.unlink(missing_ok=True))

    def mend(self, folder: Path) -> None:
        """Set a folder's damaged files aside, and put their spares in their place."""
        for path in [path for path in list(self.damaged) if path.parent == folder]:
            with suppress(OSError):  # The spare serves until there is room.
                self._mend(path)

    def _read_or_spare(self, path: Path, parse: Callable[[Document], T]) -> T | None:
        found_damage = False
        for source in (path, spare_of(path)):
            try:
                _, content = _read(source, parse)
            except (FileNotFoundError, NotADirectoryError):
                continue
            except _DAMAGE:
                found_damage = True
                continue
            self.untouchable.discard(path)
            if source != path:
                notice = Problem("{file} was damaged or missing. Its last good copy is used.", file=path.name)
                self._note_damage(path, parse, notice)
            return content
        if found_damage:
            self._note_damage(path, parse, Problem("{file} is damaged and has no good copy.", file=path.name))
        return None

    def _note_damage(self, path: Path, parse: Callable[[Document], object], notice: Problem) -> None:
        if path not in self.damaged:
            self.damaged[path] = parse
            self.notices.append(notice)

    def _mend(self, path: Path) -> None:
        """Repair one file. It is read again, as it may have changed since the damage was seen."""
        set_aside = []
        for source in (path, spare_of(path)):
            try:
                document, _ = _read(source, self.damaged[path])
            except FileNotFoundError:
                continue
            except NewerFormatError:
                break
            except _DAMAGE:
                set_aside.append(set_file_aside(source))
                continue
            if source != path:
                _write(path, document)
            break
        else:
            if set_aside:
                notice = Problem("{file} is set aside as {aside}.", file=path.name, aside=set_aside[0].name)
                self.notices.append(notice)
        del self.damaged[path]


def newer_file(path: Path) -> Problem:
    """What to say of a file from a later release."""
    return Problem(
        "{file} is from a newer version of Palace, and is left as it is. Update Palace to use it.",
        file=path.name,
    )


def unreadable_file(path: Path, error: OSError) -> Problem:
    """What to say of a file that the system would not read."""
    return Problem("{file} cannot be read: {cause}.", file=path.name, cause=error.strerror)


def set_file_aside(path: Path) -> Path:
    """Give a damaged file a name that nothing reads or overwrites, and return it."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))


def _table(path: Path, truncate: bool = False) -> Table:
    return TinyDB(path, truncate, storage=AtomicStorage).table(_TABLE, cache_size=0)


def _write(path: Path, document: Document) -> None:
    # Truncating spares each tap a read of the file that it replaces.
    _table(path, truncate=True).insert(document)


def _read(path: Path, parse: Callable[[Document], T]) -> tuple[Document, T]:
    (document,) = map(dict, _table(path).all())
    try:
        return document, parse(document)
    except UnknownContentError:
        if _is_one_byte_off(path, spare_of(path)):
            raise ValueError("a changed byte has made a word unknown") from None
        raise


def _is_one_byte_off(path: Path, spare: Path) -> bool:
    """Whether the two copies differ in one byte, which is damage and no newer release's doing."""
    if not spare.exists():
        return False
    own, other = path.read_bytes(), spare.read_bytes()
    return len(own) == len(other) and sum(map(ne, own, other)) == 1
