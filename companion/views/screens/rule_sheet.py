"""All the rules in force, in full. Guests see it too, so nothing here changes anything."""

from collections.abc import Sequence
from itertools import groupby

import flet as ft

from companion.referee import Rules
from companion.referee.rulings import Refusal
from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen, stacked
from companion.views.screens.rule_drawings import beside_card, dealt_cards, drawn_cards, felt
from companion.views.widgets import theme
from companion.views.widgets.basics import heading, named, text
from companion.wording.arguments import Point
from companion.wording.cards import rules_title
from companion.wording.sheet import behind, rule_sheet


class RuleSheet(Screen):
    """With `about`, the rules behind that refusal come first."""

    def __init__(
        self, device: Device, rules: Rules, title: str | None = None, about: Refusal | None = None
    ) -> None:
        super().__init__(device)
        self._rules, self._title, self._about = rules, title, about

    def render(self) -> ft.Control:
        t, rules = self.t, self._rules
        name = text(rules_title(t, rules, self._title), 20, theme.ON_FELT, theme.DISPLAY)
        body: list[ft.Control] = [named("sheet-name", felt([name], 0, 12))]
        if self._about:
            why = text(t("The rule behind it"), 18, theme.GOLD, theme.DISPLAY)
            points = self._paragraphs(behind(t, rules, self._about), theme.ON_FELT)
            body.insert(0, named("rule-behind", felt([why, *points], 8, 12)))
        for section in rule_sheet(t, rules):
            if section.id == "own" or any(point.cards for point in section.points):
                content = felt(self._paragraphs(section.points, theme.ON_FELT), 10, 12)
            else:
                content = stacked(self._paragraphs(section.points, theme.INK))
            body += [heading(section.title), named(f"sheet-{section.id}", content)]
            if section.id == "set-up":
                body.append(dealt_cards(t, rules, self.device.text_scale))
        return self.frame(t("All the rules"), body)

    def _paragraphs(self, points: Sequence[Point], colour: str) -> list[ft.Control]:
        scale = self.device.text_scale
        drawn: list[ft.Control] = []
        for cards, group in groupby(points, lambda point: point.cards):
            lines = [
                text(point.text, 13, theme.GOLD)
                if point.topic == "overrule"
                else text(point.text, 15, colour)
                for point in group
            ]
            if len(cards) == 1:
                drawn.append(beside_card(cards[0], lines, scale, self._rules))
            elif cards:
                drawn.append(
                    ft.Row(
                        [drawn_cards(cards, scale, self._rules), ft.Column([*lines], expand=True)], spacing=10
                    )
                )
            else:
                drawn += lines
        return drawn
