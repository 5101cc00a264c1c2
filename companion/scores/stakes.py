"""What tonight could change for a group, or has changed. Each is said only where it is known to be true."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile
from typing import Literal, NamedTuple

from companion.referee.rules import MAX_PLAYERS
from companion.scores.calendar import Period
from companion.scores.career import Timeline
from companion.scores.scoring import Way
from companion.scores.season import Evening, SeasonRow, Share, ranked, ranked_table, standouts

StakeKind = Literal[
    "took_over",
    "record_set",
    "reign_over",
    "first_loss_since",
    "run_over",
    "could_take_over",
    "record_in_reach",
    "reign_in_reach",
    "reign",
    "no_loss_since",
    "run",
    "new_year",
]
_WITHIN_REACH, _CLOSE = 5, 3
"""How many rounds in a row may be asked of someone to take the title, and how many make it tonight's news."""
# What it takes to be worth a line: sessions in a reign, sessions without a loss, and rounds without one.
_REIGN, _DROUGHT, _RUN = 2, 4, 10


class Stake(NamedTuple):
    """`length` is in rounds or sessions, and `when` a year or a day. `of_wins` makes it one of winning."""

    kind: StakeKind
    player: str = ""
    length: int = 0
    when: str = ""
    of_wins: bool = False


def stakes(
    timeline: Timeline, way: Way, table: Sequence[str], today: str, tonight: Evening | None = None
) -> Iterator[Stake]:
    """The most telling first. `table` has those who play the next round, in the session `tonight` if any.

    A group's first session has none, and neither has one that later ones have followed.
    """
    register, evenings = timeline.register, timeline.evenings
    earlier = [one for one in evenings if not tonight or one.origin != tonight.origin]
    if tonight and evenings[0].id != tonight.id:
        return
    if not (register.active_totals or any(one.standings.rounds for one in earlier)):
        return
    table = [register.same_as(seat) for seat in table]
    year = Period.around(tonight.standings.when if tonight else today, "year")
    if not year.first:
        return

    def year_table(of: Sequence[Evening]) -> list[SeasonRow]:
        return ranked_table([one for one in of if year.holds(one.standings.when)], register, way, year)

    lines = year_table(evenings)
    has_a_title = bool(standouts(year_table(earlier) if tonight else lines))
    found: list[Stake] = []
    if tonight and tonight.standings.rounds:
        # During a session the news is the last round, and at its end the whole of it.
        shorter = tonight._replace(standings=replace(tonight.standings, rounds=tonight.standings.rounds[:-1]))
        before = year_table(evenings[1:] if tonight.standings.over else [shorter, *evenings[1:]])
        now, was = ([line.player for line in standouts(one)] for one in (lines, before))
        there = set(map(register.same_as, tonight.standings.took_part))
        if has_a_title and len(now) == 1 and was and now != was and now[0] in there:
            found.append(Stake("took_over", now[0], when=year.first, of_wins=way != "losses"))
        found += _what_ended(timeline, tonight)
        found += _one_round_away(timeline, tonight)
    is_over = bool(tonight and tonight.standings.over)
    is_open = has_a_title and not is_over and not any(map(register.is_deleted, table))
    challenge = _challenge(lines, table, year.first) if is_open else []
    found += [one for one in challenge if one.length <= _CLOSE]
    # A session's end is about whoever lost or won it.
    about = [timeline.decider(tonight)] if tonight and is_over else table
    found += _what_goes_on(timeline, about, today, is_over)
    found += [one for one in challenge if one.length > _CLOSE]
    if not (lines or is_over):
        found.append(Stake("new_year", when=year.first))
    yield from (one for one in found if not register.is_deleted(one.player))


def _challenge(lines: Sequence[SeasonRow], table: Sequence[str], year: str) -> list[Stake]:
    """Whoever would hold the title alone after losing, or winning, the fewest rounds in a row."""
    way, holders = lines[0].way, [line.player for line in standouts(lines)]
    if way == "places" or len(set(table)) < max(len(table), 2) or len(table) > MAX_PLAYERS:
        # A place says nothing of the others' places, and one person cannot have two seats.
        return []
    known = {line.player for line in lines}
    lines = [*lines, *(SeasonRow(player, "", way) for player in table if player not in known)]
    for count in range(1, _WITHIN_REACH + 1):
        for player in (one for one in table if one in known and [one] != holders):
            after = [
                _after(line, player, count, len(table)) if line.player in table else line for line in lines
            ]
            if [line.player for line in standouts(ranked(after))] == [player]:
                return [Stake("could_take_over", player, count, year, way == "wins")]
    return []


def _after(line: SeasonRow, scorer: str, rounds: int, players: int) -> SeasonRow:
    more = Share(rounds, rounds if line.player == scorer else 0, Fraction(rounds, players))
    figures = replace(line.figures, played=line.figures.played + rounds)
    return replace(line, figures=figures, shares=line.shares | {line.way: line.share.plus(more)})


def _what_ended(timeline: Timeline, tonight: Evening) -> Iterator[Stake]:
    standings, reigns = tonight.standings, timeline.reigns
    if standings.decider:
        now, *earlier = reigns
        if timeline.is_exact and now.sessions > _record(timeline) >= _REIGN:
            yield Stake("record_set", now.player, now.sessions, of_wins=now.is_won)
        for ended in earlier[:1] if now.sessions == 1 else ():
            if ended.sessions >= _REIGN and timeline.is_unbroken(ended.latest.standings.when, standings.when):
                yield Stake("reign_over", ended.player, ended.sessions, of_wins=ended.is_won)
        if standings.loser and (
            drought := _drought(timeline, now.player, timeline.decided[1:], standings.when)
        ):
            yield drought._replace(kind="first_loss_since")
    result = standings.rounds[-1].result
    if result and result.loser and standings.in_order:
        loser = timeline.register.same_as(result.loser)
        if (rounds := _run(timeline, loser, skipped=1)) >= _RUN:
            yield Stake("run_over", loser, rounds)


def _one_round_away(timeline: Timeline, tonight: Evening) -> Iterator[Stake]:
    """Whoever lost, or won, the last session, if the next round can give them this one too."""
    standings, scoring = tonight.standings, tonight.standings.scoring
    close = (
        seat for seat in standings.playing if scoring.way != "places" and standings.one_from_the_end(seat)
    )
    for player in map(timeline.register.same_as, close):
        for reign in timeline.reigns[:1]:
            is_theirs = (reign.player, reign.is_won) == (player, scoring.points_are_good)
            if is_theirs and timeline.is_unbroken(reign.latest.standings.when, standings.when):
                yield Stake("reign_in_reach", player, reign.sessions + 1, of_wins=reign.is_won)


def _what_goes_on(timeline: Timeline, table: Sequence[str], today: str, is_over: bool) -> Iterator[Stake]:
    for reign in timeline.reigns[:1]:
        goes_on = reign.player in table and timeline.is_unbroken(reign.latest.standings.when, today)
        if goes_on and reign.sessions >= _REIGN:
            if not is_over and timeline.is_exact and reign.sessions >= _record(timeline) >= _REIGN:
                yield Stake("record_in_reach", reign.player, reign.sessions + 1, of_wins=reign.is_won)
            yield Stake("reign", reign.player, reign.sessions, of_wins=reign.is_won)
    droughts = filter(None, (_drought(timeline, player, timeline.decided, today) for player in table))
    yield from sorted(droughts, key=lambda one: one.when)[:1]
    runs = (Stake("run", player, _run(timeline, player)) for player in table)
    yield from [one for one in sorted(runs, key=lambda one: -one.length)[:1] if one.length >= _RUN]


def _record(timeline: Timeline) -> int:
    """The longest reign before the latest, of the same kind."""
    now, *earlier = timeline.reigns
    return max((one.sessions for one in earlier if one.is_won == now.is_won), default=0)


def _drought(timeline: Timeline, player: str, decided: Sequence[Evening], until: str) -> Stake | None:
    """Since when a player has not lost a session, if they have got through several since."""
    same_as, survived = timeline.register.same_as, 0
    for evening in (one for one in decided if one.standings.loser):
        when = evening.standings.when
        if timeline.decider(evening) == player:
            is_known = survived >= _DROUGHT and timeline.is_unbroken(when, until)
            return Stake("no_loss_since", player, survived, when) if is_known else None
        survived += player in map(same_as, evening.standings.took_part)
    return None


def _run(timeline: Timeline, player: str, skipped: int = 0) -> int:
    """The rounds since a player last lost, before their `skipped` latest. 0 if that cannot be known."""
    outcomes = timeline.outcomes(player)
    for _ in range(skipped):
        next(outcomes, None)
    since = list(takewhile(lambda one: one != "lost", outcomes))
    return len(since) if set(since) <= {"won", "neither"} else 0
