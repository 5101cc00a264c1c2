"""Cards without suits, and their names."""

import re
from functools import lru_cache
from typing import NamedTuple

from companion.problems import excerpt
from companion.referee.problems import NotationError

JACK, QUEEN, KING, ACE, JOKER_RANK = 11, 12, 13, 14, 15
RANKS = tuple(range(2, ACE + 1))
_LETTERS = {0: "?", JACK: "J", QUEEN: "Q", KING: "K", ACE: "A", JOKER_RANK: "joker"}


class Card(NamedTuple):
    """A card as it lies. A wild joker has the rank that was named for it."""

    rank: int
    wild: bool = False

    @property
    def face(self) -> int:
        """What is printed on the card, whatever it was played as."""
        return JOKER_RANK if self.wild else self.rank

    def __str__(self) -> str:
        return f"joker={rank_text(self.rank)}" if self.wild else rank_text(self.rank)


Cards = tuple[Card, ...]
JOKER = Card(JOKER_RANK)
UNSEEN = Card(0)


def rank_text(rank: int) -> str:
    return _LETTERS.get(rank) or str(rank)


_ENGLISH = "two three four five six seven eight nine ten jack queen king ace"
_RANK_WORDS = (
    {rank_text(rank).lower(): rank for rank in RANKS}
    | dict(zip(_ENGLISH.split(), RANKS, strict=True))
    | {"t": 10, "knekt": JACK, "dame": QUEEN, "konge": KING, "ess": ACE}
)
_SUITS = re.compile(r"[♠♡♢♣♤♥♦♧\ufe0e\ufe0f]|\bof\s+(?:spades|hearts|diamonds|clubs)\b")


def read_rank(word: str) -> int | None:
    word = _SUITS.sub("", word.lower()).strip()
    if word not in _RANK_WORDS and word.endswith(("c", "d", "h", "s")) and len(word) <= 3:
        word = word[:-1]
    return _RANK_WORDS.get(word)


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
    """The cards in a text such as `K♠, 10h joker=9`."""
    text = re.sub(r"\s*=\s*", "=", _SUITS.sub(" ", text.lower()))
    return tuple(_read_card(word) for word in re.findall(r"[^\s,;]+", text))


def write_cards(cards: Cards) -> str:
    return " ".join(map(str, cards))
