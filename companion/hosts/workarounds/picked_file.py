"""A picked file as an upload that ends in this worker. python.js has the symptom. Runs only in a browser."""

import asyncio
import secrets
from collections.abc import Awaitable
from typing import Any

import js
from pyodide.ffi import create_proxy

from companion.problems import Problem

# Flet's client says nothing of a file that it cannot read.
_PATIENCE_SECONDS = 60


class PickedFiles:
    def __init__(self) -> None:
        self._expected: dict[str, asyncio.Future[bytes]] = {}
        js.hearFile = create_proxy(self._hear)

    def expect(self) -> tuple[str, Awaitable[bytes]]:
        """The `expect_upload` of a Host. No browser can send anything to such an address."""
        address = f"palace://picked/{secrets.token_hex(8)}"
        self._expected[address] = asyncio.get_running_loop().create_future()
        return address, self._arrival(address)

    async def _arrival(self, address: str) -> bytes:
        try:
            return await asyncio.wait_for(self._expected[address], _PATIENCE_SECONDS)
        except TimeoutError:
            raise Problem("The file did not arrive. Try again.") from None
        finally:
            del self._expected[address]

    def _hear(self, address: str, content: Any) -> None:
        if (file := self._expected.get(address)) and not file.done():
            file.set_result(content.to_bytes())
