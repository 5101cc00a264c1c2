"""Two evenings, against figures that were worked out beforehand, and the pictures that tell of them."""

import base64
import io

from PIL import Image

from tests.browser.phone import SMALL_PHONE
from tests.browser.playing import name_players

NAMES = ["Åse", "Bo", "Cy"]
# Each round's loser and winner, by seat.
FIRST_EVENING = [(2, 1), (2, 3), (1, 3), (2, 3), (2, 1), (2, 3)]
SECOND_EVENING = [(3, 2), (1, 2), (3, 1)]
GOLD = (0xF2, 0xC1, 0x4E)
# Chromium has no Web Share on Linux. This one takes no files, so they are downloaded, until
# `sharesFiles` is set; then it notes what it is given.
WEB_SHARE = """
navigator.canShare = () => window.sharesFiles === true;
navigator.share = async ({ files: [file] }) => {
    const reader = new FileReader();
    reader.onload = () => { window.shared = { name: file.name, url: reader.result }; };
    reader.readAsDataURL(file);
};
"""


def play(phone, rounds):
    for number, (loser, winner) in enumerate(rounds):
        phone.expect("deal")
        phone.tap(f"seat-{loser}", "other-end", f"seat-{winner}", "confirm")
        phone.expect_gone("confirm")
        phone.expect(f"seat-{loser}", f"{sum(one == loser for one, _ in rounds[: number + 1])} point")


def standings(phone):
    return sorted(phone.text(f"seat-{seat}") for seat in (1, 2, 3))


def check_picture(png):
    """Felt, with the loser's name in gold in the upper half and their row in gold further down."""
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    assert picture.width == 990 < picture.height
    red, green, blue = picture.getpixel((4, 4))
    assert green > max(red, blue)
    across = range(0, picture.width, 3)
    gold = [y for y in range(picture.height) if any(picture.getpixel((x, y)) == GOLD for x in across)]
    assert gold[0] < picture.height / 2 and gold[-1] > picture.height / 2


def test_two_evenings_make_two_finales_a_season_and_a_picture(server, new_phone):
    phone = new_phone(size=SMALL_PHONE)
    phone.page.add_init_script(WEB_SHARE)
    phone.open(server.url)
    name_players(phone, NAMES)
    phone.tap("next", "scores-only")
    play(phone, FIRST_EVENING)
    phone.expect("result", "Bo lost the session")
    phone.expect("finale", "6 rounds")
    assert standings(phone) == ["1. Cy, 0 points, 4 wins", "2. Åse, 1 point, 2 wins", "3. Bo, 5 points"]
    assert phone.text("award-wins") == "Won most rounds: Cy, 4 rounds"
    assert phone.text("award-losing-streak") == "Longest losing streak: Bo, 3 in a row"
    assert phone.text("award-winning-streak") == "Longest winning streak: Cy, 3 in a row"
    phone.tap("share-result")
    with phone.page.expect_download() as download:
        phone.tap("share")
    downloaded = download.value.path().read_bytes()
    check_picture(downloaded)

    phone.tap("back", "rematch")
    phone.expect("dealer", "Bo deals")
    play(phone, SECOND_EVENING)
    phone.tap("menu", "end-session", "confirm")
    phone.expect("result", "Cy lost the session")
    assert standings(phone) == ["1. Bo, 0 points, 2 wins", "2. Åse, 1 point, 1 win", "3. Cy, 2 points"]

    # After a reload, as Flet's services must then be found again.
    phone.reload()
    phone.page.evaluate("window.sharesFiles = true")
    phone.tap("share-result", "share")
    shared = phone.page.wait_for_function("window.shared").json_value()
    kind, _, encoded = shared["url"].partition(";base64,")
    assert (shared["name"], kind) == ("palace-result.png", "data:image/png")
    check_picture(base64.b64decode(encoded))
    assert base64.b64decode(encoded) != downloaded

    phone.tap("back")
    phone.expect("finale")
    phone.tap("back", "history", "season")
    for place, row in enumerate(("Åse: 22% (2 of 9)", "Cy: 22% (2 of 9)", "Bo: 56% (5 of 9)"), 1):
        phone.expect(f"season-{place}", row)
