"""Carries an admitted websocket to Flet, which trusts its clients and its transport too much."""

import asyncio
from contextlib import suppress
from contextvars import ContextVar

from starlette.types import Message
from starlette.websockets import WebSocket, WebSocketDisconnect

from companion.app.session.permissions import Access
from companion.hosts.page import PING, PROTOCOL
from companion.hosts.workarounds.flet_server import Main, carry, is_from_a_client

MAX_OWNER_BYTES = 1_000_000
MAX_GUEST_BYTES = 16_000
GREETING_SECONDS = 20
NOT_UNDERSTOOD = 1008
TOO_LARGE = 1009

current_access: ContextVar[Access] = ContextVar("current_access")
"""Set for everything that Flet runs on behalf of one socket."""

_GONE = (OSError, RuntimeError, WebSocketDisconnect)


async def converse(main: Main, socket: WebSocket, access: Access) -> None:
    """Run the app for one socket, until it ends."""
    await socket.accept(PROTOCOL)
    line = _Socket(socket, access)
    if await line.greeted():
        current_access.set(access)
        await carry(main, socket, line, rights=access.guest_of or "owner")
    await line.close()


class _Socket:
    """The socket as Flet sees it: only well-formed messages come in, and sending never fails."""

    def __init__(self, socket: WebSocket, access: Access) -> None:
        self.open = True
        self._socket = socket
        self._access = access
        self._limit = MAX_OWNER_BYTES if access.owner else MAX_GUEST_BYTES
        self._waiting: list[Message] = []

    async def greeted(self) -> bool:
        try:
            async with asyncio.timeout(GREETING_SECONDS):
                self._waiting = [{"type": "websocket.connect"}, await self._next(first=True)]
        except TimeoutError:
            await self.close(NOT_UNDERSTOOD, "The app did not register.")
        return self.open

    async def receive(self) -> Message:
        if self._waiting:
            return self._waiting.pop(0)
        while True:
            message = await self._next(first=False)
            # A guest who is shut out keeps the screen that says so, but is no longer heard.
            if not self.open or self._access.holds():
                return message

    async def send(self, message: Message) -> None:
        if self.open and message["type"] == "websocket.send":
            # After an error here, Flet would never release the session.
            with suppress(*_GONE):
                await self._socket.send(message)

    async def close(self, code: int = 1000, reason: str = "") -> None:
        if self.open:
            self.open = False
            with suppress(*_GONE):
                await self._socket.close(code, reason)

    async def _next(self, *, first: bool) -> Message:
        message = await self._socket.receive()
        while not first and message.get("text") == PING:
            await self.send({"type": "websocket.send", "text": PING})
            message = await self._socket.receive()
        data = message.get("bytes") or b""
        if message["type"] == "websocket.disconnect":
            self.open = False
        elif len(data) > self._limit:
            await self.close(TOO_LARGE, f"A message may be at most {self._limit} bytes.")
        elif not is_from_a_client(data, first=first):
            await self.close(NOT_UNDERSTOOD, "That is not a message from the app.")
        return message if self.open else {"type": "websocket.disconnect", "code": 1000}
