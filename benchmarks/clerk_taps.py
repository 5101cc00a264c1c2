"""What a person who is also playing pays in taps, and how often the app is then wrong.

Real cards are dealt and played. The person taps the table model, as the screen does, and knows only what a
player can: the screen, the moves that they watched, the real pile's top, whose turn it is and who is out.
"""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

from benchmarks.figures import Figure
from companion.app.session.commands import StartRound
from companion.app.table.chairs import evenly
from companion.app.table.clerk import Clerk
from companion.app.table.intents import RankKey, SeatKey
from companion.referee import PRESETS, Chance, PickUp, Rules, ThrowIn
from companion.referee.fit import see_through
from companion.views.screens.table.keys import shared_out
from companion.views.screens.table.layout import Layout, in_a_hand, in_the_middle
from companion.views.widgets.boxes import Box
from tests.support.evening import HOST, new_game
from tests.support.real_table import Made, RealTable
from tests.support.tapping import model

ROUNDS = 200
SLIP_RATES = (0.02, 0.05, 0.10)
MOST_TAPS = {"classic": 1.25, "norwegian": 1.35, "specials": 1.25}
SLIPS = ("missed", "gap", "mistyped", "doubled")


@dataclass
class Tally:
    rounds: int = 0
    turns: int = 0
    taps: int = 0
    false_objections: int = 0
    """True moves that were refused or failed, and players put out who were not."""
    wrong_names: int = 0
    """Watched turns that began with another name on the screen."""
    missed_burns: int = 0
    """Of those that the person tapped in."""
    false_burns: int = 0
    counted_to_the_end: int = 0
    counting_after_repair: int = 0
    wrong_losers: int = 0
    by_seat: list[Counter[int]] = field(default_factory=list)
    """In the middle: each round's taps, by who made them."""
    repairs: list[int] = field(default_factory=list)
    """The taps of each, beyond those that the move itself takes."""


class Person:
    def __init__(self, rules: Rules, real: RealTable, tally: Tally) -> None:
        self.names = "ABCDE"[: len(real.hands)]
        game = new_game(rules, self.names)
        players = game.standings.playing
        game.submit(HOST, StartRound(players[-1], players[real.turn]))
        self.clerk, self.real, self.tally = Clerk(game, lambda: HOST), real, tally
        self.screen = model(self.clerk)
        self.looked_away = False
        """They know that they did, but not for how long, nor what was played."""
        self.mover = 0

    def watch(self, made: Made, slip: str | None, rng: Random) -> None:
        """A move has been made in plain sight."""
        self.mover = made.entry.seat
        if isinstance(made.entry, ThrowIn):
            behind = not all(self._enter("plus-one") for _ in made.entry.cards)
        else:
            wrong_name = self.screen.banner.name[0] != self.names[made.entry.seat]
            self.tally.wrong_names += wrong_name
            behind = wrong_name or self.looked_away or not self._enter_move(made, slip, rng)
        if not behind:
            burned = self.screen.banner.line.tone == "burn"
            self.tally.missed_burns += bool(made.burn) and not burned
            self.tally.false_burns += burned and not made.burn
            # A burn is announced loudly, so a wrong one or a silent one is noticed.
            behind = burned != bool(made.burn)
        self._say_who_is_out()
        if behind and not self.real.over:
            self._catch_up()

    def _enter_move(self, made: Made, slip: str | None, rng: Random) -> bool:
        keys = ["chance"] if isinstance(made.entry, Chance) else []
        if made.failed or isinstance(made.entry, PickUp):
            # Of a pick-up's keys none repeats, so a doubled tap does nothing.
            return all(map(self._enter, [*keys, "pickup"]))
        rank, count = made.entry.cards[0].rank, len(made.entry.cards)
        if slip == "mistyped" and count > 1 and rng.random() < 0.5:
            count = 1
        elif slip == "mistyped" and not keys:
            # They see their own mistake only if the app refuses it.
            self._tap(RankKey(rng.choice([near for near in (rank - 1, rank + 1) if 2 <= near <= 14])))
            if not self._refused:
                return count == 1 or self._enter(f"times-{count}")
        if not all(map(self._enter, [*keys, RankKey(rank)])):
            return False
        pad = self.screen.keypad
        if slip == "doubled" and not keys and pad.ranks[rank - 2].repeats:
            self._tap(RankKey(rank))
        return count == 1 or self._enter(f"times-{min(count, 4)}")

    @property
    def _refused(self) -> bool:
        return self.screen.banner.line.tone == "refusal"

    def _enter(self, key) -> bool:
        """False if the app objects, or does not show the key."""
        if not self._tap(key):
            return False
        took_pile = key != "pickup" and " takes " in self.screen.banner.line.text
        objected = self._refused or took_pile or self.screen.banner.line.text == "Already picked up."
        self.tally.false_objections += objected
        return not objected

    def _catch_up(self) -> None:
        """Sets are laid fanned, so the cards alike on top can be seen, and one beneath a see-through card."""
        real, began = self.real, self.tally.taps
        self._tap("catch-up")
        if real.pile:
            top = real.pile[-1]
            beneath = [card for card in reversed(real.pile) if card.rank != top.rank][:1]
            alike = [*(card.rank == top.rank for card in reversed(real.pile)), False].index(False)
            self._tap(RankKey(top.rank))
            if beneath and see_through(real.rules, top):
                self._tap(RankKey(beneath[0].rank))
            elif alike > 1:
                self._tap(f"times-{alike}")
        else:
            self._tap("empty")
        self._tap(SeatKey(real.turn))
        self._tap("confirmed")
        assert self.screen.banner.name[0] == self.names[real.turn]
        self.looked_away = False
        self._repaired(began)

    def _say_who_is_out(self) -> None:
        for seat in range(len(self.names)):
            shown_in, really_in = self.screen.seats[seat].look != "gone", seat in self.real.seated
            if shown_in == really_in:
                continue
            began, counted = self.tally.taps, self._counting
            self.tally.false_objections += really_in
            chip = "still-in" if really_in else "out"
            if not any(one.id == chip and one.press.number == seat for one in self.screen.chips):
                self._tap(SeatKey(seat))
            if not self._tap(chip):
                self._tap("cancel")
            elif counted:
                self._repaired(began)

    @property
    def _counting(self) -> bool:
        return "draw" in self.screen.pile.spoken

    def _repaired(self, began: int) -> None:
        self.tally.repairs.append(self.tally.taps - began)
        self.tally.counting_after_repair += self._counting

    @property
    def _layout(self) -> Layout:
        return in_a_hand(360, 510, len(self.names), 1)

    def _tap(self, key) -> bool:
        """A rank, a seat, or the identifier of another key. False if it is not on offer.

        What lies behind More, the menu or “Not right?” on a phone of 360×510 costs a further tap.
        """
        screen, clerk = self.screen, self.clerk
        has_ended = clerk.at.table.over and not clerk.pending.half_made
        is_behind = has_ended or key in [chip.id for chip in shared_out(screen, self._layout).rest]
        if isinstance(key, str):
            shown = (*screen.chips, *screen.bottom, screen.keypad.corner)
            key = next((button.press for button in shown if button.id == key), None)
        if key is None or (has_ended and (isinstance(key, RankKey) or key == "pickup")):
            return False
        clerk.take(key)
        self.screen = model(clerk)
        self.tally.taps += 1 + is_behind
        return True


class Everyone(Person):
    """The phone lies in the middle. Each player taps their own move, and repairs what that shows wrong."""

    def __init__(self, rules: Rules, real: RealTable, tally: Tally) -> None:
        super().__init__(rules, real, tally)
        tally.by_seat.append(Counter())

    @property
    def _layout(self) -> Layout:
        return in_the_middle(Box(0, 0, 360, 510), evenly(len(self.names)), 0, 0, False)

    def _tap(self, key) -> bool:
        before = self.tally.taps
        tapped = super()._tap(key)
        self.tally.by_seat[-1][self.mover] += self.tally.taps - before
        return tapped


def play(person: Person, slip_rate: float, rng: Random) -> None:
    """One round, in which a slip begins on so many of the turns.

    Each kind is as likely. One missed turn goes unnoticed by the person. After a gap of two to five,
    they know that they looked away.
    """
    away, unseen = 0, False
    for made in person.real.moves():
        slip = None
        if not isinstance(made.entry, ThrowIn):
            person.tally.turns += 1
            slip = rng.choice(SLIPS) if not away and rng.random() < slip_rate else None
            away = {"missed": 1, "gap": rng.randint(2, 5)}.get(slip, away)
            person.looked_away |= slip == "gap"
            unseen, away = away > 0, max(away - 1, 0)
        if not unseen:
            person.watch(made, slip, rng)


def simulate(
    preset: str, slip_rate: float, rounds: int = ROUNDS, who: type[Person] = Person, players: int = 0
) -> Tally:
    """Rounds of three to five players, unless told."""
    rules, tally = PRESETS[preset], Tally(rounds)
    for seed in range(rounds):
        real = RealTable(rules, players or 3 + seed % 3, Random(seed))
        person = who(rules, real, tally)
        play(person, slip_rate, Random(f"slips {seed}"))
        table = person.clerk.at.table
        tally.counted_to_the_end += table.counting and table.over
        tally.wrong_losers += table.loser not in (None, *real.seated[: 1 if real.over else 0])
    return tally


def measure() -> list[Figure]:
    figures = []
    for preset, most in MOST_TAPS.items():
        for rate in (0, *SLIP_RATES):
            tally, of = simulate(preset, rate), f"({preset}, {rate:.0%} slips)"
            figures.append(
                Figure(
                    f"Taps, against turns {of}", tally.taps, tally.turns, "taps", "" if rate else f"≤ {most}×"
                )
            )
            if not rate:
                continue
            quick = sum(taps <= 4 for taps in tally.repairs)
            figures += [
                Figure(
                    f"False objections, against rounds {of}",
                    tally.false_objections,
                    ROUNDS,
                    "times",
                    "< 0.5×",
                ),
                Figure(f"Wrong name up, against turns {of}", tally.wrong_names, tally.turns, "turns"),
                Figure(f"Missed burns, against rounds {of}", tally.missed_burns, ROUNDS, "times"),
                Figure(f"False burns, against rounds {of}", tally.false_burns, ROUNDS, "times"),
                Figure(
                    f"Counted to the end, against rounds {of}", tally.counted_to_the_end, ROUNDS, "rounds"
                ),
                Figure(
                    f"Repairs within four taps, against all {of}", quick, len(tally.repairs), "repairs", "1×"
                ),
                Figure(
                    f"Still counting, against repairs {of}",
                    tally.counting_after_repair,
                    len(tally.repairs),
                    "repairs",
                    "0×",
                ),
            ]
    return figures
