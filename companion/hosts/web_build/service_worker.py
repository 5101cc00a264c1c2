"""sw.js, which keeps one whole build on the device."""

import base64
import hashlib
import json
from pathlib import Path

from companion.hosts.web_build.client import TEMPLATES
from companion.hosts.web_build.folder import files_in
from companion.hosts.workarounds.flet_client import CLIENTS
from companion.views.widgets.glyphs import LATE_FOLDER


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
