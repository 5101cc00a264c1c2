"""The steps of a session that was played without the app, from what a form or a sheet reports of it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from companion.referee import Rules
from companion.scores.calendar import sorting_instant
from companion.scores.scoring import Way
from companion.scores.standings import Standings
from companion.scores.steps import About, Agreement, Ending, Opening, Result, Score, Seat, Seating, Step

Figures = tuple[tuple[str, int], ...]


class ReportedRound(NamedTuple):
    """One round. `order` is who went out, first out first, as far as it is known.

    It ends on the loser only to say that it is whole, and that anyone whom it lacks left the round.
    """

    players: tuple[str, ...]
    loser: str | None = None
    winner: str | None = None
    order: tuple[str, ...] = ()
    burns: Figures = ()
    pickups: Figures = ()


class ReportedSession(NamedTuple):
    """A whole session. Its players are known by any text, which `steps_of` exchanges for seats.

    Unless the rounds are `in_order`, they only stand for the points. `decider` lost the session, or won one
    by wins. With none, that is whoever alone has most, unless the session is `undecided`.
    """

    when: str
    players: tuple[str, ...]
    rounds: tuple[ReportedRound, ...]
    way: Way = "losses"
    in_order: bool = False
    decider: str | None = None
    undecided: bool = False
    note: str = ""
    joined_with: Figures = ()

    def part(self, start: int, end: int) -> "ReportedSession":
        """Some of its rounds, as a session of their own."""
        rounds = self.rounds[start:end]
        players = dict.fromkeys(one for round in rounds for one in round.players)
        return self._replace(players=tuple(players), rounds=rounds)


def rounds_for(points: Mapping[str, int], way: Way) -> tuple[ReportedRound, ...]:
    """Rounds that add up to these points: one for each point, played by everybody."""
    players, rounds = tuple(points), list[ReportedRound]()
    for player, count in points.items():
        round = ReportedRound(players, winner=player) if way == "wins" else ReportedRound(players, player)
        rounds += [round] * count
    return tuple(rounds)


@cache
def _rules(way: Way) -> Rules:
    return Rules(scoring=way, points_to_lose=None)


def steps_of(
    reported: ReportedSession,
    seats: Mapping[str, Seat],
    origin: str,
    about: About,
    *,
    later_by: int = 0,
    source: tuple[str | None, str | None] = (None, None),
    correcting: Standings | None = None,
) -> list[Step]:
    """The session's steps. `later_by` seconds put it after others of its date.

    `source` is the sheet and the row that it was imported from.
    """
    at = sorting_instant(reported.when) + later_by
    sheet, row = source
    opening = Opening(
        about=about, without_app=True, when=reported.when, in_order=reported.in_order, sheet=sheet, row=row
    )
    ids, starts = {name: seats[name].player for name in reported.players}, dict(reported.joined_with)
    # A sheet may spell one player in two ways, in different rounds.
    spellings = {id: name for name, id in ids.items()}

    @cache
    def seated(playing: frozenset[str]) -> tuple[Seat, ...]:
        line_up = []
        for id, name in spellings.items():
            seat = Seat(player=id, name=seats[name].name, joined_with=starts.get(name, 0))
            line_up.append(seat if id in playing else seat.model_copy(update={"status": "sitting_out"}))
        return tuple(line_up)

    playing = frozenset(
        ids[name] for name in (reported.rounds[0].players if reported.rounds else reported.players)
    )
    steps: list[Step] = [
        Seating(seats=seated(playing), opening=opening, at=at),
        Agreement(rules=_rules(reported.way), at=at),
    ]
    results = {round: _result(round, ids) for round in set(reported.rounds)}
    round_ids = _round_ids([results[round] for round in reported.rounds], reported, origin, correcting)
    for round, id in zip(reported.rounds, round_ids, strict=True):
        before, playing = playing, frozenset(ids[name] for name in round.players)
        if playing != before:
            steps.append(Seating(seats=seated(playing), at=at))
        burns, pickups = ({ids[name]: n for name, n in one} for one in (round.burns, round.pickups))
        steps.append(Score(round=id, result=results[round], burns=burns, biggest_pickups=pickups, at=at))
    decider = ids[reported.decider] if reported.decider else None
    return [*steps, Ending(loser=decider, no_loser=reported.undecided, at=at)]


def _result(round: ReportedRound, ids: Mapping[str, str]) -> Result:
    loser, winner = round.loser, round.winner
    if len(round.players) == 2:
        one, other = round.players
        loser, winner = (one, other) if loser == one or winner == other else (other, one)
    left = [name for name in round.players if name not in round.order] if loser in round.order else []
    return Result(
        loser=ids[loser] if loser else None,
        winner=ids[winner] if winner else None,
        order=tuple(ids[name] for name in round.order if name != loser),
        left=tuple(ids[name] for name in left),
    )


def _round_ids(
    results: Sequence[Result], reported: ReportedSession, origin: str, old: Standings | None
) -> list[str]:
    """An id for each round. A correction keeps the old ones, so that none counts twice beside an old copy."""

    def kind(result: Result | None) -> str:
        if reported.in_order or result is None:
            return ""
        return (result.winner if reported.way == "wins" else result.loser) or ""

    kept, counts, ids = defaultdict[str, list[str]](list), Counter[str](), []
    for round in reversed(old.rounds if old else ()):
        kept[kind(round.result)].append(round.id)
    used = {id for own in kept.values() for id in own}
    for key in map(kind, results):
        if kept[key]:
            ids.append(kept[key].pop())
            continue
        while (id := f"{origin[:12]}r{key[-8:]}r{counts[key]}") in used:
            counts[key] += 1
        used.add(id)
        ids.append(id)
    return ids
