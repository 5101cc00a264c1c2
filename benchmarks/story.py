"""How often the story and the remarks are false, held against the real cards of `clerk_taps`.

The English sentences are read back, to check just what the table is told. Rounds come five to a session.
"""

import re
from collections import Counter
from itertools import takewhile
from random import Random
from typing import NamedTuple

from benchmarks.clerk_taps import Person, Tally, play
from benchmarks.figures import Figure
from companion.app.session.commands import ScoreRound, StartRound
from companion.app.table.clerk import Clerk
from companion.app.table.story import remark
from companion.referee import PRESETS
from companion.referee.entries import Laid
from companion.scores.register import Register
from companion.scores.story import PileStory, pile_end, piles, turning_point
from companion.wording.cards import rank_name
from companion.wording.table.story import turning_point_words
from companion.wording.translator import ENGLISH
from tests.support.evening import HOST, new_game
from tests.support.real_table import RealTable
from tests.support.tapping import model

ROUNDS, SESSION = 300, 5
_SENTENCE = re.compile(
    r"(?:(?P<other>\w)’s (?P<card>\w+) left )?(?P<name>\w) (?P<verb>burned|picked up|with) "
    r"a pile of (?P<least>at least )?(?P<count>\d+)\."
)


class RealEnd(NamedTuple):
    """`sizes` has the pile both without and with a card that was turned onto it and failed."""

    burned: bool
    name: str
    sizes: tuple[int, ...]
    after: tuple[str, str] | None


class WatchedTable(RealTable):
    """Notes how each pile really went. `end` is that of the latest move, if it had one."""

    def moves(self):
        self.ends, top, before = [], None, 0
        for made in super().moves():
            entry, self.end = made.entry, None
            name, laid = "ABCDE"[entry.seat], len(entry.cards)
            if not self.pile:
                sizes = (before + laid,) if made.burn else (before, before + laid)
                self.end = RealEnd(bool(made.burn), name, sizes, top)
                self.ends.append(self.end)
            on_top = self.pile and isinstance(entry, Laid)
            top, before = (
                (name, rank_name(ENGLISH, max(entry.cards).rank)) if on_top else None,
                len(self.pile),
            )
            yield made


def size_holds(end: RealEnd, count: int, sure: bool) -> bool:
    return count in end.sizes if sure else count <= max(end.sizes)


def mark_holds(pile: PileStory, end: RealEnd | None, names: str) -> bool:
    same = end is not None and (end.burned, end.name) == (pile.fate == "burn", names[pile.seat])
    return same and size_holds(end, pile.cards, pile.sure)


def sentence_holds(sentence: str, end: RealEnd | None) -> bool:
    said = _SENTENCE.fullmatch(sentence)
    return (
        end is not None
        and (end.burned, end.name) == (said["verb"] == "burned", said["name"])
        and size_holds(end, int(said["count"]), not said["least"])
        and (not said["other"] or end.after == (said["other"], said["card"]))
    )


def remark_holds(said: str, real: WatchedTable, tonight: list[RealEnd]) -> bool:
    end, burned = real.end, "fire" in said
    if end is None or end.burned != burned:
        return False
    alike = [one for one in [*(tonight if "tonight" in said else ()), *real.ends] if one.burned == burned]
    if "biggest" in said:
        return max(end.sizes) >= max(min(one.sizes) for one in alike)
    run = len([*takewhile(lambda one: one.name == end.name, reversed(alike))])
    return run >= (5 if "Five" in said else 3)


class Listener(Person):
    """Checks what is said once each move has been tapped in, before any repair that it leads to."""

    def join(self, game, counts: Counter[str], tonight: list[RealEnd], counting: bool) -> None:
        players = game.standings.playing
        game.submit(HOST, StartRound(players[-1], players[self.real.turn], counting))
        self.clerk, self.counts, self.tonight = Clerk(game, lambda: HOST), counts, tonight
        self.screen = model(self.clerk)
        self.truth: dict[int, RealEnd | None] = {}
        """What really happened at each pile's end, by the pile's place in the story."""

    def watch(self, made, slip, rng) -> None:
        self._heard = self.clerk.game.frames[-1]
        super().watch(made, slip, rng)

    def _say_who_is_out(self) -> None:
        """This is the first thing that the person does after a move's last tap."""
        self._listen()
        super()._say_who_is_out()

    def _listen(self) -> None:
        game, counts, end = self.clerk.game, self.counts, self.real.end
        if game.frames[-1] is self._heard or not pile_end(game.frames[-1].ruled[-1]):
            return
        story = piles(game.frames)
        self.truth = dict.fromkeys(range(len(story)), end) | self.truth
        if story[-1].fate == "burn":
            counts["fires"] += 1
            counts["false fires"] += not mark_holds(story[-1], end, self.names)
            counts["fires that never were"] += not (end and end.burned)
        if said := remark(game.words(ENGLISH, Register()), game):
            counts["remarks"] += 1
            counts["false remarks"] += not remark_holds(said, self.real, self.tonight)


def simulate(slip_rate: float, rounds: int = ROUNDS, *, counting: bool = True) -> Counter[str]:
    """Sessions of three to five players, by each of three presets in turn."""
    counts = Counter[str]()
    for seed in range(rounds):
        session = seed // SESSION
        rules = PRESETS[("classic", "norwegian", "specials")[session % 3]]
        players = 3 + session // 3 % 3
        if seed % SESSION == 0:
            game, tonight = new_game(rules, "ABCDE"[:players]), []
        real = WatchedTable(rules, players, Random(seed))
        person = Listener(rules, real, Tally())
        person.join(game, counts, tonight, counting)
        play(person, slip_rate, Random(f"slips {seed}"))
        story = piles(game.frames)
        for place, pile in enumerate(story):
            if pile.fate:
                counts["marks"] += 1
                counts["false marks"] += not mark_holds(pile, person.truth.get(place), person.names)
        if point := turning_point(story, real.seated[0] if real.over else None):
            place = next(at for at, pile in enumerate(story) if pile is point)
            sentence = turning_point_words(ENGLISH, point, person.names)
            counts["turning points"] += 1
            counts["false turning points"] += not sentence_holds(sentence, person.truth.get(place))
        tonight += real.ends
        game.submit(HOST, ScoreRound(game.standings.playing[seed % players]))
    return counts


def measure() -> list[Figure]:
    figures = []
    for rate, counting in ((0, True), (0, False), (0.05, True), (0.10, True)):
        counts = simulate(rate, counting=counting)
        of = f"({rate:.0%} slips{'' if counting else ', never counted'})"
        figures.append(Figure(f"Remarks, against rounds {of}", counts["remarks"], ROUNDS, "times"))
        never = counts["fires that never were"]
        figures.append(Figure(f"Fires that never were, against all {of}", never, counts["fires"], "times"))
        figures += [
            Figure(
                f"False {claim}, against all {of}",
                counts[f"false {claim}"],
                counts[claim],
                "times",
                "" if rate else "0×",
            )
            for claim in ("turning points", "remarks", "fires", "marks")
        ]
    return figures
