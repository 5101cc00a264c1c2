"""Next week, from Home."""

import pytest

from companion.app.players import delete_player, seat_for
from companion.app.session.commands import ScoreRound
from companion.app.session.starting import start_session
from companion.referee import PRESETS, Rules
from companion.scores import Ending
from tests.support.evening import HOST, deal, open_library, set_status
from tests.support.headless import Headless, screens
from tests.support.sheets import import_sheet
from tests.support.three_evenings import TODAY, play, score, set_clock

LAST_WEEK = "2026-12-18 20:00"


async def again(library, taps=1):
    set_clock(library, TODAY)
    phone = await Headless().open(library)
    start = phone.buttons()["again"].content
    for _ in range(taps):
        await phone.dispatch(start, "click", None)
    await phone.finish()
    return phone


def table_of(library):
    standings = library.open_games()[0].standings
    names = library.register.names(standings.seats)
    return [names[one] for one in standings.playing], names[standings.next_dealer]


@pytest.mark.parametrize("refereed", [False, True])
@screens
async def test_the_same_table_opens_as_it_was_kept_and_last_weeks_loser_deals(tmp_path, refereed):
    library = await open_library(tmp_path)
    game = play(library, "old", LAST_WEEK, "Ida Jon Kai Liv", "Jon, Jon")
    set_status(game, library.register.find("Liv"), "sitting_out")
    if refereed:
        deal(game)
    game.submit(HOST, ScoreRound(library.register.find("Kai")))
    game.submit(HOST, Ending())
    await library.close()
    phone = await again(library := await open_library(tmp_path, "b"), taps=2)
    assert len(library.open_games()) == 1 and table_of(library) == (["Ida", "Jon", "Kai", "Liv"], "Jon")
    assert ("scores-only" in phone.buttons(), "hint" in phone.named()) == (refereed, not refereed)
    await phone.tap("back")
    assert "continue" in phone.buttons() and "again" not in phone.buttons()


@screens
async def test_it_takes_the_rules_agreed_since_and_the_tables_own_way_to_deal(tmp_path):
    library = await open_library(tmp_path)
    set_clock(library, LAST_WEEK)
    score(
        library,
        start_session(library, "old", ["Ida", "Jon", "Kai"], Rules(points_to_lose=1, dealer="rotate")),
        "Jon",
    )
    library.remember(rules=PRESETS["norwegian"])
    await again(library)
    assert (library.open_games()[0].standings.rules, table_of(library)[1]) == (PRESETS["norwegian"], "Ida")


@screens
async def test_it_is_offered_beside_a_session_that_was_left_open_last_week_but_not_tonight(tmp_path):
    library = await open_library(tmp_path)
    assert "again" not in (await Headless().open(library)).buttons()
    play(library, "old", LAST_WEEK, "Ida Jon Kai", "Jon")
    set_clock(library, "2026-12-18 23:00")
    assert "again" not in (await Headless().open(library)).buttons()
    await again(library)
    assert len(library.open_games()) == 2 and table_of(library) == (["Ida", "Jon", "Kai"], "Jon")


@screens
async def test_a_table_that_has_lost_players_passes_the_deal_on_or_asks_who_is_playing(tmp_path):
    library = await open_library(tmp_path)
    play(library, "old", LAST_WEEK, "Ida Jon Kai", "Jon", 1)
    delete_player(library, library.register.find("Jon"))
    await again(library)
    assert table_of(library) == (["Ida", "Kai"], "Kai")
    library.delete(library.open_games()[0].session.id)
    delete_player(library, library.register.find("Kai"))
    seat_for(library, "Liv")
    assert (await again(library)).page.route == "/new"


@screens
async def test_a_group_that_has_only_imported_its_scores_gets_its_last_table(tmp_path):
    library = await open_library(tmp_path)
    await import_sheet(library, "Date,Ida,Jon,Kai,Guest\n2021-01-01,1,0,0,2\n2021-01-08,1,3,0,")
    await again(library)
    assert table_of(library) == (["Ida", "Jon", "Kai"], "Jon")


@screens
async def test_someone_who_was_absent_is_not_listed_with_no_points(tmp_path):
    library = await open_library(tmp_path)
    play(library, "old", LAST_WEEK, "Ida Jon Kai", "Jon", 1)
    phone = await again(library)
    await phone.tap("who-is-here", "here-3", "done", "seat-1", "confirm", "back", "history")
    await phone.until("session-2")
    assert "Kai" not in phone.text("session-1") and "Kai: 0 points" in phone.text("session-2")
