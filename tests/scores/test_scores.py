"""Standings, the dealer, changed results, seats, names and statistics."""

from dataclasses import replace

import pytest

from companion.app.session.commands import Redo, ScoreRound, Undo
from companion.problems import Problem
from companion.referee import PRESETS, Rules
from companion.scores import (
    Agreement,
    Amendment,
    DealerChoice,
    Ending,
    Opening,
    Result,
    Seat,
    Seating,
    standings,
)
from companion.scores.merged import by_person
from companion.scores.register import Register
from companion.scores.season import PlayerStatistics, ranked_table
from tests.support.evening import (
    HOST,
    deal,
    enter,
    join,
    lose,
    new_game,
    played_session,
    season_figures,
    set_status,
)


def amend(game, number, loser):
    result = Result(loser=loser) if loser else None
    game.submit(HOST, Amendment(round=game.standings.rounds[number - 1].id, result=result))


def test_the_first_to_five_loses_the_session():
    game = new_game()
    lose(game, 0, 1, 1, 1, 1)
    assert game.standings.points == {"ida": 1, "jon": 4, "kai": 0}
    assert [game.standings.one_from_the_end(player) for player in ("ida", "jon")] == [False, True]
    assert not game.standings.over
    lose(game, 1)
    assert (game.standings.over, game.standings.loser) == (True, "jon")
    with pytest.raises(Problem, match="session is over"):
        lose(game, 0)


@pytest.mark.parametrize(("losers", "loser"), [([0] * 7 + [1], "ida"), ([0, 1], None), ([], None)])
def test_a_session_ended_early_is_lost_by_whoever_alone_has_most(losers, loser):
    game = new_game(Rules(points_to_lose=None))
    lose(game, *losers)
    assert not game.standings.over
    game.submit(HOST, Ending())
    assert (game.standings.over, game.standings.loser) == (True, loser)


def test_the_loser_deals_or_the_next_who_is_playing():
    game = new_game()
    assert game.standings.next_dealer == "kai"
    lose(game, 1)
    assert game.standings.next_dealer == "jon"
    set_status(game, "jon", "left")
    assert game.standings.next_dealer == "ida"


@pytest.mark.parametrize("by_the_opening", [True, False])
def test_a_chosen_dealer_who_sits_out_passes_the_deal_to_the_left_until_they_are_back(by_the_opening):
    game = new_game(names=["Ida", "Jon", "Kai", "Liv", "Mia"])

    def dealer():
        seating, *rest = game.session.done
        opening = Opening(dealer="jon" if by_the_opening else None)
        return standings([seating.model_copy(update={"opening": opening}), *rest]).next_dealer

    if not by_the_opening:
        game.submit(HOST, DealerChoice(dealer="jon"))
    seen = []
    for player, status in (("jon", "sitting_out"), ("kai", "left"), ("jon", "playing")):
        set_status(game, player, status)
        seen.append(dealer())
    assert seen == ["kai", "liv", "jon"]


def test_the_deal_rotates_past_whoever_sits_out_and_stays_after_a_dropped_round():
    game = new_game(Rules(dealer="rotate"))
    deal(game)
    game.submit(HOST, ScoreRound(None))
    assert (game.standings.next_dealer, sum(game.standings.points.values())) == ("kai", 0)
    lose(game, 2, 2)
    assert [round.dealer for round in game.standings.rounds] == ["kai", "kai", "ida"]
    set_status(game, "jon", "sitting_out")
    assert game.standings.next_dealer == "kai"


@pytest.mark.parametrize("loser", ["jon", None])
def test_a_changed_or_removed_result_reopens_the_session(loser):
    game = new_game(Rules(points_to_lose=2))
    lose(game, 0, 0)
    amend(game, 1, loser)
    assert not game.standings.over
    assert game.standings.points == {"ida": 1, "jon": int(loser == "jon"), "kai": 0}


def test_a_changed_result_ends_the_session_in_mid_round_and_undo_brings_the_round_back():
    game = new_game(Rules(points_to_lose=2))
    lose(game, 0, 1)
    deal(game)
    table = enter(game, "Ida: 5").frame.table
    amend(game, 1, "jon")
    assert (game.standings.loser, game.table) == ("jon", None)
    game.submit(HOST, Undo())
    assert (game.standings.loser, game.table) == (None, table)


def test_of_two_at_the_limit_the_first_to_reach_it_loses():
    game = new_game(Rules(points_to_lose=2))
    lose(game, 2, 1, 0, 0)
    amend(game, 1, "jon")
    assert (game.standings.points, game.standings.loser) == ({"ida": 2, "jon": 2, "kai": 0}, "jon")


def test_undo_and_redo_cross_the_end_of_a_round_and_of_the_session():
    game = new_game(Rules(points_to_lose=1))
    deal(game)
    enter(game, "Ida: 5; Jon: out; Kai: out")
    table = game.table
    lose(game, 0)
    assert game.standings.over
    game.submit(HOST, Undo())
    assert (game.standings.over, game.table) == (False, table)
    game.submit(HOST, Redo())
    assert game.standings.rounds[0].result == Result(loser="ida", winner="jon", order=("jon", "kai"))


def test_a_late_joiner_starts_at_the_points_the_table_picks():
    game = new_game()
    lose(game, 0)
    join(game, "Liv", 4)
    assert game.standings.one_from_the_end("liv")
    with pytest.raises(Problem):
        amend(game, 1, "liv")
    lose(game, 3)
    assert game.standings.loser == "liv"


def test_seats_keep_their_points_and_two_must_play():
    game = new_game()
    lose(game, 0)
    game.submit(HOST, Seating(seats=game.standings.seats[::-1]))
    set_status(game, "ida", "left")
    assert (game.standings.playing, game.standings.points["ida"]) == (("kai", "jon"), 1)
    with pytest.raises(Problem, match="at least 2"):
        set_status(game, "jon", "sitting_out")
    with pytest.raises(Problem):
        game.submit(HOST, Seating(seats=game.standings.seats[:2]))


def test_each_round_keeps_the_rules_it_was_played_under():
    game = new_game()
    lose(game, 0)
    game.submit(HOST, Agreement(rules=PRESETS["specials"], title="Cabin"))
    deal(game)
    assert game.table.rules == PRESETS["specials"]
    assert game.standings.rounds[0].agreement.rules == Rules()
    with pytest.raises(Problem, match="Finish it first"):
        game.submit(HOST, Agreement(rules=Rules()))


def test_statistics_come_from_scored_rounds_only():
    figures = season_figures([played_session()])
    assert figures == {
        "ida": PlayerStatistics(played=2, won=1, burns=1),
        "jon": PlayerStatistics(played=2, won=1, burns=1),
        "kai": PlayerStatistics(played=2, lost=2, sessions_lost=1, biggest_pickup=3),
    }


def test_what_two_copies_of_a_session_share_counts_once():
    copies = [by_person(id, "origin", played_session(), Register()) for id in ("one", "other")]
    assert ranked_table(copies, Register()) == ranked_table(copies[:1], Register())


def test_a_merged_players_burns_and_pick_ups_go_to_the_other():
    register = Register().with_new_player("a", "Ann", 1).with_new_player("b", "Bo", 1)
    register = register.with_merge("ida", "a", 2).with_merge("kai", "b", 2)
    figures = season_figures([played_session()], register)
    assert (set(figures), figures["a"].burns, figures["b"].biggest_pickup) == ({"a", "b", "jon"}, 1, 3)


def test_a_merged_players_history_goes_to_the_other():
    first, second = new_game(), new_game(names=("Idda", "Jon"))
    lose(first, 0)
    lose(second, 0)
    other = replace(second.standings, rounds=(second.standings.rounds[0]._replace(id="other"),))
    register = Register().with_new_player("ida", "Ida", 1).with_new_player("idda", "Idda", 1)
    register = register.with_player_changed("idda", 2, merged_into="ida")
    assert season_figures([first.standings, other], register)["ida"].lost == 2
    assert register.names(other.seats) == {"idda": "Ida", "jon": "Jon"}
    assert list(register.active_players) == ["ida"]


@pytest.mark.parametrize("typed", ["ÅSE MARIE", " åse   marie ", "ÅseMarie", "A\u030ase Marie"])
def test_names_that_differ_in_case_or_spacing_are_the_same(typed):
    register = Register().with_new_player("a", "Åse Marie", 1)
    assert register.find(typed) == "a"
    with pytest.raises(Problem, match="already a player"):
        register.with_new_player("b", typed, 2)


@pytest.mark.parametrize("name", ["", "  ", "x" * 41, "two\nlines", "\ud800"])
def test_what_cannot_be_a_name_is_refused(name):
    with pytest.raises(Problem):
        Register().with_new_player("a", name, 1)


def test_a_renamed_player_keeps_id_and_colour_and_a_deleted_one_frees_the_name():
    register = Register().with_new_player("a", "Ida", 1).with_new_player("b", "Jon", 1)
    register = register.with_player_changed("b", 1, name="JON").with_player_changed("a", 1, deleted=True)
    register = register.with_new_player("c", "Ida", 2)
    assert (register.find("jon"), register.colour("b"), register.find("Ida")) == ("b", 1, "c")
    seats = [Seat(player=player, name="Old") for player in "abc"]
    assert register.names(seats) == {"a": "Ida", "b": "JON", "c": "Ida 2"}
