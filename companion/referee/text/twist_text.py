"""A twist as text, such as `cards=7 on=A fits=no`."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from companion.problems import excerpt
from companion.referee.cards import JOKER_RANK, rank_text
from companion.referee.length import is_longer
from companion.referee.own_rules import MAX_OWN_LENGTH
from companion.referee.problems import RulesError
from companion.referee.text.cards import read_rank
from companion.referee.text.rules_line import UnknownRuleError
from companion.referee.text.vocabulary import ENGLISH_COUNTS, NORWEGIAN_COUNTS, PLURALS, SETS
from companion.referee.twists import ANSWERS, EMPTY, MOST_ALIKE, SAME, Twist, checked_twist

_NO_CALLS = {"joker", *PLURALS, *ENGLISH_COUNTS, *NORWEGIAN_COUNTS, *SETS}


def call_word(typed: str) -> str:
    """A call as it is kept and compared."""
    word = typed.strip()
    return (word if is_longer(word, MAX_OWN_LENGTH) else unicodedata.normalize("NFC", word)).lower()


def checked_call(typed: str) -> str:
    """A word that can be called. Raises RulesError."""
    word = call_word(typed)
    if word in _NO_CALLS or read_rank(word):
        raise RulesError(
            "“{word}” reads as a card or a count. Choose another word to call.", word=excerpt(word)
        )
    return checked_twist(Twist(called=word, fits="yes")).called


def _ranks(text: str, **others: int) -> tuple[int, ...] | None:
    ranks = [others[word] if word in others else read_rank(word) for word in text.split("+")]
    return None if None in ranks else tuple(rank for rank in ranks if rank is not None)


def _count(text: str) -> int | None:
    return int(text) if text in map(str, range(2, MOST_ALIKE + 1)) else None


# Each gives None for a value that its key cannot have.
_READERS: dict[str, Callable[[str], object]] = {
    "cards": lambda text: () if text == "any" else _ranks(text, joker=JOKER_RANK),
    "together": _count,
    "alike": _count,
    "on": lambda text: _ranks(text, joker=JOKER_RANK, empty=EMPTY, same=SAME),
    "last": {"yes": True}.get,
    "players": {"2": 2}.get,
    "gift": {"all": "all"}.get,
    "called": lambda text: checked_call(text) or None,
    "from": lambda text: text if text == "beneath" else read_rank(text),
    **{question: dict(zip(answers, answers, strict=True)).get for question, answers in ANSWERS.items()},
}


@lru_cache(maxsize=128)
def read_twist(text: str) -> Twist:
    """Raises RulesError with the cause."""
    values: dict[str, object] = {}
    spaced = " ".join(text.lower().replace(",", " ").split())
    for part in re.sub(" ?([=+]) ?", r"\1", spaced).split():
        key, _, written = part.partition("=")
        if key not in _READERS:
            raise UnknownRuleError("A twist has no part called “{key}”.", key=excerpt(key))
        if key in values:
            raise RulesError("A twist has “{key}” twice.", key=key)
        values[key] = _READERS[key](written)
        if values[key] is None:
            raise UnknownRuleError("{option} cannot be “{value}”.", option=key, value=excerpt(written))
    if "cards" not in values:
        raise RulesError("A twist must name its cards, as in cards=7 or cards=any.")
    values["start"] = values.pop("from", None)
    return checked_twist(Twist._make((Twist._field_defaults | values).values()))


@lru_cache(maxsize=256)
def write_twist(twist: Twist) -> str:
    """The text that `read_twist` reads back as the same twist."""

    def ranks(some: tuple[int, ...]) -> str:
        return "+".join({EMPTY: "empty", SAME: "same"}.get(rank) or rank_text(rank) for rank in some)

    written = twist._asdict() | {
        "cards": ranks(twist.cards) or "any",
        "on": ranks(twist.on),
        "last": twist.last and "yes",
        "start": rank_text(twist.start) if isinstance(twist.start, int) else twist.start,
    }
    return " ".join(f"{key.replace('start', 'from')}={value}" for key, value in written.items() if value)
