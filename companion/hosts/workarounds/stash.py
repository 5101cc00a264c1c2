"""The text in which the page keeps unsaved changes. stash.js has the symptom."""

import json
import zlib
from base64 import b64decode, b64encode
from typing import NamedTuple

from companion.hosts.mirror import FileChanges

# localStorage takes some 2.5 million characters, and sessions shrink to a tenth.
MOST_BYTES = 8_000_000


class UnsavedChanges(NamedTuple):
    serial: int
    """Higher than that of any earlier text."""
    changes: dict[str, FileChanges]
    """By the name of their folder."""


def pack(kept: UnsavedChanges) -> str | None:
    """None if it is too much to keep."""
    files = [one for changes in kept.changes.values() for one in changes.values() if isinstance(one, bytes)]
    if sum(map(len, files)) > MOST_BYTES:
        return None
    # The first line has each file's length, and the files follow it.
    lengths = json.dumps(kept, default=len).encode()
    return b64encode(zlib.compress(b"".join([lengths, b"\n", *files]), 1)).decode()


def unpack(text: str) -> UnsavedChanges:
    """A text that is damaged holds nothing."""
    try:
        first_line, _, files = zlib.decompress(b64decode(text)).partition(b"\n")
        serial, folders = json.loads(first_line)
    except (ValueError, zlib.error):
        return UnsavedChanges(0, {})
    start = 0
    for changes in folders.values():
        for name, length in changes.items():
            if isinstance(length, int):
                changes[name], start = files[start : start + length], start + length
    return UnsavedChanges(serial, folders)
