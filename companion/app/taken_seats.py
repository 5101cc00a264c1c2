"""Which seat each guest's phone has taken."""

from companion.app.access import Access
from companion.app.settings import Settings


class TakenSeats:
    """A phone keeps its seat while it is locked or away, and through a rematch."""

    def __init__(self) -> None:
        self._players: dict[str | None, dict[str, str | None]] = {}

    def note(self, access: Access, settings: Settings) -> bool:
        """Take in where a guest's phone says that it sits. Returns whether that is news."""
        if access.owner or settings.phone is None:
            return False
        seat, players = settings.seat, self._at(access)
        player = seat[1] if seat and seat[0] == access.guest_of else None
        news = players.get(settings.phone) != player
        players[settings.phone] = player
        return news

    def of_others(self, access: Access, settings: Settings) -> set[str]:
        """The players that other phones at this guest's table have taken."""
        return {player for phone, player in self._at(access).items() if player and phone != settings.phone}

    def _at(self, access: Access) -> dict[str, str | None]:
        return self._players.setdefault(access.invitation or access.guest_of, {})
