"""Flet draws a table once for each phone, on one thread. Here the phones that did not tap wait in line."""

import asyncio

from companion.app.game import Game
from companion.views.runtime.device import Device


class DrawingOrder:
    """The phone that tapped is drawn first, then those that may tap next, and then the rest."""

    def __init__(self) -> None:
        self._waiting: dict[Device, bool] = {}
        self._task: asyncio.Task[None] | None = None

    @property
    def busy(self) -> bool:
        return self._task is not None and not self._task.done()

    def add(self, device: Device, game: Game) -> None:
        self._waiting[device] = _may_tap_next(device, game)
        if not self.busy:
            self._task = asyncio.create_task(self._draw())

    async def _draw(self) -> None:
        while self._waiting:
            await _let_the_last_be_sent()
            device = max(self._waiting, key=self._waiting.__getitem__)
            del self._waiting[device]
            device.redraw()


async def _let_the_last_be_sent() -> None:
    """Flet draws in one task and sends in another. A waiting tap is heard meanwhile."""
    for _ in range(3):
        await asyncio.sleep(0)


def _may_tap_next(device: Device, game: Game) -> bool:
    round, table = game.standings.in_play, game.table
    if device.access.owner or not (round and table) or table.next is None:
        return True
    return device.actor(game).player == round.players[table.next]
