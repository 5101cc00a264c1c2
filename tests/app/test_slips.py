"""A simulated person taps real rounds in."""

import pytest

from benchmarks.clerk_taps import MOST_TAPS, simulate


@pytest.mark.parametrize("preset", MOST_TAPS)
def test_a_turn_takes_little_more_than_one_tap(preset):
    tally = simulate(preset, slip_rate=0, rounds=20)
    assert 1 < tally.taps / tally.turns <= MOST_TAPS[preset]
    assert (tally.false_objections, tally.wrong_names, tally.wrong_losers, tally.repairs) == (0, 0, 0, [])
    assert (tally.missed_burns, tally.false_burns) == (0, 0)


@pytest.mark.parametrize("preset", MOST_TAPS)
def test_slips_seldom_stop_the_table_and_are_put_right_in_four_taps(preset):
    tally = simulate(preset, slip_rate=0.1, rounds=30)
    assert 0 < tally.false_objections < 0.5 * tally.rounds
    assert (max(tally.repairs), tally.counting_after_repair, tally.wrong_losers) == (4, 0, 0)
