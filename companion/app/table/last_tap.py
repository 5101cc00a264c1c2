"""The last tap, said again with more in it. Each rewrite is ruled afresh by the referee."""

from dataclasses import replace
from typing import NamedTuple

from companion.app.commands import Enter
from companion.referee import (
    Chance,
    Entry,
    PickUp,
    PickUpAnyway,
    Play,
    PlayAnyway,
    StopCounting,
    Table,
    ThrowIn,
    judge,
    misfit,
)
from companion.referee.cards import UNSEEN, Card, Cards
from companion.referee.entries import Move
from companion.referee.fit import is_set
from companion.scores.replay import rule_on


class LastTap(NamedTuple):
    """The tap that chips work on: the last step, or one that was refused. `before` is its table."""

    before: Table
    entries: tuple[Entry, ...]
    replacing: int

    @property
    def _place(self) -> int | None:
        kinds = Play | PlayAnyway | PickUp
        return next((place for place, entry in enumerate(self.entries) if isinstance(entry, kinds)), None)

    @property
    def play(self) -> Play | PlayAnyway | PickUp | None:
        """The entry whose cards can be rewritten."""
        entry = None if self._place is None else self.entries[self._place]
        seen = isinstance(entry, Play | PlayAnyway | PickUp) and entry.cards and UNSEEN not in entry.cards
        return entry if seen else None  # type: ignore[return-value]

    @property
    def cards(self) -> Cards:
        """The play's cards, with those thrown in after it."""
        thrown = (card for entry in self.entries if isinstance(entry, ThrowIn) for card in entry.cards)
        return (*self.play.cards, *thrown) if self.play else ()

    def stands(self, command: Enter) -> bool:
        return not any(ruled.ruling.refusal for ruled in rule_on(self.before, command.entries))

    def with_cards(self, cards: Cards) -> Enter:
        assert self.play is not None
        return Enter((*self.entries[: self._place], replace(self.play, cards=cards)), self.replacing)

    def times(self, count: int) -> Enter:
        return self.with_cards((self.cards + (Card(self.cards[-1].rank),) * count)[:count])

    def plus(self, card: Card) -> Enter:
        """A larger set or a throw-in, whichever the referee accepts."""
        assert self.play is not None
        larger = self.with_cards((*self.cards, card))
        last = self.entries[-1]
        ways = [larger, Enter((*self.entries, ThrowIn(self.play.seat, (card,))), self.replacing)]
        if isinstance(last, ThrowIn):
            ways.append(Enter((*self.entries[:-1], replace(last, cards=(*last.cards, card))), self.replacing))
        return next((way for way in ways if self.stands(way)), larger)

    def run_to(self, end: Card) -> Enter:
        start = min(self.cards)
        low, high = sorted((start, end))
        between = (Card(rank) for rank in range(low.rank + 1, high.rank))
        return self.with_cards((low, *between, high) if low.rank != high.rank else (start,))

    def with_joker_as(self, rank: int) -> Enter:
        """A run in which the card of this rank was a wild joker, or which such a joker extends."""
        others = (card for card in self.cards if card.rank != rank)
        return self.with_cards(tuple(sorted((*others, Card(rank, wild=True)))))

    @property
    def is_run(self) -> bool:
        return bool(self.cards) and not is_set(self.cards)

    def overruled(self) -> Enter:
        """The same tap, taken as true whatever the referee thinks. Counts cannot be trusted after it."""
        moves = [entry for entry in self.entries if isinstance(entry, Move | PlayAnyway)]
        move = moves[0]
        if self._turned_a_misfit(move):
            return Enter((StopCounting(), replace(move, cards=(UNSEEN,))), self.replacing)
        uncounted = self.uncounted()
        if self.stands(uncounted):
            return uncounted
        if isinstance(move, PickUp) or UNSEEN in move.cards:
            return Enter((*doubt(self.before), PickUpAnyway(move.seat)), self.replacing)
        return Enter((PlayAnyway(move.seat, self.cards or move.cards),), self.replacing)

    def uncounted(self) -> Enter:
        return Enter((*doubt(self.before), *self.entries), self.replacing)

    def as_failed_blind(self) -> Enter | None:
        """Uncounted, one card that does not fit may have been turned blind."""
        play, *others = self.entries
        if self.before.counting or others or not (isinstance(play, Play) and len(play.cards) == 1):
            return None
        blind = Enter((Play(play.seat, (UNSEEN,)),), self.replacing)
        return blind if judge(self.before, play).reason in ("too_low", "too_high") else None

    def is_out_of_turn(self, play: Play) -> bool:
        return play.seat != self.before.turn and judge(self.before, play).reason == "out_of_turn"

    def _turned_a_misfit(self, move: Move | PlayAnyway) -> bool:
        table = self.before
        turned = isinstance(move, Chance) or (isinstance(move, Play) and table.zone(move.seat) == "face_down")
        single = turned and move.seat == table.turn and len(move.cards) == 1
        return single and bool(misfit(table.rules, table.pile, move.cards[0]))


def doubt(table: Table) -> tuple[Entry, ...]:
    """What goes before a repair: a slip has been seen, so the counts are no longer trusted."""
    return (StopCounting(),) if table.counting else ()
