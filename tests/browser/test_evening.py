"""A whole evening, by touch, on a small phone."""

import json

from companion.referee import PRESETS
from tests.browser.phone import SMALL_PHONE
from tests.browser.playing import agree, name_players, short_round, taps_for

NAMES = ["Åse", "van Dijk", "Cy"]


def test_an_evening_to_five_points(server, new_phone):
    phone = new_phone(size=SMALL_PHONE).open(server.url)
    name_players(phone, NAMES)
    real = short_round(PRESETS["classic"], len(NAMES), first_seed=5891, most=45)
    phone.tap("next", f"seat-{real.turn + 1}")
    for made in real.moves():
        phone.tap(*taps_for(made))
    agree(phone, real, NAMES)
    phone.tap("next")
    first = real.seated[0] + 1
    other = first % 3 + 1

    def lose(seat, points):
        phone.tap(f"seat-{seat}")
        phone.expect("confirm", " lost")
        phone.tap("confirm")
        phone.expect_gone("confirm")
        phone.expect(f"seat-{seat}", f"{points} point")

    phone.expect(f"seat-{first}", "1 point")
    lose(other, 1)
    phone.tap("menu", "lineup")
    phone.fill("name", "Dee")
    phone.tap("add-player", "more")
    phone.expect("starting-points", "1")
    phone.tap("more")
    phone.expect("starting-points", "2")
    phone.tap("confirm", "done")
    lose(4, 3)

    phone.tap("deal")
    phone.expect("dealer", "Dee deals")
    phone.tap("next", "key-7")
    phone.expect("turn", NAMES[1])
    phone.until(
        lambda: ": 7" in next(server.data_dir.glob("open/*.json")).read_text("utf-8")[-40:], "the save"
    )
    server.restart()
    phone.reload()
    phone.expect("turn", NAMES[1])
    phone.tap("menu", "just-score", "seat-4", "confirm")
    phone.expect("seat-4", "One from losing")

    # Round 3 went to the wrong player.
    phone.scroll_to("round-3")
    phone.tap("round-3", "amend", f"seat-{other}", "confirm")
    phone.expect_gone("confirm")
    phone.scroll_to("result", up=True)
    phone.expect("seat-4", "3 point")
    for points in (3, 4, 5):
        lose(other, points)
    phone.expect("result", f"{NAMES[other - 1]} lost the session")
    phone.tap("undo")
    phone.expect(f"seat-{other}", "4 point")
    lose(other, 5)

    phone.tap("back", "settings")
    with phone.page.expect_download() as download:
        phone.tap("backup")
    assert len(json.loads(download.value.path().read_bytes())["sessions"]) == 1
    phone.choose("restore", download.value.path())
    phone.expect("remarks", "1 session is here already")
    phone.tap("back")
    phone.expect("restore")
    phone.tap("back", "history")
    phone.expect("session-1", f"{NAMES[other - 1]} lost the session")
