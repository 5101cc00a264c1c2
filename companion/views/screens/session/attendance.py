"""Before a table's next session begins: who is here tonight."""

from functools import partial
from math import ceil

import flet as ft

from companion.views.screens.session.lineup import Lineup
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, tappable
from companion.views.widgets.boxes import Box, layers, placed
from companion.views.widgets.buttons import button
from companion.views.widgets.faces import face
from companion.views.widgets.felt import centred
from companion.views.widgets.keys import Key
from companion.views.widgets.pen import Pen
from companion.wording.session import short_names

_FACE, _CELL, _HINT, _WIDEST, _PADDING = 34, 54, 22, 76, 4


def asks_who_is_here(visit: Visit) -> bool:
    standings = visit.game.standings
    return bool(standings.opening.rematch_of) and not standings.rounds and visit.device.access.owner


class WhoIsHere(SessionPart):
    is_sheet = True

    def outdated(self) -> bool:
        return super().outdated() or not asks_who_is_here(self.visit)

    def render(self) -> ft.Control:
        faces = ft.Container(
            attendance(self.visit, self.body_width, 1.2), bgcolor=theme.CLOTH, border_radius=18
        )
        return self.frame(self.t("Players"), [faces], [button(self.t("Done"), self.close, "done", "main")])


def attendance_key(visit: Visit) -> Key:
    """In place of the faces, on a screen that has no room for them."""
    return Key(visit.device.t("Anyone missing?"), partial(visit.open, WhoIsHere), "who-is-here", "glass")


def attendance(visit: Visit, width: float, zoom: float = 1) -> ft.Container:
    """The table's faces, each of which sits out or comes back with a tap. The container has its height."""
    t, pen, words = visit.device.t, Pen(visit.device.text_scale), visit.words
    seats, room, size = visit.game.standings.seats, width - 2 * _PADDING, _FACE * zoom
    rows = ceil((len(seats) + 1) / max(room // theme.TARGET, 1))
    columns = ceil((len(seats) + 1) / rows)
    across, down = min(room / columns, _WIDEST * zoom), _CELL * zoom

    def cell(
        mark: ft.Control, name: str, action: Action, id: str, label: str, here: bool | None
    ) -> ft.Control:
        under = pen.write(
            name, 12 * zoom, across - 3, theme.FELT_MUTED if here is False else theme.CARD, theme.STRONG
        )
        drawn = centred([mark, under], 2)
        return tappable(
            drawn, action, id=id, label=label, selected=here, width=across, height=down, border_radius=12
        )

    cells, names = [], [words.names[seat.player] for seat in seats]
    for number, (seat, name, short) in enumerate(zip(seats, names, short_names(names), strict=True), 1):
        here = seat.status == "playing"
        sign = ft.Icon(
            ft.Icons.CHECK if here else ft.Icons.CLOSE,
            color=theme.CARD_INK if here else theme.CARD,
            size=size * 0.34,
        )
        badge = Box(size * 0.68, size * 0.58, size * 0.44, size * 0.44)
        own = face(words.faces[seat.player]._replace(hat=""), size, pen.scale)
        mark = layers(
            [
                ft.Container(own, opacity=1 if here else 0.25),
                placed(sign, badge, bgcolor="#7BE0A4" if here else "#56665E", border_radius=size),
            ]
        )
        change = partial(visit.change_seat, seat.player, status="sitting_out" if here else "playing")
        label = t("{name} is here", name=name) if here else t("{name} is sitting out", name=name)
        cells.append(cell(mark, short, change, f"here-{number}", label, here))
    plus = ft.Container(
        ft.Icon(ft.Icons.ADD, color=theme.CARD, size=size * 0.6),
        width=size,
        height=size,
        bgcolor="#29FFFFFF",
        border_radius=size,
    )
    cells.append(cell(plus, t("Add"), partial(visit.open, Lineup), "add-someone", t("Add a player"), None))
    hint = pen.write(t("Anyone missing? Tap their face."), 13 * zoom, room, theme.FELT_MUTED)
    lines: list[ft.Control] = [
        ft.Container(hint, height=_HINT * zoom, alignment=ft.Alignment.CENTER),
        *(ft.Row(cells[at : at + columns], spacing=0, tight=True) for at in range(0, len(cells), columns)),
    ]
    height = _HINT * zoom + rows * down + 2 * _PADDING
    return ft.Container(centred(lines), width=width, height=height, bgcolor="#33000000", border_radius=18)
