"""Cards without suits, and their names."""

from typing import NamedTuple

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
    """A rank as a record has it: `7`, `K` or `joker`."""
    return _LETTERS.get(rank) or str(rank)
