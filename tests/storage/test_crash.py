"""A real writing process, killed at random moments. `python -m benchmarks.crash` is the long run."""

from benchmarks.crash import run


def test_every_acknowledged_change_outlives_a_kill():
    tallies = run(kills=24, seed=1)
    assert list(tallies) == ["Format 4", *(f"From format {older} to 4" for older in (1, 2, 3))]
    for tally in tallies.values():
        assert (tally["kills"], tally["lost"], tally["damaged"]) == (6, 0, 0)
    assert tallies["Format 4"]["acknowledged"] > 0
