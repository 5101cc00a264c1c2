"""From a tap on That's our rule to its offers, in the offline app, against a tap on a rank."""

import asyncio
import tempfile
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.figures import Figure
from benchmarks.stored_sessions import backup_of
from benchmarks.tapping import NAMES, offline_sites, restored, timed_tap
from companion.app.session.commands import Enter, StartRound
from companion.app.session.starting import start_session
from companion.referee import Card, Rules, SetPile
from tests.browser.phone import Phone, launch
from tests.support.evening import HOST, open_library
from tests.support.real_table import RealTable

TURNS, TRIES = 60, 20


async def _prepare(folder: Path) -> None:
    """A round that has gone on long enough for every offer to be held against it, with a king on top."""
    library, real = await open_library(folder), RealTable(Rules(), len(NAMES), Random(3))
    game = start_session(library, "bench", NAMES, Rules())
    game.submit(HOST, StartRound(game.standings.playing[-1], game.standings.playing[real.turn]))
    for made in real.moves(TURNS):
        game.submit(HOST, Enter((made.entry,)))
    game.submit(HOST, Enter((SetPile((Card(13),)),)))
    await library.close()


def _taps(phone: Phone) -> Iterator[tuple[float, float]]:
    for rank in cycle("3456789"):
        timed_tap(phone, f"key-{rank}", timed=False)
        offers = timed_tap(phone, "our-rule", watched="offer-1")
        timed_tap(phone, "back", timed=False)
        yield offers, timed_tap(phone, "key-A")
        timed_tap(phone, "undo", timed=False)


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        asyncio.run(_prepare(scratch / "data"))
        (backup := scratch / "backup.json").write_bytes(backup_of(scratch / "data"))
        with offline_sites(scratch) as host, sync_playwright() as playwright, launch(playwright) as browser:
            first, *later = islice(_taps(restored(browser, host, backup)), 1 + TRIES)
    offers, plain = map(median, zip(*later, strict=True))
    return [
        Figure("That's our rule to its offers, offline", offers, plain, "ms", "≤ 3×"),
        Figure("The same, the first time after a start", first[0], plain, "ms"),
    ]
