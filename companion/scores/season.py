"""The players ranked over many sessions, by how far they are from a fair share.

At a table of four, a fair share is one loss and one win in four rounds, and the place between second and
third. Unlike a rate, this does not punish small tables, and one unlucky round never counts as more than one.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import chain
from math import lcm
from typing import Literal, NamedTuple, get_args

from companion.referee.rules import MAX_PLAYERS
from companion.scores.calendar import ALL_TIME, Period
from companion.scores.register import Register, Totals
from companion.scores.scoring import Way
from companion.scores.standings import Round, Standings

RoundOutcome = Literal["won", "lost", "neither", "not_won"]
WAYS: tuple[Way, ...] = get_args(Way)
FORM_LENGTH = 10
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

    def figure(self, way: Way) -> Fraction:
        """Losses or wins beyond what is fair, or the places a round that are ahead of the middle."""
        return (self.fair - self.got) / (self.rounds or 1) if way == "places" else self.got - self.fair

    def merit(self, way: Way) -> Fraction:
        """The figure, turned so that more is better."""
        return -self.figure(way) if way == "losses" else self.figure(way)


@dataclass
class SeasonRow:
    """One player in a table that is ranked one `way`. `form` is their latest rounds, the oldest first.

    `rank` is 1 for the best, and is shared by equals. It is 0 if no round of theirs is known that way.
    """

    player: str
    name: str
    way: Way = "losses"
    figures: PlayerStatistics = field(default_factory=PlayerStatistics)
    shares: dict[Way, Share] = field(default_factory=lambda: dict.fromkeys(WAYS, Share()))
    rank: int = 0
    sessions: int = 0
    form: list[RoundOutcome] = field(default_factory=list)
    refereed: bool = False
    """Whether burns and pick-ups are known for any of their rounds."""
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
        return self.share.figure(self.way)

    @property
    def merit(self) -> Fraction:
        return self.share.merit(self.way)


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


def outcome(round: Round, seat: str) -> RoundOutcome:
    """How a round that gave a point went for one of its players."""
    assert round.result is not None
    result = round.result
    if seat in (result.loser, result.winner):
        return "lost" if seat == result.loser else "won"
    return "neither" if result.loser else "not_won"


def latest_rounds(evenings: Sequence[Evening]) -> list[Round]:
    """The rounds that gave a point and whose order is known, the latest first, across the sessions."""
    known = (rounds for evening, rounds in with_counted_rounds(evenings) if evening.standings.in_order)
    latest_first = (round for rounds in known for round in reversed(rounds))
    return sorted(latest_first, key=lambda round: -round.score.at if round.score else 0)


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
        lines[player] = SeasonRow(player, known.name if known else name)
    line_of = {seat: lines[register.same_as(seat)] for seat in seats}
    _add_evenings(evenings, line_of)
    for sheet in totals:
        _add_totals(sheet, line_of)
    took_part = (
        one
        for one in lines.values()
        if one.sessions or one.figures != PlayerStatistics() or one.without_rounds
    )
    return ranked([line for line in took_part if not register.is_deleted(line.player)], way)


def ranked(lines: Iterable[SeasonRow], way: Way) -> list[SeasonRow]:
    """The same players, in the order of another way."""
    shown = sorted((replace(line, way=way, rank=0) for line in lines), key=_best_first)
    ranks: dict[Fraction, int] = {}
    for place, line in enumerate((line for line in shown if line.share.rounds), 1):
        line.rank = ranks.setdefault(line.merit, place)
    return shown


def _best_first(line: SeasonRow) -> tuple[bool, Fraction, int, int, str]:
    figures = line.figures
    # Totals that lack the rounds played give no rank, but are still put in order.
    bad = figures.sessions_lost - figures.sessions_won if figures.played else figures.lost
    return not line.share.rounds, -line.merit, bad, -figures.won, line.name.casefold()


def _add_evenings(evenings: Sequence[Evening], line_of: dict[str, SeasonRow]) -> None:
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
    short = set(line_of)
    for round in latest_rounds(evenings):
        for seat in short.intersection(round.players):
            if len(form := line_of[seat].form) < FORM_LENGTH:
                form.insert(0, outcome(round, seat))
            else:
                short.remove(seat)
    for line in line_of.values():
        line.sessions, line.figures.sessions_lost = len(attended[line.player]), len(lost[line.player])
        line.figures.sessions_won = len(won[line.player])
    for players in {round.players for round in counted if round.has_figures}:
        for seat in players:
            line_of[seat].refereed = True
    _add_rounds(counted, {seat: line.figures for seat, line in line_of.items()})
    for way in WAYS:
        for seat, share in shares(counted, way).items():
            line_of[seat].shares[way] = line_of[seat].shares[way].plus(share)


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


def _add_rounds(rounds: Sequence[Round], of: Mapping[str, PlayerStatistics]) -> None:
    """Add rounds that gave a point to the figures `of` each seat."""
    for players, played in Counter([round.players for round in rounds]).items():
        for player in players:
            of[player].played += played
    for round in rounds:
        players, score, result = round.players, round.score, round.result
        assert score is not None and result is not None
        if result.loser:
            of[result.loser].lost += 1
        if result.winner:
            of[result.winner].won += 1
        if not (score.burns or score.biggest_pickups):
            continue
        for player, burns in score.burns.items():
            if player in players:
                of[player].burns += burns
        for player, cards in score.biggest_pickups.items():
            if player in players and cards > of[player].biggest_pickup:
                of[player].biggest_pickup = cards


def shares(rounds: Iterable[Round], way: Way) -> dict[str, Share]:
    """Each seat's, over those of the rounds in which it is known. Whoever left a round has no place in it."""
    tables, got = Counter[tuple[str, ...]](), Counter[str]()
    for round in rounds:
        if way == "places" and (places := round.places):
            tables[tuple(sorted(places))] += 1
            got.update({seat: place for place, seat in enumerate(places, 1)})
        elif (
            way != "places"
            and (result := round.result)
            and (seat := result.loser if way == "losses" else result.winner)
        ):
            tables[round.players] += 1
            got[seat] += 1
    played, fair = Counter[str](), Counter[str]()
    for seats, count in tables.items():
        each = count * (_WHOLE * (len(seats) + 1) // 2 if way == "places" else _WHOLE // len(seats))
        for seat in seats:
            played[seat] += count
            fair[seat] += each
    return {seat: Share(played[seat], got[seat], Fraction(fair[seat], _WHOLE)) for seat in played}


def race(
    evenings: Sequence[Evening], same_as: Callable[[str], str], most: int, way: Way = "losses"
) -> list[dict[str, float]]:
    """Everyone's merit as it stood over time, from nothing to the latest of `evenings`.

    There is one stage for each session, or `most` stages of several sessions each.
    """
    played = [rounds for _, rounds in with_counted_rounds(evenings) if rounds][::-1]
    stages: list[dict[str, float]] = [{}]
    so_far: defaultdict[str, Share] = defaultdict(Share)
    count = min(len(played), most)
    for stage in range(count):
        rounds = chain(*played[stage * len(played) // count : (stage + 1) * len(played) // count])
        for seat, share in shares(rounds, way).items():
            so_far[same_as(seat)] = so_far[same_as(seat)].plus(share)
        stages.append({player: float(share.merit(way)) for player, share in so_far.items()})
    return stages


def standouts(lines: Sequence[SeasonRow]) -> list[SeasonRow]:
    """Those whom a table talks about: who has most extra losses, or else who is furthest ahead."""
    most = max((line.figure for line in lines), default=0)
    return [line for line in lines if line.figure == most > 0]


def latest_finished(evenings: Iterable[Evening]) -> Evening | None:
    """The first of these that is over, and in which something happened."""
    return next(
        (one for one in evenings if one.standings.over and (one.standings.rounds or one.standings.decider)),
        None,
    )


class Reign(NamedTuple):
    """`sessions` is how many in a row `player` has lost, or won, of those that were decided."""

    player: str
    sessions: int
    latest: Evening


def reign(evenings: Iterable[Evening], register: Register) -> Reign | None:
    """Who lost or won the latest session that was decided, from `evenings` with the latest first."""
    found, origins = None, set()
    for evening in evenings:
        decider, was_won = evening.standings.decider, bool(evening.standings.champion)
        if decider is None or evening.origin in origins:
            continue
        origins.add(evening.origin)
        player = register.same_as(decider)
        if found and (found.player, bool(found.latest.standings.champion)) != (player, was_won):
            break
        if found:
            found = found._replace(sessions=found.sessions + 1)
        elif not register.is_deleted(player):
            found = Reign(player, 1, evening)
    return found
