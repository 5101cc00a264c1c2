"""Home and the season with 10,000 rounds, against release 1.2.0 with the same data folder, in Chromium."""

import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from benchmarks.baselines import RELEASE, unpack_release
from benchmarks.figures import Figure, in_turns
from tests.browser.phone import Phone, launch
from tests.browser.server import PALACE, ROOT, Server
from tests.support.sheets import notebook

ROUNDS, TIMES = 10_000, 11
_PAUSE_MS = 700


def _tap_until(phone: Phone, button: str, shown: str) -> float:
    phone.expect(button)
    began = time.perf_counter()
    phone.find(button).evaluate("button => button.click()")
    phone.expect(shown)
    return time.perf_counter() - began


def _visits(browser: Browser, server: Server) -> Iterator[tuple[float, float, float, float]]:
    """The server is started anew for each, so no figure is left from the visit before."""
    phone = Phone(browser)
    while True:
        server.restart()
        began = time.perf_counter()
        phone.open(server.url).expect("tally")
        opening = time.perf_counter() - began
        phone.page.wait_for_timeout(_PAUSE_MS)
        season = _tap_until(phone, "history", "season") + _tap_until(phone, "season", "season-1")
        phone.page.wait_for_timeout(_PAUSE_MS)
        player = _tap_until(phone, "season-1", "streaks")
        for beneath in ("season-1", "session-1"):
            phone.page.wait_for_timeout(_PAUSE_MS)
            _tap_until(phone, "back", beneath)
        phone.page.wait_for_timeout(_PAUSE_MS)
        home = _tap_until(phone, "back", "tally")
        phone.page.goto("about:blank")
        yield opening, home, season, player


def measure(times: int = TIMES) -> list[Figure]:
    """A session of ten rounds for each of the last thousand days, which the release imports."""
    with ExitStack() as running:
        scratch = Path(running.enter_context(TemporaryDirectory()))
        unpack_release(release := scratch / "release")
        sheet = scratch / "scores.csv"
        sheet.write_text(notebook(ROUNDS, first=date.today() - timedelta(ROUNDS // 10)), "utf-8")
        command = [*PALACE, "import", str(sheet), "--data", str(scratch / "then")]
        subprocess.run(command, cwd=release, check=True, capture_output=True)
        shutil.copytree(scratch / "then", scratch / "now")
        now = running.enter_context(Server(scratch / "now", cwd=ROOT))
        then = running.enter_context(Server(scratch / "then", cwd=release))
        browser = running.enter_context(launch(running.enter_context(sync_playwright())))
        visits = in_turns(_visits(browser, now), _visits(browser, then), times)
    opening, home, season, player = zip(*(map(median, zip(*own, strict=True)) for own in visits), strict=True)
    against = f"with 10,000 rounds, against {RELEASE}"
    return [
        Figure(f"Opening to Home with its figures, {against}", *opening, "s", "≤ 1×"),
        Figure(f"Back to Home with its figures, {against}", *home, "s", "≤ 1×"),
        Figure(f"Two taps from Home to the season, {against}", *season, "s", "≤ 1×"),
        Figure(f"Tap to a player's page, {against}", *player, "s"),
    ]
