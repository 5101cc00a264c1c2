"""Groups, imports, periods and the search, as they are tapped."""

import re

from companion.app.groups import add_group
from companion.app.session.starting import start_session
from companion.referee import Rules
from companion.scores.register import Player
from tests.support.evening import lose, open_library
from tests.support.headless import Headless, screens
from tests.support.sheets import PLACES, ROUNDS, SESSIONS, import_sheet, losses
from tests.support.three_evenings import three_evenings


async def do(phone, *ids):
    for id in ids:
        await phone.tap(id)
        await phone.finish()


def figures_of(phone, number):
    return " ".join(phone.text(f"name-{number}").split())


async def at(library, route, *ids):
    phone = await Headless().open(library, route)
    await phone.finish()
    await do(phone, *ids)
    return phone


@screens
async def test_a_preview_asks_is_corrected_and_stores_nothing_until_it_is_confirmed(tmp_path):
    library = await open_library(tmp_path)
    lose(start_session(library, "old", ["Anna", "Zed"], Rules()), 1)
    phone = await at(library, "/history", "import")
    await phone.fill("pasted-table", PLACES)
    await do(phone, "next")
    assert "stand for?" in phone.text("why") and "confirm" not in phone.buttons()
    await do(phone, "answer-1", "topic-cells", "answer-3", "name-1", "into-1")
    assert figures_of(phone, 1) == "Ann is Anna Rounds 1 → 4 · Lost 0 → 1 · Won 1 → 2 · Sessions lost 0 → 1"
    await do(phone, "name-4", "no-player")
    assert "Row 3: These are not places" in phone.text("why")
    await do(phone, "column-E", "role-player", "row-2")
    assert phone.text("row-2").startswith("2, Left out") and "Rounds 1 → 3" in figures_of(phone, 1)
    await do(phone, "row-2")
    assert await losses(library) == {"Anna": 0, "Zed": 1}
    await do(phone, "confirm")
    assert await losses(library) == {"Anna": 1, "Bo": 1, "Cy": 1, "Di": 0, "Zed": 1}
    await phone.until("season-5")
    await do(phone, "back", "import", "undo-import", "confirm")
    assert await losses(library) == {"Anna": 0, "Zed": 1}


@screens
async def test_a_changed_row_is_asked_about_again_when_the_sheet_is_read_anew_and_history_brings_it_back(
    tmp_path,
):
    await import_sheet(library := await open_library(tmp_path), SESSIONS)
    phone = await at(library, "/history", "import")
    await phone.fill("pasted-table", SESSIONS.replace(";5;;3", ";4;;3"))
    await do(phone, "next", "answer-1")
    assert "2 January 2022: Ann 5 → 4" in phone.text("details")
    await do(phone, "answer-1", "column-E", "role-skip")
    assert "here already" in phone.text("why")
    await do(phone, "answer-1", "confirm")
    assert (await losses(library))["Ann"] == 7
    await do(phone, "back", "put-away", "bring-1", "answer-1", "confirm")
    assert (await losses(library))["Ann"] == 8


@screens
async def test_a_deleted_player_is_brought_back_from_the_list(tmp_path):
    await import_sheet(library := await open_library(tmp_path), SESSIONS)
    phone = await at(library, "/players", "player-1", "delete", "confirm")
    assert "Ann" not in await losses(library)
    await do(phone, "bring-back-1")
    assert (await losses(library))["Ann"] == 8


@screens
async def test_any_year_month_or_range_has_its_table(tmp_path):
    library = await three_evenings(tmp_path)
    for sheet in (SESSIONS, ROUNDS):
        await import_sheet(library, sheet)
    phone = await at(library, "/history", "season")
    assert phone.text("year-2013") == "Cy The worst of 2013"
    await do(phone, "year-2022", "earlier")
    assert phone.text("worst").startswith("The worst of 2021. Bo")
    await do(phone, "period", "period-month", "earlier")
    assert phone.named()["period"].label == "November 2026"
    await do(phone, "period")
    await phone.fill("from", "April 2013")
    await phone.fill("to", "2012")
    await do(phone, "confirm")
    assert "ends before it begins" in phone.text("message")
    await phone.fill("to", "2.1.2022")
    await do(phone, "confirm")
    assert phone.named()["period"].label == "April 2013 – 2 January 2022"
    assert any(re.search(r"Ann: .* \(7 of 15\)", phone.text(f"season-{place}")) for place in range(1, 6))


@screens
async def test_history_is_searched_by_name_note_and_date(tmp_path):
    await import_sheet(library := await open_library(tmp_path), SESSIONS)
    phone = await at(library, "/history", "search")
    for query, found in (("ase", 3), ("BO january", 1), ("jul", 1), ("24.12.2021", 1), ("zed", 0)):
        await phone.fill("query", query)
        assert sum(id.startswith("session-") for id in phone.buttons()) == found, query


@screens
async def test_one_group_shows_nothing_of_groups_and_a_session_is_moved_from_its_menu(tmp_path):
    library = await open_library(tmp_path)
    game = start_session(library, "game", ["Ann", "Bo"], Rules(points_to_lose=None))
    for _ in range(6):
        lose(game, 0)
    phone = await at(library, "/")
    assert not {"groups", "group-1"} & {*phone.buttons()}
    await do(phone, "continue", "menu", "more")
    assert "move-session" not in phone.buttons()
    phone.device.run(lambda: add_group(library, "Family"))
    await phone.settle()
    await do(phone, "move-session", "to-group-2", "menu", "home")
    await phone.until("worst")
    assert phone.text("worst") == "The worst of all time. Ann"
    await do(phone, "group-1")
    assert not {"continue", "worst"} & {*phone.named()}


@screens
async def test_past_sessions_are_typed_one_after_another_and_a_tie_is_asked(tmp_path):
    library = await three_evenings(tmp_path)
    before = await losses(library)
    phone = await at(library, "/history", "add-past-session")
    for id, typed in (("date", "24/12/2025"), ("points-1", "12"), ("points-2", "12")):
        await phone.fill(id, typed)
    await do(phone, "save-another")
    assert "tie on points" in phone.text("message")
    await do(phone, "tie", "save-another")
    await phone.fill("date", "25 Dec 2025")
    await do(phone, "more-1", "confirm")
    assert "25 December 2025" in phone.text("facts")
    assert sum((await losses(library)).values()) == sum(before.values()) + 25


@screens
async def test_stored_players_whose_names_look_alike_can_be_merged(tmp_path):
    library = await open_library(tmp_path)
    library.set_register(
        library.register.with_players({"a": Player(name="İpek"), "b": Player(name="ipek\u200b")})
    )
    await at(library, "/players", "player-1", "merge", "into-2", "confirm")
    assert len(library.register.active_players) == 1
