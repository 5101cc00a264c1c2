"""The rules that a table makes: twists, which the referee checks, and own rules in free words."""

import unicodedata
from typing import Literal, NamedTuple, get_args

from companion.problems import excerpt
from companion.referee.cards import JOKER_RANK, RANKS
from companion.referee.problems import RulesError

MAX_TWISTS, MAX_CALL, MOST_ALIKE = 20, 12, 12
MAX_OWN_RULES, MAX_OWN_LENGTH = 20, 200
# No character is composed of more.
_MOST_PARTS = 4
EMPTY, SAME = 0, 1
"""In place of the rank to beat: there is none, or it is the play's own."""

Fits = Literal["yes", "no", "anyone"]
PileFate = Literal["burns", "stays", "self", "next", "chosen"]
Follow = Literal["any", "up", "down"]
TurnFate = Literal["same", "next", "skip", "reverse", "chosen"]
Start = int | Literal["beneath"] | None
Aspect = Literal["fits", "pile", "follow", "turn"]
ANSWERS: dict[Aspect, tuple[str, ...]] = {
    "fits": get_args(Fits),
    "pile": get_args(PileFate),
    "follow": get_args(Follow),
    "turn": get_args(TurnFate),
}
EVERY_RANK = (*RANKS, JOKER_RANK)


class Twist(NamedTuple):
    """A rule that a table has made. The fields up to `called` say when, and the rest what happens.

    With no `cards`, it is about any. `start` is the rank from which `follow` goes up or down, if that is
    not the card's own. With `gift`, the cards that give the pile go with it.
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
    gift: Literal["all"] | None = None
    follow: Follow | None = None
    start: Start = None
    turn: TurnFate | None = None

    @property
    def questions(self) -> tuple[Aspect, ...]:
        """Which of the four questions about a play it answers."""
        return tuple(question for question in ANSWERS if getattr(self, question))


def checked_twist(twist: Twist) -> Twist:
    """The twist as it is kept, so that equal twists compare equal. Raises RulesError."""
    _check_values(twist)
    if not twist.questions:
        raise RulesError("The rule does not say what happens.")
    if twist.start and twist.follow not in ("up", "down"):
        raise RulesError("“from” goes only with follow=up or follow=down.")
    if twist.gift and twist.pile not in ("next", "chosen"):
        raise RulesError("“gift” goes only with pile=next or pile=chosen.")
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
        "on": {*twist.on} <= {EMPTY, SAME, *EVERY_RANK},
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


class OwnRule(NamedTuple):
    """A rule in free words, on one line. `rank` is the card that it is about, the joker included."""

    text: str
    rank: int | None = None


def own_rule(text: str, rank: int | None = None) -> OwnRule:
    """The rule as it is kept: on one line, with single spaces. Raises RulesError."""
    text = " ".join(text.split())
    if not text:
        raise RulesError("Write the rule first.")
    if is_longer(text, MAX_OWN_LENGTH):
        raise RulesError("A rule of your own has at most {most} characters.", most=MAX_OWN_LENGTH)
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise RulesError("“{rule}” holds a control character.", rule=excerpt(text))
    if rank not in (None, *RANKS, JOKER_RANK):
        raise RulesError("{option} cannot be “{value}”.", option="rank", value=rank)
    return OwnRule(unicodedata.normalize("NFC", text), rank)


def checked_own(own: tuple[OwnRule, ...]) -> tuple[OwnRule, ...]:
    """A whole list as it is kept. Raises RulesError."""
    if len(own) > MAX_OWN_RULES:
        raise RulesError("A table can have at most {most} rules of its own.", most=MAX_OWN_RULES)
    return tuple(own_rule(*one) for one in own)


def is_longer(text: str, most: int) -> bool:
    """Whether a text has more than `most` characters, with each accent joined to its letter.

    What is far too long is not normalised, which for a run of accents takes the square of its length.
    """
    return len(text) > most * _MOST_PARTS or len(unicodedata.normalize("NFC", text)) > most
