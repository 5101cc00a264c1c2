"""What the latest import of a sheet changed, kept so that it can be undone on another day."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.scores.calendar import When
from companion.scores.register import Totals
from companion.scores.steps import Frozen, Id
from companion.storage.atomic import write_atomically


class LastImport(Frozen):
    """The sessions and the players that it added, and the totals and the sessions as they were before."""

    group: Id
    added: tuple[Id, ...]
    players: tuple[Id, ...]
    totals: dict[Id, dict[When, Totals]]
    before: tuple[dict[str, Any], ...]


class LastImportFile:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "import.undo"

    def read(self) -> LastImport | None:
        """None if there is nothing to undo. It holds no score, so a damaged one is only passed over."""
        with suppress(OSError, ValueError):
            return LastImport.model_validate_json(self._path.read_bytes())
        return None

    def write(self, record: LastImport) -> None:
        write_atomically(self._path, record.model_dump_json().encode())

    def forget(self) -> None:
        self._path.unlink(missing_ok=True)
