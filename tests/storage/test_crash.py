"""A real writing process, killed at random moments. `python -m benchmarks.crash` is the long run."""

from benchmarks.crash import run


def test_every_acknowledged_change_outlives_a_kill():
    tallies = run(kills=18, seed=1)
    assert list(tallies) == ["Format 3", "From format 1 to 3", "From format 2 to 3"]
    for tally in tallies.values():
        assert (tally["kills"], tally["lost"], tally["damaged"]) == (6, 0, 0)
    assert tallies["Format 3"]["acknowledged"] > 0
