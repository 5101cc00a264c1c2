"""What a tap or a key press means."""

from dataclasses import dataclass
from typing import Literal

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
NamedKey = Literal["joker", "chance", "pickup", "undo", "catch_up", "next_seat", "not_over", "score"]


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


Intent = RankKey | SeatKey | Chip | NamedKey
