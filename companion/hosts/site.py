"""The files that a browser loads from the server: the page, Flet's client and the app's assets."""

import json
import mimetypes
import re
from functools import cache
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

import flet_web
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from companion.hosts.page import bundled_fonts, index_html, manifest
from companion.hosts.refusals import language_of
from companion.paths import ASSETS
from companion.wording.translator import Translator

_CLIENT = Path(flet_web.get_package_web_dir())
_FALLBACK_FONT = re.compile(r"/assets/fonts/[a-z0-9]+/v\d+/[^/]+")


class Site:
    def __init__(self) -> None:
        # Windows takes these from its registry, where they are often wrong.
        for suffix, kind in {
            ".js": "text/javascript",
            ".mjs": "text/javascript",
            ".wasm": "application/wasm",
        }.items():
            mimetypes.add_type(kind, suffix)
        self._files = StaticFiles()
        self._files.all_directories = [ASSETS, _CLIENT]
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
        if "." not in path or path == "/index.html":
            return HTMLResponse(_index(language_of(request)))
        if path == "/manifest.json":
            return JSONResponse(manifest(), media_type="application/manifest+json")
        if path == "/assets/FontManifest.json":
            return JSONResponse(_font_manifest())
        if _FALLBACK_FONT.fullmatch(path):
            # For a letter that no bundled font has, Flutter asks again and again until it gets some font.
            path = "/assets/fonts/roboto.woff2"
        return await self._files.get_response(path.lstrip("/"), request.scope)


@cache
def _index(t: Translator) -> str:
    too_large = escape(t("That was too much to send at once, so it was left out."))
    script = Path(__file__).with_name("admission.js").read_text(encoding="utf-8")
    with TemporaryDirectory() as folder:
        page = Path(folder, "index.html")
        page.write_text(
            index_html(f'<script data-too-large="{too_large}">{script}</script>'), encoding="utf-8"
        )
        flet_web.patch_index_html(str(page), base_href="/", websocket_endpoint_path="/ws", no_cdn=True)
        return page.read_text(encoding="utf-8")


@cache
def _font_manifest() -> list[object]:
    """Flutter loads these before it draws: so with ours, and without Flet's twenty for mathematics."""
    listed = json.loads((_CLIENT / "assets" / "FontManifest.json").read_bytes())
    return [
        *(font for font in listed if "KaTeX" not in font["family"]),
        {"family": "Roboto", "fonts": [{"asset": "fonts/roboto.woff2"}]},
        *bundled_fonts(),
    ]
