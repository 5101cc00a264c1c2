"""Four friends who have never seen the app keep score: their taps, and the words that come into view."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from benchmarks.baselines import unpack_release
from benchmarks.figures import Figure
from tests.browser.phone import Phone, launch
from tests.browser.playing import add_player
from tests.browser.server import ROOT, Server

NAMES = ("Ann", "Bo", "Cy", "Di")
LOSERS = (2, 1, 2, 3, 2, 4, 2, 1, 2)
SIZES = ((360, 510), (390, 740))
_SETTLING_MS = 700
# What is only spoken, such as an icon's label, counts too, in both versions.
_IN_VIEW = """() => [...document.querySelectorAll("flt-semantics")].filter(node => {
    const { top, bottom, height } = node.getBoundingClientRect();
    return height > 8 && top < innerHeight && bottom > 0;
}).flatMap(node => [
    node.getAttribute("aria-label") ?? "",
    ...[...node.childNodes].filter(one => !one.nodeName.startsWith("FLT")).map(one => one.textContent),
]).flatMap(text => text.split("\\n"))"""


def play(browser: Browser, source: Path, size: tuple[int, int]) -> list[tuple[int, set[tuple[str, ...]]]]:
    """Up to the first point, and up to the finale. A text counts once, whichever name or number is in it."""
    seen, counts, taps = set(), [], 0
    with TemporaryDirectory() as folder, Server(folder, cwd=source) as server:
        phone = Phone(browser, size=size).open(server.url)

        def look() -> None:
            phone.page.wait_for_timeout(_SETTLING_MS)
            for text in phone.page.evaluate(_IN_VIEW):
                seen.add(tuple(word for word in re.findall(r"[^\W\d]{2,}", text) if word not in NAMES))

        def tap(*ids: str) -> None:
            nonlocal taps
            for id in ids:
                look()
                phone.tap(id)
                taps += 1
            look()

        tap("new-game")
        for number, name in enumerate(NAMES, 1):
            add_player(phone, number, name)
            taps += 1
        tap("next", "next", "scores-only")
        for number, loser in enumerate(LOSERS):
            tap(f"seat-{loser}", "confirm")
            if number in (0, len(LOSERS) - 1):
                counts.append((taps, set(seen)))
        phone.expect("finale")
        phone.context.close()
    return counts


def measure() -> list[Figure]:
    figures = []
    with TemporaryDirectory() as release, sync_playwright() as playwright, launch(playwright) as browser:
        unpack_release(Path(release))
        for size in SIZES:
            both = [play(browser, source, size) for source in (ROOT, Path(release))]
            for goal, *counts in zip(("first point", "finale"), *both, strict=True):
                name = f"to the {goal} at {size[0]}×{size[1]}, against 1.2.0"
                words = (sum(map(len, texts)) for _, texts in counts)
                figures.append(Figure(f"Taps {name}", *(taps for taps, _ in counts), "taps", "≤ 1×"))
                figures.append(Figure(f"Words {name}", *words, "words", "≤ 1×"))
    return figures
