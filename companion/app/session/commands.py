"""What a device can ask of a game."""

from dataclasses import dataclass

from companion.referee import Entry, Table
from companion.scores import Agreement, Amendment, DealerChoice, Description, Ending, Result, Seating


@dataclass(frozen=True)
class Enter:
    """Entries as one step, in place of the last `replacing` steps of the round.

    It also `retells` so many steps before those, which it keeps for Undo to bring back.
    """

    entries: tuple[Entry, ...]
    replacing: int = 0
    retells: int = 0


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True)
class Redo:
    pass


@dataclass(frozen=True)
class GoBack:
    """Undoes or redoes as many steps as it takes to come to this one."""

    cursor: int


@dataclass(frozen=True)
class StartRound:
    """Starts a round that is refereed."""

    dealer: str
    starter: str
    counting: bool = True


@dataclass(frozen=True)
class ScoreRound:
    """Ends the round in play, or adds a scores-only round. With nobody named it drops the round.

    With no `winner`, it is whoever the referee saw go out first, unless there is to be `no_winner`.
    `order` is who went out, where the table says so itself.
    """

    loser: str | None
    winner: str | None = None
    no_winner: bool = False
    order: tuple[str, ...] = ()

    @classmethod
    def as_named(cls, result: Result) -> "ScoreRound":
        """A result that the table has named, to which the referee adds no winner."""
        return cls(result.loser, result.winner, result.winner is None, result.order)

    @classmethod
    def as_seen(cls, players: tuple[str, ...], table: Table) -> "ScoreRound":
        """A round that is over, as the referee saw it."""
        loser = None if table.loser is None else players[table.loser]
        return cls(loser, players[table.out[0]] if table.out else None)


Edit = Amendment | Seating | Agreement | Ending | DealerChoice | Description
"""The steps that are asked for as they are. The game checks each, and adds who made it and when."""
Command = Enter | Undo | Redo | GoBack | StartRound | ScoreRound | Edit
