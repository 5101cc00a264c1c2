"""Build the wheel, install it away from the checkout, and use it as someone who has only that would.

With an argument, such as git+file:///path/to/checkout, that is installed instead.
"""

import os
import subprocess
import sys
import threading
import urllib.request
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
RECORD = "players: Ann, Bo\nrules: classic\nAnn: 5\nBo: 9\n"


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        palace = install(sys.argv[1] if sys.argv[1:] else build_wheel(folder), folder)
        check_commands(palace, folder)
        check_server(palace, folder)
        check_web_build(palace, folder)
    print("The installed package checks records, serves the app and builds the offline app.")


def run(*command: str | Path, cwd: Path) -> str:
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=600)
    require(done.returncode == 0, f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def require(holds: object, fault: str) -> None:
    if not holds:
        sys.exit(f"check_wheel: {fault}")


def build_wheel(folder: Path) -> str:
    # By way of the source distribution, so that a file missing from either is noticed.
    run(sys.executable, "-m", "build", "--outdir", folder / "dist", ROOT, cwd=folder)
    return str(next((folder / "dist").glob("*.whl")))


def install(package: str, folder: Path) -> Path:
    scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run(sys.executable, "-m", "venv", folder / "venv", cwd=folder)
    run(scripts / "python", "-m", "pip", "install", "--no-compile", package, cwd=folder)
    return scripts / "palace"


def check_commands(palace: Path, folder: Path) -> None:
    require(run(palace, "--version", cwd=folder).startswith("palace "), "--version is wrong")
    (folder / "round.txt").write_text(RECORD)
    rulings = run(palace, "check", "--json", "round.txt", cwd=folder)
    require(rulings.count('"verdict": "ok"') == 2, f"palace check gave:\n{rulings}")
    require("Bo" in run(palace, "check", "round.txt", cwd=folder), "palace check names no player")


def check_server(palace: Path, folder: Path) -> None:
    command = [str(palace), "--no-browser", "--port", "0", "--data", "data"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        watchdog = threading.Timer(120, server.kill)
        watchdog.start()
        try:
            link = next((line.strip() for line in server.stdout or () if line.startswith("http://")), "")
            require(link, "the server printed no address")
            check_site(link)
        finally:
            watchdog.cancel()
            server.terminate()


def check_site(link: str) -> None:
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    origin = link.partition("?")[0]
    require(b"<title>Palace</title>" in browser.open(link).read(), "the page is not Palace's")
    require(browser.open(origin + "main.dart.wasm").read(4) == b"\0asm", "Flet's client is not served")
    for asset in bundled_assets():
        served = browser.open(origin + asset).read()
        require(served == (ROOT / "assets" / asset).read_bytes(), f"{asset} is not the checkout's")
    require("Wi-Fi" in (page := browser.open(origin).read().decode()), "the page's scripts are missing")
    require("Forbindelsen" in page, "the Norwegian catalog is missing")


def check_web_build(palace: Path, folder: Path) -> None:
    run(palace, "build-web", "site.zip", cwd=folder)
    with zipfile.ZipFile(folder / "site.zip") as site:
        for name in ["index.html", "manifest.json", "start.js", "sw.js", *bundled_assets("fonts/**/*.*")]:
            require(name in site.namelist(), f"the offline app has no {name}")


def bundled_assets(pattern: str = "**/*.*") -> list[str]:
    assets = [file.relative_to(ROOT / "assets").as_posix() for file in (ROOT / "assets").glob(pattern)]
    require(assets, f"the checkout has no assets/{pattern}")
    return assets


if __name__ == "__main__":
    main()
