"""A table's rules in free words: which cards they are about, and how they are quoted."""

import re
from collections.abc import Sequence
from functools import lru_cache

from companion.referee import OwnRule, Rules
from companion.referee.cards import JOKER_RANK, Cards
from companion.referee.text.cards import read_rank
from companion.referee.text.vocabulary import ENGLISH_COUNTS, NORWEGIAN_COUNTS
from companion.wording.translator import Translator


@lru_cache(maxsize=64)
def ranks_in(rule: OwnRule) -> frozenset[int]:
    """The card that a rule was filed under, or else those that its text names."""
    if rule.rank:
        return frozenset([rule.rank])
    words = re.findall(r"\w+", rule.text.lower())
    # “A” and “two” are likelier an article and a count than cards.
    cards = (one for one in words if one[0].isdigit() or len(one) > 2 or one in "jqk")
    named = (one for one in cards if one not in ENGLISH_COUNTS and one not in NORWEGIAN_COUNTS)
    ranks = (JOKER_RANK if one.startswith("joker") else read_rank(one) for one in named)
    return frozenset(filter(None, ranks))


def rules_about(rules: Rules, cards: Cards) -> list[str]:
    """The texts of the own rules about any of these cards."""
    ranks = {rank for card in cards for rank in (card.rank, card.face)}
    return [rule.text for rule in rules.own if ranks & ranks_in(rule)]


def your_rules(t: Translator, texts: Sequence[str]) -> str:
    """Each in its own quotes, so that two never read as one."""
    quoted = t.all_of([t("“{what}”", what=text) for text in texts])
    return t.plural("Your rule: {rules}.", "Your rules: {rules}.", len(texts), rules=quoted)
