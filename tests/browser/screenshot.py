"""`python -m tests.browser.screenshot` plays a little in Chromium, and saves the README's picture."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.phone import Phone, launch
from tests.browser.playing import name_players
from tests.browser.server import Server

PICTURE = Path(__file__).parents[2] / "docs/pictures/table.png"
WIDTH, HEIGHT, GAP = 390, 720, 16
SCENES = (
    "deal seat-1 key-4 times-2 key-5 key-6 times-2 key-9 key-K",
    "key-K key-A key-A key-10",
    "key-4 key-6 key-9 key-J pickup key-5 key-8 key-Q menu middle key-K key-K key-A",
)


def main() -> None:
    picture = Image.new("RGBA", (len(SCENES) * (WIDTH + GAP) - GAP, HEIGHT))
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as playwright,
        launch(playwright) as browser,
    ):
        phone = Phone(browser, size=(WIDTH, HEIGHT)).open(server.url)
        name_players(phone, ["Anna", "Marcus", "Hannah", "Bo"])
        phone.tap("preset-specials", "next", "scores-only")
        phone.expect("deal")
        for loser in (2, 4, 2, 1, 2):
            phone.tap(f"seat-{loser}", "confirm")
            phone.expect_gone("confirm")
        for number, scene in enumerate(SCENES):
            for identifier in scene.split():
                phone.tap(identifier)
                phone.page.wait_for_timeout(500)
            phone.page.mouse.move(0, 0)
            phone.page.emulate_media(color_scheme="dark" if number == 1 else "light")
            phone.page.wait_for_timeout(2500)
            picture.paste(Image.open(io.BytesIO(phone.page.screenshot())), (number * (WIDTH + GAP), 0))
    picture.save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
