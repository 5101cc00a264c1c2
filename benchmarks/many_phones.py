"""A full table: how soon the last of 11 phones has a tap, and what 1,000 visits leave in memory.

The phones are websocket clients without a browser, so the times are the server's and not the drawing's.
"""

import asyncio
import statistics
import time
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.figures import Figure
from companion.app.library.opening import load_library
from companion.app.session.starting import start_session
from companion.referee import Rules
from companion.storage.disk import LocalDisk
from companion.storage.keys import Keys
from companion.storage.store import Store
from tests.browser.server import Server
from tests.support.wire import Wire, key_in

PLAYERS = 11
TAPS = 100
VISITS = 1000
WARM_UP_VISITS = 200
SESSION = "0123456789ab"
REST_SECONDS = 0.5
# Flet looks for expired pages every ten seconds.
SWEEP_SECONDS = 11


def measure() -> list[Figure]:
    with TemporaryDirectory() as folder:
        asyncio.run(_seat_the_players(Path(folder)))
        with Server(folder, "--lan") as server:
            return asyncio.run(_measure(server))


async def _seat_the_players(folder):
    library = await load_library(Store(folder), LocalDisk())
    start_session(library, SESSION, [f"Player {seat:02}" for seat in range(1, PLAYERS + 1)], Rules())
    await library.close()
    Keys(folder).invite(SESSION)


async def _measure(server):
    guest = Keys(server.data_dir).invitations[SESSION]
    async with AsyncExitStack() as table:
        host = await table.enter_async_context(
            Wire(server.url, key_in(server.url), route=f"/session/{SESSION}")
        )
        await host.tap("next")
        alone = await _tap_times([host])
        phones = [host]
        for seat in range(2, PLAYERS + 1):
            phones.append(await table.enter_async_context(Wire(server.url, guest)))
            await phones[-1].tap(f"take-seat-{seat}")
        together = await _tap_times(phones)
        # Phones of one size share most of a drawing.
        for number, phone in enumerate(phones):
            await phone.resize(360 + 7 * number, 640 + 25 * number)
        await host.tap("key-3")
        await host.tap("undo")
        unlike = await _tap_times(phones)
    seated = phones[-1].preferences
    before = await _memory_after(WARM_UP_VISITS, server, guest, seated)
    after = await _memory_after(VISITS, server, guest, seated)
    name = f"on the last of {PLAYERS} phones, p95, against one phone"
    return [
        Figure(f"Tap to the last update {name}", _p95(together), _p95(alone), "ms"),
        Figure(f"Tap to the last update {name}, all of different sizes", _p95(unlike), _p95(alone), "ms"),
        Figure(f"Server memory after {VISITS:,} visits, against before", after, before, "MB", "steady"),
    ]


async def _tap_times(phones):
    """Milliseconds from each of the host's taps until the last phone has the table and its motion."""
    for phone in phones:
        await phone.expect("turn", "Player 01")
    script = [(f"key-{rank}", seat) for seat, rank in enumerate("34567", 2)]
    script += [("undo", seat) for seat in range(5, 0, -1)]
    times = []
    for key, turn in script * (TAPS // len(script)):
        for phone in phones:
            phone.patched_at.clear()
        await phones[0].tap(key)
        tapped = time.perf_counter()
        # Reading one phone's screen would keep the others from their messages.
        await asyncio.sleep(REST_SECONDS)
        for phone in phones:
            await phone.expect(f"seat-{turn}", "to play")
        times.append(1000 * (max(phone.patched_at[-1] for phone in phones) - tapped))
    return times


async def _memory_after(visits, server, key, preferences):
    for _ in range(visits):
        async with Wire(server.url, key, preferences=preferences) as phone:
            await phone.expect("key-3")
    await asyncio.sleep(SWEEP_SECONDS)
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def _p95(times):
    return statistics.quantiles(times, n=20)[-1]
