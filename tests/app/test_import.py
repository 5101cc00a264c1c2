"""Importing into a group: again, corrected, undone, and our own CSV."""

import time
from dataclasses import replace

import pytest

from companion.app.commands import Describe, EndSession, Reseat, ScoreRound
from companion.app.groups import add_group
from companion.app.history import read_history
from companion.app.importing.apply import undo_import
from companion.app.importing.choices import Choices, Question
from companion.app.past_sessions import PastResult, correct_past_session, enter_past_session
from companion.app.players import delete_player, rename_player, seat_for
from companion.app.restore import gather, restore
from companion.app.sessions import start_session
from companion.app.spreadsheet import export_csv
from companion.problems import Problem
from companion.referee import Rules, read_rules
from companion.scores import About
from companion.scores.calendar import Period
from companion.wording.languages import LANGUAGES
from companion.wording.translator import translator
from tests.support.evening import HOST, deal, enter, files, in_loop, lose, make_backup, open_library
from tests.support.sheets import (
    PLACES,
    ROUNDS,
    SESSIONS,
    TOTALS,
    import_sheet,
    losses,
    notebook,
    past_of,
    previewed,
    season,
)

NEXT_MONTH = SESSIONS.replace(";5;;3", ";4;;3").replace("Sum;8", "06.02.2022;0;3;1;;4\nSum;8")


def counts(plan):
    return len(plan.added), len(plan.corrected), plan.unchanged


@in_loop
async def test_a_preview_stores_nothing_and_the_same_sheet_again_changes_no_file(tmp_path):
    library = await open_library(tmp_path)
    assert counts((await previewed(library, SESSIONS)).plan) == (3, 0, 0)
    assert await library.writer.drain() and files(tmp_path) == {}
    await import_sheet(library, SESSIONS)
    stored, library = files(tmp_path), await open_library(tmp_path, "b")
    assert counts(await import_sheet(library, SESSIONS.replace("Ann", "ANN"))) == (0, 0, 3)
    assert (files(tmp_path), await losses(library)) == (stored, {"Ann": 8, "Bo": 6, "Åse": 7})


@in_loop
async def test_next_month_adds_the_new_row_and_corrects_the_changed_one_and_undo_takes_both_back(tmp_path):
    library = await open_library(tmp_path)
    await import_sheet(library, SESSIONS)
    before, backup = await season(library), await make_backup(library)
    rename_player(library, library.register.find("Bo"), "Bosse")
    assert counts(await import_sheet(library, NEXT_MONTH)) == (1, 1, 2)
    await restore(library, backup)
    assert await losses(library) == {"Ann": 7, "Bosse": 9, "Åse": 8}
    rename_player(library, library.register.find("Bosse"), "Bo")
    assert await library.close()
    await undo_import(library := await open_library(tmp_path, "b"))
    assert await season(library) == await season(await open_library(tmp_path, "c")) == before
    with pytest.raises(Problem, match="no import to undo"):
        await undo_import(library)


@pytest.mark.parametrize("sheet", [SESSIONS, ROUNDS, TOTALS])
@in_loop
async def test_an_undone_import_leaves_no_player_and_can_be_made_again(tmp_path, sheet):
    library = await open_library(tmp_path)
    seat_for(library, "Ann")
    await import_sheet(library, sheet)
    imported = await season(library)
    await undo_import(library)
    assert (await season(library), [one.name for one in library.register.active_players.values()]) == (
        {},
        ["Ann"],
    )
    await import_sheet(library, sheet)
    assert await season(await open_library(tmp_path, "b")) == imported


@pytest.mark.parametrize(
    ("sheet", "old", "new"),
    [
        (SESSIONS, "02.01.2022", "03.01.2022"),
        (SESSIONS, "24.12.2021", "24.12.2011"),
        (ROUNDS + ROUNDS[26:].replace("2013", "2014"), "4/2/2013", "3/19/2013"),
    ],
)
@in_loop
async def test_a_corrected_date_moves_its_rounds_and_does_not_double_them(tmp_path, sheet, old, new):
    library, fresh = await open_library(tmp_path / "a"), await open_library(tmp_path / "b")
    await import_sheet(library, sheet)
    for one in (library, fresh):
        await import_sheet(one, sheet.replace(old, new))
    assert await season(library) == await season(fresh)


@in_loop
async def test_a_correction_made_in_the_app_outlasts_the_unchanged_row(tmp_path):
    library = await open_library(tmp_path)
    await import_sheet(library, SESSIONS)
    game = await library.find((await read_history(library))[0].id)
    await correct_past_session(library, game, PastResult("2022-01-09", {"Ann": 1, "Bo": 2, "Åse": 4}))
    assert counts(await import_sheet(library, SESSIONS)) == (0, 0, 3)
    assert (await losses(library))["Bo"] == 7


@in_loop
async def test_a_day_that_was_typed_in_is_known_again_or_asked_about(tmp_path):
    library = await open_library(tmp_path)
    await enter_past_session(library, PastResult("2021-12-24", {"Ann": 2, "Bo": 5, "Åse": 0}))
    await enter_past_session(library, PastResult("2022-01-02", {"Ann": 4, "Åse": 3}))
    with pytest.raises(Question, match="already have a session on 2022-01-02"):
        await import_sheet(library, SESSIONS)
    assert counts((await previewed(library, SESSIONS, same_day="add")).plan) == (2, 0, 1)
    assert counts(await import_sheet(library, SESSIONS, same_day="keep")) == (1, 0, 2)


@in_loop
async def test_names_matched_in_the_preview_are_remembered_and_two_at_one_table_cannot_be_one(tmp_path):
    library = await open_library(tmp_path)
    anna = seat_for(library, "Anna").player
    with pytest.raises(Problem, match="two people"):
        await import_sheet(library, ROUNDS, Choices(people={"ann": anna, "bo": anna}))
    await import_sheet(library, ROUNDS, Choices(people={"ann": anna}))
    await import_sheet(
        library, ROUNDS + "4/9/2013,Ann Eva,Ann,\n,Ann Evva,Evva,", Choices(spellings={"evva": "eva"})
    )
    assert await losses(library) == {"Anna": 2, "Bo": 0, "Cy": 2, "Di": 0, "Eva": 1}


@in_loop
async def test_totals_count_in_all_time_only_and_a_year_of_them_in_that_year(tmp_path):
    library = await open_library(tmp_path)
    await import_sheet(library, TOTALS)
    await import_sheet(library, TOTALS.replace("310", "300"))
    await import_sheet(library, "Year,Ann,Bo\n2019,140,120")
    assert await losses(library) == {"Ann": 440, "Bo": 321}
    assert await losses(library, Period("2019", "2020")) == {"Ann": 140, "Bo": 120}
    assert await losses(library, Period("2019-03", "2019-03")) == {}
    assert sum(line.figure for line in (await past_of(library)).table(Period())) == 0


@in_loop
async def test_two_phones_that_each_import_one_sheet_count_it_once(tmp_path):
    one, other = await open_library(tmp_path / "a"), await open_library(tmp_path / "b", "b")
    for library in (one, other):
        await import_sheet(library, notebook(30))
        await import_sheet(library, TOTALS)
    alone = await season(one)
    for here, there in ((one, other), (other, one)):
        assert (await restore(here, await make_backup(there))).copies == 0
        assert await season(here) == alone


@in_loop
async def test_one_sheet_in_two_groups_is_in_both(tmp_path):
    library = await open_library(tmp_path)
    await import_sheet(library, SESSIONS)
    add_group(library, "Family")
    await import_sheet(library, SESSIONS)
    assert (await losses(library))["Ann"] == 8
    await undo_import(library)
    library.show_group(library.groups.first)
    assert (await losses(library))["Ann"] == 8


async def every_kind_of_session(folder):
    library = await open_library(folder)
    refereed = start_session(library, "one", ["=1+1", 'Øy; "Jr", 2', "007"], Rules(points_to_lose=2))
    lose(refereed, 1)
    refereed.submit(HOST, Reseat((*refereed.standings.seats, seat_for(library, "Late", joined_with=1))))
    lose(refereed, 3)
    placed = start_session(library, "two", ["Ann", "Bo", "Cy", "Gone"], read_rules("scoring=places"))
    ann, bo, cy, gone = placed.standings.playing
    deal(placed)
    enter(placed, "Ann: 10; Ann: 5 5; Bo: pickup; Gone: leaves; Cy: out; Ann: out")
    placed.submit(HOST, ScoreRound.as_seen(placed.standings.playing, placed.table))
    placed.submit(HOST, ScoreRound(gone, cy, order=(cy, bo, ann)))
    placed.submit(HOST, EndSession(no_loser=True))
    won = start_session(library, "three", ["Ann", "Bo", "Cy"], read_rules("scoring=wins, points_to_lose=1"))
    won.submit(HOST, ScoreRound(None, bo))
    won.submit(HOST, Describe(About(name="Cup")))
    lose(start_session(library, "open", ["Ann", "Bo"], Rules()), 0)
    delete_player(library, gone)
    await enter_past_session(library, PastResult("2022-05-05", {"Ann": 0, "Gone": 0}, decider="Gone"))
    await enter_past_session(library, PastResult("2022-05-06", {"Ann": 2, "Bo": 2, "Cy": 1}, undecided=True))
    for sheet in (SESSIONS, ROUNDS, TOTALS):
        await import_sheet(library, sheet)
    await import_sheet(library, PLACES, cells="places")
    return library


@pytest.mark.parametrize("language", LANGUAGES)
@in_loop
async def test_our_own_csv_is_the_same_season_elsewhere_and_adds_nothing_at_home(tmp_path, language):
    home, elsewhere = await every_kind_of_session(tmp_path / "a"), await open_library(tmp_path / "b", "b")
    data = export_csv((await gather(home)).content, translator(language))
    assert (await import_sheet(home, data)).changes_nothing
    await import_sheet(elsewhere, data)
    assert await season(elsewhere) == await season(home)
    assert (await import_sheet(elsewhere, data)).changes_nothing


@in_loop
async def test_a_session_keeps_its_own_date_in_another_time_zone(tmp_path, monkeypatch):
    def travel(zone):
        monkeypatch.setenv("TZ", zone)
        time.tzset()

    try:
        travel("EST5")
        library = await open_library(tmp_path)
        library.stamps = replace(library.stamps, now=lambda: 1_767_236_400)
        lose(start_session(library, "eve", ["Ann", "Bo"], Rules()), 0)
        in_new_york = export_csv((await gather(library)).content, translator("en"))
        assert await library.close() and b"2025-12-31 22:00" in in_new_york
        travel("CET-1")
        library = await open_library(tmp_path)
        assert await losses(library, Period("2025", "2025")) == {"Ann": 1, "Bo": 0}
        assert export_csv((await gather(library)).content, translator("en")) == in_new_york
    finally:
        monkeypatch.undo()
        time.tzset()
