"""Run Palace from a checkout, with nothing but Python 3.11 or newer.

    python3 run.py [palace's arguments]      the app
    python3 run.py test [pytest's arguments] the tests
    python3 run.py setup                     only install the tests' tools

What they need is installed in .venv, and again whenever pyproject.toml changes.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
# A later -n takes the place of this one. A browser in each process keeps more than a core busy.
IN_PARALLEL = ("--numprocesses=2", "--dist=worksteal")


def main() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Palace needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    arguments = sys.argv[1:]
    if arguments == ["setup"]:
        prepare(".[dev]")
    elif arguments[:1] == ["test"]:
        prepare(".[dev]")
        os.chdir(ROOT)
        become("-m", "pytest", *IN_PARALLEL, *arguments[1:])
    else:
        prepare(".")
        become("-m", "companion", *arguments)


def prepare(requirement: str) -> None:
    # The path counts too, as an editable install stops working when the checkout is moved.
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / ("installed-app" if requirement == "." else "installed-tests")
    stamps = (stamp, VENV / "installed-tests")
    if PYTHON.exists() and any(each.exists() and each.read_text() == wanted for each in stamps):
        return
    print("Installing what Palace needs in .venv. This takes a minute or two.", file=sys.stderr, flush=True)
    usable = PYTHON.exists() and succeeds(str(PYTHON), "-c", "import pip")
    if not usable and not succeeds(sys.executable, "-m", "venv", "--clear", str(VENV)):
        sys.exit("Could not make .venv. On Debian and Ubuntu, install python3-venv first.")
    pip = (str(PYTHON), "-m", "pip", "--disable-pip-version-check", "--quiet")
    if not succeeds(*pip, "install", "--editable", requirement):
        sys.exit("Could not install Palace's packages. The first run needs the internet.")
    stamp.write_text(wanted)


def succeeds(*command: str) -> bool:
    # Standard input and output belong to the command that follows, such as `check --json -`.
    return subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def become(*arguments: str) -> None:
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no real exec. Ctrl+C reaches the child too, which needs time to save.
    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(child.wait())


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
