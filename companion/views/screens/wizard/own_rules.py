"""Writing, changing and removing the table's own rules."""

from functools import partial

import flet as ft

from companion.app.rules_draft import RulesDraft
from companion.referee import Card
from companion.referee.own_rules import MAX_OWN_RULES, own_rule
from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen
from companion.views.screens.rule_drawings import drawn_cards, felt
from companion.views.screens.wizard.ranks import EVERY_CARD, rank_picker
from companion.views.widgets import theme
from companion.views.widgets.basics import note, text
from companion.views.widgets.buttons import button, tile
from companion.views.widgets.field import Draft
from companion.wording.cards import a_card


def own_rule_rows(device: Device, draft: RulesDraft, rank: int | None = None) -> list[ft.Control]:
    """The own rules, or those about one rank, and the way to add one."""
    t, own = device.t, draft.rules.own
    rows = [
        tile(
            one.text,
            partial(device.open, OwnRuleEditor(device, draft, place)),
            f"own-{place + 1}",
            leading=drawn_cards((Card(one.rank),), device.text_scale) if one.rank else ft.Icons.EDIT_NOTE,
            small=True,
        )
        for place, one in enumerate(own)
        if rank in (None, one.rank)
    ]
    if len(own) == MAX_OWN_RULES:
        return [*rows, note(t("A table can have at most {most} rules of its own.", most=MAX_OWN_RULES))]
    label = t("Add a rule of your own")
    if rank:
        label = t("Add a rule of your own about {card}", card=a_card(t, rank))
    add = partial(device.open, OwnRuleEditor(device, draft, len(own), rank))
    return [*rows, tile(label, add, "add-own", leading=ft.Icons.ADD, small=True)]


class OwnRuleEditor(Screen):
    """The own rule at `place`, or a new one if that is past the last."""

    is_sheet = True

    def __init__(self, device: Device, draft: RulesDraft, place: int, rank: int | None = None) -> None:
        super().__init__(device)
        self._rules, self._place = draft, place
        self._old = next(iter(draft.rules.own[place:]), None)
        self._text = Draft(self._old.text if self._old else "")
        self._rank = self._old.rank if self._old else rank

    def _pick(self, rank: int) -> None:
        self._rank = None if rank == self._rank else rank

    def _replace(self, keep: bool) -> None:
        own, place = self._rules.rules.own, self._place
        written = (own_rule(self._text.value, self._rank),) if keep else ()
        self._rules.set_own((*own[:place], *written, *own[place + 1 :]))
        self.close()

    def render(self) -> ft.Control:
        t, save = self.t, partial(self._replace, True)
        body = [
            note(t("In your own words, such as “First out is crowned”. The referee will not check it.")),
            self._text.field(t("The rule"), save, "own-text", lines=2, focus=not self._old),
            text(t("Remind us when this card is played (optional)"), 14, font=theme.STRONG),
            felt([rank_picker(self.device, EVERY_CARD, [self._rank or 0], self._pick)], padding=6),
        ]
        buttons = [button(t("Save"), save, "confirm", "main", expand=1)]
        if self._old:
            buttons.insert(
                0, button(t("Delete"), partial(self._replace, False), "delete-own", "danger", expand=1)
            )
        return self.frame(t("A rule of your own"), body, [ft.Row(buttons)])
