"""Who a connection is, and which seat each guest's phone has taken."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field, replace

from companion.app.settings import Settings

# Guests' phones supply the ids, so what is stored has bounds.
_MOST_PHONES = 40
_LONGEST_ID = 64


@dataclass(frozen=True)
class TakenSeats:
    """One invitation's. A phone keeps its seat while it is away, and through a rematch or a restart."""

    players: dict[str, str] = field(default_factory=dict)
    """Each phone's player."""
    save: Callable[[], Coroutine[None, None, None]] | None = None

    def note(self, session: str, settings: Settings) -> bool:
        """Take in where a guest's phone says that it sits. Returns whether that is news."""
        phone, seat = settings.phone, settings.seat
        player = seat[1] if seat and seat[0] == session else None
        if phone is None or self.players.get(phone) == player:
            return False
        self.players.pop(phone, None)
        if player and max(len(phone), len(player)) <= _LONGEST_ID:
            self.players[phone] = player
        if len(self.players) > _MOST_PHONES:
            del self.players[next(iter(self.players))]
        return True

    def of_others(self, settings: Settings) -> set[str]:
        """The players that other phones have taken."""
        return {player for phone, player in self.players.items() if phone != settings.phone}


@dataclass(frozen=True)
class Access:
    """The owner reaches everything; a guest, only the session in `guest_of`."""

    guest_of: str | None = None
    holds: Callable[[], bool] = lambda: True
    """Asked on every command and every render, as an invitation can be withdrawn at any time."""
    invitation: str | None = None
    """Tells one invitation from another, and gives no key away."""
    leads_to: Callable[[], str | None] = lambda: None
    """The session that the invitation opens by now, as it moves to a rematch."""
    taken_seats: TakenSeats = field(default_factory=TakenSeats, compare=False)

    @property
    def owner(self) -> bool:
        return self.guest_of is None

    def followed(self) -> "Access":
        """The same guest, in the session to which the invitation has moved."""
        return replace(self, guest_of=self.leads_to() or self.guest_of)

    def opens(self, session: str) -> bool:
        return self.guest_of in (None, session) and self.holds()


OWNER = Access()
