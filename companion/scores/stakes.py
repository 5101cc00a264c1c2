"""What tonight could change for a group, or has changed. Each is said only where it is known to be true."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile
from typing import Literal, NamedTuple

from companion.referee.rules import MAX_PLAYERS
from companion.scores.calendar import Period
from companion.scores.career import Timeline
from companion.scores.merged import PlayedSession
from companion.scores.scoring import Way
from companion.scores.season import SeasonRow, Share, has_a_title, ranked, ranked_table, standouts

_Happened = Literal["took_over", "record_set", "reign_over", "first_loss_since", "run_over"]
_CouldHappen = Literal["could_take_over", "record_in_reach", "reign_in_reach"]
StakeKind = Literal[_Happened, _CouldHappen, "reign", "no_loss_since", "run", "new_year"]
_WITHIN_REACH = 3
"""The title is said to be in reach of someone who needs at most so many rounds in a row."""
# What it takes to be worth a line: sessions in a reign, sessions without a loss, and rounds without one.
_REIGN, _DROUGHT, _RUN = 2, 4, 10


class Stake(NamedTuple):
    """One thing worth saying tonight, about losing unless it is `of_wins`.

    `length` is in rounds or sessions, and `when` is a year or a day.
    """

    kind: StakeKind
    player: str = ""
    length: int = 0
    when: str = ""
    of_wins: bool = False


def stakes(
    timeline: Timeline, way: Way, table: Sequence[str], today: str, tonight: PlayedSession | None = None
) -> Iterator[Stake]:
    """All that is worth saying, the most telling first. `table` has those who play the next round.

    `tonight` is their session, if it has begun. A group's first session has no stakes, and neither has one
    that later ones have followed.
    """
    register, sessions = timeline.register, timeline.sessions
    earlier = [one for one in sessions if not tonight or one.origin != tonight.origin]
    if tonight and sessions[0].id != tonight.id:
        return
    if not (register.active_totals or any(one.standings.rounds for one in earlier)):
        return
    year = Period.around(tonight.when if tonight else today, "year")
    if not year.first:
        return

    def year_table(of: Sequence[PlayedSession]) -> list[SeasonRow]:
        return ranked_table([one for one in of if year.holds(one.when)], register, way, year)

    lines = year_table(sessions)
    is_titled = has_a_title(year_table(earlier) if tonight else lines)
    is_over = bool(tonight and tonight.standings.over)
    found: list[Stake] = []
    if tonight and tonight.standings.rounds:
        # During a session the news is the last round, and at its end the whole of it.
        last = tonight.standings.rounds[-1].id
        shorter = tonight._replace(rounds=tuple(one for one in tonight.rounds if one.id != last))
        before = year_table(sessions[1:] if is_over else [shorter, *sessions[1:]])
        now, was = ([line.player for line in standouts(one)] for one in (lines, before))
        if is_titled and len(now) == 1 and was and now != was and now[0] in tonight.took_part:
            found.append(Stake("took_over", now[0], when=year.first, of_wins=way != "losses"))
        found += _what_ended(timeline, tonight)
        found += _one_round_away(timeline, tonight)
    if is_titled and not is_over and not any(map(register.is_deleted, table)):
        found += _challenge(lines, table, year.first)
    # A session's end is about whoever lost or won it.
    about = [tonight.decider or ""] if tonight and is_over else table
    found += _what_goes_on(timeline, about, today, is_over)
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
    """A row as it would be after the `scorer` has lost, or won, so many more rounds."""
    more = Share(rounds, rounds if line.player == scorer else 0, Fraction(rounds, players))
    figures = replace(line.figures, played=line.figures.played + rounds)
    return replace(line, figures=figures, shares=line.shares | {line.way: line.share.plus(more)})


def _what_ended(timeline: Timeline, tonight: PlayedSession) -> Iterator[Stake]:
    """The records that tonight has set, and the runs that it has ended."""
    standings = tonight.standings
    if tonight.decider:
        now, *earlier = timeline.reigns
        if timeline.is_exact and now.sessions > _record(timeline) >= _REIGN:
            yield Stake("record_set", now.player, now.sessions, of_wins=now.is_won)
        for ended in earlier[:1] if now.sessions == 1 else ():
            if ended.sessions >= _REIGN and timeline.is_unbroken(ended.latest.when, tonight.when):
                yield Stake("reign_over", ended.player, ended.sessions, of_wins=ended.is_won)
        drought = _drought(timeline, now.player, timeline.decided[1:], tonight.when)
        if standings.loser and drought:
            yield drought._replace(kind="first_loss_since")
    if standings.rounds[-1].result and standings.in_order:
        result = tonight.rounds[-1].result
        if result and result.loser and (rounds := _run(timeline, result.loser, skipped=1)) >= _RUN:
            yield Stake("run_over", result.loser, rounds)


def _one_round_away(timeline: Timeline, tonight: PlayedSession) -> Iterator[Stake]:
    """Whoever lost, or won, the last session, if the next round can give them this one too."""
    standings, scoring = tonight.standings, tonight.standings.scoring
    for reign in timeline.reigns[:1]:
        if scoring.way == "places" or reign.is_won != scoring.points_are_good:
            return
        seat = tonight.seats.get(reign.player)
        is_close = seat and seat.status == "playing" and standings.one_from_the_end(seat.player)
        if is_close and timeline.is_unbroken(reign.latest.when, tonight.when):
            yield Stake("reign_in_reach", reign.player, reign.sessions + 1, of_wins=reign.is_won)


def _what_goes_on(timeline: Timeline, table: Sequence[str], today: str, is_over: bool) -> Iterator[Stake]:
    """The runs that the players of this table are on."""
    for reign in timeline.reigns[:1]:
        goes_on = reign.player in table and timeline.is_unbroken(reign.latest.when, today)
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


def _drought(timeline: Timeline, player: str, decided: Sequence[PlayedSession], until: str) -> Stake | None:
    """Since when a player has not lost a session, if they have got through several since."""
    survived = 0
    for session in (one for one in decided if one.standings.loser):
        when = session.when
        if session.decider == player:
            is_known = survived >= _DROUGHT and timeline.is_unbroken(when, until)
            return Stake("no_loss_since", player, survived, when) if is_known else None
        survived += player in session.took_part
    return None


def _run(timeline: Timeline, player: str, skipped: int = 0) -> int:
    """The rounds since a player last lost, before their `skipped` latest. 0 if that cannot be known."""
    outcomes = timeline.outcomes(player)
    for _ in range(skipped):
        next(outcomes, None)
    since = list(takewhile(lambda one: one != "lost", outcomes))
    return len(since) if set(since) <= {"won", "neither"} else 0
