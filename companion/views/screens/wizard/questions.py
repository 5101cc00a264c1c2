"""One option as a question, with its live example and its answers."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.app.rules_draft import RulesDraft
from companion.referee.cards import RANKS
from companion.referee.rules import Value, choices
from companion.referee.text.rules_line import value_text
from companion.views.runtime.device import Device
from companion.views.runtime.screen import READING_WIDTH, Screen, stacked
from companion.views.screens.dialogs import ChooseOne, Offer
from companion.views.screens.rule_drawings import example_panel, felt
from companion.views.screens.wizard.ranks import rank_picker
from companion.views.screens.wizard.sheets import conflict_sheet
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, named, note, tappable, text
from companion.views.widgets.buttons import button, chip, grid
from companion.views.widgets.fitting import fitted_size
from companion.wording.options.description import OptionText

_GAP = 6
_MARGINS = 28
_SHORT = 6
"""An answer no longer than this takes only the width that it needs."""


def chip_size(device: Device, labels: Sequence[str], columns: int, largest: float = 15) -> float:
    """One text size for a grid of chips, at which no word is broken."""
    width = (min(device.width, READING_WIDTH) - _MARGINS - _GAP * (columns - 1)) / columns - 7
    scale = device.text_scale
    sizes = (fitted_size(one, theme.STRONG, largest * scale, width, lines=2) for one in labels)
    return min(sizes) / scale


def answer_row(
    label: str, answer: str, ask: Action, id: str, marked: bool, first: bool, spoken: str | None = None
) -> ft.Control:
    """A question with its present answer. A tap asks it."""
    shown = text(f"● {answer}" if marked else answer, 15, theme.ACCENT, theme.STRONG)
    shown.text_align = ft.TextAlign.END
    parts: list[ft.Control] = [
        ft.Container(width=0, height=theme.TARGET),
        ft.Container(text(label, 15), expand=3),
        ft.Container(shown, expand=2 if len(answer) > _SHORT else None),
        ft.Icon(ft.Icons.CHEVRON_RIGHT, size=20, color=theme.MUTED),
    ]
    return tappable(
        ft.Row(parts, spacing=4),
        ask,
        id=id,
        label=spoken or f"{label.rstrip('?')}: {answer}",
        border=None if first else ft.Border.only(top=ft.BorderSide(1, theme.HAIRLINE)),
        padding=ft.Padding.only(left=8, right=6),
    )


def answer_rows(rows: Sequence[ft.Control], key: str) -> ft.Control:
    return ft.Container(
        stacked(rows, 0),
        key=key,
        bgcolor=theme.PANEL,
        border=ft.Border.all(1, theme.HAIRLINE),
        border_radius=14,
        clip_behavior=ft.ClipBehavior.ANTI_ALIAS,
    )


def give_answer(device: Device, draft: RulesDraft, option: str, value: Value) -> None:
    """Take an answer, or explain its conflict and offer the way out."""
    if conflict := draft.answer(option, value):
        device.open(conflict_sheet(device, draft.rules, conflict, partial(draft.resolve, conflict.way_out)))


def answer_chips(device: Device, draft: RulesDraft, one: OptionText) -> ft.Control:
    """The answers to a question, with the one in force chosen."""
    t, rules, option = device.t, draft.rules, one.option
    if one.takes_ranks:
        return felt(
            [rank_picker(device, rules, RANKS, one.ranks(rules), partial(draft.toggle, option))], padding=6
        )
    labels = {value: one.answer_label(t, value) for value in one.offered(rules)}
    count = len(labels) + bool(one.usual)
    wordy = max(map(len, labels.values())) > 12
    columns = count if count <= 4 else 4 if wordy else 3 if count <= 6 else 5
    size = chip_size(device, list(labels.values()), columns, 13 if wordy and count > 2 else 15)
    chips = [
        chip(
            label,
            value == one.value(rules),
            partial(give_answer, device, draft, option, value),
            f"{option}-{value_text(option, value)}",
            size,
        )
        for value, label in labels.items()
    ]
    if one.usual:
        give = partial(give_answer, device, draft, option)
        numbers = [Offer(f"pick-{n}", str(n), partial(give, n)) for n in choices(option) if n is not None]
        picker = ChooseOne(device, t(one.label), numbers, columns=5)
        chips.append(chip(t("Other"), None, partial(device.open, picker), f"{option}-other", size))
    return grid(chips, columns, _GAP)


def live_example(
    device: Device, draft: RulesDraft, one: OptionText, rank: int = 0, *, said: bool = False
) -> ft.Control:
    """The example as the referee now rules it, under the rule itself if `said`."""
    t, rules = device.t, draft.rules
    rule = one.said(t, rules, rank) if said else None
    example = one.shown(t, rules, rank, draft.players)
    return example_panel(t, rules, example, device.text_scale, f"example-{one.option}", rule)


def follow_up(device: Device, draft: RulesDraft, one: OptionText, rank: int) -> ft.Control:
    """A question on a card's page. The example comes last, so that the answers stay where they are."""
    asked = ft.Container(
        text(one.asked(device.t, draft.rules, rank), 16, font=theme.STRONG), padding=ft.Padding.only(top=8)
    )
    parts = [
        ft.Semantics(content=asked, header=True, container=True),
        answer_chips(device, draft, one),
        live_example(device, draft, one, rank),
    ]
    return ft.Container(stacked(parts, _GAP), key=one.option)


class QuestionSheet(Screen):
    """A row of the overview, opened. It stays open, so that the example can be seen to change."""

    is_sheet = True

    def __init__(self, device: Device, draft: RulesDraft, description: OptionText) -> None:
        super().__init__(device)
        self._draft, self._one = draft, description

    def render(self) -> ft.Control:
        t, device, draft, one = self.t, self.device, self._draft, self._one
        # The sheet rises from the bottom, so it is the answers that must come last to stay still.
        body = [
            text(one.asked(t, draft.rules), 16, font=theme.STRONG),
            named("rule", note(one.said(t, draft.rules))),
            live_example(device, draft, one),
            answer_chips(device, draft, one),
        ]
        return self.frame(t(one.label), body, [button(t("Done"), self.close, "done", "main")])
