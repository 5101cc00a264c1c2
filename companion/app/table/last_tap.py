"""The last tap, and the commands by which chips rewrite it. The referee rules on each afresh."""

from dataclasses import replace
from typing import NamedTuple

from companion.app.session.commands import Enter
from companion.referee import (
    Agreed,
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
)
from companion.referee.amending import RuleChange, amended
from companion.referee.cards import RANKS, UNSEEN, Card, Cards
from companion.referee.effects import effects_of
from companion.referee.entries import Laid, Move
from companion.referee.fit import facing, is_set
from companion.referee.judge import rule_on
from companion.referee.rulings import Ruling
from companion.scores.replay import is_catch_up


class LastTap(NamedTuple):
    """The last step, or a tap that was refused. `before` is the table on which its `entries` were made.

    `lead` is what the same step holds ahead of them, such as an agreed rule, from the table `start`.
    Every rewrite keeps it. `replacing` and `retells` are as in the command Enter.
    """

    before: Table
    entries: tuple[Entry, ...]
    replacing: int
    retells: int
    start: Table
    lead: tuple[Entry, ...]

    @classmethod
    def of(cls, start: Table, step: Enter) -> "LastTap":
        entries, turns = step.entries, Play | PlayAnyway | Chance | PickUp | PickUpAnyway
        plays = [place for place, entry in enumerate(entries) if isinstance(entry, turns)]
        agreed = [place + 1 for place, entry in enumerate(entries) if isinstance(entry, Agreed)]
        split = max([0, *plays[1:], *agreed])
        before = rule_on(start, entries[:split])[-1].ruling.table if split else start
        return cls(before, entries[split:], step.replacing, step.retells, start, entries[:split])

    @property
    def reach(self) -> int:
        """How many steps back it begins."""
        return self.replacing + self.retells

    def enter(self, *entries: Entry) -> Enter:
        """The command that puts these entries in its place."""
        return Enter((*self.lead, *entries), self.replacing, self.retells)

    def after(self, earlier: "LastTap") -> "LastTap":
        """This tap and the one before it as one, which leaves that one for Undo to bring back."""
        entries = (*earlier.entries, *self.lead, *self.entries)
        return earlier._replace(entries=entries, replacing=self.replacing, retells=self.retells + 1)

    @property
    def laid(self) -> Play | Chance | ThrowIn | PlayAnyway | None:
        """The first entry in which seen cards were laid."""
        found = (one for one in self.entries if isinstance(one, Laid) and UNSEEN not in one.cards)
        return None if is_catch_up(self.entries) else next(found, None)

    @property
    def calls(self) -> tuple[str, ...]:
        """The words that can be called with those cards."""
        laid = self.laid
        return effects_of(self.before.rules).calls(max(laid.cards).rank) if laid else ()

    def with_call(self, word: str) -> Enter:
        assert self.laid is not None
        place, entries = self.entries.index(self.laid), list(self.entries)
        entries[place] = replace(self.laid, called=word)
        return self.enter(*entries)

    def given_to(self, seat: int) -> Enter:
        *earlier, laid = self.entries
        assert isinstance(laid, Laid)
        return self.enter(*earlier, replace(laid, to=seat))

    @property
    def _place(self) -> int | None:
        kinds = Play | PlayAnyway | PickUp
        if is_catch_up(self.entries):
            return None
        return next((place for place, entry in enumerate(self.entries) if isinstance(entry, kinds)), None)

    @property
    def play(self) -> Play | PlayAnyway | PickUp | None:
        """The entry whose cards can be rewritten."""
        entry = None if (place := self._place) is None else self.entries[place]
        seen = isinstance(entry, Play | PlayAnyway | PickUp) and entry.cards and UNSEEN not in entry.cards
        return entry if seen else None  # type: ignore[return-value]

    @property
    def cards(self) -> Cards:
        """The play's cards, with those thrown in after it."""
        thrown = (card for entry in self.entries if isinstance(entry, ThrowIn) for card in entry.cards)
        return (*play.cards, *thrown) if (play := self.play) else ()

    def stands(self, command: Enter) -> bool:
        return not any(ruled.ruling.refusal for ruled in rule_on(self.start, command.entries))

    @property
    def ruling(self) -> Ruling:
        """The first refusal among its entries, or else the last ruling."""
        rulings = [one.ruling for one in rule_on(self.before, self.entries)]
        return next((ruling for ruling in rulings if ruling.refusal), rulings[-1])

    @property
    def is_beyond_rules(self) -> bool:
        """Whether it is refused for something that no house rule could allow, such as a fifth 10."""
        refusal = self.ruling.refusal
        if refusal is None:
            return False
        return refusal.reason in ("not_held", "round_over") or refusal.detail == "not_blind"

    def with_cards(self, cards: Cards) -> Enter:
        assert self.play is not None
        play = replace(self.play, cards=cards)
        if isinstance(play, Laid) and play.called not in effects_of(self.before.rules).calls(max(cards).rank):
            play = replace(play, called="")
        return self.enter(*self.entries[: self._place], play)

    def times(self, count: int) -> Enter:
        return self.with_cards((self.cards + (Card(self.cards[-1].rank),) * count)[:count])

    def plus(self, card: Card) -> Enter:
        """A larger set or a throw-in, whichever the referee accepts."""
        assert self.play is not None
        larger = self.with_cards((*self.cards, card))
        last = self.entries[-1]
        ways = [larger, self.enter(*self.entries, ThrowIn(self.play.seat, (card,)))]
        if isinstance(last, ThrowIn):
            ways.append(self.enter(*self.entries[:-1], replace(last, cards=(*last.cards, card))))
        return next((way for way in ways if self.stands(way)), larger)

    def run_to(self, end: Card) -> Enter:
        """A lower end starts the run, unless it is nearer round the ace, which the referee refuses."""
        start = self.cards[0]
        if 0 < start.rank - end.rank < len(RANKS) / 2:
            start, end = end, start
        onward = (RANKS * 2)[RANKS.index(start.rank) :]
        between = map(Card, onward[1 : onward.index(end.rank)])
        return self.with_cards((start, *between, end) if start.rank != end.rank else (start,))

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
            return self.enter(StopCounting(), type(move)(move.seat, (UNSEEN,)))
        uncounted = self.uncounted()
        if self.stands(uncounted):
            return uncounted
        if isinstance(move, PickUp) or UNSEEN in move.cards:
            return self.enter(*stop_counting(self.before), PickUpAnyway(move.seat))
        return self.enter(PlayAnyway(move.seat, self.cards or move.cards, move.called))

    def uncounted(self) -> Enter:
        return self.enter(*stop_counting(self.before), *self.entries)

    def as_failed_blind(self) -> Enter | None:
        """Uncounted, one card that does not fit may have been turned blind."""
        play, *others = self.entries
        if self.before.counting or others or not (isinstance(play, Play) and len(play.cards) == 1):
            return None
        blind = self.enter(Play(play.seat, (UNSEEN,)))
        return blind if judge(self.before, play).reason in ("too_low", "too_high", "twist") else None

    def is_out_of_turn(self, play: Play) -> bool:
        return play.seat != self.before.turn and judge(self.before, play).reason == "out_of_turn"

    def _turned_a_misfit(self, move: Move | PlayAnyway) -> bool:
        table = self.before
        turned = isinstance(move, Chance) or (isinstance(move, Play) and table.zone(move.seat) == "face_down")
        single = turned and move.seat == table.turn and len(move.cards) == 1
        return single and bool(facing(table, move.seat).refusal(move.cards, seen=False))


def agreeing(table: Table, changes: tuple[RuleChange, ...]) -> tuple[Entry, ...]:
    """The entries that change the rules. Jokers that were not dealt for cannot be counted."""
    new_jokers = amended(table.rules, changes).jokers and not table.rules.jokers
    return (*stop_counting(table), Agreed(changes)) if new_jokers else (Agreed(changes),)


def stop_counting(table: Table) -> tuple[Entry, ...]:
    """The entry that goes before a repair, if cards are being counted. After a slip the counts are wrong."""
    return (StopCounting(),) if table.counting else ()
