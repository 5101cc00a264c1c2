"""What a year is remembered for."""

from collections.abc import Iterator, Sequence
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
    """What stood out in a year. A part is None if there was nothing of its kind. Of equals, the latest."""

    way: Way
    sessions: int
    rounds: int
    refereed: int
    best: list[SeasonRow]
    worst: list[SeasonRow]
    reign: Reign | None
    worst_session: Exploit | None
    rivalry: Rivalry | None
    pickup: Exploit | None


def year_of(timeline: Timeline, lines: Sequence[SeasonRow]) -> Year:
    """A year's story, from its sessions and its table. A deleted player has no row, and is passed over."""
    known = {line.player for line in lines}
    played = [(one, rounds) for one, rounds in with_counted_rounds(timeline.sessions) if rounds]
    rounds = [round for _, own in played for round in own]
    bad_sessions = [
        (share.got - share.fair, Exploit(player, one.when, share.got, share.rounds))
        for one, own in played
        for player, share in shares(own, "losses").items()
        if one.standings.over and share.got > 1 and share.got > share.fair and player in known
    ]
    pickups = [
        Exploit(player, one.when, cards)
        for one, own in played
        for round in reversed(own)
        for player, cards in (round.score.biggest_pickups.items() if round.score else ())
        if cards >= WORTH_TELLING and player in round.players and player in known
    ]
    reigns = (one for one in timeline.reigns if one.sessions > 1 and one.player in known)
    return Year(
        lines[0].way if lines else "losses",
        len({one.origin for one, _ in played}),
        len(rounds),
        sum(round.has_figures for round in rounds),
        *best_and_worst(lines),
        reign=max(reigns, key=lambda one: one.sessions, default=None),
        worst_session=max(bad_sessions, key=lambda one: one[0])[1] if bad_sessions else None,
        rivalry=_closest(rounds, lines),
        pickup=max(pickups, key=lambda one: one.figure, default=None),
    )


def _closest(rounds: Sequence[Round], lines: Sequence[SeasonRow]) -> Rivalry | None:
    """The pair with the most even score against each other, of those who have a rank and met often."""
    order = {line.player: place for place, line in enumerate(lines) if line.rank}
    met = rivalries(rounds, of_wins=bool(lines) and lines[0].way == "wins")
    pairs = [one for one in met if one.player in order and order[one.player] < order.get(one.other, -1)]
    often = max(max((one.rounds for one in pairs), default=0) / 5, _FEWEST_MEETINGS)

    def apart(one: Rivalry) -> tuple[Fraction, int]:
        return Fraction(abs(one.got - one.other_got) + 1, one.got + one.other_got), -one.rounds

    return min(
        (one for one in pairs if one.rounds >= often and one.got and one.other_got), key=apart, default=None
    )


def fires(session: Session, counted: Sequence[Round]) -> Iterator[Exploit]:
    """Each pile of a known size that was burned in the `counted` rounds, the latest first.

    No size is stored, so the rounds are refereed again.
    """
    steps = session.done
    stood = standings(steps)
    # The steps are refereed by their own seats, and `counted` says who sat in each.
    people = {round.id: round.players for round in counted}
    for round in reversed(stood.rounds):
        if round.id in people and round.deal:
            for pile in reversed(piles(frames(round, steps))):
                if pile.fate == "burn" and pile.sure and pile.cards >= WORTH_TELLING:
                    yield Exploit(people[round.id][pile.seat], stood.when, pile.cards)
