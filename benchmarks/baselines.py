"""What Palace is measured against: a bare app, served and built beside it, and its last release."""

import io
import re
import subprocess
import sys
from importlib.resources import files
from pathlib import Path
from zipfile import ZipFile

from companion.hosts.web_build.build import ENTRY
from tests.browser.server import ROOT

RELEASE = "62efa81"
BARE_SERVER = (sys.executable, "-m", "benchmarks.bare_server")
SCRIPTS = {"palace": ENTRY, "bare": Path(__file__).with_name("bare_app.py").read_text("utf-8")}

_PAGE = files("companion.hosts.workarounds").joinpath("page.js").read_text("utf-8")
ANSWERS_AT_ONCE = "({})()".format(*re.findall(r"function drawAnswersAtOnce.*?\n  }", _PAGE, re.DOTALL))
"""What lets Palace draw an answer a frame sooner. The built baseline has it, and the served is given it."""


def unpack_release(folder: Path) -> None:
    """The source of the release that today's figures are held against. Needs the git history."""
    archive = subprocess.run(
        ["git", "archive", "--format=zip", RELEASE], cwd=ROOT, check=True, capture_output=True
    )
    ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
