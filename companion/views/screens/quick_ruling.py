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
from companion.views.screens.table.chips import AllChips
from companion.views.screens.table.draw import draw_table
from companion.views.widgets.basics import Action
from companion.views.widgets.buttons import choice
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
                device.open(_RulesChoice(device, self, self._first, rules))
            case Link("more"):
                device.open(AllChips(device, self.model.chips, self.press))
            case Link("why"):
                self._show_rule()
            case Link():
                self.close()
            case _:
                self._round.take(press)

    def _show_rule(self) -> None:
        from companion.views.screens.rule_sheet import RuleSheet

        ruled = self._round.ruled
        about = ruled.ruling.refusal if ruled else None
        self.device.open(RuleSheet(self.device, self._round.rules, self._title, about))


class _RulesChoice(Screen):
    is_sheet = True

    def __init__(
        self, device: Device, ruling: QuickRuling, first: tuple[Rules, str | None], chosen: Rules
    ) -> None:
        super().__init__(device)
        self._ruling, self._chosen = ruling, chosen
        saved = device.library.register.active_rule_sets.values() if device.access.owner else ()
        known: list[tuple[Rules, str | None]] = [(rules, None) for rules in PRESETS.values()]
        self._sets = list(dict.fromkeys([*known, first, *((one.rules, one.name) for one in saved)]))

    def _choose(self, rules: Rules, title: str | None) -> None:
        self._ruling.use(rules, title)
        self.close()

    def render(self) -> ft.Control:
        t = self.t
        rows = [
            choice(
                rules_title(t, rules, title),
                rules == self._chosen,
                partial(self._choose, rules, title),
                f"rules-{number}",
            )
            for number, (rules, title) in enumerate(self._sets, 1)
        ]
        return self.frame(t("Which rules?"), rows)
