"""What the screens about past sessions have in common. Home imports this, so it imports no season."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import flet as ft

from companion.app.session.game import Game
from companion.scores import Moves
from companion.scores.replay import Change
from companion.views.runtime.device import Device
from companion.views.runtime.screen import READING_WIDTH, Screen, stacked

if TYPE_CHECKING:
    from companion.app.season import Past

_WIDEST, _SIDES, _GUTTER, _BUTTON_WIDTH = 1160, 14, 16, 420
_LOW_SCREEN, _TALL_SCREEN = 420, 630
# The least height of each part of Home's felt, and the gap between them, at the usual text size.
FACE, STAKES, STRIP, STORY, FELT_GAP = 76, 36, 104, 52, 6


class PastScreen(Screen):
    """A screen that draws from `past`, on as much of a wide screen as it can use."""

    past: "Past"

    @property
    def width(self) -> float:
        """The room that the body has."""
        return min(self.device.width, _WIDEST) - 2 * _SIDES

    @property
    def is_wide(self) -> bool:
        """Whether there is room for two columns."""
        return self.width > (READING_WIDTH + 120) * self.device.text_scale

    @property
    def is_tall(self) -> bool:
        return self.device.height > _TALL_SCREEN

    @property
    def column_width(self) -> float:
        return (self.width - _GUTTER) / 2 if self.is_wide else self.width

    @property
    def hero_size(self) -> tuple[float, float]:
        """The width and height of a portrait that leaves room for the first few rows beneath it."""
        if self.is_tall:
            return self.width, min(self.device.height * 0.31, 280)
        return self.width, 84 * min(self.device.text_scale, 1.5)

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
                ft.Container(ft.Container(one, width=_BUTTON_WIDTH), alignment=ft.Alignment.CENTER)
                for one in footer
            ]
        if self.device.height < _LOW_SCREEN:
            body, footer = [*body, *footer], ()
        return self.frame(title, body, footer, actions, widest=_WIDEST, **parts)


class PastReader(PastScreen):
    """A screen that reads the past itself, and again when another phone changes a score."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._turnover = device.library.turnover
        self.has_read = False

    @cached_property
    def past(self) -> "Past":  # type: ignore[override]
        from companion.app.season import Past

        return Past(self.device.library)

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
        self.has_read = True
        self.device.redraw()
