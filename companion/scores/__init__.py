"""Sessions, standings and statistics as pure values.

The names in `__all__` are public. The modules beneath are internal.
"""

from companion.scores.session import Session
from companion.scores.standings import Round, Standings, standings
from companion.scores.statistics import PlayerStatistics, statistics
from companion.scores.steps import (
    Agreement,
    Amendment,
    Deal,
    Ending,
    Moves,
    Result,
    Score,
    Seat,
    Seating,
    Step,
)

__all__ = [
    "Agreement",
    "Amendment",
    "Deal",
    "Ending",
    "Moves",
    "PlayerStatistics",
    "Result",
    "Round",
    "Score",
    "Seat",
    "Seating",
    "Session",
    "Standings",
    "Step",
    "standings",
    "statistics",
]
