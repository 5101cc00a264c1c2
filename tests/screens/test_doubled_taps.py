"""Fingers bounce. This is the phone package's guard; tests/browser/test_doubled_taps.py has the page's."""

import gc
import importlib
import pkgutil
from types import SimpleNamespace

import pytest

from companion.app.access import Access
from companion.app.groups import add_group
from companion.app.host import Host, InstallState
from companion.app.rule_sets import save_rule_set
from companion.app.sessions import start_session
from companion.referee import read_rules
from companion.views import screens as all_screens
from companion.views.runtime.screen import Screen
from companion.wording.rules_link import write_link
from tests.support.crawler import crawl, kind_of
from tests.support.evening import deal, enter, lose, open_library
from tests.support.flet_stand_in import children
from tests.support.headless import Headless, screens, words
from tests.support.invited import Invited
from tests.support.seated import NAMES, at_table
from tests.support.sheets import PLACES, ROUNDS

RULES = "norwegian, jokers=wild, sequences=3, snap=yes, skip=8, points_to_lose=2"
SPOT = (100, 100)
MEANT_TO_REPEAT = {
    "key-N",
    "plus-one",
    "undo",
    "redo",
    "pass-deal",
    "turn-clockwise",
    "turn-anticlockwise",
    *("far-undo", "far-redo", "far-plus-one"),
    "more",
    "more-N",
    "fewer",
    "fewer-N",
    *("earlier", "later"),
    "next-move",
    "previous-move",
}


def start(route="/session/game", *taps, losers=(), moves=None, guest=False, size=(360, 510), sets=()):
    async def make(folder):
        library = await open_library(folder)
        past = start_session(library, "past", [*NAMES, "Dee"], read_rules(RULES))
        for _ in range(2):
            deal(past)
            enter(past, "Ann: 5")
            lose(past, 0)
        game = start_session(library, "game", NAMES, read_rules(RULES))
        for name in sets:
            save_rule_set(library, name.lower(), name, read_rules("low=7"))
        lose(game, *losers)
        if moves:
            deal(game)
            enter(game, moves)
        access = Access("game" if guest else None)
        phone = await Headless(web=False).open(library, route, size, access, Invited(library).host)
        await phone.tap(*taps)
        return phone

    return make


async def first_visit_on_an_iphone(folder):
    state = InstallState("https://example.org/", "saved", install_by="iphone")
    host = Host(installation=SimpleNamespace(state=state, watch=lambda changed: None))
    return await Headless(web=False).open(await open_library(folder), host=host)


async def renamed_as_someone_known(folder):
    phone = await start("/session/game", "menu", "lineup", "player-1", "rename", losers=[1])(folder)
    await phone.fill("name", "Dee")
    await phone.tap("confirm")
    return phone


async def sharing_in_the_offline_app(folder):
    phone = await first_visit_on_an_iphone(folder)
    await phone.tap("rule-sheet", "share-rules", "as-link")
    return phone


async def at_a_friends_link(folder):
    phone = await first_visit_on_an_iphone(folder)
    await phone.browse(write_link("", read_rules("low=7"), "Hut").removeprefix("#"))
    return phone


def with_a_sheet(sheet, *taps):
    async def make(folder):
        phone = await start("/history", "import")(folder)
        await phone.fill("pasted-table", sheet)
        for id in ("next", *taps):
            await phone.tap(id)
            await phone.finish()
        return phone

    return make


async def with_two_groups(folder):
    phone = await start("/")(folder)
    phone.device.run(lambda: add_group(phone.device.library, "Family"))
    await phone.settle()
    await phone.tap("group-1")
    return phone


STARTS = [
    with_a_sheet(PLACES),
    with_a_sheet(ROUNDS, "confirm"),
    with_two_groups,
    start("/session/game", "menu", "lineup", losers=[1]),
    renamed_as_someone_known,
    first_visit_on_an_iphone,
    at_a_friends_link,
    sharing_in_the_offline_app,
    start("/history", "season"),
    start("/"),
    start("/players"),
    start("/wizard", "all-sets", sets=("Hut", "Club")),
    start(),
    start(moves="Ann: 5; Bo: 9"),
    start("/session/game", "key-5", "key-4", moves="Ann: 5"),
    start("/session/game", "seat-3", moves="Ann: 5", size=(320, 480)),
    start(moves="Ann: out; Bo: out"),
    start(losers=[1]),
    start("/session/game", "menu", "middle", moves="Ann: 5"),
    start("/session/past", "round-1"),
    start("/session/past"),
    start(moves="Ann: 5", guest=True),
]


def state(phone):
    device, library = phone.device, phone.device.library
    shown = list(words(phone.page.views[0]))
    sessions = {id: game.session for id, game in library.games.items()}
    return sessions, library.groups, device.settings, list(device.navigator.stack), shown, len(phone.calls)


def clickable(control):
    """Also what has no identifier, or is hidden from a screen reader, as the scrim is."""
    if getattr(control, "on_click", None):
        yield control
    for child in children(control):
        yield from clickable(child)


def every_screen():
    for module in pkgutil.walk_packages(all_screens.__path__, f"{all_screens.__name__}."):
        for thing in vars(importlib.import_module(module.name)).values():
            if isinstance(thing, type) and issubclass(thing, Screen) and "render" in vars(thing):
                yield thing


@pytest.fixture
def lazy_collector():
    """Each screen makes thousands of objects, and collecting after every few hundred doubles the time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(100_000, 10, 10)
    yield
    gc.set_threshold(*thresholds)


@pytest.mark.usefixtures("lazy_collector")
@screens
async def test_a_doubled_tap_on_any_button_leaves_the_state_of_a_single_one(tmp_path):
    repeating = set()

    async def double(phone, id):
        repeats = id in phone.repeating()
        repeating.update(map(kind_of, phone.repeating()))
        await phone.touch(id, SPOT, after=1)
        await phone.finish()
        single = state(phone)
        same_key = (
            phone.buttons()[id].content if repeats and id in phone.repeating() & {*phone.buttons()} else None
        )
        # Without a layout, anything on the screen may be what lies under the finger.
        for control in list(clickable(phone.page.views[0])):
            if control is not same_key:
                phone.device.bounce.touched(*SPOT)
                await phone.dispatch(control, "click")
        await phone.finish()
        assert state(phone) == single, id

    visited = await crawl(tmp_path, STARTS, double)
    reached = {kind for button in visited for kind in button.screen.__mro__}
    # A session's address counts as the view that it shows.
    assert {screen.__name__ for screen in set(every_screen()) - reached} == {"SessionScreen"}
    assert {"key-N", "plus-one", "undo", "more"} <= repeating <= MEANT_TO_REPEAT


@pytest.mark.parametrize(
    ("second", "spot", "after", "pile"),
    [
        ("key-5", (100, 100), 0.15, "5 5"),
        ("key-6", (112, 112), 0.39, "5"),
        ("key-6", (100, 100), 0.41, "5 6"),
        ("key-6", (100, 125), 0.05, "5 6"),
    ],
    ids=["the same key repeats", "another key under the finger", "later", "another spot"],
)
@screens
async def test_what_is_a_bounce(tmp_path, second, spot, after, pile):
    library, phone = await at_table(tmp_path, web=False)
    await phone.touch("key-5", (100, 100))
    await phone.touch(second, spot, after)
    assert " ".join(map(str, library.games["game"].table.pile)) == pile


@screens
async def test_the_keyboard_counts_and_a_bounce_does_not_prolong_the_wait(tmp_path):
    library, phone = await at_table(tmp_path, web=False)
    await phone.touch("key-5")
    await phone.press("6")
    await phone.touch("key-7", after=0.3)
    await phone.touch("key-8", after=0.3)
    assert list(map(str, library.games["game"].table.pile)) == ["5", "6", "8"]
