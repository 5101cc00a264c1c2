"""One argument settled: can this go on that? No game is touched."""

from functools import partial

import flet as ft

from companion.app.table.keyboard import intent_of
from companion.app.table.model import Link, Press, TableModel
from companion.app.table.quick import QuickRound
from companion.referee import Rules
from companion.referee.rules import PRESETS
from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen
from companion.views.screens.dialogs import Offer, Offers
from companion.views.screens.rule_sheet import RuleSheet
from companion.views.screens.table.chips import show_all_chips
from companion.views.screens.table.draw import draw_table
from companion.views.widgets.basics import Action
from companion.wording.cards import rules_title


class QuickRuling(Screen):
    def __init__(self, device: Device, rules: Rules, title: str | None) -> None:
        super().__init__(device)
        self._first = (rules, title)
        self.use(rules, title)

    def use(self, rules: Rules, title: str | None) -> None:
        self._round, self._title = QuickRound(rules), title

    @property
    def model(self) -> TableModel:
        return self._round.model(self.t, rules_title(self.t, self._round.rules, self._title))

    def render(self) -> ft.Control:
        return draw_table(self.device, self.model, self.press)

    def shortcut(self, key: str) -> Action | None:
        intent = intent_of(key, self._round.clerk.pending, self._round.clerk.at)
        return partial(self.press, intent) if intent else None

    def press(self, press: Press) -> None:
        device, rules = self.device, self._round.rules
        match press:
            case Link("clear"):
                self.use(rules, self._title)
            case Link("choose-rules"):
                self._choose_rules()
            case Link("more"):
                show_all_chips(device, self.model.chips, self.press)
            case Link("why"):
                ruled = self._round.ruled
                device.open(RuleSheet(device, rules, self._title, ruled.ruling.refusal if ruled else None))
            case Link():
                self.close()
            case _:
                self._round.take(press)

    def _choose_rules(self) -> None:
        t, device = self.t, self.device
        saved = device.library.register.active_rule_sets.values() if device.access.owner else ()
        known: list[tuple[Rules, str | None]] = [(rules, None) for rules in PRESETS.values()]
        sets = dict.fromkeys([*known, self._first, *((one.rules, one.name) for one in saved)])
        offers = [
            Offer(
                f"rules-{n}",
                rules_title(t, *one),
                partial(self.use, *one),
                chosen=one[0] == self._round.rules,
            )
            for n, one in enumerate(sets, 1)
        ]
        device.open(Offers(device, t("Which rules?"), offers))
