"""What a device can ask of a game."""

from dataclasses import dataclass

from companion.app.access import OWNER, Access
from companion.referee import Entry, Rules
from companion.scores import Result, Seat


@dataclass(frozen=True)
class Actor:
    """`player` is the seat that a guest has taken. `seen` is the revision that its screen showed."""

    device: str
    access: Access = OWNER
    player: str | None = None
    seen: int | None = None


@dataclass(frozen=True)
class Enter:
    """Entries as one step, in place of the last `replacing` steps of the round."""

    entries: tuple[Entry, ...]
    replacing: int = 0


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True)
class Redo:
    pass


@dataclass(frozen=True)
class GoBack:
    cursor: int


@dataclass(frozen=True)
class StartRound:
    dealer: str
    starter: str
    counting: bool = True


@dataclass(frozen=True)
class ScoreRound:
    """Ends the round in play, or adds a scores-only round. No loser drops the round."""

    loser: str | None
    winner: str | None = None


@dataclass(frozen=True)
class Amend:
    round: str
    result: Result | None


@dataclass(frozen=True)
class Reseat:
    seats: tuple[Seat, ...]


@dataclass(frozen=True)
class Agree:
    rules: Rules
    title: str | None = None


@dataclass(frozen=True)
class EndSession:
    pass


Command = Enter | Undo | Redo | GoBack | StartRound | ScoreRound | Amend | Reseat | Agree | EndSession
