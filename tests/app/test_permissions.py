"""The entries in which a guest may name another player's seat."""

from dataclasses import replace

import pytest

from companion.app.session.commands import Enter
from companion.app.session.permissions import Access, Actor
from companion.problems import Problem
from companion.referee import BackIn, Out, SetDirection, SetPile, SetTurn, StopCounting, read_cards
from companion.scores.replay import Change
from tests.support.evening import deal, new_game

JON = Actor("jons-phone", Access(guest_of="evening"), "jon")
PILE = SetPile(read_cards("9"))


@pytest.fixture
def game():
    game = new_game()
    deal(game)
    return game


@pytest.mark.parametrize(
    "opening",
    [(), (Out(0),), (StopCounting(),), (BackIn(2),), (StopCounting(), BackIn(2), SetDirection(False))],
)
def test_a_seated_guest_catches_the_table_up_and_a_watcher_does_not(game, opening):
    catch_up = Enter((*opening, PILE, SetTurn(2)))
    with pytest.raises(Problem, match="Only the host"):
        game.submit(replace(JON, player=None), catch_up)
    assert isinstance(game.submit(JON, catch_up), Change)
    assert (game.table.pile, game.table.turn) == (PILE.cards, 2)


@pytest.mark.parametrize("entries", [(SetTurn(2),), (PILE, SetTurn(2), Out(0))])
def test_nothing_else_passes_for_a_catch_up(game, entries):
    with pytest.raises(Problem, match="Only the host"):
        game.submit(JON, Enter(entries))
