"""Sessions, standings and statistics as pure values.

The names in `__all__` are public. The modules beneath are internal.
"""

from companion.scores.merged import one_seat_each
from companion.scores.session import Session
from companion.scores.standings import Round, Standings, standings
from companion.scores.statistics import PlayerStatistics, statistics
from companion.scores.steps import (
    About,
    Agreement,
    Amendment,
    Deal,
    DealerChoice,
    Description,
    Ending,
    Moves,
    Opening,
    Result,
    Score,
    Seat,
    Seating,
    Step,
)

__all__ = [
    "About",
    "Agreement",
    "Amendment",
    "Deal",
    "DealerChoice",
    "Description",
    "Ending",
    "Moves",
    "Opening",
    "PlayerStatistics",
    "Result",
    "Round",
    "Score",
    "Seat",
    "Seating",
    "Session",
    "Standings",
    "Step",
    "one_seat_each",
    "standings",
    "statistics",
]
