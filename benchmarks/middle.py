"""A tap in the middle against the same tap in the hand, served and offline, in Chromium."""

import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.figures import Figure, in_turns
from benchmarks.stored_sessions import backup_of
from benchmarks.tapping import TAPS, at_the_table, offline_sites, prepared, real_taps, restored
from tests.browser.phone import Phone, launch
from tests.browser.server import Server


def _compare(host: str, held: Phone, flat: Phone) -> Figure:
    flat.tap("menu", "middle")
    # Until the message about the middle has gone.
    flat.page.wait_for_timeout(12_000)
    middle, hand = in_turns(real_taps(flat), real_taps(held), TAPS)
    held.context.close()
    flat.context.close()
    return Figure(
        f"A tap in the middle, against one in the hand, {host}", median(middle), median(hand), "ms", "≤ 1.3×"
    )


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        folders = [prepared(scratch / name, 0, 0) for name in ("held", "flat")]
        (backup := scratch / "backup.json").write_bytes(backup_of(folders[0]))
        with sync_playwright() as playwright, launch(playwright) as browser:
            with Server(folders[0]) as one, Server(folders[1]) as other:
                served = _compare(
                    "served", *(at_the_table(Phone(browser).open(each.url)) for each in (one, other))
                )
            with offline_sites(scratch) as host:
                return [served, _compare("offline", *(restored(browser, host, backup) for _ in range(2)))]
