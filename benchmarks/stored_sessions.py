"""Saving a tap and loading Home with 1,000 stored sessions, against 10, and a tap during long work."""

import asyncio
import json
import os
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure
from companion.app.library.history import read_history
from companion.app.library.library import Library
from companion.app.library.opening import load_library
from companion.app.session.commands import Enter, ScoreRound, StartRound
from companion.app.session.game import Game
from companion.referee import Rules, SetDirection
from companion.scores.groups import Groups
from companion.scores.register import Register
from companion.storage import schema
from companion.storage.atomic import spare_of
from companion.storage.backup import Backup, encode_backup
from companion.storage.disk import LocalDisk
from companion.storage.store import Store
from tests.support.evening import HOST, deal, new_game, stored_sessions
from tests.support.real_table import RealTable
from tests.support.sheets import restore

NAMES = ("Ida", "Jon", "Kai", "Liv")
FEW, MANY = 10, 1_000
_DIFFERENT_EVENINGS = 5
_BETWEEN_TAPS = 0.05


def evening(seed: int, rounds: int | None = None) -> Game:
    """Four players referee every round, until one has five points or `rounds` are played."""
    rng, game = Random(seed), new_game(Rules(), NAMES)
    players = game.standings.playing
    while not game.standings.over and len(game.standings.rounds) != rounds:
        real = RealTable(Rules(), len(players), rng)
        game.submit(HOST, StartRound(game.standings.next_dealer, players[real.turn]))
        for made in real.moves():
            game.submit(HOST, Enter((made.entry,)))
        game.submit(HOST, ScoreRound(players[real.seated[0]]))
    return game


def fill(folder: Path, sessions: int) -> None:
    """Put so many finished evenings, and their players, into a data folder."""
    store, register = Store(folder), Register()
    for name in NAMES:
        register = register.with_new_player(name.lower(), name, 0)
    store.write_register(Groups({"club": register}, "club"))
    evenings = [evening(seed) for seed in range(min(sessions, _DIFFERENT_EVENINGS))]
    texts = [
        json.dumps({"palace": {"1": schema.session_document(game.session)}}, separators=(",", ":"))
        for game in evenings
    ]
    for number in range(sessions):
        # Each gets ids of its own. The store is bypassed only to spare a thousand waits for the disk.
        text = texts[number % len(texts)].replace('"evening"', f'"s{number}"')
        text = text.replace('"round":"', f'"round":"s{number}')
        played_at = 1_700_000_000 - number * 86_400
        text = text.replace('"at":0,', f'"at":{played_at},')
        file = folder / "done" / f"s{number}.json"
        for path in (file, spare_of(file)):
            path.write_text(text, encoding="utf-8")
            os.utime(path, (played_at, played_at))


def backup_of(folder: Path) -> bytes:
    """A data folder as a backup file."""
    store = Store(folder)
    return encode_backup(Backup(store.read_register(), stored_sessions(store)))


async def _home(folder: Path) -> Library:
    library = await load_library(Store(folder), LocalDisk())
    assert len(library.open_games()) == 1
    return library


async def _tap(library: Library) -> None:
    library.open_games()[0].submit(HOST, Enter((SetDirection(True),)))
    assert await library.writer.flush()


async def _medians(jobs: list[Callable[[], Awaitable[object]]], times: int) -> list[float]:
    """Milliseconds for each job. They take turns, so that a busy machine slows them alike."""
    spent: list[list[float]] = [[] for _ in jobs]
    for _ in range(times):
        for job, own in zip(jobs, spent, strict=True):
            start = time.perf_counter()
            await job()
            own.append((time.perf_counter() - start) * 1000)
    return [median(own) for own in spent]


async def _slowest_tap(library: Library, work: Awaitable[object]) -> float:
    """Milliseconds from when a tap is due until it is saved, at worst, while the work goes on."""
    task, slowest = asyncio.ensure_future(work), 0.0
    while not task.done():
        due = time.perf_counter() + _BETWEEN_TAPS
        await asyncio.sleep(_BETWEEN_TAPS)
        await _tap(library)
        slowest = max(slowest, time.perf_counter() - due)
    await task
    return slowest * 1000


async def _measure(folders: list[Path]) -> list[Figure]:
    in_play = evening(0, rounds=6)
    deal(in_play)
    for folder, sessions in zip(folders, (MANY, FEW), strict=True):
        fill(folder, sessions)
        Store(folder).write_session(in_play.session, finished=False)
    libraries = [await _home(folder) for folder in folders]
    home = await _medians([partial(_home, folder) for folder in folders], 100)
    tap = await _medians([partial(_tap, library) for library in libraries], 100)
    many, few = libraries
    quiet = await _slowest_tap(many, asyncio.sleep(2))
    reading = await _slowest_tap(many, read_history(many))
    restoring = await _slowest_tap(few, restore(few, backup_of(folders[0])))
    for library in libraries:
        await library.close()
    return [
        Figure("Saving a tap with 1,000 sessions stored, against 10", *tap, "ms", "≤ 1.2×"),
        Figure("Loading Home with 1,000 sessions stored, against 10", *home, "ms", "≤ 1.2×"),
        Figure("Slowest save while 1,000 sessions are read, against none", reading, quiet, "ms", "< 0.5 s"),
        Figure(
            "Slowest save while 1,000 sessions are restored, against none", restoring, quiet, "ms", "< 0.5 s"
        ),
    ]


def measure() -> list[Figure]:
    with TemporaryDirectory() as many, TemporaryDirectory() as few:
        return asyncio.run(_measure([Path(many), Path(few)]))
