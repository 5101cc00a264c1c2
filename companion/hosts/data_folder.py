"""A computer's data folder, as the commands use it: holding it, and exporting from it."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

from companion.app.exporting import backup_file, scores_file
from companion.app.groups import group_names
from companion.app.library.library import Library
from companion.app.library.opening import load_library
from companion.problems import Problem
from companion.scores.groups import Groups
from companion.scores.register import same_name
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


def export_file(folder: Path, file: Path, group: str | None = None, *, as_csv: bool) -> str:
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
    data, gap = with_library(folder, partial(_scores if as_csv else _backup, group), must_write=False)
    try:
        write_atomically(target, data)
    except OSError as error:
        raise Problem("Cannot write {file}: {cause}.", file=file, cause=error.strerror) from error
    remarks = [gap, None if as_csv else backup.size_warning(len(data))]
    return " ".join([f"Wrote {file}.", *(str(remark) for remark in remarks if remark)])


async def _scores(group: str | None, library: Library) -> tuple[bytes, Problem | None]:
    return await scores_file(library, ENGLISH, chosen_group(library.groups, group))


async def _backup(group: str | None, library: Library) -> tuple[bytes, Problem | None]:
    return await backup_file(library, chosen_group(library.groups, group) if group else None)


def group_called(groups: Groups, name: str) -> str | None:
    return next((id for id, own in group_names(ENGLISH, groups).items() if same_name(own, name)), None)


def chosen_group(groups: Groups, name: str | None) -> str:
    """An only group need not be named. Raises Problem."""
    names = ", ".join(group_names(ENGLISH, groups).values())
    if name is None and len(groups.registers) > 1:
        raise Problem("Say which group with --group: {names}.", names=names)
    id = groups.current if name is None else group_called(groups, name)
    if id is None:
        raise Problem("There is no group called “{name}”, only: {names}.", name=name, names=names)
    return id


def with_library(folder: Path, work: Callable[[Library], Awaitable[T]], *, must_write: bool) -> T:
    async def run(store: Store) -> T:
        library = await load_library(store, DirectDisk())
        try:
            return await work(library)
        finally:
            await library.close()

    with held_store(folder, must_write=must_write) as (store, _):
        return asyncio.run(run(store))
