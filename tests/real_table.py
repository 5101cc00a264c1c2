"""A table that deals real cards and plays by the rules, sharing no logic with the referee."""

from collections import Counter
from typing import NamedTuple

from companion.referee import Card, Chance, Entry, Leaves, PickUp, Play, Rules, ThrowIn

JOKER = 15
UNSEEN = (Card(0),)
MOST_MOVES = 400


class Made(NamedTuple):
    """A move that was really made, and what came of it."""

    entry: Entry
    failed: bool = False
    burn: str | None = None


def random_rules(rng):
    """Any playable rules, and a number of players to go with them."""
    powers = ("reset", "burn", "low", "invisible", "skip", "reverse")
    ranks = rng.sample(range(2, 15), len(powers))
    options = {power: rank if rng.random() < 0.7 else None for power, rank in zip(powers, ranks, strict=True)}
    switches = (
        *("burn_restricted", "burn_on_low", "four_burns", "four_sees_through", "skip_stacks"),
        *("chance", "throw_in", "snap", "pickup_takes_face_up", "hand_with_face_up"),
    )
    options |= {switch: rng.random() < 0.5 for switch in switches}
    options["four_burns"] |= options["snap"]
    players = rng.choice([2, 2, 3, 3, 4, 4, 5, 6, 8, 11])
    rules = Rules(
        jokers=rng.choice([None, "wild", "wild", "high", "burn", "invisible", "skip", "reverse", "give"]),
        after_burn=rng.choice(["same", "next"]),
        after_reset=rng.choice(["same", "next"]),
        sequences=rng.choice([None, 3, 4]),
        pickup=rng.choice(["free", "forced"]),
        starter=rng.choice(["lowest", "dealers_left"]),
        decks=rng.choice([None, None, 2, 3]),
        **options,
    )
    return rules, players


def face(card):
    return JOKER if card.wild else card.rank


class RealTable:
    """With `whimsy` 0 everyone sheds their lowest cards; with 1 they make any legal move at all."""

    def __init__(self, rules, players, rng, whimsy=0.0):
        self.rules, self.rng, self.whimsy = rules, rng, whimsy
        deck = [*range(2, 15)] * 4 + ([JOKER] * 2 if rules.jokers else [])
        self.stock = deck * (rules.decks or (1 if players < 6 else 2))
        rng.shuffle(self.stock)
        self.hands, self.ups, self.downs = (
            [[self.stock.pop() for _ in range(3)] for _ in range(players)] for _ in range(3)
        )
        self.pile, self.out, self.step = [], [], 1
        self.seated = list(range(players))
        lowest = min(self.seated, key=lambda seat: min(map(self._worth, self.hands[seat])))
        self.turn = lowest if rules.starter == "lowest" else 0
        self._just_played = None

    @property
    def over(self):
        return len(self.seated) < 2

    def counts(self, seat):
        return len(self.hands[seat]), len(self.ups[seat]), len(self.downs[seat])

    def moves(self, most=MOST_MOVES):
        """The round move by move. It is cut off at `most`, as some rounds never end."""
        for _ in range(most):
            if self.over:
                return
            latest, self._just_played = self._just_played, None
            yield self._throw_in(latest) or self._snap() or self._leave() or self._take_turn(self.turn)

    def fits(self, rank):
        rules = self.rules
        solid = [card.rank for card in self.pile if not self._clear(card.rank)]
        if not solid or solid[-1] == rules.reset or rank in (rules.reset, rules.invisible):
            return True
        if rank == JOKER and rules.jokers != "high":
            return True
        if solid[-1] == rules.low:
            return rank <= rules.low or (rank == rules.burn and rules.burn_on_low)
        return rank >= solid[-1] or (rank == rules.burn and not rules.burn_restricted)

    def _clear(self, rank):
        see_through = self.rules.jokers in ("invisible", "skip", "reverse")
        return rank == self.rules.invisible or (rank == JOKER and see_through)

    def _worth(self, rank):
        return rank + 20 * (rank in (self.rules.reset, self.rules.burn, self.rules.invisible))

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

    def _throw_in(self, latest):
        if not (latest and self.rules.throw_in):
            return None
        seat, earlier, drawn, step = latest
        cards = self._as(earlier[-1].rank, drawn)
        if not cards or self._whim(0.2):
            return None
        cards, self.step = cards[: 1 if self._whim(0.5) else None], step
        self._remove(seat, cards)
        return Made(ThrowIn(seat, tuple(cards)), burn=self._lay(seat, cards, earlier))

    def _snap(self):
        if not (self.rules.snap and self.pile):
            return None
        for rank in dict.fromkeys(card.rank for card in self.pile[-4:]):
            for seat in self.seated if (lying := self._alike(rank)) else ():
                cards = self._as(rank, self.hands[seat] or self.ups[seat])
                if seat != self.turn and cards and lying + len(cards) >= 4:
                    self._remove(seat, cards)
                    return Made(Play(seat, tuple(cards)), burn=self._lay(seat, cards))
        return None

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
        self._remove(seat, cards)
        entered = (
            tuple(cards) if cards[0].rank == cards[-1].rank else tuple(self.rng.sample(cards, len(cards)))
        )
        return Made(Play(seat, entered), burn=self._lay(seat, cards))

    def _plays(self, seat):
        rules, hand = self.rules, self.hands[seat]
        faces, plays = hand or self.ups[seat], []
        ranks = range(2, JOKER + 1) if JOKER in faces else sorted(set(faces))
        for rank in filter(self.fits, ranks):
            cards = self._as(rank, faces)
            if rules.hand_with_face_up and not self.stock and hand and len(cards) == len(hand):
                cards += self._as(rank, self.ups[seat])
            plays += [cards[:count] for count in range(1, len(cards) + 1)]
            run, left = [], Counter(faces)
            for higher in range(rank, JOKER) if rules.sequences else ():
                usable = self._as(higher, list(left.elements()))
                if not usable:
                    break
                left[face(usable[0])] -= 1
                run = [*run, usable[0]]
                plays += [run] if len(run) >= rules.sequences else []
        return plays

    def _remove(self, seat, cards):
        for card in cards:
            (self.hands[seat] or self.ups[seat]).remove(face(card))

    def _turn_over(self, kind, seat, turned):
        wild = turned == JOKER and self.rules.jokers == "wild"
        card = Card(self.rng.choice([*filter(self.fits, range(2, JOKER))]), True) if wild else Card(turned)
        if self.fits(card.rank):
            return Made(kind(seat, (card,)), burn=self._lay(seat, [card], draws=kind is Play))
        self.hands[seat].append(turned)
        self._take_pile(seat)
        return Made(kind(seat, UNSEEN if self.rng.random() < 0.5 else (card,)), failed=True)

    def _pick_up(self, seat):
        named = []
        if self.rules.pickup_takes_face_up and self.ups[seat] and not self.hands[seat]:
            lowest = min(self.ups[seat])
            named = [Card(lowest)] * self.rng.randint(1, self.ups[seat].count(lowest))
            self._remove(seat, named)
        self.pile += named
        self._take_pile(seat)
        return Made(PickUp(seat, tuple(named)))

    def _take_pile(self, seat):
        self.hands[seat] += map(face, self.pile)
        self.pile, self.turn = [], self._next(seat)

    def _lay(self, seat, cards, earlier=(), draws=True):
        rules, play, step = self.rules, [*earlier, *cards], self.step
        self.pile += cards
        top, ranks, drawn = play[-1].rank, [card.rank for card in play], []
        while draws and self.stock and len(self.hands[seat]) < 3:
            drawn.append(self.stock.pop())
            self.hands[seat].append(drawn[-1])
        if not any(self.counts(seat)):
            self.seated.remove(seat)
            self.out.append(seat)
        again = seat if seat in self.seated else self._next(seat)
        by_card = rules.burn in ranks or (JOKER in ranks and rules.jokers == "burn")
        if by_card or (rules.four_burns and self._alike(top) >= 4):
            self.pile, self.turn = [], again if rules.after_burn == "same" else self._next(seat)
            return "card" if by_card else "four"
        joker = rules.jokers if top == JOKER else None
        if joker == "give":
            del self.pile[-len(play) :]
            self._take_pile(self._next(seat))
            return None
        if top == rules.reverse or joker == "reverse":
            self.step *= (-1) ** ranks.count(top)
        self.turn = again if top == rules.reset and rules.after_reset == "same" else self._next(seat)
        if top == rules.skip or joker == "skip":
            for _ in range(ranks.count(top) if rules.skip_stacks else 1):
                self.turn = self._next(self.turn)
        self._just_played = (seat, play, drawn, step)
        return None
