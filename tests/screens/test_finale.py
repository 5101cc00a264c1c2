"""The end of a session: what is asked before it, the finale, its picture, and evenings entered afterwards."""

import io
from dataclasses import replace

from PIL import Image

from companion.app.library.history import read_history
from companion.app.session.commands import ScoreRound
from companion.app.session.starting import rematch, start_session
from companion.referee import Rules
from tests.support.evening import HOST, lose, open_library
from tests.support.headless import Headless, screens, words
from tests.support.seated import NAMES, at_table, guest


def png(width):
    file = io.BytesIO()
    Image.new("1", (width, 1)).save(file, "png")
    return file.getvalue()


PICTURE = png(990)


class WithCamera(Headless):
    """Its first picture is cut to the window, as Chromium's may be."""

    def _answer(self, call):
        if call.name != "capture":
            return super()._answer(call)
        first = sum(name == "capture" for name, _ in self.calls) == 1
        return png(360) if first else PICTURE, None


async def finished(folder, phone=None):
    """Bo has lost three rounds running, and Cy has won two of them."""
    library = await open_library(folder)
    game = start_session(library, "game", NAMES, Rules(points_to_lose=3))
    ann, bo, cy = game.standings.playing
    for loser, winner in ((ann, None), (bo, cy), (bo, ann), (bo, cy)):
        game.submit(HOST, ScoreRound(loser, winner))
    return game, await (phone or Headless()).open(library, "/session/game")


@screens
async def test_the_finale_has_the_loser_the_standings_and_the_highlights(tmp_path):
    _, phone = await finished(tmp_path)
    assert (phone.text("loser-title"), phone.text("result")) == ("The Loser", "Bo lost the session")
    assert [phone.text(id) for id in phone.named() if id.startswith("seat-")] == [
        "1. Cy, 0 points, 2 wins",
        "2. Ann, 1 point, 1 win",
        "3. Bo, 3 points",
    ]
    assert phone.text("facts").endswith("November 2023 · 4 rounds · 1 min")
    assert [phone.text(id) for id in phone.named() if id.startswith("award-")] == [
        "Won most rounds: Cy, 2 rounds",
        "Longest losing streak: Bo, 3 in a row",
    ]
    assert {"finale", "chart", "round-4", "rematch", "share-result"} <= set(phone.named())
    phone.device.change_settings(language="nb")
    await phone.tap("menu", "back")
    assert phone.text("loser-title") == "Idioten"


@screens
async def test_a_crowd_says_who_is_missing_on_a_sheet_and_the_result_leaves_them_out(tmp_path):
    library = await open_library(tmp_path)
    game = start_session(library, "game", [*NAMES, "Di", "Ed", "Flo"], Rules(points_to_lose=1))
    lose(game, 0)
    phone = await Headless().open(library, f"/session/{rematch(library, game).session.id}")
    assert "here-2" not in phone.named() and phone.text("hint") == "Tap whoever loses."
    await phone.tap("who-is-here", "here-2", "done", "seat-1", "confirm")
    assert "Cy: 0" in phone.text("chart") and "Bo" not in phone.text("chart")
    assert "Losses" in words(phone.page.views[0])


@screens
async def test_the_table_names_the_session_and_its_loser_and_the_title_stays(tmp_path):
    _, phone = await finished(tmp_path)
    await phone.tap("name-session")
    await phone.fill("session-name", "Cabin 2026")
    await phone.fill("session-note", "Snowed in.")
    await phone.tap("confirm")
    assert phone.text("choose-title").endswith("Pick a title, hat and forfeit")
    await phone.tap("choose-title", "title-3", "confirm")
    assert phone.text("choose-title") == "Titles and forfeit"
    shown = [phone.text(id) for id in ("session-title", "note", "loser-title")]
    assert shown == ["Cabin 2026", "Snowed in.", "The Jester"]
    await phone.tap("choose-title")
    await phone.fill("own-title", "The Goat")
    await phone.tap("confirm", "back", "new-game", "next", "next")
    assert phone.device.library.open_games()[0].standings.about.loser_title == "The Goat"


@screens
async def test_the_picture_is_shared_from_within_the_tap(tmp_path):
    _, phone = await finished(tmp_path, WithCamera())
    await phone.tap("share-result")
    action = phone.named()["share"].content.action
    assert (action.method, action.args["files"][0].data) == ("share_files", PICTURE)


@screens
async def test_a_whole_picture_is_saved_where_it_cannot_be_shared(tmp_path):
    _, phone = await finished(tmp_path, WithCamera(["can_share"]))
    await phone.tap("share-result", "share")
    saved = dict(phone.calls)["save_file"]
    assert (saved["file_name"], saved["src_bytes"]) == ("palace-result.png", PICTURE)


@screens
async def test_a_few_lines_stand_in_for_a_picture_that_cannot_be_made(tmp_path):
    _, phone = await finished(tmp_path, Headless(["capture"]))
    await phone.tap("share-result")
    assert "no-picture" in phone.named()
    await phone.tap("as-text")
    assert phone.text("shared-text").splitlines()[1:5] == [
        "The Loser: Bo",
        "1. Cy: 0 points",
        "2. Ann: 1 point",
        "3. Bo: 3 points",
    ]
    watcher = await guest(phone.device.library, "watch")
    await watcher.tap("share-result")
    assert watcher.text("shared-text") == phone.text("shared-text")


@screens
async def test_an_old_session_is_reopened_only_when_that_is_confirmed(tmp_path):
    game, phone = await finished(tmp_path)
    library = phone.device.library
    await phone.tap("undo", "cancel")
    for key in ("U", "Backspace"):
        await phone.press(key)
        await phone.tap("cancel")
    assert not library.open_games()
    await phone.tap("undo", "confirm")
    assert library.open_games() == [game]

    await phone.tap("seat-2", "confirm", "undo")
    assert library.open_games() == [game]
    await phone.tap("seat-2", "confirm")
    library.stamps = replace(library.stamps, now=lambda: game.session.changed_at + 3600)
    await phone.tap("undo", "cancel")
    assert game.standings.over


@screens
async def test_ending_says_what_it_comes_to_and_can_spare_the_loser(tmp_path):
    library, phone = await at_table(tmp_path)
    await phone.tap("key-9", "seat-1", "out", "seat-2", "out", "not-right", "menu", "end-session")
    assert phone.text("ending").startswith(
        "Round 1 is finished, and counts: Cy lost. Cy loses the session, with 1 point."
    )
    assert not library.games["game"].standings.rounds
    await phone.tap("no-loser")
    assert (phone.text("result"), "Cy, 1 point" in phone.text("seat-3")) == ("Ended with no loser", True)


@screens
async def test_a_losing_score_that_has_been_reached_is_asked_about(tmp_path):
    library = await open_library(tmp_path)
    game = start_session(library, "game", NAMES, Rules(points_to_lose=10))
    lose(game, *[0] * 5, *[1] * 6)
    phone = await Headless().open(library, "/session/game")
    await phone.tap("menu", "change-rules", "preset-classic", "next", "cancel")
    assert game.standings.rules.points_to_lose == 10
    await phone.tap("next", "confirm")
    assert phone.text("result") == "Bo lost the session"


@screens
async def test_a_past_evening_is_entered_with_its_date_and_can_be_corrected(tmp_path):
    _, phone = await finished(tmp_path)
    await phone.tap("back", "history", "add-past-session", "more-1", "more-1", "more-3", "more-3", "loser-3")
    await phone.fill("date", "31.2.2021")
    await phone.tap("confirm")
    assert "is not a date" in phone.text("message")
    await phone.fill("date", "13.2.2021")
    await phone.tap("confirm")
    assert (phone.text("result"), phone.text("facts")) == (
        "Cy lost the session",
        "13 February 2021 · 4 rounds",
    )
    assert not {"undo", "chart", "round-1"} & set(phone.named())
    await phone.tap("correct", "more-1", "confirm")
    assert (phone.text("result"), phone.text("facts")) == (
        "Ann lost the session",
        "13 February 2021 · 5 rounds",
    )
    assert len(await read_history(phone.device.library)) == 2
