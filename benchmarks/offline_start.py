"""The offline app's size and start, beside a bare Flet app that is built the same way."""

import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Playwright, sync_playwright

from benchmarks.baselines import SCRIPTS
from benchmarks.figures import Figure
from companion.hosts.web_build.build import build_script, gzipped_size
from tests.browser.installed import OwnPhone, StaticHost

STARTS = 7


def measure() -> list[Figure]:
    seconds: dict[str, list[float]] = {name: [] for name in SCRIPTS}
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        sites, profiles = Path(scratch, "sites"), Path(scratch, "profiles")
        for name, script in SCRIPTS.items():
            build_script(script, sites / name, f"/{name}/", report=lambda _: None)
        with StaticHost(sites) as host:
            for name in SCRIPTS:
                time_start(playwright, profiles / name, f"{host.url}/{name}/")
        # The host is gone now. The two take turns, so that other load on the machine falls on both.
        for _ in range(STARTS):
            for name in SCRIPTS:
                seconds[name].append(time_start(playwright, profiles / name, f"{host.url}/{name}/"))
        size, bare_size = (gzipped_size(sites / name) / 1e6 for name in SCRIPTS)
    start, bare_start = (statistics.median(seconds[name]) for name in SCRIPTS)
    return [
        Figure("Offline start in a new browser process", start, bare_start, "s", "≤ 1.25×"),
        Figure("Offline app, gzipped", size, bare_size, "MB", "≤ 20 MB"),
    ]


def time_start(playwright: Playwright, profile: Path, url: str) -> float:
    """From asking for the address until the first screen is uncovered."""
    with OwnPhone(playwright, profile) as phone:
        began = time.perf_counter()
        phone.open(url)
        return time.perf_counter() - began
