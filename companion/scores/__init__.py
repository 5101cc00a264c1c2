"""Sessions, standings and statistics as pure values."""

from companion.scores.merged import one_seat_each
from companion.scores.session import Session
from companion.scores.standings import Round, Standings, standings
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
]
