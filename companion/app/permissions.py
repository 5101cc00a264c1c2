"""What a guest may do. The owner may do anything."""

from companion.app import commands
from companion.app.commands import Actor, Command
from companion.referee.entries import Move, SeatCorrection
from companion.scores import Deal, Moves, Score, Session, Standings


def permitted(actor: Actor, command: Command, session: Session, standings: Standings) -> bool:
    if not actor.access.opens(session.id):
        return False
    if actor.access.owner:
        return True
    if actor.player not in standings.playing:
        return False
    match command:
        case commands.Enter(entries, replacing):
            players = standings.in_play.players if standings.in_play else ()
            seats = {entry.seat for entry in entries if isinstance(entry, Move | SeatCorrection)}
            return all(players[seat : seat + 1] == (actor.player,) for seat in seats) and replacing <= 1
        case commands.Undo():
            return _only_play(session, session.cursor - 1, session.cursor)
        case commands.Redo():
            return _only_play(session, session.cursor, session.cursor + 1)
        case commands.GoBack(cursor):
            return _only_play(session, *sorted((cursor, session.cursor)))
    return isinstance(command, commands.StartRound | commands.ScoreRound)


def _only_play(session: Session, start: int, end: int) -> bool:
    return all(isinstance(step, Moves | Deal | Score) for step in session.steps[start:end])
