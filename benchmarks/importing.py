"""How an import and a restore grow with their size, on a computer."""

import asyncio
import time
import tracemalloc
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure
from companion.app.library import Library
from companion.app.opening import load_library
from companion.referee import Rules
from companion.scores.groups import Groups
from companion.scores.register import Player, Register, RuleSet
from companion.storage.backup import Backup, encode_backup
from companion.storage.disk import DirectDisk
from companion.storage.store import Store
from tests.support.sheets import import_sheet, notebook, restore

Work = Callable[[Library], Awaitable[object]]
_TIMES = 3


async def _on_an_empty_phone(work: Work) -> float:
    """Seconds of processor time, as waiting for the disk differs more between runs than sizes do."""
    with TemporaryDirectory() as folder:
        library = await load_library(Store(Path(folder)), DirectDisk())
        began = time.process_time()
        await work(library)
        await library.close()
        return time.process_time() - began


def _seconds(*works: Work) -> list[float]:
    runs = [[asyncio.run(_on_an_empty_phone(work)) for work in works] for _ in range(_TIMES)]
    return [min(own) for own in zip(*runs, strict=True)]


def _megabytes(work: Work) -> float:
    tracemalloc.start()
    asyncio.run(_on_an_empty_phone(work))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def _register_of(count: int) -> Work:
    players = {f"p{number}": Player(name=f"Player {number}") for number in range(count)}
    rule_sets = {f"r{number}": RuleSet(name=f"Rules {number}", rules=Rules()) for number in range(count)}
    groups = Groups({"club": Register(players=players, rule_sets=rule_sets)}, "club")
    return partial(restore, data=encode_backup(Backup(groups, [])))


def measure() -> list[Figure]:
    many, few = (partial(import_sheet, source=notebook(rounds).encode()) for rounds in (50_000, 5_000))
    registers = _seconds(_register_of(3_000), _register_of(1_000))
    return [
        Figure("Importing 50,000 rounds, against 5,000", *_seconds(many, few), "s", "≤ 12×"),
        Figure("Memory for that", _megabytes(many), _megabytes(few), "MB", "≤ 12×"),
        Figure("Restoring 3,000 players and rule sets, against 1,000", *registers, "s", "about 3×"),
    ]
