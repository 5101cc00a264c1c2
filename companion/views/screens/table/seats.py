"""The players round the felt."""

import re

import flet as ft

from companion.app.table.intents import SeatKey
from companion.app.table.model import SeatButton, Wordings
from companion.views.screens.table.kept import passing, recurring
from companion.views.screens.table.layout import GAP, Layout
from companion.views.screens.table.lettering import first_fit, lettering
from companion.views.widgets import theme
from companion.views.widgets.basics import KeyMeaning, tappable
from companion.views.widgets.fitting import ems
from companion.views.widgets.glyphs import HOLDING

_LEGIBLE = 12
_GONE = ft.Border.all(1, theme.SEAT)
_UNDERLINES = [ft.Border(bottom=ft.BorderSide(3, colour)) for colour in theme.PLAYER_COLOURS]
_FILLS = {"waiting": theme.SEAT, "turn": theme.GOLD, "chosen": theme.CARD, "gone": None}


def seat_rows(seats: tuple[SeatButton, ...], answers: bool, sizes: Layout) -> list[ft.Control]:
    """In playing order. Round the pile, the second row runs backwards, so that play goes clockwise."""
    in_row = max(sizes.seats_in_row, 1)
    rows = [seats[start : start + in_row] for start in range(0, len(seats), in_row)]
    if sizes.round_the_pile:
        rows[-1] = rows[-1][::-1]
    return [_row(row, answers, sizes) for row in rows]


@passing
def _row(seats: tuple[SeatButton, ...], answers: bool, sizes: Layout) -> ft.Control:
    spread = ft.MainAxisAlignment.SPACE_AROUND if sizes.round_the_pile else ft.MainAxisAlignment.CENTER
    return ft.Row([_seat(seat, answers, sizes) for seat in seats], spacing=2, alignment=spread)


@recurring
def _seat(seat: SeatButton, answers: bool, sizes: Layout) -> ft.Control:
    height, scale = sizes.seat_height, sizes.type.scale
    width = min((sizes.felt_width - 2 * GAP + 2) / sizes.seats_in_row - 2, height * 2.6)
    lit, gone = seat.look in ("turn", "chosen"), seat.look == "gone"
    ink, soft = (theme.ON_GOLD, theme.ON_GOLD) if lit else (theme.ON_FELT, theme.FELT_MUTED)
    zoom, inner = height / 48, width - 4
    full, short = seat.name
    words = full if ems(full, theme.STRONG) * _LEGIBLE <= inner else short
    initialled = re.sub(r"(?<=-\w)\w{2,}", ".", words)  # Anne-K.
    box = inner, height
    lines = [_line((words, initialled), theme.STRONG, (13 * zoom, 10), box, soft if gone else ink, scale)]
    status: tuple[str, ...] = (seat.status,)
    if seat.counts:
        pairs = [f"{picture}{count}" for picture, count in zip(HOLDING, seat.counts, strict=True)]
        status = ("  ".join(pairs), "\N{THIN SPACE}".join(pairs))
    for wordings, size in ((status, 12 * zoom), (seat.standing, 9.5 * zoom)):
        if wordings[0]:
            lines.append(_line(wordings, None, (size, 8.5), box, soft, scale))
    return tappable(
        ft.Column(lines, spacing=1, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER),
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
def _line(
    wordings: Wordings,
    font: str | None,
    sizes: tuple[float, float],
    box: tuple[float, float],
    ink: str,
    scale: float,
) -> ft.Control:
    return lettering(first_fit(wordings, font or theme.BODY, sizes, *box, lines=1), ink, font, scale)
