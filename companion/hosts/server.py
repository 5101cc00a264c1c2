"""Serves the app to browsers."""

import asyncio
import gc
import socket
import sys
import threading
import webbrowser
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import flet as ft
import uvicorn
from flet_web.fastapi import app_manager

from companion.app.host import Host
from companion.app.library import Library
from companion.hosts.address import Address
from companion.hosts.gate import Gate
from companion.hosts.invitations import ServedInvitations
from companion.hosts.site import Site
from companion.hosts.sockets import MAX_OWNER_BYTES, converse, current_access, number_controls_afresh
from companion.hosts.terminal import announce
from companion.hosts.uploads import Uploads
from companion.storage.backup import MAX_BACKUP_BYTES
from companion.storage.disk import LocalDisk
from companion.storage.keys import Keys
from companion.storage.store import Store
from companion.views.attach import attach


def serve(store: Store, address: Address, *, open_browser: bool) -> None:
    """Run until stopped. The caller holds the folder's lock."""
    keys = Keys(store.root)
    if keys.notice:
        print(f"palace: {keys.notice}", file=sys.stderr)

    def ready() -> None:
        announce(address, keys.owner, store.root)
        if open_browser:
            # Some browsers' launchers do not return until the browser is closed.
            threading.Thread(target=webbrowser.open, args=[address.here(keys.owner)], daemon=True).start()

    # A redraw makes thousands of objects. Left as it is, the collector stalls all phones to walk the modules.
    gc.freeze()
    gc.set_threshold(10_000, 2, 1)
    with suppress(KeyboardInterrupt):
        asyncio.run(_run(store, keys, address, ready))


async def _run(store: Store, keys: Keys, address: Address, ready: Callable[[], None]) -> None:
    number_controls_afresh()
    library = await Library.open(store, LocalDisk())
    uploads = Uploads(MAX_BACKUP_BYTES)
    host = Host(invitations=ServedInvitations(keys, address, library.changed), expect_upload=uploads.expect)

    async def main(page: ft.Page) -> None:
        await attach(page, library, host, current_access.get)

    gate = Gate(keys, address.port, Site(), partial(converse, main), uploads.receive)
    await WebServer(gate, ready, library.close).serve([address.socket])


class WebServer(uvicorn.Server):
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

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await app_manager.start()
        await super().startup(sockets)
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn raises the signal again when `serve` returns, so the last entries are saved here.
        try:
            await super().shutdown(sockets)
        finally:
            await self._close()
            await app_manager.shutdown()
