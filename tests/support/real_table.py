"""Players at a table with real cards, who play by the options and the twists without asking the referee."""

from typing import NamedTuple

from companion.referee import Card, Chance, Entry, Leaves, PickUp, Play, SetPile, SetTurn, ThrowIn
from tests.support.real_round import JOKER, RealRound, face, named, ranks_of

UNSEEN = (Card(0),)
MOST_MOVES = 400


class Made(NamedTuple):
    """A move that was really made, and what came of it.

    `fate` is what laid cards did to the pile: burns, stays, self (any failed move), next or chosen.
    """

    entry: Entry
    failed: bool = False
    burn: str | None = None
    fate: str | None = None


class RealTable(RealRound):
    """With `whimsy` 0 everyone sheds their lowest cards; with 1 they make any legal move at all."""

    def __init__(self, rules, players, rng, whimsy=0.0):
        super().__init__(rules, players, rng)
        self.rng, self.whimsy = rng, whimsy
        if rules.starter == "lowest":
            self.turn = min(self.seated, key=lambda seat: min(map(self._worth, self.hands[seat])))
        self._must_turn_a_card = rules.first_card == "turned"

    def moves(self, most=MOST_MOVES):
        """The round move by move. It is cut off at `most`, as some rounds never end."""
        for _ in range(most):
            if self.over:
                return
            latest, self._just_played = self._just_played, None
            between_turns = self._turn_first_card() or self._throw_in(latest) or self._choose()
            out_of_turn = between_turns or self._snap() or self._cut_in()
            yield out_of_turn or self._leave() or self._take_turn(self.turn)

    def _worth(self, rank):
        rules = self.rules
        best = (*named(rules.reset), *named(rules.burn), *named(rules.invisible), *named(rules.anytime))
        return rank + 20 * (rank in best)

    def _whim(self, odds=1.0):
        return self.rng.random() < self.whimsy * odds

    def _call(self, rank):
        """Half of the time, one of the words that go with this rank."""
        words = [one.called for one in self.rules.twists if one.called and rank in (one.cards or [rank])]
        return self.rng.choice(words) if words and self.rng.random() < 0.5 else ""

    def _as(self, rank, faces):
        """Those of some cards that can be laid as this rank."""
        wild = self.rules.jokers == "wild"
        if wild and rank == JOKER:
            return []
        return [Card(rank)] * faces.count(rank) + [Card(rank, True)] * (faces.count(JOKER) * wild)

    def _turn_first_card(self):
        if not self._must_turn_a_card:
            return None
        self._must_turn_a_card, cards = False, []
        while self.stock and (not cards or self._burns(cards[-1].rank)):
            turned = self.stock.pop()
            wild = turned == JOKER and self.rules.jokers == "wild"
            cards.append(Card(self.rng.randint(2, 14), True) if wild else Card(turned))
        self._start_pile(cards)
        return Made(SetPile(tuple(cards)))

    def _choose(self):
        if self.turn is not None:
            return None
        self.turn = self.rng.choice(self.seated)
        return Made(SetTurn(self.turn))

    def _throw_in(self, latest):
        if not (latest and self.rules.throw_in):
            return None
        seat, drawn, step = latest
        cards = self._as(self.pile[-1].rank, drawn)
        if not cards or self._whim(0.2):
            return None
        cards = cards[: 1 if self._whim(0.5) else None]
        laying = self._joined(seat, cards)
        if self._said(laying)["fits"] == "no":
            return None
        return self._make(ThrowIn, seat, cards, laying, step=step)

    def _snap(self):
        if not (self.rules.snap and self.pile):
            return None
        for rank in dict.fromkeys(ranks_of(self.pile[-4:])):
            for seat in self.seated if self._alike(rank, ranks_of(self.pile)) else ():
                cards = self._as(rank, self.hands[seat] or self.ups[seat])[: self._most(seat)]
                if seat != self.turn and cards and self._snaps(cards):
                    laying = self._laying(seat, cards, self._call(rank))
                    if self._allowed(laying, snaps=True):
                        return self._make(Play, seat, cards, laying)
        return None

    def _cut_in(self):
        """Whoever may match the top card out of turn does. On a whim they lay whatever they may."""
        if all(twist.fits != "anyone" for twist in self.rules.twists):
            return None
        for seat in [other for other in self.seated if other != self.turn]:
            plays = [play for play in self._plays(seat) if self._leave_to_lay(play[1]) == "anyone"]
            matching = [play for play in plays if {*play[1].ranks} == {*ranks_of(self.pile[-1:])}]
            if plays and self._whim(0.3):
                return self._make(Play, seat, *self.rng.choice(plays))
            if matching and not self._whim(0.3):
                return self._make(Play, seat, *matching[-1])
        return None

    def _most(self, seat):
        return None if self.hands[seat] or self.rules.face_up_sets else 1

    def _leave(self):
        if not self._whim(0.004):
            return None
        seat = self.rng.choice(self.seated)
        self.hands[seat], self.ups[seat], self.downs[seat] = [], [], []
        self.seated.remove(seat)
        self.turn = self._next(seat) if self.turn == seat else self.turn
        return Made(Leaves(seat))

    def _take_turn(self, seat):
        rules = self.rules
        plays = self._plays(seat)
        if rules.pickup == "free" and self.pile and self._whim(0.03):
            return self._pick_up(seat)
        if not (self.hands[seat] or self.ups[seat]):
            return self._turn_over(Play, seat, self.downs[seat])
        if rules.chance and self.stock and (not plays or self._whim(0.1)):
            return self._turn_over(Chance, seat, self.stock)
        if not plays:
            return self._pick_up(seat)
        if self._whim(0.5):
            return self._make(Play, seat, *self.rng.choice(plays))
        # Cards that a twist sends straight back are the last resort.
        plays = [play for play in plays if self._said(play[1])["pile"] != "self"] or plays
        cards, laying = min(plays, key=lambda play: self._keenness(play[0]))
        if self._worth(cards[0].rank) > JOKER:
            cards, laying = next((play for play in plays if play[0] == cards[:1]), (cards, laying))
        return self._make(Play, seat, cards, laying)

    def _keenness(self, cards):
        return cards[0].wild, self._worth(cards[0].rank), -len(cards)

    def _plays(self, seat):
        """The cards that a player may lay, each with the play that they would be."""
        plays, calls = [], {}
        for cards, snaps in self._sets_and_runs(seat):
            top = cards[-1].rank
            if top not in calls:
                calls[top] = self._call(top)
            # A call that would bar the cards is not made.
            for call in (calls[top], "") if calls[top] else ("",):
                if self._allowed(laying := self._laying(seat, cards, call), snaps):
                    plays.append((cards, laying))
                    break
        return [play for play in plays if len(play[0]) == 1] if self._most(seat) else plays

    def _sets_and_runs(self, seat):
        """All that a player could put down at once, and whether it is a snap."""
        rules, hand = self.rules, self.hands[seat]
        faces = hand or self.ups[seat]
        for rank in range(2, JOKER + 1) if JOKER in faces else sorted(set(faces)):
            cards = self._as(rank, faces)
            if rules.hand_with_face_up and not self.stock and hand and len(cards) == len(hand):
                cards += self._as(rank, self.ups[seat])
            for count in range(1, len(cards) + 1):
                yield cards[:count], count == len(cards) and self._snaps(cards)
            run, left = [], list(faces)
            for higher in range(rank, JOKER) if rules.sequences else ():
                usable = self._as(higher, left)
                if not usable:
                    break
                left.remove(face(usable[0]))
                run = [*run, usable[0]]
                if len(run) >= rules.sequences:
                    yield run, False

    def _remove(self, seat, cards):
        for card in cards:
            (self.hands[seat] or self.ups[seat]).remove(face(card))

    def _make(self, kind, seat, cards, laying, unseen_from=None, step=None):
        """Lay cards that fit: open ones, or the top one of `unseen_from`."""
        is_run = cards[0].rank != cards[-1].rank
        entered = tuple(self.rng.sample(cards, len(cards)) if is_run else cards)
        fate, burn = self._fate(laying)
        taker = self.rng.choice([one for one in self.seated if one != seat]) if fate == "chosen" else None
        if unseen_from:
            unseen_from.pop()
        else:
            self._remove(seat, cards)
        self._lay(seat, cards, laying, taker, draws=kind is not Chance, step=step)
        call = "" if kind is ThrowIn else laying.call
        return Made(kind(seat, entered, call, taker), fate == "self", burn, fate)

    def _turn_over(self, kind, seat, stack):
        card = Card(stack[-1])
        if card.rank == JOKER and self.rules.jokers == "wild":
            card = Card(self.rng.choice([*filter(self.fits, range(2, JOKER))] or [2]), True)
        laying = self._laying(seat, [card], self._call(card.rank), held=kind is Play)
        if self._allowed(laying):
            return self._make(kind, seat, [card], laying, unseen_from=stack)
        self.hands[seat].append(stack.pop())
        self._take_pile(seat)
        entry = kind(seat, UNSEEN) if self.rng.random() < 0.5 else kind(seat, (card,), laying.call)
        return Made(entry, failed=True, fate="self")

    def _pick_up(self, seat):
        taken = []
        if self.rules.pickup_takes_face_up and self.ups[seat] and not self.hands[seat]:
            lowest = min(self.ups[seat])
            taken = [Card(lowest)] * self.rng.randint(1, self.ups[seat].count(lowest))
            self._remove(seat, taken)
        self.pile += taken
        self._take_pile(seat)
        return Made(PickUp(seat, tuple(taken)))
