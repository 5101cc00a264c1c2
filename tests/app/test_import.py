"""Importing into a group: again, corrected, undone, and our own CSV."""

import time
from dataclasses import replace
from fractions import Fraction

import pytest

from companion.app.exporting import backup_file
from companion.app.groups import add_group, move_session
from companion.app.importing.questions import ImportQuestion
from companion.app.library.history import read_history
from companion.app.players import delete_player, rename_player, seat_for
from companion.app.session.commands import ScoreRound
from companion.app.session.past_sessions import PastResult, correct_past_session, enter_past_session
from companion.app.session.starting import start_session
from companion.problems import Problem
from companion.referee import Rules, read_rules
from companion.scores import About, Description, Ending, Seating
from companion.scores.calendar import Period
from companion.wording.season import plain_counts
from companion.wording.translator import LANGUAGES, translator
from tests.support.evening import HOST, deal, enter, files, in_loop, lose, make_backup, make_csv, open_library
from tests.support.sheets import (
    PLACES,
    ROUNDS,
    SESSIONS,
    TOTALS,
    bring_back,
    counts,
    import_sheet,
    losses,
    notebook,
    past_of,
    previewed,
    restore,
    season,
    undo_import,
)

NEXT_MONTH = SESSIONS.replace(";5;;3", ";4;;3").replace("Sum;8", "06.02.2022;0;3;1;;4\nSum;8")


IMPORTED = {"Ann": 8, "Bo": 6, "Åse": 7}


async def asked(importing, topic="overlap"):
    """What an import asks about, by name."""
    with pytest.raises(ImportQuestion) as question:
        await importing
    assert question.value.topic == topic
    return question.value.details


async def latest_game(library):
    return await library.find((await read_history(library))[0].id)


@in_loop
async def test_a_preview_shows_each_figure_and_stores_nothing_and_the_same_sheet_again_changes_no_file(
    tmp_path,
):
    library = await open_library(tmp_path)
    await enter_past_session(library, PastResult("2020-01-01", {"Ann": 1, "Zed": 2}))
    assert await library.writer.drain()
    stored, (group,) = files(tmp_path), (await previewed(library, SESSIONS)).groups
    assert (group.name, group.summary) == (
        "My group",
        "3 new sessions (24 December 2021 – 9 January 2022), 2 new players.",
    )
    assert [(one.name, one.is_new, one.figures[:2]) for one in group.players] == [
        ("Ann", False, ["Rounds 3 → 24", "Lost 1 → 9"]),
        ("Bo", True, ["Rounds 0 → 13", "Lost 0 → 6"]),
        ("Åse", True, ["Rounds 0 → 21", "Lost 0 → 7"]),
    ]
    assert await library.writer.drain() and files(tmp_path) == stored
    await import_sheet(library, SESSIONS)
    stored, library = files(tmp_path), await open_library(tmp_path, "b")
    again = await import_sheet(library, SESSIONS.replace("Ann", "ANN"))
    assert (again.remarks[0], files(tmp_path)) == ("3 sessions are here already.", stored)


@pytest.mark.parametrize(("said", "ann", "ase"), [("replace", 7, 8), ("add", 12, 11), ("skip", 8, 8)])
@in_loop
async def test_next_month_adds_the_new_row_asks_about_the_changed_one_and_can_be_undone(
    tmp_path, said, ann, ase
):
    library = await open_library(tmp_path)
    await import_sheet(library, SESSIONS)
    before = await make_backup(library)
    assert await asked(import_sheet(library, NEXT_MONTH)) == ["2 January 2022: Ann 5 → 4"]
    await import_sheet(library, NEXT_MONTH, overlap=said)
    assert (await restore(library, before)).changes_nothing
    assert await losses(library) == {"Ann": ann, "Bo": 9, "Åse": ase}
    assert await library.close()
    await undo_import(library := await open_library(tmp_path, "b"))
    assert await make_backup(library) == await make_backup(await open_library(tmp_path, "c")) == before
    with pytest.raises(Problem, match="no import to undo"):
        await undo_import(library)


@in_loop
async def test_what_was_replaced_can_be_brought_back_in_the_place_of_its_newer_version(tmp_path):
    await import_sheet(library := await open_library(tmp_path), SESSIONS)
    await import_sheet(library, SESSIONS.replace(";5;;3", ";4;;3"), overlap="replace")
    assert await asked(bring_back(library))
    await bring_back(library, overlap="replace")
    assert await losses(library) == IMPORTED


@pytest.mark.parametrize("sheet", [SESSIONS, ROUNDS, TOTALS])
@in_loop
async def test_an_undone_import_leaves_no_name_and_can_be_made_again(tmp_path, sheet):
    library = await open_library(tmp_path)
    seat_for(library, "Ann")
    before = await make_backup(library)
    await import_sheet(library, sheet)
    imported = await season(library)
    await undo_import(library)
    assert (await backup_file(library, library.groups.current))[0] == before
    assert not any(b"Bo" in data for data in files(tmp_path).values())
    await import_sheet(library, sheet)
    assert await season(await open_library(tmp_path, "b")) == imported


@in_loop
async def test_undo_keeps_later_edits_and_the_players_that_later_sessions_need(tmp_path):
    await import_sheet(library := await open_library(tmp_path), SESSIONS + "16.01.2022;0;5;1")
    await correct_past_session(
        library, await latest_game(library), PastResult("2022-01-16", {"Ann": 2, "Bo": 5})
    )
    lose(start_session(library, "later", ["Åse", "Zed"], Rules()), 0)
    rename_player(library, library.register.find("Ann"), "Anna")
    assert (await undo_import(library)).remarks == [
        "Changed since, so it stays: 16 January 2022 (Anna 2, Bo 5)"
    ]
    assert await losses(await open_library(tmp_path, "b")) == {"Anna": 2, "Bo": 5, "Åse": 1, "Zed": 0}
    assert len(library.register.active_players) == 4


@in_loop
async def test_undo_takes_back_a_restore_and_leaves_the_totals_of_an_earlier_one(tmp_path):
    here, there = await open_library(tmp_path / "a"), await open_library(tmp_path / "b", "b")
    await import_sheet(there, "Year,Ann,Bo\n2019,140,120")
    await restore(here, await make_backup(there))
    await import_sheet(here, "Year,Ann,Bo\n2020,3,4")
    await undo_import(here)
    assert await losses(here) == {"Ann": 140, "Bo": 120}
    before = await make_backup(here)
    add_group(there, "Family")
    lose(start_session(there, "family", ["Mum", "Dad"], Rules()), 0)
    await restore(here, await make_backup(there))
    assert here.register.name == "Family"
    await undo_import(here)
    assert (await make_backup(here), here.games) == (before, {})


@pytest.mark.parametrize(
    ("sheet", "old", "new"),
    [
        (SESSIONS, "02.01.2022", "03.01.2022"),
        (SESSIONS, "24.12.2021", "24.12.2011"),
        (SESSIONS, "02.01.2022;5;;3;;8", "03.01.2022;4;;3;;7"),
        (ROUNDS, ",Cy,Di\n", ",Cy,Bo\n"),
        (TOTALS, "310", "300"),
        ("Ann,Bo\n2,5\n5,1\n0,5\n3,5", "5,1", "5,2"),
    ],
)
@in_loop
async def test_a_corrected_cell_is_asked_about_and_replaces_what_it_was(tmp_path, sheet, old, new):
    library, fresh = await open_library(tmp_path / "a"), await open_library(tmp_path / "b")
    await import_sheet(library, sheet)
    assert len(await asked(import_sheet(library, sheet.replace(old, new)))) == 1
    for one in (library, fresh):
        await import_sheet(one, sheet.replace(old, new), overlap="replace")
    assert await season(library) == await season(fresh)


@pytest.mark.parametrize("since", ["corrected", "deleted", "moved", "renamed"])
@in_loop
async def test_a_row_is_known_again_whatever_has_become_of_its_session(tmp_path, since):
    await import_sheet(library := await open_library(tmp_path), SESSIONS)
    game, club = await latest_game(library), library.groups.current
    if since == "corrected":
        await correct_past_session(library, game, PastResult("2022-01-10", {"Ann": 1, "Bo": 2, "Åse": 4}))
    elif since == "deleted":
        library.delete(game.session.id)
    elif since == "moved":
        add_group(library, "Family")
        await move_session(library, game, library.groups.current)
        library.show_group(club)
    else:
        rename_player(library, library.register.find("Bo"), "Bosse")
    before = sum((await losses(library)).values())
    assert (await import_sheet(library, SESSIONS)).changes_nothing
    assert counts(await import_sheet(library, SESSIONS + "06.02.2022;0;3;1")) == (1, 0)
    assert (sum((now := await losses(library)).values()), len(now)) == (before + 4, 3)


@pytest.mark.parametrize("per_day", [7, 1000])
@in_loop
async def test_a_log_of_rounds_that_has_grown_adds_only_its_new_rows(tmp_path, per_day):
    library, fresh = await open_library(tmp_path / "a"), await open_library(tmp_path / "b")
    for rounds in (60, 75, 75, 80):
        await import_sheet(library, notebook(rounds, per_day))
    await import_sheet(fresh, notebook(80, per_day))
    assert await losses(library) == await losses(fresh)
    assert (await restore(fresh, await make_backup(library))).change.sessions == []


@in_loop
async def test_a_day_that_was_typed_in_is_known_again_or_asked_about(tmp_path):
    library = await open_library(tmp_path)
    await enter_past_session(library, PastResult("2021-12-24", {"Ann": 2, "Bo": 5, "Åse": 0}))
    await enter_past_session(library, PastResult("2022-01-02", {"Ann": 4, "Åse": 3}))
    await enter_past_session(library, PastResult("2022-01-09", {"Mum": 4, "Dad": 3}))
    assert len(await asked(import_sheet(library, SESSIONS))) == 1
    assert counts(await previewed(library, SESSIONS, overlap="add")) == (2, 0)
    assert counts(await import_sheet(library, SESSIONS, overlap="skip")) == (1, 0)


@pytest.mark.parametrize("is_reversed", [False, True])
@pytest.mark.parametrize(
    "sheets",
    [
        ("Ann,Bo\n1,2\n3,0\n0,4", "Date,Ann,Bo\n2021-01-03,1,2\n2021-01-10,3,0\n2021-01-17,0,4"),
        (
            "Loser,Winner\nAnn,Bo\nBo,Ann\nBo,Ann",
            "Date,Loser,Winner\n2021-01-03,Ann,Bo\n,Bo,Ann\n2021-01-10,Bo,Ann",
        ),
        ("Date,Ann,Bo\n2021-03-01,1,2\n2021-10-02,3,0", "Date,Ann,Bo\n2021-01-03,1,2\n2021-02-10,3,0"),
    ],
)
@in_loop
async def test_the_same_scores_under_other_dates_are_asked_about(tmp_path, sheets, is_reversed):
    first, second = reversed(sheets) if is_reversed else sheets
    await import_sheet(library := await open_library(tmp_path), first)
    once = await losses(library)
    assert await asked(import_sheet(library, second))
    await import_sheet(library, second, overlap="replace")
    assert await losses(library) == once


@in_loop
async def test_an_undated_row_that_is_like_another_sheets_by_chance_is_not_dropped(tmp_path):
    library, second = await open_library(tmp_path), "Ann,Bo\n2,2\n1,2\n0,5"
    await import_sheet(library, "Ann,Bo\n1,2\n3,0\n0,1")
    await import_sheet(library, second, overlap="add")
    assert await losses(library) == {"Ann": 7, "Bo": 12}
    assert (await import_sheet(library, second)).changes_nothing


@in_loop
async def test_a_heading_spelled_anew_is_asked_about_and_a_skipped_row_leaves_no_name(tmp_path):
    await import_sheet(library := await open_library(tmp_path), SESSIONS)
    respelled = SESSIONS.replace("Ann", "Annie")
    assert len(await asked(import_sheet(library, respelled))) == 3
    assert (await import_sheet(library, respelled, overlap="skip")).changes_nothing
    assert (await import_sheet(library, respelled, {"name=annie": "Ann"})).changes_nothing


@in_loop
async def test_names_matched_in_the_preview_are_remembered_and_two_at_one_table_cannot_be_one(tmp_path):
    library = await open_library(tmp_path)
    seat_for(library, "Anna")
    with pytest.raises(Problem, match="two people"):
        await import_sheet(library, ROUNDS, {"name=ann": "Anna", "name=bo": "Anna"})
    await import_sheet(library, ROUNDS, {"name=ann": "Anna"})
    await import_sheet(library, ROUNDS + "4/9/2013,Ann Eva,Ann,\n,Ann Evva,Evva,", {"name=evva": "Eva"})
    assert await losses(library) == {"Anna": 2, "Bo": 0, "Cy": 2, "Di": 0, "Eva": 1}


@in_loop
async def test_totals_count_in_all_time_only_and_a_year_of_them_in_that_year(tmp_path):
    library = await open_library(tmp_path)
    await import_sheet(library, TOTALS)
    await import_sheet(library, "Season 2019\nName,Played,Lost\nAnn,26,14\nBo,26,12", year="2019")
    assert await losses(library) == {"Ann": 324, "Bo": 213}
    assert await losses(library, Period("2019", "2020")) == {"Ann": 14, "Bo": 12}
    assert await losses(library, Period("2019-03", "2019-03")) == {}
    assert all(
        line.figure == Fraction(line.figures.lost, line.figures.played)
        for line in (await past_of(library)).table(Period("2019", "2019"))
    )


@in_loop
async def test_totals_are_known_again_after_a_rename(tmp_path):
    await import_sheet(library := await open_library(tmp_path), TOTALS)
    rename_player(library, library.register.find("Ann"), "Anna")
    assert (await import_sheet(library, TOTALS)).changes_nothing
    await import_sheet(library, TOTALS.replace("310", "311"), overlap="replace")
    assert await losses(library) == {"Anna": 311, "Bo": 201}


@pytest.mark.parametrize("summary", ["Name,Lost\nAnn,8\nBo,6\nÅse,7", "Year,Ann,Bo,Åse\n2022,6,1,7"])
@pytest.mark.parametrize("is_first", [True, False])
@in_loop
async def test_a_summary_and_its_sessions_are_asked_about_whichever_comes_first(tmp_path, summary, is_first):
    first, second = (summary, SESSIONS) if is_first else (SESSIONS, summary)
    await import_sheet(library := await open_library(tmp_path), first)
    assert await asked(import_sheet(library, second))
    await import_sheet(library, second, overlap="replace")
    assert await losses(library) == IMPORTED


@in_loop
async def test_totals_without_the_rounds_played_are_shown_without_them(tmp_path):
    await import_sheet(library := await open_library(tmp_path), "Name,Lost\nAnn,4\nBo,0")
    lines = (await past_of(library)).table(Period())
    shown = [(one.name, *plain_counts(translator("en"), one).values()) for one in lines]
    assert shown == [("Bo", "–", "0", "–", "0"), ("Ann", "–", "4", "–", "0")]
    later = await import_sheet(library, "Date,Ann,Bo\n2021-01-01,1,2", overlap="add")
    assert later.groups[0].players[0].figures[:2] == ["Rounds – → 3+", "Lost 4 → 5"]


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
    refereed.submit(
        HOST, Seating(seats=(*refereed.standings.seats, seat_for(library, "Late", joined_with=1)))
    )
    lose(refereed, 3)
    placed = start_session(library, "two", ["Ann", "Bo", "Cy", "Gone"], read_rules("scoring=places"))
    ann, bo, cy, gone = placed.standings.playing
    deal(placed)
    enter(placed, "Ann: 10; Ann: 5 5; Bo: pickup; Gone: leaves; Cy: out; Ann: out")
    placed.submit(HOST, ScoreRound.as_seen(placed.standings.playing, placed.table))
    placed.submit(HOST, ScoreRound(gone, cy, order=(cy, bo, ann)))
    placed.submit(HOST, Ending(no_loser=True))
    won = start_session(library, "three", ["Ann", "Bo", "Cy"], read_rules("scoring=wins, points_to_lose=1"))
    won.submit(HOST, ScoreRound(None, bo))
    won.submit(HOST, Description(about=About(name="Cup")))
    lose(start_session(library, "open", ["Ann", "Bo"], Rules()), 0)
    delete_player(library, gone)
    await enter_past_session(library, PastResult("2022-05-05", {"Ann": 0, "Gone": 0}, decider="Gone"))
    await enter_past_session(library, PastResult("2022-05-06", {"Ann": 2, "Bo": 2, "Cy": 1}, undecided=True))
    for sheet in (SESSIONS, ROUNDS, TOTALS, "Year,Ann,Bo\n2001,3,4"):
        await import_sheet(library, sheet)
    await import_sheet(library, PLACES, cells="places")
    return library


@pytest.mark.parametrize("language", LANGUAGES)
@in_loop
async def test_our_own_csv_is_the_same_season_elsewhere_and_adds_nothing_at_home(tmp_path, language):
    home, elsewhere = await every_kind_of_session(tmp_path / "a"), await open_library(tmp_path / "b", "b")
    data = await make_csv(home, translator(language))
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
        in_new_york = await make_csv(library, translator("en"))
        assert await library.close() and b"2025-12-31 22:00" in in_new_york
        travel("CET-1")
        library = await open_library(tmp_path)
        assert await losses(library, Period("2025", "2025")) == {"Ann": 1, "Bo": 0}
        assert await make_csv(library, translator("en")) == in_new_york
    finally:
        monkeypatch.undo()
        time.tzset()
