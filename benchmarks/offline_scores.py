"""Years of scores in the offline app: importing them, showing their season, and restoring them."""

import asyncio
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Playwright, sync_playwright

from benchmarks.figures import Figure
from companion.hosts.web_build import build_web
from tests.browser.installed import OwnPhone, StaticHost
from tests.browser.phone import Phone
from tests.support.evening import make_backup, open_library
from tests.support.sheets import import_sheet, notebook

ROUNDS, STARTS = 10_000, 5
_READING_MS = 400


def _until(phone: Phone, button: str, shown: str, text: str = "") -> float:
    phone.expect(button)
    began = time.perf_counter()
    phone.find(button).evaluate("button => button.click()")
    _wait_for(phone, shown, text)
    return time.perf_counter() - began


def _wait_for(phone: Phone, shown: str, text: str) -> None:
    while not (phone.has(shown) and text in phone.text(shown)):
        phone.page.wait_for_timeout(20)


def _from_choosing(phone: Phone, button: str, file: Path, shown: str, text: str = "") -> float:
    phone.choose(button, file)
    began = time.perf_counter()
    _wait_for(phone, shown, text)
    return time.perf_counter() - began


def _cold_season(playwright: Playwright, profile: Path, url: str) -> tuple[float, float]:
    """The start, and the two taps that follow it at once, without the time to find the second."""
    with OwnPhone(playwright, profile) as phone:
        began = time.perf_counter()
        phone.open(url)
        start = time.perf_counter() - began
        return start, _until(phone, "history", "season") + _until(phone, "season", "season-1")


def _restoring(playwright: Playwright, scratch: Path, url: str, sessions: int) -> tuple[float, float]:
    """Seconds, and by how many megabytes the browser grew."""
    with OwnPhone(playwright, scratch / f"restored-{sessions}") as phone:
        phone.open(url).tap("settings")
        phone.page.wait_for_timeout(_READING_MS)
        before = phone.megabytes()
        seconds = _from_choosing(phone, "restore", scratch / f"{sessions}.json", "changes")
        seconds += _until(phone, "confirm", "season-1")
        return seconds, phone.megabytes() - before


async def _write_backups(scratch: Path) -> None:
    for sessions in (3_000, 1_000):
        library = await open_library(scratch / f"data-{sessions}")
        await import_sheet(library, notebook(10 * sessions))
        (scratch / f"{sessions}.json").write_bytes(await make_backup(library))


def measure(starts: int = STARTS) -> list[Figure]:
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        asyncio.run(_write_backups(scratch))
        build_web(scratch / "site", report=lambda _: None)
        (sheet := scratch / "scores.csv").write_text(notebook(ROUNDS), "utf-8")
        with sync_playwright() as playwright, StaticHost(scratch / "site") as host:
            with OwnPhone(playwright, scratch / "profile") as phone:
                phone.open(host.url).tap("history", "import")
                imported = _from_choosing(phone, "choose-file", sheet, "changes")
                imported += _until(phone, "confirm", "message", "Imported")
            cold = [_cold_season(playwright, scratch / "profile", host.url) for _ in range(starts)]
            many, few = (_restoring(playwright, scratch, host.url, count) for count in (3_000, 1_000))
    start, season = map(median, zip(*cold, strict=True))
    return [
        Figure("Importing 10,000 rounds offline, against the start", imported, start, "s", "≤ 4×"),
        Figure("Their season from Home, cold, against the start", season, start, "s", "≤ 0.33×"),
        Figure("Restoring 3,000 sessions offline, against 1,000", many[0], few[0], "s", "about 3×"),
        Figure("Memory for that", many[1], few[1], "MB", "about 3×"),
    ]
