"""The parts of a twist's sentence, as the questions and answers by which it is made."""

from typing import NamedTuple

from companion.referee import Rules, Twist
from companion.referee.cards import JOKER_RANK, RANKS, rank_text
from companion.referee.twists import EMPTY, MOST_ALIKE
from companion.wording.cards import rank_name
from companion.wording.options import DESCRIPTIONS
from companion.wording.translator import Translator, msgid, sentence
from companion.wording.twists import twist_words

_USUAL = msgid("As usual")
_ANY_NUMBER = msgid("Any number")


class Part(NamedTuple):
    """`name` is the twist's field. The first of `answers` is the one that says nothing."""

    name: str
    label: str
    answers: dict[object, str]


CARDS = Part("cards", msgid("Which cards?"), {(): msgid("Any card")})
ON = Part("on", msgid("Laid on"), {(): msgid("Anything")})
CALLED = Part("called", msgid("With a colour, suit or call"), {"": msgid("No")})
START = Part(
    "start",
    msgid("Higher or lower than"),
    {None: msgid("Its own rank"), "beneath": msgid("The card beneath")} | dict.fromkeys(RANKS, ""),
)
_COUNTS: dict[object, str] = {0: _ANY_NUMBER} | dict.fromkeys(range(2, MOST_ALIKE + 1), "")

EFFECTS = (
    Part(
        "fits",
        msgid("Can it be laid?"),
        {None: _USUAL, "yes": msgid("Yes"), "anyone": msgid("Yes, even out of turn"), "no": msgid("No")},
    ),
    Part(
        "pile",
        msgid("The pile"),
        {
            None: _USUAL,
            "burns": msgid("It burns"),
            "stays": msgid("It stays"),
            "self": msgid("The player picks it up"),
            "next": msgid("The next player takes it"),
            "chosen": msgid("The player gives it away"),
        },
    ),
    Part(
        "follow",
        msgid("The next card"),
        {
            None: _USUAL,
            "any": msgid("Any card"),
            "up": msgid("Must go higher"),
            "down": msgid("Must go lower"),
        },
    ),
    START,
    Part(
        "turn",
        msgid("Who plays next"),
        {
            None: _USUAL,
            "same": msgid("The same player"),
            "next": msgid("The next player"),
            "skip": msgid("One is skipped"),
            "reverse": msgid("The direction changes"),
            "chosen": msgid("The player chooses"),
        },
    ),
)
CONDITIONS = (
    ON,
    CALLED,
    Part("together", msgid("At least so many laid at once"), _COUNTS),
    Part("alike", msgid("At least so many alike on top"), _COUNTS),
    Part("last", msgid("Only as your last cards"), {False: msgid("No"), True: msgid("Yes")}),
    Part("players", msgid("Only with two players left"), {0: msgid("No"), 2: msgid("Yes")}),
)
PARTS = {part.name: part for part in (CARDS, *EFFECTS, *CONDITIONS)}

# The powers whose question a twist's answer takes over, and the answer that says the same as each.
_POWERS = {
    "anytime": ("fits", "yes"),
    "reset": ("follow", "any"),
    "low": ("follow", "down"),
    "invisible": ("follow", None),
    "burn": ("pile", "burns"),
    "skip": ("turn", "skip"),
    "reverse": ("turn", "reverse"),
    "again": ("turn", "same"),
    "choose": ("turn", "chosen"),
}


def answer_words(t: Translator, part: Part, value: object) -> str:
    """One value of a part, in a word or a few."""
    if label := part.answers.get(value):
        return t(label)
    if isinstance(value, tuple):
        return " ".join([rank_text(rank) for rank in value if rank] + [t("Empty")] * (EMPTY in value))
    if part is START and isinstance(value, int):
        return sentence(rank_name(t, value))
    return t("“{what}”", what=value) if part is CALLED else str(value)


def suggested_calls(t: Translator) -> tuple[str, ...]:
    """The two colours and four suits, then lower and higher."""
    return t("red"), t("black"), t("spade"), t("heart"), t("diamond"), t("club"), t("lower"), t("higher")


def clashes(t: Translator, rules: Rules, place: int) -> list[str]:
    """What the twist at this place overrules, and what overrules it."""
    twist = rules.twists[place]
    beaten = [twist_words(t, rules, one) for one in rules.twists[:place] if twist.overrules(one)]
    beaten = _beaten_powers(t, rules, twist) + beaten
    later = [twist_words(t, rules, one) for one in rules.twists[place + 1 :] if one.overrules(twist)]
    said = [t("Where both apply, it overrules: {rule}", rule=" ".join(beaten))] * bool(beaten)
    return said + [t("It gives way to: {rule}", rule=" ".join(later))] * bool(later)


def _beaten_powers(t: Translator, rules: Rules, twist: Twist) -> list[str]:
    return [
        DESCRIPTIONS[power].said(t, rules, rank)
        for rank in twist.cards
        for power in (rules.powers(rank) if rank != JOKER_RANK else ())
        if power in _POWERS and getattr(twist, _POWERS[power][0]) not in (None, _POWERS[power][1])
    ]
