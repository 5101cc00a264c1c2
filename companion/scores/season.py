"""The players ranked over many sessions, by how many more rounds they lost than their share.

At a table of four, one round in four is a player's share of the losses: their par. Unlike a loss
rate, this does not punish small tables, and one unlucky round never counts as more than one loss.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain
from typing import Literal, NamedTuple

from companion.scores.register import Register
from companion.scores.standings import Round, Standings

Period = Literal["month", "year", "all"]
RoundOutcome = Literal["won", "lost", "neither"]
FORM_LENGTH = 10


class Evening(NamedTuple):
    """A stored session, with one seat for each person. Two copies of a session share their `origin`."""

    id: str
    origin: str
    standings: Standings


@dataclass
class PlayerStatistics:
    """`played`, `won` and `lost` count rounds that gave a point."""

    played: int = 0
    won: int = 0
    lost: int = 0
    sessions_lost: int = 0
    burns: int = 0
    biggest_pickup: int = 0


@dataclass
class SeasonRow:
    """One player in the table. `form` is their latest rounds, the oldest first.

    `rank` is 1 for the worst, and is shared by those who are equally far over par.
    """

    player: str
    name: str
    figures: PlayerStatistics = field(default_factory=PlayerStatistics)
    rank: int = 0
    par: Fraction = Fraction(0)
    sessions: int = 0
    form: list[RoundOutcome] = field(default_factory=list)

    @property
    def over_par(self) -> Fraction:
        """Below zero for someone who loses less than their share."""
        return self.figures.lost - self.par


def with_counted_rounds(evenings: Sequence[Evening]) -> Iterator[tuple[Evening, list[Round]]]:
    """Each evening with its rounds that gave a point. Those of two copies count in the first."""
    counted: set[str] = set()
    for evening in evenings:
        rounds = [
            one for one in evening.standings.rounds if one.result and one.score and one.id not in counted
        ]
        counted.update([round.id for round in rounds])
        yield evening, rounds


def outcome(round: Round, seat: str) -> RoundOutcome:
    """How a round that gave a point went for one of its players."""
    assert round.result is not None
    return "lost" if round.result.loser == seat else "won" if round.result.winner == seat else "neither"


def ranked_table(evenings: Sequence[Evening], register: Register) -> list[SeasonRow]:
    """The worst first, from `evenings` with the latest first. Deleted players have no line."""
    seats = {seat.player: seat.name for one in reversed(evenings) for seat in one.standings.seats}
    lines = {}
    for seat, name in seats.items():
        player = register.same_as(seat)
        known = register.players.get(player)
        lines[player] = SeasonRow(player, known.name if known else name)
    _add_evenings(evenings, {seat: lines[register.same_as(seat)] for seat in seats})
    shown = [
        line
        for line in lines.values()
        if (line.sessions or line.figures.sessions_lost) and not register.is_deleted(line.player)
    ]
    shown.sort(key=_worst_first)
    ranks: dict[Fraction, int] = {}
    for place, line in enumerate(shown, 1):
        line.rank = ranks.setdefault(line.over_par, place)
    return shown


def _worst_first(line: SeasonRow) -> tuple[Fraction, int, int, str]:
    return -line.over_par, -line.figures.sessions_lost, line.figures.won, line.name.casefold()


def _add_evenings(evenings: Sequence[Evening], line_of: dict[str, SeasonRow]) -> None:
    counted: list[Round] = []
    attended: defaultdict[str, set[str]] = defaultdict(set)
    lost: defaultdict[str, set[str]] = defaultdict(set)
    for evening, rounds in with_counted_rounds(evenings):
        standings = evening.standings
        counted += rounds
        if standings.loser:
            lost[line_of[standings.loser].player].add(evening.origin)
        for seat in standings.took_part if rounds or standings.loser else ():
            line = line_of[seat]
            attended[line.player].add(evening.origin)
            if len(line.form) < FORM_LENGTH and not standings.without_app:
                own = [outcome(round, seat) for round in rounds if seat in round.players]
                line.form = (own + line.form)[-FORM_LENGTH:]
    for line in line_of.values():
        line.sessions, line.figures.sessions_lost = len(attended[line.player]), len(lost[line.player])
    _add_rounds(counted, {seat: line.figures for seat, line in line_of.items()})
    for seat, par in _par(counted).items():
        line_of[seat].par += par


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
        for player, burns in score.burns.items():
            if player in players:
                of[player].burns += burns
        for player, cards in score.biggest_pickups.items():
            if player in players and cards > of[player].biggest_pickup:
                of[player].biggest_pickup = cards


def _par(rounds: Iterable[Round]) -> dict[str, Fraction]:
    par: defaultdict[str, Fraction] = defaultdict(Fraction)
    for players, played in Counter([round.players for round in rounds]).items():
        share = Fraction(played, len(players))
        for seat in players:
            par[seat] += share
    return par


def race(evenings: Sequence[Evening], same_as: Callable[[str], str], most: int) -> list[dict[str, float]]:
    """Everyone's losses over par as they add up, from nothing to the latest of `evenings`.

    There is one stage for each session, or `most` stages of several sessions each.
    """
    played = [rounds for _, rounds in with_counted_rounds(evenings) if rounds][::-1]
    stages: list[dict[str, float]] = [{}]
    count = min(len(played), most)
    for stage in range(count):
        rounds = list(chain(*played[stage * len(played) // count : (stage + 1) * len(played) // count]))
        over = defaultdict(float, stages[-1])
        for seat, lost in Counter(
            one.result.loser for one in rounds if one.result and one.result.loser
        ).items():
            over[same_as(seat)] += lost
        for seat, par in _par(rounds).items():
            over[same_as(seat)] -= float(par)
        stages.append(dict(over))
    return stages


def the_worst(lines: Iterable[SeasonRow]) -> list[SeasonRow]:
    """Those who share the first place, if they have lost more than their share."""
    return [line for line in lines if line.rank == 1 and line.over_par > 0]


def latest_finished(evenings: Iterable[Evening]) -> Evening | None:
    """The first of these that is over, and in which something happened."""
    return next(
        (one for one in evenings if one.standings.over and (one.standings.rounds or one.standings.loser)),
        None,
    )


class Reign(NamedTuple):
    """`sessions` is how many in a row `player` has lost, of those that had a loser."""

    player: str
    sessions: int
    latest: Evening


def reign(evenings: Iterable[Evening], register: Register) -> Reign | None:
    """Who lost the latest session that had a loser, from `evenings` with the latest first."""
    found, origins = None, set()
    for evening in evenings:
        loser = evening.standings.loser
        if loser is None or evening.origin in origins:
            continue
        origins.add(evening.origin)
        player = register.same_as(loser)
        if found and found.player != player:
            break
        if found:
            found = found._replace(sessions=found.sessions + 1)
        elif not register.is_deleted(player):
            found = Reign(player, 1, evening)
    return found
