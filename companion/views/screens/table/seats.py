"""The players round the felt."""

import re

import flet as ft

from companion.app.table.intents import SeatKey
from companion.app.table.model import SeatButton, Wordings
from companion.views.screens.table.kept import passing, recurring
from companion.views.screens.table.layout import GAP, Layout
from companion.views.screens.table.lettering import first_fit, lettering
from companion.views.widgets import theme
from companion.views.widgets.basics import KeyMeaning, tappable, text
from companion.views.widgets.fitting import ems
from companion.views.widgets.glyphs import HOLDING

_LEGIBLE = 12
_GONE = ft.Border.all(1, theme.SEAT)
_UNDERLINES = [ft.Border(bottom=ft.BorderSide(3, colour)) for colour in theme.PLAYER_COLOURS]
_FILLS = {"waiting": theme.SEAT, "turn": theme.GOLD, "chosen": theme.CARD, "gone": None}


def seat_rows(
    seats: tuple[SeatButton, ...], answers: bool, clockwise: bool, sizes: Layout
) -> list[ft.Control]:
    """In playing order. Round the pile, the second row runs backwards, so that play goes clockwise."""
    in_row = max(sizes.seats_in_row, 1)
    rows = [seats[start : start + in_row] for start in range(0, len(seats), in_row)]
    if sizes.round_the_pile:
        rows[-1] = rows[-1][::-1]
    backwards = [sizes.round_the_pile and place == len(rows) - 1 for place in range(len(rows))]
    # Between two players, play has no direction.
    arrows = [None if len(seats) == 2 else clockwise != turned for turned in backwards]
    return [_row(row, answers, to_the_right, sizes) for row, to_the_right in zip(rows, arrows, strict=True)]


@passing
def _row(
    seats: tuple[SeatButton, ...], answers: bool, to_the_right: bool | None, sizes: Layout
) -> ft.Control:
    spread = ft.MainAxisAlignment.SPACE_AROUND if sizes.round_the_pile else ft.MainAxisAlignment.CENTER
    return ft.Row([_seat(seat, answers, to_the_right, sizes) for seat in seats], spacing=2, alignment=spread)


@recurring
def _seat(seat: SeatButton, answers: bool, to_the_right: bool | None, sizes: Layout) -> ft.Control:
    height, scale = sizes.seat_height, sizes.type.scale
    width = min((sizes.felt_width - 2 * GAP + 2) / sizes.seats_in_row - 2, height * 2.6)
    lit, gone = seat.look in ("turn", "chosen"), seat.look == "gone"
    ink, soft = (theme.ON_GOLD, theme.ON_GOLD) if lit else (theme.ON_FELT, theme.FELT_MUTED)
    zoom, inner = height / 48, width - 4
    box = inner, height
    lines = [
        _line(
            name_wordings(seat.name, inner), theme.STRONG, (13 * zoom, 10), box, soft if gone else ink, scale
        )
    ]
    status: tuple[str, ...] = (seat.status,)
    if seat.counts:
        pairs = [f"{picture}{count}" for picture, count in zip(HOLDING, seat.counts, strict=True)]
        status = ("  ".join(pairs), "\N{THIN SPACE}".join(pairs))
    for wordings, size in ((status, 12 * zoom), (seat.standing, 9.5 * zoom)):
        if wordings[0]:
            lines.append(_line(wordings, None, (size, 8.5), box, soft, scale))
    face: list[ft.Control] = [
        ft.Column(lines, spacing=1, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
    ]
    if to_the_right is not None and not gone:
        face.append(_arrow(to_the_right, soft, 9 * zoom, scale))
    return tappable(
        ft.Stack(face, width=width, height=height, alignment=ft.Alignment.CENTER),
        KeyMeaning(SeatKey(seat.seat)) if answers else None,
        id=f"seat-{seat.seat + 1}",
        label=seat.spoken,
        selected=seat.look == "chosen",
        width=width,
        height=height,
        bgcolor=_FILLS[seat.look],
        border=_GONE if gone else _UNDERLINES[seat.colour],
        border_radius=10,
        alignment=ft.Alignment.CENTER,
    )


@recurring
def _arrow(to_the_right: bool, ink: str, size: float, scale: float) -> ft.Control:
    """At the edge of a seat, towards whoever plays after it."""
    arrow = text("▶" if to_the_right else "◀", size / scale, ink)
    arrow.bottom, arrow.right, arrow.left = 0, 2 if to_the_right else None, None if to_the_right else 2
    return arrow


def name_wordings(name: Wordings, width: float) -> Wordings:
    """The whole name only where it can be read, and then ever shorter ones."""
    full, short, *stubs = name
    words = full if ems(full, theme.STRONG) * _LEGIBLE <= width else short
    initialled = re.sub(r"(?<=-\w)\w{2,}", ".", words)  # Anne-K.
    return (words, *stubs) if stubs else (words, initialled)


@recurring
def _line(
    wordings: Wordings,
    font: str | None,
    sizes: tuple[float, float],
    box: tuple[float, float],
    ink: str,
    scale: float,
) -> ft.Control:
    return lettering(first_fit(wordings, font or theme.BODY, sizes, *box, lines=1), ink, font, scale)
