"""With the phone in the middle: what the busiest of four players taps, against a lone clerk."""

from collections import Counter
from collections.abc import Iterator

from benchmarks.clerk_taps import MOST_TAPS, ROUNDS, Everyone, simulate
from benchmarks.figures import Figure

# About as many rounds as four play before one of them has lost five.
_A_SESSION = 10


def measure() -> Iterator[Figure]:
    for preset in MOST_TAPS:
        for rate in (0, 0.1):
            clerk, middle = simulate(preset, rate, players=4), simulate(preset, rate, who=Everyone, players=4)
            of, rounds = f"({preset}, {rate:.0%} slips)", middle.by_seat
            sessions = [
                sum(rounds[first : first + _A_SESSION], Counter()) for first in range(0, ROUNDS, _A_SESSION)
            ]
            for span, counts in (("round", rounds), ("session", sessions)):
                busiest = sum(max(taps.values()) for taps in counts)
                yield Figure(
                    f"The busiest player of each {span}, against a clerk {of}",
                    busiest,
                    clerk.taps,
                    "taps",
                    "< ⅓",
                )
            if rate:
                yield Figure(
                    f"False objections, against rounds {of}",
                    middle.false_objections,
                    ROUNDS,
                    "times",
                    "< 0.4×",
                )
