"""Each way to score, held against plain arithmetic."""

from collections import Counter
from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from companion.app.session.commands import ScoreRound, Undo
from companion.referee import Rules
from companion.scores import (
    About,
    Agreement,
    Amendment,
    Description,
    Ending,
    Result,
    Score,
    Seat,
    Seating,
    standings,
)
from companion.scores.merged import by_person, one_seat_each
from companion.scores.past_sessions import ReportedSession, rounds_for, steps_of
from companion.scores.register import Register
from companion.scores.season import WAYS, ranked_table
from tests.support.evening import HOST, deal, enter, join, new_game, set_status


def by_hand(way, rounds):
    """`rounds` are finishing orders, with None for a player whose name was not noted."""
    points = Counter()
    for order in rounds:
        if way == "losses":
            points[order[-1]] += 1
        elif way == "wins":
            points[order[0]] += 1
        elif None not in order:
            points.update({player: order.index(player) for player in order})
    del points[None]
    return +points


def some_result(rng, players):
    """A result as a table might note it, and what can be known of the order from that."""
    order = rng.sample(players, len(players))
    noted = rng.choice(["all", "all", "loser", "winner", "both"])
    if noted == "all":
        return Result(loser=order[-1], winner=order[0], order=tuple(order[:-1])), order
    result = Result(
        loser=None if noted == "winner" else order[-1], winner=None if noted == "loser" else order[0]
    )
    known = [result.winner, *[None] * (len(order) - 2), result.loser]
    # A single gap can only be the one player who is left.
    return result, order if known.count(None) == 1 else known


@pytest.mark.parametrize("seed", range(30))
def test_the_points_are_plain_arithmetic_through_every_kind_of_change(seed):
    rng, way = Random(seed), WAYS[seed % 3]
    game, rounds, head_starts = new_game(Rules(scoring=way, points_to_lose=None)), {}, Counter()
    for step in range(25):
        now, change = game.standings, rng.choice(["round"] * 4 + ["amend", "join", "leave", "rescore"])
        if change == "round":
            result, order = some_result(rng, now.playing)
            game.submit(HOST, ScoreRound(result.loser, result.winner, order=result.order))
            rounds[game.standings.rounds[-1].id] = order
        elif change == "amend" and now.rounds:
            round = rng.choice(now.rounds)
            game.submit(HOST, Amendment(round=round.id, result=None))
            result, order = some_result(rng, round.players)
            rounds.pop(round.id, None)
            if rng.random() < 0.8:
                game.submit(HOST, Amendment(round=round.id, result=result))
                rounds[round.id] = order
        elif change == "join" and len(now.playing) < 5:
            head_starts[f"p{step}"] = rng.randrange(3)
            join(game, f"P{step}", head_starts[f"p{step}"])
        elif change == "leave" and len(now.playing) > 2:
            set_status(game, rng.choice(now.playing), rng.choice(["left", "sitting_out"]))
        elif change == "rescore":
            way = rng.choice(WAYS)
            game.submit(HOST, Agreement(rules=now.rules.changed(scoring=way)))
        assert +Counter(game.standings.points) == by_hand(way, rounds.values()) + head_starts, (step, change)

    for way in WAYS:
        lines = ranked_table([by_person("game", "game", game.standings, Register())], Register(), way)
        known = [
            one
            for one in rounds.values()
            if (None not in one if way == "places" else one[-(way == "losses")])
        ]
        extra = by_hand(way, known)
        for line in (line for line in lines if way == "places"):
            own = [order for order in known if line.player in order]
            assert line.share == (
                len(own),
                extra[line.player] + len(own),
                sum(Fraction(len(one) + 1, 2) for one in own),
            )
        assert way == "places" or {line.player: line.share.got for line in lines if line.share.got} == extra
        assert sum(line.share.got - line.share.fair for line in lines) == 0
        merits = [line.merit for line in lines if line.rank]
        assert merits == sorted(merits, reverse=True)


@pytest.mark.parametrize("way", WAYS)
def test_a_player_who_had_two_seats_has_the_points_of_both(way):
    game = new_game(Rules(scoring=way, points_to_lose=None))
    orders = [["ida", "jon", "kai"], ["kai", "ida", "jon"], ["jon", "ida", "kay"], ["kay", "jon", "ida"]]
    for order in orders:
        if "kay" in order and "kay" not in game.standings.playing:
            join(game, "Kay")
            set_status(game, "kai", "left")
        game.submit(HOST, ScoreRound(order[-1], order[0], order=tuple(order[:-1])))
    merged = one_seat_each(game.standings, lambda player: player.replace("kai", "kay"))
    assert +Counter(merged.points) == by_hand(
        way, [[one.replace("kai", "kay") for one in order] for order in orders]
    )


def test_a_winner_alone_is_a_result():
    seats = Seating(seats=tuple(Seat(player=one, name=one) for one in "abc"))
    rules = Agreement(rules=Rules(scoring="wins", points_to_lose=1))
    ended = standings([seats, rules, Score(round="1", result=Result(winner="a"))])
    assert (ended.points, ended.champion, ended.loser, ended.over) == (
        {"a": 1, "b": 0, "c": 0},
        "a",
        None,
        True,
    )
    assert ended.ranked() == [(1, "a"), (2, "b"), (2, "c")]


def test_by_places_most_points_lose_and_of_equals_whoever_finished_later():
    for last_round, loser in ((("ida", "kai", "jon"), "jon"), (("ida", "jon", "kai"), "kai")):
        game = new_game(Rules(scoring="places", points_to_lose=3))
        for order in ((last_round[0], last_round[2], last_round[1]), last_round):
            game.submit(HOST, ScoreRound(order[-1], order[0], order=order[:-1]))
        assert (game.standings.points, game.standings.loser) == ({"ida": 0, "jon": 3, "kai": 3}, loser)


def test_whoever_left_a_round_gets_no_points_for_it():
    game = new_game(Rules(scoring="places"), ["Ida", "Jon", "Kai", "Liv"])
    deal(game)
    enter(game, "Jon: leaves; Liv: out; Ida: out")
    game.submit(HOST, ScoreRound.as_seen(game.standings.playing, game.table))
    assert game.standings.points == {"ida": 1, "jon": 0, "kai": 2, "liv": 0}


def test_a_round_that_ends_with_the_first_out_is_scored_and_its_winner_deals():
    game = new_game(Rules(scoring="wins", round_ends="first", dealer="winner"))
    deal(game)
    enter(game, "Jon: out")
    game.submit(HOST, Ending())
    assert (game.standings.rounds[0].result, game.standings.champion) == (
        Result(winner="jon", order=("jon",)),
        "jon",
    )
    game.submit(HOST, Undo())
    assert game.standings.next_dealer == "jon"


def test_equal_points_are_parted_by_wins():
    game = new_game()
    for _ in range(3):
        game.submit(HOST, ScoreRound("kai", "jon"))
    assert game.standings.ranked() == [(1, "jon"), (2, "ida"), (3, "kai")]


def test_a_title_is_held_until_it_is_taken_over_and_a_forfeit_is_due_when_it_was_agreed():
    game = new_game(Rules(points_to_lose=3))
    game.submit(HOST, Description(about=About(forfeit="makes the tea", forfeit_after="round")))
    seen = []
    for result in (("kai", "ida"), ("jon", None), ("ida", None)):
        game.submit(HOST, ScoreRound(*result))
        seen.append((*game.standings.title_holders, game.standings.owes_the_forfeit))
    assert seen == [("ida", "kai", "kai"), ("ida", "jon", "jon"), (None, "ida", "ida")]
    game.submit(HOST, Description(about=About(forfeit="makes the tea")))
    assert game.standings.owes_the_forfeit is None
    for _ in range(2):
        game.submit(HOST, ScoreRound("jon"))
    assert game.standings.owes_the_forfeit == "jon"


@pytest.mark.parametrize(
    ("winners", "no_winner", "owes"),
    [
        ("ida jon ida ida", False, "kai"),
        ("ida jon ida", False, "kai"),
        ("ida jon", False, "kai"),
        ("ida jon ida", True, None),
        ("ida ida ida", False, None),
        ("ida jon kai ida ida", False, None),
    ],
)
def test_after_a_session_for_wins_the_forfeit_is_owed_by_whoever_is_alone_in_last_place(
    winners, no_winner, owes
):
    game = new_game(Rules(scoring="wins", points_to_lose=3))
    game.submit(HOST, Description(about=About(forfeit="makes the tea")))
    for winner in winners.split():
        assert game.standings.owes_the_forfeit is None
        game.submit(HOST, ScoreRound(None, winner))
    if not game.standings.over:
        game.submit(HOST, Ending(no_loser=no_winner))
    assert game.standings.owes_the_forfeit == owes


@pytest.mark.parametrize("after", ["round", "session"])
@pytest.mark.parametrize(
    ("way", "points", "owes", "titles"),
    [
        ("losses", {"ida": 5, "jon": 1, "kai": 2}, "ida", (None, "ida")),
        ("losses", {"ida": 3, "jon": 3, "kai": 2}, None, (None, None)),
        ("wins", {"ida": 5, "jon": 1, "kai": 2}, "jon", ("ida", None)),
    ],
)
def test_nothing_depends_on_the_made_up_order_of_a_past_sessions_rounds(after, way, points, owes, titles):
    seats = {one: Seat(player=one, name=one) for one in points}
    about = About(forfeit="makes the tea", forfeit_after=after)
    for rounds in permutations(points.items()):
        told = ReportedSession("2026-01-02", tuple(points), rounds_for(dict(rounds), way), way)
        past = standings(steps_of(told, seats, "past", about))
        assert (past.owes_the_forfeit, past.title_holders, past.next_dealer) == (owes, titles, "kai")


@pytest.mark.parametrize("amended", [False, True])
@pytest.mark.parametrize(
    "odd",
    [
        {"order": ("ida", "jon", "kai", "liv")},
        {"order": ("ida", "liv", "jon", "kai")},
        {"order": ("ida", "jon", "jon", "kai", "ida")},
        {"order": ("jon", "ida", "kai")},
        {"order": ("jon", "kai")},
        {"order": ("ida", "jon", "kai"), "winner": None},
        {"order": ("ida", "jon", "kai"), "left": ("jon", "liv", "ida")},
    ],
)
def test_a_stored_result_that_names_someone_twice_counts_them_once(odd, amended):
    game = new_game(Rules(scoring="places", points_to_lose=None), ["Ida", "Jon", "Kai", "Liv"])
    result = Result(**{"loser": "liv", "winner": "ida"} | odd)
    steps = [Score(round="r", result=None if amended else result)]
    if amended:
        steps.append(Amendment(round="r", result=result))
    now = standings([*game.session.done, *steps])
    assert now.points == {"ida": 0, "jon": 1, "kai": 2, "liv": 3}
    assert now.rounds[0].result == Result(loser="liv", winner="ida", order=("ida", "jon", "kai"))
