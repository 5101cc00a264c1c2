"""A round's story says what its taps show, and no more."""

import pytest

from benchmarks.story import simulate
from companion.app.session.commands import ScoreRound
from companion.app.table.clerk import Clerk
from companion.app.table.story import remark
from companion.referee import PRESETS
from companion.scores.register import Register
from companion.scores.story import piles, turning_point
from companion.wording.table.story import turning_point_words
from companion.wording.translator import ENGLISH
from tests.support.evening import HOST, NAMES, deal, lose, new_game
from tests.support.tapping import tap

NINE_CARDS = "4 x3 5 x3 6 x3"


def uncounted(rules="classic"):
    game = new_game(PRESETS[rules])
    deal(game, counting=False)
    return Clerk(game, lambda: HOST)


def told(clerk, loser=None):
    point = turning_point(piles(clerk.game.frames), loser)
    return turning_point_words(ENGLISH, point, NAMES) if point else ""


def remarked(clerk, labels):
    return remark(tap(clerk, labels).game.words(ENGLISH, Register()), clerk.game)


def test_each_pile_has_its_sizes_and_its_end():
    story = piles(tap(uncounted(), "4 x2 7 pickup 5 10 9").game.frames)
    assert [(pile.sizes, pile.fate, pile.sure) for pile in story] == [
        ((2, 3), "took_pile", True),
        ((1, 2), "burn", True),
        ((1,), None, True),
    ]
    assert [pile.seat for pile in story[:2]] == [2, 1]


@pytest.mark.parametrize(
    ("rules", "taps", "sentence"),
    [
        ("classic", "4 x3 K pickup", "Jon’s king left Kai with a pile of 4."),
        ("specials", "K x3 3 pickup", "Kai picked up a pile of 4."),
        ("classic", "4 x3 10", "Jon burned a pile of 4."),
        ("classic", "4 pickup", ""),
        # The missed turn may have taken the 4s.
        ("classic", "4 x3 Kai 6 x3 7 pickup", "Ida’s 7 left Jon with a pile of at least 4."),
        ("classic", "4 catch_up 9 x3 Kai pickup", "Kai picked up a pile of at least 3."),
        # The 10 may have been a mistyped 9.
        ("classic", "4 x3 10 catch_up 9 Kai", ""),
    ],
)
def test_the_turning_point_says_only_what_is_known(rules, taps, sentence):
    assert told(tap(uncounted(rules), taps)) == sentence


def test_the_turning_point_is_the_losers_last_big_pick_up():
    clerk = tap(uncounted(), "4 x3 5 x2 pickup 6 x3 7 pickup 8 9 pickup 4 x3 5 x3 6 x3 pickup")
    assert told(clerk, loser=2) == "Jon’s 7 left Kai with a pile of 4."


def test_a_record_needs_something_to_beat_and_is_told_once():
    clerk = uncounted()
    assert remarked(clerk, f"{NINE_CARDS} 10") == ""
    assert remarked(clerk, f"{NINE_CARDS} 10") == ""
    clerk.game.submit(HOST, ScoreRound("kai"))
    deal(clerk.game, counting=False)
    assert remarked(clerk, f"{NINE_CARDS} 7 10") == "The biggest fire tonight"
    assert remarked(clerk, "4") == ""


def test_after_a_round_without_the_referee_a_record_is_only_this_rounds():
    clerk = uncounted()
    lose(clerk.game, 0, 1)
    deal(clerk.game, counting=False)
    assert remarked(clerk, f"4 10 {NINE_CARDS} 7 x3 10") == "The biggest fire this round"


def test_a_repair_ends_a_run_of_pick_ups():
    assert remarked(uncounted(), "4 5 pickup " * 3) == "Three pick-ups in a row"
    assert remarked(uncounted(), "4 5 pickup " * 2 + "catch_up pickup Ida 4 5 pickup") == ""


@pytest.mark.parametrize("counting", [True, False])
def test_without_slips_nothing_that_is_told_is_false(counting):
    counts = simulate(0, 12, counting=counting)
    for claim in ("turning points", "remarks", "fires", "marks"):
        assert counts[claim] >= 10
        assert counts[f"false {claim}"] == 0
