"""The part of the site that comes from flet-web: the Flutter client, Pyodide and the page."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from companion.hosts.page import UnexpectedFlet, bundled_fonts, index_html, manifest, replace_once
from companion.paths import ASSETS

FLET_VERSION = "1.0.5"
TEMPLATES = Path(__file__).with_name("templates")
# One renderer that every browser can run, and none of the files of Flet's unused extensions.
NEEDED = [
    "assets/AssetManifest.bin",
    "assets/AssetManifest.bin.json",
    "assets/FontManifest.json",
    "assets/NOTICES",
    "assets/fonts/MaterialIcons-Regular.otf",
    "assets/fonts/roboto.woff2",
    "assets/packages/wakelock_plus/assets/no_sleep.js",
    "assets/shaders/ink_sparkle.frag",
    "assets/shaders/stretch_effect.frag",
    "canvaskit/canvaskit.js",
    "canvaskit/canvaskit.wasm",
    "flutter_bootstrap.js",
    "index.html",
    "main.dart.js",
    "pyodide/pyodide-lock.json",
    "pyodide/pyodide.asm.mjs",
    "pyodide/pyodide.asm.wasm",
    "pyodide/pyodide.mjs",
    "pyodide/python_stdlib.zip",
    "python-worker.js",
    "version.json",
]
# What our python.js, which stands in for Flet's, counts on.
HANDSHAKE = {
    "main.dart.js": ["jsConnect", "jsSend"],
    "python-worker.js": ["event.data.pyodideUrl", "event.data.args", '"initialized"', '"__pypackages__"'],
}


@dataclass(frozen=True)
class Runtime:
    """The Python that the browser will run, in pip's terms."""

    python: str
    platform: str


def write_client(site: Path, base: str) -> Runtime:
    copy_from_flet(site)
    shutil.copytree(
        ASSETS, site, dirs_exist_ok=True, copy_function=shutil.copyfile, ignore=lambda *_: ["icon.png"]
    )
    for script in ("python.js", "start.js"):
        shutil.copyfile(TEMPLATES / script, site / script)
    (site / "manifest.json").write_text(json.dumps(manifest(), indent=2), "utf-8")
    (site / ".nojekyll").touch()
    write_page(site, base)
    edit(site / "flutter_bootstrap.js", r"serviceWorkerSettings: \{.*?\},", "")  # it would unregister ours
    edit(
        site / "flutter_bootstrap.js",
        r"var flutterConfig = \{",
        'var flutterConfig = {canvasKitVariant: "full",',
    )
    with expecting("assets/FontManifest.json"):
        list_fonts(site)
    with expecting("pyodide/pyodide-lock.json"):
        info = json.loads((site / "pyodide/pyodide-lock.json").read_bytes())["info"]
        return Runtime(info["python"], f"pyemscripten_{info['abi_version']}_wasm32")


@contextmanager
def expecting(name: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError) as error:
        raise UnexpectedFlet(f"flet-web's {name} is not as expected ({error!r})") from error


def copy_from_flet(site: Path) -> None:
    from flet_web import get_package_web_dir

    for package in ("flet", "flet-web"):
        if (version := metadata.version(package)) != FLET_VERSION:
            raise UnexpectedFlet(f"{package} is version {version}")
    source = Path(get_package_web_dir())
    for name in NEEDED:
        if not (source / name).is_file() or not (source / name).stat().st_size:
            raise UnexpectedFlet(f"flet-web's {name} is missing or empty in {source}")
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / name, site / name)
    for name, marks in HANDSHAKE.items():
        content = (site / name).read_bytes()
        for mark in marks:
            if mark.encode() not in content:
                raise UnexpectedFlet(f"flet-web's {name} does not mention {mark}")


def write_page(site: Path, base: str) -> None:
    from flet import RouteUrlStrategy, WebRenderer
    from flet_web import patch_index_html

    page = site / "index.html"
    page.write_text(index_html(), "utf-8")
    edit(page, '<base href="/">', f'<base href="{base}">')
    # start.js loads the client, once this tab owns the data.
    edit(page, '<script src="flutter_bootstrap.js" async>', '<script src="start.js" onerror="splash.fail()">')
    patch_index_html(
        str(page),
        base_href=base,
        pyodide=True,
        pyodide_script_path="main.py",
        web_renderer=WebRenderer.CANVAS_KIT,
        route_url_strategy=RouteUrlStrategy.HASH,  # a static host knows no routes
        no_cdn=True,
    )


def list_fonts(site: Path) -> None:
    """The client fetches every font in its list before it draws anything."""
    from flet_web import patch_font_manifest_json

    listing = site / "assets/FontManifest.json"
    families = json.loads(listing.read_bytes())
    shipped = [family for family in families if f"assets/{family['fonts'][0]['asset']}" in NEEDED]
    listing.write_text(json.dumps([*shipped, *bundled_fonts()]), "utf-8")
    patch_font_manifest_json(str(listing))


def edit(file: Path, pattern: str, replacement: str) -> None:
    file.write_text(replace_once(file.read_text("utf-8"), pattern, replacement, file.name), "utf-8")
