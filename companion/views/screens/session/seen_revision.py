"""How the game learns what a device has seen, so that a tap on an old screen does not count.

A tap carries no revision, but the socket keeps order. After drawing another phone's change, the device is
asked a question: the taps that arrive before its answer were made on the old screen.
"""

from companion.app.game import Game
from companion.views.runtime.device import Device


class SeenRevision:
    def __init__(self, device: Device, game: Game) -> None:
        self._device, self._game = device, game
        self._asking = False
        device.seen[game.session.id] = game.session.revision

    def drawn(self) -> None:
        if not self._asking and self._game.is_news_to(self._device.actor(self._game)):
            self._asking = True
            self._device.spawn(self._confirm(self._game.session.revision))

    def reconnected(self) -> None:
        """The question went with the old connection."""
        self._asking = False

    async def _confirm(self, revision: int) -> None:
        await self._device.services.round_trip()
        self._device.seen[self._game.session.id] = revision
        self._asking = False
        self.drawn()
