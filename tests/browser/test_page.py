"""What workarounds/page.js does for Flet's client."""

from companion.views.widgets.fonts import FONTS

ODD_LANGUAGES = """Object.defineProperties(Navigator.prototype, {
    language: { get: () => "C" },
    languages: { get: () => ["C", "nb_NO.UTF-8"] },
});"""
SEMANTICS_CORNER = """() => {
    const style = document.querySelector("flt-semantics-host").computedStyleMap();
    return [String(style.get("left")), String(style.get("top"))];
}"""
# The loading page asks for two of the fonts too, and the app is then told that it has them.
DOWNLOADS = "address => performance.getEntriesByName(address).filter(one => one.transferSize > 1000).length"
STATUS = "address => fetch(address).then(answer => answer.status)"
# Two messages after one tap each ask for a frame, and get it. Only the second has a number in the queue.
WAITS_FOR_A_FRAME = """async () => {
    const { port1, port2 } = new MessageChannel();
    const ask = () => new Promise((drawn) => {
        port1.onmessage = () => { const number = requestAnimationFrame(() => drawn(number > 0)); };
        port2.postMessage("");
    });
    document.querySelector("flt-semantics").click();
    return [await ask(), await ask()];
}"""


def test_the_page_mends_what_the_client_gets_wrong(server, new_phone):
    phone, errors = new_phone(), []
    page = phone.page
    phone.context.add_init_script(ODD_LANGUAGES)
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    phone.visit(server.url)
    # Unlike Phone.open, this does not turn the semantics on.
    phone.find("new-game").wait_for(state="attached", timeout=90_000)
    phone.expect("new-game", "Nytt spill")
    assert page.evaluate(SEMANTICS_CORNER) == ["0px", "0px"]
    assert errors == []
    assert not page.evaluate("crossOriginIsolated")

    assert page.evaluate(WAITS_FOR_A_FRAME) == [False, True]
    assert page.evaluate("getComputedStyle(document.body).webkitTapHighlightColor") == "rgba(0, 0, 0, 0)"

    phone.tap("settings")
    phone.scroll_to("backup")
    with page.expect_download() as download:
        phone.tap("backup")
    page.wait_for_timeout(500)
    assert page.evaluate(STATUS, download.value.url) == 200
    assert [page.evaluate(DOWNLOADS, f"{server.origin}/{file}") for file in FONTS.values()] == [1] * len(
        FONTS
    )


def test_a_tap_beside_a_sheet_closes_it_and_one_on_it_does_not(phone):
    phone.tap("new-game", "player-1")
    phone.expect("confirm")
    phone.pause()
    phone.page.touchscreen.tap(300, phone.find("back").bounding_box()["y"] + 20)
    phone.page.wait_for_timeout(500)
    assert phone.has("confirm")
    phone.page.touchscreen.tap(200, 100)
    phone.expect_gone("confirm")
