"""The rules at a glance as cards, and in full as a row for each other option and the table's own."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.app.rules import RulesDraft
from companion.referee import PRESETS
from companion.views.runtime.device import Device
from companion.views.runtime.guard import cached_part
from companion.views.screens.rules.card_page import CardPage
from companion.views.screens.rules.own_rules import own_rule_rows
from companion.views.screens.rules.questions import QuestionSheet, answer_row, answer_rows
from companion.views.screens.rules.ranks import what_each_does
from companion.views.widgets.basics import heading
from companion.views.widgets.felt import LAMP
from companion.wording.options import DESCRIPTIONS, TOPICS, asked_under
from companion.wording.options.description import OptionText
from companion.wording.rules.sheet import OWN_RULES, own_points, present_answer
from companion.wording.translator import Translator


class Overview:
    """Kept for as long as its draft, so that a part that has not changed is not drawn again."""

    def __init__(self, device: Device, draft: RulesDraft) -> None:
        self._device, self._draft = device, draft

    def _open_card(self, rank: int) -> None:
        self._device.open(CardPage(self._device, self._draft, rank))

    def _open_question(self, one: OptionText) -> None:
        self._device.open(QuestionSheet(self._device, self._draft, one))

    def cards(self, width: float, height: float) -> ft.Control:
        cards = what_each_does(self._device, self._draft.rules, self._open_card, (width, height))
        return ft.Container(cards, gradient=LAMP, width=width)

    def unusual(self) -> list[str]:
        """What the cards do not show: the answers that were changed, then those that are not Classic's."""
        t, rules = self._device.t, self._draft.rules
        said = []
        for option in self._draft.changes | rules.differences(PRESETS["classic"]):
            one = DESCRIPTIONS[option]
            if one.matters(rules) and not one.takes_ranks and option != "jokers":
                label, answer = t(one.label), present_answer(t, rules, option)
                said.append(label if one.value(rules) is True else f"{label.rstrip('?')}: {answer}")
        return said + [point.text for point in own_points(t, rules)]

    def rows(self) -> list[ft.Control]:
        t, parts = self._device.t, list[ft.Control]()
        for place, topic in TOPICS.items():
            if asked := asked_under(place, self._draft.rules):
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
