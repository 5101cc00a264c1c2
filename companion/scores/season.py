"""The players ranked over many sessions, by the share of rounds that they lost or won, or by average place.

Each is measured against what is fair at the tables where they sat: at a table of four, one loss in four
rounds. That is then given as the figure that it would be at the group's usual table.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import reduce
from itertools import chain
from math import lcm
from operator import attrgetter
from typing import NamedTuple, get_args

from companion.referee.rules import MAX_PLAYERS
from companion.scores.calendar import ALL_TIME, Period
from companion.scores.register import Register, Totals
from companion.scores.scoring import Way
from companion.scores.standings import Round, Standings

WAYS: tuple[Way, ...] = get_args(Way)
# Shares are added up as whole numbers of a part that divides at every table, which is far quicker.
_WHOLE = lcm(*range(1, MAX_PLAYERS + 1))


class Evening(NamedTuple):
    """A stored session, with one seat for each person. Two copies of a session share their `origin`."""

    id: str
    origin: str
    standings: Standings


@dataclass
class PlayerStatistics:
    """`played`, `won` and `lost` count rounds that have a result."""

    played: int = 0
    won: int = 0
    lost: int = 0
    sessions_lost: int = 0
    burns: int = 0
    biggest_pickup: int = 0
    sessions_won: int = 0


class Share(NamedTuple):
    """Losses, wins or places added up over the `rounds` in which they are known, and what is fair."""

    rounds: int = 0
    got: int = 0
    fair: Fraction = Fraction(0)

    def plus(self, other: "Share") -> "Share":
        return Share(self.rounds + other.rounds, self.got + other.got, self.fair + other.fair)

    def minus(self, other: "Share") -> "Share":
        return Share(self.rounds - other.rounds, self.got - other.got, self.fair - other.fair)

    def times_fair(self, way: Way) -> Fraction:
        """1 for exactly what is fair. Places are counted from first, which is 0."""
        least = self.rounds if way == "places" else 0
        return (self.got - least) / (self.fair - least) if self.fair != least else Fraction(0)

    def evened(self, way: Way, everyone: "Share") -> Fraction:
        """The part of the rounds, or the average place, that this comes to at `everyone`'s usual table."""
        usual = everyone.fair / (everyone.rounds or 1)
        if way == "places":
            return 1 + self.times_fair(way) * (usual - 1)
        return min(self.times_fair(way) * usual, Fraction(1))


@dataclass
class SeasonRow:
    """One player in a table that is ranked one `way`. Their places are added up only in a table of places.

    `rank` is 1 for the best, and is shared by equals. It is 0 for someone with too few rounds.
    """

    player: str
    name: str
    way: Way = "losses"
    figures: PlayerStatistics = field(default_factory=PlayerStatistics)
    shares: dict[Way, Share] = field(default_factory=lambda: dict.fromkeys(WAYS, Share()))
    everyone: Share = field(default_factory=Share)
    """The shares of the whole table added up, deleted players' too."""
    rank: int = 0
    neighbours: tuple[Fraction, ...] = ()
    """The figures in the next places above and below."""
    sessions: int = 0
    refereed: int = 0
    """In how many of their rounds the burns and pick-ups are known."""
    without_rounds: set[Way] = field(default_factory=set)
    """What their totals count without saying of how many rounds."""

    def knows(self, way: Way) -> bool:
        """Whether any of their losses, or wins, were noted."""
        return bool(self.shares[way].rounds) or way in self.without_rounds

    @property
    def share(self) -> Share:
        return self.shares[self.way]

    @property
    def figure(self) -> Fraction:
        return self.share.evened(self.way, self.everyone)

    @property
    def merit(self) -> Fraction:
        """What the table is ranked by. More is better."""
        return self.share.times_fair(self.way) * (1 if self.way == "wins" else -1)


def with_counted_rounds(evenings: Sequence[Evening]) -> Iterator[tuple[Evening, list[Round]]]:
    """Each evening with its rounds that gave a point. Those of two copies count in the first.

    Two copies of a session without the app are two tellings of the same rounds, so only the first is given.
    """
    counted: set[str] = set()
    origins: set[str] = set()
    for evening in evenings:
        if evening.origin in origins and evening.standings.without_app:
            continue
        origins.add(evening.origin)
        rounds = [
            one for one in evening.standings.rounds if one.result and one.score and one.id not in counted
        ]
        counted.update([round.id for round in rounds])
        yield evening, rounds


def ranked_table(
    evenings: Sequence[Evening], register: Register, way: Way = "losses", period: Period = ALL_TIME
) -> list[SeasonRow]:
    """The best first, from a period's `evenings` with the latest first. Deleted players have no line."""
    totals = _totals_within(period, register)
    seats = {one.player: one.name for sheet in totals for one in sheet}
    seats |= {seat.player: seat.name for one in reversed(evenings) for seat in one.standings.seats}
    lines = {}
    for seat, name in seats.items():
        player = register.same_as(seat)
        known = register.players.get(player)
        lines[player] = SeasonRow(player, known.name if known else name, way)
    line_of = {seat: lines[register.same_as(seat)] for seat in seats}
    _add_evenings(evenings, line_of, way)
    for sheet in totals:
        _add_totals(sheet, line_of)
    everyone = reduce(Share.plus, (line.share for line in lines.values()), Share())
    took_part = (
        one
        for one in lines.values()
        if one.sessions or one.figures != PlayerStatistics() or one.without_rounds
    )
    table = ranked(
        [replace(one, everyone=everyone) for one in took_part if not register.is_deleted(one.player)]
    )
    figures = list(dict.fromkeys(line.figure for line in table if line.rank))
    for line in (line for line in table if line.rank):
        at = figures.index(line.figure)
        line.neighbours = (*figures[max(at - 1, 0) : at], *figures[at + 1 : at + 2])
    return table


def ranked(lines: Sequence[SeasonRow]) -> list[SeasonRow]:
    """A place takes a fifth of the most rounds that anyone has: both of those played and of those known."""
    most_played = max((line.figures.played for line in lines), default=0)
    most_known = max((line.share.rounds for line in lines), default=0)

    def has_a_place(line: SeasonRow) -> bool:
        return 5 * line.figures.played >= most_played and 5 * line.share.rounds >= max(most_known, 1)

    def best_first(line: SeasonRow) -> tuple[object, ...]:
        figures = line.figures
        # Totals that lack the rounds played give no rank, but are still put in order.
        bad = figures.sessions_lost - figures.sessions_won if figures.played else figures.lost
        return (
            not has_a_place(line),
            not line.share.rounds,
            -line.merit,
            bad,
            -figures.won,
            line.name.casefold(),
        )

    ranks: dict[Fraction, int] = {}
    return [
        replace(line, rank=ranks.setdefault(line.merit, place) if has_a_place(line) else 0)
        for place, line in enumerate(sorted(lines, key=best_first), 1)
    ]


def best_and_worst(lines: Sequence[SeasonRow]) -> tuple[list[SeasonRow], list[SeasonRow]]:
    """Those in the first place and those in the last. Nobody, if all who have a place are level."""
    last = max((line.rank for line in lines), default=0)
    if last < 2:
        return [], []
    return [line for line in lines if line.rank == 1], [line for line in lines if line.rank == last]


def standouts(lines: Sequence[SeasonRow]) -> list[SeasonRow]:
    """Those who hold the table's title: the worst by losses, and else the best."""
    best, worst = best_and_worst(lines)
    return worst if lines and lines[0].way == "losses" else best


def _add_evenings(evenings: Sequence[Evening], line_of: dict[str, SeasonRow], way: Way) -> None:
    counted: list[Round] = []
    attended: defaultdict[str, set[str]] = defaultdict(set)
    lost: defaultdict[str, set[str]] = defaultdict(set)
    won: defaultdict[str, set[str]] = defaultdict(set)
    decided: set[str] = set()
    for evening, rounds in with_counted_rounds(evenings):
        standings = evening.standings
        counted += rounds
        if standings.decider and evening.origin not in decided:
            decided.add(evening.origin)
            (lost if standings.loser else won)[line_of[standings.decider].player].add(evening.origin)
        for seat in standings.took_part if rounds or standings.decider else ():
            attended[line_of[seat].player].add(evening.origin)
    for line in line_of.values():
        line.sessions, line.figures.sessions_lost = len(attended[line.player]), len(lost[line.player])
        line.figures.sessions_won = len(won[line.player])
    _add_rounds(counted, line_of)
    for each in WAYS if way == "places" else WAYS[:2]:
        for seat, share in shares(counted, each).items():
            line_of[seat].shares[each] = line_of[seat].shares[each].plus(share)


def _totals_within(period: Period, register: Register) -> list[list[Totals]]:
    """For each date that has totals, everyone's."""
    dated = defaultdict[str, list[Totals]](list)
    for one in register.active_totals.values():
        if period.holds(one.when):
            dated[one.when].append(one)
    return list(dated.values())


def _add_totals(totals: Sequence[Totals], line_of: Mapping[str, SeasonRow]) -> None:
    """The tables' sizes are not known, so what is fair is the rate of all these players together."""
    lost = [(one.player, one.played, one.lost) for one in totals if one.lost is not None]
    won = [(one.player, one.played, one.won) for one in totals if one.won is not None]
    known: dict[Way, list[tuple[str, int | None, int]]] = {"losses": lost, "wins": won}
    for way, own in known.items():
        all_played = sum(played or 0 for _, played, _ in own)
        rate = Fraction(sum(got for _, played, got in own if played), all_played or 1)
        for player, played, got in own:
            line = line_of[player]
            if played is None:
                line.without_rounds.add(way)
            else:
                line.shares[way] = line.shares[way].plus(Share(played, got, played * rate))
    for one in totals:
        line = line_of[one.player]
        line.figures.played += one.played or 0
        line.figures.lost += one.lost or 0
        line.figures.won += one.won or 0


def _add_rounds(rounds: Sequence[Round], line_of: Mapping[str, SeasonRow]) -> None:
    """Add rounds that gave a point to the figures of each seat."""
    of, refereed = {seat: line.figures for seat, line in line_of.items()}, Counter[tuple[str, ...]]()
    for round in rounds:
        players, score, result = round.players, round.score, round.result
        assert score is not None and result is not None
        if result.loser:
            of[result.loser].lost += 1
        if result.winner:
            of[result.winner].won += 1
        if not round.has_figures:
            continue
        refereed[players] += 1
        for player, burns in score.burns.items():
            if player in players:
                of[player].burns += burns
        for player, cards in score.biggest_pickups.items():
            if player in players and cards > of[player].biggest_pickup:
                of[player].biggest_pickup = cards
    for players, played in Counter([round.players for round in rounds]).items():
        for player in players:
            of[player].played += played
            line_of[player].refereed += refereed[players]


def shares(rounds: Iterable[Round], way: Way) -> dict[str, Share]:
    """Each seat's, over those of the rounds in which it is known. Whoever left a round has no place in it."""
    if way == "places":
        orders = [places for round in rounds if (places := round.places)]
        tables, got = Counter(orders), Counter[str]()
        for order, count in tables.items():
            got.update({seat: place * count for place, seat in enumerate(order, 1)})
    else:
        scorer = attrgetter("result.loser" if way == "losses" else "result.winner")
        known = [round for round in rounds if round.result and scorer(round)]
        tables, got = Counter(map(attrgetter("players"), known)), Counter(map(scorer, known))
    played, fair = Counter[str](), Counter[str]()
    for seats, count in tables.items():
        each = count * (_WHOLE * (len(seats) + 1) // 2 if way == "places" else _WHOLE // len(seats))
        for seat in seats:
            played[seat] += count
            fair[seat] += each
    return {seat: Share(played[seat], got[seat], Fraction(fair[seat], _WHOLE)) for seat in played}


class Milestone(NamedTuple):
    """Everyone's figure as it stood on a date."""

    when: str
    figures: dict[str, Fraction]


def race(
    evenings: Sequence[Evening], lines: Sequence[SeasonRow], same_as: Callable[[str], str], most: int
) -> list[Milestone]:
    """How the table of `lines` came about: after each session, or at `most` points. Totals come first."""
    played = [(one.standings.when, rounds) for one, rounds in with_counted_rounds(evenings) if rounds]
    played.sort(key=lambda one: one[0], reverse=True)
    way, everyone, count = lines[0].way, lines[0].everyone, min(len(played), most)
    so_far, milestones = {line.player: line.share for line in lines}, []
    for step in range(count):
        stretch = played[step * len(played) // count : (step + 1) * len(played) // count]
        figures = {player: share.evened(way, everyone) for player, share in so_far.items() if share.rounds}
        milestones.append(Milestone(stretch[0][0], figures))
        for seat, share in shares(chain(*(rounds for _, rounds in stretch)), way).items():
            if (player := same_as(seat)) in so_far:
                so_far[player] = so_far[player].minus(share)
    return milestones[::-1]


def latest_finished(evenings: Iterable[Evening]) -> Evening | None:
    """The first of these that is over, and in which something happened."""
    return next(
        (one for one in evenings if one.standings.over and (one.standings.rounds or one.standings.decider)),
        None,
    )
