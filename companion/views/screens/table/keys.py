"""The keys of the table: the ranks, which never move, and the rows of chips and ways."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.app.table.intents import RankKey
from companion.app.table.keys import SharedOut, first_to_fit, share_out
from companion.app.table.model import Button, Keypad, OnPress, RankButton, TableModel
from companion.referee.cards import rank_text
from companion.views.runtime.device import Device
from companion.views.screens.dialogs import ChooseOne, Offer
from companion.views.screens.table.layout import GAP, ORDER, Layout, slots
from companion.views.widgets.basics import KeyMeaning, keep_few, keep_many
from companion.views.widgets.boxes import Box, layers, placed
from companion.views.widgets.keys import Key, Look, RankFace, draw_key
from companion.views.widgets.pen import Pen
from companion.views.widgets.theme import TARGET

_ICONS = {
    "back": ft.Icons.ARROW_BACK,
    "menu": ft.Icons.MENU,
    "more": ft.Icons.MORE_HORIZ,
    "why": ft.Icons.HELP_OUTLINE,
    "first-move": ft.Icons.FIRST_PAGE,
    "previous-move": ft.Icons.CHEVRON_LEFT,
    "next-move": ft.Icons.CHEVRON_RIGHT,
    "last-move": ft.Icons.LAST_PAGE,
}
_WIDEST_CHIP = 176
_LETTERING = {"count": 0.36, "card": 0.31}


@keep_few
def keypad(model: Keypad, boxes: tuple[Box, ...], turns: int | None, scale: float) -> ft.Control:
    """The faces of the keys are turned by `turns`, which is None in a hand."""
    ranks = {key.rank: key for key in model.ranks}
    keys = [
        _rank(ranks[rank], model.repeats and ranks[rank].repeats, box, turns, scale)
        for rank, box in zip(ORDER, boxes, strict=False)
    ]
    return layers([*keys, _button(model.corner, boxes[-1], turns or 0, scale)])


@keep_many
def _rank(rank: RankButton, repeats: bool, box: Box, turns: int | None, scale: float) -> ft.Control:
    captions, name = (rank.only,) if rank.only else rank.captions, rank_text(rank.rank)
    wordings = (", ".join(captions), f"{captions[0]}…") if captions[1:] else captions
    look: Look = "card" if rank.lit else "maybe" if rank.only else "dim"
    face = RankFace(name, rank.power, wordings, marks=turns is not None)
    key = Key(rank.spoken, KeyMeaning(RankKey(rank.rank)), f"key-{name}", look, repeats, face, quick=True)
    return placed(draw_key(Pen(scale), key, box.width, box.height, turns or 0), box)


def _look(button: Button) -> Look:
    """A way out is lit without gold, which is kept for what the table most likely does next."""
    if button.strong:
        return "faint" if button.role == "way" else "gold"
    return "bare" if button.role in ("aside", "undo", "way") else "faint"


@keep_many
def _button(button: Button, box: Box, turns: int, scale: float) -> ft.Control:
    is_narrow = (box.height if turns % 2 else box.width) < 70
    key = Key(
        button.words,
        KeyMeaning(button.press) if button.press else None,
        button.id,
        _look(button),
        button.repeats,
        ft.Icons.UNDO if button.role == "undo" and is_narrow else _ICONS.get(button.id),
        button.spoken,
        quick=button.role in ("count", "undo") or button.press == "pickup",
    )
    size = min(box.width, box.height) * _LETTERING.get(button.role, 0.28) * min(scale, 1.15)
    return placed(draw_key(Pen(scale), key, box.width, box.height, turns, size), box, key=button.id)


def shared_out(model: TableModel, layout: Layout) -> SharedOut:
    if layout.lies_flat:
        return share_out(model, slots(layout.chips) + slots(layout.ways) - len(model.bottom))
    # A chip with words needs more than one key's room.
    return share_out(model, slots(layout.chips) - 1)


def rows(model: TableModel, layout: Layout, tapper: int, scale: float) -> list[ft.Control]:
    """In the middle, Undo and the chips lie at the end of whoever tapped last, and the rest at the other.

    Each row faces its end, unless it may hold that player's answer.
    """
    chips, ways = shared_out(model, layout).shown, model.bottom
    if not layout.lies_flat:
        return [_row(chips, layout.chips, 0, False, scale), _row(ways, layout.ways, 0, False, scale)]
    near, far = first_to_fit(chips, slots(layout.chips) - 1)
    undo, *others = ways
    return [
        _row(buttons, row, tapper if model.banner.wants_an_answer else row.turns, True, scale)
        for buttons, row in (((undo, *near), layout.chips), ((*far, *others), layout.ways))
    ]


@keep_few
def _row(buttons: tuple[Button, ...], row: Box, turns: int, lies_flat: bool, scale: float) -> ft.Control:
    """The counts keep their places on the right, as the menu does. Keys with words share what is left."""
    gap = GAP if row.across > 300 else 2
    narrow = max(TARGET, min(row.down * 1.12, (row.across + gap) / max(len(buttons) + 0.6, 5.6) - gap))

    def is_narrow(button: Button) -> bool:
        if button.role == "undo":
            return lies_flat
        return button.role in ("count", "extra") or button.id in _ICONS

    right = [one for one in buttons if one.role == "count" or one.id == "menu"]
    left = [one for one in buttons if one not in right]
    wordy = sum(not is_narrow(one) for one in buttons)
    spare = row.across + gap - (len(buttons) - wordy) * (narrow + gap)
    wide = min(spare / max(wordy, 1) - gap, _WIDEST_CHIP * row.down / TARGET)
    if (turns - row.turns) % 2:
        # Its words run across the row, so more length would only make a slab of it.
        wide = min(wide, 1.5 * row.down)
    if all(one.role == "way" and is_narrow(one) for one in buttons) and buttons[1:]:
        narrow = (row.across + gap) / len(buttons) - gap
    widths = [
        narrow if is_narrow(one) else min(wide, 1.4 * narrow) if one.id == "redo" else wide for one in left
    ]
    boxes = row.columns(*widths, gap=gap)
    if row.across > len(right) * (narrow + gap):
        boxes += row.columns(-1, *[narrow] * len(right), gap=gap)[1:]
    return layers(_button(one, box, turns, scale) for one, box in zip((*left, *right), boxes, strict=True))


def offer_buttons(device: Device, title: str, buttons: Sequence[Button], press: OnPress) -> None:
    """A sheet of keys that found no room."""
    offers = [
        Offer(one.id, one.spoken or one.words[0], partial(press, one.press)) for one in buttons if one.press
    ]
    device.open(ChooseOne(device, title, offers, columns=device.columns))
