"""What phones do to a page, done to it in Chromium. tests/hosts/test_scripts.py has the finer points."""

import time

from playwright.sync_api import expect

from tests.browser.installed import FOLDER
from tests.browser.playing import start_game
from tests.browser.test_offline import IN_STASH, play, stored

CONTEXTS = """window.contexts = [];
for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
    const { getContext } = prototype;
    prototype.getContext = function (kind, ...options) {
        const context = getContext.call(this, kind, ...options);
        if (kind === "webgl2" && context) contexts.push(context);
        return context;
    };
}"""
LOSE_CONTEXTS = "contexts.forEach(context => context.getExtension('WEBGL_lose_context').loseContext())"
LATE_CLICKS = """addEventListener("click", (event) => {
    Object.defineProperty(event, "timeStamp", { value: event.timeStamp + 70, configurable: true });
}, true);"""
AN_IPAD = "Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })"
# As WebKit's worker finds it, once the network process has died.
KILL_STORAGE = """() => {
    const fail = (name) => () => { throw new DOMException("Connection to Indexed Database lost.", name); };
    IDBDatabase.prototype.transaction = fail("InvalidStateError");
    IDBFactory.prototype.open = fail("UnknownError");
}"""
# Playwright undoes a real freeze, so this tab is only deaf to the others.
DEAF = "Object.defineProperty(BroadcastChannel.prototype, 'onmessage', { set() {} })"


def press_slowly(phone, identifier):
    phone.pause()
    box = phone.find(identifier).bounding_box()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    devtools, start = phone.context.new_cdp_session(phone.page), time.time()
    for kind, points, stamp in (("touchStart", [spot], start), ("touchEnd", [], start + 0.4)):
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": stamp})
        phone.page.wait_for_timeout(400)


def test_a_slow_press_counts_once_and_a_lost_context_brings_the_table_back(server, new_phone):
    phone = new_phone()
    phone.context.add_init_script(CONTEXTS + LATE_CLICKS)
    start_game(phone.open(server.url))
    press_slowly(phone, "key-5")
    phone.tap("key-6")
    phone.expect("undo", "6")
    assert phone.text("turn") == "Player 3"

    with phone.page.expect_event("load"):
        phone.page.evaluate(LOSE_CONTEXTS)
    phone.expect("turn", "Player 3")
    assert phone.page.evaluate("contexts.length && !contexts.some(context => context.isContextLost())")

    # So soon again, it waits for a tap, and the keys under the cover take none.
    phone.page.evaluate(LOSE_CONTEXTS)
    expect(phone.page.locator("#screen-lost")).to_contain_text("keeps dropping")
    press_slowly(phone, "key-A")
    phone.page.keyboard.press("7")
    phone.page.wait_for_timeout(300)
    assert phone.text("turn") == "Player 3"


def test_dead_storage_loses_nothing_and_a_frozen_tab_gives_way(host, new_process):
    with new_process() as phone:
        first = phone.page
        first.add_init_script(f"{AN_IPAD}; {DEAF}")
        start_game(phone.open(host.url + FOLDER))
        assert first.workers[0].evaluate("navigator.maxTouchPoints") == 5
        play(phone, "5")
        before = stored(phone)

        first.workers[0].evaluate(KILL_STORAGE)
        with first.expect_event("load"):
            phone.tap("key-6", "key-7")
            phone.expect("undo", "7")
            assert stored(phone) == before and not phone.has("not-saved")
        phone.wake()
        phone.expect("undo", "7")
        phone.until(lambda: not first.evaluate(IN_STASH), "the stash to be emptied")
        assert stored(phone) != before

        # This time it is too soon for a restart, and another tab finds the play.
        first.workers[0].evaluate(KILL_STORAGE)
        phone.tap("key-8")
        phone.until(lambda: first.evaluate(IN_STASH), "the play to be kept by the page")
        second = phone.page = phone.context.new_page()
        phone.visit(first.url)
        second.get_by_role("button", name="Use it here").click()
        phone.wake()
        phone.expect("undo", "8")
        expect(first.get_by_role("status")).to_contain_text("open in another tab")
        assert first.workers == []
