"""Taps a turn, and how often a slip makes the app object to a true move.

Real cards are dealt and played, and a simulated person enters them through the clerk, as the screen does.
That person reads whose turn it is and who is out, but never checks the pile or the counts.
"""

from dataclasses import dataclass, field
from random import Random

from benchmarks.figures import Figure
from companion.app.clerk import Clerk
from companion.app.commands import StartRound
from companion.app.game import Change, Refused
from companion.app.offers import Chip
from companion.referee import PRESETS, Chance, PickUp, Rules, ThrowIn
from tests.evening import HOST, new_game
from tests.real_table import Made, RealTable

ROUNDS = 100
ONE_IN_TWENTY = 0.05
MOST_TAPS = {"classic": 1.25, "norwegian": 1.35, "specials": 1.25}


@dataclass
class Tally:
    rounds: int = 0
    turns: int = 0
    taps: int = 0
    slips: int = 0
    false_objections: int = 0
    wrong_losers: int = 0
    repairs: list[int] = field(default_factory=list)
    """For each slip that was noticed, the taps from then until the top card and the turn were right."""


class Person:
    def __init__(self, rules: Rules, real: RealTable, tally: Tally) -> None:
        game = new_game(rules, "ABCDE"[: len(real.hands)])
        players = game.standings.playing
        game.submit(HOST, StartRound(players[-1], players[real.turn]))
        self.clerk, self.real, self.tally = Clerk(game, lambda: HOST), real, tally
        self._noticed_at: int | None = None

    def enter(self, made: Made) -> None:
        entry, clerk = made.entry, self.clerk
        if isinstance(entry, ThrowIn):
            for _ in entry.cards:
                self._chip("plus_one")
                self._insist()
            return
        if clerk.table.next != entry.seat:
            self._notice()
            self._tap(clerk.tap_seat, entry.seat)
        if isinstance(entry, Chance):
            self._tap(clerk.tap_chance)
        if made.failed or isinstance(entry, PickUp):
            self._tap(clerk.tap_pick_up)
            self._insist()
            return
        self._tap(clerk.tap_rank, entry.cards[0].rank)
        self._insist()
        if isinstance(clerk.news, Change) and clerk.news.frame.ruled[-1].ruling.verdict == "failed":
            self._objected()
            self._tap(clerk.tap_seat, entry.seat)
            self._tap(clerk.tap_rank, entry.cards[0].rank)
        # In a repair the app's pile may lack cards, so a four that burned is entered as a four.
        count = 4 if made.burn == "four" and self._noticed_at is not None else len(entry.cards)
        if count > 1:
            self._chip("times", count)
            self._insist()

    def mistype(self, made: Made, rng: Random) -> None:
        """A neighbouring rank, or a set without its chip. What is refused is entered again."""
        cards = made.entry.cards
        rank = cards[0].rank if cards and not made.failed else rng.randint(2, 14)
        if len(cards) < 2 or rng.random() < 0.5:
            rank = rng.choice([near for near in (rank - 1, rank + 1) if 2 <= near <= 14])
        self._tap(self.clerk.tap_rank, rank)
        if isinstance(self.clerk.news, Refused):
            self.enter(made)

    def say_who_is_out(self) -> None:
        for seat in self.clerk.table.seats:
            really_in = seat in self.real.seated
            if self.clerk.table.is_in(seat) != really_in:
                if really_in:
                    self._objected()
                kind = "still_in" if really_in else "out"
                if Chip(kind, seat) not in self.clerk.offers():
                    self._tap(self.clerk.tap_seat, seat)
                self._chip(kind, seat)

    def _insist(self) -> None:
        if isinstance(self.clerk.news, Refused):
            self._objected()
            self._chip("allow")

    def _objected(self) -> None:
        self.tally.false_objections += 1
        self._notice()

    def _notice(self) -> None:
        if self._noticed_at is None:
            self._noticed_at = self.tally.taps

    def _chip(self, kind: str, number: int = 0) -> None:
        self._tap(self.clerk.tap_chip, Chip(kind, number))

    def _tap(self, key, *arguments) -> None:
        key(*arguments)
        self.tally.taps += 1
        table, real = self.clerk.table, self.real
        if self._noticed_at is not None and (
            real.over or (table.next, [*table.pile[-1:]]) == (real.turn, real.pile[-1:])
        ):
            self.tally.repairs.append(self.tally.taps - self._noticed_at)
            self._noticed_at = None


def simulate(preset: str, slip_rate: float, rounds: int = ROUNDS) -> Tally:
    """Rounds of three to five players. Half of the slips are missed turns, and half mistyped ones."""
    rules, tally = PRESETS[preset], Tally(rounds)
    for seed in range(rounds):
        real, rng = RealTable(rules, 3 + seed % 3, Random(seed)), Random(f"slips {seed}")
        person, slipped = Person(rules, real, tally), False
        for made in real.moves():
            if isinstance(made.entry, ThrowIn):
                if not slipped:
                    person.enter(made)
                continue
            tally.turns += 1
            tally.slips += (slipped := rng.random() < slip_rate)
            if not slipped:
                person.enter(made)
                person.say_who_is_out()
            elif rng.random() < 0.5:
                person.mistype(made, rng)
        tally.wrong_losers += person.clerk.table.loser not in (None, *real.seated[: 1 if real.over else 0])
    return tally


def measure() -> list[Figure]:
    figures = []
    for preset, most in MOST_TAPS.items():
        careful, sloppy = simulate(preset, 0), simulate(preset, ONE_IN_TWENTY)
        quick = sum(taps <= 3 for taps in sloppy.repairs)
        figures += [
            Figure(f"Taps, against turns ({preset})", careful.taps, careful.turns, "taps", f"≤ {most}×"),
            Figure(
                f"False objections, against rounds ({preset})",
                sloppy.false_objections,
                ROUNDS,
                "times",
                "< 1×",
            ),
            Figure(
                f"Repairs within three taps, against all ({preset})",
                quick,
                len(sloppy.repairs),
                "repairs",
                "1×",
            ),
        ]
    return figures
