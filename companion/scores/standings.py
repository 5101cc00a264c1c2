"""Where a session stands. Read from its results alone: no round is refereed again."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from companion.problems import Problem
from companion.referee import Rules
from companion.referee.rules import MAX_PLAYERS
from companion.scores.calendar import DAY, local_time
from companion.scores.scoring import Scoring, leaders, whole_order
from companion.scores.steps import (
    MAX_SEATS,
    About,
    Agreement,
    Amendment,
    Deal,
    DealerChoice,
    Description,
    Ending,
    Learning,
    Opening,
    Result,
    Score,
    Seat,
    Seating,
    Step,
)


class Round(NamedTuple):
    """One round of a session. `deal` is None for a scores-only round, and `score` while it is in play.

    `first_step` is the place of its deal among the session's steps. `result` is the score's, unless it has
    been amended since.
    """

    id: str
    number: int
    players: tuple[str, ...]
    agreement: Agreement
    dealer: str
    deal: Deal | None
    first_step: int
    score: Score | None = None
    result: Result | None = None

    @property
    def places(self) -> tuple[str, ...] | None:
        """The whole finishing order, without those who left, or None if it is not known."""
        # In a refereed round of format 2, a player who has no place may have left.
        return whole_order(self.result, self.players, infer=self.deal is None) if self.result else None

    @property
    def has_figures(self) -> bool:
        """Whether its burns and pick-ups are known."""
        return bool(self.deal or (self.score and (self.score.burns or self.score.biggest_pickups)))


@dataclass(frozen=True)
class Standings:
    """A session's seats, rounds and points.

    `joined_after` has the number of rounds that were played before each latecomer sat down.
    `aliases` leads from each seat that a merge of players has taken away to the one that stands for it.
    """

    seats: tuple[Seat, ...]
    agreement: Agreement
    started_at: int
    rounds: tuple[Round, ...] = ()
    in_play: Round | None = None
    ending: Ending | None = None
    about: About = field(default_factory=About)
    opening: Opening = field(default_factory=Opening)
    chosen_dealer: DealerChoice | None = None
    joined_after: Mapping[str, int] = field(default_factory=dict, hash=False)
    aliases: Mapping[str, str] = field(default_factory=dict, hash=False)

    @property
    def without_app(self) -> bool:
        """Whether the session was typed in or imported afterwards."""
        return self.opening.without_app

    @property
    def in_order(self) -> bool:
        """Whether it is known in which order the rounds were played."""
        return self.opening.in_order or not self.without_app

    @property
    def last_round(self) -> Round | None:
        """The round that ended last, if that is known."""
        return self.rounds[-1] if self.rounds and self.in_order else None

    @cached_property
    def when(self) -> str:
        """The date on which it began, and the time if that is known. Before format 3 neither was kept."""
        if self.opening.when is not None:
            return self.opening.when
        return local_time(self.started_at)[: DAY if self.without_app else None]

    @cached_property
    def played_at(self) -> int:
        """When its last round ended, or else when it began."""
        return max([self.started_at, *(round.score.at for round in self.rounds if round.score)])

    @property
    def rules(self) -> Rules:
        """The rules that the next round is played by."""
        return self.agreement.rules

    @cached_property
    def scoring(self) -> Scoring:
        """All of a session's rounds are scored by the rules that are in force now."""
        return Scoring.of(self.rules)

    @property
    def playing(self) -> tuple[str, ...]:
        """The players who are dealt in, clockwise."""
        return _playing(self.seats)

    def points_by_round(self) -> Iterator[dict[str, int]]:
        """Everyone's points before the first round, and after each."""
        points = {seat.player: seat.joined_with for seat in self.seats}
        yield points
        for round in self.rounds:
            award = self.scoring.award(round.result, round.places)
            points = points | {player: points[player] + got for player, got in award.items()}
            yield points

    @cached_property
    def points(self) -> dict[str, int]:
        """Each player's points, those they joined with included."""
        points = {seat.player: seat.joined_with for seat in self.seats}
        by_places = self.scoring.way == "places"  # Places are slow to work out.
        for round in self.rounds:
            for player, got in self.scoring.award(round.result, round.places if by_places else None).items():
                points[player] += got
        return points

    @cached_property
    def wins(self) -> dict[str, int]:
        """How many rounds each player is known to have won."""
        winners = [round.result.winner for round in self.rounds if round.result]
        return {seat.player: winners.count(seat.player) for seat in self.seats}

    @cached_property
    def took_part(self) -> tuple[str, ...]:
        """Those who have played a round that has a result; before there is one, everybody."""
        played = {player for round in self.rounds if round.result for player in round.players}
        return tuple(seat.player for seat in self.seats if seat.player in played or not played)

    def ranked(self) -> list[tuple[int, str]]:
        """Each place and its player, the best first."""
        points = {player: self.points[player] for player in self.took_part}
        return self.scoring.ranking(points, self.wins, self.decider)

    @cached_property
    def decider(self) -> str | None:
        """Who lost the session, or won one that is played for wins. None while it goes on, or in a draw.

        It is whoever reached the limit or, if the table stopped early, whoever alone has most points.
        """
        if self.scoring.is_reached(self.points):
            earlier = (one for one in self.rounds if one.agreement is not self.agreement)
            rescored = (one.number for one in earlier if Scoring.of(one.agreement.rules) != self.scoring)
            history, places = list(self.points_by_round()), [round.places for round in self.rounds]
            return self.scoring.decided_by(history, places, max(rescored, default=0))
        if self.ending is None or self.ending.no_loser:
            return None
        most = leaders({player: self.points[player] for player in self.took_part})
        if self.ending.loser in (self.points if self.without_app and self.in_order else most):
            return self.ending.loser
        return most[0] if len(most) == 1 and any(round.result for round in self.rounds) else None

    @property
    def loser(self) -> str | None:
        """Who lost the session. One that is played for wins has no loser."""
        return None if self.scoring.points_are_good else self.decider

    @property
    def champion(self) -> str | None:
        """Who won a session that is played for wins."""
        return self.decider if self.scoring.points_are_good else None

    @property
    def over(self) -> bool:
        """Whether the session has ended."""
        return self.ending is not None or self.decider is not None

    @property
    def title_holders(self) -> tuple[str | None, str | None]:
        """Who last won a round, and who last lost one. Neither holds it on after becoming the other.

        Where the rounds have no order, they are whoever won or lost the session.
        """
        if not self.in_order:
            return self.champion, self.loser
        came_with = self.opening.first, self.opening.last
        first, last = (self.aliases.get(one, one) if one else None for one in came_with)
        for result in (round.result for round in self.rounds if round.result):
            first = result.winner or (None if first == result.loser else first)
            last = result.loser or (None if last == result.winner else last)
        return first, last

    @property
    def owes_the_forfeit(self) -> str | None:
        """Whoever has just lost the round or the session, if the table has a forfeit for that.

        After a session that is played for wins, it is whoever is alone in last place.
        """
        if not self.about.forfeit:
            return None
        if self.about.forfeit_after == "round" and (last := self.last_round):
            return last.result.loser if last.result and not self.in_play else None
        if not self.scoring.points_are_good:
            return self.loser
        if not self.over or (self.ending and self.ending.no_loser):
            return None
        *_, (next_to_last, _), (place, player) = self.ranked()
        return player if place > next_to_last else None

    def one_from_the_end(self, player: str) -> bool:
        """Whether one more point for this player would end the session."""
        return not self.over and self.points[player] + 1 == self.scoring.limit

    @property
    def next_dealer(self) -> str:
        """Who deals the next round."""
        return _next_dealer(self.seats, self.playing, self.rules, self.last_round, self.chosen_dealer)


def _playing(seats: tuple[Seat, ...]) -> tuple[str, ...]:
    return tuple(seat.player for seat in seats if seat.status == "playing")


def _next_dealer(
    seats: tuple[Seat, ...],
    playing: tuple[str, ...],
    rules: Rules,
    last: Round | None,
    chosen: DealerChoice | None,
) -> str:
    order = [seat.player for seat in seats]
    if chosen and chosen.dealer in order:
        return _first_playing(order, order.index(chosen.dealer), playing)
    if last is None:
        return playing[-1]
    if last.result is None and last.dealer in playing:
        return last.dealer
    match rules.dealer:
        case "loser":
            due = last.result and last.result.loser
        case "winner":
            due = last.result and last.result.winner
        case "rotate":
            due = None
    if due and due in playing:
        return due
    return _first_playing(order, order.index(last.dealer) + 1, playing)


def _first_playing(order: list[str], start: int, playing: tuple[str, ...]) -> str:
    return next(player for player in order[start:] + order if player in playing)


def standings(steps: Iterable[Step]) -> Standings:
    """Fold a session's steps. Raises ValueError if they contradict each other."""
    numbered = enumerate(steps)
    seating, first_rules = next(numbered, (0, None))[1], next(numbered, (0, None))[1]
    if not (isinstance(seating, Seating) and isinstance(first_rules, Agreement)):
        raise ValueError("a session starts with its seats and its rules")
    seats, agreement, started_at = _checked(seating.seats, ()), first_rules, seating.at
    rounds: dict[str, Round] = {}
    opening = seating.opening or Opening()
    about, chosen = opening.about, DealerChoice(dealer=opening.dealer) if opening.dealer else None
    joined_after: dict[str, int] = {}
    in_play, ending = None, None
    players = _playing(seats)

    def new_round(id: str, place: int, deal: Deal | None, score: Score | None = None) -> Round:
        last = next(reversed(rounds.values()), None)
        dealer = deal.dealer if deal else _next_dealer(seats, players, agreement.rules, last, chosen)
        if id in rounds or (deal and not {deal.dealer, deal.starter} <= set(players)):
            raise ValueError("a round is dealt twice, or by someone who is not playing")
        if deal:
            agreement.rules.check_players(len(players))
        result = score.result if score else None
        return Round(id, len(rounds) + 1, players, agreement, dealer, deal, place, score, result)

    for place, step in numbered:
        if type(step) is Score:
            if in_play:
                round = in_play._replace(score=step, result=step.result)
            else:
                round = new_round(step.round, place, None, step)
            rounds[round.id] = _checked_result(round)
            in_play = chosen = None
        elif isinstance(step, Seating):
            newcomers = {seat.player for seat in step.seats} - {seat.player for seat in seats}
            joined_after |= dict.fromkeys(newcomers, len(rounds))
            seats = _checked(step.seats, seats)
            players = _playing(seats)
        elif isinstance(step, Agreement):
            agreement = step
        elif isinstance(step, Learning):
            agreement = agreement.model_copy(update={"rules": step.rules})
        elif isinstance(step, Deal):
            in_play = new_round(step.round, place, step)
        elif isinstance(step, Amendment):
            if step.round not in rounds:
                raise ValueError("a result is changed for a round that was not played")
            rounds[step.round] = _checked_result(rounds[step.round]._replace(result=step.result))
        elif isinstance(step, Ending):
            ending = step
        elif isinstance(step, DealerChoice):
            if step.dealer not in players:
                raise ValueError("the deal is given to someone who is not playing")
            chosen = step
        elif isinstance(step, Description):
            about = step.about
    played = tuple(rounds.values())
    return Standings(
        seats, agreement, started_at, played, in_play, ending, about, opening, chosen, joined_after
    )


def _checked(seats: tuple[Seat, ...], before: tuple[Seat, ...]) -> tuple[Seat, ...]:
    players = {seat.player for seat in seats}
    if len(players) < len(seats) or any(seat.player not in players for seat in before):
        raise ValueError("a player is seated twice, or has vanished from the seats")
    if (playing := len(_playing(seats))) < 2:
        raise ValueError("fewer than two are playing")
    if playing > MAX_PLAYERS:
        raise Problem("Palace takes at most {most} players.", most=MAX_PLAYERS)
    if len(seats) > MAX_SEATS:
        raise Problem("At most {most} players can take part in one session.", most=MAX_SEATS)
    return seats


def _checked_result(round: Round) -> Round:
    result = round.result
    if result and not {result.loser, result.winner, *result.order, *result.left} <= {None, *round.players}:
        raise ValueError("a result names someone who did not play the round")
    return round._replace(result=result.each_once()) if result and (result.order or result.left) else round
