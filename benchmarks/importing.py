"""How an import and a restore grow with their size, on a computer."""

import asyncio
import time
import tracemalloc
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from openpyxl import Workbook

from benchmarks.figures import Figure
from companion.app.library.library import Library
from companion.app.library.opening import load_library
from companion.problems import Problem
from companion.referee import Rules
from companion.scores.groups import Groups
from companion.scores.register import Player, Register, RuleSet
from companion.storage.backup import Backup, encode_backup
from companion.storage.disk import DirectDisk
from companion.storage.store import Store
from tests.support.sheets import import_sheet, notebook, read, restore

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


def _again(rows: int) -> float:
    """Seconds for a sheet of undated sessions that is here already."""
    chance = Random(rows)
    sheet = "Ann,Bo,Cy\n" + "".join(f"5,{chance.randrange(5)},{chance.randrange(5)}\n" for _ in range(rows))
    once, twice = _seconds(partial(_imported, sheet, 1), partial(_imported, sheet, 2))
    return twice - once


async def _imported(sheet: str, times: int, library: Library) -> None:
    for _ in range(times):
        await import_sheet(library, sheet)


def _reading(rows: int, last_column: int = 3) -> float:
    """Seconds until a workbook is read or refused. `last_column` has a format and nothing else."""
    book, file = Workbook(), BytesIO()
    book.active.append(["Ann", "Bo"])
    for row in range(2, rows + 2):
        book.active.append([row % 5, 5])
        book.active.cell(row, last_column).number_format = "0.00"
    book.save(file)
    began = time.process_time()
    with suppress(Problem):
        read(file.getvalue())
    return time.process_time() - began


def measure() -> list[Figure]:
    many, few = (partial(import_sheet, source=notebook(rounds).encode()) for rounds in (50_000, 5_000))
    registers, plain = _seconds(_register_of(3_000), _register_of(1_000)), _reading(5_000)
    return [
        Figure("Importing 50,000 rounds, against 5,000", *_seconds(many, few), "s", "≤ 12×"),
        Figure("Memory for that", _megabytes(many), _megabytes(few), "MB", "≤ 12×"),
        Figure("Importing 400 undated rows again, against 100", _again(400), _again(100), "s", "about 4×"),
        Figure(
            "Reading 5,000 rows with column XFD formatted, against C",
            _reading(5_000, 16_384),
            plain,
            "s",
            "≤ 1.5×",
        ),
        Figure(
            "Refusing a workbook of 120,000 rows, against reading 5,000",
            _reading(120_000),
            plain,
            "s",
            "≤ 3 s",
        ),
        Figure("Restoring 3,000 players and rule sets, against 1,000", *registers, "s", "about 3×"),
    ]
