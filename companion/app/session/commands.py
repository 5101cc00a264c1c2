"""What a device can ask of a game."""

from dataclasses import dataclass

from companion.referee import Entry, Rules, Table
from companion.scores import About, Result, Seat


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
    cursor: int


@dataclass(frozen=True)
class StartRound:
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
    rule_set: str | None = None


@dataclass(frozen=True)
class EndSession:
    """Stops early. A round in play is scored if it is finished, and else gives no point."""

    no_loser: bool = False


@dataclass(frozen=True)
class ChooseDealer:
    """Who deals the next round."""

    dealer: str
    by_lot: bool = False


@dataclass(frozen=True)
class Describe:
    """Gives the session its name, note, titles and forfeit."""

    about: About


Command = (
    Enter
    | Undo
    | Redo
    | GoBack
    | StartRound
    | ScoreRound
    | Amend
    | Reseat
    | Agree
    | EndSession
    | ChooseDealer
    | Describe
)
