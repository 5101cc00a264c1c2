"""What the table screen shows, as frozen values in one device's language. A view only draws them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from companion.app.table.intents import Intent
from companion.referee.cards import Card
from companion.scores.faces import Face
from companion.wording.rules.effects import Power
from companion.wording.table.news import BannerLine
from companion.wording.translator import Wordings


@dataclass(frozen=True)
class Link:
    """A key that enters nothing: the screen that shows it says what it does."""

    to: str


Press = Intent | Link
OnPress = Callable[[Press], object]
SeatLook = Literal["waiting", "turn", "chosen", "gone"]
ButtonRole = Literal["count", "extra", "answer", "aside", "undo", "card", "way"]
"""What a button is for, which decides where it lies.

A `count` is ×2 to ×4, and an `extra` another short thing to say of the last play or a seat. An `answer`
replies to a question or a refusal, and an `aside` is a repair that nothing has asked for. A `card` is played
as a rank is, and a `way` leads elsewhere.
"""


class Button(NamedTuple):
    """Any key but a rank or a seat. Without `press` it is disabled."""

    id: str
    words: Wordings
    press: Press | None
    role: ButtonRole
    strong: bool = False
    spoken: str | None = None
    repeats: bool = False


class RankButton(NamedTuple):
    """A rank's key. `lit` goes by fit to the pile alone, so that the keys give no hand away.

    `only` says how a rank that is not lit does fit: as a set, or with a call.
    """

    rank: int
    lit: bool
    power: Power
    captions: tuple[str, ...]
    spoken: str
    only: str = ""
    repeats: bool = True


class SeatButton(NamedTuple):
    """A player at the table. `place` is where they went out, and `took` what they have just picked up.

    `you` is the tag on a guest's own seat.
    """

    seat: int
    name: Wordings
    face: Face
    spoken: str
    look: SeatLook = "waiting"
    score: str = ""
    place: int = 0
    skipped: bool = False
    just_out: bool = False
    took: str = ""
    you: str = ""


class PileCard(NamedTuple):
    """A card on the pile. `place` counts from the bottom. The card to beat shows through a `clear` one."""

    place: int
    card: Card
    power: Power
    clear: bool


class PileModel(NamedTuple):
    """The pile. Its `number` stays the same until it is gone, so that it can be seen to move.

    `draw` says how many cards are left in the draw pile, while there are some and they are counted.
    """

    number: int
    size: int
    top: tuple[PileCard, ...]
    draw: str = ""
    spoken: str = ""
    laid_by: int | None = None


class GonePile(NamedTuple):
    """The pile that the last play took away: to the `taker`, or else into the fire."""

    pile: PileModel
    taker: int | None
    how_many: str


class Banner(NamedTuple):
    """The words on the felt. `name` is the largest, and `why` labels the key to the rule behind the line."""

    name: Wordings
    hint: str
    line: BannerLine
    reminder: str = ""
    remark: str = ""
    why: str | None = None
    own_turn: bool = False
    asks: bool = False
    """The line is a question, which the next tap answers."""

    @property
    def wants_an_answer(self) -> bool:
        return self.asks or self.line.tone == "refusal"


class Keypad(NamedTuple):
    """The ranks repeat while they are plays: an answer to a question is not given twice."""

    ranks: tuple[RankButton, ...]
    corner: Button
    repeats: bool


class TableModel(NamedTuple):
    """The whole screen. A watcher's has no keypad. The likeliest chips are first, and `more` has the rest."""

    caption: str
    seats: tuple[SeatButton, ...]
    pile: PileModel
    banner: Banner
    bottom: tuple[Button, ...]
    gone: GonePile | None = None
    refused: PileCard | None = None
    """The card that has just been turned away."""
    keypad: Keypad | None = None
    chips: tuple[Button, ...] = ()
    more: Button | None = None
    clockwise: bool = True
    reversed: bool = False
    """The last play turned the direction round."""
    player: int | None = None
    """Whom the next card will come from."""
    reader: int | None = None
    """Who must read the banner. None if it is whoever tapped last."""
