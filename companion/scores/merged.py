"""Merged players, resolved as a session is read. The stored steps keep the ids that they were made with.

`one_seat_each` is for showing or playing one session, and `by_person` for adding many up. After either, no
other code needs to know that players can be merged.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.scores.register import Register
from companion.scores.standings import Round, Standings
from companion.scores.steps import Amendment, Result, Seat, Seating, SessionAct

_MOST_PRESENT_FIRST = ("playing", "sitting_out", "left")


class PlayedSession(NamedTuple):
    """A stored session as the season reads it, by today's people. Two copies share their `origin`.

    `rounds` are those that have a result. `seats` has each person's seat, under which `standings` knows them.
    """

    id: str
    origin: str
    standings: Standings
    rounds: tuple[Round, ...]
    seats: Mapping[str, Seat]
    took_part: tuple[str, ...]
    playing: tuple[str, ...]
    decider: str | None

    @property
    def when(self) -> str:
        return self.standings.when


def by_person(id: str, origin: str, standings: Standings, register: Register) -> PlayedSession:
    """A session with each merged player replaced by the one that they were merged into."""
    standings = one_seat_each(standings, register.same_as)
    people = {seat.player: register.same_as(seat.player) for seat in standings.seats}
    rounds = tuple([round for round in standings.rounds if round.result and round.score])
    if any(seat != person for seat, person in people.items()):
        rounds = tuple(_round_with(people, round) for round in rounds)
    return PlayedSession(
        id,
        origin,
        standings,
        rounds,
        seats={people[seat.player]: seat for seat in standings.seats},
        took_part=tuple(people[seat] for seat in standings.took_part),
        playing=tuple(people[seat] for seat in standings.playing),
        decider=people.get(standings.decider or ""),
    )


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
    """The reverse of `one_seat_each`: an act made for the `shown` standings, in the `stored` ones' seats."""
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
    """The joined seat's points at the start. Points carried over to a later seat are not counted twice."""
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
    # Unchecked, as a restore can merge a round's loser with its winner.
    return result and Result.model_construct(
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
        burns, pickups = dict[str, int](), dict[str, int]()
        for player, count in score.burns.items():
            burns[new(player)] = burns.get(new(player), 0) + count
        for player, cards in score.biggest_pickups.items():
            pickups[new(player)] = max(pickups.get(new(player), 0), cards)
        changes = {"result": _result_with(ids, score.result), "burns": burns, "biggest_pickups": pickups}
        score = score.model_copy(update=changes)
    return round._replace(
        players=tuple(map(new, round.players)),
        dealer=new(round.dealer),
        deal=deal,
        score=score,
        result=_result_with(ids, round.result),
    )
