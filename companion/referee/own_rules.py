"""A table's rules in its own words. They are kept and shown, and the referee checks none of them."""

import unicodedata
from typing import NamedTuple

from companion.problems import excerpt
from companion.referee.cards import JOKER_RANK, RANKS
from companion.referee.length import is_longer
from companion.referee.problems import RulesError

MAX_OWN_RULES = 20
MAX_OWN_LENGTH = 200


class OwnRule(NamedTuple):
    """One line of text. `rank` is the card that it is about, the joker included."""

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


def checked(own: tuple[OwnRule, ...]) -> tuple[OwnRule, ...]:
    """A whole list as it is kept. Raises RulesError."""
    if len(own) > MAX_OWN_RULES:
        raise RulesError("A table can have at most {most} rules of its own.", most=MAX_OWN_RULES)
    return tuple(own_rule(*one) for one in own)
