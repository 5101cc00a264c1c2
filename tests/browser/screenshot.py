"""`python -m tests.browser.screenshot` plays a little in Chromium, and saves the manual's pictures."""

import io
import tempfile

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.phone import Phone, launch
from tests.browser.playing import name_players
from tests.browser.server import Server
from tests.support.paths import ROOT

WIDTH, HEIGHT, GAP = 390, 720, 16


def lose(*seats):
    return " ".join(f"seat-{seat} confirm" for seat in seats)


# Each scene's picture, and the taps that lead to it from the scene before.
SCENES = (
    ("rules", "preset-specials"),
    ("rules", "card-7"),
    ("scores", f"back next scores-only {lose(2, 4, 2, 1, 3, 2, 4)}"),
    ("table", "deal seat-1 key-4 times-2 key-5 key-6 times-2 key-9 key-K"),
    ("table", "key-K key-A key-A key-10"),
    ("rules", "key-4 key-6 key-9 key-J key-5 our-rule"),
    ("table", "back pickup key-5 key-8 key-Q menu middle key-K key-K key-A"),
    ("scores", f"menu middle menu just-score {lose(2, 2)}"),
    ("scores", "back history season"),
)


def main() -> None:
    shots = {name: [] for name, _ in SCENES}
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as playwright,
        launch(playwright) as browser,
    ):
        phone = Phone(browser, size=(WIDTH, HEIGHT)).open(server.url)
        name_players(phone, ["Anna", "Marcus", "Hannah", "Bo"])
        for name, taps in SCENES:
            for identifier in taps.split():
                phone.tap(identifier)
                phone.page.wait_for_timeout(600)
            phone.page.mouse.move(0, 0)
            phone.page.wait_for_timeout(3000)
            shots[name].append(Image.open(io.BytesIO(phone.page.screenshot())))
    for name, scenes in shots.items():
        picture = Image.new("RGBA", (len(scenes) * (WIDTH + GAP) - GAP, HEIGHT))
        for number, scene in enumerate(scenes):
            picture.paste(scene, (number * (WIDTH + GAP), 0))
        picture.save(ROOT / f"docs/pictures/{name}.png", optimize=True)


if __name__ == "__main__":
    main()
