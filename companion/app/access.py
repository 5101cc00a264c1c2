"""Who a connection is."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from companion.app.taken_seats import TakenSeats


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
