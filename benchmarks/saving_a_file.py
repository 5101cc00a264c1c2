"""The memory that a whole backup takes, in the browser and the server together, beside its size."""

import json
import threading
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.figures import Figure
from benchmarks.stored_sessions import fill
from companion.hosts.web_build import build_web
from tests.browser.installed import OwnPhone, StaticHost
from tests.browser.server import Server

SESSIONS = 1_000


def measure() -> list[Figure]:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        data, site, file, profile = (Path(scratch, name) for name in ("data", "site", "backup.json", "own"))
        fill(data, SESSIONS)
        with Server(data) as server, OwnPhone(playwright, Path(scratch, "served")) as phone:
            figures = [back_up(phone.open(server.url), file, "served")]
        build_web(site, report=lambda _: None)
        with StaticHost(site) as host:
            with OwnPhone(playwright, profile) as phone:
                restore(phone.open(host.url), file)
            for how, screens in (("after History", ["history", "back"]), ("straight after a start", [])):
                with OwnPhone(playwright, profile) as phone:
                    phone.open(host.url)
                    for screen in screens:
                        phone.tap(screen)
                        phone.expect("session-1" if screen == "history" else "settings")
                    figures.append(back_up(phone, file, f"offline, {how}"))
    return figures


def restore(phone: OwnPhone, file: Path) -> None:
    phone.tap("settings")
    phone.scroll_to("restore")
    phone.restore(file)


def back_up(phone: OwnPhone, file: Path, how: str) -> Figure:
    """The peak above the level just before the tap, in all processes that this one has started."""
    phone.tap("settings")
    phone.scroll_to("backup")
    phone.page.wait_for_timeout(5000)
    samples, saved = [resident_bytes()], threading.Event()

    def sample() -> None:
        while not saved.wait(0.02):
            samples.append(resident_bytes())

    threading.Thread(target=sample, daemon=True).start()
    with phone.page.expect_download(timeout=300_000) as download:
        phone.tap("backup")
    download.value.path()
    saved.set()
    download.value.save_as(file)
    assert len(json.loads(file.read_bytes())["sessions"]) == SESSIONS
    peak, size = (max(samples) - samples[0]) / 1e6, file.stat().st_size / 1e6
    return Figure(f"Memory to save a backup {how}, against its size", peak, size, "MB", "< 5×")


def resident_bytes() -> int:
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total
