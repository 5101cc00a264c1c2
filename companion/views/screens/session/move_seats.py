"""Matching the seats on a phone that lies flat to the chairs round it."""

from functools import partial
from math import atan2, tau

import flet as ft

from companion.app.table.chairs import PLACES, dragged, evenly, turned
from companion.app.table.model import SeatButton
from companion.views.screens.middle.draw import disc, felt, glass_of
from companion.views.screens.middle.geometry import GAP
from companion.views.screens.middle.ring import seat_key
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.keys import Key, draw_key
from companion.views.widgets.pen import Pen
from companion.wording.session import short_names

_A_TURN = PLACES // 16


class MoveSeats(SessionPart):
    """The order of play stays as it is. Each change is kept at once."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._held: int | None = None

    @property
    def lies_flat(self) -> bool:
        return True

    def _place(self, chairs: tuple[int, ...]) -> None:
        self.device.change_settings(chairs=dict(zip(self.game.standings.playing, chairs, strict=True)))

    def _under(self, spot: ft.Offset) -> float:
        """The place, not rounded, in whose direction a spot on the glass lies."""
        sizes = glass_of(self.device)
        return atan2(sizes.width / 2 - spot.x, spot.y - sizes.height / 2) / tau * PLACES % PLACES

    def _take_hold(self, event: ft.DragDownEvent[ft.GestureDetector]) -> None:
        place, half = self._under(event.local_position), PLACES / 2
        distances = [abs((chair - place + half) % PLACES - half) for chair in self.chairs]
        self._held = distances.index(min(distances))

    def _drag(self, event: ft.DragUpdateEvent[ft.GestureDetector]) -> None:
        place, chairs = round(self._under(event.local_position)) % PLACES, self.chairs
        if self._held is not None and self._held < len(chairs) and chairs[self._held] != place:
            self.device.run(partial(self._place, dragged(chairs, self._held, place)))

    def render(self) -> ft.Control:
        t, device, chairs, players = self.t, self.device, self.chairs, self.game.standings.playing
        sizes, pen = glass_of(device), Pen(device.text_scale)
        names = [self.words.names[player] for player in players]
        seats = [
            SeatButton(seat, (name, short), self.visit.register.colour(player), "waiting", None, "", (), name)
            for seat, (player, name, short) in enumerate(zip(players, names, short_names(names), strict=True))
        ]
        room = sizes.hub_radius * 1.4
        how = pen.write(
            t("Drag each name towards that player’s chair, or turn them all."),
            18,
            room,
            theme.ON_FELT,
            lines=5,
            centre=True,
        )
        ring = [
            disc(theme.SEAT, sizes),
            sizes.around(how, 0, 0, (room, room)),
            *(seat_key(seat, chair, sizes, False) for seat, chair in zip(seats, chairs, strict=True)),
        ]
        area = ft.Container(ft.Stack(ring), width=sizes.width, height=sizes.height, bgcolor=theme.FELT)
        drags = ft.GestureDetector(
            area,
            on_pan_down=self._take_hold,
            on_pan_update=self._drag,
            drag_interval=30,
            exclude_from_semantics=True,
        )
        keys = [
            Key(t("Turn ↻"), partial(self._place, turned(chairs, _A_TURN)), "turn-clockwise", repeats=True),
            Key(
                t("Turn ↺"),
                partial(self._place, turned(chairs, -_A_TURN)),
                "turn-anticlockwise",
                repeats=True,
            ),
            Key(t("Spread evenly"), partial(self._place, turned(evenly(len(chairs)), chairs[0])), "spread"),
            Key(t("Done"), self.close, "back", "main"),
        ]
        width = (sizes.bar_width + GAP) / len(keys) - GAP
        bar = ft.Row([draw_key(pen, key, width, sizes.row) for key in keys], spacing=GAP)
        radius = (sizes.height - sizes.row) / 2 - GAP
        return felt(device, [drags, sizes.around(bar, 0, radius, (sizes.bar_width, sizes.row))], sizes)
