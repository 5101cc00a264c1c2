"""Which phone fetches which font, and when."""

import asyncio

from companion.app.session.starting import start_session
from companion.referee import Rules
from companion.views.runtime import late_fonts
from tests.screens.test_finale import WithCamera
from tests.support.evening import files, lose, open_library
from tests.support.headless import Headless, screens


async def tables(folder):
    library = await open_library(folder)
    start_session(library, "latin", ["Åse", "Nguyễn 🔥"], Rules())
    return library, start_session(library, "mixed", ["محمد", "小明"], Rules(points_to_lose=2))


async def measured(phone, family, width):
    (probe,) = [one for one in phone.controls() if one.key == f"font-{family}"]
    await phone.event(probe.content.content, "size_change", {"w": width, "h": 20})


@screens
async def test_each_phone_fetches_only_what_it_shows(tmp_path):
    library, _ = await tables(tmp_path)
    # The second phone is given parts that were drawn for the first.
    first = await Headless().open(library, "/session/mixed")
    await first.tap("next", "key-5")
    second = await Headless().open(library, "/session/mixed")
    assert first.page.fonts.keys() == second.page.fonts.keys() == {"Arabic", "Han"}
    assert not (await Headless().open(library, "/session/latin")).page.fonts
    assert not (await Headless(web=False).open(library, "/session/mixed")).page.fonts

    await library.close()
    assert "\u2067محمد\u2069 played" in first.text("ruling")
    stored = b"".join(files(tmp_path).values()).decode()
    assert "\u2067" not in stored and "\\u2067" not in stored


@screens
async def test_a_font_is_fetched_while_a_name_is_typed(tmp_path):
    phone = await Headless().open(await open_library(tmp_path))
    await phone.tap("new-game")
    await phone.fill("name", "민")
    assert phone.page.fonts == {"Hangul": "fonts/late/hangul.woff2"}


@screens
async def test_a_font_is_asked_for_until_it_has_come(tmp_path, monkeypatch):
    async def until(condition):
        async with asyncio.timeout(30):
            while not condition():
                await phone.settle()

    monkeypatch.setattr(late_fonts, "LONGEST_WAIT", 0.02)
    library, _ = await tables(tmp_path)
    phone = await Headless().open(library, "/session/mixed")
    await measured(phone, "Arabic", 14)
    await measured(phone, "Han", 0)
    last = dict(phone.page.fonts)
    for _ in range(2):
        await until(lambda: phone.page.fonts["Han"] != last["Han"])
        last["Han"] = phone.page.fonts["Han"]
    assert phone.page.fonts["Arabic"] == last["Arabic"]
    await until(lambda: "message" in phone.named())
    assert "shown as boxes" in phone.text("message")


@screens
async def test_a_picture_is_taken_again_when_a_font_comes(tmp_path):
    def taken():
        return sum(name == "capture" for name, _ in phone.calls)

    library, game = await tables(tmp_path)
    lose(game, 0, 0)
    phone = await WithCamera().open(library, "/session/mixed")
    await phone.tap("share-result")
    await phone.until("share")
    before = taken()
    await measured(phone, "Han", 14)
    await phone.until("share")
    assert taken() == before + 1
