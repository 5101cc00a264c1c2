"""All the rules in force, in full. Guests see it too, so nothing here changes anything."""

from collections.abc import Sequence
from itertools import groupby

import flet as ft

from companion.referee import Rules
from companion.referee.rulings import Refusal
from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen, stacked
from companion.views.screens.rule_drawings import beside_cards, dealt_cards
from companion.views.widgets import theme
from companion.views.widgets.basics import heading, named, note, text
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
        t, rules, scale = self.t, self._rules, self.device.text_scale
        name = text(rules_title(t, rules, self._title), 26, theme.GOLD, theme.DISPLAY, centre=True)
        hero: list[ft.Control] = [named("sheet-name", name), dealt_cards(t, rules, scale)]
        if self._about:
            why = text(t("The rule behind it"), 20, theme.GOLD, theme.DISPLAY)
            hero = [named("rule-behind", stacked([why, *self._paragraphs(behind(t, rules, self._about))]))]
        body: list[ft.Control] = [named("sheet-name", note(name.value))] if self._about else []
        for section in rule_sheet(t, rules):
            body += [
                heading(section.title),
                named(f"sheet-{section.id}", stacked(self._paragraphs(section.points))),
            ]
        return self.frame(t("All the rules"), body, hero=hero)

    def _paragraphs(self, points: Sequence[Point]) -> list[ft.Control]:
        scale = self.device.text_scale
        drawn: list[ft.Control] = []
        for cards, group in groupby(points, lambda point: point.cards):
            lines = [
                text(one.text, 13, theme.ACCENT, theme.STRONG)
                if one.topic == "overrule"
                else text(one.text, 15)
                for one in group
            ]
            drawn += [beside_cards(cards, lines, scale, self._rules)] if cards else lines
        return drawn
