"""The row of chips, fitted to its width."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.app.offers import Chip
from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen
from companion.views.screens.table.keypad import small_key
from companion.views.screens.table.layout import Layout
from companion.views.widgets.buttons import tile
from companion.views.widgets.theme import TARGET
from companion.wording.translator import Translator, later

_SPACING = 2
_LEAST_WORDY = 70
_NARROW = ("times", "plus_one", "plus_joker", "run")
_WORDS = {
    "plus_joker": later("+joker"),
    "run": later("Run to…"),
    "allow": later("Allow anyway"),
    "both": later("Both were {name}’s"),
    "take_back": later("Out of turn: take it back"),
    "out": later("{name} is out"),
    "still_in": later("Still in"),
    "their_turn": later("Their turn"),
    "picked_up": later("Picked up"),
    "leaves": later("Leaves"),
    "redo": later("Redo"),
    "cancel": later("Cancel"),
}


@dataclass(frozen=True)
class _Tap:
    """Equal from one render to the next, so that an unchanged chip is not drawn again."""

    take: Callable[[Chip], None]
    chip: Chip

    def __call__(self) -> None:
        self.take(self.chip)


def chip_id(chip: Chip) -> str:
    return f"times-{chip.number}" if chip.kind == "times" else chip.kind.replace("_", "-")


def chip_words(t: Translator, chip: Chip, names: Sequence[str], longest_name: int = 40) -> str:
    if chip.kind in ("times", "plus_one"):
        return f"×{chip.number}" if chip.kind == "times" else "+1"
    name = names[chip.number]
    return t(_WORDS[chip.kind], name=name if len(name) <= longest_name else name[: longest_name - 1] + "…")


def chip_row(
    t: Translator,
    chips: Sequence[Chip],
    names: Sequence[str],
    take: Callable[[Chip], None],
    show_all: Callable[[], None],
    layout: Layout,
) -> ft.Control:
    """The counts keep their places on the right. What does not fit on the left goes behind More."""
    narrow = [chip for chip in chips if chip.kind in _NARROW]
    wordy = [chip for chip in chips if chip.kind not in _NARROW]
    one = max(TARGET, min(layout.keypad_width / 7.2, 64))
    if wordy and layout.keypad_width - len(narrow) * (one + _SPACING) < _LEAST_WORDY:
        wordy, narrow = wordy + narrow[:-4], narrow[-4:]
    room = layout.keypad_width - len(narrow) * (one + _SPACING)
    crowded = len(wordy) > 1 and room / len(wordy) < _LEAST_WORDY
    if crowded:
        room -= TARGET + _SPACING
        wordy = wordy[: max(1, int(room // _LEAST_WORDY))]
    wide = min(room / max(len(wordy), 1) - _SPACING, 170)

    def key(chip: Chip, width: float) -> ft.Control:
        size = 18 if chip.kind in ("times", "plus_one") else 14 if width > 110 else 11.5
        spoken = chip_words(t, chip, names)
        if chip.kind == "times":
            spoken = t("{count} cards", count=chip.number)
        return small_key(
            chip_id(chip),
            chip_words(t, chip, names, int(width / 9) - 1),
            _Tap(take, chip),
            width,
            layout.row_height,
            size / layout.type.scale,
            strong=chip.chosen or chip.kind == "allow",
            label=t("One more card") if chip.kind == "plus_one" else spoken,
            key=chip_id(chip),  # type: ignore[call-arg]
        )

    left = [key(chip, wide) for chip in wordy]
    if crowded:
        left.append(
            small_key("more", t("More"), show_all, TARGET, layout.row_height, 0, icon=ft.Icons.EXPAND_LESS)
        )
    halves: list[ft.Control] = [
        ft.Row(left, spacing=_SPACING),
        ft.Row([key(chip, one) for chip in narrow], spacing=_SPACING),
    ]
    return ft.Row(halves, spacing=0, height=layout.row_height, alignment=ft.MainAxisAlignment.SPACE_BETWEEN)


class AllChips(Screen):
    is_sheet = True

    def __init__(
        self, device: Device, chips: Sequence[Chip], names: Sequence[str], take: Callable[[Chip], None]
    ) -> None:
        super().__init__(device)
        self._chips, self._names, self._take = chips, names, take

    def _choose(self, chip: Chip) -> None:
        self.close()
        self._take(chip)

    def render(self) -> ft.Control:
        t = self.t
        rows = [
            tile(chip_words(t, chip, self._names), partial(self._choose, chip), chip_id(chip))
            for chip in self._chips
            if chip.kind not in ("times", "plus_one")
        ]
        return self.frame(t("About the last tap"), rows)
