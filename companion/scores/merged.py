"""A player who had two seats in a session, under two names that were merged later, as one person.

The stored steps keep both seats. They are joined on reading, and parted again for a new step.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from companion.scores.standings import Round, Standings
from companion.scores.steps import Amendment, Result, Seat, Seating, SessionAct

_MOST_PRESENT_FIRST = ("playing", "sitting_out", "left")


def one_seat_each(standings: Standings, same_as: Callable[[str], str]) -> Standings:
    """The standings with one seat for each person. `same_as` follows merged players.

    The seat that is most in use stands for the others, with all their rounds and points. Two seats
    that have been in one round, or are about to be, are two people and stay apart.
    """
    people: defaultdict[str, list[Seat]] = defaultdict(list)
    for seat in standings.seats:
        people[same_as(seat.player)].append(seat)
    doubled = [seats for seats in people.values() if len(seats) > 1 and not _have_met(seats, standings)]
    if not doubled:
        return standings
    aliases: dict[str, str] = {}
    joined: dict[str, Seat] = {}
    joined_after = dict(standings.joined_after)
    for seats in doubled:
        seats.sort(key=lambda seat: standings.joined_after.get(seat.player, 0))
        kept = min(reversed(seats), key=lambda seat: _MOST_PRESENT_FIRST.index(seat.status))
        aliases |= {seat.player: kept.player for seat in seats if seat is not kept}
        joined[kept.player] = kept.model_copy(update={"joined_with": _starting_points(seats, standings)})
        joined_after[kept.player] = standings.joined_after.get(seats[0].player, 0)
    ending = standings.ending
    if ending and ending.loser in aliases:
        ending = ending.model_copy(update={"loser": aliases[ending.loser]})
    chosen = standings.chosen_dealer
    if chosen and chosen.dealer in aliases:
        chosen = chosen.model_copy(update={"dealer": aliases[chosen.dealer]})
    return replace(
        standings,
        seats=tuple(joined.get(seat.player, seat) for seat in standings.seats if seat.player not in aliases),
        rounds=tuple(_round_with(aliases, round) for round in standings.rounds),
        in_play=standings.in_play and _round_with(aliases, standings.in_play),
        ending=ending,
        chosen_dealer=chosen,
        joined_after=joined_after,
        aliases=aliases,
    )


def for_stored_seats(act: SessionAct, shown: Standings, stored: Standings) -> SessionAct:
    """An act that was made for the `shown` standings, as it must be added to the `stored` ones."""
    if not shown.aliases:
        return act
    if isinstance(act, Amendment):
        players = next((round.players for round in stored.rounds if round.id == act.round), ())
        back = {shown.aliases[player]: player for player in players if player in shown.aliases}
        return act.model_copy(update={"result": _result_with(back, act.result)})
    if isinstance(act, Seating):
        own = {seat.player: seat.joined_with for seat in stored.seats}
        others = {seat.player: seat.joined_with - own[seat.player] for seat in shown.seats}
        seats = [
            seat.model_copy(update={"joined_with": max(0, seat.joined_with - others.get(seat.player, 0))})
            for seat in act.seats
        ]
        seats += [
            one.model_copy(update={"status": "left"}) for one in stored.seats if one.player in shown.aliases
        ]
        return act.model_copy(update={"seats": tuple(seats)})
    return act


def _have_met(seats: Sequence[Seat], standings: Standings) -> bool:
    ids = {seat.player for seat in seats}
    rounds = (*standings.rounds, *filter(None, [standings.in_play]))
    tables = [*(round.players for round in rounds), () if standings.over else standings.playing]
    return any(len(ids.intersection(players)) > 1 for players in tables)


def _starting_points(seats: Sequence[Seat], standings: Standings) -> int:
    """What a later seat started with was carried over, as far as the person had those points by then."""
    start, earlier = 0, set[str]()
    for seat in seats:
        before = standings.rounds[: standings.joined_after.get(seat.player, 0)]
        got = sum(
            standings.scoring.award(round.result, round.places).get(one, 0)
            for round in before
            for one in earlier
        )
        start = max(start, seat.joined_with - got)
        earlier.add(seat.player)
    return start


def _result_with(ids: Mapping[str, str], result: Result | None) -> Result | None:
    return result and Result(
        loser=result.loser and ids.get(result.loser, result.loser),
        winner=result.winner and ids.get(result.winner, result.winner),
        order=tuple(ids.get(player, player) for player in result.order),
        left=tuple(ids.get(player, player) for player in result.left),
    )


def _round_with(ids: Mapping[str, str], round: Round) -> Round:
    def new(player: str) -> str:
        return ids.get(player, player)

    deal, score = round.deal, round.score
    if deal:
        deal = deal.model_copy(update={"dealer": new(deal.dealer), "starter": new(deal.starter)})
    if score:
        changes = {
            "result": _result_with(ids, score.result),
            "burns": {new(player): count for player, count in score.burns.items()},
            "biggest_pickups": {new(player): cards for player, cards in score.biggest_pickups.items()},
        }
        score = score.model_copy(update=changes)
    return round._replace(
        players=tuple(map(new, round.players)),
        dealer=new(round.dealer),
        deal=deal,
        score=score,
        result=_result_with(ids, round.result),
    )
