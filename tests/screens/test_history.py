"""History's rows, and how a long or unreadable history is shown."""

import asyncio
import errno
import os
from dataclasses import replace

import pytest

from companion.app.library.history import read_outlines
from companion.app.session.starting import start_session
from companion.referee import Rules
from companion.scores import About, Description
from tests.support.evening import HOST, lose, open_library
from tests.support.headless import Headless, screens, words
from tests.support.three_evenings import three_evenings

SESSIONS = 25


async def long_history(folder, file_date):
    """Session N is lost by "Loser N", and the last is the newest."""
    library = await open_library(folder)
    for number in range(SESSIONS):
        lose(start_session(library, f"s{number}", [f"Loser {number}", "Bo"], Rules(points_to_lose=1)), 0)
    await library.close()
    for number in range(SESSIONS):
        os.utime(folder / "done" / f"s{number}.json", (0, file_date(number)))
    return await open_library(folder, "b")


def is_loading(phone):
    return "Loading…" in words(phone.controls()[0])


@screens
async def test_the_first_page_shows_while_the_rest_is_read(tmp_path, monkeypatch):
    library = await long_history(tmp_path, lambda number: number)
    rest_may_come = asyncio.Event()

    async def slow(library, glimpse=None):
        if not glimpse:
            await rest_may_come.wait()
        return await read_outlines(library, glimpse)

    monkeypatch.setattr("companion.app.season.read_outlines", slow)
    phone = await Headless().open(library, "/history")
    await phone.settle()
    assert "Loser 24" in phone.text("session-1") and "Loser 5" in phone.text("session-20")
    assert is_loading(phone) and "show-more" not in phone.named()
    await phone.tap("season")
    assert is_loading(phone) and "season-1" not in phone.named()

    rest_may_come.set()
    await phone.settle()
    assert not is_loading(phone) and "season-1" in phone.named()
    await phone.tap("back", "show-more")
    assert "Loser 0" in phone.text("session-25")


@pytest.mark.parametrize("file_date", [lambda number: 0, lambda number: SESSIONS - number])
@screens
async def test_the_files_dates_do_not_decide_the_order(tmp_path, file_date):
    library = await long_history(tmp_path, file_date)
    (tmp_path / "done" / "Copy of s1.json").write_text("not a session")
    phone = await Headless().open(library, "/history")
    await phone.settle()
    assert "Loser 24" in phone.text("session-1") and "Loser 5" in phone.text("session-20")
    assert not library.store.notices


@screens
async def test_a_row_has_the_sessions_name_note_date_and_points(tmp_path):
    library = await three_evenings(tmp_path)
    (await library.find("march")).submit(
        HOST, Description(about=About(name="Cabin 2026", note="Snowed in.\nNo coffee."))
    )
    phone = await Headless().open(library, "/history")
    await phone.until("session-3")
    assert phone.text("session-2").replace("\n", " · ") == (
        "Cabin 2026 Kai lost the session 10 March 2026 · 19:00 "
        "Kai: 3 points · Ida: 1 point · Jon: 0 points · Liv: 0 points “Snowed in. No coffee.”"
    )
    assert phone.named()["season"].label.endswith("Jon 13%. Ida 28%. Liv 32%. Kai 65%")


@screens
async def test_an_archive_that_cannot_be_read_is_named_and_nothing_keeps_loading(tmp_path):
    library = await three_evenings(tmp_path)

    def unreadable():
        raise OSError(errno.EIO, "Input/output error")

    library.store.finished_versions = unreadable
    phone = await Headless().open(library, "/history")
    await phone.until("notice")
    await phone.settle()
    assert phone.text("notice") == "The finished sessions cannot be read: Input/output error."
    assert not is_loading(phone) and "no-sessions" not in phone.named()


@screens
async def test_an_evening_played_without_the_app_takes_its_place_by_date(tmp_path):
    phone = await Headless().open(await three_evenings(tmp_path), "/history")
    await phone.tap("add-past-session")
    await phone.until("more-1")
    await phone.fill("date", "2026-06-23")
    await phone.tap("more-1", "more-1", "confirm", "back")
    await phone.until("session-4")
    assert phone.text("session-2").startswith("Ida lost the session 23 June 2026 · without the app")


@screens
async def test_a_session_is_a_second_copy_only_while_the_first_is_there(tmp_path):
    library = await open_library(tmp_path)
    lose(game := start_session(library, "first", ["Ann", "Bo"], Rules()), 0)
    lose(library.add(replace(game.session, id="copy")), 1)
    phone = await Headless().open(library, "/history")
    await phone.until("session-2")
    assert "a second copy" in phone.text("session-2")
    library.delete("first")
    await phone.finish()
    assert "session-2" not in phone.named() and "copy" not in phone.text("session-1")
