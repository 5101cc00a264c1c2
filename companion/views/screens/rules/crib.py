"""How to play: the crib, and all the rules in full. Guests see it too, so nothing here changes anything."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

import flet as ft

from companion.referee import Rules
from companion.referee.rulings import Refusal
from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen, stacked
from companion.views.screens.rules.drawings import SMALLEST_CARD, CribDrawing, beside_cards, dealt_cards
from companion.views.screens.rules.lesson import Lesson
from companion.views.screens.rules.sharing import share_rules
from companion.views.widgets import theme
from companion.views.widgets.basics import heading, named, note, text
from companion.views.widgets.buttons import button, button_row, icon_button
from companion.wording.cards import rules_title
from companion.wording.rules.crib import crib
from companion.wording.rules.sheet import Point, rule_sheet, rules_behind

_LARGEST_CARD = 140
# The bar, the buttons and the crib's own heading.
_AROUND_THE_ROWS = 205
_CARDS_A_ROW = 1.35


def how_to_play(device: Device, rules: Rules, title: str | None, about: Refusal | None) -> Screen:
    """The crib, or for someone who asks why a card was refused, the rules behind that."""
    return RuleSheet(device, rules, title, about) if about else Crib(device, rules, title)


class Crib(Screen):
    """What each card does, at a glance."""

    def __init__(self, device: Device, rules: Rules, title: str | None = None) -> None:
        super().__init__(device)
        self._rules, self._title = rules, title

    def render(self) -> ft.Control:
        t, device, rules, title = self.t, self.device, self._rules, self._title
        room = (device.height - _AROUND_THE_ROWS) / max(len(crib(t, rules)), 1) / _CARDS_A_ROW
        card = max(min(room, device.width * 0.28 / device.text_scale, _LARGEST_CARD), SMALLEST_CARD)
        drawing = CribDrawing(t, rules, device.text_scale, card)
        full = button(t("All the rules"), lambda: device.open(RuleSheet(device, rules, title)), "all-rules")
        learn = button(t("Learn in a minute"), lambda: device.open(Lesson(device, rules)), "lesson", "main")
        share = partial(share_rules, device, rules, title)
        actions = [icon_button(ft.Icons.SHARE, t("Share"), share, "share-rules")]
        body = [drawing.whole(title)]
        return self.frame(t("How to play"), body, [button_row(full, learn)], actions, paper=False)


class RuleSheet(Screen):
    """All the rules in full. With `about`, those behind that refusal come first."""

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
            hero = [
                named("rule-behind", stacked([why, *self._paragraphs(rules_behind(t, rules, self._about))]))
            ]
        body: list[ft.Control] = [named("sheet-name", note(name.value))] if self._about else []
        for section in rule_sheet(t, rules):
            body.append(heading(section.title))
            body.append(named(f"sheet-{section.id}", stacked(self._paragraphs(section.points))))
        return self.frame(t("All the rules"), body, hero=hero)

    def _paragraphs(self, points: Sequence[Point]) -> list[ft.Control]:
        scale = self.device.text_scale
        drawn: list[ft.Control] = []
        for cards, group in groupby(points, lambda point: point.cards):
            lines = list(map(_paragraph, group))
            drawn += [beside_cards(cards, lines, scale, self._rules)] if cards else lines
        return drawn


def _paragraph(point: Point) -> ft.Control:
    if point.topic == "overrule":
        return text(point.text, 13, theme.ACCENT, theme.STRONG)
    return text(point.text, 15)
