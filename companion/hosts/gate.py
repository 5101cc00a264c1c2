"""Who gets in. Every request and every websocket passes here first.

The page and its files hold no data, and anyone may have them. Data travels on the websocket, which needs a
key, and by one-time addresses that are told only there. scripts/keys.js is the page's end.
"""

from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from companion.app.session.permissions import OWNER, Access
from companion.hosts import refusals
from companion.hosts.invitations import guest_access
from companion.hosts.page import PROTOCOL, is_a_page
from companion.hosts.transfers import DOWNLOAD_PREFIX, UPLOAD_PREFIX
from companion.storage.keys import Keys

MAX_SOCKETS = 40
"""For each key, so that guests can crowd out neither the owner nor another session."""

TRY_AGAIN_LATER = 1013
_ADMISSION = "/admission"
_HEADERS = {
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # No embedder policy beside this: Flutter would then draw on a second thread, and now and then freeze
    # for good (flutter/flutter 190039).
    "Cross-Origin-Opener-Policy": "same-origin",
}


class Gate:
    def __init__(
        self,
        keys: Keys,
        port: int,
        site: ASGIApp,
        converse: Callable[[WebSocket, Access], Awaitable[None]],
        upload: Callable[[Request], Awaitable[Response]],
        download: Callable[[Request], Response],
    ) -> None:
        self._keys = keys
        self._site = site
        self._converse = converse
        self._upload = upload
        self._download = download
        self._port = port
        self._sockets: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await self._connect(WebSocket(scope, receive, send))
            return

        request = Request(scope, receive)
        # Releases up to 1.1 left keys in cookies, which a browser sends to every port of an address.
        leaking = [name for name, value in request.cookies.items() if self._access(value)]

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if leaking or "key" in request.query_params:
                    headers["Cache-Control"] = "no-store"
                for name in leaking:
                    headers.append("Set-Cookie", f"{name}=; Max-Age=0; Path=/")
            await send(message)

        answer = await self._answer(request)
        await answer(scope, receive, send_with_headers)

    async def _answer(self, request: Request) -> ASGIApp:
        path = request.scope["path"]
        if path.startswith(UPLOAD_PREFIX):
            if request.method == "PUT" and _from_own_page(request):
                return await self._upload(request)
            return PlainTextResponse("Only the host's own page can upload a file.", 403)
        if path.startswith(DOWNLOAD_PREFIX):
            return self._download(request)
        if path == _ADMISSION:
            return self._admission(request)
        return self._page(request) if is_a_page(path) else self._site

    def _page(self, request: Request) -> ASGIApp:
        """The app, unless the address has a bad key, or the app has asked for a refusal."""
        t, offered = refusals.language_of(request), request.query_params.get("key")
        if offered is not None:
            return self._site if self._access(offered) else refusals.not_admitted(t, had_key=True)
        if why := request.query_params.get("refused"):
            return refusals.full(t) if why == "full" else refusals.not_admitted(t, had_key=why == "withdrawn")
        return self._site

    def _admission(self, request: Request) -> Response:
        """Which of a page's keys counts. A refused websocket tells its page nothing, so it asks here."""
        key = self._strongest(request.headers.get("authorization", "").removeprefix("Bearer ").split(","))
        access, headers = self._access(key), {"Cache-Control": "no-store"}
        if access is None or self._sockets[key] >= MAX_SOCKETS:
            return Response(status_code=429 if access else 403, headers=headers)
        return JSONResponse({"key": key, "owner": access.owner}, headers=headers)

    async def _connect(self, socket: WebSocket) -> None:
        key = self._strongest([name for name in socket.scope["subprotocols"] if name != PROTOCOL])
        access = self._access(key)
        if access is None or socket.scope["path"] != "/ws" or not _from_own_page(socket):
            await socket.close()
        elif self._sockets[key] >= MAX_SOCKETS:
            await socket.accept(PROTOCOL)
            await socket.close(TRY_AGAIN_LATER, "Too many screens are connected.")
        else:
            self._sockets[key] += 1
            try:
                await self._converse(socket, access)
            finally:
                self._sockets[key] -= 1

    def _strongest(self, keys: Sequence[str]) -> str:
        """The first, unless one is the owner's: the owner stays the owner after scanning an invitation."""
        return next(filter(self._keys.is_owner, keys), keys[0] if keys else "")

    def _access(self, key: str) -> Access | None:
        if self._keys.is_owner(key):
            return OWNER
        return guest_access(self._keys, key)


def _from_own_page(visitor: HTTPConnection) -> bool:
    """Any page can open a websocket, but a browser tells the truth in Origin."""
    try:
        origin = urlsplit(visitor.headers.get("origin", "")).netloc
    except ValueError:
        return False
    return bool(origin) and origin.lower() == visitor.headers.get("host", "").lower()
