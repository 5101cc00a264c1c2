"""One TinyDB file with one document, and what to do when it is damaged."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from tinydb import TinyDB
from tinydb.table import Table

from companion.problems import Problem
from companion.storage.atomic import AtomicStorage, spare_of
from companion.storage.schema import Document, NewerFormatError

T = TypeVar("T")
_TABLE = "palace"
_DAMAGE = (ValueError, TypeError, AttributeError, RecursionError)


class Documents:
    """Reads and writes such files. `notices` gathers what the user must be told about them."""

    def __init__(self) -> None:
        self.notices: list[Problem] = []
        self._untouchable: set[Path] = set()

    def read(self, path: Path, parse: Callable[[Document], T]) -> T | None:
        """The file's content, or else its spare's. None if there is neither, or it must be left alone."""
        try:
            return self._read_or_recover(path, parse)
        except NewerFormatError:
            notice = Problem(
                "{file} is from a newer version of Palace, and is left as it is. Update Palace to use it.",
                file=path.name,
            )
        except OSError as error:
            notice = Problem("{file} cannot be read: {cause}.", file=path.name, cause=error.strerror)
        if path not in self._untouchable:
            self._untouchable.add(path)
            self.notices.append(notice)
        return None

    def is_untouchable(self, path: Path) -> bool:
        return path in self._untouchable

    def write(self, path: Path, document: Document) -> None:
        if path in self._untouchable:
            raise PermissionError(0, f"{path.name} could not be read, so it is not overwritten")
        # Truncating spares each tap a read of the file that it replaces.
        _table(path, truncate=True).insert(document)

    def remove(self, path: Path) -> None:
        if path not in self._untouchable:
            # The spare goes first, as a spare alone is taken for a lost file.
            spare_of(path).unlink(missing_ok=True)
            path.unlink(missing_ok=True)

    def _read_or_recover(self, path: Path, parse: Callable[[Document], T]) -> T | None:
        aside = None
        for source in (path, spare_of(path)):
            try:
                document = _only_document(source)
                content = parse(document)
            except FileNotFoundError:
                continue
            except _DAMAGE:
                moved = _set_aside(source)
                aside = aside or moved
                continue
            self._untouchable.discard(path)
            if source != path:
                self.notices.append(
                    Problem("{file} was damaged or missing. Its last good copy is used.", file=path.name)
                )
                with suppress(OSError):  # The spare serves until there is room.
                    self.write(path, document)
            return content
        if aside:
            self.notices.append(
                Problem(
                    "{file} is damaged and has no good copy. It is set aside as {aside}.",
                    file=path.name,
                    aside=aside.name,
                )
            )
        return None


def _table(path: Path, truncate: bool = False) -> Table:
    return TinyDB(path, truncate, storage=AtomicStorage).table(_TABLE, cache_size=0)


def _only_document(path: Path) -> Document:
    (document,) = _table(path).all()
    return dict(document)


def _set_aside(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))
