"""The one door: entries, undo, guests and stale screens."""

from dataclasses import replace
from random import Random

import pytest

from companion.app.session.commands import Enter, GoBack, Redo, ScoreRound, StartRound, Undo
from companion.app.session.game import Game, Refused, Stale
from companion.app.session.permissions import Access, Actor
from companion.app.session.seating import changing_seat
from companion.problems import Problem
from companion.referee import Play, Rules, read_cards
from companion.scores import Agreement, Amendment, Ending, Moves, Result, Seating
from companion.scores.replay import Change
from tests.support.evening import HOST, deal, enter, entries, lose, new_game, stamps
from tests.support.real_table import RealTable

JON = Actor("jons-phone", Access(guest_of="evening"), "jon")


@pytest.fixture
def game():
    game = new_game()
    deal(game)
    return game


def reopened(session):
    return Game(session, stamps(), lambda game, change: None)


def test_a_refusal_is_not_stored_even_with_entries_that_stand(game):
    before = game.session
    outcome = game.submit(HOST, Enter(entries(game, "Ida: 9; Jon: 4")))
    assert isinstance(outcome, Refused)
    assert (outcome.ruled.ruling.reason, game.session, game.table.pile) == ("too_low", before, ())


def test_a_rewritten_play_is_one_step(game):
    enter(game, "Ida: 7")
    game.submit(HOST, Enter(entries(game, "Ida: 7 7"), replacing=1))
    assert game.table.pile == read_cards("7 7")
    game.submit(HOST, Undo())
    assert game.table.pile == ()


def test_the_revision_rises_on_undo_and_a_new_entry_drops_the_redo(game):
    revisions = [enter(game, "Ida: 7").revision, game.submit(HOST, Undo()).revision]
    revisions.append(enter(game, "Ida: 8").revision)
    assert revisions == [3, 4, 5]
    with pytest.raises(Problem, match="nothing to redo"):
        game.submit(HOST, Redo())
    game.submit(HOST, GoBack(2))
    with pytest.raises(Problem, match="nothing to undo"):
        game.submit(HOST, Undo())


@pytest.mark.parametrize(
    "command",
    [
        Enter((Play(0, read_cards("5")),), replacing=1),
        GoBack(99),
        StartRound("ida", "jon"),
        ScoreRound("ida", "ida"),
        ScoreRound("liv"),
        ScoreRound("ida", "liv"),
        Amendment(round="none", result=None),
    ],
)
def test_a_command_that_makes_no_sense_is_a_problem_and_changes_nothing(game, command):
    before = game.session
    with pytest.raises(Problem):
        game.submit(HOST, command)
    assert game.session == before


def test_a_stored_entry_that_is_refused_or_unreadable_stops_nothing(game):
    session = game.session
    for text in ("1 - 1: 9", "2 - 2: 4", "3 - 2: juggles", "4 - 9: 5", "5 - 2: J"):
        session = session.with_step(Moves(text))
    assert reopened(session).table.pile == read_cards("9 J")


def test_after_any_undo_and_redo_the_table_is_what_a_fresh_load_gives(game):
    rng = Random(1)
    lose(game, 0)
    deal(game)
    for number, made in enumerate(RealTable(Rules(starter="dealers_left"), 3, rng).moves(40)):
        assert isinstance(game.submit(HOST, Enter((made.entry,))), Change)
        if number == 20:
            game.submit(HOST, Amendment(round=game.standings.rounds[0].id, result=Result(loser="jon")))
    for _ in range(200):
        session = game.session
        commands = [Undo()] * 3 * session.can_undo + [Redo()] * 3 * session.can_redo
        if (cursor := rng.randint(2, len(session.steps))) != session.cursor:
            commands.append(GoBack(cursor))
        game.submit(HOST, rng.choice(commands))
        fresh = reopened(game.session)
        assert (game.frames, game.standings) == (fresh.frames, fresh.standings)


def test_a_guest_enters_only_for_their_own_seat_and_is_named_for_it(game):
    with pytest.raises(Problem, match="Only the host"):
        enter(game, "Ida: 5", JON)
    assert enter(game, "Jon: 5", JON).ruled.ruling.reason == "out_of_turn"
    enter(game, "Ida: 5")
    assert enter(game, "Jon: 5", JON).step.by == "jon"


@pytest.mark.parametrize(
    "command", [Ending(), Agreement(rules=Rules()), Seating(seats=()), Amendment(round="a1", result=None)]
)
def test_a_guest_cannot_change_the_session(command):
    game = new_game()
    lose(game, 0)
    with pytest.raises(Problem, match="Only the host"):
        game.submit(JON, command)


def test_a_guest_undoes_play_but_not_the_hosts_decisions():
    game = new_game()
    game.submit(HOST, Agreement(rules=Rules(low=7)))
    game.submit(JON, ScoreRound("ida"))
    with pytest.raises(Problem, match="Only the host"):
        game.submit(JON, GoBack(2))
    game.submit(JON, Undo())
    with pytest.raises(Problem, match="Only the host"):
        game.submit(JON, Undo())


@pytest.mark.parametrize(
    "actor",
    [
        replace(JON, player=None),
        replace(JON, access=Access(guest_of="another")),
        replace(JON, access=Access(guest_of="evening", holds=lambda: False)),
    ],
    ids=["watcher", "guest of another session", "withdrawn"],
)
def test_these_change_nothing(game, actor):
    enter(game, "Ida: 5")
    for command in (Enter(entries(game, "Jon: 5")), Undo(), ScoreRound("ida")):
        with pytest.raises(Problem, match="Only the host"):
            game.submit(actor, command)


def test_of_two_taps_against_the_same_state_the_first_counts(game):
    seen = enter(game, "Ida: 5").revision
    first = enter(game, "Jon: 6", replace(JON, seen=seen))
    assert enter(game, "Jon: 6", replace(HOST, seen=seen)) == Stale(first)
    assert game.submit(replace(HOST, seen=seen), Undo()) == Stale(first)
    assert game.table.pile == read_cards("5 6")


def test_a_phones_own_quick_taps_all_count(game):
    host = replace(HOST, seen=game.session.revision)
    enter(game, "Ida: 5; Jon: 6; Kai: 7", host)
    assert game.table.pile == read_cards("5 6 7")


@pytest.mark.parametrize(("lost", "most"), [(0, 4), (3, 1), (4, 0)])
def test_the_game_says_how_many_starting_points_it_would_take(lost, most):
    game = new_game()
    lose(game, *[0] * lost)
    before = game.session

    def starting_with(points):
        return changing_seat(game.standings, "ida", joined_with=points)

    assert [points for points in range(7) if game.can(starting_with(points))] == [*range(most + 1)]
    assert game.session is before
    with pytest.raises(Problem, match="Starting points"):
        game.submit(HOST, starting_with(most + 1))


def test_a_changed_loser_keeps_the_order_of_the_others_and_of_two_the_winner_is_evident():
    game = new_game(names=("Ida", "Jon", "Kai", "Liv"))
    deal(game)
    enter(game, "Ida: out; Jon: out; Kai: out")
    lose(game, 3)
    game.submit(HOST, Amendment(round=game.standings.rounds[0].id, result=Result(loser="jon", winner="ida")))
    assert game.standings.rounds[0].result == Result(loser="jon", winner="ida", order=("ida", "kai"))
    pair = new_game(names=("Ida", "Jon"))
    lose(pair, 0)
    pair.submit(HOST, Amendment(round=pair.standings.rounds[0].id, result=Result(loser="jon")))
    assert pair.standings.rounds[0].result.winner == "ida"
