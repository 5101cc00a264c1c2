"""The offline app's start and download, beside those of release 1.2.0. Needs the git history."""

import statistics
import subprocess
import sys
import tempfile
import time
from gzip import compress
from pathlib import Path
from urllib.parse import unquote

from playwright.sync_api import Playwright, sync_playwright

from benchmarks.baselines import unpack_release
from benchmarks.figures import Figure
from companion.hosts.web_build import build_web
from companion.hosts.web_build.build import download_sizes
from tests.browser.installed import OwnPhone, StaticHost

STARTS = 25


def measure(starts: int = STARTS) -> list[Figure]:
    seconds: dict[str, list[float]] = {"today": [], "release": []}
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        sites, profiles = Path(scratch, "sites"), Path(scratch, "profiles")
        build_web(sites / "today", report=lambda _: None)
        build_release(Path(scratch, "source"), sites / "release")
        with StaticHost(sites) as host:
            for name in seconds:
                time_start(playwright, profiles / name, f"{host.url}/{name}/")
        # The host is gone now. The two take turns, so that other load on the machine falls on both.
        for _ in range(starts):
            for name, times in seconds.items():
                times.append(time_start(playwright, profiles / name, f"{host.url}/{name}/"))
        in_chromium, release = (megabytes_sent(host, sites, name) for name in seconds)
        elsewhere = download_sizes(sites / "today")["js"] / 1e6
    start = map(statistics.median, seconds.values())
    return [
        Figure("Offline start in a new Chromium process, against 1.2.0", *start, "s", "≤ 1×"),
        Figure("First download in Chromium, gzipped, against 1.2.0", in_chromium, release, "MB", "≤ 17 MB"),
        Figure("First download in Firefox and Safari, against 1.2.0", elsewhere, release, "MB", "≤ 17 MB"),
    ]


def build_release(source: Path, site: Path) -> None:
    """With that release's own code, on the packages that are installed now."""
    unpack_release(source)
    command = [sys.executable, "-m", "companion", "build-web", site, "--base", site.name]
    subprocess.run(command, cwd=source, check=True, stdout=subprocess.DEVNULL)


def megabytes_sent(host: StaticHost, sites: Path, name: str) -> float:
    """What the first visit fetched, had the host gzipped it."""
    paths = [path for path, status in host.answers if status == 200 and path.startswith(f"/{name}/")]
    files = [sites / unquote(path[1:]) for path in paths]
    return (
        sum(len(compress((file / "index.html" if file.is_dir() else file).read_bytes(), 6)) for file in files)
        / 1e6
    )


def time_start(playwright: Playwright, profile: Path, url: str) -> float:
    """From asking for the address until the first screen is uncovered."""
    with OwnPhone(playwright, profile) as phone:
        began = time.perf_counter()
        phone.open(url)
        return time.perf_counter() - began
