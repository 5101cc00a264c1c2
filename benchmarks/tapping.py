"""From a finger's lift to the last change in what the table says, served and offline, in Chromium."""

import asyncio
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.baselines import ANSWERS_AT_ONCE, BARE_SERVER, SCRIPTS
from benchmarks.figures import Figure, in_turns
from companion.app.library.opening import load_library
from companion.app.session.commands import Enter, StartRound
from companion.app.session.starting import start_session
from companion.hosts.web_build.build import build_script
from companion.referee import Card, PickUp, Play, Rules
from companion.referee.text.typed_rules import read_typed_rules
from companion.storage.disk import LocalDisk
from companion.storage.store import Store
from tests.browser.installed import StaticHost
from tests.browser.phone import Phone, launch
from tests.browser.playing import taps_for
from tests.browser.server import Server
from tests.support.evening import HOST
from tests.support.real_table import RealTable
from tests.support.refereed_sessions import backup_of, fill

NAMES = ("Ida", "Jon", "Kai", "Liv", "Mia")
TAPS = 40
CLASSIC = Rules()
_RANKS = ("3", "4", "5", "6", "7", "8", "9", "J", "Q", "K")
# The simulated table plays by no twist, so these are all weighed, and each agrees with Classic.
_TWISTS = (f"cards={rank} {twist}" for rank in _RANKS for twist in ("on=A fits=no", "alike=4 pile=burns"))
TWISTED = read_typed_rules(", ".join(f'twist="{twist}"' for twist in _TWISTS))
# The rules, whether the phone lies in the middle, and whether the taps are hurried.
_ROUNDS = {
    "hand": (CLASSIC, False, False),
    "middle": (CLASSIC, True, False),
    "hand, 150 ms after a tap": (CLASSIC, False, True),
    "middle, 150 ms after a tap": (CLASSIC, True, True),
    "hand, with 20 twists": (TWISTED, False, False),
}
# Longer than a finger's bounce and a card's flight.
_REST_MS = 450
_HURRIED_SECONDS = 0.15
# From the last of so many lifts to the page's last change before a rest, so that nothing late is left out.
_WATCH = """([rest, watched, lifts]) => {
    const name = () => document.querySelector(`[flt-semantics-identifier="${watched}"]`)?.textContent;
    window.answered = new Promise(resolve => {
        let lifted, before, still;
        addEventListener("pointerup", function note(event) {
            if (--lifts) return;
            [lifted, before] = [event.timeStamp, name()];
            removeEventListener("pointerup", note, true);
        }, true);
        new MutationObserver((_, observer) => {
            if (lifts || name() === before) return;
            const took = performance.now() - lifted;
            clearTimeout(still);
            still = setTimeout(() => { observer.disconnect(); resolve(took); }, rest);
        }).observe(document.querySelector("flt-semantics-host"), {
            subtree: true, childList: true, characterData: true, attributeFilter: ["aria-label"],
        });
    });
}"""

Taps = Iterator[float]


def centre(phone: Phone, id: str) -> tuple[float, float]:
    box = phone.find(id).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def timed_tap(phone: Phone, id: str, timed: bool = True, watched: str = "turn", after: str = "") -> float:
    """`after` is a key that is tapped 150 ms earlier."""
    spots = [centre(phone, one) for one in (after, id) if one]
    if timed:
        phone.page.evaluate(_WATCH, [_REST_MS, watched, len(spots)])
    due = time.monotonic()
    for spot in spots:
        time.sleep(max(0, due - time.monotonic()))
        due += _HURRIED_SECONDS
        phone.page.touchscreen.tap(*spot)
    if timed:
        return phone.page.evaluate("window.answered")
    phone.page.wait_for_timeout(_REST_MS)
    return 0


def _bare_taps(phone: Phone, hurried: bool = False) -> Taps:
    return (timed_tap(phone, f"key-{2 + number % 8}", after="key-K" if hurried else "") for number in count())


def real_round(rules: Rules) -> RealTable:
    return RealTable(rules, len(NAMES), Random(3))


def real_taps(phone: Phone, rules: Rules = CLASSIC, hurried: bool = False) -> Taps:
    """A dealt round. A tap is timed if it passes the turn. If `hurried`, it must follow one that did."""
    real, held_back = real_round(rules), ""
    for made in real.moves():
        first, *chips = taps_for(made)
        passes = real.turn != made.entry.seat and not made.burn
        if hurried and not held_back and passes and not chips and first != "pickup":
            held_back = first
            continue
        timed = passes and hurried == bool(held_back)
        took = timed_tap(phone, first, timed, after=held_back)
        held_back = ""
        for chip in chips:
            timed_tap(phone, chip, timed=False)
        if timed:
            yield took


def _there_and_back(phone: Phone) -> Taps:
    """A pick-up, then its undo."""
    return (timed_tap(phone, "undo" if number % 2 else "pickup") for number in count())


def prepared(folder: Path, turns: int, stored: int, rules: Rules = CLASSIC) -> Path:
    """A data folder with a round at this turn. One card goes round and round, so it never ends."""

    async def play() -> None:
        library = await load_library(Store(folder), LocalDisk())
        game = start_session(library, "bench", NAMES, rules)
        players = game.standings.playing
        game.submit(HOST, StartRound(players[-1], players[0 if turns else real_round(rules).turn]))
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


def lay_flat(phone: Phone) -> Phone:
    phone.tap("menu", "middle")
    phone.expect_gone("middle")
    return phone


def _compare(host: str, at_table: Callable[[str], Phone], bare: Phone) -> list[Figure]:
    figures = []
    for name, (rules, flat, hurried) in _ROUNDS.items():
        phone = lay_flat(at_table(name)) if flat else at_table(name)
        # A round has fewer pairs of taps than taps.
        taps = in_turns(real_taps(phone, rules, hurried), _bare_taps(bare, hurried), TAPS // (1 + hurried))
        figures.append(Figure(f"Tap to the whole table, {host}, {name}", *map(median, taps), "ms", "≤ 1.3×"))
        phone.context.close()
    bare.context.close()
    phones = at_table("late"), at_table("early")
    late, early = in_turns(*map(_there_and_back, phones), TAPS)
    for phone in phones:
        phone.context.close()
    deep = "at turn 1,000 with 1,000 sessions stored, against turn 10"
    return [
        *figures,
        Figure(f"Tap, {host}, {deep}", median(late[::2]), median(early[::2]), "ms", "≤ 1.2×"),
        Figure(f"Undo, {host}, {deep}", median(late[1::2]), median(early[1::2]), "ms", "≤ 1.2×"),
    ]


def at_the_table(phone: Phone) -> Phone:
    phone.tap("continue")
    phone.expect("pickup")
    phone.page.wait_for_timeout(1000)
    return phone


def _served(browser: Browser, folders: dict[str, Path], scratch: Path) -> list[Figure]:
    with ExitStack() as running:
        servers = {name: running.enter_context(Server(folder)) for name, folder in folders.items()}
        bare = running.enter_context(Server(scratch, command=BARE_SERVER))
        (keypad := Phone(browser)).context.add_init_script(ANSWERS_AT_ONCE)
        return _compare(
            "served", lambda name: at_the_table(Phone(browser).open(servers[name].url)), keypad.open(bare.url)
        )


@contextmanager
def offline_sites(scratch: Path) -> Iterator[StaticHost]:
    for name, script in SCRIPTS.items():
        build_script(script, scratch / "sites" / name, f"/{name}/", report=lambda _: None)
    with StaticHost(scratch / "sites") as host:
        yield host


def restored(browser: Browser, host: StaticHost, backup: Path) -> Phone:
    """The offline app, started afresh at the table of the backup's open session."""
    phone = Phone(browser).open(f"{host.url}/palace/")
    phone.tap("settings")
    phone.restore(backup)
    phone.visit("about:blank")
    phone.open(f"{host.url}/palace/")
    return at_the_table(phone)


def _offline(browser: Browser, backups: dict[str, Path], scratch: Path) -> list[Figure]:
    with offline_sites(scratch) as host:
        bare = Phone(browser).open(f"{host.url}/bare/")
        return _compare("offline", lambda name: restored(browser, host, backups[name]), bare)


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        plans = {name: (0, 0, rules) for name, (rules, *_) in _ROUNDS.items()}
        plans |= {"early": (11, 0), "late": (1_001, 1_000)}
        folders = {name: prepared(scratch / name, *plan) for name, plan in plans.items()}
        backups = {name: scratch / f"{name}.json" for name in folders}
        for name, backup in backups.items():
            backup.write_bytes(backup_of(folders[name]))
        with sync_playwright() as playwright, launch(playwright) as browser:
            return _served(browser, folders, scratch) + _offline(browser, backups, scratch)
