"""Sessions that were played without the app, and the order in which all sessions count."""

import csv
import io

import pytest

from companion.app.library.history import read_history
from companion.app.players import delete_player, seat_for
from companion.app.session.commands import Undo
from companion.app.session.past_sessions import PastResult, correct_past_session, enter_past_session
from companion.app.session.starting import last_table, start_session
from companion.problems import Problem
from companion.referee import Rules
from companion.scores import About, Description, Ending
from companion.scores.calendar import ALL_TIME
from companion.scores.highlights import highlights
from companion.scores.register import Player, Register, same_name
from companion.wording.session.results import session_summary
from companion.wording.translator import ENGLISH
from tests.support.evening import HOST, NAMES, in_loop, lose, make_backup, make_csv, open_library
from tests.support.sheets import import_sheet, losses, past_of, restore, season

DAY = "2020-02-29"


async def reigning(library):
    return library.register.players[(await past_of(library)).timeline().reign.player].name


@in_loop
async def test_it_counts_under_its_date_and_never_reopens(tmp_path):
    library = await open_library(tmp_path)
    game = start_session(library, "game", NAMES, Rules())
    game.submit(HOST, Ending())
    result = PastResult(DAY, {"Ida": 3, "Liv": 3, "Jon": 1}, About(name="Leap"), decider="Liv")
    with pytest.raises(Problem, match="nothing to undo"):
        (await enter_past_session(library, result)).submit(HOST, Undo())
    await library.close()
    library = await open_library(tmp_path, "b")
    now, liv = (await read_history(library))[1].standings, (await season(library))["Liv"][1]
    assert (now.when, now.about.name, highlights(now)) == (DAY, "Leap", [])
    assert (liv.played, liv.lost, liv.sessions_lost) == (7, 3, 1)
    assert (await last_table(library)).started_at == game.standings.started_at


@pytest.mark.parametrize(
    ("day", "points", "why"),
    [
        ("2099-01-01", {"Ida": 1, "Jon": 0}, "and today"),
        ("1900-01-01", {"Ida": 1, "Jon": 0}, "and today"),
        (DAY, {"Ida": 1}, "at least 2"),
        (DAY, {"Ida": 100, "Jon": 0}, "0 to 99"),
        (DAY, {"Ida": 0, "Jon": 0}, "pick who lost"),
        (DAY, {"Ida": 2, "Jon": 2}, "tie on points"),
        (DAY, {"Ida": 1, "IDA": 0}, "same name"),
    ],
)
@in_loop
async def test_one_that_cannot_be_is_refused_and_leaves_nothing(tmp_path, day, points, why):
    library = await open_library(tmp_path)
    with pytest.raises(Problem, match=why):
        await enter_past_session(library, PastResult(day, points))
    assert not library.games and not library.register.players


@in_loop
async def test_a_correction_is_the_same_session_also_beside_a_copy_that_was_changed_elsewhere(tmp_path):
    library, other = await open_library(tmp_path / "a"), await open_library(tmp_path / "b", "b")
    game = await enter_past_session(library, PastResult(DAY, {"Ann": 4, "Bo": 1}))
    await restore(other, backup := await make_backup(library))
    await correct_past_session(library, game, PastResult(DAY, {"Ann": 5, "Bo": 1}))
    await restore(library, backup)
    assert (await losses(library), len(await read_history(library))) == ({"Ann": 5, "Bo": 1}, 1)
    (await other.find(game.session.id)).submit(HOST, Description(about=About(name="Cabin")))
    await restore(library, await make_backup(other), overlap="skip")
    assert await losses(library) == {"Ann": 5, "Bo": 1}


@in_loop
async def test_a_correction_leaves_a_deleted_player_deleted_and_their_namesake_alone(tmp_path):
    library = await open_library(tmp_path)
    game = await enter_past_session(library, PastResult(DAY, {"Ann": 4, "Bo": 1}))
    delete_player(library, library.register.find("Ann"))
    seat_for(library, "Ann")
    await correct_past_session(library, game, PastResult(DAY, {"Ann": 4, "Bo": 2}))
    assert (await losses(library), len(library.register.players)) == ({"Bo": 2}, 3)


@in_loop
async def test_no_edit_changes_the_order_of_two_on_one_date(tmp_path):
    library = await open_library(tmp_path)
    first = await enter_past_session(library, PastResult(DAY, {"Ann": 4, "Bo": 1}))
    await enter_past_session(library, PastResult(DAY, {"Ann": 1, "Bo": 4}))
    first.submit(HOST, Description(about=About(name="Lunch")))
    await correct_past_session(library, first, PastResult(DAY, {"Ann": 5, "Bo": 1}))
    assert await reigning(library) == "Bo"


@in_loop
async def test_the_reign_form_and_streaks_go_by_when_the_rounds_were_played(tmp_path):
    library = await open_library(tmp_path)
    lose(slow := start_session(library, "slow", ["Ann", "Bo"], Rules(points_to_lose=2)), 0)
    lose(start_session(library, "quick", ["Ann", "Bo"], Rules(points_to_lose=1)), 1)
    lose(slow, 0)
    assert (await reigning(library), (await season(library))["Ann"][4]) == ("Ann", ["lost", "won", "lost"])
    assert (await past_of(library)).career(library.register.find("Ann"), ALL_TIME).losing == (1, 1)


@in_loop
async def test_what_is_unknown_is_left_empty_in_the_csv_and_a_tie_is_called_one(tmp_path):
    library = await open_library(tmp_path)
    tie = await enter_past_session(library, PastResult(DAY, {"Ann": 2, "Bo": 2, "Cy": 0}, undecided=True))
    await enter_past_session(library, PastResult("2020-03-01", {"Ann": 0, "Bo": 0}, decider="Bo"))
    _, *rows = csv.reader(io.StringIO((await make_csv(library)).decode()))
    assert [[*row[1:6], row[9]] for row in rows] == [
        *([DAY, "", name, "", lost, "0"] for name, lost in (("Ann", "2"), ("Bo", "2"), ("Cy", "0"))),
        *(["2020-03-01", "", name, "", "", lost] for name, lost in (("Ann", "0"), ("Bo", "1"))),
    ]
    names = library.register.names(tie.standings.seats)
    assert session_summary(ENGLISH, tie.standings, names) == "Ann and Bo tied"


@pytest.mark.parametrize(("bo", "loser"), [(4, "Ann"), (9, None)])
@in_loop
async def test_points_by_places_make_up_no_rounds_and_come_back_from_the_csv(tmp_path, bo, loser):
    library, other = await open_library(tmp_path / "a"), await open_library(tmp_path / "b", "b")
    points = {"Ann": 9, "Bo": bo, "Cy": 0}
    await enter_past_session(library, PastResult(DAY, points, undecided=loser is None, way="places"))
    await import_sheet(other, await make_csv(library), cells=None)
    for one in (library, other):
        ((now,), register) = [stored.standings for stored in await read_history(one)], one.register
        names = register.names(now.seats)
        assert {names[player]: got for player, got in now.points.items()} == points
        assert (now.scoring.way, now.rounds, names.get(now.loser)) == ("places", (), loser)


@pytest.mark.parametrize("other", ["İpek\u200b", "İ\u200dpek", "İpek\ufe0f", "ipek", "IPEK", "\u202eİpek"])
def test_names_that_look_alike_are_one_player(other):
    assert Register().with_new_player("a", "İpek", 0).find(other) == "a"
    assert not same_name("İpek", "Ipeka")


def test_a_mark_that_turns_text_round_is_in_no_name_or_note():
    about = About(name="\u202eCabin", note="a\u2067b")
    assert (Player(name="Ann\u202e").name, about.name, about.note) == ("Ann", "Cabin", "ab")
