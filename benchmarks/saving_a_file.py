"""The memory that saving a large file takes, in the browser and the server together, beside its size.

The file is made at the tap, and counts. Reading the sessions that a real backup holds does not.
"""

import sys
import threading
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.figures import Figure
from companion.hosts.web_build import build_web
from tests.browser.installed import OwnPhone, StaticHost
from tests.browser.server import Server

SIZE = 26_000_000
ENLARGE = f"""
from companion.views.runtime.device import Device
save_file = Device.save_file
Device.save_file = lambda device, name, content: save_file(device, name, content.ljust({SIZE}))
"""
SERVER = (
    sys.executable,
    "-c",
    f"{ENLARGE}\nimport runpy\nrunpy.run_module('companion', run_name='__main__')",
)


def measure() -> list[Figure]:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        with (
            Server(Path(scratch, "data"), command=SERVER) as server,
            OwnPhone(playwright, Path(scratch, "served")) as phone,
        ):
            served = megabytes_to_save(phone.open(server.url))
        build_web(Path(scratch, "site"), report=lambda _: None)
        with StaticHost(Path(scratch, "site")) as host, OwnPhone(playwright, Path(scratch, "own")) as phone:
            phone.open(host.url).page.workers[0].evaluate("code => pyodide.runPython(code)", ENLARGE)
            offline = megabytes_to_save(phone)
    return [
        Figure(f"Memory to save a file {how}, against its size", megabytes, SIZE / 1e6, "MB", "< 5×")
        for how, megabytes in (("served", served), ("offline", offline))
    ]


def megabytes_to_save(phone: OwnPhone) -> float:
    """The peak above the level just before the tap, in all processes that this one has started."""
    phone.tap("settings")
    phone.scroll_to("backup")
    phone.page.wait_for_timeout(5000)
    samples, saved = [resident_bytes()], threading.Event()

    def sample() -> None:
        while not saved.wait(0.01):
            samples.append(resident_bytes())

    threading.Thread(target=sample, daemon=True).start()
    with phone.page.expect_download(timeout=120_000) as download:
        phone.tap("backup")
    size = download.value.path().stat().st_size
    saved.set()
    assert size >= SIZE
    return (max(samples) - samples[0]) / 1e6


def resident_bytes() -> int:
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total
