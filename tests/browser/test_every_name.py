"""Names in every script, as pixels: before their fonts, served, offline, and with the site gone."""

import io

import pytest
from PIL import Image

from companion.app.session.starting import start_session
from companion.hosts.web_build.client import write_service_worker
from companion.referee import Rules
from companion.views.widgets.fonts import LATE_FOLDER, LATE_FONTS
from tests.browser.installed import FOLDER, date_ahead, palace
from tests.browser.server import Server
from tests.support.evening import in_loop, open_library
from tests.support.name_pairs import NAMES, PAIRS

# The second is Cyrillic. They show that the comparison can find two rows alike.
TWINS = ("Po", "Ро")
# Every player's row is on the screen.
TALL = {"size": (360, 1560), "device_scale_factor": 1}
WOFF2_VERSION = 25
LATE_FILES = {file.removeprefix(LATE_FOLDER) for file in LATE_FONTS.values()}


@in_loop
async def seat_everyone(folder):
    library = await open_library(folder)
    for number, pair in enumerate([*PAIRS.values(), TWINS]):
        start_session(library, f"game{number}", pair, Rules())
    await library.close()


@pytest.fixture
def data(tmp_path):
    seat_everyone(tmp_path / "data")
    return tmp_path / "data"


def looks(phone):
    """The pixels of each name in the list of players."""
    phone.expect(f"player-{len(NAMES) + len(TWINS)}")
    rows = phone.page.locator('[flt-semantics-identifier^="player-"]').evaluate_all(
        "rows => rows.map(row => [row.ariaLabel ?? row.textContent, row.getBoundingClientRect()])"
    )
    screen = Image.open(io.BytesIO(phone.page.screenshot()))
    return {
        name.strip("\u2067\u2069 \n"): screen.crop(
            (box["x"] + 6, box["y"] + 2, box["right"] - 6, box["y"] + box["height"] - 6)
        ).tobytes()
        for name, box in rows
    }


def all_told_apart(seen):
    return len({seen[name] for name in NAMES}) == len(NAMES) and seen[TWINS[0]] == seen[TWINS[1]]


def looks_once(phone, holds, what):
    """The semantics are there a moment before the pixels, and the fonts come one by one."""
    seen = {}
    phone.page.mouse.move(0, 0)
    phone.until(lambda: seen.update(looks(phone)) or (all_told_apart(seen) and holds(seen)), what)
    return seen


def test_two_names_in_each_script_look_different(data, host, site, new_phone, new_process, tmp_path):
    palace("export", tmp_path / "backup.json", "--data", data)
    with Server(data) as server:
        phone, held = new_phone(**TALL), []
        phone.page.route(f"**/{LATE_FOLDER}*", lambda route: held.append(route))
        phone.open(server.url.replace("/?", "/players?"))
        stand_ins = looks_once(phone, lambda _: held, "stand-ins that differ")
        while held:
            held.pop().continue_()
        phone.page.unroute_all(behavior="ignoreErrors")
        late = [name for name in NAMES if name not in PAIRS[None]]
        served = looks_once(phone, lambda seen: all(seen[one] != stand_ins[one] for one in late), "the fonts")
        assert not [url for url in phone.requests if "/noto" in url]
        phone.page.close()

    with new_process(**TALL) as phone:
        phone.open(host.url + FOLDER).expect("ready-offline")
        assert not host.fetched() & LATE_FILES
        phone.tap("settings")
        phone.restore(tmp_path / "backup.json")
        phone.tap("back")
        phone.expect("season")
        phone.visit(f"{host.url}{FOLDER}#/players")
        looks_once(phone, served.__eq__, "the names as they were served")

        # A new build, in which one font is another file, comes while no screen needs any of them.
        phone.visit(f"{host.url}{FOLDER}#/")
        with (site / LATE_FONTS["Thai"]).open("r+b") as font:
            font.seek(WOFF2_VERSION)
            font.write(b"\x09")
        write_service_worker(site)
        date_ahead(site)
        host.answers.clear()
        phone.page.evaluate("dispatchEvent(new Event('online'))")
        phone.expect("update-app")
        assert host.fetched() & LATE_FILES == {"thai.woff2"}

        host.stop()
        phone.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
        with phone.page.expect_event("load"):
            phone.tap("update-app")
        phone.wake()
        phone.visit(f"{host.url}{FOLDER}#/players")
        looks_once(phone, served.__eq__, "the names as they were served")
