"""Flet draws a table once for each phone, on one thread. Here the phones that did not tap wait in line."""

import asyncio
from collections.abc import Callable
from enum import IntEnum

from companion.app.game import Game
from companion.views.runtime.device import Device

# Long enough for the drawing before to be sent, and for a waiting tap to be heard.
_PAUSE = 0.002


class _Urgency(IntEnum):
    MAY_TAP_NEXT = 0
    RULING = 1
    REST = 2


class DrawingOrder:
    """First the phones that may tap next, then the ruling on the others, then their seats and keys."""

    def __init__(self) -> None:
        self._waiting: dict[tuple[_Urgency, str], Callable[[], None]] = {}
        self._task: asyncio.Task[None] | None = None

    @property
    def busy(self) -> bool:
        return self._task is not None and not self._task.done()

    def add(self, device: Device, game: Game) -> None:
        if _may_tap_next(device, game):
            self._waiting[_Urgency.MAY_TAP_NEXT, device.id] = device.draw_all
        else:
            self._waiting[_Urgency.RULING, device.id] = device.draw_ruling
            self._waiting[_Urgency.REST, device.id] = device.draw_all
        if not self.busy:
            self._task = asyncio.create_task(self._draw())

    async def _draw(self) -> None:
        await asyncio.sleep(_PAUSE)
        while self._waiting:
            self._waiting.pop(min(self._waiting, key=lambda place: place[0]))()
            await asyncio.sleep(_PAUSE)


def _may_tap_next(device: Device, game: Game) -> bool:
    round, table = game.standings.in_play, game.table
    if device.access.owner or not (round and table) or table.next is None:
        return True
    return device.actor(game).player == round.players[table.next]
