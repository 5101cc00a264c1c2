"""A computer's data folder, as the commands use it: holding it, exporting from it and importing into it."""

import asyncio
import shlex
import sys
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from companion.app.backup_file import backup_file
from companion.app.groups import group_names, with_new_group
from companion.app.history import read_history
from companion.app.importing.choices import Choices, Question, Topic
from companion.app.library import Library
from companion.app.opening import load_library
from companion.app.restore import bring_back, gather, merge_in
from companion.app.spreadsheet import export_csv
from companion.problems import Problem
from companion.scores.calendar import local_time
from companion.scores.groups import Groups
from companion.scores.register import same_name
from companion.storage import backup
from companion.storage.atomic import write_atomically
from companion.storage.disk import DirectDisk
from companion.storage.lock import FolderClaim, sole_use
from companion.storage.store import Store
from companion.wording.imports import figures_text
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
    data, gap = _with_library(folder, partial(_scores if as_csv else _backup, group), must_write=False)
    try:
        write_atomically(target, data)
    except OSError as error:
        raise Problem("Cannot write {file}: {cause}.", file=file, cause=error.strerror) from error
    remarks = [gap, None if as_csv else backup.size_warning(len(data))]
    return " ".join([f"Wrote {file}.", *(str(remark) for remark in remarks if remark)])


async def _scores(group: str | None, library: Library) -> tuple[bytes, Problem | None]:
    content, gap = await gather(library)
    return export_csv(content._replace(groups=_showing(content.groups, group)), ENGLISH), gap


async def _backup(group: str | None, library: Library) -> tuple[bytes, Problem | None]:
    if group and not library.groups.find(group):
        _showing(library.groups, group)
        raise Problem("Give the group a name first, in the app under Settings.")
    return await backup_file(library, library.groups.find(group) if group else None)


def import_file(
    folder: Path, file: Path, group: str | None, answers: Mapping[Topic, str], *, revive: bool
) -> str:
    """Merge a backup in or import a sheet, and return what to tell the user."""
    try:
        data = _read_whole(file)
        content = backup.parse_backup(data) if backup.is_meant_as_backup(data) else None
        if content is None:
            return _with_library(folder, _sheet_import(data, group, answers), must_write=True)
        if group:
            raise Problem("A backup says which groups it holds, so it takes no --group.")
    except Question as question:
        flags = " or ".join(f"--{question.topic} {shlex.quote(one)}" for one in question.options)
        raise Problem(
            "{file}: {cause} Say so with {flags}.", file=file, cause=question, flags=flags
        ) from None
    except Problem as problem:
        raise Problem("{file}: {cause}", file=file, cause=problem) from problem
    done = _with_library(folder, partial(merge_in, backup=content), must_write=True)
    counts = (
        f"Sessions: {done.added} added, {done.updated} updated, {done.unchanged} unchanged, "
        f"{done.copies} kept as copies."
    )
    if done.put_away:
        counts += f" {done.put_away} had been deleted or moved there, and can be brought back from History."
    if done.left_out and revive:
        _with_library(folder, partial(bring_back, sessions=done.left_out), must_write=True)
        counts += f" {len(done.left_out)} had been deleted here, and came back."
    elif done.left_out:
        counts += f" {len(done.left_out)} had been deleted here, and would come back with --bring-back."
    return counts


def undo_last_import(folder: Path) -> str:
    from companion.app.importing.apply import undo_import

    _with_library(folder, undo_import, must_write=True)
    return "The last import of a sheet is undone."


def _sheet_import(
    data: bytes, group: str | None, answers: Mapping[Topic, str]
) -> Callable[[Library], Awaitable[str]]:
    """What is no table at all is refused here, before a data folder is made for it."""
    from companion.app.importing.apply import apply_plan
    from companion.app.importing.columns import lay_out
    from companion.app.importing.grid import read_grid
    from companion.app.importing.preview import preview_of

    sheet = lay_out(read_grid(data, answers.get("worksheet")), {})

    async def work(library: Library) -> str:
        is_new = group is not None and _group_called(library.groups, group) is None
        groups = with_new_group(library, group) if group and is_new else _showing(library.groups, group)
        history = [] if is_new else await read_history(library, group=groups.current)
        register, today = groups.registers[groups.current], local_time(library.stamps.now())
        preview = preview_of(sheet, Choices(answers), register, history, today)
        await apply_plan(library, preview.plan, groups)
        changes, *remarks = preview.summary(ENGLISH)
        for remark in remarks:
            print(f"palace: {remark}", file=sys.stderr)
        figures = [f"{one.name}: {figures_text(ENGLISH, *one[2:])}" for one in sorted(preview.lines)]
        return "\n".join([*[f"New group: {group}."] * is_new, changes, *figures])

    return work


def _group_called(groups: Groups, name: str) -> str | None:
    return next((id for id, own in group_names(ENGLISH, groups).items() if same_name(own, name)), None)


def _showing(groups: Groups, name: str | None) -> Groups:
    """With the group of that name as the current one. An only group need not be named."""
    names = ", ".join(group_names(ENGLISH, groups).values())
    if name is None and len(groups.registers) > 1:
        raise Problem("Say which group with --group: {names}.", names=names)
    id = groups.current if name is None else _group_called(groups, name)
    if id is None:
        raise Problem("There is no group called “{name}”, only: {names}.", name=name, names=names)
    return replace(groups, current=id)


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
