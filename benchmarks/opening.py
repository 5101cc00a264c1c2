"""Opening the served app to Home, and opening History, in Chromium."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from benchmarks.baselines import BARE_SERVER
from benchmarks.figures import Figure, in_turns
from benchmarks.stored_sessions import FEW, MANY, fill
from tests.browser.phone import Phone, launch
from tests.browser.server import Server

TIMES = 7


def _openings(browser: Browser, url: str, first: str) -> Iterator[float]:
    """A first visit, with nothing cached."""
    while True:
        phone = Phone(browser)
        began = time.perf_counter()
        phone.open(url).expect(first)
        phone.page.wait_for_function("!document.querySelector('#splash, #loading')", polling=25)
        took = time.perf_counter() - began
        phone.context.close()
        yield took


def _histories(browser: Browser, url: str) -> Iterator[tuple[float, float]]:
    """Until the latest sessions show, and until all of them are read."""
    phone = Phone(browser).open(url)
    while True:
        phone.expect("history")
        phone.page.wait_for_timeout(1000)
        began = time.perf_counter()
        phone.find("history").evaluate("button => button.click()")
        phone.expect("session-1")
        first_page = time.perf_counter() - began
        phone.page.wait_for_function("!document.body.textContent.includes('Loading…')", polling=25)
        whole = time.perf_counter() - began
        phone.tap("back")
        yield first_page, whole


def measure(times: int = TIMES) -> list[Figure]:
    with TemporaryDirectory() as scratch:
        folders = Path(scratch, "many"), Path(scratch, "few")
        for folder, sessions in zip(folders, (MANY, FEW), strict=True):
            fill(folder, sessions)
        with (
            Server(folders[0]) as many,
            Server(folders[1]) as few,
            Server(scratch, command=BARE_SERVER) as bare,
            Server(scratch, "--one-thread", command=BARE_SERVER) as alike,
            sync_playwright() as playwright,
            launch(playwright) as browser,
        ):
            home, home_alike = (
                in_turns(_openings(browser, few.url, "new-game"), _openings(browser, url, "turn"), times)
                for url in (bare.url, alike.url)
            )
            history = in_turns(_histories(browser, many.url), _histories(browser, few.url), times)
    first_page, whole = zip(*(map(median, zip(*taken, strict=True)) for taken in history), strict=True)
    return [
        Figure("Opening to Home, first visit, both served uncompressed", *map(median, home), "s", "≤ 1.25×"),
        Figure("Opening to Home, first visit, both also drawn on one thread", *map(median, home_alike), "s"),
        Figure(
            "Tap to History's first page with 1,000 sessions stored, against 10", *first_page, "s", "< 1 s"
        ),
        Figure("Tap to all of History with 1,000 sessions stored, against 10", *whole, "s"),
    ]
