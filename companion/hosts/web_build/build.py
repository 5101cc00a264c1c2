"""The steps of a build, in order."""

import gzip
import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from companion.hosts.web_build import bundle, client, folder
from companion.hosts.web_build.client import write_service_worker
from companion.hosts.web_build.folder import BuildError
from companion.hosts.workarounds.flet_client import CLIENTS, FLET_VERSION
from companion.hosts.workarounds.flet_files import UnexpectedFlet
from companion.views.widgets.fonts import LATE_FOLDER

ENTRY = """import gc
import os

# Imports make no garbage, so the collector waits until `run` has loaded the first screen.
gc.disable()
# Pydantic would search the zip of packages for plugins.
os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"

from companion.hosts.browser import run

run()
"""


def build_web(target: Path, base: str = "", report: Callable[[str], None] = print) -> None:
    """Write the app to a folder, or to a zip file if `target` ends in .zip. Raises BuildError.

    The site works from any folder of a host, unless `base` ties it to one URL path.
    """
    build_script(ENTRY, target, base, report)


def build_script(script: str, target: Path, base: str = "", report: Callable[[str], None] = print) -> None:
    """Build round any Python source, so that a benchmark's baseline is made just as the app is."""
    base = base and url_path(base)
    try:
        folder.check(target)
        # Nothing touches the target until the whole app is ready.
        with tempfile.TemporaryDirectory(prefix="palace-build-") as scratch:
            site, stage = Path(scratch, "site"), Path(scratch, "stage")
            report("[1/5] Copying Flet's client")
            runtime = client.write_client(site, base)
            report(f"[2/5] Fetching packages for Python {runtime.python} in the browser")
            bundle.gather(stage, script, runtime)
            node = shutil.which("node")
            if node:
                report("[3/5] Compiling Python ahead of time")
                if problem := bundle.precompile(node, stage, site / "pyodide"):
                    report(f"      Node failed ({problem}). The app will work, but start more slowly")
            else:
                report("[3/5] Node was not found. The app will work, but start more slowly")
            report("[4/5] Packing the app")
            bundle.pack(stage, site)
            write_service_worker(site)
            report(f"[5/5] Writing {target}")
            size = max(download_sizes(site).values())
            folder.replace(target, site)
    except UnexpectedFlet as error:
        raise BuildError(f"{error}. Install flet-web {FLET_VERSION} afresh.") from error
    except OSError as error:
        raise BuildError(f"Could not build {target}: {error}") from error
    where = f"at the path {base}" if base else "in any folder"
    report(f"Done. A phone downloads up to {size / 1e6:.1f} MB, gzipped. Put it on an https host, {where}")


def url_path(base: str) -> str:
    """A path with a slash at each end. Raises BuildError for what is no URL path."""
    parts = [part for part in base.split("/") if part]
    if not all(re.fullmatch(r"[\w.~-]+", part, re.ASCII) and part.strip(".") for part in parts):
        raise BuildError(
            f"The base must be a URL path such as /palace/, in letters, digits and -_.~: {base!r}"
        )
    return "/" + "".join(f"{part}/" for part in parts)


def download_sizes(site: Path) -> dict[str, int]:
    """The gzipped bytes that a browser fetches on its first visit, by the client that it runs."""
    first = [name for name in folder.files_in(site) if not name.startswith(LATE_FOLDER)]
    sizes = {name: len(gzip.compress((site / name).read_bytes(), 6)) for name in first}
    of_client = {kind: sum(sizes.pop(name, 0) for name in names) for kind, names in CLIENTS.items()}
    return {kind: own + sum(sizes.values()) for kind, own in of_client.items()}
