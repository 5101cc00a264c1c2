"""The row of chips, fitted to its width."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.app.table.model import Button, OnPress
from companion.views.runtime.device import Device
from companion.views.screens.dialogs import Offer, Offers
from companion.views.screens.table.kept import passing
from companion.views.screens.table.keypad import small_key
from companion.views.screens.table.layout import Layout
from companion.views.widgets.theme import TARGET

_SPACING = 2
_LEAST_WORDY = 64
_NUMBERS = ("times-2", "times-3", "times-4", "plus-one")
_NARROW = (*_NUMBERS, "plus-joker", "run")


@passing
def chip_row(chips: tuple[Button, ...], more: Button, sizes: Layout) -> ft.Control:
    """The counts keep their places on the right. What does not fit on the left goes behind `more`."""
    narrow = [chip for chip in chips if chip.id in _NARROW]
    wordy = [chip for chip in chips if chip.id not in _NARROW]
    one = max(TARGET, min(sizes.keypad_width / 7.2, 64))
    if wordy and sizes.keypad_width - len(narrow) * (one + _SPACING) < _LEAST_WORDY:
        wordy, narrow = wordy + narrow[:-4], narrow[-4:]
    room = sizes.keypad_width - len(narrow) * (one + _SPACING)
    crowded = len(wordy) > 1 and room / len(wordy) < _LEAST_WORDY
    if crowded:
        room -= TARGET + _SPACING
        wordy = wordy[: max(1, int(room // _LEAST_WORDY))]
    wide = min(room / max(len(wordy), 1) - _SPACING, 176)

    def key(chip: Button, width: float) -> ft.Control:
        size = 18 if chip.id in _NUMBERS else 14
        return small_key(chip, width, sizes.row_height, size, sizes.type.scale)

    left = [
        *(key(chip, _LEAST_WORDY - _SPACING if chip.id == "redo" else wide) for chip in wordy),
        *([key(more, TARGET)] if crowded else []),
    ]
    halves: list[ft.Control] = [
        ft.Row(left, spacing=_SPACING),
        ft.Row([key(chip, one) for chip in narrow], spacing=_SPACING),
    ]
    return ft.Row(halves, spacing=0, height=sizes.row_height, alignment=ft.MainAxisAlignment.SPACE_BETWEEN)


def show_all_chips(device: Device, chips: Sequence[Button], press: OnPress, title: str = "") -> None:
    wordy = (chip for chip in chips if not chip.id.startswith("times-"))
    offers = [
        Offer(chip.id, chip.spoken or chip.words[0], partial(press, chip.press))
        for chip in wordy
        if chip.press
    ]
    t = device.t
    device.open(Offers(device, title or t("About the last tap"), offers))
