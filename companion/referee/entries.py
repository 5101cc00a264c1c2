"""What can be entered in a round: moves, which are judged, and corrections. Seats count from 0."""

from dataclasses import dataclass

from companion.referee.cards import Cards


@dataclass(frozen=True, slots=True)
class Play:
    """Cards from the hand, the face-up or the face-down cards, whichever the player is on."""

    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class Chance:
    """The top of the draw pile, played unseen in place of a play."""

    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class ThrowIn:
    """Matching cards, just drawn, that join the player's own play."""

    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class PickUp:
    """`cards` are the face-up cards that go into the hand too."""

    seat: int
    cards: Cards = ()


@dataclass(frozen=True, slots=True)
class PlayAnyway:
    """A play taken as made in turn, without being judged. Stops the counting."""

    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class PickUpAnyway:
    """The player takes the pile as if in turn, whatever the referee thinks."""

    seat: int


@dataclass(frozen=True, slots=True)
class Out:
    """The table says that the player is out. Stops the counting."""

    seat: int


@dataclass(frozen=True, slots=True)
class BackIn:
    """The player is in the round after all. Stops the counting."""

    seat: int


@dataclass(frozen=True, slots=True)
class Leaves:
    """The player quits the round, and cannot lose it."""

    seat: int


@dataclass(frozen=True, slots=True)
class Holds:
    """Set a player's three counts."""

    seat: int
    hand: int
    face_up: int
    face_down: int


@dataclass(frozen=True, slots=True)
class SetTurn:
    """Give the turn to a player."""

    seat: int


@dataclass(frozen=True, slots=True)
class SetDirection:
    """Set the direction of play."""

    clockwise: bool


@dataclass(frozen=True, slots=True)
class SetPile:
    """Set the pile, bottom card first. No power acts, and nothing burns."""

    cards: Cards


@dataclass(frozen=True, slots=True)
class SetDraw:
    """Set the size of the draw pile."""

    size: int


@dataclass(frozen=True, slots=True)
class StopCounting:
    """Stop counting cards for the rest of the round."""


Move = Play | Chance | ThrowIn | PickUp
SeatCorrection = PlayAnyway | PickUpAnyway | Out | BackIn | Leaves | Holds | SetTurn
Correction = SeatCorrection | SetDirection | SetPile | SetDraw | StopCounting
Entry = Move | Correction
