"""The players round the felt."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

import flet as ft

from companion.app.words import Sitter
from companion.referee import Table
from companion.views.runtime.guard import cached_part
from companion.views.screens.table.layout import GAP, Layout, Type
from companion.views.widgets import theme
from companion.views.widgets.basics import tappable, text
from companion.wording.translator import Translator


class _Look(NamedTuple):
    state: Literal["waiting", "turn", "chosen"]
    counts: tuple[int, int, int] | None
    place: int | None
    left: bool


def seat_rows(
    t: Translator,
    table: Table,
    sitters: Sequence[Sitter],
    chosen: int | None,
    on_seat: Callable[[int], None] | None,
    layout: Layout,
) -> list[ft.Control]:
    """In playing order. Round the pile, the second row runs backwards, so that play goes clockwise."""
    in_row = layout.seats_in_row
    width = min((layout.felt_width - 2 * GAP + 2) / in_row - 2, layout.seat_height * 2.6)
    seats = []
    for seat, sitter in enumerate(sitters):
        look = _Look(
            "chosen" if seat == chosen else "turn" if seat == table.next else "waiting",
            table.holdings[seat].counts if table.counting else None,
            table.out.index(seat) + 1 if seat in table.out else None,
            seat in table.left,
        )
        seats.append(_seat(t, seat, sitter, look, on_seat, width, layout.seat_height, layout.type))
    rows = [seats[start : start + in_row] for start in range(0, len(seats), in_row)]
    if layout.round_the_pile:
        rows[-1].reverse()
    spread = ft.MainAxisAlignment.SPACE_AROUND if layout.round_the_pile else ft.MainAxisAlignment.CENTER
    return [ft.Row(row, spacing=2, alignment=spread) for row in rows]


@cached_part
def _seat(
    t: Translator,
    seat: int,
    sitter: Sitter,
    look: _Look,
    on_seat: Callable[[int], None] | None,
    width: float,
    height: float,
    type: Type,
) -> ft.Control:
    lit = look.state != "waiting"
    ink, soft = (theme.ON_GOLD, theme.ON_GOLD) if lit else (theme.ON_FELT, theme.FELT_MUTED)
    gone = (look.left or look.place is not None) and not lit
    zoom = min(height / type.grown / 48, max(width / 66, 0.92))
    spoken = [sitter.name, t.plural("{count} point", "{count} points", sitter.points)]
    status = ""
    if look.left or look.place:
        status = t("left") if look.left else t("out, no. {place}", place=look.place)
        spoken.append(status)
    elif look.counts:
        hand, up, down = look.counts
        status = f"{hand} ▴{up} ▾{down}"
        spoken.append(t("{hand} in hand, {up} face up, {down} face down", hand=hand, up=up, down=down))
    if look.state == "turn":
        spoken.append(t("to play"))
    points = "●" * sitter.points if sitter.points <= 5 else f"● {sitter.points}"
    lines = [text(sitter.name, type.size(12.5 * zoom), soft if gone else ink, theme.STRONG, lines=1)]
    lines += [
        text(line, size * zoom / type.scale, soft, lines=1)
        for line, size in ((status, 11), (points, 7.5))
        if line
    ]
    colour = ft.BorderSide(3, theme.PLAYER_COLOURS[sitter.colour])
    return tappable(
        ft.Column(list(lines), spacing=-2, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER),
        partial(on_seat, seat) if on_seat else None,
        id=f"seat-{seat + 1}",
        label=", ".join(spoken),
        selected=look.state == "chosen",
        width=width,
        height=height,
        bgcolor=None
        if gone
        else {"waiting": theme.SEAT, "turn": theme.GOLD, "chosen": theme.CARD}[look.state],
        border=ft.Border.all(1, theme.SEAT) if gone else ft.Border(bottom=colour),
        border_radius=10,
        padding=ft.Padding.symmetric(horizontal=1),
        alignment=ft.Alignment.CENTER,
    )
