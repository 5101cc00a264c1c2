"""Backups arrive by HTTP, as they are too large for the websocket."""

import asyncio
import secrets
from collections.abc import Awaitable

from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response

from companion.problems import Problem
from companion.wording.translator import msgid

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
