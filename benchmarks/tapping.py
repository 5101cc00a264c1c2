"""From a finger's lift to the changed name on the screen, served and offline, in Chromium."""

import asyncio
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple, TypeVar

from playwright.sync_api import Browser, sync_playwright

from benchmarks.figures import Figure
from benchmarks.stored_sessions import fill
from companion.app.commands import Enter, StartRound
from companion.app.library import Library
from companion.hosts.web_build.build import ENTRY, build_script
from companion.referee import Card, PickUp, Play, Rules
from companion.storage.backup import export_backup
from companion.storage.disk import LocalDisk
from companion.storage.store import Store
from tests.browser.installed import StaticHost
from tests.browser.phone import Phone, launch
from tests.browser.playing import taps_for
from tests.browser.server import Server
from tests.evening import HOST
from tests.real_table import RealTable

NAMES = ("Ida", "Jon", "Kai", "Liv", "Mia")
TAPS, OPENINGS = 40, 7
_REST_MS = 350
_WATCH = """() => {
    const words = id => document.querySelector(`[flt-semantics-identifier="${id}"]`)?.textContent;
    const last = words("undo") ? "undo" : "turn";
    const before = {turn: words("turn"), [last]: words(last)}, took = {};
    window.answered = new Promise(resolve => {
        let lifted;
        addEventListener("pointerup", event => lifted = event.timeStamp, {capture: true, once: true});
        new MutationObserver((_, observer) => {
            for (const [id, then] of Object.entries(before))
                if (words(id) !== then) took[id] ??= performance.now() - lifted;
            if (!took.turn || !took[last]) return;
            observer.disconnect();
            resolve([took.turn, Math.max(took.turn, took[last])]);
        }).observe(document.body, {subtree: true, childList: true, characterData: true, attributes: true});
    });
}"""


class Took(NamedTuple):
    ruling: float
    whole: float
    """Until the seats and keys have followed."""


Taps = Iterator[Took]
T = TypeVar("T")


def _tap(phone: Phone, id: str, timed: bool = True) -> Took:
    box = phone.find(id).bounding_box()
    if timed:
        phone.page.evaluate(_WATCH)
    phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    took = Took(*phone.page.evaluate("window.answered")) if timed else Took(0, 0)
    phone.page.wait_for_timeout(_REST_MS)
    return took


def _bare_taps(phone: Phone) -> Taps:
    return (_tap(phone, f"key-{2 + number % 8}") for number in count())


def _real_round() -> RealTable:
    return RealTable(Rules(), len(NAMES), Random(3))


def _real_taps(phone: Phone) -> Taps:
    """A dealt round. A tap is timed if it passes the turn."""
    real = _real_round()
    for made in real.moves():
        first, *chips = taps_for(made)
        passes = real.turn != made.entry.seat
        took = _tap(phone, first, passes)
        for chip in chips:
            _tap(phone, chip, timed=False)
        if passes:
            yield took


def _there_and_back(phone: Phone) -> Taps:
    """A pick-up, then its undo."""
    return (_tap(phone, "undo" if number % 2 else "pickup") for number in count())


def _prepare(folder: Path, turns: int, stored: int) -> Path:
    """A data folder with a round at this turn. One card goes round and round, so it never ends."""

    async def play() -> None:
        library = await Library.open(Store(folder), LocalDisk())
        game = library.start("bench", NAMES, Rules())
        players = game.standings.playing
        game.submit(HOST, StartRound(players[-1], players[0 if turns else _real_round().turn]))
        for _ in range(turns):
            table = game.table
            held = table.holdings[table.turn].remembered or (3 + table.turn,)
            game.submit(
                HOST, Enter((PickUp(table.turn) if table.pile else Play(table.turn, (Card(held[0]),)),))
            )
        assert len(game.frames) == turns + 1
        await library.close()

    fill(folder, stored)
    asyncio.run(play())
    return folder


def _in_turns(one: Iterator[T], other: Iterator[T], taps: int = TAPS) -> tuple[list[T], list[T]]:
    """They alternate, so that other load on the machine falls on both."""
    pairs = [(next(one), next(other)) for _ in range(taps + 2)][2:]
    return [pair[0] for pair in pairs], [pair[1] for pair in pairs]


def _compare(host: str, at_table: Callable[[str], Phone], bare: Phone) -> list[Figure]:
    phone = at_table("fresh")
    ours, theirs = _in_turns(_real_taps(phone), _bare_taps(bare))
    phone.context.close()
    bare.context.close()
    phones = at_table("late"), at_table("early")
    late, early = _in_turns(*map(_there_and_back, phones), 2 * TAPS)
    for phone in phones:
        phone.context.close()
    deep = "at turn 1,000 with 1,000 sessions stored, against turn 10"
    return [
        Figure(f"Tap to ruling, {host}", _ruling(ours), _ruling(theirs), "ms", "≤ 1.5×"),
        Figure(f"Tap to the whole table, {host}", median(took.whole for took in ours), _ruling(theirs), "ms"),
        Figure(f"Tap, {host}, {deep}", _ruling(late[::2]), _ruling(early[::2]), "ms", "≤ 1.2×"),
        Figure(f"Undo, {host}, {deep}", _ruling(late[1::2]), _ruling(early[1::2]), "ms", "≤ 1.2×"),
    ]


def _ruling(times: list[Took]) -> float:
    return median(took.ruling for took in times)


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


def _continue(phone: Phone) -> Phone:
    phone.tap("continue")
    phone.expect("pickup")
    phone.page.wait_for_timeout(1000)
    return phone


def _served(browser: Browser, folders: dict[str, Path], scratch: Path) -> list[Figure]:
    with ExitStack() as running:
        servers = {name: running.enter_context(Server(folder)) for name, folder in folders.items()}
        bare = running.enter_context(
            Server(scratch, command=(sys.executable, "-m", "benchmarks.bare_server"))
        )
        openings = _openings(browser, servers["fresh"].url, "new-game"), _openings(browser, bare.url, "turn")
        ours, theirs = _in_turns(*openings, OPENINGS)
        return [
            *_compare(
                "served",
                lambda name: _continue(Phone(browser).open(servers[name].url)),
                Phone(browser).open(bare.url),
            ),
            Figure("Opening to Home, served, first visit", median(ours), median(theirs), "s", "≤ 1.25×"),
        ]


def _offline(browser: Browser, backups: dict[str, Path], scratch: Path) -> list[Figure]:
    for name, script in {
        "palace": ENTRY,
        "bare": Path(__file__).with_name("bare_app.py").read_text("utf-8"),
    }.items():
        build_script(script, scratch / "sites" / name, f"/{name}/", report=lambda _: None)
    with StaticHost(scratch / "sites") as host:

        def restored(name: str) -> Phone:
            phone = Phone(browser).open(f"{host.url}/palace/")
            phone.tap("settings")
            with phone.page.expect_file_chooser() as chooser:
                phone.tap("restore")
            chooser.value.set_files(backups[name])
            phone.find("restored").get_by_text("Restored").wait_for(timeout=300_000)
            phone.visit("about:blank")
            phone.open(f"{host.url}/palace/")
            return _continue(phone)

        return _compare("offline", restored, Phone(browser).open(f"{host.url}/bare/"))


def measure(hosts: tuple[str, ...] = ("served", "offline")) -> list[Figure]:
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        plans = {"fresh": (0, 0), "early": (11, 0), "late": (1_001, 1_000)}
        folders = {name: _prepare(scratch / name, *plan) for name, plan in plans.items()}
        backups = {name: scratch / f"{name}.json" for name in folders}
        for name, backup in backups.items():
            backup.write_bytes(export_backup(Store(folders[name])))
        with sync_playwright() as playwright, launch(playwright) as browser:
            figures = _served(browser, folders, scratch) if "served" in hosts else []
            return figures + (_offline(browser, backups, scratch) if "offline" in hosts else [])
