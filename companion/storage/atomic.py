"""Writes that either happen whole or not at all.

TinyDB's own storage rewrites a file in place, so a crash in mid-write leaves half a file.
"""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from tinydb import Storage

from companion.storage.windows_workarounds import once_let_go

Tables = dict[str, dict[str, Any]]


def write_atomically(path: Path, data: bytes, private: bool = False, *, durable: bool = True) -> None:
    """Replace a file in one step. With `durable`, it outlasts a power cut once this returns."""
    draft = path.with_name(path.name + ".tmp")
    mode = 0o600 if private else 0o666
    try:
        draft.unlink(missing_ok=True)
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            if durable:
                os.fsync(file.fileno())
        once_let_go(lambda: draft.replace(path))
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise
    if durable:
        _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and some file systems cannot sync one.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def encode_json(value: object) -> bytes:
    """Compact UTF-8. Half a surrogate pair, which UTF-8 cannot hold, becomes its JSON escape."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace")


def spare_of(path: Path) -> Path:
    """Where a file's second copy lies."""
    return path.with_name(path.name + ".bak")


class AtomicStorage(Storage):
    """A TinyDB storage that replaces its file atomically and keeps a spare copy beside it.

    With `truncate` it opens as an empty database, and the old file stays until the first write.
    """

    def __init__(self, path: Path, truncate: bool = False) -> None:
        self._path = path
        self._empty = truncate

    def read(self) -> Tables:
        if self._empty:
            return {}
        tables = json.loads(self._path.read_bytes())
        if not isinstance(tables, dict):
            raise ValueError("not a TinyDB file")
        return tables

    def write(self, data: Tables) -> None:
        encoded = encode_json(data)
        write_atomically(self._path, encoded)
        self._empty = False
        # The data is safe by now; without room for the spare, the older spare stays.
        with suppress(OSError):
            write_atomically(spare_of(self._path), encoded, durable=False)
