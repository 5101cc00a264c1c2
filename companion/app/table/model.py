"""What the table screen shows, as frozen values in one device's language. A view only draws them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from companion.app.table.intents import Intent
from companion.referee.cards import Cards
from companion.wording.table_news import BannerLine


@dataclass(frozen=True)
class Link:
    """A key that enters nothing: the screen that shows it says what it does."""

    to: str


Press = Intent | Link


@dataclass(frozen=True)
class FromAfar:
    """A press at the far end of a phone that lies flat, where what it opens must be turned to be read."""

    press: Press


OnPress = Callable[[Press], object]
Wordings = tuple[str, ...]
"""The same thing said ever more briefly. The first that fits is drawn."""


class Button(NamedTuple):
    """Any key but a rank or a seat. Without `press` it is disabled."""

    id: str
    words: Wordings
    press: Press | None
    strong: bool = False
    spoken: str | None = None
    repeats: bool = False


class RankButton(NamedTuple):
    """`lit` goes by fit to the pile alone, so that the keys give no hand away.

    `only` says how a rank that is not lit does fit: as a set, or with a call.
    """

    rank: int
    lit: bool
    captions: tuple[str, ...]
    spoken: str
    only: str = ""
    repeats: bool = True


class SeatButton(NamedTuple):
    """`counts` are the hand, the face-up and the face-down cards. `status` stands in for them.

    `standing` is the player's title and points.
    """

    seat: int
    name: Wordings
    colour: int
    look: Literal["waiting", "turn", "chosen", "gone"]
    counts: tuple[int, int, int] | None
    status: str
    standing: Wordings
    spoken: str
    skipped: bool = False


class Pile(NamedTuple):
    """The last of `solid` is the card to beat, and `clear` are the see-through cards on it."""

    solid: Cards
    clear: Cards
    caption: str
    spoken: str


class Banner(NamedTuple):
    """`name` is the largest thing on the screen. `why` labels the way to the rule behind the line."""

    name: Wordings
    hint: str
    line: BannerLine
    reminder: str = ""
    legend: tuple[str, str, str] | None = None
    why: str | None = None
    own_turn: bool = False
    asks: bool = False
    """The line is a question, which the next tap answers."""


class Finish(NamedTuple):
    """What stands in the keypad's place once the round is over."""

    question: Wordings
    order: str
    other: Button
    score: Button


class Keypad(NamedTuple):
    """The ranks repeat while they are plays: an answer to a question is not given twice."""

    ranks: tuple[RankButton, ...]
    corner: Button
    repeats: bool


class TableModel(NamedTuple):
    """A watcher's has no chips and no keypad. `more` leads to the chips that find no room."""

    caption: str
    seats: tuple[SeatButton, ...]
    pile: Pile
    banner: Banner
    bottom: tuple[Button, ...]
    keypad: Keypad | Finish | None = None
    chips: tuple[Button, ...] = ()
    more: Button | None = None
    seats_answer: bool = False
    clockwise: bool = True
    reversed: bool = False
    """The last play turned the direction round."""
    reader: int | None = None
    """Whose the next tap is. None if it may be anybody's."""
    wants_a_seat: bool = False
