"""Turns a command that is not a move into the step that is stored, or says why it cannot be."""

from collections.abc import Callable, Sequence

from companion.app.session import commands
from companion.app.session.commands import Command
from companion.problems import Problem
from companion.referee import Table
from companion.scores import (
    Agreement,
    Amendment,
    Deal,
    DealerChoice,
    Description,
    Ending,
    Result,
    Round,
    Score,
    Seat,
    Seating,
    Standings,
)
from companion.scores.replay import ReplayFrame, result_of, tally
from companion.scores.steps import SessionAct


def act_for(
    command: Command, now: Standings, frames: Sequence[ReplayFrame], new_id: Callable[[], str]
) -> SessionAct:
    """Raises Problem if the command makes no sense now. `frames` are those of the round in play."""
    match command:
        case Amendment(round=id, result=result):
            round = next((round for round in now.rounds if round.id == id), None)
            return Amendment(round=id, result=_amended(round, result)) if round and result else command
        case Description():
            return command
        case _:
            pass
    if now.over:
        raise Problem("The session is over.")
    match command:
        case Ending():
            return command
        case commands.ScoreRound():
            return _score(command, now, frames, new_id)
        case commands.StartRound(dealer, starter, counting) if not now.in_play:
            return Deal(round=new_id(), dealer=dealer, starter=starter, counting=counting)
        case DealerChoice() if not now.in_play:
            return command
        case Seating(seats=seats) if not now.in_play:
            _check_seats(seats, now)
            return command
        case Agreement(rules=rules) if not now.in_play:
            rules.check_players(len(now.playing))
            return command.model_copy(update={"agreed_by": now.playing})
    raise Problem("A round is being played. Finish it first.")


def with_unscored_round(command: Command, now: Standings, table: Table | None) -> tuple[Command, ...]:
    """The commands that one stands for: a round that is finished is scored before the session is ended."""
    if isinstance(command, Ending) and now.in_play and table and table.over and table.out:
        return commands.ScoreRound.as_seen(now.in_play.players, table), command
    return (command,)


def overtaken() -> Problem:
    """The error for a command that was meant for a state which the game has left."""
    return Problem("The session has moved on, so that was not entered.")


def _check_seats(seats: Sequence[Seat], now: Standings) -> None:
    now.rules.check_players(sum(seat.status == "playing" for seat in seats))
    most, before = now.scoring.most_to_start_with, {seat.player: seat.joined_with for seat in now.seats}
    for seat in seats:
        added = seat.joined_with - before.get(seat.player, 0)
        if added > 0 and now.points.get(seat.player, 0) + added > most:
            raise Problem(
                "Starting points must leave a player below the {limit} that end the session.", limit=most + 1
            )


def _amended(round: Round, result: Result) -> Result | None:
    """The order of finishing stays as far as it can: under the same winner, and without the loser."""
    if not result.order and round.result and round.result.winner == result.winner:
        order = tuple(player for player in round.result.order if player != result.loser)
        result = result.model_copy(update={"order": order})
    if round.result:
        named = (result.loser, result.winner, *result.order)
        result = result.model_copy(
            update={"left": tuple(one for one in round.result.left if one not in named)}
        )
    return with_evident_winner(result, round.players)


def _score(
    command: commands.ScoreRound, now: Standings, frames: Sequence[ReplayFrame], new_id: Callable[[], str]
) -> Score:
    round = now.in_play
    named = command.loser or command.winner
    result = Result(loser=command.loser, winner=command.winner, order=command.order) if named else None
    if round is None:
        if result is None:
            raise overtaken()
        return Score(round=new_id(), result=with_evident_winner(result, now.playing))
    if result and not command.no_winner:
        result = _with_what_was_seen(result, round, frames[-1].table)
    burns, pickups = tally(round, frames)
    result = with_evident_winner(result, round.players)
    return Score(round=round.id, result=result, burns=burns, biggest_pickups=pickups)


def _with_what_was_seen(said: Result, round: Round, table: Table) -> Result:
    """The referee knows who left, and who went out, unless the table says otherwise."""
    if not (said.loser or table.out):
        return said
    seen = result_of(round, table, said.loser)
    if not said.order and said.winner in (None, seen.winner):
        return seen
    return said.model_copy(
        update={"left": tuple(one for one in seen.left if one not in (said.winner, *said.order))}
    )


def winner_is_evident(players: Sequence[str]) -> bool:
    """Of two players, one has won and the other lost."""
    return len(players) == 2


def with_evident_winner(result: Result | None, players: Sequence[str]) -> Result | None:
    if result is None or (result.winner and result.loser) or not winner_is_evident(players):
        return result
    other = next(one for one in players if one not in (result.loser, result.winner))
    return result.model_copy(update={"loser" if result.winner else "winner": other})
