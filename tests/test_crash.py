"""A real writing process, killed at random moments. `python -m benchmarks.crash` is the long run."""

from benchmarks.crash import run


def test_every_acknowledged_change_outlives_a_kill():
    tally = run(kills=10, seed=1)
    assert (tally["kills"], tally["lost"], tally["damaged"]) == (10, 0, 0)
    assert tally["acknowledged"] > 0
