"""From a finger's lift to the first changed pixels, against the last release, served, in Chromium."""

import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Error, sync_playwright

from benchmarks.baselines import unpack_release
from benchmarks.figures import Figure, in_turns
from benchmarks.tapping import CLASSIC, NAMES, TAPS, Taps, centre, lay_flat, real_round
from tests.browser.phone import Phone, launch
from tests.browser.playing import name_players, taps_for
from tests.browser.server import ROOT, Server

_RELEASE = "62efa81"
# Until the longest motion has ended.
_STILL_MS = 1700
_NOTE_LIFTS = 'addEventListener("pointerup", e => window.lifted = performance.timeOrigin + e.timeStamp, true)'


def _dealt(browser: Browser, server: Server, flat: bool) -> Phone:
    phone = Phone(browser).open(server.url)
    name_players(phone, NAMES)
    phone.tap("next")
    phone.expect("scores-only")
    phone.tap(f"seat-{real_round(CLASSIC).turn + 1}")
    phone.expect("pickup")
    return lay_flat(phone) if flat else phone


def _first_frames(phone: Phone) -> Taps:
    """Each move's first tap. The screencast sends a frame whenever one is drawn."""
    devtools, frames = phone.context.new_cdp_session(phone.page), []

    def note(frame: dict) -> None:
        frames.append((frame["metadata"]["timestamp"] * 1000, frame["data"]))
        with suppress(Error):  # The last frame can outlive its browser.
            devtools.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    devtools.on("Page.screencastFrame", note)
    devtools.send("Page.startScreencast", {"format": "jpeg", "quality": 30})
    phone.page.evaluate(_NOTE_LIFTS)
    # The browser's own flash at a tap is no answer.
    phone.page.add_style_tag(content="html { -webkit-tap-highlight-color: transparent; }")
    phone.page.wait_for_timeout(_STILL_MS)
    for made in real_round(CLASSIC).moves():
        for number, id in enumerate(taps_for(made)):
            del frames[:-1]
            phone.page.touchscreen.tap(*centre(phone, id))
            phone.page.wait_for_timeout(_STILL_MS)
            if number == 0:
                changed = next(at for at, pixels in frames if pixels != frames[0][1])
                yield changed - phone.page.evaluate("window.lifted")


def measure(taps: int = TAPS) -> list[Figure]:
    figures = []
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        unpack_release(release := Path(temporary, "release"), _RELEASE)
        for layout in ("hand", "middle"):
            with launch(playwright) as browser, ExitStack() as running:
                phones = [
                    _dealt(
                        browser,
                        running.enter_context(Server(Path(temporary, layout, code.name), cwd=code)),
                        layout == "middle",
                    )
                    for code in (ROOT, release)
                ]
                times = map(median, in_turns(*map(_first_frames, phones), taps))
                figures.append(
                    Figure(f"Tap to the first pixels, {layout}, against {_RELEASE}", *times, "ms", "≤ 1.3×")
                )
    return figures
