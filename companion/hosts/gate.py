"""Who gets in. Every request and every websocket passes here first."""

from collections import Counter
from collections.abc import Awaitable, Callable
from urllib.parse import quote, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from companion.app.access import OWNER, Access
from companion.hosts import refusals, uploads
from companion.hosts.invitations import guest_access
from companion.storage.keys import Keys

MAX_SOCKETS = 40
"""For each key, so that guests can crowd out neither the owner nor another session."""

TRY_AGAIN_LATER = 1013
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
# Browsers fetch these without cookies.
_PUBLIC = ("/manifest.json", "/favicon.png", "/icons/")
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
    ) -> None:
        self._keys = keys
        self._site = site
        self._converse = converse
        self._upload = upload
        # A browser shares cookies between ports, and two servers must not overwrite each other's.
        self._owner_cookie = f"palace-owner-{port}"
        self._guest_cookie = f"palace-guest-{port}"
        self._sockets: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await self._connect(WebSocket(scope, receive, send))
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        answer = await self._answer(Request(scope, receive))
        await answer(scope, receive, send_with_headers)

    async def _answer(self, request: Request) -> ASGIApp:
        path, t = request.scope["path"], refusals.language_of(request)
        key = self._remembered_key(request)
        access = self._access(key)
        if "key" in request.query_params:
            return self._exchange(request, access)
        if path.startswith(_PUBLIC) and ".." not in path and "." in path:
            return self._site
        if access is None:
            return refusals.not_admitted(t, had_key=bool(key))
        if path.startswith(uploads.PREFIX):
            if request.method == "PUT" and access.owner and _from_own_page(request):
                return await self._upload(request)
            return PlainTextResponse("Only the host's own page can upload a file.", 403)
        if self._sockets[key] >= MAX_SOCKETS and "." not in path:
            return refusals.full(t)
        if path == "/admission":
            return Response(status_code=204, headers={"Cache-Control": "no-store"})
        return self._site

    def _exchange(self, request: Request, held: Access | None) -> Response:
        """Move a key from the address into a cookie, where neither scripts nor onlookers see it."""
        key = request.query_params["key"]
        offered = self._access(key)
        if offered is None and held is not OWNER:
            return refusals.not_admitted(refusals.language_of(request), had_key=True)
        # Two leading slashes would name another site.
        response = RedirectResponse("/" + quote(request.scope["path"].lstrip("/")), 303)
        response.headers["Cache-Control"] = "no-store"
        if offered:
            name = self._owner_cookie if offered.owner else self._guest_cookie
            secure = request.scope["scheme"] == "https"
            response.set_cookie(name, key, _COOKIE_SECONDS, httponly=True, samesite="lax", secure=secure)
        return response

    async def _connect(self, socket: WebSocket) -> None:
        key = self._remembered_key(socket)
        access = self._access(key)
        if access is None or socket.scope["path"] != "/ws" or not _from_own_page(socket):
            await socket.close()
        elif self._sockets[key] >= MAX_SOCKETS:
            await socket.accept()
            await socket.close(TRY_AGAIN_LATER, "Too many screens are connected.")
        else:
            self._sockets[key] += 1
            try:
                await self._converse(socket, access)
            finally:
                self._sockets[key] -= 1

    def _remembered_key(self, visitor: HTTPConnection) -> str:
        owner = visitor.cookies.get(self._owner_cookie, "")
        return owner if self._keys.is_owner(owner) else visitor.cookies.get(self._guest_cookie, owner)

    def _access(self, key: str) -> Access | None:
        if self._keys.is_owner(key):
            return OWNER
        return guest_access(self._keys, key)


def _from_own_page(visitor: HTTPConnection) -> bool:
    """A browser sends our cookie for any page on the same host, but tells the truth in Origin."""
    try:
        origin = urlsplit(visitor.headers.get("origin", "")).netloc
    except ValueError:
        return False
    return bool(origin) and origin.lower() == visitor.headers.get("host", "").lower()
