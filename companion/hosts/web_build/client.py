"""The site but for its Python: Flet's client, the app's assets, the page and the service worker."""

import base64
import hashlib
import json
import shutil
from pathlib import Path

from flet import RouteUrlStrategy

from companion.hosts.page import index_html, manifest, source
from companion.hosts.web_build.folder import files_in
from companion.hosts.workarounds.flet_client import CLIENTS, NEEDED, Runtime, copy_client
from companion.hosts.workarounds.flet_files import configured, font_list
from companion.paths import ASSETS
from companion.views.widgets.fonts import LATE_FOLDER, WEB_FONTS

TEMPLATES = Path(__file__).with_name("templates")
# Joined into start.js, so that a start waits for one file.
_START = [
    "workarounds/flutter_client.js",
    "workarounds/stash.js",
    "web_build/templates/sole_tab.js",
    "web_build/templates/offline_copy.js",
    "web_build/templates/home_screen.js",
    "web_build/templates/start.js",
]
# A browser that cannot even parse the script is left with no `start`.
_START_TAG = '<script src="start.js" onerror="splash.fail()" onload="window.start || splash.outdated()">'


def write_client(site: Path, base: str) -> Runtime:
    """Write them for the URL path `base`, or for any folder if that is empty. Raises UnexpectedFlet."""
    runtime = copy_client(site)
    shutil.copytree(
        ASSETS, site, dirs_exist_ok=True, copy_function=shutil.copyfile, ignore=lambda *_: ["icon.png"]
    )
    for name, text in {
        "index.html": page_for(base),
        "start.js": "\n".join(map(source, _START)),
        "manifest.json": json.dumps(manifest(), indent=2),
        "assets/FontManifest.json": json.dumps(font_list(WEB_FONTS, NEEDED.__contains__)),
        ".nojekyll": "",
    }.items():
        (site / name).write_text(text, "utf-8")
    return runtime


def page_for(base: str) -> str:
    """The offline app's index.html."""
    edits = {
        # start.js loads the client, once this tab owns the data.
        '<script src="flutter_bootstrap.js" async>': _START_TAG,
        # Ahead of the first link, which is relative to what this script finds.
        "(?=<!-- iOS meta tags)": f"<script>\n{source('web_build/templates/any_folder.js')}</script>\n",
    }
    page = configured(
        index_html(edits=edits),
        base_href=base,
        pyodide=True,
        pyodide_script_path="main.py",
        route_url_strategy=RouteUrlStrategy.HASH,  # a static host knows no routes
    )
    return page if base else page.replace('<base href="/">', '<base href="./">')


def write_service_worker(site: Path) -> None:
    """List the finished site in sw.js, which thereby changes whenever any file does."""
    files = {}
    for name in files_in(site):
        if name != "sw.js" and not name.startswith("."):  # static hosts hide the latter
            content = (site / name).read_bytes()
            digest = base64.b64encode(hashlib.sha256(content).digest()).decode()
            files[name] = {"size": len(content), "integrity": f"sha256-{digest}"}
    lists = f"const FILES = {json.dumps(files, indent=1)};\nconst CLIENTS = {json.dumps(CLIENTS)};\n"
    code = f"{lists}const LATE_FOLDER = {json.dumps(LATE_FOLDER)};\n\n" + (TEMPLATES / "sw.js").read_text(
        "utf-8"
    )
    build = hashlib.sha256(code.encode()).hexdigest()[:16]
    (site / "sw.js").write_text(f'const BUILD = "{build}";\n{code}', "utf-8")
