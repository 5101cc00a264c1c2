"""`palace check` on ten times the rounds: processor time and peak memory."""

import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure
from companion.referee import PRESETS, Record, write_record
from tests.support.real_table import RealTable

ROUNDS = 100
# A child's peak memory starts at its parent's, so a small process stands between.
_METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
"""


def _round(seed: int) -> str:
    rules = list(PRESETS.values())[seed % len(PRESETS)]
    entries = tuple(made.entry for made in RealTable(rules, 4, Random(seed)).moves())
    return write_record(Record(("Ida", "Jon", "Kai", "Liv"), rules, 3, entries))


def _cost(file: Path) -> list[float]:
    """Seconds and megabytes, the median of three runs."""
    command = [sys.executable, "-c", _METER, sys.executable, "-m", "companion", "check", str(file)]
    runs = [map(float, subprocess.check_output(command).split()) for _ in range(3)]
    return [median(figures) for figures in zip(*runs, strict=True)]


def measure() -> list[Figure]:
    # All different, so that no cache can favour the larger file.
    rounds = [_round(seed) for seed in range(10 * ROUNDS)]
    with TemporaryDirectory() as folder:
        small, large = Path(folder, "small.txt"), Path(folder, "large.txt")
        small.write_text("".join(rounds[:ROUNDS]), encoding="utf-8")
        large.write_text("".join(rounds), encoding="utf-8")
        seconds, megabytes = zip(_cost(large), _cost(small), strict=True)
    return [
        Figure("palace check on 1,000 rounds, against 100: processor time", *seconds, "s", "≤ 11×"),
        Figure("palace check on 1,000 rounds, against 100: peak memory", *megabytes, "MB", "≤ 1.5×"),
    ]
