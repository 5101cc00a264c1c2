"""A long history shows its first page before the rest is read."""

import asyncio
import os

import pytest

from companion.app.sessions import start_session
from companion.referee import Rules
from tests.evening import lose, open_library
from tests.headless import Headless, screens, words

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
async def test_the_first_page_shows_while_the_rest_is_read(tmp_path):
    library = await long_history(tmp_path, lambda number: number)
    rest_may_come, history = asyncio.Event(), library.history

    async def slow(glimpse=None):
        if not glimpse:
            await rest_may_come.wait()
        return await history(glimpse)

    library.history = slow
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
