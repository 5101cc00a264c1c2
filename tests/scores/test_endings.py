"""How a session ends, who deals, and what stood out."""

from dataclasses import replace

import pytest

from companion.app.session.commands import ScoreRound, Undo
from companion.app.session.seating import drawing_lots, passing_the_deal
from companion.app.session.starting import typed_about
from companion.problems import Problem
from companion.referee import Rules
from companion.scores import (
    About,
    Agreement,
    Amendment,
    DealerChoice,
    Description,
    Ending,
    Result,
    Seat,
    Seating,
)
from companion.scores.highlights import highlights, point_lines, seconds_played
from tests.support.evening import HOST, deal, enter, join, lose, new_game, played_session, set_status


@pytest.mark.parametrize(
    ("losers", "limit", "loser"),
    [([0, 0, 0, 1, 1, 1, 1], 3, "jon"), ([0, 1, 1, 2, 2, 2], 1, "kai"), ([1, 1, 0, 0], 2, "jon")],
)
def test_a_lowered_losing_score_falls_on_whoever_has_most(losers, limit, loser):
    game = new_game()
    lose(game, *losers)
    lowering = Agreement(rules=Rules(points_to_lose=limit))
    assert (game.foresee(lowering).loser, game.standings.over) == (loser, False)
    game.submit(HOST, lowering)
    assert game.standings.loser == loser


@pytest.mark.parametrize("limit", [5, 1])
def test_ending_the_session_scores_a_finished_round_first(limit):
    game = new_game(Rules(points_to_lose=limit))
    deal(game)
    enter(game, "Ida: 10; Ida: 5; Jon: out; Kai: out")
    game.submit(HOST, Ending())
    now = game.standings
    assert (now.points["ida"], now.loser, now.wins["jon"]) == (1, "ida", 1)
    assert (now.rounds[0].score.burns, now.ending is not None) == ({"ida": 1}, limit > 1)


def test_ending_the_session_gives_no_point_for_an_unfinished_round():
    game = new_game()
    deal(game)
    enter(game, "Ida: 5; Jon: out")
    game.submit(HOST, Ending())
    assert (game.standings.over, game.standings.loser, game.standings.rounds) == (True, None, ())


def test_a_session_can_end_with_no_loser():
    game = new_game()
    lose(game, 0)
    game.submit(HOST, Ending(no_loser=True))
    assert (game.standings.over, game.standings.loser, game.standings.points["ida"]) == (True, None, 1)


@pytest.mark.parametrize(("losers", "loser"), [([0], "ida"), ([0, 1], None), ([], None)])
def test_a_latecomer_who_played_no_round_does_not_lose_the_session(losers, loser):
    game = new_game()
    lose(game, *losers)
    join(game, "Liv", 3)
    game.submit(HOST, Ending())
    assert game.standings.loser == loser


def test_nobody_is_given_the_losing_score_as_starting_points():
    game = new_game()
    lose(game, 0, 0)
    with pytest.raises(Problem, match="below the 5 that end"):
        join(game, "Liv", 5)
    with pytest.raises(Problem, match="that end the session"):
        game.submit(
            HOST, Seating(seats=(Seat(player="ida", name="Ida", joined_with=3), *game.standings.seats[1:]))
        )
    assert not game.standings.over


def test_of_two_players_the_other_has_won_however_the_round_is_scored():
    game = new_game(names=("Ida", "Jon"))
    lose(game, 0, 0)
    deal(game)
    game.submit(HOST, ScoreRound("ida", no_winner=True))
    game.submit(HOST, Amendment(round=game.standings.rounds[0].id, result=Result(loser="jon")))
    assert [round.result.winner for round in game.standings.rounds] == ["ida", "jon", "jon"]


def test_a_chosen_dealer_deals_one_round_of_either_kind_and_outlasts_undo():
    game = new_game(Rules(dealer="rotate"))
    for _ in range(2):
        game.submit(HOST, passing_the_deal(game.standings))
    assert game.standings.next_dealer == "jon"
    deal(game)
    game.submit(HOST, Undo())
    lose(game, 0)
    assert (game.standings.rounds[0].dealer, game.standings.next_dealer) == ("jon", "kai")
    game.submit(HOST, Undo())
    game.submit(HOST, Undo())
    assert (game.standings.next_dealer, game.session.can_undo) == ("kai", False)


def test_only_someone_who_is_playing_deals_by_choice_or_by_lot():
    game = new_game()
    game.submit(HOST, DealerChoice(dealer="ida"))
    set_status(game, "ida", "sitting_out")
    assert game.standings.next_dealer == "jon"
    with pytest.raises(Problem):
        game.submit(HOST, DealerChoice(dealer="ida"))
    assert {drawing_lots(game.standings).dealer for _ in range(60)} == {"jon", "kai"}


def test_the_ranking_has_one_who_sits_out_but_not_one_who_never_played():
    game = new_game()
    lose(game, 0, 0, 0, 1, 1, 2)
    set_status(game, "kai", "sitting_out")
    join(game, "Liv")
    game.submit(HOST, Ending())
    assert game.standings.ranked() == [(1, "kai"), (2, "jon"), (3, "ida")]


def test_a_latecomers_line_starts_where_they_sat_down():
    game = new_game()
    lose(game, 0, 1)
    join(game, "Liv", 2)
    lose(game, 3)
    lines = point_lines(game.standings)
    assert (lines["liv"], lines["ida"]) == ([(2, 2), (3, 3)], [(0, 0), (1, 1), (2, 1), (3, 1)])


def test_highlights_come_from_rounds_that_gave_a_point():
    assert highlights(played_session()) == [
        ("pickup", ("kai",), 3),
        ("losing_streak", ("kai",), 2),
    ]
    assert highlights(new_game().standings) == []


def test_time_played_leaves_out_a_nights_sleep():
    game = new_game()
    lose(game, 0, 1, 2)
    times = (600, 40_000, 40_900)
    rounds = [
        round._replace(score=round.score.model_copy(update={"at": at}))
        for round, at in zip(game.standings.rounds, times, strict=True)
    ]
    assert seconds_played(replace(game.standings, rounds=tuple(rounds))) == 600 + 900


def test_a_finished_session_can_be_named_and_stays_finished():
    game = new_game(Rules(points_to_lose=1))
    lose(game, 0)
    game.submit(
        HOST,
        Description(
            about=typed_about(About(), name=" Cabin 2026 ", note="Snowed\tin.\r\nAgain.\n", forfeit="")
        ),
    )
    assert game.standings.about == About(name="Cabin 2026", note="Snowed in.\nAgain.")
    assert game.standings.loser == "ida"


@pytest.mark.parametrize(
    "typed",
    [{"name": "x" * 41}, {"note": "x" * 501}, {"note": "\0"}, {"note": "\ud800"}, {"loser_title": "\u200b"}],
)
def test_what_cannot_be_kept_as_a_name_or_a_note_is_refused(typed):
    with pytest.raises(Problem):
        typed_about(About(), **typed)
