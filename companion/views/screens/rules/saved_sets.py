"""A saved set's menu, and another table's set that comes as pasted text or by a link."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.app.rules.saved_sets import add_rule_set, free_name, save_rule_set, use_shared
from companion.problems import Problem
from companion.referee import Rules
from companion.views.runtime.device import Device
from companion.views.runtime.form import Form
from companion.views.runtime.screen import Screen
from companion.views.screens.dialogs import AskName, ChooseOne, Confirm, Offer
from companion.views.screens.rules.crib import Crib
from companion.views.screens.rules.drawings import agreement_panel
from companion.views.screens.rules.sharing import share_rules
from companion.views.widgets.basics import Action, fault, note
from companion.views.widgets.buttons import button, button_row
from companion.views.widgets.felt import empty_state
from companion.views.widgets.field import Draft
from companion.wording.cards import rules_title
from companion.wording.rules.sharing import SharedRules, read_link, read_pasted


def ask_to_save(
    device: Device, name: str, rules: Rules, saved: Callable[[str], None] = lambda id: None
) -> None:
    """Ask for a new set's name, suggesting `name`. `saved` is then given its id."""

    def add(typed: str) -> None:
        saved(add_rule_set(device.library, typed, rules))

    device.open(AskName(device, device.t("Name these rules"), name, add, ("new-set", name)))


def open_set_menu(device: Device, id: str, edit: Action) -> None:
    t, one = device.t, device.library.register.rule_sets[id]
    save = partial(save_rule_set, device.library, id, rules=one.rules)
    rename = AskName(device, t("Rename"), one.name, save, ("set-name", id))
    title, kept = (
        t("Delete “{name}”?", name=one.name),
        t("Rounds that were played with these rules keep them."),
    )
    delete = Confirm(device, title, kept, t("Delete"), partial(save, one.name, deleted=True))
    copy = partial(ask_to_save, device, free_name(device.library, one.name), one.rules)
    share = partial(share_rules, device, one.rules, one.name)
    offers = [
        Offer("edit-set", t("Edit"), edit, icon=ft.Icons.TUNE),
        Offer("share-set", t("Share"), share, icon=ft.Icons.SHARE),
        Offer("rename-set", t("Rename"), partial(device.open, rename), icon=ft.Icons.EDIT),
        Offer("copy-set", t("Make a copy"), copy, icon=ft.Icons.CONTENT_COPY),
        Offer("delete-set", t("Delete"), partial(device.open, delete), icon=ft.Icons.DELETE_OUTLINE),
    ]
    device.open(ChooseOne(device, one.name, offers))


def _read(reader: Callable[[str], SharedRules], text: str) -> SharedRules | Problem:
    try:
        return reader(text)
    except Problem as problem:
        return problem


def _preview(device: Device, shared: SharedRules) -> ft.Control:
    name = rules_title(device.t, shared.rules, shared.name)
    return agreement_panel(device.t, shared.rules, name, device.text_scale, "paste-read")


class Paste(Screen):
    """A box for a shared set, which shows the rules that it reads before they are saved."""

    def __init__(self, device: Device, accept: Callable[[SharedRules], None]) -> None:
        super().__init__(device)
        self._accept = accept
        self._draft = Draft(changed=self._typed)
        self._read: SharedRules | Problem | None = None
        self.form = Form(device, ("pasted-rules",), {"text": self._draft})

    def _typed(self, pasted: str) -> None:
        self._read = _read(read_pasted, pasted) if pasted.strip() else None
        self.device.redraw()

    def _save(self) -> None:
        self._read = _read(read_pasted, self._draft.value)
        if isinstance(self._read, SharedRules):
            self.form.saved()
            self.close()
            self._accept(self._read)

    def render(self) -> ft.Control:
        t, read = self.t, self._read
        if isinstance(read, Problem):
            outcome = fault("paste-fault", t.problem(read))
        elif read:
            outcome = _preview(self.device, read)
        else:
            outcome = note(t("Paste a link, a whole message, or only its line that starts with “rules:”."))
        field = self._draft.field(t("Shared rules"), None, "pasted", lines=3)
        # The field's label floats above it, where the scrolling body would cut it.
        body = [ft.Container(field, padding=ft.Padding.only(top=8)), outcome]
        return self.frame(t("Paste a rule set"), body, [button(t("Save"), self._save, "confirm", "main")])


class LinkedRules(Screen):
    """The page that a friend's link opens."""

    def __init__(self, device: Device, code: str) -> None:
        super().__init__(device)
        self._read = _read(read_link, code)

    def _save(self, shared: SharedRules) -> None:
        t = self.t
        use_shared(self.device.library, t, shared)
        self.close()
        self.device.say(t("The next session starts from these rules."))

    def render(self) -> ft.Control:
        t, device, read = self.t, self.device, self._read
        title = t("A friend’s rules")
        if isinstance(read, Problem):
            why = empty_state(t.problem(read), "link-fault", device.text_scale)
            return self.frame(title, [why], [button(t("Close"), self.close, "cancel", "main")], paper=False)
        ways = button_row(
            button(t("How to play"), partial(device.open, Crib(device, read.rules, read.name)), "rule-sheet"),
            button(t("Save and use"), partial(self._save, read), "confirm", "main"),
        )
        body = [note(t("From the link. Nothing is saved yet.")), _preview(device, read)]
        return self.frame(title, body, [ways], paper=False)
