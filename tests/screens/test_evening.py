"""Starting a session and keeping its score."""

from companion.app.sessions import start_session
from companion.referee import PRESETS
from tests.evening import open_library
from tests.headless import Headless, screens, words
from tests.screens.seated import NAMES, at_table


@screens
async def test_typed_names_take_the_places_of_the_stand_ins(tmp_path):
    library = await open_library(tmp_path)
    phone = await Headless().open(library)
    await phone.tap("new-game")
    for name in ("Åse", " åSE", "Bo"):
        await phone.fill("name", name)
        await phone.tap("add-player")
        assert ("message" in phone.named()) == (name == " åSE")
    await phone.fill("name", "Typed but not added")
    await phone.tap("next", "next")
    assert [seat.name for seat in library.open_games()[0].standings.seats] == [
        "Åse",
        "Bo",
        "Typed but not added",
    ]


@screens
async def test_a_scores_only_round_is_two_taps_and_a_rematch_one(tmp_path):
    library = await open_library(tmp_path)
    start_session(library, "game", NAMES, PRESETS["classic"].changed(points_to_lose=2))
    phone = await Headless().open(library, "/session/game")
    await phone.tap("scores-only", "seat-2", "confirm")
    assert "One from losing" in phone.text("seat-2")
    await phone.tap("seat-2", "winner-1", "confirm")
    assert phone.text("result") == "Bo lost the session"
    await phone.tap("rematch")
    assert phone.text("dealer") == "Bo deals"
    await phone.tap("back", "history", "season")
    assert any(
        "Bo. Rounds 2, Won 0, Lost 2, Loss rate 100%, Sessions lost 1" in text
        for c in phone.controls()
        for text in words(c)
    )


@screens
async def test_the_scoreboard_opens_with_who_is_one_from_losing(tmp_path):
    library = await open_library(tmp_path)
    start_session(library, "game", NAMES, PRESETS["classic"].changed(points_to_lose=3))
    phone = await Headless().open(library, "/session/game")
    await phone.tap("scores-only", "seat-3", "confirm", "seat-2", "confirm")
    assert "close-to-losing" not in phone.named()
    await phone.tap("seat-3", "confirm", "seat-2", "confirm")
    assert phone.text("close-to-losing") == "One from losing: Bo and Cy."
    await phone.tap("seat-3", "confirm")
    assert "close-to-losing" not in phone.named()

    start_session(library, "short", NAMES, PRESETS["classic"].changed(points_to_lose=1))
    phone = await Headless().open(library, "/session/short")
    await phone.tap("scores-only", "back")
    assert phone.text("result") == "No rounds yet" and "close-to-losing" not in phone.named()


@screens
async def test_the_next_deal_offers_to_go_on_without_one_who_left(tmp_path):
    library, phone = await at_table(tmp_path)
    await phone.tap("key-9", "seat-1", "leaves", "seat-2", "out", "next", "next", "leave-out-1", "next")
    assert len(library.games["game"].table.holdings) == 2
    assert phone.text("turn") == "Bo"
