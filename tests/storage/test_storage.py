"""The data folder under a library: saving, failing to save, and damaged files."""

import asyncio
import errno
import threading
from itertools import product
from pathlib import Path

import pytest
from tinydb import TinyDB

from companion.app.library import writer
from companion.app.library.history import read_history
from companion.app.session.commands import Redo, Undo
from companion.app.session.starting import start_session
from companion.problems import Problem
from companion.referee import Rules
from companion.storage import atomic
from companion.storage.disk import LocalDisk
from companion.storage.migration import FORMAT
from companion.storage.store import Store
from tests.support.evening import (
    HOST,
    NAMES,
    NEXT_FORMAT,
    THIS_FORMAT,
    deal,
    enter,
    files,
    in_loop,
    lose,
    open_library,
)

SHORT = Rules(points_to_lose=1)


async def two_sessions(folder):
    library = await open_library(folder)
    for id in ("one", "two"):
        game = start_session(library, id, NAMES, Rules())
        deal(game)
        enter(game, "Ida: 5; Jon: 7")
    await library.close()
    return library


def notices(library):
    return " ".join(map(str, library.store.notices))


@in_loop
async def test_a_restart_comes_back_to_the_same_turn_with_its_redo_and_any_name(tmp_path):
    library = await open_library(tmp_path)
    names = ['=1+1, "Jr" #1', "小明 👩‍👩‍👧", "../{name}"]
    game = start_session(library, "one", names, Rules(low=7), "Hytta")
    deal(game)
    lose(game, 0)
    game.submit(HOST, Undo())
    assert await library.writer.flush()
    again = await open_library(tmp_path)
    assert (again.games["one"].session, again.games["one"].table) == (game.session, game.table)
    assert [player.name for player in again.register.players.values()] == names
    assert (again.register, notices(again)) == (library.register, "")


@in_loop
async def test_a_tap_is_a_tinydb_write_that_reads_nothing_and_leaves_the_archive_alone(tmp_path, monkeypatch):
    await two_sessions(tmp_path)
    library = await open_library(tmp_path)
    with monkeypatch.context() as patch:
        patch.delattr(Path, "read_bytes")
        enter(library.games["one"], "Kai: 8")
        assert await library.writer.flush()
    with TinyDB(tmp_path / "open/one.json") as plain:
        (document,) = plain.table("palace").all()
    assert (document["format"], document["steps"][-1][-4:], library.disk.archive_jobs) == (FORMAT, "3: 8", 0)


@in_loop
async def test_a_session_moves_to_the_archive_when_it_ends_and_back_on_undo(tmp_path):
    library = await open_library(tmp_path)
    lose(start_session(library, "one", NAMES, SHORT), 0)
    await library.close()
    assert [*tmp_path.glob("*/*.json")] == [tmp_path / "done/one.json"]
    library = await open_library(tmp_path)
    assert library.open_games() == []
    assert [outline.standings.loser for outline in await read_history(library)] == [
        library.register.find("Ida")
    ]
    (await library.find("one")).submit(HOST, Undo())
    await library.close()
    assert [*tmp_path.glob("*/*.json")] == [tmp_path / "open/one.json"]
    assert await library.find("../open/one") is None


@in_loop
async def test_a_move_between_folders_that_half_failed_leaves_no_stale_copy(tmp_path, monkeypatch):
    library = await open_library(tmp_path)
    game = start_session(library, "one", NAMES, SHORT)
    lose(game, 0)
    await library.writer.flush()
    with monkeypatch.context() as patch:
        patch.setattr(Store, "remove_session", refuse)
        game.submit(HOST, Undo())
        assert not await library.writer.flush()
    game.submit(HOST, Redo())
    assert await library.writer.flush()
    assert (await (await open_library(tmp_path)).find("one")).session == game.session


def refuse(*arguments):
    raise OSError(errno.ENOSPC, "No space left on device")


@in_loop
async def test_a_failed_save_is_shown_harms_nothing_and_is_retried(tmp_path, monkeypatch):
    await two_sessions(tmp_path)
    library, stored, shown = await open_library(tmp_path), files(tmp_path), []
    library.listeners.add(lambda game, change: game or shown.append(library.writer.failure))
    monkeypatch.setattr(writer, "RETRY_SECONDS", 0.01)
    with monkeypatch.context() as patch:
        patch.setattr(atomic.os, "fsync", refuse)
        enter(library.games["one"], "Kai: 8")
        assert not await library.writer.flush()
        enter(library.games["one"], "Ida: 9")
        assert not await library.writer.flush()
        assert files(tmp_path) == stored
    async with asyncio.timeout(10):
        while library.writer.failure:
            await asyncio.sleep(0.01)
    assert shown == ["No space left on device", None]
    assert (await open_library(tmp_path)).games["one"].session == library.games["one"].session


@in_loop
async def test_an_entry_is_saved_even_if_a_screen_fails_to_show_it(tmp_path):
    await two_sessions(tmp_path)
    library = await open_library(tmp_path)
    library.listeners.add(refuse)
    with pytest.raises(OSError):
        enter(library.games["one"], "Kai: 8")
    assert await library.writer.flush()
    assert (await open_library(tmp_path)).games["one"].session == library.games["one"].session


@in_loop
async def test_a_cancelled_job_ends_before_the_next_can_start():
    release = threading.Event()
    task = asyncio.create_task(LocalDisk().run(lambda: release.wait(10)))
    await asyncio.sleep(0)
    task.cancel()
    done, _ = await asyncio.wait([task], timeout=0.05)
    release.set()
    await asyncio.wait([task])
    assert not done
    assert task.cancelled()


DAMAGE = {
    "empty": lambda good: b"",
    "cut off": lambda good: good[:-20],
    "zeroed": lambda good: bytes(len(good)),
    "not UTF-8": lambda good: good[:50] + b"\xff" + good[50:],
    "an empty database": lambda good: b"{}",
    "other JSON": lambda good: b'{"palace": [1]}',
    "nested without end": lambda good: b"[" * 100_000,
    "no format": lambda good: good.replace(THIS_FORMAT + b",", b""),
    "a changed letter in a key": lambda good: good.replace(b'"title"', b'"tatle"', 1),
    "a changed letter in the rules": lambda good: good.replace(b'"classic"', b'"clessic"', 1),
    "a misspelt key": lambda good: good.replace(b'"name":"Ida"', b'"nam":"Ida"', 1),
    "rules that cannot be played": lambda good: good.replace(b'"classic"', b'"classic, low=7, low=8"', 1),
    "a wrong value": lambda good: good.replace(b'"Ida"', b"null"),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("name", ["open/one.json", "register.json"])
@in_loop
async def test_a_damaged_file_is_set_aside_and_its_last_good_copy_used(tmp_path, name, damage):
    before, file = await two_sessions(tmp_path), tmp_path / name
    good = file.read_bytes()
    file.write_bytes(DAMAGE[damage](good))
    library = await open_library(tmp_path)
    assert (library.games["one"].session, library.register) == (before.games["one"].session, before.register)
    assert f"{file.name} was damaged" in notices(library)
    assert (files(tmp_path)[name], files(tmp_path)[f"{name}.damaged-1"]) == (good, DAMAGE[damage](good))


@in_loop
async def test_with_no_good_copy_the_other_sessions_open_and_nothing_is_overwritten(tmp_path):
    await two_sessions(tmp_path)
    for name in ("one.json", "one.json.bak", "one.json.damaged-1"):
        (tmp_path / "open" / name).write_text(name)
    library = await open_library(tmp_path)
    assert list(library.games) == ["two"]
    assert "set aside as one.json.damaged-2" in notices(library)
    assert {b"one.json", b"one.json.bak", b"one.json.damaged-1"} <= {*files(tmp_path).values()}


NEWER = {
    "format": (THIS_FORMAT, NEXT_FORMAT),
    "option": (b'"classic"', b'"classic, mercy=yes"'),
    "value": (b'"classic"', b'"classic, jokers=mirror"'),
    "twist": (b'"classic"', b'{"line":"classic","own":[],"twists":["cards=7 pile=halved"]}'),
    "preset": (b'"classic"', b'"swedish"'),
    "field": (b'"name":"Ida"', b'"name":"Ida","photo":null'),
    "key": (THIS_FORMAT, THIS_FORMAT + b',"more":0'),
}


@pytest.mark.parametrize(
    ("name", "change"),
    [
        *product(["open/one.json", "register.json"], NEWER.values()),
        ("open/one.json", (b'"steps":[', b'"steps":[{"kind":"toast"},')),
    ],
)
@in_loop
async def test_a_file_from_a_newer_version_is_left_untouched(tmp_path, name, change):
    await two_sessions(tmp_path)
    file = tmp_path / name
    newer = file.read_bytes().replace(*change)
    file.write_bytes(newer)
    library = await open_library(tmp_path, "b")
    assert f"{file.name} is from a newer version" in notices(library)
    enter(library.games["two"], "Kai: 8")
    start_session(library, "three", ["Liv", "Moa"], Rules())
    library.delete("one")
    assert await library.writer.flush()
    assert file.read_bytes() == newer


@in_loop
async def test_a_deleted_session_stays_deleted(tmp_path):
    library = await two_sessions(tmp_path)
    game = library.games["one"]
    enter(game, "Kai: 8")
    library.delete("one")
    with pytest.raises(Problem, match="deleted"):
        enter(game, "Ida: 9")
    await library.close()
    assert [outline.id for outline in await read_history(await open_library(tmp_path))] == ["two"]


@in_loop
async def test_a_start_that_is_refused_remembers_nobody(tmp_path):
    library = await open_library(tmp_path)
    for names in (["Ida", "I DA"], ["Ida", ""]):
        with pytest.raises(Problem):
            start_session(library, "one", names, Rules())
    assert (library.games, library.register.players) == ({}, {})
