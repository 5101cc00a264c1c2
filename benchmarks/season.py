"""Showing the season with 1,000 stored sessions, against 10, in Chromium."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from benchmarks.figures import Figure, in_turns
from benchmarks.stored_sessions import FEW, MANY, fill
from tests.browser.phone import Phone, launch
from tests.browser.server import Server

TIMES = 5
_PAUSE_MS = 700


@contextmanager
def _served(sessions: int) -> Iterator[str]:
    """The address of a server with so many stored sessions."""
    with TemporaryDirectory() as folder:
        fill(Path(folder), sessions)
        with Server(folder) as server:
            yield server.url


def _tap_until(phone: Phone, button: str, shown: str) -> float:
    phone.expect(button)
    began = time.perf_counter()
    phone.find(button).evaluate("button => button.click()")
    phone.expect(shown)
    return time.perf_counter() - began


def _visits(browser: Browser, url: str) -> Iterator[tuple[float, float, float]]:
    """History is entered anew each time, so no figure is left from the visit before."""
    phone = Phone(browser).open(url)
    while True:
        phone.expect("last-evening")
        phone.page.wait_for_timeout(_PAUSE_MS)
        history = _tap_until(phone, "history", "season")
        season = _tap_until(phone, "season", "season-1")
        phone.page.wait_for_timeout(_PAUSE_MS)
        player = _tap_until(phone, "season-1", "streaks")
        for beneath in ("season-1", "session-1", "history"):
            phone.page.wait_for_timeout(_PAUSE_MS)
            _tap_until(phone, "back", beneath)
        yield season, history + season, player


def measure(times: int = TIMES) -> list[Figure]:
    """The season is tapped as soon as History offers it, while History may still be reading."""
    with (
        _served(MANY) as many,
        _served(FEW) as few,
        sync_playwright() as playwright,
        launch(playwright) as browser,
    ):
        visits = in_turns(_visits(browser, many), _visits(browser, few), times)
    season, from_home, player = zip(*(map(median, zip(*own, strict=True)) for own in visits), strict=True)
    stored = "with 1,000 sessions stored, against 10"
    return [
        Figure(f"Tap to the season {stored}", *season, "s", "< 1 s"),
        Figure(f"Two taps from Home to the season {stored}", *from_home, "s"),
        Figure(f"Tap to a player's page {stored}", *player, "s"),
    ]
