"""The files that a browser loads from the server: the page, Flet's client and the app's assets."""

from functools import cache
from typing import Any

from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.types import Receive, Scope, Send

from companion.hosts.page import font_licences, index_html, is_a_page, manifest, served_scripts
from companion.hosts.workarounds.flet_files import ANY_FONT, FALLBACK_FONT, configured, flet_folder, font_list
from companion.hosts.workarounds.flet_server import static_files
from companion.paths import ASSETS
from companion.views.widgets.fonts import WEB_FONTS


class Site:
    """An ASGI app. Our assets take the place of Flet's files of the same name."""

    def __init__(self) -> None:
        self._files = static_files(ASSETS, flet_folder())
        self._compressed = GZipMiddleware(self._serve, compresslevel=5)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # On this computer, compressing takes longer than sending.
        local = scope["client"] and scope["client"][0] in ("127.0.0.1", "::1")
        await (self._serve if local else self._compressed)(scope, receive, send)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            response = await self._response(Request(scope))
        except HTTPException as error:
            response = PlainTextResponse(error.detail, error.status_code)
        # The names stay the same from one version to the next, so a browser keeps files but asks first.
        response.headers["Cache-Control"] = "no-cache"
        await response(scope, receive, send)

    async def _response(self, request: Request) -> Response:
        path = request.scope["path"]
        if request.method not in ("GET", "HEAD"):
            raise HTTPException(405)
        if is_a_page(path):
            return HTMLResponse(_index())
        if path == "/manifest.json":
            return JSONResponse(manifest(), media_type="application/manifest+json")
        if path == "/licenses.txt":
            return PlainTextResponse(font_licences())
        if path == "/assets/FontManifest.json":
            return JSONResponse(_font_manifest())
        if FALLBACK_FONT.fullmatch(path):
            path = ANY_FONT
        return await self._files.get_response(path.lstrip("/"), request.scope)


@cache
def _index() -> str:
    return configured(index_html(served_scripts()), base_href="/", websocket_endpoint_path="/ws")


@cache
def _font_manifest() -> list[dict[str, Any]]:
    return font_list(WEB_FONTS, lambda file: "KaTeX" not in file)
