"""Each sentence of the rule sheet is read as a player would read it, and tried on the referee."""

import re
from contextlib import suppress
from functools import cache, cached_property
from random import Random

import pytest

from companion.referee import (
    PRESETS,
    Card,
    Chance,
    Out,
    PickUp,
    Play,
    RulesError,
    SetPile,
    Table,
    ThrowIn,
    judge,
    new_table,
    read_rules,
)
from companion.referee.cards import JOKER, RANKS
from companion.referee.rules import OPTIONS, choices
from companion.referee.table import Holding
from companion.referee.text.cards import read_rank
from companion.referee.text.typed_rules import read_typed_rules
from companion.scores import Agreement, Result, Score, Seat, Seating, standings
from companion.wording.rules.effects import twist_words
from companion.wording.rules.own_rules import EXCEPTION
from companion.wording.rules.sheet import rule_sheet
from companion.wording.translator import ENGLISH
from tests.support.random_rules import random_rules, random_twist

NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_CARD = r"an? (?:\d+|jack|queen|king|ace|joker)"
_PLURAL = r"(?:\d+|jack|queen|king|ace|joker)s"
_SLOTS = {
    "CARDS": rf"({_CARD}(?:(?:, | or ){_CARD})*)",
    "CARD": f"({_CARD})",
    "PLURALS": rf"({_PLURAL}(?:(?:, | or | and ){_PLURAL})*)",
    "PLURAL": f"({_PLURAL})",
    "NUMBER": f"(\\d+|{'|'.join(NUMBERS)})",
}


class Trial:
    """Ann, in seat 0 of four, is on turn with cards to spare."""

    def __init__(self, rules):
        self.rules, self._with_spare_cards = rules, rules.changed(decks=3)
        self.fits = lambda pile, rank: self._fits(tuple(pile), rank)
        self._fits = cache(lambda pile, rank: self.lay(pile, rank).verdict == "ok")
        clear = rules.ranks("invisible")
        self.solid = [rank for rank in RANKS if rank not in (*clear, *rules.ranks("burn"))]
        self.ordinary = [rank for rank in RANKS if not rules.powers(rank)]
        self.free = [*rules.ranks("reset"), *clear, *rules.ranks("anytime"), *rules.ranks("burn")]

    def is_made_low(self, rank):
        return any(one.follow == "down" and rank in (one.cards or [rank]) for one in self.rules.twists)

    def table(self, pile=(), holding=None, players=4):
        holdings = (holding or Holding(hand=9), *[Holding()] * (players - 1))
        return Table(self._with_spare_cards, holdings, 0 if holding else 30, 0, tuple(map(Card, pile)))

    def lay(self, pile, *ranks, **table):
        return judge(self.table(pile, **table), Play(0, tuple(map(Card, ranks))))

    @cached_property
    def tops(self):
        """For each card that can lie alone on the pile, the table once it has been played there."""
        after = {rank: self.lay((), rank).table for rank in (*RANKS, 15)}
        return {rank: table._replace(turn=1, chooser=None) for rank, table in after.items() if table.pile}

    @property
    def plain(self):
        return [rank for rank in self.ordinary if rank in self.tops]

    def goes(self, top, rank, count=1):
        table = self.tops[top].with_holding(1, Holding(hand=9))
        return judge(table, Play(1, (Card(rank),) * count)).verdict == "ok"

    def reach(self, rank):
        """On how many cards it goes."""
        return sum(self.goes(top, rank) for top in self.tops)

    def answers(self, top):
        """How many cards go on it."""
        return sum(self.goes(top, rank) for rank in (*RANKS, 15))

    def next(self, *ranks, players=4):
        return self.lay((), *ranks, players=players).table.next

    def on_anything(self, rank):
        return all(self.fits([top], rank) for top in RANKS)

    def sees_through(self, rank):
        return all(
            self.fits([top, rank], one) == self.fits([top], one) for top in self.solid for one in RANKS
        )

    def after_low(self, low, fits, above=()):
        return all(self.fits([low, *above], rank) == fits(rank) for rank in RANKS if rank not in self.free)

    def after(self, top, named, fits):
        """Whether what follows a card is as `fits` says of the rank that is named, or else of a 2 beneath."""
        table = self.lay([] if named else [2], top).table._replace(turn=1, chooser=None)
        bound = (rank for rank in RANKS if rank not in (*self.free, *self.rules.ranks("from_above")))
        taken = {rank: judge(table, Play(1, (Card(rank),))).verdict == "ok" for rank in bound}
        return all(taken[rank] == fits(rank, named[0] if named else 2) for rank in taken)

    def fours(self, between=()):
        """Whether the fourth card burned, for each rank of which it could be laid."""
        ranks = [rank for rank in RANKS if rank not in (*between, *self.rules.ranks("burn"))]
        rulings = [self.lay([rank] * 3 + [*between], rank) for rank in ranks]
        return [ruling.burn == "four" for ruling in rulings if ruling.verdict == "ok"]

    def burn(self):
        rulings = [self.lay((), *cards) for cards in (self.solid[:1] * 4, [15], *([one] for one in RANKS))]
        return next(ruling for ruling in rulings if ruling.burn)

    def snap(self, rank, holding=None):
        table = self.table([rank] * 3, holding)._replace(turn=1)
        return judge(table, Play(0, (Card(rank),))).burn == "four"

    def may_pick_up(self, holding):
        named = (Card(5),) if self.rules.pickup_takes_face_up and not holding.hand and holding.face_up else ()
        return not judge(self.table([5], holding), PickUp(0, named)).refusal

    def run(self, length, top=None):
        starts = [top - length + 1] if top else range(2, 16 - length)
        return [self.lay((), *range(start, start + length)) for start in starts if start >= 2]

    def hand_after_last_card(self):
        table = self.table().with_holding(0, Holding(hand=1))
        return judge(table, Play(0, (Card(5),))).table.holdings[0].hand

    def decks(self, players):
        return self.rules.cards_for(players) // 52

    def after_rounds(self, count, result=None):
        """The standings, when d deals first, b wins every round and c loses it."""
        seating = Seating(seats=tuple(Seat(player=name, name=name) for name in "abcd"))
        result = result or Result(loser="c", winner="b", order=("b", "d", "a"))
        rounds = (Score(round=str(number), result=result) for number in range(count))
        return standings([seating, Agreement(rules=self.rules), *rounds])

    def new(self):
        return new_table(self.rules, 2)


ADVICE = None
BLIND = Holding(0, 0, 2)
FACE_UP = Holding(0, 3, 3)


ABOUT_THE_PILE = (
    "equal_fits",
    "bound",
    "four_burns",
    "four_across_turns",
    "four_fits",
    *("tip_swap", "tip_low", "tip_sets", "tip_keep", "tip_high"),
    "sequences",
)


def _above(r, rank):
    return [top for top in r.solid if top > rank]


def _holder(r):
    return Holding(remembered=tuple(rank for rank in RANKS if r.fits([5], rank))[:1])


def _throw_in(r):
    first = Play(0, (Card(r.solid[0]),))
    table = judge(r.table().with_holding(0, Holding(hand=1)), first).table
    return not judge(table, ThrowIn(0, first.cards)).refusal


def _decks_by_size(r, words):
    steps = [
        (int(decks), int(most or 11))
        for decks, most in re.findall(r"(\d) decks? for (?:up to (\d+))?", words)
    ]
    return all(
        r.decks(players) == next(d for d, most in steps if players <= most) for players in range(2, 12)
    )


CLAIMS = {
    "CARD goes on anything": lambda r, c: r.on_anything(c),
    "CARD can be followed by any card": lambda r, c: all(r.fits([c], one) for one in RANKS),
    "CARD burns the pile": lambda r, c: r.lay((), c).burn == "card",
    "CARD lets you play again": lambda r, c: r.next(c) == 0 and r.lay((), c).table.pile,
    "CARD can go on a card that asks for a lower one": lambda r, c: all(
        r.fits([top], c) for top in r.rules.ranks("low")
    ),
    "After CARD, you play again": lambda r, c: r.next(c) == 0 and r.lay((), c).table.pile,
    "After CARD, the turn passes": lambda r, c: r.next(c) == 1,
    "CARD can go on a higher card": lambda r, c: all(r.fits([top], c) for top in _above(r, c)),
    "CARD cannot go on a higher card": lambda r, c: not any(r.fits([top], c) for top in _above(r, c)),
    "CARD cannot go on a higher card, except on CARDS": lambda r, c, tops: (
        [top for top in _above(r, c) if r.fits([top], c)] == tops
    ),
    "CARD must be followed by CARD or lower": lambda r, c, _: r.after_low(c, lambda rank: rank <= c),
    "CARD must be followed by a card lower than CARD": lambda r, c, _: r.after_low(c, lambda rank: rank < c),
    "CARDS cannot go on CARD": lambda r, cards, top: not any(r.fits([top], one) for one in cards),
    r"CARD is invisible \(the card beneath counts\)": lambda r, c: r.sees_through(c),
    "With nothing beneath it, any card goes on CARD": lambda r, c: all(r.fits([c], one) for one in RANKS),
    "With nothing beneath it, CARD must be beaten like an ordinary card": lambda r, c: all(
        r.fits([c], one) == (one > c) for one in r.ordinary
    ),
    "CARD skips the next player": lambda r, c: r.next(c) == 2,
    r"CARD skips one player \(even as a pair\)": lambda r, c: r.next(c) == r.next(c, c) == 2,
    "Whoever is given the pile misses their turn": lambda r: r.next(15) == 2,
    "CARD changes the direction": lambda r, c: r.next(c) == 3,
    "CARD lets you choose who plays next": lambda r, c: r.lay((), c).table.chooser == 0,
    "CARD goes on higher cards instead of lower ones": lambda r, c: all(
        r.fits([top], c) == (top > c) for top in r.ordinary
    ),
    "Two PLURAL skip two players": lambda r, c: r.next(c, c) == 3,
    "Several PLURAL skip only one player": lambda r, c: r.next(c, c) == r.next(c, c, c) == 2,
    "PLURALS must fit like any other card": lambda r, cards: all(
        r.fits([top], c) == (c > top) for c in cards for top in r.ordinary
    ),
    "A joker is any card you name, until it is picked up": lambda r: (
        not judge(r.table(), Play(0, (Card(5, True),))).refusal
    ),
    "A joker is the highest card, above the ace": lambda r: (
        not any(r.fits([15], one) for one in r.ordinary)
        # A card that a twist makes low keeps the joker off, as it does an ace.
        and all(r.fits([one], 15) or r.is_made_low(one) for one in r.ordinary)
    ),
    r"A joker gives the pile to the next player \(and is put aside\)": lambda r: (
        (r.lay([5], 15).table.burned, r.lay([5], 15).table.holdings[1].hand) == ((15,), 4)
    ),
    "Keep two jokers in each deck": lambda r: r.rules.cards_for(2) % 54 == 0,
    "Take the jokers out": lambda r: not r.fits((), 15),
    "Use one deck for up to five players, and two for more": lambda r: (
        [r.decks(n) for n in (2, 5, 6, 11)] == [1, 1, 2, 2]
    ),
    r"Use (\d decks? for .*)": _decks_by_size,
    "Use NUMBER decks?": lambda r, n: r.decks(2) == r.decks(11) == n,
    "Deal each player a hand of NUMBER cards?": lambda r, n: r.new().holdings[0].hand == n,
    "Each also gets NUMBER blind cards? face down, with NUMBER cards? face up on top": lambda r, *both: (
        r.new().holdings[0].counts[1:] == both
    ),
    "No cards are dealt to the table": lambda r: r.new().holdings[0].counts[1:] == (0, 0),
    "The rest is the draw pile": lambda r: (
        r.new().draw + 2 * sum(r.new().holdings[0].counts) == r.rules.cards_for(2)
    ),
    "Turn up the top card of the draw pile to start the pile": lambda r: (
        judge(r.new(), SetPile((Card(5),))).table.draw == r.new().draw - 1
    ),
    "The first player plays on it, and it does not change who that is": lambda r: (
        {judge(r.new(), SetPile((Card(c),))).table.turn for c in RANKS} == {r.new().turn}
    ),
    "If it is CARDS, turn another on top of it": lambda r, cards: (
        cards == [c for c in (*RANKS, 15) if r.lay((), c).burn or r.lay((), c).gift]
    ),
    "The lowest card in hand starts: CARD, or else the next rank up": lambda r, c: (
        r.new().turn is None and c == min(set(RANKS) - {*r.free})
    ),
    "The player on the dealer’s left starts": lambda r: r.new().turn == 0,
    "That card is laid first": lambda r: not r.new().awaits_card,
    "Take turns, starting clockwise": lambda r: all(r.next(c) == 1 for c in r.ordinary),
    "Lay one card, or several of one rank": lambda r: not r.lay((), 5, 5).refusal and r.lay((), 5, 7).refusal,
    "Any card goes on an empty pile": lambda r: all(r.fits((), c) for c in RANKS),
    "If you cannot play, pick up the whole pile into your hand": lambda r: (
        judge(r.table([5, 6]), PickUp(0)).table.holdings[0].hand == 11
    ),
    "After a pick-up, the next player starts the new pile": lambda r: (
        judge(r.table([5]), PickUp(0)).table.next == 1
    ),
    "Whoever picks up starts the new pile": lambda r: judge(r.table([5]), PickUp(0)).table.next == 0,
    "After a pick-up, the player before starts the new pile": lambda r: (
        judge(r.table([5]), PickUp(0)).table.next == 3
    ),
    "A run stops at the ace": lambda r: r.lay((), 12, 13, 14, 2).reason == "not_a_set",
    "You decide who starts, at random or in your own way": lambda r: r.new().turn is None,
    "A round ends as soon as one player is out": lambda r: judge(r.table(), Out(0)).table.over,
    "An ordinary card must be equal to or higher than the top of the pile": lambda r: all(
        r.fits([top], c) == (c >= top) for c in r.ordinary for top in r.ordinary
    ),
    "An ordinary card must be higher than the top of the pile": lambda r: all(
        r.fits([top], c) == (c > top) for c in r.ordinary for top in r.ordinary
    ),
    "Equal won’t do": lambda r: not any(r.fits([c], c) for c in r.ordinary),
    "You may lay a run of NUMBER or more ranks in a row, if its lowest card fits": lambda r, n: (
        not any(one.refusal for one in r.run(n)) and all(one.refusal for one in r.run(n - 1))
    ),
    "After laying, draw until you hold NUMBER cards?, while the draw pile lasts": lambda r, n: (
        r.hand_after_last_card() == n
    ),
    "If you draw the rank you just laid, you may throw it in before the next player moves": _throw_in,
    "Instead of playing, you may chance the top card of the draw pile": lambda r: (
        not judge(r.table(), Chance(0, (Card(5),))).refusal
    ),
    "If it doesn’t fit, take it and the pile": lambda r: (
        r.lay([5], 0, holding=BLIND).table.holdings[0].hand == 2
    ),
    "You may pick up the pile even when you could play": lambda r: r.may_pick_up(_holder(r)),
    "You may not pick up if you can play": lambda r: not r.may_pick_up(_holder(r)),
    "You may not pick up if you can play, or instead of trying a blind card": lambda r: (
        not (r.may_pick_up(_holder(r)) or r.may_pick_up(BLIND))
    ),
    "You may go out on any card that fits": lambda r: all(
        r.lay((), c, holding=Holding(1, 0, 0)).table.out for c in RANKS
    ),
    "Nobody may go out on CARDS: whoever tries takes it back, with the pile": lambda r, cards: (
        cards == [c for c in RANKS if r.lay((), c, holding=Holding(1, 0, 0)).table.holdings[0].hand]
    ),
    "A burned pile is put aside for the rest of the round": lambda r: r.burn().table.burned,
    "Four of a kind on top burns the pile": lambda r: all(r.fours()) and r.lay((), *r.solid[:1] * 4).burn,
    "Four of a kind laid in one play burns the pile": lambda r: r.lay((), *r.solid[:1] * 4).burn,
    "Four of a kind may come from several players": lambda r: all(r.fours()),
    "Cards from different turns never add up to four of a kind": lambda r: not any(r.fours()),
    "CARDS in between breaks four of a kind": lambda r, cards: not any(any(r.fours([c])) for c in cards),
    "CARDS in between does not break four of a kind": lambda r, cards: all(all(r.fours([c])) for c in cards),
    "Anyone may complete four of a kind out of turn": lambda r: r.snap(r.solid[0]),
    "Anyone may complete four of a kind out of turn, but not with a blind card": lambda r: (
        r.snap(r.solid[0]) and not r.snap(r.solid[0], BLIND)
    ),
    "Such cards always fit": lambda r: all(r.fits([c] * 3, c) for c in RANKS),
    "Whoever burns the pile plays again": lambda r: r.burn().table.next == 0,
    "After a burn, the next player starts the new pile": lambda r: r.burn().table.next == 1,
    "When your hand and the draw pile are both empty, play your face-up cards": lambda r: (
        r.lay((), 5, holding=FACE_UP).table.holdings[0].face_up == 2
    ),
    "When your face-up cards are gone too, turn over one blind card as your play": lambda r: (
        r.lay((), 5, 5, holding=BLIND).reason == "too_many"
    ),
    "After picking up, play out your hand before you go back to the table cards": lambda r: (
        r.lay((), 5, holding=Holding(hand=2)).table.holdings[0].counts == (1, 3, 3)
    ),
    "Face-up cards of one rank may be laid together": lambda r: not r.lay((), 5, 5, holding=FACE_UP).refusal,
    "Face-up cards are laid one at a time": lambda r: r.lay((), 5, 5, holding=FACE_UP).refusal,
    "Once the draw pile is gone, matching face-up cards may join your last hand cards": lambda r: (
        not r.lay((), 5, 5, holding=Holding(hand=1)).refusal
    ),
    "If you pick up on your face-up cards, take one of them too, or several of one rank": lambda r: (
        r.may_pick_up(FACE_UP) and judge(r.table([5], FACE_UP), PickUp(0)).refusal
    ),
    "Four of a kind laid all at once must still fit": lambda r: all(
        r.fits([top], c) == (not r.lay([top], c, c, c, c).refusal) for top in r.solid for c in RANKS
    ),
    "Four of a kind laid on another rank must still fit": lambda r: all(
        r.fits([top], c) == (not r.lay([top], c, c, c, c).refusal)
        for top in r.solid
        for c in RANKS
        if c != top
    ),
    "Three PLURAL and CARD are not four of a kind: .* beneath": lambda r, c, clear: (
        not r.lay([c] * 3, clear).burn
    ),
    "When special cards make four of a kind, they burn and do nothing else": lambda r: (
        {(one.table.next, one.table.clockwise) for one in (r.lay((), c, c, c, c) for c in RANKS)}
        == {(r.burn().table.next, True)}
    ),
    "With CARD on CARD, the next player must still go low": lambda r, clear, low: r.after_low(
        low, lambda rank: r.fits([low], rank), [clear]
    ),
    "A card that goes on anything goes on CARD too, even CARD": lambda r, low, c: (
        c > low and r.fits([low], c)
    ),
    "CARD on CARD skips nobody": lambda r, clear, skip: r.lay([skip], clear).table.next == 1,
    "Between two players, any number of PLURAL gives you another turn": lambda r, c: (
        r.next(c, players=2) == r.next(c, c, players=2) == 0
    ),
    "Between two players, CARD gives you another turn, but two PLURAL pass the turn on": lambda r, c, _: (
        (r.next(c, players=2), r.next(c, c, players=2)) == (0, 1)
    ),
    "Two PLURAL laid together cancel out": lambda r, c: r.next(c, c) == 1,
    "Two PLURAL laid together give one extra play, not two": lambda r, c: (
        [event.kind for event in r.lay((), c, c).events] == ["again"]
    ),
    "In a run, only the top card’s power acts": lambda r: all(
        one.burn or one.table.next == r.next(top) for top in RANKS for one in r.run(4, top)
    ),
    "But CARDS anywhere in a run burns the pile": lambda r, cards: all(
        bool(one.burn) == any(top - 4 < c <= top for c in cards) for top in RANKS for one in r.run(4, top)
    ),
    "Put your strong cards face up, such as PLURALS": lambda r, cards: (
        r.rules.swap
        and r.new().holdings[0].face_up
        and all(r.reach(c) >= r.reach(one) for c in cards for one in r.plain)
    ),
    "Shed your lowest ordinary cards first: they are the hardest to play": lambda r: (
        r.reach(r.plain[0]) == min(map(r.reach, r.plain)) < r.reach(r.plain[-1])
    ),
    "Lay cards of one rank together, to be rid of them in one turn": lambda r: all(
        r.goes(top, c, count) for top in r.tops for c in RANKS if r.goes(top, c) for count in (2, 3, 4)
    ),
    "Keep PLURALS for when nothing else fits": lambda r, cards: all(r.reach(c) == len(r.tops) for c in cards),
    "Early on, take a small pile rather than spend a strong card on it": lambda r: r.may_pick_up(_holder(r)),
    "Lay high when the next player is nearly out: nothing is harder to follow than CARD": lambda r, c: (
        c == r.plain[-1] and r.answers(c) == min(map(r.answers, r.tops)) < r.answers(r.plain[0])
    ),
    "Don’t be left with only PLURALS": lambda r, cards: all(
        r.lay((), c, holding=Holding(1, 0, 0)).reason == "no_finish" for c in cards
    ),
    "The loser of a round gets a point": lambda r: (
        r.after_rounds(1).points == {"a": 0, "b": 0, "c": 1, "d": 0}
    ),
    "The winner of a round gets a point": lambda r: (
        r.after_rounds(1).points == {"a": 0, "b": 1, "c": 0, "d": 0}
    ),
    "You get a point for each player who went out before you": lambda r: (
        r.after_rounds(1).points == {"a": 2, "b": 0, "c": 3, "d": 1}
    ),
    "Points are bad": lambda r: r.after_rounds(1).ranked()[-1][1] == "c",
    "Points are good": lambda r: r.after_rounds(1).ranked()[0][1] == "b",
    "The first to win a round wins the session": lambda r: r.after_rounds(1).champion == "b",
    "The first to win NUMBER rounds wins the session": lambda r, n: (
        (r.after_rounds(n - 1).over, r.after_rounds(n).champion) == (False, "b")
    ),
    "When someone reaches NUMBER points?, whoever has most loses the session": lambda r, n: (
        (r.after_rounds((n - 1) // 3).over, r.after_rounds((n + 2) // 3).loser) == (False, "c")
    ),
    "The winner deals the next round": lambda r: r.after_rounds(1).next_dealer == "b",
    "If there is none, the deal moves one seat to the left": lambda r: (
        r.after_rounds(1, Result(winner="b")).next_dealer == "a"
    ),
    "The first to lose a round loses the session": lambda r: r.after_rounds(1).loser == "c",
    "The first to lose NUMBER rounds loses the session": lambda r, n: (
        (r.after_rounds(n - 1).over, r.after_rounds(n).loser) == (False, "c")
    ),
    "The session goes on until you stop": lambda r: not r.after_rounds(120).over,
    "The loser deals the next round": lambda r: r.after_rounds(1).next_dealer == "c",
    "The deal moves one seat to the left each round": lambda r: (
        [r.after_rounds(n).next_dealer for n in range(3)] == ["d", "a", "b"]
    ),
    # Neither the referee nor the standings see these.
    "Get rid of all your cards .*|The first player out wins the round.*|In a tie, .*": ADVICE,
    "From low to high: .*|Suits never matter": ADVICE,
    "Nobody looks at the blind cards|Before play begins, .*|Nobody swaps .*|Turn your blind cards .*": ADVICE,
}


def _fact(slot, words):
    if slot == "NUMBER":
        return int(words) if words.isdigit() else NUMBERS.index(words)
    if slot not in _SLOTS:
        return words
    names = [
        word.removesuffix("s") for word in re.findall(r"\w+", words) if word not in ("a", "an", "or", "and")
    ]
    ranks = [JOKER.rank if name == "joker" else read_rank(name) for name in names]
    return ranks if slot.endswith("S") else ranks[0]


@cache
def _pattern(template):
    slots = re.findall(rf"{'|'.join(_SLOTS)}|\((?!\?)", template)
    return slots, re.sub("|".join(_SLOTS), lambda slot: _SLOTS[slot[0]], template)


@cache
def sayings(text):
    """Its sentences, with one for each thing that a card is said to do."""
    does = "can be|can go|burns|is invisible|skips|changes|gives the pile"
    for sentence in text.removesuffix(".").split(". "):
        card = re.match(f"{_CARD} (?=goes on anything|can go on a|is invisible)", sentence, re.IGNORECASE)
        first, *more = re.split(f"(?:,| and) (?={does})", sentence) if card else [sentence]
        yield from (first, *(card[0] + one for one in more))


def claim_in(sentence):
    """The check that goes with a sentence, and the facts that the sentence gives it."""
    for template, check in CLAIMS.items():
        slots, pattern = _pattern(template)
        if found := re.fullmatch(pattern, sentence[0].lower() + sentence[1:]) or re.fullmatch(
            pattern, sentence
        ):
            return template, check, list(map(_fact, slots, found.groups()))
    raise AssertionError(f"The sheet says “{sentence}”. Add to CLAIMS what that means for the referee.")


def check_sheet(rules):
    trial = Trial(rules)
    text = " ".join(point.text for section in rule_sheet(ENGLISH, rules) for point in section.points)
    for sentence in sayings(text):
        template, check, facts = claim_in(sentence)
        assert check is ADVICE or check(trial, *facts), (sentence, rules)
        yield template


def each_answer():
    """Classic with each answer of each option that has few, so that chance leaves none of them out."""
    for option in (option for option in OPTIONS if len(choices(option)) < 9):
        for value in choices(option):
            with suppress(RulesError):
                yield PRESETS["classic"].changed(**{option: value})


def test_every_claim_on_any_sheet_is_what_the_referee_does():
    ends = [read_rules(f"points_to_lose={end}") for end in (1, "off", "1, scoring=wins, round_ends=first")]
    some = [*PRESETS.values(), *ends, *each_answer(), *(random_rules(Random(seed))[0] for seed in range(30))]
    assert {template for rules in some for template in check_sheet(rules)} == set(CLAIMS)


def test_under_twists_a_sentence_is_still_true_or_says_that_there_are_exceptions():
    kept = excepted = 0
    for seed in range(40):
        rng = Random(seed)
        plain = rng.choice([*PRESETS.values(), random_rules(rng)[0]])
        rules = plain.changed(twists=tuple(random_twist(rng) for _ in range(rng.randint(1, 3))))
        trial, (own, *sections) = Trial(rules), rule_sheet(ENGLISH, rules)
        assert [one.text for one in own.points[1:]] == [
            twist_words(ENGLISH, rules, one) for one in rules.twists
        ]
        for point in (point for section in sections for point in section.points):
            if point.text.endswith(EXCEPTION):
                excepted += 1
                continue
            for sentence in sayings(point.text):
                _, check, facts = claim_in(sentence)
                # A claim about the deal or the score is tried with a card, which a twist may forbid.
                if check is not ADVICE and (point.cards or point.topic in ABOUT_THE_PILE):
                    kept += 1
                    assert check(trial, *facts), (sentence, rules.twists)
    assert min(kept, excepted) > 100


@pytest.mark.parametrize(
    ("line", "left_out"),
    [
        ("classic", set()),
        ("swap=no", {"tip_swap"}),
        ("table_cards=0", {"tip_swap"}),
        ("norwegian", {"tip_take"}),
        ('twist="cards=3 fits=yes"', {"tip_low"}),
        ('twist="cards=any together=2 fits=no"', {"tip_sets"}),
        ("low=3, low_equal=no", {"tip_high"}),
    ],
)
def test_a_tip_is_left_out_where_the_rules_make_it_untrue(line, left_out):
    given = {point.topic for point in rule_sheet(ENGLISH, read_typed_rules(line))[-1].points}
    assert given == {"tip_swap", "tip_low", "tip_sets", "tip_keep", "tip_take", "tip_high"} - left_out


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("low=J, burn_restricted=yes", "A 10 cannot go on a higher card, except on a jack."),
        ("low=7, low_equal=no", "A 7 must be followed by a card lower than a 7."),
        ("no_finish=2+10+A", "Nobody may go out on a 2, a 10 or an ace"),
        (
            "hand=7, table_cards=4",
            "Use 1 deck for up to 3 players, 2 decks for up to 6 players and 3 decks for more.",
        ),
    ],
)
def test_rules_that_bend_each_other_are_told_so(line, said):
    rules = read_rules(line)
    assert list(check_sheet(rules))
    assert said in " ".join(point.text for section in rule_sheet(ENGLISH, rules) for point in section.points)
