"""What the screens about past sessions have in common."""

from collections.abc import Sequence
from typing import Any

import flet as ft

from companion.app.season import Past
from companion.app.session.game import Game
from companion.scores import Moves
from companion.scores.replay import Change
from companion.views.runtime.device import Device
from companion.views.runtime.screen import READING_WIDTH, Screen, stacked

_WIDEST = 1160
_SIDES, _GUTTER, _KEY = 14, 16, 420
_LOW, _TALL = 420, 630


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

    @property
    def column_width(self) -> float:
        return (self.width - _GUTTER) / 2 if self.is_wide else self.width

    @property
    def hero_size(self) -> tuple[float, float]:
        """For a portrait that leaves room for the first few rows beneath it."""
        height = self.device.height
        return self.width, min(height * 0.31, 280) if height > _TALL else 84 * min(
            self.device.text_scale, 1.5
        )

    def two_columns(self, left: list[ft.Control], right: list[ft.Control]) -> list[ft.Control]:
        """Side by side where there is room, each `column_width` wide."""
        if not self.is_wide:
            return [*left, *right]
        columns: list[ft.Control] = [
            ft.Container(stacked(parts), width=self.column_width) for parts in (left, right) if parts
        ]
        top, middle = ft.CrossAxisAlignment.START, ft.MainAxisAlignment.CENTER
        return [ft.Row(columns, spacing=_GUTTER, vertical_alignment=top, alignment=middle)]

    def wide_frame(
        self,
        title: str,
        body: Sequence[ft.Control],
        actions: Sequence[ft.Control] = (),
        footer: Sequence[ft.Control] = (),
        **parts: Any,
    ) -> ft.Control:
        """The usual frame, round a body of `width`. On a low screen the footer scrolls with the body."""
        if self.is_wide:
            footer = [
                ft.Container(ft.Container(one, width=_KEY), alignment=ft.Alignment.CENTER) for one in footer
            ]
        if self.device.height < _LOW:
            body, footer = [*body, *footer], ()
        return self.frame(title, body, footer, actions, widest=_WIDEST, **parts)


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
