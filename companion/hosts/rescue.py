"""The last resort when the server stops with changes that the data folder would not take."""

import json
import secrets
import shlex
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from tempfile import gettempdir

from companion.app.library import Library
from companion.storage.atomic import write_atomically
from companion.storage.backup import Backup, encode_backup

PLACES: tuple[Callable[[], Path | str], ...] = (Path.home, Path.cwd, gettempdir)


def rescue(library: Library, places: Iterable[Callable[[], Path | str]] = PLACES) -> str:
    """Back up what is in memory to the first place that takes it. Returns what to tell the user."""
    data = encode_backup(Backup(library.groups, list(library.in_memory().values())))
    name = f"palace-rescue-{datetime.now():%Y-%m-%d-%H%M}-{secrets.token_hex(2)}.json"
    folder = library.store.root
    trouble = f"The last changes could not be saved in {folder}: {library.writer.failure}."
    for place in places:
        with suppress(OSError, RuntimeError):  # Path.home raises RuntimeError where there is none.
            file = Path(place(), name)
            write_atomically(file, data, private=True)
            command = shlex.join(["palace", "import", file.as_posix(), "--data", folder.as_posix()])
            return f"{trouble}\nThey are rescued in {file}\nOnce the folder can be written, run:\n{command}"
    # ASCII, as the terminal may not show every name.
    text = json.dumps(json.loads(data), separators=(",", ":"))
    return (
        f"{trouble}\nNo other folder would take them. Copy the next line into a file, "
        f"and give that to “palace import”:\n{text}"
    )
