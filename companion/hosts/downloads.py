"""Files leave by HTTP, as Flet's client needs fifty times a file's size to take it from the websocket."""

import asyncio
import secrets
from collections.abc import AsyncIterator

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse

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
