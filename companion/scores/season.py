"""The players ranked over many sessions, by the share of rounds that they lost or won, or by average place.

Each is measured against what is fair at the tables where they sat: at a table of four, one loss in four
rounds. That is then given as the figure that it would be at the group's usual table.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import reduce
from itertools import chain, groupby
from math import floor, lcm
from operator import attrgetter
from typing import NamedTuple, get_args

from companion.referee.rules import MAX_PLAYERS
from companion.scores.calendar import ALL_TIME, Period
from companion.scores.merged import PlayedSession
from companion.scores.register import Register, Totals
from companion.scores.scoring import Way
from companion.scores.standings import Round

WAYS: tuple[Way, ...] = get_args(Way)
# Shares are added up as whole numbers of a part that divides at every table, which is far quicker.
_WHOLE = lcm(*range(1, MAX_PLAYERS + 1))
_ROUNDS_FOR_A_TITLE = 6


@dataclass
class PlayerStatistics:
    """A player's plain counts. `played`, `won` and `lost` count rounds that have a result."""

    played: int = 0
    won: int = 0
    lost: int = 0
    sessions_lost: int = 0
    burns: int = 0
    biggest_pickup: int = 0
    sessions_won: int = 0


class Share(NamedTuple):
    """A player's losses, wins or places (`got`) in so many `rounds`, and what would be `fair` by chance."""

    rounds: int = 0
    got: int = 0
    fair: Fraction = Fraction(0)

    def plus(self, other: "Share") -> "Share":
        return Share(self.rounds + other.rounds, self.got + other.got, self.fair + other.fair)

    def minus(self, other: "Share") -> "Share":
        return Share(self.rounds - other.rounds, self.got - other.got, self.fair - other.fair)

    def times_fair(self, way: Way) -> Fraction:
        """How many times their fair share a player has. Places are counted from first, which is 0."""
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
    more_digits: int = 0
    """1 in every row of a table in which two places would otherwise show the same figure."""
    sessions: int = 0
    refereed: int = 0
    """In how many of their rounds the burns and pick-ups are known."""
    without_rounds: set[Way] = field(default_factory=set)
    """Whether their totals have losses, or wins, without the number of rounds played."""

    def knows(self, way: Way) -> bool:
        """Whether any of their losses, or wins, were noted."""
        return bool(self.shares[way].rounds) or way in self.without_rounds

    @property
    def has_played(self) -> bool:
        return bool(self.sessions or self.without_rounds) or self.figures != PlayerStatistics()

    @property
    def share(self) -> Share:
        return self.shares[self.way]

    @property
    def figure(self) -> Fraction:
        """The share of rounds, or the average place, that the table shows."""
        return self.share.evened(self.way, self.everyone)

    @property
    def merit(self) -> Fraction:
        """What the table is ranked by. More is better."""
        return self.share.times_fair(self.way) * (1 if self.way == "wins" else -1)


def with_counted_rounds(sessions: Sequence[PlayedSession]) -> Iterator[tuple[PlayedSession, list[Round]]]:
    """Each session with the rounds that count in it. A round that two copies share counts in the first.

    Two copies of a session that was played without the app share all, so only the first is given.
    """
    counted: set[str] = set()
    origins: set[str] = set()
    for session in sessions:
        if session.origin in origins and session.standings.without_app:
            continue
        origins.add(session.origin)
        rounds = [round for round in session.rounds if round.id not in counted]
        counted.update([round.id for round in rounds])
        yield session, rounds


def ranked_table(
    sessions: Sequence[PlayedSession], register: Register, way: Way = "losses", period: Period = ALL_TIME
) -> list[SeasonRow]:
    """The best first, from a period's `sessions` with the latest first. Deleted players have no row."""
    totals = [one for one in register.totals_by_person if period.holds(one.when)]
    names = {one.player: one.name for one in totals}
    names |= {player: seat.name for one in reversed(sessions) for player, seat in one.seats.items()}
    names |= {player: register.players[player].name for player in names if player in register.players}
    rows = {player: SeasonRow(player, name, way) for player, name in names.items()}
    _add_sessions(sessions, rows, way)
    for _, of_one_date in groupby(sorted(totals, key=attrgetter("when")), attrgetter("when")):
        _add_totals(list(of_one_date), rows)
    everyone = reduce(Share.plus, (row.share for row in rows.values()), Share())
    shown = (row for row in rows.values() if row.has_played and not register.is_deleted(row.player))
    table = ranked([replace(row, everyone=everyone) for row in shown])
    figures = {row.figure for row in table if row.rank}
    is_close = len({rounded(way, figure) for figure in figures}) < len(figures)
    return [replace(row, more_digits=int(is_close)) for row in table]


def rounded(way: Way, figure: Fraction, more_digits: int = 0) -> int:
    """A figure in whole percent or tenths of a place, or ten times finer. A half is rounded up."""
    steps: int = (10 if way == "places" else 100) * 10**more_digits
    return floor(steps * figure + Fraction(1, 2))


def ranked(rows: Sequence[SeasonRow]) -> list[SeasonRow]:
    """The rows in order, with their ranks.

    To get a rank, a player needs a fifth of the most rounds that anyone has, both played and known.
    """
    most_played = max((row.figures.played for row in rows), default=0)
    most_known = max((row.share.rounds for row in rows), default=0)

    def has_a_place(row: SeasonRow) -> bool:
        return 5 * row.figures.played >= most_played and 5 * row.share.rounds >= max(most_known, 1)

    def best_first(row: SeasonRow) -> tuple[object, ...]:
        figures = row.figures
        # Totals that lack the rounds played give no rank, but are still put in order.
        bad = figures.sessions_lost - figures.sessions_won if figures.played else figures.lost
        is_unplaced, is_unknown = not has_a_place(row), not row.share.rounds
        return is_unplaced, is_unknown, -row.merit, bad, -figures.won, row.name.casefold()

    ranks: dict[Fraction, int] = {}
    return [
        replace(row, rank=ranks.setdefault(row.merit, place) if has_a_place(row) else 0)
        for place, row in enumerate(sorted(rows, key=best_first), 1)
    ]


def best_and_worst(rows: Sequence[SeasonRow]) -> tuple[list[SeasonRow], list[SeasonRow]]:
    """Those in the first place and those in the last. Nobody, if all who have a place are level."""
    last = max((row.rank for row in rows), default=0)
    if last < 2:
        return [], []
    return [row for row in rows if row.rank == 1], [row for row in rows if row.rank == last]


def standouts(rows: Sequence[SeasonRow]) -> list[SeasonRow]:
    """Those who hold the table's title: the worst by losses, and else the best."""
    best, worst = best_and_worst(rows)
    return worst if rows and rows[0].way == "losses" else best


def has_a_title(rows: Sequence[SeasonRow]) -> bool:
    """Whether someone stands out on enough rounds for the app to bring it up unasked."""
    return bool(standouts(rows)) and max(row.figures.played for row in rows) >= _ROUNDS_FOR_A_TITLE


def _add_sessions(sessions: Sequence[PlayedSession], rows: Mapping[str, SeasonRow], way: Way) -> None:
    counted: list[Round] = []
    attended: set[tuple[str, str]] = set()
    decided: dict[str, PlayedSession] = {}
    for session, rounds in with_counted_rounds(sessions):
        counted += rounds
        if session.decider:
            decided.setdefault(session.origin, session)
        if rounds or session.decider:
            attended.update((player, session.origin) for player in session.took_part)
    for player, _ in attended:
        rows[player].sessions += 1
    for session in decided.values():
        figures = rows[session.decider or ""].figures
        if session.standings.loser:
            figures.sessions_lost += 1
        else:
            figures.sessions_won += 1
    _add_rounds(counted, rows)
    for each in WAYS if way == "places" else ("losses", "wins"):
        for player, share in shares(counted, each).items():
            rows[player].shares[each] = share
    for row in rows.values():
        row.figures.lost, row.figures.won = row.shares["losses"].got, row.shares["wins"].got


def _add_rounds(rounds: Sequence[Round], rows: Mapping[str, SeasonRow]) -> None:
    for players, count in Counter([round.players for round in rounds]).items():
        for player in players:
            rows[player].figures.played += count
    for round in rounds:
        if not (round.score and round.has_figures):
            continue
        for player in round.players:
            rows[player].refereed += 1
        for player, burns in round.score.burns.items():
            if player in round.players:
                rows[player].figures.burns += burns
        for player, cards in round.score.biggest_pickups.items():
            if player in round.players and cards > rows[player].figures.biggest_pickup:
                rows[player].figures.biggest_pickup = cards


def _add_totals(totals: Sequence[Totals], rows: Mapping[str, SeasonRow]) -> None:
    """Add everyone's totals of one date. Table sizes are unknown, so their common rate counts as fair."""
    lost = [(one.player, one.played, one.lost) for one in totals if one.lost is not None]
    won = [(one.player, one.played, one.won) for one in totals if one.won is not None]
    known: dict[Way, list[tuple[str, int | None, int]]] = {"losses": lost, "wins": won}
    for way, own in known.items():
        all_played = sum(played or 0 for _, played, _ in own)
        rate = Fraction(sum(got for _, played, got in own if played), all_played or 1)
        for player, played, got in own:
            row = rows[player]
            if played is None:
                row.without_rounds.add(way)
            else:
                row.shares[way] = row.shares[way].plus(Share(played, got, played * rate))
    for one in totals:
        row = rows[one.player]
        row.figures.played += one.played or 0
        row.figures.lost += one.lost or 0
        row.figures.won += one.won or 0


def shares(rounds: Iterable[Round], way: Way) -> dict[str, Share]:
    """Each player's share of these rounds, as far as it is known. Whoever left a round has no place in it."""
    if way == "places":
        orders = [places for round in rounds if (places := round.places)]
        tables, got = Counter(orders), Counter[str]()
        for order, count in tables.items():
            for place, player in enumerate(order, 1):
                got[player] += place * count
    else:
        scorer = attrgetter("result.loser" if way == "losses" else "result.winner")
        known = [round for round in rounds if round.result and scorer(round)]
        tables, got = Counter(map(attrgetter("players"), known)), Counter(map(scorer, known))
    played, fair = Counter[str](), Counter[str]()
    for players, count in tables.items():
        each = count * (_WHOLE * (len(players) + 1) // 2 if way == "places" else _WHOLE // len(players))
        for player in players:
            played[player] += count
            fair[player] += each
    return {player: Share(played[player], got[player], Fraction(fair[player], _WHOLE)) for player in played}


class Milestone(NamedTuple):
    """Everyone's figure as it stood on a date."""

    when: str
    figures: dict[str, Fraction]


def race(sessions: Sequence[PlayedSession], rows: Sequence[SeasonRow], most: int) -> list[Milestone]:
    """How the table of `rows` came about: after each session, or at `most` points. Totals come first."""
    played = [(one.when, rounds) for one, rounds in with_counted_rounds(sessions) if rounds]
    played.sort(key=lambda one: one[0], reverse=True)
    way, everyone, count = rows[0].way, rows[0].everyone, min(len(played), most)
    so_far, milestones = {row.player: row.share for row in rows}, []
    for step in range(count):
        stretch = played[step * len(played) // count : (step + 1) * len(played) // count]
        figures = {player: share.evened(way, everyone) for player, share in so_far.items() if share.rounds}
        milestones.append(Milestone(stretch[0][0], figures))
        for player, share in shares(chain(*(rounds for _, rounds in stretch)), way).items():
            if player in so_far:
                so_far[player] = so_far[player].minus(share)
    return milestones[::-1]


def latest_finished(sessions: Iterable[PlayedSession]) -> PlayedSession | None:
    """The first of these that is over, and in which something happened."""
    finished = (one for one in sessions if one.standings.over)
    return next((one for one in finished if one.standings.rounds or one.decider), None)
