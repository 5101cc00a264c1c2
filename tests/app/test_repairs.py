"""Repairs that used to go wrong. Each is made on the model that both layouts draw."""

import pytest

from companion.app.session.commands import Redo
from companion.referee import read_cards
from companion.wording.session.steps import short_names, stubs
from tests.support.tapping import at_table, chips, log, model, tap


def line(clerk):
    return model(clerk).banner.line.text


def test_a_catch_up_asks_who_went_out_in_the_gap():
    clerk = tap(at_table(names=("Ida", "Jon", "Kai", "Liv")), "4 catch_up 9")
    assert line(clerk).startswith("Has someone gone out?")
    table = tap(clerk, "someone_out Kai Jon").at.table
    assert (table.out, table.next, line(clerk).split(" Counting")[0]) == (
        (2,),
        1,
        "Caught up: 9 on top. Kai is out.",
    )
    assert tap(clerk, "catch_up K someone_out Jon someone_out Ida").at.table.loser == 3


@pytest.mark.parametrize("taps", ["catch_up 9 Kai", "catch_up Kai 9", "Kai 9", "Kai pickup"])
def test_a_player_who_is_out_is_not_brought_back_unasked(taps):
    clerk = tap(at_table(position="Ida: 4; Kai: out"), taps)
    assert (line(clerk).startswith("Kai is no longer in the round."), log(clerk)) == (True, "")
    assert tap(clerk, "confirmed").at.table.out == ()


def test_redo_stays_where_it_is_to_the_last_and_undo_parts_a_pair_that_was_joined():
    clerk = tap(at_table(), "4 6 6 9 J undo undo undo undo undo")
    for _ in range(5):
        assert model(clerk).chips[0].press == chips(clerk)["redo"]
        clerk.submit(Redo())
    assert (model(clerk).chips[0].id, model(clerk).chips[0].press) == ("redo", None)
    assert log(tap(clerk, "undo undo both")) == "Ida: 4 | Jon: 6 6"
    assert log(tap(clerk, "x3 undo")) == "Ida: 4 | Jon: 6 | Kai: 6"


def test_the_same_rank_from_the_same_seat_is_a_missed_turn_unless_it_is_said_to_be_thrown_in():
    clerk = tap(at_table("norwegian", names=("Ida", "Jon")), "2 Ida 2")
    assert (clerk.at.table.counting, clerk.at.table.pile) == (False, read_cards("2"))
    assert (log(tap(clerk, "thrown_in")), clerk.at.table.counting) == ("Ida: 2; Ida: add 2", True)


def test_after_a_missed_turn_the_app_asks_about_the_pile_where_it_matters():
    clerk = tap(at_table(), "5 x3 Kai 5")
    assert line(clerk).startswith("A turn was missed. How many 5s lie on top?")
    assert clerk.at.table.pile == read_cards("5")
    assert tap(clerk, "x2").at.table.pile == read_cards("5 5")
    assert model(tap(clerk, "x4")).banner.line.tone == "burn"

    clerk = tap(at_table("specials"), "K Kai 3")
    assert line(clerk).startswith("Tap the card beneath")
    assert tap(clerk, "4 Ida 5").at.table.pile == read_cards("4 3 5")


def test_a_doubled_burn_card_shows_and_its_key_takes_no_bounce():
    clerk = tap(at_table(), "4 10")
    assert [key.rank for key in model(clerk).keypad.ranks if not key.repeats] == [10]
    assert line(tap(clerk, "10")) == "Again! Burned by a 10! Jon plays again. Undo, if it was tapped twice."


def test_more_cards_out_of_turn_than_were_counted_are_asked_about():
    clerk = tap(at_table(), "4 Kai 9 x4")
    assert (line(clerk), clerk.at.table.pile) == (
        "By the app’s count, Kai has only 3 to lay. Were there more?",
        read_cards("4 9"),
    )
    assert tap(clerk, "confirmed").at.table.pile == ()


@pytest.mark.parametrize("cards", ["8", "8 x2", "8 x3", "J", "Q", "5 x2"])
def test_going_out_without_counting_passes_the_turn_as_it_does_with_it(cards):
    rules, held = "skip=8, choose=J, reverse=Q", int(cards[-1]) if "x" in cards else 1
    counted = tap(at_table(rules, f"draw: 0; Jon: holds {held} 0 0; turn: Jon"), cards).at.table
    uncounted = tap(at_table(rules, "counts: off; turn: Jon"), f"{cards} out").at.table
    assert (uncounted.out, uncounted.next) == (counted.out, counted.next)


@pytest.mark.parametrize(
    "names",
    [
        ("Christopher A", "Christopher B"),
        ("Christopher", "Christopher 2"),
        ("Christopher", "Christophe", "Christina"),
    ],
)
def test_names_that_begin_alike_stay_apart_however_they_are_shortened(names):
    short = short_names(names)
    forms = [form for name in short for form in stubs(name, short)]
    assert len(set(forms)) == len(forms) and all(len(stubs(name, short)[-1]) <= 6 for name in short)
