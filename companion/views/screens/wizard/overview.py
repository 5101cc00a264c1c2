"""All the rules on one page: the cards, then a row for each other option, then the table's own."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.app.rules_draft import RulesDraft
from companion.views.runtime.device import Device
from companion.views.runtime.guard import cached_part
from companion.views.runtime.screen import stacked
from companion.views.screens.rule_drawings import felt
from companion.views.screens.wizard.card_page import CardPage
from companion.views.screens.wizard.own_rules import own_rule_rows
from companion.views.screens.wizard.questions import QuestionSheet, answer_row, answer_rows
from companion.views.screens.wizard.ranks import what_each_does
from companion.views.widgets import theme
from companion.views.widgets.basics import heading, named, text
from companion.wording.options import TOPICS, asked_under
from companion.wording.options.description import OptionText
from companion.wording.sheet import OWN_RULES, present_answer
from companion.wording.translator import Translator


class Overview:
    """Kept for as long as its draft, so that a part that has not changed is not drawn again."""

    def __init__(self, device: Device, draft: RulesDraft) -> None:
        self._device, self._draft = device, draft

    def _open_card(self, rank: int) -> None:
        self._device.open(CardPage(self._device, self._draft, rank))

    def _open_question(self, one: OptionText) -> None:
        self._device.open(QuestionSheet(self._device, self._draft, one))

    def parts(self, name: str) -> list[ft.Control]:
        """`name` says what these rules are, as in “Classic, with 2 changes”."""
        t, rules = self._device.t, self._draft.rules
        title = [
            named("chosen", text(name, 18, theme.ON_FELT, theme.DISPLAY), live=True),
            text(t("Tap a card to change it."), 13, theme.FELT_MUTED),
        ]
        cards = what_each_does(self._device, rules, self._open_card)
        parts = [felt([ft.Container(stacked(title, 0), padding=ft.Padding.only(left=6)), cards], 4, 8)]
        for place, topic in TOPICS.items():
            if asked := asked_under(place, rules):
                parts += [heading(t(topic)), self._topic(asked)]
        return [*parts, heading(t(OWN_RULES)), *own_rule_rows(self._device, self._draft)]

    def _topic(self, asked: list[OptionText]) -> ft.Control:
        t, rules, changes = self._device.t, self._draft.rules, self._draft.changes
        rows = [
            _row(
                t,
                one,
                present_answer(t, rules, one.option),
                one.option in changes,
                one is asked[0],
                self._open_question,
            )
            for one in asked
        ]
        return answer_rows(rows, asked[0].place)


@cached_part
def _row(
    t: Translator,
    one: OptionText,
    answer: str,
    changed: bool,
    first: bool,
    ask: Callable[[OptionText], None],
) -> ft.Control:
    said = t("Changed: {rule}", rule=f"{t(one.label)}: {answer}") if changed else None
    return answer_row(t(one.label), answer, partial(ask, one), f"row-{one.option}", changed, first, said)
