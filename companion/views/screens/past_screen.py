"""What the screens about past sessions have in common."""

from collections.abc import Sequence

import flet as ft

from companion.app.game import Game
from companion.app.past import Past
from companion.scores import Moves
from companion.scores.replay import Change
from companion.views.runtime.device import Device
from companion.views.runtime.screen import READING_WIDTH, Screen

_WIDEST = 1160
_SIDES = 14


class PastScreen(Screen):
    """Draws from `past`, on as much of a wide screen as it can use."""

    def __init__(self, device: Device, past: Past) -> None:
        super().__init__(device)
        self.past = past

    @property
    def width(self) -> float:
        """The room that the body has."""
        return min(self.device.width, _WIDEST) - 2 * _SIDES

    @property
    def is_wide(self) -> bool:
        """Whether there is room for two columns."""
        return self.width > (READING_WIDTH + 120) * self.device.text_scale

    def wide_frame(
        self, title: str, body: Sequence[ft.Control], actions: Sequence[ft.Control] = ()
    ) -> ft.Control:
        """The usual frame, round a body of `width`."""
        return self.frame(title, body, actions=actions, widest=_WIDEST)


class PastReader(PastScreen):
    """A place that reads the past itself, and again when another phone changes a score."""

    def __init__(self, device: Device) -> None:
        super().__init__(device, Past(device.library))
        self._turnover = device.library.turnover

    def library_changed(self, change: Change | None) -> None:
        if self._turnover != self.device.library.turnover:
            self._turnover = self.device.library.turnover
            self.reconnected()

    def shows(self, game: Game) -> bool:
        return True

    def heard(self, game: Game, change: Change) -> None:
        if change.kind == "back" or not isinstance(change.step, Moves):
            self.reconnected()

    def reconnected(self) -> None:
        self.device.spawn(self.read())

    async def read(self, glimpse: int | None = None) -> None:
        """Read the sessions, or a glimpse of them, and draw them."""
        await self.past.read(glimpse)
        self.device.redraw()
