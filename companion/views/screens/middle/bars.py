"""The keys at each end of the glass, so that everybody has Undo and the counts on their own side."""

from collections.abc import Sequence
from math import pi
from typing import NamedTuple

import flet as ft

from companion.app.table.model import Button, Finish, Link, TableModel
from companion.views.screens.middle.geometry import GAP, Glass
from companion.views.screens.table.banner import SIGNS, TONES
from companion.views.screens.table.kept import passing, recurring
from companion.views.screens.table.keypad import small_key
from companion.views.screens.table.lettering import first_fit, lettering
from companion.views.widgets import theme
from companion.views.widgets.basics import named, unspoken
from companion.views.widgets.theme import TARGET
from companion.wording.table_news import BannerLine

_COUNTS = ("times-2", "times-3", "times-4")
_IN_A_CORNER = ("chance", "joker", "not-over")


class Bar(NamedTuple):
    """`rows` begin at the edge of the glass. What finds no room is `hidden` behind More."""

    rows: tuple[tuple[Button | None, ...], ...]
    corners: tuple[Button | None, Button | None] = (None, None)
    hidden: tuple[Button, ...] = ()


def arranged(model: TableModel, sizes: Glass) -> Bar:
    """Undo, the counts, the menu and Catch up keep their places. The rest fill what is left."""
    bottom = {key.id: key for key in model.bottom}
    slots = int((sizes.bar_width + GAP) // (sizes.row + GAP))
    undo, catch_up = bottom.pop("undo"), bottom.pop("catch-up")
    corner = next((bottom.pop(id) for id in _IN_A_CORNER if id in bottom), None)
    counts = {chip.id: chip for chip in model.chips if chip.id in _COUNTS}
    chips = [chip for chip in model.chips if chip.id not in counts]
    # With everybody tapping their own cards, a further card is likelier than a dispute.
    chips.sort(key=lambda chip: chip.id in ("our-rule", "both") and not chip.strong)
    if isinstance(model.keypad, Finish):
        chips[:0] = [model.keypad.score, model.keypad.other]
    fixed = tuple(counts.get(id) for id in _COUNTS) if counts else ()
    menu, _ = bottom.pop("menu"), bottom.pop("rule-sheet")
    why = [Button("why", (model.banner.why,), Link("why"))] if model.banner.why else []
    rest, room = [*chips, *bottom.values(), *why], slots - 2 - len(fixed)
    second = rest[room : room + slots - 1] if sizes.rows > 1 else []
    hidden = rest[room + len(second) :]
    first = [undo._replace(words=undo.words[-1:], spoken=undo.words[0]), *rest[:room]]
    row = (*first, *[None] * (room + 1 - len(first)), *fixed, model.more if hidden else menu)
    return Bar((row, tuple(second))[: sizes.rows], (catch_up, corner), (*hidden, menu))


def both_ends(bar: Bar, line: BannerLine | None, sizes: Glass) -> list[ft.Control]:
    """The near end has the usual identifiers, and the far one's begin with `far-`."""
    parts = []
    for far in (True, False):
        parts += [_rows(bar.rows, far, sizes), _strip(line, far, sizes)]
        parts += [_corner(key, side, far, sizes) for side, key in zip((-1, 1), bar.corners, strict=True)]
    return parts


def _key(key: Button, width: float, height: float, far: bool, scale: float) -> ft.Control:
    size = height * (0.38 if key.id in (*_COUNTS, "plus-one") else 0.29)
    return small_key(key, width, height, size, scale, "far" if far else "near")


def _widths(row: Sequence[Button | None], sizes: Glass) -> list[float]:
    """Each has a slot, and a key with words also takes a share of the empty ones that follow."""
    slots = int((sizes.bar_width + GAP) // (sizes.row + GAP))
    slot = (sizes.bar_width + GAP) / slots
    wordy = [
        key is not None and key.id not in (*_COUNTS, "undo", "redo", "more", "menu", "plus-one")
        for key in row
    ]
    spare = slot * (slots - sum(key is not None for key in row))
    share = min(spare / max(sum(wordy), 1), 1.6 * slot)
    left = (spare - share * sum(wordy)) / max(row.count(None), 1)
    return [left if key is None else slot + share * grows for key, grows in zip(row, wordy, strict=True)]


@passing
def _rows(rows: tuple[tuple[Button | None, ...], ...], far: bool, sizes: Glass) -> ft.Control:
    drawn: list[ft.Control] = []
    for row in reversed(rows):
        keys = [
            _key(key, width - GAP, sizes.row, far, sizes.scale)
            if key
            else ft.Container(width=max(width - GAP, 0))
            for key, width in zip(row, _widths(row, sizes), strict=True)
            if width
        ]
        drawn.append(ft.Row(keys, spacing=GAP, height=sizes.row, alignment=ft.MainAxisAlignment.CENTER))
    size = sizes.bar_width, sizes.bar_height - 2 * GAP
    return sizes.around(ft.Column(drawn, spacing=GAP), pi * far, (sizes.height - sizes.bar_height) / 2, size)


@recurring
def _corner(key: Button | None, side: int, far: bool, sizes: Glass) -> ft.Control:
    """In a corner of the ring's square, or lower where that leaves room."""
    size = max(TARGET, min(sizes.side * 0.135, sizes.row))
    across, down = (sizes.side - size) / 2 * side, (sizes.side - size) / 2
    turn = -1 if far else 1
    return ft.Container(
        _key(key, size, size, far, sizes.scale) if key else None,
        left=(sizes.width - size) / 2 + across * turn,
        top=(sizes.height - size) / 2 + down * turn,
        width=size,
        height=size,
        rotate=pi * far,
    )


@passing
def _strip(line: BannerLine | None, far: bool, sizes: Glass) -> ft.Control:
    height, width = min(sizes.strip - GAP, sizes.row), sizes.bar_width
    content = None
    if line and line.text:
        fill, ink = TONES[line.tone]
        font = theme.BODY if line.tone == "quiet" else theme.STRONG
        fit = first_fit(
            (SIGNS.get(line.tone, "") + line.text,), font, (sizes.row / 3, 9), width - 12, height, lines=3
        )
        words = lettering(fit, ink, font, sizes.scale)
        content = ft.Container(
            unspoken(words) if far else named("ruling", words, live=True),
            width=width,
            height=height,
            bgcolor=fill,
            border_radius=10,
            padding=ft.Padding.symmetric(horizontal=4),
            alignment=ft.Alignment.CENTER,
        )
    radius = (sizes.height - height) / 2 - sizes.bar_height
    return sizes.around(content or ft.Container(), pi * far, radius, (width, height))
