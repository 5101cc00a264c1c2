"""A Chromium page at phone size, driven by the app's semantic identifiers."""

import os
import re
import shutil
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

from companion.views.runtime.bounce import BOUNCE_SECONDS, SPOT_RADIUS
from companion.views.widgets.basics import REPEATS

PATIENCE_SECONDS = 30
SMALL_PHONE = (360, 510)
# Without a GPU, drawing is most of a test's cost. The layout is the same with a quarter of the pixels.
THRIFTY = {"device_scale_factor": 0.5, "reduced_motion": "reduce"}
# No page of a test lives long enough to repay the optimising of its WebAssembly.
THRIFTY_FLAGS = ("--js-flags=--liftoff-only --wasm-lazy-validation",)
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
# Flutter puts a node's words either in its text or in its label.
_WORDS = """nodes => {
    const words = node => node.nodeType === Node.TEXT_NODE
        ? [node.data]
        : [node.getAttribute("aria-label") ?? "", ...[...node.childNodes].flatMap(words)];
    return nodes.length ? words(nodes[0]).join(" ").replace(/\\s+/g, " ").trim() : null;
}"""
_AWAKE = """() => {
    document.querySelector("flt-semantics-placeholder")?.click();
    return document.querySelector("[flt-semantics-identifier]") !== null;
}"""
_AIM = f"""node => {{
    const box = node.getBoundingClientRect();
    return [box.x + box.width / 2, node.closest('[flt-semantics-identifier="{REPEATS}"]') !== null];
}}"""


def find_chromium(playwright):
    """The path in PALACE_CHROMIUM, a Chromium on PATH or Playwright's own. None if there is none."""
    if chosen := os.environ.get("PALACE_CHROMIUM"):
        return chosen
    names = ("chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path)
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright, flags=()):
    return playwright.chromium.launch(executable_path=find_chromium(playwright), args=[*_FLAGS, *flags])


def _press(devtools, spot, stamp, finger):
    if finger:
        for kind, points in (("touchStart", [spot]), ("touchEnd", [])):
            devtools.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": stamp}
            )
    else:
        for kind in ("mousePressed", "mouseReleased"):
            press = {"type": kind, "button": "left", "clickCount": 1, "timestamp": stamp}
            devtools.send("Input.dispatchMouseEvent", spot | press)


class Phone:
    """Has cookies and storage of its own. Further options go to Playwright's `new_context`."""

    def __init__(self, browser, *, size=(390, 844), dark=False, locale="en-US", **options):
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            color_scheme="dark" if dark else "light",
            locale=locale,
            has_touch=True,
            **options,
        )
        self.context.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.requests = []
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.context.on("requestfailed", self._forget_if_never_sent)
        self.page = self.context.new_page()
        self.page.on("websocket", self._count_when_answered)
        self.connections = 0
        """How many websockets the server has answered on."""
        self._hosts = set()
        self._last_tap = None

    def visit(self, url):
        """Go to an address that may not lead to the app."""
        self._hosts.add(urlsplit(url).netloc)
        return self.page.goto(url)

    def open(self, url):
        self.visit(url)
        self.wake()
        return self

    def reload(self):
        self.page.reload()
        self.wake()

    def wake(self):
        """Wait for the app, with Flutter's semantics tree turned on."""
        self.page.wait_for_function(_AWAKE, polling=100, timeout=PATIENCE_SECONDS * 3000)

    def find(self, identifier):
        return self.page.locator(f'[flt-semantics-identifier="{identifier}"]')

    def tap(self, *identifiers):
        """As a person who means each tap, so that all of them count."""
        for identifier in identifiers:
            self.expect(identifier)
            with self._meant(identifier):
                self.find(identifier).first.click()

    def double(self, identifier, gap=0.15, *, finger=True, slip=(0, 0), between=lambda: None):
        """Tap, call `between`, and tap again `slip` pixels away, on whatever is there by then.

        The events are stamped `gap` seconds apart, however slow the machine.
        """
        self.expect(identifier)
        self.find(identifier).first.hover()
        box = self.find(identifier).first.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.pause()
        devtools, start = self.context.new_cdp_session(self.page), time.time()
        _press(devtools, {"x": x, "y": y}, start, finger)
        between()
        self.page.wait_for_timeout(max(0, start + gap - time.time()) * 1000)
        _press(devtools, {"x": x + slip[0], "y": y + slip[1]}, start + gap, finger)
        devtools.detach()
        self._last_tap = time.monotonic(), x, None

    def pause(self):
        """Wait until no tap could be taken for a bounce of the last one."""
        if self._last_tap:
            self.page.wait_for_timeout(max(0, self._last_tap[0] + BOUNCE_SECONDS - time.monotonic()) * 1000)

    @contextmanager
    def _meant(self, identifier):
        """Only the distance across is trusted, as a list may yet scroll and a sheet settle."""
        x, repeats = self.find(identifier).first.evaluate(_AIM)
        if self._last_tap:
            _, last_x, last_key = self._last_tap
            if abs(x - last_x) <= SPOT_RADIUS + 2 and not (repeats and identifier == last_key):
                self.pause()
        yield
        self._last_tap = time.monotonic(), x, identifier if repeats else None

    def has(self, identifier):
        """Whether it is on the screen now. This does not wait."""
        return self.find(identifier).count() > 0

    def text(self, identifier):
        self.expect(identifier)
        return self._words(identifier)

    def expect(self, identifier, text=""):
        """Wait until it is there and holds the text, or matches the compiled pattern."""
        pattern = re.compile(re.escape(text)) if isinstance(text, str) else text
        self.until(
            lambda: (words := self._words(identifier)) is not None and pattern.search(words),
            f"{identifier!r} with {text!r}",
        )

    def expect_gone(self, identifier):
        self.until(lambda: not self.has(identifier), f"{identifier!r} to go")

    def until(self, condition, what):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < deadline, (
                f"Waited in vain for {what}, at {self.page.url}:\n{self.screen()}"
            )
            self.page.wait_for_timeout(25)

    def fill(self, identifier, text):
        self.expect(identifier)
        box = self.find(identifier).locator("input, textarea").first
        with self._meant(identifier):
            box.click()
        # Flutter drops what is typed before it has taken over the field.
        self.page.wait_for_timeout(300)
        box.fill(text)

    def choose(self, identifier, file):
        """Pick a file, with the button that asks for one."""
        with self.page.expect_file_chooser() as chooser:
            self.tap(identifier)
        chooser.value.set_files(file)

    def restore(self, file, *answers):
        """From Settings. It ends on the season."""
        self.choose("restore", file)
        self.find(answers[0] if answers else "changes").wait_for(timeout=300_000)
        self.tap(*answers, "confirm")
        self.find("share-season").wait_for(timeout=300_000)

    def scroll_to(self, identifier, *, up=False):
        """Turn the wheel until it lies in the middle part of the screen, or the list has ended."""
        size = self.page.viewport_size
        self.page.mouse.move(size["width"] / 2, size["height"] / 2)
        for _ in range(20):
            box = self.find(identifier).first.bounding_box() if self.has(identifier) else None
            if box and 60 < box["y"] < size["height"] - 130:
                return
            self.page.mouse.wheel(0, -120 if up else 120)
            self.page.wait_for_timeout(150)

    def identifiers(self):
        return self.page.locator("[flt-semantics-identifier]").evaluate_all(
            "nodes => nodes.map(node => node.getAttribute('flt-semantics-identifier'))"
        )

    def screen(self):
        """What a screen reader would find, and the identifiers."""
        return f"{self.page.locator('body').aria_snapshot()}\n{self.identifiers()}"

    def close(self):
        """Fails if the page asked any other host for anything."""
        self.context.close()
        asked = (urlsplit(url) for url in self.requests)
        outside = [
            url.geturl() for url in asked if url.scheme.startswith("http") and url.netloc not in self._hosts
        ]
        assert not outside, f"Requests to other hosts: {outside}"

    def _count_when_answered(self, socket):
        def count(_):
            self.connections += 1

        socket.once("framereceived", count)

    def _forget_if_never_sent(self, request):
        if request.failure == "csp":
            self.requests.remove(request.url)

    def _words(self, identifier):
        return self.find(identifier).evaluate_all(_WORDS)
