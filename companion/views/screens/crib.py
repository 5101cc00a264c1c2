"""How to play, at a glance, and the ways to the lesson and to all the rules. Guests see it too."""

from functools import partial

import flet as ft

from companion.referee import Rules
from companion.referee.rulings import Refusal
from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen
from companion.views.screens.crib_drawing import SMALLEST_CARD, CribDrawing
from companion.views.screens.lesson import Lesson
from companion.views.screens.rule_sheet import RuleSheet
from companion.views.screens.share_rules import share_rules
from companion.views.widgets.buttons import button, icon_button
from companion.wording.crib import crib

_LARGEST_CARD = 140
# The bar, the buttons and the crib's own heading.
_AROUND_THE_ROWS = 205
_CARDS_A_ROW = 1.35


def how_to_play(device: Device, rules: Rules, title: str | None, about: Refusal | None) -> Screen:
    """The crib, or for someone who asks why a card was refused, the rules behind that."""
    return RuleSheet(device, rules, title, about) if about else Crib(device, rules, title)


class Crib(Screen):
    def __init__(self, device: Device, rules: Rules, title: str | None = None) -> None:
        super().__init__(device)
        self._rules, self._title = rules, title

    def render(self) -> ft.Control:
        t, device, rules, title = self.t, self.device, self._rules, self._title
        room = (device.height - _AROUND_THE_ROWS) / max(len(crib(t, rules)), 1) / _CARDS_A_ROW
        card = max(min(room, device.width * 0.28 / device.text_scale, _LARGEST_CARD), SMALLEST_CARD)
        drawing = CribDrawing(t, rules, device.text_scale, card)
        ways = [
            button(
                t("All the rules"),
                lambda: device.open(RuleSheet(device, rules, title)),
                "all-rules",
                expand=1,
            ),
            button(
                t("Learn in a minute"), lambda: device.open(Lesson(device, rules)), "lesson", "main", expand=1
            ),
        ]
        share = icon_button(
            ft.Icons.SHARE, t("Share"), partial(share_rules, device, rules, title), "share-rules"
        )
        return self.frame(t("How to play"), [drawing.whole(title)], [ft.Row(ways)], [share], paper=False)
