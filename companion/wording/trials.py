"""Piles that the referee has let come about, and its ruling on each card that is laid on them."""

from functools import lru_cache
from itertools import groupby

from companion.referee import Card, Play, Rules, Ruling, Table, judge
from companion.referee.cards import JOKER_RANK, RANKS, Cards
from companion.referee.table import Holding

YOU, _BEFORE_YOU = 0, 3
# So many that no play is anybody's last, and no hand is too small for it.
_PLENTY = Holding(hand=9)


def ranks_to_try(rules: Rules) -> tuple[int, ...]:
    """Every rank in the deck that can be laid as itself, which a wild joker cannot."""
    return (*RANKS, JOKER_RANK) if rules.jokers not in (None, "wild") else tuple(RANKS)


def facing_you(rules: Rules, pile: Cards) -> Table | None:
    """Your turn among four, after these cards were laid on an empty pile. None if they would not stay."""
    table = Table(rules.model_copy(update={"decks": 3}), (_PLENTY,) * 4, draw=20, turn=YOU)
    for _, alike in groupby(pile):
        table = judge(table._replace(turn=_BEFORE_YOU), Play(_BEFORE_YOU, tuple(alike))).table
    ready = table._replace(turn=YOU, clockwise=True, chooser=None, open_play=None)
    return ready if table.pile == pile else None


def laid(table: Table, rank: int, count: int = 1) -> Ruling:
    """The ruling when you lay cards of a rank."""
    return judge(table, Play(YOU, (Card(rank),) * count))


@lru_cache(maxsize=8)
def what_goes_on(rules: Rules) -> dict[int, frozenset[int]]:
    """For each rank that can lie on the pile, the ranks of which one card goes on it."""
    ranks = ranks_to_try(rules)
    tables = {top: facing_you(rules, (Card(top),)) for top in ranks}
    return {
        top: frozenset(rank for rank in ranks if laid(table, rank).verdict == "ok")
        for top, table in tables.items()
        if table
    }
