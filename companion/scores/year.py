"""What a year is remembered for."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from companion.scores.career import Reign, Rivalry, Timeline, rivalries
from companion.scores.replay import frames
from companion.scores.scoring import Way
from companion.scores.season import SeasonRow, best_and_worst, shares, with_counted_rounds
from companion.scores.session import Session
from companion.scores.standings import Round, standings
from companion.scores.story import WORTH_TELLING, piles

_FEWEST_MEETINGS = 5


class Exploit(NamedTuple):
    """What a player did on a date: its `figure` is cards, or rounds lost out of `rounds`."""

    player: str
    when: str
    figure: int
    rounds: int = 0


class Year(NamedTuple):
    """A part is None if the year has nothing of that kind. Of equals, the latest is taken."""

    way: Way
    sessions: int
    rounds: int
    refereed: int
    best: list[SeasonRow]
    worst: list[SeasonRow]
    reign: Reign | None
    worst_evening: Exploit | None
    rivalry: Rivalry | None
    pickup: Exploit | None


def year_of(timeline: Timeline, lines: Sequence[SeasonRow]) -> Year:
    """From a year's evenings and its table. A deleted player is passed over, as they have no line."""
    same_as, known = timeline.register.same_as, {line.player for line in lines}
    played = [(one, rounds) for one, rounds in with_counted_rounds(timeline.evenings) if rounds]
    rounds = [round for _, own in played for round in own]
    evenings = [
        (share.got - share.fair, Exploit(same_as(seat), one.standings.when, share.got, share.rounds))
        for one, own in played
        for seat, share in shares(own, "losses").items()
        if one.standings.over and share.got > 1 and share.got > share.fair and same_as(seat) in known
    ]
    pickups = [
        Exploit(same_as(seat), one.standings.when, cards)
        for one, own in played
        for round in reversed(own)
        for seat, cards in (round.score.biggest_pickups.items() if round.score else ())
        if cards >= WORTH_TELLING and seat in round.players and same_as(seat) in known
    ]
    reigns = (one for one in timeline.reigns if one.sessions > 1 and one.player in known)
    return Year(
        lines[0].way if lines else "losses",
        len({one.origin for one, _ in played}),
        len(rounds),
        sum(round.has_figures for round in rounds),
        *best_and_worst(lines),
        reign=max(reigns, key=lambda one: one.sessions, default=None),
        worst_evening=max(evenings, key=lambda one: one[0])[1] if evenings else None,
        rivalry=_closest(rounds, lines, timeline),
        pickup=max(pickups, key=lambda one: one.figure, default=None),
    )


def _closest(rounds: Sequence[Round], lines: Sequence[SeasonRow], timeline: Timeline) -> Rivalry | None:
    """Of those who have a place and met often: the least between them, beside all that they had together."""
    order = {line.player: place for place, line in enumerate(lines) if line.rank}
    met = rivalries(rounds, timeline.register.same_as, of_wins=bool(lines) and lines[0].way == "wins")
    pairs = [one for one in met if one.player in order and order[one.player] < order.get(one.other, -1)]
    often = max(max((one.rounds for one in pairs), default=0) / 5, _FEWEST_MEETINGS)

    def apart(one: Rivalry) -> tuple[Fraction, int]:
        return Fraction(abs(one.got - one.other_got) + 1, one.got + one.other_got), -one.rounds

    return min(
        (one for one in pairs if one.rounds >= often and one.got and one.other_got), key=apart, default=None
    )


def fires(session: Session, counted: Collection[str]) -> Iterator[Exploit]:
    """Each pile of a known size that was burned in the `counted` rounds, the latest first.

    No size is stored, so the rounds are refereed again.
    """
    steps = session.done
    stood = standings(steps)
    for round in reversed(stood.rounds):
        if round.id in counted and round.deal:
            for pile in reversed(piles(frames(round, steps))):
                if pile.fate == "burn" and pile.sure and pile.cards >= WORTH_TELLING:
                    yield Exploit(round.players[pile.seat], stood.when, pile.cards)
