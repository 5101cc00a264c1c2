"""Sessions, standings and statistics as pure values."""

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
    Learning,
    Moves,
    NamedRules,
    Opening,
    Result,
    Score,
    Seat,
    Seating,
    Step,
)

# Those that the docs show. The rest may change.
__all__ = ["Agreement", "Amendment", "Result", "Score", "Seat", "Seating", "standings"]
