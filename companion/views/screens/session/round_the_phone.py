"""Between rounds on a phone that lies flat: the scores facing each chair, and moving the seats to match."""

from collections.abc import Callable, Sequence
from functools import partial
from math import atan2, tau

import flet as ft

from companion.app.board import ScoreTile
from companion.app.table.chairs import PLACES, dragged, evenly, side_of, turned
from companion.app.table.model import SeatButton
from companion.views.runtime.device import Device
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.visit import Visit
from companion.views.screens.table.draw import lamp
from companion.views.screens.table.layout import GAP
from companion.views.screens.table.middle import end_of, glass_of, on_the_glass, seats_round
from companion.views.screens.table.seats import draw_seat
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, named, tappable
from companion.views.widgets.boxes import Box, facing, layers, placed
from companion.views.widgets.faces import face
from companion.views.widgets.keys import Key, draw_key
from companion.views.widgets.pen import Pen
from companion.wording.session import short_names

_A_TURN = PLACES // 16
_PILL = ft.Padding.symmetric(horizontal=4, vertical=1)
_CENTRED = ft.CrossAxisAlignment.CENTER


def _divided(device: Device, chairs: tuple[int, ...]) -> tuple[Box, Box, tuple[Box, ...], Box]:
    """A row for keys at the far end and one at the near end, a box for each chair, and the centre."""
    glass = glass_of(device).inset(GAP, GAP)
    row = max(theme.TARGET, min(glass.width / 10, 64))
    far, area, near = glass.rows(row, -1, row, gap=2 * GAP)
    depth = min(area.width * 0.27, area.height * 0.21)
    seats = seats_round(area, chairs, depth, area.height - 2 * depth)
    return far._replace(turns=2), near, seats, area.inset(depth + GAP, depth + GAP)


def _row(pen: Pen, keys: Sequence[Key], row: Box) -> list[ft.Control]:
    boxes = row.columns(*[-1] * len(keys), gap=GAP / 2)
    on_felt = [key._replace(look="gold" if key.look == "main" else "glass") for key in keys]
    return [
        placed(draw_key(pen, key, box.width, box.height, box.turns, row.height / 3.5), box)
        for key, box in zip(on_felt, boxes, strict=True)
    ]


def draw_scores(
    device: Device,
    tiles: Sequence[ScoreTile],
    chairs: tuple[int, ...],
    said: tuple[str, str],
    keys: Sequence[Key],
    on_tap: Callable[[str], object],
    landing: bool,
) -> ft.Control:
    """`said` is the headline and what follows it. What a tap opens faces the side that it came from."""

    def from_side(side: int, action: Action) -> object:
        device.side = side
        return action()

    pen, (far, near, seats, centre) = Pen(device.text_scale), _divided(device, chairs)
    parts = [lamp(glass_of(device)), _headline(pen, said, centre._replace(turns=device.side))]
    for tile, chair, box in zip(tiles, chairs, seats, strict=True):
        tap = partial(from_side, side_of(chair), partial(on_tap, tile.player))
        parts.append(_panel(pen, tile, box.inset(1, 0), tap, landing))
    for row, prefix in ((far, "far-"), (near, "")):
        own = [
            key._replace(id=prefix + key.id, action=partial(from_side, row.turns, key.action))
            if callable(key.action)
            else key._replace(id=prefix + key.id)
            for key in keys
        ]
        parts += _row(pen, own, row)
    return on_the_glass(device, parts)


def _panel(pen: Pen, tile: ScoreTile, box: Box, on_tap: Action, landing: bool) -> ft.Control:
    ink, room, down = theme.CARD, box.across - 12, box.down
    size = min(down * 0.42, room * 0.5)
    figures = [
        face(tile.face, size, pen.scale),
        named(f"points-{tile.number}", pen.write(str(tile.points), size, room - size, ink, theme.DISPLAY)),
    ]
    if tile.gained and room > 2.6 * size:
        gained = pen.write(f"+{tile.gained}", size * 0.34, size * 0.6, theme.ON_GOLD, theme.STRONG)
        figures.append(ft.Container(gained, bgcolor=theme.GOLD, border_radius=size, padding=_PILL))
    lines: list[ft.Control] = [
        ft.Row(
            figures,
            spacing=3,
            tight=True,
            scale=1.3 if landing and tile.gained else 1,
            animate_scale=ft.Animation(500, ft.AnimationCurve.EASE_OUT_BACK),
        ),
        pen.write(tile.name, down * 0.2, room, ink, theme.DISPLAY, height=down * 0.27, lines=2, centre=True),
    ]
    if tile.status:
        status = pen.write(
            tile.status[0], down * 0.13, room, ink, theme.STRONG, height=down * 0.2, lines=2, centre=True
        )
        lines.append(named(f"status-{tile.number}", status))
    colour = theme.PLAYER_COLOURS[tile.face.colour]
    panel = tappable(
        ft.Column(lines, spacing=0, tight=True, horizontal_alignment=_CENTRED),
        on_tap,
        id=f"seat-{tile.number}",
        width=box.across,
        height=down,
        bgcolor=theme.TRAY,
        border=ft.Border.all(2 if tile.mood == "playing" else 4, colour),
        border_radius=16,
        alignment=ft.Alignment.CENTER,
    )
    return facing(panel, box)


def _headline(pen: Pen, said: tuple[str, str], box: Box) -> ft.Control:
    write = partial(pen.write, width=box.across, height=box.down * 0.45, lines=4, centre=True)
    title = named("result", write(said[0], box.width / 6.5, color=theme.GOLD, font=theme.DISPLAY), live=True)
    lines: list[ft.Control] = [title, write(said[1], box.width / 10, color=theme.CARD)]
    return facing(
        ft.Column(lines, spacing=4, tight=True, width=box.across, horizontal_alignment=_CENTRED), box
    )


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
        """The place, not rounded, in whose direction a spot lies. The corners are where the sides meet."""
        glass = glass_of(self.device)
        return atan2(0.5 - spot.x / glass.width, spot.y / glass.height - 0.5) / tau * PLACES % PLACES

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
        how = t("Drag each name towards that player’s chair, or turn them all.")
        words = pen.write(how, 18, centre.across, theme.CARD, lines=6, centre=True)
        drags = ft.GestureDetector(
            ft.Container(
                layers([lamp(glass_of(device)), facing(words, centre), *seats]), bgcolor=theme.CLOTH
            ),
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
        row = far if end_of(device.side) else near
        return on_the_glass(device, [placed(drags, glass_of(device)), *_row(pen, keys, row)])
