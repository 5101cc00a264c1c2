"""Who a connection is."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Access:
    """The owner reaches everything; a guest, only the session in `guest_of`."""

    guest_of: str | None = None
    holds: Callable[[], bool] = lambda: True
    """Asked on every command and every render, as an invitation can be withdrawn at any time."""

    @property
    def owner(self) -> bool:
        return self.guest_of is None

    def opens(self, session: str) -> bool:
        return self.guest_of in (None, session) and self.holds()


OWNER = Access()
