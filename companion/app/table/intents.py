"""What a tap or a key press means, and the entry that earlier ones have left half made."""

from dataclasses import dataclass
from typing import Literal

from companion.app.commands import Enter
from companion.app.table.last_tap import LastTap
from companion.referee.cards import Cards
from companion.referee.effects import AnyEffect

ChipKind = Literal[
    "times",
    "plus_one",
    "plus_joker",
    "run",
    "called",
    "called_earlier",
    "our_rule",
    "agree",
    "decline",
    "confirmed",
    "thrown_in",
    "someone_out",
    "allow",
    "blind",
    "both",
    "take_back",
    "started",
    "missed",
    "starts",
    "out",
    "not_out",
    "out_anyway",
    "still_in",
    "their_turn",
    "same_pile",
    "direction",
    "picked_up",
    "leaves",
    "redo",
    "cancel",
]
Key = Literal["joker", "chance", "pickup", "undo", "catch_up", "next_seat", "not_over", "score"]
Question = Literal[
    "chance", "face_up", "run", "joker_in_run", "top_card", "whose_turn", "who_is_out", "who_plays"
]


@dataclass(frozen=True)
class RankKey:
    rank: int


@dataclass(frozen=True)
class SeatKey:
    seat: int


@dataclass(frozen=True)
class Chip:
    """`number` is the count for `times`, the word's place among a card's calls, or else a seat."""

    kind: ChipKind
    number: int = 0


Intent = RankKey | SeatKey | Chip | Key


@dataclass(frozen=True)
class Doubt:
    """A tap that goes against what the app knows, and the command that it comes to if it is meant.

    Without a `limit` the player is out. With one, they were counted to have only so many cards.
    """

    seat: int
    command: Enter
    limit: int = 0


@dataclass(frozen=True)
class Pending:
    """A half-made entry. With nothing in it, the next rank is a play by whoever is up."""

    seat: int | None = None
    """The seat that was tapped."""
    asking: Question | None = None
    wild: bool = False
    """The next rank names a wild joker."""
    pile: Cards = ()
    """The cards named so far, bottom first, in a catch-up or for a turned first card."""
    laid_by: int | None = None
    """The catch-up began as this player's card out of turn, which may yet be by the table's rules."""
    turned_round: bool = False
    """In a catch-up: the direction has changed meanwhile."""
    gone: tuple[int, ...] = ()
    """In a catch-up: who has gone out meanwhile, in order."""
    doubt: Doubt | None = None
    refused: LastTap | None = None
    """The tap that was just refused, which chips can still rewrite."""
    withdrawn: bool = False
    """The refused tap began as a play that stood. That has been taken off the pile, and Undo restores it."""
    going_out: tuple[int, AnyEffect] | None = None
    """A seat that was said to be out, and the rule by which nobody may go out on its last play."""
    missed_opening: bool = False
    """The table has said that the first turn was missed, so it is not asked again."""
    count_agreed: bool = False
    """The chip has been tapped for the count that the app gave a snap. Only a further tap takes it back."""

    @property
    def half_made(self) -> bool:
        return bool(
            self.seat is not None or self.asking or self.wild or self.pile or self.going_out or self.doubt
        )

    @property
    def catching_up(self) -> bool:
        return self.asking in ("top_card", "whose_turn", "who_is_out")

    def cancelled(self) -> "Pending":
        return Pending(refused=self.refused, withdrawn=self.withdrawn, missed_opening=self.missed_opening)
