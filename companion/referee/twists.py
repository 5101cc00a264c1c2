"""Twists: rules that a table makes and the referee checks, each "when these cards are laid, that happens"."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from companion.problems import excerpt
from companion.referee.cards import JOKER_RANK, RANKS
from companion.referee.problems import RulesError

MAX_TWISTS = 20
MAX_CALL = 12
MOST_ALIKE = 12
EMPTY = 0
"""In place of a rank, where there is no card to beat."""

Fits = Literal["yes", "no", "anyone"]
PileFate = Literal["burns", "stays", "self", "next", "chosen"]
Follow = Literal["any", "up", "down"]
TurnFate = Literal["same", "next", "skip", "reverse", "chosen"]
Question = Literal["fits", "pile", "follow", "turn"]
ANSWERS: dict[Question, tuple[str, ...]] = {
    "fits": get_args(Fits),
    "pile": get_args(PileFate),
    "follow": get_args(Follow),
    "turn": get_args(TurnFate),
}
CONDITIONS = ("together", "alike", "on", "last", "players", "called")
EVERY_RANK = (*RANKS, JOKER_RANK)


class Occasion(NamedTuple):
    """All that a twist can ask about a play. `players` is how many were in before it."""

    rank: int
    together: int = 1
    alike: int = 1
    on: int = EMPTY
    last: bool = False
    players: int = 0
    called: str = ""


class Twist(NamedTuple):
    """The fields up to `called` say when, and the rest what happens. With no `cards`, it is about any.

    `start` is the rank from which `follow` goes up or down, if that is not the card's own.
    """

    cards: tuple[int, ...] = ()
    together: int = 0
    alike: int = 0
    on: tuple[int, ...] = ()
    last: bool = False
    players: int = 0
    called: str = ""
    fits: Fits | None = None
    pile: PileFate | None = None
    follow: Follow | None = None
    start: int | Literal["beneath"] | None = None
    turn: TurnFate | None = None

    def concerns(self, rank: int) -> bool:
        return not self.cards or rank in self.cards

    def holds(self, occasion: Occasion) -> bool:
        return (
            (not self.cards or occasion.rank in self.cards)
            and occasion.together >= self.together
            and occasion.alike >= self.alike
            and (not self.on or occasion.on in self.on)
            and occasion.last >= self.last
            and self.players in (0, occasion.players)
            and self.called in ("", occasion.called)
        )

    @property
    def conditions(self) -> tuple[str, ...]:
        """Those of CONDITIONS that it has."""
        return tuple(name for name in CONDITIONS if getattr(self, name))

    @property
    def questions(self) -> tuple[Question, ...]:
        """Those that it answers."""
        return tuple(question for question in ANSWERS if getattr(self, question))

    def overrules(self, earlier: "Twist") -> bool:
        """Whether some play meets both, and this one answers a question differently."""
        meet = all(
            not (own and other) or not set(own).isdisjoint(other)
            for own, other in ((self.cards, earlier.cards), (self.on, earlier.on))
        ) and (self.called == earlier.called or not (self.called and earlier.called))
        both = set(self.questions) & set(earlier.questions)
        differ = any(
            {getattr(self, one), getattr(earlier, one)} != {"yes", "anyone"}
            and getattr(self, one) != getattr(earlier, one)
            for one in both
        )
        return meet and (differ or ("follow" in both and self.start != earlier.start))


def deciding(twists: tuple[Twist, ...], question: Question, occasion: Occasion) -> Twist | None:
    """The last twist that holds and answers the question."""
    rank = occasion.rank
    # The keypad asks this for every key on every tap, so the quickest test comes first.
    for twist in reversed(twists):
        if (rank in twist.cards or not twist.cards) and getattr(twist, question) and twist.holds(occasion):
            return twist
    return None


def calls_for(twists: Iterable[Twist], rank: int) -> tuple[str, ...]:
    """The words that can be called with this rank."""
    return tuple(dict.fromkeys(one.called for one in twists if one.called and one.concerns(rank)))


def checked_twist(twist: Twist) -> Twist:
    """The twist as it is kept, so that equal twists compare equal. Raises RulesError."""
    _check_values(twist)
    if not twist.questions:
        raise RulesError("The rule does not say what happens.")
    if twist.start and twist.follow not in ("up", "down"):
        raise RulesError("“from” goes only with follow=up or follow=down.")
    if twist.fits == "no" and twist.questions[1:]:
        raise RulesError("A card that cannot be laid does nothing else.")
    if twist.pile == "self" and twist.questions[1:]:
        raise RulesError("A card that is picked up again does nothing else.")
    if twist.follow and twist.pile in ("burns", "next", "chosen"):
        raise RulesError("Nothing follows a card that takes the pile away.")
    return twist._replace(
        cards=tuple(sorted({*twist.cards})), on=tuple(sorted({*twist.on})), called=twist.called.lower()
    )


def _check_values(twist: Twist) -> None:
    counts = (0, *range(2, MOST_ALIKE + 1))
    sound = {
        "cards": {*twist.cards} <= {*EVERY_RANK},
        "together": twist.together in counts,
        "alike": twist.alike in counts,
        "on": {*twist.on} <= {EMPTY, *EVERY_RANK},
        "players": twist.players in (0, 2),
        "start": twist.start in (None, "beneath", *RANKS),
    }
    for name in (name for name in sound if not sound[name]):
        raise RulesError("{option} cannot be “{value}”.", option=name, value=getattr(twist, name))
    word = twist.called.lower()
    if word and not (word.isalpha() and len(word) <= MAX_CALL):
        raise RulesError(
            "A call is one word of up to {most} letters, and “{word}” is not.",
            most=MAX_CALL,
            word=excerpt(word),
        )


def checked_twists(twists: tuple[Twist, ...]) -> tuple[Twist, ...]:
    """A whole list as it is kept. Raises RulesError."""
    if len(twists) > MAX_TWISTS:
        raise RulesError("The referee takes at most {most} rules that you have made.", most=MAX_TWISTS)
    return tuple(map(checked_twist, twists))
