"""A computer's data folder, as the commands use it: holding it, exporting from it and importing into it."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

from companion.app.library import Library
from companion.app.opening import load_library
from companion.app.restore import gather, merge_in
from companion.app.spreadsheet import export_csv
from companion.problems import Problem
from companion.storage import backup
from companion.storage.atomic import write_atomically
from companion.storage.disk import DirectDisk
from companion.storage.lock import FolderClaim, sole_use
from companion.storage.store import Store
from companion.wording.translator import ENGLISH

T = TypeVar("T")


@contextmanager
def held_store(folder: Path, *, must_write: bool = True) -> Iterator[tuple[Store, FolderClaim]]:
    """The folder's store, for this process alone. Its notices are printed at the end."""
    with sole_use(folder, must_write=must_write) as claim:
        store = Store(folder, claim=claim)
        try:
            yield store, claim
        finally:
            for notice in store.notices:
                print(f"palace: {notice}", file=sys.stderr)


def export_file(folder: Path, file: Path, *, as_csv: bool) -> str:
    """Write a backup or the scores, and return what to tell the user."""
    target = file.resolve()
    if not folder.is_dir():
        raise Problem("There is no data folder at {folder}.", folder=folder)
    if target.is_relative_to(folder):
        raise Problem("Choose a file outside the data folder {folder}.", folder=folder)
    if not target.parent.is_dir():
        raise Problem("There is no folder {folder}.", folder=target.parent)
    if target.exists() and not target.is_file():
        raise Problem("{file} is not an ordinary file.", file=file)
    content, gap = _with_library(folder, gather, must_write=False)
    data = export_csv(content, ENGLISH) if as_csv else backup.encode_backup(content)
    try:
        write_atomically(target, data)
    except OSError as error:
        raise Problem("Cannot write {file}: {cause}.", file=file, cause=error.strerror) from error
    remarks = [gap, None if as_csv else backup.size_warning(len(data))]
    return " ".join([f"Wrote {file}.", *(str(remark) for remark in remarks if remark)])


def import_file(folder: Path, file: Path) -> str:
    """Merge a backup in, and return what to tell the user."""
    try:
        content = backup.parse_backup(_read_whole(file))
    except Problem as problem:
        raise Problem("{file}: {cause}", file=file, cause=problem) from problem
    done = _with_library(folder, partial(merge_in, backup=content), must_write=True)
    return (
        f"Sessions: {done.added} added, {done.updated} updated, {done.unchanged} unchanged, "
        f"{done.copies} kept as copies."
    )


def _read_whole(file: Path) -> bytes:
    """Whatever export has written, of any size. Any other file is refused once it passes the limit."""
    with file.open("rb") as stream:
        opening = stream.read(len(backup.OPENING))
        if opening == backup.OPENING:
            return opening + stream.read()
        data = opening + stream.read(backup.MAX_BACKUP_BYTES)
    if len(data) > backup.MAX_BACKUP_BYTES:
        raise Problem(
            "The file is larger than {most} MB, and is not a backup as Palace wrote it.",
            most=backup.MAX_BACKUP_BYTES // 10**6,
        )
    return data


def _with_library(folder: Path, work: Callable[[Library], Awaitable[T]], *, must_write: bool) -> T:
    async def run(store: Store) -> T:
        library = await load_library(store, DirectDisk())
        try:
            return await work(library)
        finally:
            await library.close()

    with held_store(folder, must_write=must_write) as (store, _):
        return asyncio.run(run(store))
