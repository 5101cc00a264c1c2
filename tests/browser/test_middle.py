"""A phone that lies flat among five players."""

from math import dist

from companion.referee import PRESETS
from tests.browser.phone import Phone
from tests.browser.playing import enter, name_players, short_round, start_game

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed"]


def test_five_play_a_whole_round_in_the_middle(browser, server):
    real = short_round(PRESETS["specials"], len(NAMES), most=62)
    phone = Phone(browser, size=(360, 510)).open(server.url)
    name_players(phone, NAMES)
    phone.tap("preset-specials", "next")
    phone.tap("middle")
    phone.scroll_to(f"seat-{real.turn + 1}", up=True)
    phone.tap(f"seat-{real.turn + 1}")
    for made in real.moves():
        enter(phone, real, made, NAMES)
    phone.tap("next")
    phone.expect(f"seat-{real.seated[0] + 1}", "1 point")
    phone.close()


def test_two_hands_and_a_palm_enter_nothing_and_turning_the_phone_moves_nothing(browser, server):
    phone = Phone(browser, size=(360, 510)).open(server.url)
    start_game(phone)
    phone.tap("menu", "middle")
    phone.expect_gone("middle")
    phone.pause()
    devtools = phone.context.new_cdp_session(phone.page)

    def spot(identifier, **touch):
        box = phone.find(identifier).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, **touch}

    def touch(*stages):
        for points in stages:
            devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points})
            phone.page.wait_for_timeout(260)
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        phone.page.wait_for_timeout(500)

    one, other = spot("key-5", id=0), spot("key-K", id=1)
    touch([one, other])
    touch([one], [one, other])
    touch([one | {"radiusX": 70, "radiusY": 55}])
    touch([spot("key-4")])
    phone.expect("pile", "On top: 4. pile 1")

    before = spot("key-9")
    for angle, kind, where in (
        (90, "landscapePrimary", (before["y"], 360 - before["x"])),
        (270, "landscapeSecondary", (510 - before["y"], before["x"])),
    ):
        turned = {"width": 510, "height": 360, "screenOrientation": {"type": kind, "angle": angle}}
        devtools.send("Emulation.setDeviceMetricsOverride", turned | {"deviceScaleFactor": 1, "mobile": True})
        phone.until(lambda: dist(spot("key-9").values(), where) < 2, f"the 9 at {where}")  # noqa: B023
    phone.close()
