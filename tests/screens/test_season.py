"""The season, a player's page and Home's felt, on the history in three_evenings.py."""

import asyncio
import re
from types import SimpleNamespace

import flet as ft
import pytest

from companion.app.commands import Describe
from companion.app.history import read_outlines
from companion.app.host import Host, InstallState
from companion.app.players import delete_player
from companion.app.sessions import start_session
from companion.problems import Problem
from companion.referee import Rules
from companion.scores import About
from companion.views.screens import home
from tests.support.evening import HOST, lose, open_library
from tests.support.headless import Headless, screens, walk, words
from tests.support.three_evenings import TODAY, play, score, three_evenings

CROWD = ["W" * 40, "Anne-Katrine Lindqvist", *(f"Player {number}" for number in range(3, 12))]


async def at_season(library, size=(360, 510)):
    phone = await Headless().open(library, "/history", size)
    await phone.tap("season")
    await phone.until("season-1")
    return phone


def rows(phone):
    """Each row's place and name."""
    shown = (row.label for id, row in phone.buttons().items() if re.fullmatch(r"season-\d+", id))
    return [" ".join(label.split(". ")[:2]) for label in shown]


@screens
async def test_the_table_is_ranked_and_can_be_sorted_and_narrowed_to_a_period(tmp_path):
    phone = await at_season(await three_evenings(tmp_path))
    assert rows(phone) == ["1 Jon", "2 Ida", "3 Liv", "4 Kai"]
    assert phone.text("worst") == "Worst of all time Kai Lost 4 of 7 rounds. A fair share is 2.0."
    assert phone.text("ranked-by") == "Ranked by fewest losses"
    assert phone.text("record-1") == "Most rounds won: Jon, 4"
    await phone.tap("sort-lost")
    assert rows(phone) == ["4 Kai", "2 Ida", "3 Liv", "1 Jon"]
    await phone.tap("sort-lost")
    assert rows(phone) == ["1 Jon", "3 Liv", "2 Ida", "4 Kai"]
    await phone.tap("sort-name")
    assert rows(phone) == ["2 Ida", "1 Jon", "4 Kai", "3 Liv"]

    assert "sort-rate" not in phone.named()
    await phone.tap("sort", "by-rate")
    assert rows(phone) == ["4 Kai", "2 Ida", "3 Liv", "1 Jon"] and phone.named()["sort-rate"].selected
    await phone.tap("sort-share", "period-month")
    assert rows(phone) == ["1 Ida", "2 Kai", "3 Liv"]
    await phone.tap("period-all", "ranked-by", "way-wins")
    assert phone.text("worst").startswith("Best of all time Jon Won 4 of")


@screens
async def test_the_shared_season_names_its_period_and_keeps_the_order_of_its_places(tmp_path):
    phone = await at_season(await three_evenings(tmp_path))
    await phone.tap("period-month", "sort-name", "share-season")
    assert {"The season · December 2026", "Liv", "+1.0"} <= set(words(phone.named()["picture"].content))
    await phone.tap("as-text")
    assert phone.text("shared-text").splitlines()[:6] == [
        "Palace · The season · December 2026",
        "Ranked by fewest losses",
        "",
        "1. Ida: −1.0. Lost 0 of 3 rounds. A fair share is 1.0. Sessions lost: 0.",
        "2. Kai: 0. Lost 1 of 3 rounds. A fair share is 1.0. Sessions lost: 0.",
        "3. Liv: +1.0. Lost 2 of 3 rounds. A fair share is 1.0. Sessions lost: 1.",
    ]


@screens
async def test_a_players_page(tmp_path):
    library = await three_evenings(tmp_path)
    phone = await at_season(library)
    await phone.tap("season-4")
    assert phone.text("figures").startswith("Rounds 7, Won 1, Lost 4, Loss rate 57%, Average place")
    assert phone.text("form") == "Lost, Lost, Didn’t lose, Lost, Lost, Didn’t lose, Won"
    assert phone.text("streaks").startswith(
        "Lost in a row: 0 now, 2 at most. Won in a row: 1 now, 1 at most."
    )
    assert phone.named()["against-1"].label == "7 rounds with Ida: Kai lost 4, and Ida 1."
    assert phone.text("session-2") == "10 March 2026 3 points Lost the session"
    await phone.tap("against-1")
    assert "Number 2 of 4" in phone.text("player-place")
    delete_player(library, library.register.find("Ida"))
    await phone.settle()
    assert "Kai" in phone.text("player-place") and "Liv" in phone.text("against-1")


@screens
async def test_an_empty_period_says_so_and_another_phones_round_fills_it(tmp_path):
    library = await open_library(tmp_path)
    play(library, "old", "2025-05-01 20:00", "Ida Jon", "Ida")
    game = play(library, "new", TODAY, "Ida Jon", "")
    phone = await at_season(library)
    await phone.tap("period-year")
    assert phone.text("season") == "No rounds have been played in this period."
    assert "share-season" not in phone.buttons()
    score(library, game, "Jon")
    await phone.until("season-1")
    assert rows(phone) == ["1 Ida", "2 Jon"]


@pytest.mark.parametrize("size", [(320, 480), (360, 510), (844, 340), (820, 1180), (1280, 720)])
@screens
async def test_no_row_is_wider_than_the_screen(tmp_path, size):
    library = await open_library(tmp_path)
    lose(start_session(library, "one", CROWD, Rules(points_to_lose=2)), 0, 1, 0)
    phone = await at_season(library, size)
    assert len(rows(phone)) == 11
    for row in (part for part in walk(phone.named()["season"]) if isinstance(part, ft.Row)):
        widths = [
            getattr(getattr(cell, "content", None), "width", None) or cell.width or 0 for cell in row.controls
        ]
        assert min(widths, default=0) >= 0 and sum(widths) <= size[0] - 28
    assert CROWD[0] in words(phone.named()["season-11"].content)


@screens
async def test_home_is_whole_before_the_archive_is_read_and_keeps_its_size_after(tmp_path, monkeypatch):
    library = await three_evenings(tmp_path)
    may_read = asyncio.Event()

    async def slow(library, glimpse=None):
        await may_read.wait()
        return await read_outlines(library, glimpse)

    monkeypatch.setattr("companion.app.past.read_outlines", slow)
    phone = await Headless().open(library)

    def felt_height():
        return next(part.height for part in phone.controls() if getattr(part, "border_radius", 0) == 22)

    before = list(phone.buttons()), felt_height()
    assert "new-game" in phone.buttons() and "last-evening" not in phone.named()
    may_read.set()
    await phone.until("last-evening")
    assert (list(phone.buttons())[1:], felt_height()) == before
    assert phone.text("reigning-loser") == "Reigning loser Liv"
    assert phone.named()["last-evening"].label == (
        "The last session · 1 December 2026. Liv lost the session · 3 rounds. "
        "Liv: 2 points, Kai: 1 point, Ida: 0 points"
    )
    await phone.tap("last-evening")
    assert phone.device.navigator.route == "/session/advent"


@screens
async def test_home_has_the_tables_own_title_and_counts_a_long_reign(tmp_path):
    library = await three_evenings(tmp_path)
    game = play(library, "cabin", "2026-12-20 20:00", "Liv Jon", "Liv", 1)
    game.submit(HOST, Describe(About(name="Cabin 2026", loser_title="Muppet")))
    phone = await Headless().open(library)
    await phone.until("last-evening")
    assert phone.text("reigning-loser") == "Reigning loser · Muppet · 2 sessions in a row Liv"
    assert phone.text("last-evening").startswith("Cabin 2026 · 20 December 2026")


@screens
async def test_the_continue_line_keeps_names_and_points_apart(tmp_path):
    library = await open_library(tmp_path)
    game = start_session(library, "two", ["Player 1", "Player 2"], Rules())
    phone = await Headless().open(library)
    assert phone.text("continue") == "Continue · Round 1 Player 1 · Player 2"
    lose(game, 1)
    await phone.settle()
    assert phone.text("continue") == "Continue · Round 2 Player 2: 1 point · Player 1: 0 points"
    lose(start_session(library, "crowd", CROWD, Rules()), 0)
    await phone.settle()
    assert re.fullmatch(r"Continue · Round 2 W+…:\n1 point · 10 more players", phone.text("continue"))


@screens
async def test_a_notice_takes_the_felts_place_until_it_is_dismissed(tmp_path):
    library = await three_evenings(tmp_path)
    library.store.notices.append(Problem("This session has been deleted."))
    phone = await Headless().open(library)
    assert "notice" in phone.named() and "new-game" in phone.buttons()
    await phone.tap("dismiss")
    await phone.until("last-evening")


@pytest.mark.parametrize("stays", [True, False])
@screens
async def test_the_offline_app_reads_its_archive_only_if_home_is_not_left_at_once(
    tmp_path, monkeypatch, stays
):
    may_go_on = asyncio.Event()
    monkeypatch.setattr(home, "asyncio", SimpleNamespace(sleep=lambda seconds: may_go_on.wait()))
    library = await three_evenings(tmp_path)
    installation = SimpleNamespace(state=InstallState(), watch=lambda redraw: None)
    phone = await Headless().open(library, host=Host(installation=installation))
    assert "new-game" in phone.buttons() and library.disk.archive_jobs == 0
    if not stays:
        await phone.tap("players")
    may_go_on.set()
    await (phone.until("reigning-loser") if stays else phone.settle())
    assert bool(library.disk.archive_jobs) == stays
