"""Who gives a command, and whether they may. The host may do anything, and a guest only play."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field

from companion.app.session import commands
from companion.app.session.commands import Command
from companion.referee import BackIn, Entry, Out, SetDirection, SetPile, SetTurn, StopCounting
from companion.referee.entries import Agreed, Seated
from companion.scores import Deal, DealerChoice, Moves, Score, Session, Standings
from companion.scores.replay import frames, is_catch_up


@dataclass(frozen=True)
class Access:
    """What a connection's key opens: everything, or for a guest only the session in `guest_of`."""

    guest_of: str | None = None
    holds: Callable[[], bool] = lambda: True
    """Asked on every command and every render, as an invitation can be withdrawn at any time."""
    invitation: str | None = None
    """Tells one invitation from another, and gives no key away."""
    leads_to: Callable[[], str | None] = lambda: None
    """The session that the invitation opens by now, as it moves to a rematch."""
    seats: dict[str, str] = field(default_factory=dict, compare=False)
    """The player that each of the invitation's phones has taken, also while that phone is away."""
    save_seats: Callable[[], Coroutine[None, None, None]] | None = None

    @property
    def owner(self) -> bool:
        return self.guest_of is None

    def opens(self, session: str) -> bool:
        return self.guest_of in (None, session) and self.holds()


OWNER = Access()


@dataclass(frozen=True)
class Actor:
    """The phone that gives a command. `player` is a guest's own, and `seen` the revision on its screen."""

    device: str
    access: Access = OWNER
    player: str | None = None
    seen: int | None = None

    @property
    def is_host(self) -> bool:
        return self.access.owner


def permitted(actor: Actor, command: Command, session: Session, standings: Standings) -> bool:
    """Whether the actor may give this command, as the session stands."""
    if not actor.access.opens(session.id):
        return False
    if actor.is_host:
        return True
    if actor.player not in standings.playing or standings.over:
        return False
    match command:
        case commands.Enter(entries, replacing, retells):
            replacing += retells
            rewritten = _only_play(session, session.cursor - replacing, session.cursor)
            if not rewritten or any(isinstance(entry, Agreed) for entry in entries):
                return False
            if _is_catch_up(entries):
                return replacing <= 1
            if not replacing and _chooses_who_is_next(entries, session, standings):
                return True
            players = standings.in_play.players if standings.in_play else ()
            # A player who goes out on a skip may put right whose turn that makes it.
            own = entries[1:] if list(map(type, entries)) == [SetTurn, Out] else entries
            seats = {entry.seat for entry in own if isinstance(entry, Seated)}
            return all(players[seat : seat + 1] == (actor.player,) for seat in seats) and replacing <= 1
        case commands.Undo():
            return _only_play(session, session.cursor - 1, session.cursor)
        case commands.Redo():
            return _only_play(session, session.cursor, session.cursor + 1)
        case commands.GoBack(cursor):
            return _only_play(session, *sorted((cursor, session.cursor)))
        case _:
            return isinstance(command, DealerChoice | commands.StartRound | commands.ScoreRound)


def _is_catch_up(entries: tuple[Entry, ...]) -> bool:
    """The pile and the turn as anyone at the table can see them."""
    kinds = [type(entry) for entry in entries]
    once = (StopCounting, BackIn, SetDirection, SetPile, SetTurn)
    return is_catch_up(entries) and all(
        kind is Out or (kind in once and kinds.count(kind) == 1) for kind in kinds
    )


def _chooses_who_is_next(entries: tuple[Entry, ...], session: Session, standings: Standings) -> bool:
    """After a card that lets its player choose, nobody has the turn."""
    round = standings.in_play
    if not (round and [type(entry) for entry in entries] == [SetTurn]):
        return False
    return frames(round, session.done)[-1].table.turn is None


def _only_play(session: Session, start: int, end: int) -> bool:
    return all(isinstance(step, Moves | DealerChoice | Deal | Score) for step in session.steps[start:end])
