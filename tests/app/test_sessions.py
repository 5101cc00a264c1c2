"""Rematches, evenings entered afterwards, and merged players within one session."""

from datetime import date

import pytest

from companion.app.commands import Amend, Describe, EndSession, Reseat, Undo
from companion.app.history import read_history
from companion.app.players import delete_player, merge_players
from companion.app.seating import joining, taking_over
from companion.app.sessions import enter_past_session, last_table, read_day, rematch, start_session
from companion.problems import Problem
from companion.referee import Rules
from companion.scores import About, Result, one_seat_each, standings
from companion.scores.highlights import highlights
from tests.support.evening import HOST, NAMES, deal, in_loop, lose, open_library, season_figures, set_status


def by_name(library, now, figures):
    names = library.register.names(now.seats)
    return {names[player]: figure for player, figure in figures.items()}


def table(library, game):
    now = game.standings
    names = library.register.names(now.seats)
    return [(names[seat.player], seat.status) for seat in now.seats], names[now.next_dealer]


async def dann_then_dan(library, carried=0):
    """Dann loses two rounds; Dan takes the seat with the points `carried` over, and loses one."""
    game = start_session(library, "game", ["Dann", "Ida", "Jon"], Rules())
    dann = game.standings.playing[0]
    deal(game)
    lose(game, 0, 0)
    reseat, dan = taking_over(library, game.standings, dann, "Dan")
    arriving, *others = reseat.seats
    game.submit(HOST, Reseat((arriving.model_copy(update={"joined_with": carried}), *others)))
    lose(game, 0)
    await merge_players(library, dann, dan)
    return game, dan


@pytest.mark.parametrize(("carried", "points"), [(0, 3), (2, 3), (3, 4)])
@in_loop
async def test_a_merged_player_has_one_seat_and_counts_carried_points_once(tmp_path, carried, points):
    library = await open_library(tmp_path)
    game, _ = await dann_then_dan(library, carried)
    assert by_name(library, game.standings, game.standings.points) == {"Dan": points, "Ida": 0, "Jon": 0}
    assert one_seat_each(game.standings, library.register.same_as) is game.standings
    assert len(standings(game.session.done).seats) == 4


@in_loop
async def test_a_merged_player_plays_on_loses_and_has_a_rematch_as_one_person(tmp_path):
    library = await open_library(tmp_path)
    game, dan = await dann_then_dan(library)
    ida = game.standings.playing[1]
    game.submit(HOST, Amend(game.standings.rounds[0].id, Result(loser=ida, winner=dan)))
    set_status(game, dan, "sitting_out")
    game.submit(HOST, joining(library, game.standings, "Dan")[0])
    lose(game, 0, 0, 0)
    assert (game.standings.loser, game.standings.points[dan], game.standings.wins[dan]) == (dan, 5, 1)
    again = rematch(library, game)
    assert table(library, again) == ([("Dan", "playing"), ("Ida", "playing"), ("Jon", "playing")], "Dan")
    await library.close()
    reopened = await open_library(tmp_path, "b")
    assert [one.standings.loser for one in await read_history(reopened)] == [None, dan]
    assert sorted(player.name for player in reopened.register.active_players.values()) == [
        "Dan",
        "Ida",
        "Jon",
    ]


@in_loop
async def test_a_rematch_seats_once_two_rivals_whom_a_restore_has_merged(tmp_path):
    library = await open_library(tmp_path)
    game = start_session(library, "game", NAMES, Rules(points_to_lose=1))
    ida, jon, _ = game.standings.playing
    lose(game, 1)
    library.set_register(library.register.with_merge(jon, ida, 0))
    assert table(library, rematch(library, game))[0] == [("Ida", "playing"), ("Kai", "playing")]


@pytest.mark.parametrize(("rule", "dealer"), [("loser", "Jon"), ("rotate", "Ida")])
@in_loop
async def test_a_rematch_is_dealt_by_the_rule_and_keeps_the_title(tmp_path, rule, dealer):
    library = await open_library(tmp_path)
    game = start_session(library, "game", NAMES, Rules(points_to_lose=1, dealer=rule))
    with pytest.raises(Problem, match="not over"):
        rematch(library, game)
    lose(game, 1)
    game.submit(HOST, Describe(About(name="Cabin", loser_title="The Goat")))
    again = rematch(library, game)
    assert (table(library, again)[1], again.session.can_undo) == (dealer, False)
    assert (again.standings.about, again.standings.rematch_of) == (About(loser_title="The Goat"), "game")


@in_loop
async def test_a_rematch_keeps_who_sits_out_and_drops_who_left_or_was_deleted(tmp_path):
    library = await open_library(tmp_path)
    game = start_session(library, "game", [*NAMES, "Liv", "Mo"], Rules(points_to_lose=1))
    ida, jon, kai, liv, _ = game.standings.playing
    set_status(game, kai, "sitting_out")
    set_status(game, liv, "left")
    lose(game, 1)
    delete_player(library, jon)
    seats = [("Ida", "playing"), ("Kai", "sitting_out"), ("Mo", "playing")]
    assert table(library, rematch(library, game)) == (seats, "Mo")
    assert library.register.find("Jon") is None
    delete_player(library, ida)
    with pytest.raises(Problem, match="at least 2"):
        rematch(library, game)


@in_loop
async def test_an_evening_entered_afterwards_counts_under_its_date_and_never_reopens(tmp_path):
    library = await open_library(tmp_path)
    game = start_session(library, "game", NAMES, Rules())
    game.submit(HOST, EndSession())
    points = [("Ida", 3), ("Liv", 3), ("Jon", 1)]
    past = enter_past_session(library, date(2020, 2, 29), points, About(name="Leap"), loser="Liv")
    with pytest.raises(Problem, match="nothing to undo"):
        past.submit(HOST, Undo())
    await library.close()
    library = await open_library(tmp_path, "b")
    now = (await read_history(library))[1].standings
    assert (date.fromtimestamp(now.started_at), now.about.name) == (date(2020, 2, 29), "Leap")
    liv = by_name(library, now, season_figures([now]))["Liv"]
    assert (liv.played, liv.lost, liv.sessions_lost, highlights(now)) == (7, 3, 1, [])
    assert (await last_table(library)).started_at == game.standings.started_at


@pytest.mark.parametrize(
    ("day", "points", "why"),
    [
        (date(2099, 1, 1), [("Ida", 1), ("Jon", 0)], "and today"),
        (date(1900, 1, 1), [("Ida", 1), ("Jon", 0)], "and today"),
        (date(2020, 1, 1), [("Ida", 1)], "at least 2"),
        (date(2020, 1, 1), [("Ida", 100), ("Jon", 0)], "0 to 99"),
        (date(2020, 1, 1), [("Ida", 0), ("Jon", 0)], "pick who lost"),
        (date(2020, 1, 1), [("Ida", 1), ("IDA", 0)], "same name"),
    ],
)
@in_loop
async def test_an_evening_that_cannot_be_is_refused_and_leaves_nothing(tmp_path, day, points, why):
    library = await open_library(tmp_path)
    with pytest.raises(Problem, match=why):
        enter_past_session(library, day, points, About())
    assert not library.games and not library.register.players


def test_a_date_is_read_as_it_is_written_unless_its_month_is_in_doubt():
    assert {read_day(typed) for typed in ("2026-03-04", " 2026-3-4 ", "4.3.2026", "04. 03. 26")} == {
        date(2026, 3, 4)
    }
    for typed in ("3/4/2026", "2026-02-30", "", "yesterday"):
        with pytest.raises(Problem, match="is not a date"):
            read_day(typed)
