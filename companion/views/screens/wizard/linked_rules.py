"""Where a friend's link leads: their rules, which are shown before anything is saved."""

from functools import partial

import flet as ft

from companion.problems import Problem
from companion.scores import NamedRules
from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen
from companion.views.screens.crib import Crib
from companion.views.screens.wizard.saved_sets import SavedSets
from companion.views.screens.wizard.sheets import shared_panel
from companion.views.widgets.basics import note
from companion.views.widgets.buttons import button
from companion.views.widgets.empty import empty_state
from companion.wording.shared_rules import SharedRules, read_link


class LinkedRules(Screen):
    def __init__(self, device: Device, code: str) -> None:
        super().__init__(device)
        self._read: SharedRules | Problem
        try:
            self._read = read_link(code)
        except Problem as fault:
            self._read = fault

    def _save(self, shared: SharedRules) -> None:
        device, t = self.device, self.t
        id = SavedSets(device).add_shared(shared)
        chosen = device.library.register.named_set(id) if id else NamedRules(rules=shared.rules)
        device.library.remember(**dict(chosen))
        self.close()
        device.say(t("The next session starts from these rules."))

    def render(self) -> ft.Control:
        t, device, read = self.t, self.device, self._read
        title = t("A friend’s rules")
        if isinstance(read, Problem):
            fault = empty_state(t.problem(read), "link-fault", device.text_scale)
            return self.frame(title, [fault], [button(t("Close"), self.close, "cancel", "main")], paper=False)
        learn = partial(device.open, Crib(device, read.rules, read.name))
        ways = [
            button(t("How to play"), learn, "rule-sheet", expand=1),
            button(t("Save and use"), partial(self._save, read), "confirm", "main", expand=1),
        ]
        body = [note(t("From the link. Nothing is saved yet.")), shared_panel(device, read)]
        return self.frame(title, body, [ft.Row(ways)], paper=False)
