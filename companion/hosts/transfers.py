"""Files come and go by HTTP. Flet's client needs fifty times a file's size to take it from the websocket."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable

from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse

from companion.problems import Problem
from companion.wording.translator import msgid

# Backups arrive by HTTP, as they are too large for the websocket.

UPLOAD_PREFIX = "/upload/"
UPLOAD_SECONDS = 300


class Uploads:
    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self._expected: dict[str, asyncio.Future[bytes]] = {}

    def expect(self) -> tuple[str, Awaitable[bytes]]:
        """A one-time address, and the file that is PUT there. Awaiting the file may raise Problem."""
        loop = asyncio.get_running_loop()
        path = UPLOAD_PREFIX + secrets.token_hex(16)
        file = self._expected[path] = loop.create_future()
        timer = loop.call_later(UPLOAD_SECONDS, _fail, file, _cut_short())

        def forget(_: object) -> None:
            timer.cancel()
            self._expected.pop(path, None)

        file.add_done_callback(forget)
        return path, file

    async def receive(self, request: Request) -> Response:
        file = self._expected.pop(request.scope["path"], None)
        if file is None:
            return PlainTextResponse("No file is expected here.", 404)
        data = bytearray()
        try:
            async for chunk in request.stream():
                data += chunk
                if len(data) > self._max_bytes:
                    size = self._max_bytes // 1_000_000
                    return _fail(file, Problem(msgid("The file is larger than {size} MB."), size=size), 413)
        except ClientDisconnect:
            return _fail(file, _cut_short())
        if not file.done():
            file.set_result(bytes(data))
        return Response(status_code=200)


def _cut_short() -> Problem:
    return Problem(msgid("The file did not arrive. Try again."))


def _fail(file: asyncio.Future[bytes], problem: Problem, status: int = 400) -> Response:
    if not file.done():
        file.set_exception(problem)
        # The screen that asked may be gone, and asyncio logs an error that nobody has read.
        file.exception()
    return PlainTextResponse(str(problem), status)


# Files leave by HTTP, as Flet's client needs fifty times a file's size to take it from the websocket.

DOWNLOAD_PREFIX = "/download/"
DOWNLOAD_SECONDS = 300
MOST_WAITING = 64
_CHUNK = 1 << 18


class Downloads:
    def __init__(self) -> None:
        self._waiting: dict[str, bytes] = {}

    async def offer(self, content: bytes) -> str:
        """An address that nobody can guess, and that gives the file once."""
        path = DOWNLOAD_PREFIX + secrets.token_hex(16)
        self._waiting[path] = content
        if len(self._waiting) > MOST_WAITING:
            del self._waiting[next(iter(self._waiting))]
        asyncio.get_running_loop().call_later(DOWNLOAD_SECONDS, self._waiting.pop, path, None)
        return path

    def send(self, request: Request) -> Response:
        content = self._waiting.pop(request.scope["path"], None)
        if content is None:
            return PlainTextResponse("No file is waiting here.", 404)
        headers = {"Content-Length": str(len(content)), "Cache-Control": "no-store"}
        return StreamingResponse(_chunks(content), headers=headers, media_type="application/octet-stream")


async def _chunks(content: bytes) -> AsyncIterator[bytes]:
    for start in range(0, len(content), _CHUNK):
        yield content[start : start + _CHUNK]
