"""A real writing process, killed at random moments. `python -m benchmarks.crash` is the long run."""

from benchmarks.crash import run


def test_every_acknowledged_change_outlives_a_kill():
    today, migrating = run(kills=12, seed=1).values()
    for tally in (today, migrating):
        assert (tally["kills"], tally["lost"], tally["damaged"]) == (6, 0, 0)
    assert today["acknowledged"] > 0
