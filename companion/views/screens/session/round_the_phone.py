"""Between rounds on a phone that lies flat: the scores facing each chair, and moving the seats to match."""

from collections.abc import Callable, Sequence
from functools import partial
from math import atan2, tau

import flet as ft

from companion.app.session.scoreboard import ScoreTile
from companion.app.table.chairs import PLACES, dragged, evenly, rotated, side_of, turned
from companion.app.table.model import SeatButton
from companion.views.runtime.device import Device
from companion.views.screens.session.frame import KeyRow, SessionPart
from companion.views.screens.session.tiles import draw_tile, shape_of
from companion.views.screens.session.visit import Visit
from companion.views.screens.table.draw import lamp
from companion.views.screens.table.felt import draw_seat
from companion.views.screens.table.layout import GAP, end_of, kept_upright, seats_round, upright_screen
from companion.views.widgets import theme
from companion.views.widgets.basics import Action
from companion.views.widgets.boxes import Box, facing, layers, placed
from companion.views.widgets.keys import Key, draw_key
from companion.views.widgets.pen import Pen
from companion.wording.session.steps import short_names


def _divided(device: Device, chairs: tuple[int, ...]) -> tuple[Box, Box, tuple[Box, ...], Box]:
    """A row for keys at the far end and one at the near end, a box for each chair, and the centre."""
    screen = upright_screen(device).inset(GAP, GAP)
    row = max(theme.TARGET, min(screen.width / 10, 64))
    far, area, near = screen.rows(row, -1, row, gap=2 * GAP)
    at_an_end = area.height * 0.22
    at_a_side = min(area.width * 0.27, at_an_end)
    both = [seats_round(area, chairs, depth, area.height - 2 * at_an_end) for depth in (at_an_end, at_a_side)]
    seats = tuple(both[side_of(chair) % 2][seat] for seat, chair in enumerate(chairs))
    return far._replace(turns=2), near, seats, area.inset(at_a_side + GAP, at_an_end + GAP)


def _row(pen: Pen, keys: KeyRow, row: Box, widths: Sequence[float]) -> list[ft.Control]:
    return [
        placed(draw_key(pen, key, box.width, box.height, box.turns, row.height / 3.5), box)
        for key, box in zip(keys, row.columns(*widths, gap=GAP / 2), strict=True)
        if key
    ]


def draw_scores(
    device: Device,
    tiles: Sequence[ScoreTile],
    chairs: tuple[int, ...],
    in_the_centre: Callable[[Box], ft.Control],
    keys: KeyRow,
    on_tap: Callable[[str], object],
    beckons: bool,
) -> ft.Control:
    """The scoreboard in the middle. What a tap opens faces the side that it came from.

    `keys` are two lesser ones, the main one and the menu, and lie at both ends.
    """

    def from_side(side: int, action: Action) -> object:
        device.side = side
        return action()

    def at_end(key: Key, side: int) -> Key:
        action = partial(from_side, side, key.action) if callable(key.action) else None
        return key._replace(id=f"far-{key.id}" if side else key.id, action=action)

    pen, (far, near, seats, centre) = Pen(device.text_scale), _divided(device, chairs)
    centre, names = centre._replace(turns=device.side), [tile.name for tile in tiles]
    parts = [lamp(upright_screen(device)), facing(in_the_centre(centre), centre)]
    for tile, chair, seat in zip(tiles, chairs, seats, strict=True):
        tap, box = partial(from_side, side_of(chair), partial(on_tap, tile.player)), seat.inset(1, 0)
        parts.append(
            facing(draw_tile(device, tile, shape_of(names, box.across, box.down), tap, beckons), box)
        )
    for row in (far, near):
        widths = row.width * 0.19, row.width * 0.22, -1, row.height
        parts += _row(pen, [key and at_end(key, row.turns) for key in keys], row, widths)
    return kept_upright(device, parts)


class MoveSeats(SessionPart):
    """Drags or turns the seats to match the chairs. The order of play stays, and a change is kept at once."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._held: int | None = None

    @property
    def lies_flat(self) -> bool:
        return True

    def _place(self, chairs: tuple[int, ...]) -> None:
        self.device.change_settings(chairs=dict(zip(self.game.standings.playing, chairs, strict=True)))

    def _under(self, spot: ft.Offset) -> float:
        """The place, not rounded, in whose direction a spot lies. The corners are where the sides meet."""
        screen = upright_screen(self.device)
        return atan2(0.5 - spot.x / screen.width, spot.y / screen.height - 0.5) / tau * PLACES % PLACES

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
        pen, (far, near, boxes, centre) = Pen(device.text_scale), _divided(device, chairs)
        names, faces = [self.words.names[player] for player in players], self.words.faces
        seats = [
            draw_seat(SeatButton(seat, (name, short), faces[player], name), box, pen.scale)
            for seat, (player, name, short, box) in enumerate(
                zip(players, names, short_names(names), boxes, strict=True)
            )
        ]
        centre = centre._replace(turns=device.side)
        how = t("Drag each name towards that player’s chair, or rotate them all.")
        words = pen.write(how, 18, centre.across, theme.CARD, lines=6, centre=True)
        drags = ft.GestureDetector(
            ft.Container(
                layers([lamp(upright_screen(device)), facing(words, centre), *seats]), bgcolor=theme.CLOTH
            ),
            on_pan_down=self._take_hold,
            on_pan_update=self._drag,
            drag_interval=30,
            exclude_from_semantics=True,
        )
        spread = turned(evenly(len(chairs)), chairs[0])
        keys = [
            Key(
                t("Rotate ↻"), partial(self._place, rotated(chairs)), "turn-clockwise", "faint", repeats=True
            ),
            Key(t("Spread evenly"), partial(self._place, spread), "spread", "faint"),
            Key(t("Done"), self.close, "back", "gold"),
        ]
        row = far if end_of(device.side) else near
        return kept_upright(
            device, [placed(drags, upright_screen(device)), *_row(pen, keys, row, [-1] * len(keys))]
        )
