"""The places from which a crawl reaches every screen."""

import importlib
import pkgutil
from types import SimpleNamespace

from companion.app.groups import add_group
from companion.app.host import Host, InstallState
from companion.app.rules.saved_sets import save_rule_set
from companion.app.session.permissions import Access
from companion.app.session.starting import start_session
from companion.referee import read_rules
from companion.views import screens as all_screens
from companion.views.runtime.screen import Screen
from companion.wording.rules.sharing import write_link
from tests.support.evening import deal, enter, lose, open_library
from tests.support.headless import Headless
from tests.support.invited import Invited
from tests.support.seated import NAMES
from tests.support.sheets import PLACES, ROUNDS

RULES = "norwegian, jokers=wild, sequences=3, snap=yes, skip=8, points_to_lose=2"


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
    # First, as an import also ends on the season, by a way that cannot be walked again.
    start("/history", "season"),
    with_a_sheet(PLACES),
    with_a_sheet(ROUNDS, "confirm"),
    with_two_groups,
    start("/session/game", "menu", "lineup", losers=[1]),
    renamed_as_someone_known,
    first_visit_on_an_iphone,
    at_a_friends_link,
    sharing_in_the_offline_app,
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
    start("/session/game", "menu", "middle", "menu", "more", moves="Ann: 5"),
    start("/session/past", "round-1"),
    start("/session/past"),
    start(moves="Ann: 5", guest=True),
]


def every_screen():
    for module in pkgutil.walk_packages(all_screens.__path__, f"{all_screens.__name__}."):
        for thing in vars(importlib.import_module(module.name)).values():
            if isinstance(thing, type) and issubclass(thing, Screen) and "render" in vars(thing):
                yield thing
