"""The line that says what tonight could change for the group, or has changed."""

from companion.app.past import Past
from companion.views.screens.session.visit import Visit


class StakesLine:
    """Keep one on the screen. It reads the history in the background, and redraws when it has."""

    def __init__(self, visit: Visit) -> None:
        self._visit, self._past = visit, Past(visit.device.library)
        self._read_at: int | None = None

    @property
    def words(self) -> str:
        """Empty while nothing is known. A guest is told nothing of the group's other sessions."""
        device, game = self._visit.device, self._visit.game
        if not device.access.owner:
            return ""
        if self._read_at != device.library.turnover:
            self._read_at = device.library.turnover
            self._past = Past(device.library)
            device.spawn(self._read(), lasting=True)
        self._past.follow(game)
        if stake := self._past.stake(game.standings.playing, game.session.id):
            return self._past.stake_words(device.t, stake)
        return ""

    async def _read(self) -> None:
        await self._past.read()
        self._visit.device.redraw()
