"""One phone as the host or a guest. Screens ask its Role, and know nothing of keys or invitations."""

from collections.abc import Callable, Coroutine
from dataclasses import replace
from typing import Any, Protocol

from companion.app.host import Host
from companion.app.library.library import Library
from companion.app.session.game import Game
from companion.app.session.permissions import Access, Actor
from companion.app.settings import Settings
from companion.referee import Rules
from companion.referee.amending import amended
from companion.scores.rule_changes import has_change

# Guests' phones supply the ids, so what is stored has bounds.
_MOST_PHONES = 40
_LONGEST_ID = 64


class Phone(Protocol):
    """The device, as far as its role needs it."""

    id: str
    library: Library
    host: Host

    @property
    def settings(self) -> Settings: ...

    def change_settings(self, **changes: object) -> None: ...

    def spawn(self, work: Coroutine[Any, Any, object], *, lasting: bool = False) -> None: ...


class Role:
    """What one phone may do, and as which player. A guest's seat is kept in that phone's settings."""

    def __init__(self, phone: Phone, ask_access: Callable[[], Access]) -> None:
        self._phone, self._ask_access = phone, ask_access
        self.access = ask_access()

    @property
    def only_session(self) -> str | None:
        """The one session that a guest can reach. None for the host."""
        return self.access.guest_of

    @property
    def is_host(self) -> bool:
        return self.access.owner

    @property
    def is_shut_out(self) -> bool:
        return not self.access.holds()

    def player(self, game: Game) -> str | None:
        """None for the host and for a watcher."""
        seat = self._phone.settings.seat
        return seat[1] if seat and seat[0] == self.only_session == game.session.id else None

    def takes_part(self, game: Game) -> bool:
        """False for a watcher, and for a guest who is sitting out."""
        return self.is_host or self.player(game) in game.standings.playing

    def actor(self, game: Game, seen: int | None = None) -> Actor:
        return Actor(self._phone.id, self.access, self.player(game), seen)

    @property
    def must_choose_a_seat(self) -> bool:
        seat = self._phone.settings.seat
        return not self.is_host and (seat is None or seat[0] != self.only_session)

    def is_taken(self, player: str) -> bool:
        """Whether another phone has that player's seat."""
        own = self._phone.settings.phone
        return any(one == player and phone != own for phone, one in self.access.seats.items())

    def take_seat(self, player: str | None) -> None:
        """None is for watching."""
        seat, id = (self.only_session, player), self._phone.settings.phone or self._phone.id
        self._phone.change_settings(seat=seat, invitation=self.access.invitation, phone=id)
        self._mark_seat()

    def leave_seat(self) -> None:
        self._phone.change_settings(seat=None)
        self._mark_seat()

    def keep_seat(self) -> None:
        """A guest stays the same player under a new invitation to their session, and in its rematch."""
        phone, session, invitation = self._phone, self.only_session, self.access.invitation
        seat, same_invitation = phone.settings.seat, invitation == phone.settings.invitation
        if not (seat and session):
            return self._mark_seat()
        if seat[0] == session and not same_invitation:
            phone.change_settings(invitation=invitation)
        elif seat[0] != session and invitation and same_invitation:
            game = phone.library.games.get(session)
            register = phone.library.register_of(game.session) if game else phone.library.register
            phone.change_settings(seat=(session, seat[1] and register.same_as(seat[1])))
        return self._mark_seat()

    def _mark_seat(self) -> None:
        """Let the invitation's other phones see which seat this one has."""
        id, seat, seats = self._phone.settings.phone, self._phone.settings.seat, self.access.seats
        player = seat[1] if seat and seat[0] == self.only_session else None
        if self.is_host or id is None or seats.get(id) == player:
            return
        seats.pop(id, None)
        if player and max(len(id), len(player)) <= _LONGEST_ID:
            seats[id] = player
        if len(seats) > _MOST_PHONES:
            del seats[next(iter(seats))]
        self._phone.library.changed()
        if self.access.save_seats:
            self._phone.spawn(self.access.save_seats(), lasting=True)

    def proposed(self, game: Game) -> Rules | None:
        """The rules as this guest has proposed them, while the host has not answered."""
        if game.proposal and game.proposal.by == self.player(game):
            return amended(game.standings.rules, game.proposal.changes)
        return None

    def withdraw_proposal(self, game: Game) -> None:
        game.decline(self.actor(game))
        self._phone.change_settings(proposed=None)

    def lost_proposal(self, game: Game) -> tuple[Rules, Rules] | None:
        """Once, when this guest's proposal has gone without being agreed: the rules without and with it."""
        id, now, proposed = game.session.id, game.standings.rules, self.proposed(game)
        earlier, waiting = self._phone.settings.proposed, (id, now, proposed) if proposed else None
        if earlier == waiting:
            return None
        self._phone.change_settings(proposed=waiting)
        if earlier and not waiting and earlier[0] == id and not has_change(now, *earlier[1:]):
            return earlier[1:]
        return None

    def reconnect(self) -> bool:
        """Take the new connection's access. Returns whether it is for the same session as the old."""
        before, self.access = self.only_session, self._ask_access()
        return self.only_session == before

    def follow_invitation(self) -> bool:
        """Go to the session to which the invitation has moved. Returns whether it has."""
        session = self.access.leads_to()
        if session in (None, self.only_session):
            return False
        self.access = replace(self.access, guest_of=session)
        return True

    async def bring_guests(self, old: str, new: str) -> None:
        """Move a session's guests to another session, unless that has an invitation of its own."""
        invitations = self._phone.host.invitations
        if invitations and not invitations.link(new):
            await invitations.move(old, new)

    async def delete_session(self, game: Game, on_gone: Callable[[], None]) -> None:
        """Delete it, and shut its guests out. Those of a mistaken rematch go back to the session before."""
        library, invitations = self._phone.library, self._phone.host.invitations
        id, before = game.session.id, game.standings.opening.rematch_of
        if invitations and before and await library.find(before):
            await self.bring_guests(id, before)
        library.delete(id)
        on_gone()
        if invitations:
            await invitations.withdraw(id)
