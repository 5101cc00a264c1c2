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
    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class ThrowIn:
    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class PickUp:
    """`cards` are the face-up cards that go into the hand too."""

    seat: int
    cards: Cards = ()


@dataclass(frozen=True, slots=True)
class PlayAnyway:
    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class PickUpAnyway:
    seat: int


@dataclass(frozen=True, slots=True)
class Out:
    seat: int


@dataclass(frozen=True, slots=True)
class BackIn:
    seat: int


@dataclass(frozen=True, slots=True)
class Leaves:
    seat: int


@dataclass(frozen=True, slots=True)
class Holds:
    seat: int
    hand: int
    face_up: int
    face_down: int


@dataclass(frozen=True, slots=True)
class SetTurn:
    seat: int


@dataclass(frozen=True, slots=True)
class SetDirection:
    clockwise: bool


@dataclass(frozen=True, slots=True)
class SetPile:
    cards: Cards


@dataclass(frozen=True, slots=True)
class SetDraw:
    size: int


@dataclass(frozen=True, slots=True)
class StopCounting:
    pass


Move = Play | Chance | ThrowIn | PickUp
SeatCorrection = PlayAnyway | PickUpAnyway | Out | BackIn | Leaves | Holds | SetTurn
Correction = SeatCorrection | SetDirection | SetPile | SetDraw | StopCounting
Entry = Move | Correction
