"""What the offline app says of its standing with the browser."""

import asyncio
import json
from dataclasses import replace

import pytest

from companion.app.host import Host, InstallState
from companion.app.session.starting import start_session
from companion.referee import read_rules
from tests.support.evening import open_library
from tests.support.headless import Headless, screens

SAFE = InstallState("https://example.org/palace/", "saved", persistent=True)
ALL = {"not-offline", "ready-offline", "install-app", "backup-reminder", "update-app", "share-app"}


class Browser:
    def __init__(self, state):
        self.state, self.asked = state, []

    def watch(self, changed):
        self.changed = changed

    def install(self):
        self.asked.append("install")

    def save_for_offline(self):
        self.asked.append("save")


async def at_home(folder, state):
    library, browser = await open_library(folder), Browser(state)
    start_session(library, "game", ["Ann", "Bo"], read_rules("classic"))
    return browser, await Headless().open(library, host=Host(installation=browser))


@pytest.mark.parametrize(
    ("state", "shown"),
    [
        (InstallState(), set()),
        (SAFE, {"ready-offline", "share-app"}),
        (replace(SAFE, offline="impossible"), {"not-offline", "share-app"}),
        (replace(SAFE, persistent=False), {"ready-offline", "share-app", "backup-reminder"}),
        (replace(SAFE, install_by="menu"), {"ready-offline", "share-app", "install-app"}),
        (replace(SAFE, install_by="iphone"), ALL - {"not-offline", "update-app"}),
    ],
)
@screens
async def test_home_says_only_what_holds(tmp_path, state, shown):
    _, phone = await at_home(tmp_path, state)
    assert set(phone.named()) & ALL == shown


@screens
async def test_the_browser_is_asked_to_save_and_to_install(tmp_path):
    browser, phone = await at_home(tmp_path, replace(SAFE, offline="unsaved", install_by="prompt"))
    await phone.tap("not-offline", "install-app")
    assert browser.asked == ["save", "install"]
    browser.state = SAFE
    browser.changed()
    await phone.settle()
    assert set(phone.named()) & ALL == {"ready-offline", "share-app"}


@screens
async def test_an_iphone_is_shown_how_and_can_take_its_games_along(tmp_path):
    browser, phone = await at_home(tmp_path, replace(SAFE, install_by="iphone"))
    await phone.tap("install-app")
    assert "Add to Home Screen" in phone.text("install-steps") and browser.asked == []
    phone.session.apply_page_patch({"web": True})
    await phone.tap("backup-offer")
    for _ in range(200):
        await asyncio.sleep(0.005)
        await phone.settle()
        if saved := [arguments for name, arguments in phone.calls if name == "save_file"]:
            break
    assert [session["id"] for session in json.loads(saved[0]["src_bytes"])["sessions"]] == ["game"]


@screens
async def test_the_address_is_shown_for_a_friend(tmp_path):
    _, phone = await at_home(tmp_path, SAFE)
    await phone.tap("share-app")
    assert phone.text("app-link") == SAFE.address
    assert phone.named()["qr-code"].content.src.startswith(b"\x89PNG")
