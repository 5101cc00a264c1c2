"""The saved rule sets, and the set that a friend's link brings. A session keeps its own copy of its rules."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.app.rules import preset_names, save_rule_set
from companion.problems import Problem
from companion.referee import Rules
from companion.referee.rules import preset_of
from companion.referee.text.names import person_key
from companion.scores import NamedRules
from companion.scores.register import RuleSet, numbered
from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen
from companion.views.screens.dialogs import AskName, ChooseOne, Confirm, Offer
from companion.views.screens.rules.crib import Crib
from companion.views.screens.rules.questions import shared_panel
from companion.views.screens.rules.sharing import share_rules
from companion.views.widgets.basics import Action, note
from companion.views.widgets.buttons import button
from companion.views.widgets.felt import empty_state
from companion.wording.cards import rules_title
from companion.wording.rules.sharing import SharedRules, already_saved, read_link

# Naming, changing, copying, sharing and deleting rule sets. A session keeps its own copy of its rules.


class SavedSets:
    """The saved sets, with the sheets that ask about them."""

    def __init__(self, device: Device) -> None:
        self._device, self._library = device, device.library

    @property
    def all(self) -> dict[str, RuleSet]:
        sets = self._library.register.active_rule_sets
        return dict(sorted(sets.items(), key=lambda item: item[1].name.casefold()))

    def free_name(self, name: str) -> str:
        return numbered(name, {*map(person_key, [*preset_names(), *(one.name for one in self.all.values())])})

    def add(self, name: str, rules: Rules) -> str:
        id = self._library.stamps.new_id()
        self.put(id, name, rules)
        return id

    def put(self, id: str, name: str, rules: Rules, deleted: bool = False) -> None:
        save_rule_set(self._library, id, name, rules, deleted)

    def add_shared(self, shared: SharedRules) -> str | None:
        """The id of another table's set, which is kept once however often it comes. A preset needs none."""
        if preset_of(shared.rules) and shared.name in (None, *preset_names()):
            return None
        name = shared.name or rules_title(self._device.t, shared.rules)
        return already_saved(shared, self.all) or self.add(self.free_name(name), shared.rules)

    def is_played_otherwise(self, id: str) -> bool:
        """Whether a session in progress came from this set, and has other rules."""
        one = self.all[id]
        agreed = (game.standings.agreement for game in self._library.open_games())
        return any(
            self._library.register.source_of(agreement) == id and agreement.rules != one.rules
            for agreement in agreed
        )

    def ask_to_add(self, name: str, rules: Rules, added: Callable[[str], None] = lambda id: None) -> None:
        t = self._device.t

        def add(typed: str) -> None:
            added(self.add(typed, rules))

        self._device.open(AskName(self._device, t("Name these rules"), name, add, ("new-set", name)))

    def open_menu(self, id: str, edit: Action) -> None:
        device, t, one = self._device, self._device.t, self._library.register.rule_sets[id]
        rename = AskName(
            device, t("Rename"), one.name, lambda typed: self.put(id, typed, one.rules), ("set-name", id)
        )
        delete = Confirm(
            device,
            t("Delete “{name}”?", name=one.name),
            t("Rounds that were played with these rules keep them."),
            t("Delete"),
            partial(self.put, id, one.name, one.rules, deleted=True),
        )
        copy = partial(self.ask_to_add, self.free_name(one.name), one.rules)
        share = partial(share_rules, device, one.rules, one.name)
        offers = [
            Offer("edit-set", t("Edit"), edit, icon=ft.Icons.TUNE),
            Offer("share-set", t("Share"), share, icon=ft.Icons.SHARE),
            Offer("rename-set", t("Rename"), partial(device.open, rename), icon=ft.Icons.EDIT),
            Offer("copy-set", t("Make a copy"), copy, icon=ft.Icons.CONTENT_COPY),
            Offer("delete-set", t("Delete"), partial(device.open, delete), icon=ft.Icons.DELETE_OUTLINE),
        ]
        device.open(ChooseOne(device, one.name, offers))


class SetList(Screen):
    """Every saved set. `rows` is given what to do once one is chosen."""

    def __init__(self, device: Device, rows: Callable[[Action], list[ft.Control]]) -> None:
        super().__init__(device)
        self._rows = rows

    def render(self) -> ft.Control:
        return self.frame(self.t("Saved rule sets"), self._rows(self.close))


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
