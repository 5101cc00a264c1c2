"""Writing, changing and removing the table's own rules."""

from functools import partial

import flet as ft

from companion.app.rules_draft import RulesDraft, moved_up
from companion.referee import Card, Twist
from companion.referee.effects import twist_effects
from companion.referee.twists import EVERY_RANK, MAX_OWN_RULES, MAX_TWISTS, own_rule
from companion.views.runtime.device import Device
from companion.views.runtime.form import Attribute, Form
from companion.views.runtime.screen import Screen
from companion.views.screens.rule_drawings import drawn_cards, felt
from companion.views.screens.wizard.ranks import rank_picker
from companion.views.screens.wizard.twist_editor import TwistEditor, make_a_rule
from companion.views.widgets import theme
from companion.views.widgets.basics import note, text
from companion.views.widgets.buttons import button, icon_button, tile
from companion.views.widgets.field import Draft
from companion.wording.cards import a_card
from companion.wording.effects import about, twist_words
from companion.wording.rule_changes import clashes


def own_rule_rows(device: Device, draft: RulesDraft, rank: int | None = None) -> list[ft.Control]:
    """The twists and own rules, or those about one rank, and the ways to add one."""
    # A record has no entry for free words, so they wait for the end of the round.
    return _twist_rows(device, draft, rank) + (
        [] if draft.in_mid_round else _free_word_rows(device, draft, rank)
    )


def _twist_rows(device: Device, draft: RulesDraft, rank: int | None) -> list[ft.Control]:
    t, rules, twists = device.t, draft.rules, draft.rules.twists

    def edit(place: int, twist: Twist) -> None:
        device.open(TwistEditor(device, draft, place, twist))

    rows: list[ft.Control] = []
    for place, twist in enumerate(twists):
        if rank is not None and rank not in (about(twist_effects(twist)[0]) or EVERY_RANK):
            continue
        words, detail = twist_words(t, rules, twist), "\n".join(clashes(t, rules, place))
        row = [tile(words, partial(edit, place, twist), f"made-{place + 1}", detail, small=True, expand=1)]
        if rank is None and twists[1:]:
            up = partial(draft.set_twists, moved_up(twists, place)) if place else None
            row.append(
                icon_button(ft.Icons.ARROW_UPWARD, t("Move {name} up", name=words), up, f"raise-{place + 1}")
            )
        rows.append(ft.Row(row, spacing=0))
    if len(twists) == MAX_TWISTS:
        return [
            *rows,
            note(t("The referee takes at most {most} rules that you have made.", most=MAX_TWISTS)),
        ]
    label = t("Make a rule about {card}", card=a_card(t, rank)) if rank else t("Make a rule")
    add = partial(make_a_rule, device, draft, rank)
    return [
        *rows,
        tile(label, add, "make-rule", t("The referee checks it."), leading=ft.Icons.ADD, small=True),
    ]


def _free_word_rows(device: Device, draft: RulesDraft, rank: int | None) -> list[ft.Control]:
    t, own = device.t, draft.rules.own
    rows = [
        tile(
            one.text,
            partial(device.open, OwnRuleEditor(device, draft, place)),
            f"own-{place + 1}",
            leading=drawn_cards((Card(one.rank),), device.text_scale, draft.rules)
            if one.rank
            else ft.Icons.EDIT_NOTE,
            small=True,
        )
        for place, one in enumerate(own)
        if rank in (None, one.rank)
    ]
    if len(own) == MAX_OWN_RULES:
        return [*rows, note(t("A table can have at most {most} rules of its own.", most=MAX_OWN_RULES))]
    label, why = t("Write a rule in your own words"), t("For what no referee can check.")
    add = partial(device.open, OwnRuleEditor(device, draft, len(own), rank))
    return [*rows, tile(label, add, "add-own", why, leading=ft.Icons.ADD, small=True)]


class OwnRuleEditor(Screen):
    """The own rule at `place`, or a new one if that is past the last."""

    is_sheet = True

    def __init__(self, device: Device, draft: RulesDraft, place: int, rank: int | None = None) -> None:
        super().__init__(device)
        self._rules, self._place = draft, place
        self._old = next(iter(draft.rules.own[place:]), None)
        self._text = Draft(self._old.text if self._old else "")
        self._rank = self._old.rank if self._old else rank
        about = ("own-rule", self._text.value, self._rank)
        self.form = Form(device, about, {"text": self._text, "rank": Attribute(self, "_rank", int | None)})

    def _pick(self, rank: int) -> None:
        self._rank = None if rank == self._rank else rank

    def _replace(self, keep: bool) -> None:
        own, place = self._rules.rules.own, self._place
        written = (own_rule(self._text.value, self._rank),) if keep else ()
        self._rules.set_own((*own[:place], *written, *own[place + 1 :]))
        self.form.saved()
        self.close()

    def render(self) -> ft.Control:
        t, save = self.t, partial(self._replace, True)
        body = [
            note(t("In your own words, such as “First out is crowned”. The referee will not check it.")),
            self._text.field(t("The rule"), save, "own-text", lines=2, focus=not self._old),
            text(t("Remind us when this card is played (optional)"), 14, font=theme.STRONG),
            felt(
                [rank_picker(self.device, self._rules.rules, EVERY_RANK, [self._rank or 0], self._pick)],
                padding=6,
            ),
        ]
        buttons = [button(t("Save"), save, "confirm", "main", expand=1)]
        if self._old:
            buttons.insert(
                0, button(t("Delete"), partial(self._replace, False), "delete-own", "danger", expand=1)
            )
        return self.frame(t("A rule in your own words"), body, [ft.Row(buttons)])
