"""How a round went, pile by pile, as far as its taps show."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from companion.referee import SetPile
from companion.referee.cards import UNSEEN
from companion.referee.entries import Laid
from companion.referee.fit import see_through
from companion.referee.judge import Ruled
from companion.referee.rulings import Event
from companion.scores.replay import ReplayFrame, is_catch_up

Fate = Literal["burn", "took_pile"]
# What a repair is taken to have hidden, when a later pile claims to be bigger.
_MISSED_CARDS = 3
WORTH_TELLING = 3


class PileStory(NamedTuple):
    """One pile, from empty or from a repair until it went. Without a `fate`, nobody tapped its end.

    `sizes` are its cards after each play. Unless it is `sure`, they are the least that it held, and `most`
    is a generous guess. `seat` burned it or took it, and `after` is the play that they picked up on.
    """

    sizes: tuple[int, ...]
    sure: bool
    most: int
    fate: Fate | None = None
    seat: int = 0
    after: Laid | None = None

    @property
    def cards(self) -> int:
        return self.sizes[-1]


def pile_end(ruled: Ruled) -> Event | None:
    """The burn or the pick-up that an entry brought about."""
    return next((event for event in ruled.ruling.events if event.kind in ("burn", "took_pile")), None)


def piles(played: Sequence[ReplayFrame]) -> list[PileStory]:
    """A round's piles in order. A missed turn may have taken the pile, so a repair begins a new one."""
    found: list[PileStory] = []
    sizes: list[int] = []
    doubted = 0  # Cards of the referee's pile that may be gone.
    unseen = 0  # Cards that may lie beneath those in `sizes`.
    last: Ruled | None = None
    for previous, frame in pairwise(played):
        if any(map(previous.is_repair, frame.ruled)):
            unseen += _MISSED_CARDS
            if sizes:
                unseen += sizes[-1]
                found.append(PileStory(tuple(sizes), previous.sure, unseen))
            elif found and last and last.ruling.burn and is_catch_up(frame.entries):
                # A mistyped card burns too, and this is how it is put right.
                unseen += found[-1].most
                found[-1] = found[-1]._replace(fate=None, most=unseen)
            else:
                # A whole pile may have come and gone.
                found.append(PileStory((0,), False, unseen))
            sizes, doubted, last = [], len(previous.table.pile), None
        elif frame.sure:
            unseen = 0
        for ruled in frame.ruled:
            if isinstance(ruled.entry, SetPile):
                doubted = 0
            if end := pile_end(ruled):
                cards = max(end.cards - doubted, 1)
                fate: Fate = "burn" if end.kind == "burn" else "took_pile"
                grown = sizes if sizes[-1:] == [cards] else [*sizes, cards]
                after = _play_before(last, ruled)
                found.append(PileStory(tuple(grown), frame.sure, cards + unseen, fate, end.seat, after))
                sizes, doubted, unseen, last = [], 0, 0, ruled
            elif ruled.ruling.table.pile != ruled.before.pile or isinstance(ruled.entry, SetPile):
                if size := len(ruled.ruling.table.pile) - doubted:
                    sizes.append(size)
                last = ruled
    if sizes:
        found.append(PileStory(tuple(sizes), played[-1].sure, sizes[-1] + unseen))
    return found


def _play_before(last: Ruled | None, end: Ruled) -> Laid | None:
    """The play that made someone pick up: one that gave the pile away, or a card too hard to beat."""
    rules, ruling = end.before.rules, end.ruling
    if ruling.gift and isinstance(end.entry, Laid):
        return end.entry
    if ruling.burn or ruling.failure in ("no_finish", "twist"):
        return None
    if last is None or not isinstance(play := last.entry, Laid) or pile_end(last) or UNSEEN in play.cards:
        return None
    own = play.seat == end.before.turn
    return None if own or see_through(rules, max(play.cards)) else play


def turning_point(story: Sequence[PileStory], loser: int | None) -> PileStory | None:
    """The loser's last big pick-up, or else the biggest pile that was seen to go."""
    ended = [pile for pile in story if pile.fate and pile.cards >= WORTH_TELLING]
    if taken := [pile for pile in ended if pile.fate == "took_pile" and pile.seat == loser]:
        biggest = max(pile.cards for pile in taken)
        return [pile for pile in taken if pile.cards >= 0.75 * biggest][-1]
    return max(reversed(ended), key=lambda pile: pile.cards, default=None)


def to_beat(story: Sequence[PileStory], fate: Fate) -> int:
    """The most cards that may have gone this way at once. A pile whose end was missed may have too."""
    return max((pile.most for pile in story if pile.fate in (fate, None)), default=0)


def in_a_row(story: Sequence[PileStory]) -> int:
    """How many of the latest pick-ups, or fires, were one player's, back to the last repair."""
    latest, count = story[-1], 0
    for pile in reversed(story):
        if pile.fate is None or (pile.fate == latest.fate and pile.seat != latest.seat):
            break
        # A burn card that is tapped twice makes a second fire of one card.
        if pile.fate == latest.fate and (pile.fate == "took_pile" or pile.cards > 1):
            count += 1
    return count
