"""A table that deals real cards and plays by the rules, sharing no logic with the referee."""

from collections import Counter
from typing import NamedTuple

from companion.referee import Card, Chance, Entry, Leaves, PickUp, Play, SetPile, SetTurn, ThrowIn

JOKER = 15
UNSEEN = (Card(0),)
MOST_MOVES = 400


class Made(NamedTuple):
    """A move that was really made, and what came of it."""

    entry: Entry
    failed: bool = False
    burn: str | None = None


def named(value):
    """The ranks that an option names."""
    return value if isinstance(value, tuple) else (value,)


def face(card):
    return JOKER if card.wild else card.rank


class RealTable:
    """With `whimsy` 0 everyone sheds their lowest cards; with 1 they make any legal move at all."""

    def __init__(self, rules, players, rng, whimsy=0.0):
        self.rules, self.rng, self.whimsy = rules, rng, whimsy
        deck = [*range(2, 15)] * 4 + ([JOKER] * 2 if rules.jokers else [])
        needed = players * (rules.hand + 2 * rules.table_cards) + (rules.first_card == "turned")
        self.stock = deck * (rules.decks or (1 if players < 6 else 2))
        while len(self.stock) < needed:
            self.stock += deck
        rng.shuffle(self.stock)
        self.hands, self.ups, self.downs = (
            [[self.stock.pop() for _ in range(size)] for _ in range(players)]
            for size in (rules.hand, rules.table_cards, rules.table_cards)
        )
        self.pile, self.out, self.step = [], [], 1
        self.seated = list(range(players))
        lowest = min(self.seated, key=lambda seat: min(map(self._worth, self.hands[seat])))
        self.turn = lowest if rules.starter == "lowest" else 0
        self._just_played = None
        self._must_turn_a_card = rules.first_card == "turned"

    @property
    def over(self):
        return len(self.seated) < 2 or bool(self.out and self.rules.round_ends == "first")

    def counts(self, seat):
        return len(self.hands[seat]), len(self.ups[seat]), len(self.downs[seat])

    def moves(self, most=MOST_MOVES):
        """The round move by move. It is cut off at `most`, as some rounds never end."""
        for _ in range(most):
            if self.over:
                return
            latest, self._just_played = self._just_played, None
            between_turns = self._turn_first_card() or self._throw_in(latest) or self._choose()
            yield between_turns or self._snap() or self._leave() or self._take_turn(self.turn)

    def fits(self, rank):
        rules = self.rules
        solid = [card.rank for card in self.pile if not self._clear(card.rank)]
        if not solid and rules.lone_invisible == "rank":
            solid = [card.rank for card in self.pile if card.rank in named(rules.invisible)]
        if not solid or solid[-1] in named(rules.reset):
            return True
        if rank in (*named(rules.reset), *named(rules.invisible), *named(rules.anytime)):
            return True
        if rank == JOKER and rules.jokers != "high":
            return True
        top, burns = solid[-1], rank in named(rules.burn)
        if top in named(rules.low):
            return rank < top + rules.low_equal or (burns and rules.burn_on_low)
        if rank in named(rules.from_above):
            return rank < top + rules.equal_fits
        return rank > top - rules.equal_fits or (burns and not rules.burn_restricted)

    def _clear(self, rank):
        see_through = self.rules.jokers in ("invisible", "skip", "reverse")
        return rank in named(self.rules.invisible) or (rank == JOKER and see_through)

    def _burns(self, rank):
        return rank in named(self.rules.burn) or (rank == JOKER and self.rules.jokers == "burn")

    def _worth(self, rank):
        rules = self.rules
        best = (*named(rules.reset), *named(rules.burn), *named(rules.invisible), *named(rules.anytime))
        return rank + 20 * (rank in best)

    def _whim(self, odds=1.0):
        return self.rng.random() < self.whimsy * odds

    def _as(self, rank, faces):
        """Those of some cards that can be laid as this rank."""
        wild = self.rules.jokers == "wild"
        if wild and rank == JOKER:
            return []
        return [Card(rank)] * faces.count(rank) + [Card(rank, True)] * (faces.count(JOKER) * wild)

    def _alike(self, rank):
        ranks = [card.rank for card in self.pile]
        if self.rules.four_sees_through:
            ranks = [other for other in ranks if other == rank or not self._clear(other)]
        return next((depth for depth, other in enumerate(reversed(ranks)) if other != rank), len(ranks))

    def _next(self, seat):
        ring = [(seat + self.step * far) % len(self.hands) for far in range(1, len(self.hands) + 1)]
        return next(other for other in ring if other in self.seated)

    def _turn_first_card(self):
        if not self._must_turn_a_card:
            return None
        self._must_turn_a_card = False
        while self.stock and (not self.pile or self._burns(self.pile[-1].rank)):
            turned = self.stock.pop()
            wild = turned == JOKER and self.rules.jokers == "wild"
            self.pile.append(Card(self.rng.randint(2, 14), True) if wild else Card(turned))
        return Made(SetPile(tuple(self.pile)))

    def _choose(self):
        if self.turn is not None:
            return None
        self.turn = self.rng.choice(self.seated)
        return Made(SetTurn(self.turn))

    def _throw_in(self, latest):
        if not (latest and self.rules.throw_in):
            return None
        seat, earlier, drawn, step = latest
        cards = self._as(earlier[-1].rank, drawn)
        if not cards or self._whim(0.2):
            return None
        cards = cards[: 1 if self._whim(0.5) else None]
        self._remove(seat, cards)
        if self._caught_finishing(seat, cards):
            return Made(ThrowIn(seat, tuple(cards)), failed=True)
        self.step = step
        return Made(ThrowIn(seat, tuple(cards)), burn=self._lay(seat, cards, earlier))

    def _snap(self):
        if not (self.rules.snap and self.pile):
            return None
        for rank in dict.fromkeys(card.rank for card in self.pile[-4:]):
            for seat in self.seated if (lying := self._alike(rank)) else ():
                cards = self._as(rank, self.hands[seat] or self.ups[seat])[: self._most(seat)]
                if seat != self.turn and cards and lying + len(cards) >= 4:
                    return self._play(seat, cards, tuple(cards))
        return None

    def _most(self, seat):
        return None if self.hands[seat] or self.rules.face_up_sets else 1

    def _play(self, seat, cards, entered):
        self._remove(seat, cards)
        if self._caught_finishing(seat, cards):
            return Made(Play(seat, entered), failed=True)
        return Made(Play(seat, entered), burn=self._lay(seat, cards))

    def _caught_finishing(self, seat, cards):
        """Last cards that nobody may go out on come straight back, with the pile."""
        barred = any(card.rank in named(self.rules.no_finish) for card in cards)
        if not barred or self.stock or any(self.counts(seat)):
            return False
        self.pile += cards
        self._take_pile(seat)
        return True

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
            return self._turn_over(Play, seat, self.downs[seat].pop())
        if rules.chance and self.stock and (not plays or self._whim(0.1)):
            return self._turn_over(Chance, seat, self.stock.pop())
        if not plays:
            return self._pick_up(seat)
        cards = min(plays, key=lambda play: (play[0].wild, self._worth(play[0].rank), -len(play)))
        if self._whim(0.5):
            cards = self.rng.choice(plays)
        elif self._worth(cards[0].rank) > JOKER:
            cards = cards[:1]
        entered = (
            tuple(cards) if cards[0].rank == cards[-1].rank else tuple(self.rng.sample(cards, len(cards)))
        )
        return self._play(seat, cards, entered)

    def _plays(self, seat):
        rules, hand = self.rules, self.hands[seat]
        faces, plays = hand or self.ups[seat], []
        ranks = range(2, JOKER + 1) if JOKER in faces else sorted(set(faces))
        for rank in ranks:
            cards = self._as(rank, faces)
            if rules.hand_with_face_up and not self.stock and hand and len(cards) == len(hand):
                cards += self._as(rank, self.ups[seat])
            if not self.fits(rank):
                lying = self._alike(rank) if rules.snap else 0
                plays += [cards] if lying and cards and lying + len(cards) >= 4 else []
                continue
            plays += [cards[:count] for count in range(1, len(cards) + 1)]
            run, left = [], Counter(faces)
            for higher in range(rank, JOKER) if rules.sequences else ():
                usable = self._as(higher, list(left.elements()))
                if not usable:
                    break
                left[face(usable[0])] -= 1
                run = [*run, usable[0]]
                plays += [run] if len(run) >= rules.sequences else []
        return [play for play in plays if play == play[: self._most(seat)]]

    def _remove(self, seat, cards):
        for card in cards:
            (self.hands[seat] or self.ups[seat]).remove(face(card))

    def _turn_over(self, kind, seat, turned):
        wild = turned == JOKER and self.rules.jokers == "wild"
        card = Card(turned)
        if wild:
            card = Card(self.rng.choice([*filter(self.fits, range(2, JOKER))] or [2]), True)
        if self.fits(card.rank) and self._caught_finishing(seat, [card]):
            return Made(kind(seat, (card,)), failed=True)
        if self.fits(card.rank):
            return Made(kind(seat, (card,)), burn=self._lay(seat, [card], draws=kind is Play))
        self.hands[seat].append(turned)
        self._take_pile(seat)
        return Made(kind(seat, UNSEEN if self.rng.random() < 0.5 else (card,)), failed=True)

    def _pick_up(self, seat):
        taken = []
        if self.rules.pickup_takes_face_up and self.ups[seat] and not self.hands[seat]:
            lowest = min(self.ups[seat])
            taken = [Card(lowest)] * self.rng.randint(1, self.ups[seat].count(lowest))
            self._remove(seat, taken)
        self.pile += taken
        self._take_pile(seat)
        return Made(PickUp(seat, tuple(taken)))

    def _take_pile(self, seat, given=False):
        self.hands[seat] += map(face, self.pile)
        self.pile, self.turn = [], self._next(seat)
        if self.rules.after_pickup == "same" and not given:
            self.turn = seat
        elif self.rules.after_pickup == "previous" and not given:
            self.turn = next(other for other in self.seated if self._next(other) == seat)

    def _lay(self, seat, cards, earlier=(), draws=True):
        rules, play, step = self.rules, [*earlier, *cards], self.step
        self.pile += cards
        top, ranks, drawn = play[-1].rank, [card.rank for card in play], []
        while draws and self.stock and len(self.hands[seat]) < (rules.draw_to or rules.hand):
            drawn.append(self.stock.pop())
            self.hands[seat].append(drawn[-1])
        if not any(self.counts(seat)):
            self.seated.remove(seat)
            self.out.append(seat)
        again = seat if seat in self.seated else self._next(seat)
        by_card = any(map(self._burns, ranks))
        alike = self._alike(top) if rules.four_across_turns else ranks.count(top)
        if by_card or (rules.four_burns and alike >= 4):
            self.pile, self.turn = [], again if rules.after_burn == "same" else self._next(seat)
            return "card" if by_card else "four"
        joker = rules.jokers if top == JOKER else None
        if joker == "give":
            del self.pile[-len(play) :]
            self._take_pile(self._next(seat), given=True)
            return None
        self.turn = self._next(seat)
        if top in named(rules.reverse) or joker == "reverse":
            self.step *= (-1) ** ranks.count(top)
            self.turn = self._next(seat)
        elif top in named(rules.skip) or joker == "skip":
            for _ in range(ranks.count(top) if rules.skip_stacks else 1):
                self.turn = self._next(self.turn)
        elif top in named(rules.choose):
            self.turn = None if len(set(self.seated) - {seat}) > 1 else self.turn
        elif top in named(rules.again) or (top in named(rules.reset) and rules.after_reset == "same"):
            self.turn = again
        self._just_played = (seat, play, drawn, step)
        return None
