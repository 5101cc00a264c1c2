"""Where the server reaches into Flet and Starlette: sessions, websockets and static files."""

import asyncio
import itertools
import mimetypes
import random
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Protocol

import flet as ft
import msgpack
from flet.controls.id_counter import ControlId
from flet.messaging import protocol
from flet.messaging.protocol import MessageAction
from flet_web.fastapi import FletApp, app_manager
from starlette.staticfiles import StaticFiles
from starlette.types import Message
from starlette.websockets import WebSocket

SESSION_SECONDS = 3600
Main = Callable[[ft.Page], Awaitable[None]]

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


def number_controls_afresh() -> None:
    """Symptom: a phone keeps its controls through a restart, and a new service with an old id is mute."""
    # Well within 32 bits, which every client can decode.
    ControlId._counter = itertools.count(random.randrange(1 << 20, 1 << 30))


def is_from_a_client(frame: bytes, *, first: bool) -> bool:
    """Whether Flet's client would send this frame, as its first or as a later one.

    Symptom: Flet trusts every frame, and a malformed one leaves a traceback and a session behind.
    """
    try:
        code, body = msgpack.unpackb(frame[1:], ext_hook=protocol.decode_ext_from_msgpack)
        action = MessageAction(code)
        _BODIES[action](**body)
    except (ValueError, TypeError, KeyError, OverflowError):
        return False
    typed = all(isinstance(value, _FIELD_TYPES.get(field, object)) for field, value in body.items())
    return typed and frame[0] == 0 and (action is MessageAction.REGISTER_CLIENT) == first


class RegisteredSocket(Protocol):
    """A socket whose client has already registered."""

    open: bool

    async def receive(self) -> Message: ...

    async def send(self, message: Message) -> None: ...


async def carry(main: Main, socket: WebSocket, line: RegisteredSocket, rights: str) -> None:
    """Let Flet talk on a line, until it ends.

    Symptoms: Flet waits for ever on a socket that ends before it has registered, so it gets none of those.
    And it lets any socket on the same path resume a session, so each set of `rights` has a path of its own.
    """
    scope = {**socket.scope, "path": f"/{rights}/ws"}
    await FletConnection(main, lambda: line.open).handle(WebSocket(scope, line.receive, line.send))


class FletConnection(FletApp):  # type: ignore[misc]
    """Symptom: Flet drops its queue a moment before it tells the session, and a render in between raises."""

    def __init__(self, main: Main, is_open: Callable[[], bool]) -> None:
        super().__init__(asyncio.get_running_loop(), app_manager.executor, main, None, SESSION_SECONDS)
        self._is_open = is_open

    def send_message(self, message: protocol.Message) -> None:
        if self._is_open():
            super().send_message(_Unprinted(message.action, message.body))


class _Unprinted(protocol.Message):
    """Symptom: Flet formats each message for a debug log that is off, which is slow for a screen."""

    def __repr__(self) -> str:
        return self.action.name


@asynccontextmanager
async def flet_sessions() -> AsyncIterator[None]:
    """Flet starts its session manager only inside its own FastAPI app. Without it, no session expires."""
    await app_manager.start()
    try:
        yield
    finally:
        await app_manager.shutdown()


def new_event_loop() -> asyncio.AbstractEventLoop:
    """Windows' default loop stops listening after one failed accept (python/cpython 93821)."""
    return asyncio.SelectorEventLoop() if sys.platform == "win32" else asyncio.new_event_loop()


# Browsers run these under no other type. Windows takes types from its registry, where they are often wrong.
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}


def static_files(*folders: Path) -> StaticFiles:
    """Answers from the first of the folders that has the file."""
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    files = StaticFiles()
    files.all_directories = list(folders)
    return files
