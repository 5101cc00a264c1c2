"""A seeded monkey in Chromium: `python -m tests.browser.monkey 5000`."""

import sys
import tempfile
from collections import Counter
from contextlib import suppress
from random import Random

from playwright.sync_api import Error, sync_playwright

from companion.storage.store import Store
from tests.browser.phone import SMALL_PHONE, THRIFTY, Phone, launch
from tests.browser.server import Server
from tests.support.evening import stored_sessions
from tests.support.monkey import DOUBLED, SHEETS, TEXTS, next_tap

_BUTTONS = "[flt-semantics-identifier][role=button]:not([aria-disabled=true])"
_IDS = "nodes => nodes.map(node => node.getAttribute('flt-semantics-identifier'))"
# As a screen reader taps, which also reaches what is scrolled out of sight.
# A bounce hits what is there by then.
_TAP = """([node], bounce) => {
    if (!node) return;
    const { x, y, width, height } = node.getBoundingClientRect();
    node.click();
    if (bounce) setTimeout(() => document.elementFromPoint(x + width / 2, y + height / 2)?.click(), bounce);
}"""
_CHECK_EVERY = 50


def let_loose(server, phone, taps, seed=0, progress=lambda taps: None):
    """Returns how often each button was tapped. Fails on an error, a frozen screen or a bad file."""
    chance, visits, errors = Random(seed), Counter(), []
    page = phone.page
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("filechooser", lambda chooser: chooser.set_files({"name": "x", "mimeType": "", "buffer": b"{"}))
    phone.open(server.url)
    while visits.total() < taps:
        phone.until(lambda: page.locator(_BUTTONS).count(), "any button")
        fields = page.locator("[flt-semantics-identifier] :is(input, textarea)")
        if (count := fields.count()) and chance.random() < 0.4:
            with suppress(Error):
                texts = SHEETS if phone.has("pasted-table") else TEXTS
                fields.nth(chance.randrange(count)).focus(timeout=500)
                page.wait_for_timeout(60)
                page.keyboard.press("Control+A")
                page.keyboard.insert_text(chance.choice(texts))
        if buttons := sorted(set(page.locator(_BUTTONS).evaluate_all(_IDS))):
            # A key in between tells the page that this tap is no bounce, which is quicker than waiting.
            page.keyboard.press("Shift")
            bounce = chance.randrange(20, 60) if chance.random() < DOUBLED else None
            phone.find(next_tap(chance, buttons, visits)).evaluate_all(_TAP, bounce)
        page.wait_for_timeout(60)
        assert not phone.has("recovery") and not errors, errors
        assert "Traceback" not in server.output, server.output
        if visits.total() % _CHECK_EVERY == 0:
            _answers(phone)
            progress(visits.total())
    server.stop()
    store = Store(server.data_dir)
    stored_sessions(store)
    store.read_register()
    assert not store.notices
    return visits


def _answers(phone):
    """A frozen screen would not go back to Home."""

    def at_home():
        # One step at a time: an Escape sent to a screen that has not caught up would undo the last.
        before = phone.identifiers()
        if "new-game" in before:
            return True
        if "cancel" in before and "confirm" in phone.page.locator(_BUTTONS).evaluate_all(_IDS):
            phone.page.keyboard.press("Shift")
            phone.find("confirm").evaluate_all("nodes => nodes[0]?.click()")
        else:
            phone.page.keyboard.press("Escape")
        for _ in range(20):
            phone.page.wait_for_timeout(50)
            if phone.identifiers() not in ([], before):
                break
        return False

    phone.until(at_home, "Home")


def _count(taps):
    print(taps, end="\r", file=sys.stderr, flush=True)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        launch(playwright) as browser,
        Server(folder, "--lan") as running,
    ):
        tapped = let_loose(
            running, Phone(browser, size=SMALL_PHONE, **THRIFTY), int(sys.argv[1]), progress=_count
        )
    print(f"{tapped.total()} taps on {len(tapped)} different buttons, and nothing broke:", *sorted(tapped))
