"""Serves the app to browsers."""

import asyncio
import gc
import json
import secrets
import shlex
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Awaitable, Callable, Iterable
from contextlib import AsyncExitStack, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from tempfile import gettempdir

import flet as ft
import uvicorn

from companion.app.host import Host
from companion.app.library.archive import MOST_KEPT
from companion.app.library.history import read_history
from companion.app.library.library import Library
from companion.app.library.opening import load_library
from companion.hosts.address import Address, announce
from companion.hosts.gate import Gate
from companion.hosts.invitations import ServedInvitations
from companion.hosts.site import Site
from companion.hosts.sockets import MAX_OWNER_BYTES, converse, current_access
from companion.hosts.transfers import Downloads, Uploads
from companion.hosts.workarounds.flet_server import flet_sessions, new_event_loop, number_controls_afresh
from companion.storage.atomic import write_atomically
from companion.storage.backup import MAX_BACKUP_BYTES, Backup, encode_backup
from companion.storage.disk import LocalDisk
from companion.storage.keys import Keys
from companion.storage.lock import FolderClaim
from companion.storage.store import Store
from companion.views.attach import attach

PLACES: tuple[Callable[[], Path | str], ...] = (Path.home, Path.cwd, gettempdir)


def rescue(library: Library, places: Iterable[Callable[[], Path | str]] = PLACES) -> str:
    """Back up what is in memory to the first place that takes it. Returns what to tell the user."""
    data = encode_backup(Backup(library.groups, list(library.memory.sessions().values())))
    name = f"palace-rescue-{datetime.now():%Y-%m-%d-%H%M}-{secrets.token_hex(2)}.json"
    folder = library.store.root
    trouble = f"The last changes could not be saved in {folder}: {library.writer.failure}."
    for place in places:
        with suppress(OSError, RuntimeError):  # Path.home raises RuntimeError where there is none.
            file = Path(place(), name)
            write_atomically(file, data, private=True)
            command = shlex.join(["palace", "import", file.as_posix(), "--data", folder.as_posix()])
            return f"{trouble}\nThey are rescued in {file}\nOnce the folder can be written, run:\n{command}"
    # ASCII, as the terminal may not show every name.
    text = json.dumps(json.loads(data), separators=(",", ":"))
    return (
        f"{trouble}\nNo other folder would take them. Copy the next line into a file, "
        f"and give that to “palace import”:\n{text}"
    )


def serve(store: Store, claim: FolderClaim, address: Address, *, open_browser: bool) -> bool:
    """Run until stopped. False if the last changes could not be saved in the data folder."""
    keys = Keys(store.root)
    claim.on_renewed = keys.save_again
    if keys.notice:
        print(f"palace: {keys.notice}", file=sys.stderr)
    saved = True

    async def close(library: Library) -> None:
        nonlocal saved
        saved = await library.close()
        if not saved:
            print(f"palace: {rescue(library)}", file=sys.stderr, flush=True)

    def ready() -> None:
        announce(address, keys.owner, store.root)
        if open_browser:
            # Some browsers' launchers do not return until the browser is closed.
            threading.Thread(target=webbrowser.open, args=[address.here(keys.owner)], daemon=True).start()

    # A redraw makes thousands of objects. Left as it is, the collector stalls all phones to walk the modules.
    gc.freeze()
    gc.set_threshold(10_000, 2, 1)
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(_run(store, keys, address, ready, close))
    return saved


async def _run(
    store: Store,
    keys: Keys,
    address: Address,
    ready: Callable[[], None],
    close: Callable[[Library], Awaitable[None]],
) -> None:
    number_controls_afresh()
    library = await load_library(store, LocalDisk())
    uploads, downloads = Uploads(MAX_BACKUP_BYTES), Downloads()
    host = Host(
        invitations=ServedInvitations(keys, address, library.changed),
        expect_upload=uploads.expect,
        offer_file=downloads.offer,
    )

    async def main(page: ft.Page) -> None:
        await attach(page, library, host, current_access.get)

    gate = Gate(keys, address.port, Site(), partial(converse, main), uploads.receive, downloads.send)
    server = WebServer(gate, ready, partial(close, library))
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        # Closing the terminal saves the last changes, as Ctrl+C does.
        signal.signal(signal.SIGHUP, lambda *_: setattr(server, "should_exit", True))
    # Read while the browser starts, so that History and the season are ready at the first tap.
    reading_ahead = asyncio.create_task(read_history(library, MOST_KEPT))
    try:
        await server.serve([address.socket])
    finally:
        reading_ahead.cancel()


class WebServer(uvicorn.Server):
    """Calls `ready` once it listens, and `close` once the last phone is gone."""

    def __init__(self, gate: Gate, ready: Callable[[], None], close: Callable[[], Awaitable[None]]) -> None:
        config = uvicorn.Config(
            gate,
            interface="asgi3",
            lifespan="off",
            ws="websockets-sansio",
            # Above the gate's own limits, which refuse more gracefully.
            ws_max_size=2 * MAX_OWNER_BYTES,
            ws_per_message_deflate=False,
            # A phone that left without a word frees its place within half a minute.
            ws_ping_interval=10,
            ws_ping_timeout=20,
            timeout_graceful_shutdown=5,
            server_header=False,
            # The access log, and the websocket lines at level "info", would show keys.
            access_log=False,
            log_level="error",
        )
        super().__init__(config)
        self._ready = ready
        self._close = close
        self._running = AsyncExitStack()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await self._running.enter_async_context(flet_sessions())
        self._running.push_async_callback(self._close)
        await super().startup(sockets)
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn raises the signal again when `serve` returns, so the last entries are saved here.
        async with self._running:
            await super().shutdown(sockets)
