"""How the bare app is served and built beside Palace."""

import sys
from pathlib import Path

from companion.hosts.web_build.build import ENTRY

BARE_SERVER = (sys.executable, "-m", "benchmarks.bare_server")
SCRIPTS = {"palace": ENTRY, "bare": Path(__file__).with_name("bare_app.py").read_text("utf-8")}
