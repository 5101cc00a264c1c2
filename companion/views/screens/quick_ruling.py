"""One argument settled: can this go on that? No game is touched."""

from functools import partial

import flet as ft

from companion.app.trial import Trial
from companion.referee import Rules
from companion.referee.rules import PRESETS
from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen
from companion.views.screens.table.banner import Banner, banner_part
from companion.views.screens.table.felt import arranged, felt
from companion.views.screens.table.keypad import RANK_SHORTCUTS, keypad, lit_ranks, small_key
from companion.views.screens.table.layout import GAP, layout
from companion.views.widgets.basics import Action
from companion.views.widgets.buttons import choice
from companion.views.widgets.theme import TARGET
from companion.wording.cards import rules_title
from companion.wording.trial import verdict


class QuickRuling(Screen):
    def __init__(self, device: Device, rules: Rules, title: str | None) -> None:
        super().__init__(device)
        self._first = (rules, title)
        self.use(rules, title)

    def use(self, rules: Rules, title: str | None) -> None:
        self._trial, self._title = Trial(rules), title

    def shortcut(self, key: str) -> Action | None:
        trial = self._trial
        if key in RANK_SHORTCUTS:
            return partial(trial.lay, RANK_SHORTCUTS[key])
        return {"U": trial.undo, "Backspace": trial.undo, "X": trial.one_more, "W": trial.joker}.get(key)

    def _show_rule(self) -> None:
        from companion.views.screens.rule_sheet import RuleSheet

        refused = self._trial.refused
        self.device.open(
            RuleSheet(
                self.device, self._trial.rules, self._title, refused.ruling.refusal if refused else None
            )
        )

    def _choose_rules(self) -> None:
        self.device.open(_RulesChoice(self.device, self, self._first, self._trial.rules))

    def render(self) -> ft.Control:
        t, device, trial = self.t, self.device, self._trial
        rules, table, title = trial.rules, trial.table, rules_title(t, trial.rules, self._title)
        sizes = layout(device.width, device.height, 0, device.text_scale)
        width, height, size = sizes.keypad_width, sizes.row_height, 13 / sizes.type.scale
        headline, hint, line = verdict(t, trial.table, trial.refused or trial.last, trial.naming_joker)
        banner = Banner(
            headline, hint, line, self._show_rule if trial.refused else None, motion=not device.less_motion
        )

        def clear(wide: float) -> ft.Control:
            return small_key("clear", t("New pile"), trial.clear, wide, sizes.key_height, sizes.type.size(16))

        actions = [("undo", t("Undo"), trial.undo if trial.last or trial.refused else None)]
        actions.append(("plus-one", t("One more, laid together"), trial.one_more if trial.last else None))
        if rules.jokers:
            actions.append(("joker", t("Joker"), trial.joker))
        share = (width + GAP) / len(actions) - GAP
        bottom = [
            small_key("back", t("Back"), self.close, TARGET, height, size, icon=ft.Icons.ARROW_BACK),
            small_key(
                "choose-rules",
                t("Rules: {title}", title=title),
                self._choose_rules,
                width - TARGET - GAP,
                height,
                size,
            ),
        ]
        keys = [
            ft.Row(
                [small_key(id, words, action, share, height, size) for id, words, action in actions],
                spacing=GAP,
            ),
            keypad(
                t, rules, lit_ranks(rules, table.pile), trial.lay, clear, width, sizes.key_height, sizes.type
            ),
            ft.Row(bottom, spacing=GAP),
        ]
        cloth = felt(t("Quick ruling"), [], banner_part(t, table, banner, sizes), line, sizes)
        return arranged(cloth, keys, sizes)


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
