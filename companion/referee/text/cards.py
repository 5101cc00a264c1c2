"""Cards read from text, and written as text."""

import re
from functools import lru_cache

from companion.problems import excerpt
from companion.referee.cards import JOKER, RANKS, UNSEEN, Card, Cards, rank_text
from companion.referee.problems import NotationError
from companion.referee.text.typed_cards import one_by_one
from companion.referee.text.vocabulary import NORWEGIAN_NUMBERS, PLURALS, RANK_WORDS, SUITS

_BY_TEXT = {rank_text(rank).lower(): rank for rank in RANKS}
_BY_WORD = {word: _BY_TEXT.get(text) for word, text in (RANK_WORDS | PLURALS | NORWEGIAN_NUMBERS).items()}


def read_rank(word: str) -> int | None:
    """The rank that a word such as `K♠`, `sevens` or `tier` names, or None."""
    word = SUITS.sub("", word.lower()).strip()
    if word not in _BY_WORD and re.fullmatch("(10|.)[cdhs]", word):
        word = word[:-1]
    return _BY_WORD.get(word)


def _read_card(word: str) -> Card:
    if word == "?":
        return UNSEEN
    if word in ("joker", "🃏"):
        return JOKER
    rank = read_rank(word.removeprefix("joker="))
    if rank is None:
        raise NotationError(
            "“{word}” is not a card. Cards are 2 to 10, J, Q, K, A and joker.", word=excerpt(word)
        )
    return Card(rank, wild=word.startswith("joker="))


@lru_cache(maxsize=512)
def read_cards(text: str) -> Cards:
    """The cards in a text such as `K♠, 10h joker=9` or `two kings`. Raises a ValueError with the cause."""
    return tuple(map(_read_card, one_by_one(text)))


def write_cards(cards: Cards) -> str:
    """The text that `read_cards` reads back as the same cards."""
    return " ".join(map(str, cards))
