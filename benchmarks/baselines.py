"""How the bare app is served and built beside Palace."""

import re
import sys
from importlib.resources import files
from pathlib import Path

from companion.hosts.web_build.build import ENTRY

BARE_SERVER = (sys.executable, "-m", "benchmarks.bare_server")
SCRIPTS = {"palace": ENTRY, "bare": Path(__file__).with_name("bare_app.py").read_text("utf-8")}

_PAGE = files("companion.hosts.workarounds").joinpath("page.js").read_text("utf-8")
ANSWERS_AT_ONCE = "({})()".format(*re.findall(r"function drawAnswersAtOnce.*?\n  }", _PAGE, re.DOTALL))
"""What lets Palace draw an answer a frame sooner. The served baseline is given it, and the built one has it."""
