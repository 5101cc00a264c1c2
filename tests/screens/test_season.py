"""The season, a player's page and Home's felt, on the history in three_evenings.py."""

import asyncio
import re
import subprocess
import sys
from types import SimpleNamespace

import flet as ft
import pytest
from flet import canvas

from companion.app.groups import add_group, rename_group
from companion.app.host import Host, InstallState
from companion.app.library.history import read_outlines
from companion.app.players import delete_player
from companion.app.session.starting import start_session
from companion.problems import Problem
from companion.referee import Rules
from companion.scores import About, Description
from companion.views.screens import home
from tests.support.evening import HOST, lose, open_library
from tests.support.headless import Headless, screens, walk, words
from tests.support.seated import all_in
from tests.support.sheets import import_sheet
from tests.support.three_evenings import TODAY, play, score, set_clock, three_evenings

CROWD = ["W" * 40, "Anne-Katrine Lindqvist", *(f"Player {number}" for number in range(3, 12))]


async def at_season(library, size=(360, 510)):
    phone = await Headless().open(library, "/history", size)
    await phone.tap("season")
    await phone.until("season-1")
    return phone


def rows(phone):
    return [row.label for id, row in phone.buttons().items() if re.fullmatch(r"season-\d+", id)]


@screens
async def test_the_table_is_ranked_by_a_share_in_any_period_and_way(tmp_path):
    phone = await at_season(await three_evenings(tmp_path))
    assert rows(phone) == [
        "1. Jon: 13% (1 of 7)",
        "2. Ida: 28% (3 of 10)",
        "3. Liv: 32% (2 of 7)",
        "4. Kai: 65% (4 of 7)",
    ]
    assert (phone.text("worst"), phone.text("ranked-by")) == (
        "The worst of all time. Kai",
        "Rounds lost, evened out",
    )
    assert phone.text("table-notes").startswith("Evened out: the odds differ")
    await phone.tap("earlier")
    assert phone.text("worst").startswith(
        "The worst of 2026, so far. Kai. Losing the next 3 rounds makes Liv"
    )
    await phone.tap("period", "period-month")
    assert rows(phone) == ["1. Ida: 0% (0 of 3)", "2. Kai: 33% (1 of 3)", "3. Liv: 67% (2 of 3)"]
    assert "table-notes" not in phone.named()
    await phone.tap("period", "period-all", "ranked-by", "way-wins")
    assert phone.text("worst") == "The best of all time. Jon. Known for 6 of 7 rounds"


@screens
async def test_home_history_and_the_season_agree_on_the_order(tmp_path):
    phone = await Headless().open(await three_evenings(tmp_path), size=(390, 740))
    await phone.until("tally")
    on_home = phone.named()["tally"].label
    await phone.tap("tally")
    assert on_home.split(". ")[3:] == [" ".join(row.split()[1:3]).replace(":", "") for row in rows(phone)]
    await phone.tap("back", "history")
    await phone.finish()
    assert phone.named()["season"].label == on_home


@screens
async def test_the_chart_names_its_axes_and_draws_nothing_but_the_figures(tmp_path):
    phone = await at_season(await three_evenings(tmp_path))
    parts = list(all_in(phone.named()["race"]))
    written = {part.value for part in parts if isinstance(part, ft.Text)}
    assert {"Rounds lost", "0%", "100%", "Session by session", "Dec 2025", "Dec 2026"} <= written
    shapes = next(part.shapes for part in parts if isinstance(part, canvas.Canvas))
    levels = [one.y1 for one in shapes if isinstance(one, canvas.Line) and one.y1 == one.y2]
    ends = [one.points[-1].y for one in shapes if isinstance(one, canvas.Points)]
    heights = [100 * (max(levels) - end) / (max(levels) - min(levels)) for end in ends]
    assert heights == pytest.approx([64.5, 32.3, 27.6, 12.9], abs=0.1)


@screens
async def test_the_shared_season_names_its_group_and_its_period(tmp_path):
    library = await three_evenings(tmp_path)
    rename_group(library, "The Thursday club at the Old Ferry Inn")
    phone = await at_season(library)
    await phone.tap("period", "period-month", "share-season")
    title = "The Thursday club at the Old Ferry Inn · December 2026"
    assert {title, "Liv", "67%"} <= set(words(phone.named()["picture"].content))
    await phone.tap("as-text")
    assert phone.text("shared-text").splitlines()[:3] == [
        f"Palace · {title}",
        "Rounds lost",
        "1. Ida: 0% (0 of 3)",
    ]


@screens
async def test_no_title_is_cut(tmp_path):
    library = await three_evenings(tmp_path)
    add_group(library, name := "The Thursday club at the Old Ferry Inn")
    phone = await Headless().open(library, "/history", (320, 480))
    await phone.finish()
    for _ in ("History", "The season"):
        (title,) = (one for one in phone.controls() if isinstance(one, ft.Text) and name in one.value)
        assert title.max_lines is None
        await (phone.tap("season") if "season" in phone.buttons() else phone.settle())


@screens
async def test_a_players_page(tmp_path):
    library = await three_evenings(tmp_path)
    phone = await at_season(library)
    await phone.tap("season-4")
    assert phone.text("figures").startswith(
        "Rounds lost, evened out: 65%, 4 of 7. Rounds won, evened out: 19%, 1 of the 6 where it is known."
    )
    assert phone.text("form") == "Lost, Lost, Didn’t lose, Lost, Lost, Didn’t lose, Won"
    assert phone.text("streaks").startswith(
        "Lost in a row: 0 now, 2 at most. Won in a row: 1 now, 1 at most."
    )
    assert phone.named()["against-1"].label == "Kai 4, Ida 1. 7 rounds."
    assert phone.text("session-2") == "10 March 2026 3 points Lost the session"
    await phone.tap("against-1")
    assert "Number 2 of 4" in phone.text("player-place")
    delete_player(library, library.register.find("Ida"))
    await phone.settle()
    assert "Kai" in phone.text("player-place") and "Liv" in phone.text("against-1")


@screens
async def test_a_players_page_says_what_each_figure_rests_on_and_leaves_out_the_unknown(tmp_path):
    library = await open_library(tmp_path)
    await import_sheet(library, "Date,Ida,Jon,Kai\n2021-01-01,5,30,25")
    phone = await at_season(library)
    await phone.tap("season-1")
    assert phone.text("figures") == "Rounds lost: 8%, 5 of 60. Sessions lost: 0, of 1 played."
    assert not {"form", "streaks"} & {*phone.named()}
    play(library, "one", TODAY, "Ida Jon Kai", "Ida Jon")
    await phone.until("streaks")
    assert "Average place: 3.0, Known for 1 of 61 rounds." in phone.text("figures")
    assert phone.text("order-known") == "Known for 1 of 61 rounds."


@pytest.mark.parametrize(
    ("today", "offered"),
    [("2026-12-14", False), ("2026-12-15", True), ("2027-01-31", True), ("2027-02-01", False)],
)
@screens
async def test_home_offers_the_story_round_new_year(tmp_path, today, offered):
    set_clock(library := await three_evenings(tmp_path), f"{today} 12:00")
    phone = await Headless().open(library)
    await phone.finish()
    await phone.until("last-evening")
    assert [phone.text(id) for id in phone.buttons() if id == "year-story"] == ["The story of 2026"] * offered


@screens
async def test_the_story_of_a_year_is_told_and_shared(tmp_path):
    library = await three_evenings(tmp_path)
    game = play(library, "cabin", "2026-12-20 20:00", "Ida Kai Liv", "Liv, Kai, Liv", 2)
    game.submit(HOST, Description(about=About(loser_title="The Shithead")))
    set_clock(library, "2027-01-01 12:00")
    phone = await at_season(library)
    await phone.tap("year-story", "share-story")
    await phone.until("as-text")
    await phone.tap("as-text")
    assert phone.text("shared-text").splitlines() == [
        "Palace · The story of 2026",
        "3 sessions · 10 rounds",
        "The Shithead of 2026: Kai (49% of rounds lost, evened out, 5 of 10)",
        "The best of 2026: Jon (0% of rounds lost, 0 of 4)",
        "The longest losing run: Liv (2 sessions lost in a row, up to 20 December 2026)",
        "The worst session: Kai (3 of 4 rounds lost, 10 March 2026)",
        "The closest rivalry: Liv and Kai (4–5 rounds lost, in 10 rounds together)",
    ]


@screens
async def test_an_empty_period_says_so_and_another_phones_round_fills_it(tmp_path):
    library = await open_library(tmp_path)
    play(library, "old", "2025-05-01 20:00", "Ida Jon", "Ida")
    game = play(library, "new", TODAY, "Ida Jon", "")
    phone = await at_season(library)
    await phone.tap("period", "period-month")
    assert phone.text("season") == "No rounds have been played in this period."
    assert "share-season" not in phone.buttons()
    score(library, game, "Jon")
    await phone.until("season-1")
    assert rows(phone) == ["1. Ida: 0% (0 of 1)", "2. Jon: 100% (1 of 1)"]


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

    monkeypatch.setattr("companion.app.season.read_outlines", slow)
    phone = await Headless().open(library)

    def felt_height():
        return next(part.height for part in phone.controls() if 100 < (getattr(part, "height", 0) or 0) < 510)

    before = list(phone.buttons()), felt_height()
    assert "new-game" in phone.buttons() and "last-evening" not in phone.named()
    may_read.set()
    await phone.until("last-evening")
    assert (list(phone.buttons())[-len(before[0]) :], felt_height()) == before
    assert phone.named()["last-evening"].label == "Liv lost the last session. 1 December 2026"
    await phone.tap("last-evening")
    assert phone.device.navigator.route == "/session/advent"


@screens
async def test_home_has_the_tables_own_title_and_tonights_stakes(tmp_path):
    library = await three_evenings(tmp_path)
    game = play(library, "cabin", "2026-12-20 20:00", "Liv Jon", "Liv", 1)
    game.submit(HOST, Description(about=About(name="Cabin 2026", loser_title="Muppet")))
    phone = await Headless().open(library)
    await phone.until("last-evening")
    assert phone.named()["last-evening"].label == "Liv is Muppet. Cabin 2026 · 20 December 2026"
    await phone.until("stakes")
    assert phone.text("stakes") == "Liv has lost 2 sessions in a row."


@screens
async def test_the_continue_line_keeps_names_and_points_apart(tmp_path):
    library = await open_library(tmp_path)
    game = start_session(library, "two", ["Player 1", "Player 2"], Rules())
    phone = await Headless().open(library)
    assert phone.text("continue") == "Continue · Round 1 Player 1 · Player 2"
    lose(game, 1)
    await phone.settle()
    assert phone.text("continue") == "Continue · Round 2 Player 2: 1 point · Player 1"
    lose(start_session(library, "crowd", CROWD, Rules()), 0)
    await phone.settle()
    assert re.fullmatch(
        r"Continue · Round 2 W+…\n1 point · Anne-Katrine Lindqvist · 9 more", phone.text("continue")
    )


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
    await (phone.until("last-evening") if stays else phone.settle())
    assert bool(library.disk.archive_jobs) == stays


@screens
async def test_home_does_not_call_an_earlier_session_the_last(tmp_path):
    library = await open_library(tmp_path)
    await import_sheet(library, "Date,Ida,Jon,Kai\n2021-01-01,1,3,0\n2021-01-08,2,2,0")
    phone = await Headless().open(library)
    await phone.until("last-evening")
    assert phone.named()["last-evening"].label == "Jon was the last to lose a session. 1 January 2021"


def test_home_is_imported_without_the_season_and_the_importer():
    script = """
import sys
import companion.app.library.opening, companion.views.screens.home
print(*sys.modules)
"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "companion.views.screens.home" in loaded
    assert re.findall(r"companion\.(?:app|scores|wording)\.(?:season|importing)", loaded) == []
