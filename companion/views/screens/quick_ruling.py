"""One argument settled: can this go on that? No score or pile is touched."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.app.table.intents import Chip
from companion.app.table.keyboard import intent_of
from companion.app.table.model import Link, Press, TableModel
from companion.app.table.quick import QuickRound
from companion.referee import Rules
from companion.referee.rules import PRESETS
from companion.scores import NamedRules
from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen
from companion.views.screens.crib import how_to_play
from companion.views.screens.dialogs import Offer, Offers
from companion.views.screens.table.chips import show_all_chips
from companion.views.screens.table.draw import draw_table
from companion.views.widgets.basics import Action
from companion.wording.cards import rules_title


class QuickRuling(Screen):
    """`keep` is told of the `given` rules whenever they have learned something here, or unlearned it."""

    def __init__(self, device: Device, given: NamedRules, keep: Callable[[Rules], None]) -> None:
        super().__init__(device)
        self._given, self._keep = given.named, keep
        self.use(self._given)

    def use(self, named: NamedRules) -> None:
        self._round, self._named, self._as_chosen = QuickRound(named.rules), named, named.rules

    def _follow_the_round(self) -> None:
        learned = self._named.model_copy(update={"rules": self._round.rules})
        if self._named == self._given != learned:
            self._keep(learned.rules)
            self._given = learned
        self._named = learned

    @property
    def model(self) -> TableModel:
        return self._round.model(self.t, rules_title(self.t, self._round.rules, self._named.title))

    def render(self) -> ft.Control:
        return draw_table(self.device, self.model, self.press)

    def shortcut(self, key: str) -> Action | None:
        intent = intent_of(key, self._round.clerk.pending, self._round.clerk.at)
        return partial(self.press, intent) if intent else None

    def press(self, press: Press) -> None:
        device, rules = self.device, self._round.rules
        match press:
            case Link("clear"):
                self._round = QuickRound(rules)
            case Chip("our_rule"):
                self._teach()
            case Link("choose-rules"):
                self._choose_rules()
            case Link("more"):
                show_all_chips(device, self.model.chips, self.press)
            case Link("why"):
                ruled = self._round.ruled
                device.open(
                    how_to_play(device, rules, self._named.title, ruled.ruling.refusal if ruled else None)
                )
            case Link():
                self.close()
            case _:
                self._round.take(press)
                self._follow_the_round()

    def _teach(self) -> None:
        from companion.app.table.teaching import Teaching
        from companion.views.screens.table.our_rule import OurRule

        if self._round.ruled:
            self.device.open(
                OurRule(self.device, Teaching(self.t, self._round.clerk, []), self._follow_the_round)
            )

    def _save(self) -> None:
        from companion.views.screens.wizard.saved_sets import SavedSets

        SavedSets(self.device).offer_to_keep(self._named)

    def _choose_rules(self) -> None:
        t, device = self.t, self.device
        register = device.library.register
        saved = list(map(register.named_set, register.active_rule_sets)) if device.access.owner else []
        presets = [NamedRules(rules=rules) for rules in PRESETS.values()]
        sets = {(one.rules, one.title): one for one in (*presets, self._given, *saved, self._given)}
        offers = [
            Offer(
                f"rules-{n}",
                rules_title(t, *key),
                partial(self.use, one),
                chosen=one.rules == self._round.rules,
            )
            for n, (key, one) in enumerate(sets.items(), 1)
        ]
        if device.access.owner and self._round.rules not in (self._as_chosen, *(one.rules for one in saved)):
            offers.insert(0, Offer("keep-rules", t("Save the new rules"), self._save, icon=ft.Icons.SAVE))
        device.open(Offers(device, t("Which rules?"), offers))
