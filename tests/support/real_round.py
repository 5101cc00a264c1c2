"""Real cards, and what the rules do with them. It shares no logic with the referee, which it checks."""

from itertools import groupby
from typing import NamedTuple

JOKER = 15
# What a twist's `on` holds in place of a rank.
NOTHING, OWN_RANK = 0, 1
UNSAID = dict.fromkeys(["fits", "pile", "gift", "follow", "start", "turn", "turn after a burn"])


class Laying(NamedTuple):
    """A play's ranks, bottom first, and how things stood when it was made."""

    ranks: list[int]
    under: list[int]
    players: int
    last: bool = False
    call: str = ""


def named(value):
    """The ranks that an option names."""
    return value if isinstance(value, tuple) else (value,)


def face(card):
    return JOKER if card.wild else card.rank


def ranks_of(cards):
    return [card.rank for card in cards]


class RealRound:
    """The cards, the pile and the turn. It makes no choices."""

    def __init__(self, rules, players, rng):
        self.rules = rules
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
        self.out, self.step, self.turn = [], 1, 0
        self.seated = list(range(players))
        self._just_played = None
        self._clear_pile()

    @property
    def over(self):
        return len(self.seated) < 2 or bool(self.out and self.rules.round_ends == "first")

    def counts(self, seat):
        return len(self.hands[seat]), len(self.ups[seat]), len(self.downs[seat])

    def fits(self, rank):
        """Whether one card fits that has no call and is nobody's last."""
        return self._allowed(Laying([rank], ranks_of(self.pile), len(self.seated)))

    def _laying(self, seat, cards, call="", held=True):
        """The play that these cards would be. A chance card is not `held`."""
        last = held and not self.stock and len(cards) == sum(self.counts(seat))
        return Laying(ranks_of(cards), ranks_of(self.pile), len(self.seated), last, call)

    def _joined(self, seat, cards):
        """The play on top, as it would be with these cards thrown in."""
        earlier, added = self._layings[-1], self._laying(seat, cards)
        return earlier._replace(ranks=earlier.ranks + added.ranks, last=added.last)

    def _twists_for(self, laying):
        """The twists that hold for a play, taken as its top card."""
        rank = laying.ranks[-1]
        twists = [twist for twist in self.rules.twists if rank in (twist.cards or [rank])]
        if not twists:
            return []
        beaten = self._to_beat(laying.under)
        lies_on = {beaten, OWN_RANK} if beaten == rank else {beaten}
        alike = self._alike(rank, laying.under + laying.ranks)
        return [
            twist
            for twist in twists
            if twist.together <= laying.ranks.count(rank) and twist.alike <= alike
            if lies_on & set(twist.on or lies_on)
            if laying.last or not twist.last
            if twist.players in (0, laying.players) and twist.called in ("", laying.call)
        ]

    def _said(self, laying):
        """What the twists say of a play, each over those before it."""
        said = UNSAID.copy()
        for twist in self._twists_for(laying) if self.rules.twists else ():
            if twist.fits:
                said["fits"] = twist.fits
            if twist.pile:
                said["pile"], said["gift"] = twist.pile, twist.gift
            if twist.follow:
                said["follow"], said["start"] = twist.follow, twist.start
            if twist.turn:
                said["turn"] = twist.turn
            if twist.turn and (twist.alike or twist.pile == "burns"):
                said["turn after a burn"] = twist.turn
        return said

    def _leave_to_lay(self, laying):
        """The twists' answer to `fits`, if they have one."""
        is_run = laying.ranks[0] != laying.ranks[-1]
        return self._said(laying._replace(ranks=laying.ranks[:1]) if is_run else laying)["fits"]

    def _allowed(self, laying, snaps=False):
        leave = self._leave_to_lay(laying)
        return leave != "no" if leave else snaps or self._beats(laying.ranks[0])

    def _snaps(self, cards):
        lying = self._alike(cards[0].rank, ranks_of(self.pile)) if self.rules.snap else 0
        return bool(lying) and lying + len(cards) >= 4

    def _to_beat(self, ranks):
        solid = next((rank for rank in reversed(ranks) if not self._clear(rank)), NOTHING)
        if solid or self.rules.lone_invisible != "rank":
            return solid
        return next((rank for rank in reversed(ranks) if rank in named(self.rules.invisible)), NOTHING)

    def _demand(self):
        """What the pile asks of the next card: `any`, or `up` or `down` from a rank."""
        for laying in reversed(self._layings):
            said = self._said(laying)
            if said["follow"]:
                start = self._to_beat(laying.under) if said["start"] == "beneath" else said["start"]
                return said["follow"], start or laying.ranks[-1]
            if not all(map(self._clear, laying.ranks)):
                break
        top = self._to_beat(ranks_of(self.pile))
        if top == NOTHING or top in named(self.rules.reset):
            return "any", top
        return "down" if top in named(self.rules.low) else "up", top

    def _beats(self, rank):
        rules, (way, top) = self.rules, self._asked
        if way == "any" or rank in (*named(rules.reset), *named(rules.invisible), *named(rules.anytime)):
            return True
        if rank == JOKER and rules.jokers != "high":
            return True
        burns = rank in named(rules.burn)
        if way == "down":
            return rank < top + rules.low_equal or (burns and rules.burn_on_low)
        if rank in named(rules.from_above):
            return rank < top + rules.equal_fits
        return rank > top - rules.equal_fits or (burns and not rules.burn_restricted)

    def _clear(self, rank):
        see_through = self.rules.jokers in ("invisible", "skip", "reverse")
        return rank in named(self.rules.invisible) or (rank == JOKER and see_through)

    def _burns(self, rank):
        return rank in named(self.rules.burn) or (rank == JOKER and self.rules.jokers == "burn")

    def _alike(self, rank, ranks):
        if self.rules.four_sees_through:
            ranks = [other for other in ranks if other == rank or not self._clear(other)]
        return next((depth for depth, other in enumerate(reversed(ranks)) if other != rank), len(ranks))

    def _next(self, seat):
        ring = [(seat + self.step * far) % len(self.hands) for far in range(1, len(self.hands) + 1)]
        return next(other for other in ring if other in self.seated)

    def _start_pile(self, cards):
        for _, stretch in groupby(cards, key=lambda card: card.rank):
            alike = list(stretch)
            self._layings.append(Laying(ranks_of(alike), ranks_of(self.pile), len(self.seated)))
            self.pile += alike
        self._asked = self._demand()

    def _clear_pile(self):
        self.pile, self._layings, self._asked = [], [], ("any", NOTHING)

    def _take_pile(self, seat):
        self.hands[seat] += map(face, self.pile)
        self._clear_pile()
        if self.rules.after_pickup == "previous":
            self.turn = next(other for other in self.seated if self._next(other) == seat)
        else:
            self.turn = seat if self.rules.after_pickup == "same" else self._next(seat)

    def _fate(self, laying):
        """What a play that fits does to the pile, and the kind of burn."""
        rules, ranks, top = self.rules, laying.ranks, laying.ranks[-1]
        if laying.last and set(ranks) & set(named(rules.no_finish)):
            return "self", None
        alike = self._alike(top, laying.under + ranks) if rules.four_across_turns else ranks.count(top)
        burn = "card" if any(map(self._burns, ranks)) else "four" if rules.four_burns and alike >= 4 else None
        if fate := self._said(laying)["pile"]:
            return fate, (burn or "twist") if fate == "burns" else None
        if burn:
            return "burns", burn
        return "next" if top == JOKER and rules.jokers == "give" else "stays", None

    def _lay(self, seat, cards, laying, taker=None, draws=True, step=None):
        """Put down cards that fit. `step` is the direction before the play that a throw-in joins."""
        (fate, burn), said = self._fate(laying), self._said(laying)
        self.pile += cards
        if fate == "self":
            self._take_pile(seat)
            return
        if step:
            self.step = step
            self._layings.pop()
        self._layings.append(laying)
        drawn = self._draw(seat) if draws else []
        if not any(self.counts(seat)):
            self.seated.remove(seat)
            self.out.append(seat)
        if fate == "stays":
            self._asked, self._just_played = self._demand(), (seat, drawn, self.step)
            self._pass_turn(seat, *([said["turn"]] if said["turn"] else self._power(laying.ranks)))
            return
        if burn:
            way = said["turn" if burn == "card" else "turn after a burn"]
            self._pass_turn(seat, way or self.rules.after_burn)
        else:
            taker = self._next(seat) if taker is None else taker
            self.hands[taker] += map(face, self.pile[: None if said["gift"] else len(laying.under)])
            self._pass_turn(*((seat, said["turn"]) if said["turn"] else (taker, "next")))
        self._clear_pile()

    def _draw(self, seat):
        drawn = []
        while self.stock and len(self.hands[seat]) < (self.rules.draw_to or self.rules.hand):
            drawn.append(self.stock.pop())
            self.hands[seat].append(drawn[-1])
        return drawn

    def _power(self, ranks):
        """How the top card moves the turn by the options, and how many times."""
        rules, top = self.rules, ranks[-1]
        joker = rules.jokers if top == JOKER else None
        if top in named(rules.reverse) or joker == "reverse":
            return "reverse", ranks.count(top)
        if top in named(rules.skip) or joker == "skip":
            return "skip", ranks.count(top) if rules.skip_stacks else 1
        if top in named(rules.choose):
            return "chosen", 1
        if top in named(rules.again):
            return "same", 1
        return rules.after_reset if top in named(rules.reset) else "next", 1

    def _pass_turn(self, seat, way, times=1):
        if way == "reverse":
            self.step *= (-1) ** times
        self.turn = self._next(seat)
        if way == "skip":
            for _ in range(times):
                self.turn = self._next(self.turn)
        elif way == "chosen" and len(set(self.seated) - {seat}) > 1:
            self.turn = None
        elif way == "same" and seat in self.seated:
            self.turn = seat
