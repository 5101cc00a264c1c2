"""The steps of a build, in order."""

import gzip
import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from companion.hosts.page import UnexpectedFlet
from companion.hosts.web_build import bundle, client, folder
from companion.hosts.web_build.errors import BuildError
from companion.hosts.web_build.service_worker import write_service_worker

ENTRY = "from companion.hosts.browser import run\n\nrun()\n"


def build_web(target: Path, base: str = "/", report: Callable[[str], None] = print) -> None:
    """Write the app to `target`, to be served under the URL path `base`. Raises BuildError."""
    build_script(ENTRY, target, base, report)


def build_script(script: str, target: Path, base: str = "/", report: Callable[[str], None] = print) -> None:
    """Build round any Python source, so that a benchmark's baseline is made just as the app is."""
    base = url_path(base)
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
            size = gzipped_size(site)
            folder.replace(target, site)
    except UnexpectedFlet as error:
        raise BuildError(f"{error}. Install flet-web {client.FLET_VERSION} afresh.") from error
    except OSError as error:
        raise BuildError(f"Could not build {target}: {error}") from error
    report(f"Done: {size / 1e6:.1f} MB gzipped. Serve {target} over https at the path {base}")


def url_path(base: str) -> str:
    parts = [part for part in base.split("/") if part]
    if not all(re.fullmatch(r"[\w.~-]+", part, re.ASCII) and part.strip(".") for part in parts):
        raise BuildError(
            f"The base must be a URL path such as /palace/, in letters, digits and -_.~: {base!r}"
        )
    return "/" + "".join(f"{part}/" for part in parts)


def gzipped_size(site: Path) -> int:
    return sum(len(gzip.compress((site / name).read_bytes(), 6)) for name in folder.files_in(site))
