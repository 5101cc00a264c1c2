"""The wizard's side pages: a way out of a conflict, a pasted set, and the rules as they are read aloud."""

from collections.abc import Callable
from itertools import groupby

import flet as ft

from companion.app.rules_draft import Conflict
from companion.problems import Problem
from companion.referee import Rules
from companion.views.runtime.device import Device
from companion.views.runtime.form import Form
from companion.views.runtime.screen import Screen
from companion.views.screens.dialogs import ChooseOne, Offer
from companion.views.screens.rule_drawings import beside_cards, felt, spoken
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, described, named, note, text
from companion.views.widgets.buttons import button
from companion.views.widgets.field import Draft
from companion.wording.arguments import Point
from companion.wording.cards import rules_title
from companion.wording.options import DESCRIPTIONS
from companion.wording.own_rules import footnote, starred
from companion.wording.shared_rules import SharedRules, read_pasted
from companion.wording.sheet import OWN_RULES, UNCHECKED, agreement, own_points
from companion.wording.translator import Translator


def conflict_sheet(device: Device, rules: Rules, conflict: Conflict, resolve: Action) -> Screen:
    """Why an answer cannot stand, with its way out. `resolve` takes that way."""
    t, way = device.t, conflict.way_out
    labels = {
        "both_on": t("Turn both on"),
        "both_off": t("Turn both off"),
        "more_decks": t("Use more decks"),
    }
    settled = rules.changed(**way.changes)
    outcome = " ".join(
        DESCRIPTIONS[option].said(t, settled) for option in way.changes if not DESCRIPTIONS[option].follows
    )
    why = t.problem(conflict.error)
    if conflict.needs:
        rule, needed = (t(DESCRIPTIONS[option].label) for option in conflict.needs)
        why = t("“{rule}” only works together with “{needed}”.", rule=rule, needed=needed)
    offers = [
        Offer(f"way-{way.kind}", labels[way.kind], resolve, outcome),
        Offer("cancel", t("Leave it as it was"), lambda: None),
    ]
    return ChooseOne(device, t("These don’t go together"), offers, why)


class Paste(Screen):
    """Shows the rules that it reads from the text, before they are saved."""

    def __init__(self, device: Device, accept: Callable[[SharedRules], object]) -> None:
        super().__init__(device)
        self._accept = accept
        self._draft = Draft(changed=self._typed)
        self._read: SharedRules | Problem | None = None
        self.form = Form(device, ("pasted-rules",), {"text": self._draft})

    def _typed(self, pasted: str) -> None:
        self._read = _reading(pasted) if pasted.strip() else None
        self.device.redraw()

    def _save(self) -> object:
        self._read = _reading(self._draft.value)
        if isinstance(self._read, Problem):
            return None
        self.form.saved()
        self.close()
        return self._accept(self._read)

    def render(self) -> ft.Control:
        t, read = self.t, self._read
        outcome: ft.Control = note(
            t("Paste a link, a whole message, or only its line that starts with “rules:”.")
        )
        if isinstance(read, Problem):
            # It stays in view while the text is put right, which a passing message would not.
            outcome = named("paste-fault", text(t.problem(read), 15, theme.DANGER, theme.STRONG), live=True)
        elif read:
            outcome = shared_panel(self.device, read)
        field = self._draft.field(t("Shared rules"), None, "pasted", lines=3)
        # The field's label floats above it, where the scrolling body would cut it.
        body = [ft.Container(field, padding=ft.Padding.only(top=8)), outcome]
        return self.frame(t("Paste a rule set"), body, [button(t("Save"), self._save, "confirm", "main")])


def shared_panel(device: Device, shared: SharedRules) -> ft.Control:
    """All that another table's rules say, to be read before they are saved."""
    return agreement_panel(
        device, shared.rules, rules_title(device.t, shared.rules, shared.name), "paste-read"
    )


def _reading(pasted: str) -> SharedRules | Problem:
    try:
        return read_pasted(pasted)
    except Problem as fault:
        return fault


def agreement_panel(
    device: Device, rules: Rules, name: str, id: str, start: tuple[str, Rules] | None = None
) -> ft.Control:
    """The rules, marked where they differ from the `start`: the name and rules of a preset or a saved set."""
    t, scale = device.t, device.text_scale
    clauses = [
        one._replace(text=starred(t, one.text)) for one in agreement(t, rules, start[1] if start else rules)
    ]
    parts: list[ft.Control] = [text(name, 22, theme.GOLD, theme.DISPLAY)]
    if start and any(one.changed for one in clauses):
        parts.append(text(t("● marks what differs from {preset}.", preset=start[0]), 13, theme.GOLD))
    last_changed = {one.topic: one for one in clauses if one.changed}
    for cards, group in groupby(clauses, lambda one: one.cards):
        lines = [_line(t, one, last_changed.get(one.topic) == one) for one in group]
        parts += [beside_cards(cards[:1], lines, scale, rules)] if cards else [_rule_off(), *lines]
    if star := footnote(t, [one.text for one in clauses]):
        parts.append(spoken(text(star, 13, theme.GOLD)))
    if rules.twists or rules.own:
        parts += [_rule_off(), spoken(text(t(OWN_RULES), 16, theme.ON_FELT, theme.DISPLAY))]
    for topic, group in groupby(own_points(t, rules), lambda one: one.topic):
        if topic == "own":
            parts.append(spoken(text(t(UNCHECKED), 13, theme.FELT_MUTED)))
        for place, one in enumerate(group, 1):
            line = named(f"agreed-{topic}-{place}", text(one.text, 14, theme.ON_FELT))
            parts.append(beside_cards(one.cards, [line], scale, rules) if len(one.cards) == 1 else line)
    return named(id, felt(parts, padding=12))


def _rule_off() -> ft.Control:
    return ft.Divider(height=6, thickness=1, color="#29FFFFFF")


def _line(t: Translator, clause: Point, with_id: bool) -> ft.Control:
    if not clause.changed:
        return spoken(text(clause.text, 14, theme.ON_FELT))
    marked = text(f"● {clause.text}", 14, theme.GOLD, theme.STRONG)
    id = f"changed-{clause.topic}" if with_id else None
    return described(t("Changed: {rule}", rule=clause.text), marked, id)
