"""What can be entered in a round: moves, which are judged, and corrections. Seats count from 0."""

from dataclasses import dataclass

from companion.referee.amending import RuleChange
from companion.referee.cards import Cards


@dataclass(frozen=True, slots=True)
class Seated:
    """An entry about one player."""

    seat: int


@dataclass(frozen=True, slots=True)
class Laid(Seated):
    """A player lays cards. `called` is their word, and `to` the seat that a gift goes to."""

    cards: Cards
    called: str = ""
    to: int | None = None


class Play(Laid):
    """Cards from the hand, the face-up or the face-down cards, whichever the player is on."""


class Chance(Laid):
    """The top of the draw pile, played unseen in place of a play."""


class ThrowIn(Laid):
    """Matching cards, just drawn, that join the player's own play."""


@dataclass(frozen=True, slots=True)
class PickUp(Seated):
    """The player takes the pile. `cards` are the face-up cards that go into the hand too."""

    cards: Cards = ()


class PlayAnyway(Laid):
    """A play taken as made in turn, without being judged. Stops the counting."""


class PickUpAnyway(Seated):
    """The player takes the pile as if in turn, whatever the referee thinks."""


class Out(Seated):
    """The table says that the player is out. Stops the counting."""


class BackIn(Seated):
    """The player is in the round after all. Stops the counting."""


class Leaves(Seated):
    """The player quits the round, and cannot lose it."""


@dataclass(frozen=True, slots=True)
class Holds(Seated):
    """Set a player's three counts."""

    hand: int
    face_up: int
    face_down: int


class SetTurn(Seated):
    """Give the turn to a player."""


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


@dataclass(frozen=True, slots=True)
class Agreed:
    """Change the rules from here on. The counts are kept, and nothing is ruled again."""

    changes: tuple[RuleChange, ...]


Move = Play | Chance | ThrowIn | PickUp
_OfASeat = PlayAnyway | PickUpAnyway | Out | BackIn | Leaves | Holds | SetTurn
Correction = _OfASeat | SetDirection | SetPile | SetDraw | StopCounting | Agreed
Entry = Move | Correction
