"""Flet's client as static files. `flet publish` fetches them from GitHub, and `flet build` needs Flutter."""

import json
import shutil
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from companion.hosts.workarounds.flet_files import UnexpectedFlet, edited, expecting, flet_folder

FLET_VERSION = "1.0.5"
CLIENTS = {
    "wasm": ["main.dart.wasm", "main.dart.mjs", "canvaskit/skwasm.js", "canvaskit/skwasm.wasm"],
    "js": ["main.dart.js", "canvaskit/canvaskit.js", "canvaskit/canvaskit.wasm"],
}
"""A browser needs only one of these. Chromium runs the first, which starts sooner."""
# None of the files of Flet's unused extensions.
NEEDED = [
    *CLIENTS["wasm"],
    *CLIENTS["js"],
    "assets/AssetManifest.bin",
    "assets/AssetManifest.bin.json",
    "assets/FontManifest.json",
    "assets/NOTICES",
    "assets/fonts/MaterialIcons-Regular.otf",
    "assets/fonts/roboto.woff2",
    "assets/packages/wakelock_plus/assets/no_sleep.js",
    "assets/shaders/ink_sparkle.frag",
    "assets/shaders/stretch_effect.frag",
    "flutter_bootstrap.js",
    "index.html",
    "pyodide/pyodide-lock.json",
    "pyodide/pyodide.asm.mjs",
    "pyodide/pyodide.asm.wasm",
    "pyodide/pyodide.mjs",
    "pyodide/python_stdlib.zip",
    "python-worker.js",
    "version.json",
]
# What python.js and flutter_client.js, beside this file, count on.
HANDSHAKE = {
    "main.dart.js": ["jsConnect", "jsSend"],
    "main.dart.mjs": ["jsConnect", "jsSend"],
    "python-worker.js": ["event.data.pyodideUrl", "event.data.args", '"initialized"', '"__pypackages__"'],
    "flutter_bootstrap.js": ["flet.webRenderer", "flet.assetBase", "flet.entrypointBaseUrl"],
}
_BOOTSTRAP_EDITS = {
    # Flutter's own service worker would take the place of ours, and then unregister itself.
    r"serviceWorkerSettings: \{.*?\},": "",
    # Chromium would ask for a CanvasKit of its own, which is not shipped.
    r"var flutterConfig = \{": 'var flutterConfig = {canvasKitVariant: "full",',
}
_WORKER_EDITS = {
    r"(?=self\.pyodideUrl = event\.data\.pyodideUrl;)": (
        "self.inStash = event.data.inStash;\n"
        # Pyodide's guard against a crash on iPadOS 18 reads this, which a worker lacks (pyodide 5670).
        'Object.defineProperty(navigator, "maxTouchPoints", { value: event.data.maxTouchPoints });\n'
    ),
    # Flet would take the page's messages for its client's.
    r'(?=\} else if \(typeof flet_js\.send === "function"\))': (
        '} else if (typeof event.data === "string") {\nself.hearPage(event.data);\n'
        "} else if (event.data.file) {\nself.hearFile(event.data.address, event.data.file);\n"
    ),
}


@dataclass(frozen=True)
class Runtime:
    """The Python that the browser will run, in pip's terms."""

    python: str
    platform: str


def copy_client(site: Path) -> Runtime:
    """Write Flet's part of a site, and say which Python it holds. Raises UnexpectedFlet."""
    for package in ("flet", "flet-web"):
        if (version := metadata.version(package)) != FLET_VERSION:
            raise UnexpectedFlet(f"{package} is version {version}")
    source = flet_folder()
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
    (site / "flutter_bootstrap.js").write_text(edited("flutter_bootstrap.js", _BOOTSTRAP_EDITS), "utf-8")
    (site / "python-worker.js").write_text(edited("python-worker.js", _WORKER_EDITS), "utf-8")
    shutil.copyfile(Path(__file__).with_name("python.js"), site / "python.js")
    with expecting("pyodide/pyodide-lock.json"):
        info = json.loads((site / "pyodide/pyodide-lock.json").read_bytes())["info"]
        return Runtime(info["python"], f"pyemscripten_{info['abi_version']}_wasm32")
