"""The same few minutes at a table in Firefox and WebKit, served and offline."""

import time

import pytest
from selenium.webdriver import Keys

from tests.browser.installed import FOLDER
from tests.browser.other_engines import ENGINES, SeleniumPhone
from tests.browser.playing import name_players

pytestmark = [pytest.mark.browser, pytest.mark.slow]
STAYS_AWAKE = "return window.noSleep?.nativeEnabled"


@pytest.fixture(params=ENGINES)
def other_phone(request, tmp_path):
    with ENGINES[request.param](tmp_path) as driver:
        yield SeleniumPhone(driver)


def play_reload_and_copy(phone):
    name_players(phone, ["Åse", "Bo", "Cy"])
    phone.tap("next", "seat-1", "key-5")
    phone.expect("turn", "Bo")
    phone.until(lambda: phone.run(STAYS_AWAKE), "a wake lock")

    # If a page goes in the middle of a save, WebKit's IndexedDB may hang until the browser is closed.
    time.sleep(2)
    phone.reload()
    phone.expect("turn", "Bo")
    phone.tap("key-9")
    phone.expect("turn", "Cy")
    phone.until(lambda: phone.run(STAYS_AWAKE), "a wake lock after the reload")

    phone.tap("menu", "fix", "log", "share-round", "copy")
    phone.expect("message", "Copied")
    # The message lies over this button.
    phone.tap("back")
    phone.expect("share-round")
    phone.tap("back")
    phone.expect("turn", "Cy")
    phone.run("""
        const field = document.body.appendChild(document.createElement("textarea"));
        field.id = "pasted";
        field.focus();
    """)
    phone.driver.switch_to.active_element.send_keys(Keys.CONTROL, "v")
    phone.until(lambda: "Åse: 5\nBo: 9" in phone.run("return pasted.value"), "the round on the clipboard")


def test_served(other_phone, server):
    play_reload_and_copy(other_phone.open(server.url))


def test_offline(other_phone, host):
    other_phone.open(host.url + FOLDER).expect("ready-offline")
    assert "main.dart.js" in host.fetched() and not {"main.dart.wasm", "skwasm.wasm"} & host.fetched()
    host.stop()
    play_reload_and_copy(other_phone)
    # Neither has promised to keep the games, and Firefox is still asking its user.
    other_phone.tap("menu", "home")
    other_phone.expect("backup-reminder")
