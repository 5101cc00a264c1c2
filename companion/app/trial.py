"""A pile built up to settle an argument, apart from any game."""

from companion.referee import Play, Rules, Table, judge, new_table
from companion.referee.cards import JOKER, Card, Cards
from companion.scores.replay import Ruled

# Enough players that no skip comes round to the one who played it.
_SEATS = 11


class Trial:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._empty = new_table(rules.changed(decks=None), _SEATS)._replace(counting=False, turn=0)
        self.clear()

    def clear(self) -> None:
        self._laid: list[Ruled] = []
        self.refused: Ruled | None = None
        self.naming_joker = False

    @property
    def last(self) -> Ruled | None:
        return self._laid[-1] if self._laid else None

    @property
    def table(self) -> Table:
        return self.last.ruling.table if self.last else self._empty

    def lay(self, rank: int) -> None:
        self._try((Card(rank, self.naming_joker),))

    def joker(self) -> None:
        if self.rules.jokers == "wild":
            self.naming_joker = not self.naming_joker
        else:
            self._try((JOKER,))

    def one_more(self) -> None:
        """Make the last play a larger set."""
        if self._laid and isinstance(play := self._laid.pop().entry, Play):
            self._try((*play.cards, Card(play.cards[-1].rank)))

    def undo(self) -> None:
        if self._laid and not self.refused:
            self._laid.pop()
        self.refused = None

    def _try(self, cards: Cards) -> None:
        play = Play(self.table.turn or 0, cards)
        ruled = Ruled(self.table, play, judge(self.table, play))
        self.naming_joker = False
        self.refused = ruled if ruled.ruling.refusal else None
        if not self.refused:
            self._laid.append(ruled)
