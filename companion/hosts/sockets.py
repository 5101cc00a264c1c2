"""Carries an admitted websocket to Flet, which trusts its clients and its transport too much."""

import asyncio
import itertools
import random
from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import ContextVar

import flet as ft
import msgpack
from flet.controls.id_counter import ControlId
from flet.messaging import protocol
from flet.messaging.protocol import MessageAction
from flet_web.fastapi import FletApp, app_manager
from starlette.types import Message
from starlette.websockets import WebSocket, WebSocketDisconnect

from companion.app.access import Access

MAX_OWNER_BYTES = 1_000_000
MAX_GUEST_BYTES = 16_000
GREETING_SECONDS = 20
SESSION_SECONDS = 3600
NOT_UNDERSTOOD = 1008
TOO_LARGE = 1009

Main = Callable[[ft.Page], Awaitable[None]]
current_access: ContextVar[Access] = ContextVar("current_access")
"""Set for everything that Flet runs on behalf of one socket."""

_BODIES: dict[MessageAction, Callable[..., object]] = {
    MessageAction.REGISTER_CLIENT: protocol.RegisterClientRequestBody,
    MessageAction.CONTROL_EVENT: protocol.ControlEventBody,
    MessageAction.UPDATE_CONTROL_PROPS: protocol.UpdateControlPropsBody,
    MessageAction.INVOKE_METHOD: protocol.InvokeMethodResponseBody,
}
_FIELD_TYPES: dict[str, type] = {
    "page": dict,
    "props": dict,
    "target": int,
    "id": int,
    "control_id": int,
    "name": str,
    "call_id": str,
}
_GONE = (OSError, RuntimeError, WebSocketDisconnect)


def number_controls_afresh() -> None:
    """A phone keeps its controls through a restart, and a new service with an old one's id never answers."""
    # Well within 32 bits, which every client can decode.
    ControlId._counter = itertools.count(random.randrange(1 << 20, 1 << 30))


async def converse(main: Main, socket: WebSocket, access: Access) -> None:
    await socket.accept()
    line = _Line(socket, access)
    # Flet waits for ever on a socket that ends before it has registered, so it gets none of those.
    if await line.greeted():
        current_access.set(access)
        # Flet files its sessions under the socket's path, so nobody can resume one made with other rights.
        scope = {**socket.scope, "path": f"/{access.guest_of or 'owner'}/ws"}
        await _Connection(main, line).handle(WebSocket(scope, line.receive, line.send))
    await line.close()


class _Line:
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
        data = message.get("bytes") or b""
        if message["type"] == "websocket.disconnect":
            self.open = False
        elif len(data) > self._limit:
            await self.close(TOO_LARGE, f"A message may be at most {self._limit} bytes.")
        elif (action := _action(data)) is None or (action is MessageAction.REGISTER_CLIENT) != first:
            await self.close(NOT_UNDERSTOOD, "That is not a message from the app.")
        return message if self.open else {"type": "websocket.disconnect", "code": 1000}


class _Connection(FletApp):  # type: ignore[misc]
    def __init__(self, main: Main, line: _Line) -> None:
        super().__init__(asyncio.get_running_loop(), app_manager.executor, main, None, SESSION_SECONDS)
        self._line = line

    def send_message(self, message: protocol.Message) -> None:
        # Flet drops its queue a moment before it tells the session, and a render in between would raise.
        if self._line.open:
            super().send_message(_Unprinted(message.action, message.body))


class _Unprinted(protocol.Message):
    """Flet formats each message for a debug log that is off, which is slow for a screen or a file."""

    def __repr__(self) -> str:
        return self.action.name


def _action(frame: bytes) -> MessageAction | None:
    """What a frame asks for, or None if no Flet client would send it."""
    try:
        code, body = msgpack.unpackb(frame[1:], ext_hook=protocol.decode_ext_from_msgpack)
        action = MessageAction(code)
        _BODIES[action](**body)
    except (ValueError, TypeError, KeyError, OverflowError):
        return None
    typed = all(isinstance(value, _FIELD_TYPES.get(field, object)) for field, value in body.items())
    return action if typed and frame[0] == 0 else None
