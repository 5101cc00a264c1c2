"""Rematches, evenings entered afterwards, and merged players within one session."""

import pytest

from companion.app.library.history import read_history
from companion.app.players import delete_player, merge_players
from companion.app.session.seating import joining, taking_over
from companion.app.session.starting import rematch, start_session
from companion.problems import Problem
from companion.referee import Rules
from companion.scores import About, Amendment, Description, Result, Seating, standings
from companion.scores.merged import one_seat_each
from tests.support.evening import HOST, NAMES, deal, in_loop, lose, open_library, set_status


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
    game.submit(HOST, Seating(seats=(arriving.model_copy(update={"joined_with": carried}), *others)))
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
    game.submit(HOST, Amendment(round=game.standings.rounds[0].id, result=Result(loser=ida, winner=dan)))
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
    game.submit(HOST, Description(about=About(name="Cabin", loser_title="The Goat")))
    again = rematch(library, game)
    assert (table(library, again)[1], again.session.can_undo) == (dealer, False)
    assert (again.standings.about, again.standings.opening.rematch_of) == (
        About(loser_title="The Goat"),
        "game",
    )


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
