"""What is on the screen is kept when the disk is full, slow, read-only or swapped."""

import asyncio
import csv
import errno
import io
import json
import os
import shutil
import threading
from contextlib import suppress

import pytest

from companion.app.exporting import backup_file, scores_file
from companion.app.importing.questions import ImportQuestion
from companion.app.importing.storing import Outdated
from companion.app.library import archive
from companion.app.library.history import read_history
from companion.app.library.opening import load_library
from companion.app.players import delete_player
from companion.app.rules.saved_sets import save_rule_set
from companion.app.session.starting import start_session
from companion.hosts.server import rescue
from companion.problems import Problem
from companion.referee import Rules
from companion.storage import schema
from companion.storage.backup import read_backup
from companion.storage.disk import LocalDisk
from companion.storage.lock import FolderClaim, sole_use
from companion.storage.store import Store
from companion.wording.translator import ENGLISH
from tests.support.evening import (
    NAMES,
    NEXT_FORMAT,
    THIS_FORMAT,
    FickleDisk,
    files,
    in_loop,
    lose,
    make_backup,
    make_csv,
    open_library,
    stamps,
)
from tests.support.sheets import TOTALS, counts, import_sheet, restore

SHORT = Rules(points_to_lose=1)


async def season(folder, finished=2, editor="a"):
    """Some finished sessions on disk, and a library that has only the open one, "going", in memory."""
    library = await open_library(folder, editor)
    for number in range(finished):
        lose(start_session(library, f"{editor}old{number}", NAMES, SHORT), 0)
    lose(start_session(library, "going", NAMES, Rules()), 1)
    assert await library.close()
    return await open_library(folder, editor * 2)


async def ids(library):
    return sorted(one.id for one in await read_history(library))


def points(game):
    return list(game.standings.points.values())


def notices(library):
    return " ".join(map(str, library.store.notices))


def no_space(*arguments):
    raise OSError(errno.ENOSPC, "No space left on device")


@in_loop
async def test_while_saves_fail_the_backup_and_the_csv_hold_what_is_on_the_screen(tmp_path):
    library = await season(tmp_path)
    library.disk.full = True
    lose(library.games["going"], 2)
    library.delete("aold0")
    assert not await library.writer.flush()
    data, gap = await backup_file(library)
    assert ([one.id for one in read_backup(data).sessions], gap) == (["aold1", "going"], None)
    assert await ids(library) == ["aold1", "going"]
    assert await library.find("aold0") is None
    *_, last = csv.reader(io.StringIO((await make_csv(library)).decode("utf-8-sig")))
    assert last[2:7] == ["2", "Kai", "", "1", "1"]


@in_loop
async def test_an_archive_that_cannot_be_read_is_named_and_the_rest_is_given(tmp_path, monkeypatch):
    library = await season(tmp_path)

    def failing(folder):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(os, "scandir", failing)
    assert await ids(library) == await ids(library) == ["going"]
    data, gap = await backup_file(library)
    assert [one.id for one in read_backup(data).sessions] == ["going"]
    assert str((await scores_file(library, ENGLISH, library.groups.current))[1]) == str(gap)
    assert str(gap) == notices(library) == "The finished sessions cannot be read: Input/output error."


@pytest.mark.parametrize("removed", ["", "open", "done"])
@in_loop
async def test_a_removed_folder_is_made_again_with_all_that_is_in_memory(tmp_path, removed):
    folder = tmp_path / "data"
    library = await season(folder, finished=1)
    await library.find("aold0")
    idle = start_session(library, "idle", NAMES, Rules())
    await library.writer.flush()
    shutil.rmtree(folder / removed)
    assert await ids(library) == ["aold0", "going", "idle"]
    assert len(read_backup(await make_backup(library)).sessions) == 3
    lose(library.games["going"], 2)
    assert await library.writer.flush()
    assert "removed or replaced" in notices(library)
    again = await open_library(folder, "b")
    assert (await ids(again), again.register) == (["aold0", "going", "idle"], library.register)
    assert (points(again.games["going"]), again.games["idle"].session) == ([0, 1, 1], idle.session)


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let a folder in use be moved")
@in_loop
async def test_a_folder_replaced_by_a_copy_stays_ours_and_neither_version_is_lost(tmp_path):
    folder = tmp_path / "data"
    await season(folder)
    copy = await open_library(shutil.copytree(folder, tmp_path / "copy"), "b")
    lose(copy.games["going"], 0)
    start_session(copy, "theirs", ["Liv", "Moa"], Rules())
    await copy.close()
    with sole_use(folder) as claim:
        library = await load_library(Store(folder, claim=claim), LocalDisk(), stamps("c"))
        folder.rename(tmp_path / "moved")
        (tmp_path / "copy").rename(folder)
        with pytest.raises(Problem, match="Another palace"), sole_use(folder):
            pass
        lose(library.games["going"], 2)
        assert await library.close()
        assert claim.holds()
    again = await open_library(folder, "d")
    assert sorted(map(points, again.open_games())) == [[0, 0], [0, 1, 1], [1, 1, 0]]
    assert points(again.games["going"]) == [0, 1, 1]
    assert again.register.find("Moa")


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let a folder in use be moved")
@in_loop
async def test_nothing_is_written_into_a_folder_that_another_process_has_taken(tmp_path):
    folder = tmp_path / "data"
    await season(folder)
    with sole_use(folder) as claim:
        library = await load_library(Store(folder, claim=claim), FickleDisk(), stamps("c"))
        # Locked under another path, as by a process with another temporary folder.
        theirs = FolderClaim(shutil.copytree(folder, tmp_path / "copy"))
        theirs.take()
        shutil.rmtree(folder)
        stored = files((tmp_path / "copy").rename(folder))
        lose(library.games["going"], 2)
        assert not await library.writer.flush()
        assert (files(folder), library.writer.failure) == (stored, "Another palace is using the data folder")
        theirs.release()
        assert await library.close()
    assert points((await open_library(folder)).games["going"]) == [0, 1, 1]


@pytest.mark.parametrize("reader", ["history", "backup", "restore"])
@in_loop
async def test_a_tap_is_saved_while_the_archive_is_being_read(tmp_path, monkeypatch, reader):
    data = await make_backup(await season(tmp_path))
    library = await load_library(Store(tmp_path), LocalDisk(), stamps("b"))
    reading, may_go_on, content = threading.Event(), threading.Event(), schema._content

    def slow(document):
        reading.set()
        assert may_go_on.wait(20)
        return content(document)

    with monkeypatch.context() as patch:
        patch.setattr(schema, "_content", slow)
        work = {"history": read_history, "backup": make_backup, "restore": lambda one: restore(one, data)}
        task = asyncio.create_task(work[reader](library))
        await asyncio.to_thread(reading.wait, 20)
        lose(library.games["going"], 2)
        assert await library.writer.flush()
        assert not task.done()
        may_go_on.set()
        await task
    assert points((await open_library(tmp_path)).games["going"]) == [0, 1, 1]


@in_loop
async def test_play_goes_on_at_every_moment_of_a_restore(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.app.importing.storing._WRITTEN_TOGETHER", 1)
    await season(tmp_path / "here", finished=0)
    there = await open_library(shutil.copytree(tmp_path / "here", tmp_path / "there"), "b")
    lose(there.games["going"], 0)
    lose(start_session(there, "theirs", NAMES, SHORT), 0)
    data = await make_backup(there)
    for moment in range(1000):
        folder = shutil.copytree(tmp_path / "here", tmp_path / str(moment))
        library = await open_library(folder, "c")
        restoring = asyncio.create_task(restore(library, data))
        for _ in range(moment):
            await asyncio.sleep(0)
        was_done = restoring.done()
        lose(library.games["going"], 2)
        # What was shown no longer holds, so it is shown and asked again.
        with suppress(Outdated, ImportQuestion):
            await restoring
        await restore(library, data, overlap="add")
        assert await library.close()
        again = await open_library(folder, "d")
        assert sorted(map(points, again.open_games())) in ([[0, 1, 1], [1, 1, 0]], [[1, 1, 1]])
        assert await again.find("theirs")
        if was_done:
            break
    assert 10 < moment < 999


@in_loop
async def test_a_restore_cut_short_shows_whole_and_never_brings_back_what_is_deleted(tmp_path, monkeypatch):
    there = await season(tmp_path / "there", editor="b")
    library = await season(tmp_path / "here")
    await restore(there, await make_backup(library))
    data = await make_backup(there)
    with monkeypatch.context() as patch:
        patch.setattr(Store, "write_session", no_space)
        with pytest.raises(Problem, match="cut short: No space"):
            await restore(library, data)
        whole = await ids(library)
        assert {"aold0", "aold1", "bold0", "bold1", "going"} == set(whole)
        library.delete("aold0")
        library.delete("bold0")
        assert not await library.close()
        left = [id for id in whole if id not in ("aold0", "bold0")]
        still_full = await open_library(tmp_path / "here", "c")
        assert sorted(one.id for one in read_backup(await make_backup(still_full)).sessions) == left
        assert not await still_full.close()
    assert await (await open_library(tmp_path / "here", "d")).close()
    assert [name for name in files(tmp_path / "here") if name.startswith("import")] == ["import.undo"]
    assert await ids(await open_library(tmp_path / "here", "e")) == left


@in_loop
async def test_a_restore_cut_short_does_not_bring_back_a_deleted_rule_set_or_player(tmp_path, monkeypatch):
    there, library = await season(tmp_path / "there", editor="b"), await season(tmp_path / "here")
    save_rule_set(there, "theirs", "Pub", SHORT)
    save_rule_set(library, "ours", "Pub", SHORT)
    data = await make_backup(there)
    with monkeypatch.context() as patch:
        patch.setattr(Store, "write_session", no_space)
        with pytest.raises(Problem, match="cut short"):
            await restore(library, data)
        save_rule_set(library, "ours", "Pub", SHORT, deleted=True)
        delete_player(library, library.register.find("Kai"))
        await library.close()
    register = (await open_library(tmp_path / "here", "c")).register
    assert (register.active_rule_sets, register.find("Kai")) == ({}, None)


@in_loop
async def test_an_unfinished_restore_that_is_newer_stays_and_a_damaged_one_is_set_aside(tmp_path):
    data, pending = await make_backup(await season(tmp_path)), tmp_path / "import.pending"
    pending.write_bytes(newer := data.replace(THIS_FORMAT, NEXT_FORMAT))
    library = await open_library(tmp_path, "b")
    with pytest.raises(Problem, match="earlier import"):
        await import_sheet(library, TOTALS)
    assert (pending.read_bytes(), "newer version" in notices(library)) == (newer, True)
    pending.write_bytes(data[:-9])
    library = await open_library(tmp_path, "c")
    assert "Import that file again" in notices(library)
    assert (await restore(library, data)).changes_nothing
    assert files(tmp_path)["import.pending.damaged-1"] == data[:-9]


@in_loop
async def test_reading_changes_no_file_and_a_save_keeps_the_damaged_one(tmp_path):
    await season(tmp_path)
    (tmp_path / "open/going.json").write_text("{")
    store, stored = Store(tmp_path), files(tmp_path)
    (session,) = store.open_sessions()
    assert files(tmp_path) == stored
    store.write_session(session, False)
    assert files(tmp_path)["open/going.json.damaged-1"] == b"{"


@in_loop
async def test_history_reads_a_file_again_only_when_it_has_changed(tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "MOST_KEPT", 3)
    library, read, outline = await season(tmp_path, finished=4), [], schema.read_outline
    for number in range(4):
        os.utime(tmp_path / f"done/aold{number}.json", (0, number))
    monkeypatch.setattr(schema, "read_outline", lambda found: read.append(found["id"]) or outline(found))
    first, _ = await asyncio.gather(read_history(library), read_history(library))
    assert read == ["aold3", "aold2", "aold1", "aold0", "aold0"]
    read.clear()
    assert (await read_history(library), read) == (first, ["aold0"])
    file = tmp_path / "done/aold3.json"
    file.write_bytes(file.read_bytes().replace(b'"cursor":3', b'"cursor":2'))
    for removed in tmp_path.glob("done/aold2.*"):
        removed.unlink()
    rounds = {one.id: len(one.standings.rounds) for one in await read_history(library)}
    assert (rounds, read[1:]) == ({"going": 1, "aold3": 0, "aold1": 1, "aold0": 1}, ["aold3", "aold0"])


@in_loop
async def test_a_rescue_goes_to_the_first_place_that_takes_it_and_else_to_the_terminal(tmp_path):
    library = await season(tmp_path / "data")
    library.disk.full = True
    lose(library.games["going"], 2)
    assert not await library.close()
    said = rescue(library, [lambda: tmp_path / "missing", lambda: tmp_path])
    (file,) = tmp_path.glob("palace-rescue-*.json")
    assert "No space left" in said and f"palace import {file.as_posix()}" in said
    printed = rescue(library, [no_space]).splitlines()[-1]
    assert json.loads(printed) == json.loads(file.read_bytes())
    again = await open_library(tmp_path / "data", "b")
    assert counts(await restore(again, file.read_bytes())) == (0, 1)
    assert points(again.games["going"]) == [0, 1, 1]
