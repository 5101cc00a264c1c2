"""One option as a question, and the wizard's side pages: a conflict, a pasted set and the agreement."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

import flet as ft

from companion.app.rules import Conflict, RulesDraft
from companion.problems import Problem
from companion.referee import Rules
from companion.referee.cards import RANKS
from companion.referee.rules import Value, choices
from companion.referee.text.rules_line import value_text
from companion.views.runtime.device import Device
from companion.views.runtime.form import Form
from companion.views.runtime.screen import READING_WIDTH, Screen, stacked
from companion.views.screens.dialogs import ChooseOne, Offer
from companion.views.screens.rules.drawings import beside_cards, example_panel, felt, spoken
from companion.views.screens.rules.ranks import rank_picker
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, described, named, note, tappable, text
from companion.views.widgets.buttons import button, chip, grid
from companion.views.widgets.field import Draft
from companion.views.widgets.pen import fitted_size
from companion.wording.cards import rules_title
from companion.wording.options import DESCRIPTIONS
from companion.wording.options.description import OptionText
from companion.wording.rules.own_rules import footnote, starred
from companion.wording.rules.sharing import SharedRules, read_pasted
from companion.wording.rules.sheet import OWN_RULES, UNCHECKED, Point, agreement, own_points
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


_GAP = 6
_MARGINS = 28
_SHORT = 6
"""An answer no longer than this takes only the width that it needs."""


def chip_size(device: Device, labels: Sequence[str], columns: int, largest: float = 15) -> float:
    """One text size for a grid of chips, at which no word is broken."""
    width = (min(device.width, READING_WIDTH) - _MARGINS - _GAP * (columns - 1)) / columns - 7
    scale = device.text_scale
    sizes = (fitted_size(one, theme.STRONG, largest * scale, width, lines=2) for one in labels)
    return min(sizes) / scale


def answer_row(
    label: str, answer: str, ask: Action, id: str, marked: bool, first: bool, spoken: str | None = None
) -> ft.Control:
    """A question with its present answer. A tap asks it."""
    shown = text(f"● {answer}" if marked else answer, 15, theme.ACCENT, theme.STRONG)
    shown.text_align = ft.TextAlign.END
    parts: list[ft.Control] = [
        ft.Container(width=0, height=theme.TARGET),
        ft.Container(text(label, 15), expand=3),
        ft.Container(shown, expand=2 if len(answer) > _SHORT else None),
        ft.Icon(ft.Icons.CHEVRON_RIGHT, size=20, color=theme.MUTED),
    ]
    return tappable(
        ft.Row(parts, spacing=4),
        ask,
        id=id,
        label=spoken or f"{label.rstrip('?')}: {answer}",
        border=None if first else ft.Border.only(top=ft.BorderSide(1, theme.HAIRLINE)),
        padding=ft.Padding.only(left=8, right=6),
    )


def answer_rows(rows: Sequence[ft.Control], key: str) -> ft.Control:
    return ft.Container(
        stacked(rows, 0),
        key=key,
        bgcolor=theme.PANEL,
        border=ft.Border.all(1, theme.HAIRLINE),
        border_radius=14,
        clip_behavior=ft.ClipBehavior.ANTI_ALIAS,
    )


def give_answer(device: Device, draft: RulesDraft, option: str, value: Value) -> None:
    """Take an answer, or explain its conflict and offer the way out."""
    if conflict := draft.answer(option, value):
        device.open(conflict_sheet(device, draft.rules, conflict, partial(draft.resolve, conflict.way_out)))


def answer_chips(device: Device, draft: RulesDraft, one: OptionText) -> ft.Control:
    """The answers to a question, with the one in force chosen."""
    t, rules, option = device.t, draft.rules, one.option
    if one.takes_ranks:
        return felt(
            [rank_picker(device, rules, RANKS, one.ranks(rules), partial(draft.toggle, option))], padding=6
        )
    labels = {value: one.answer_label(t, value) for value in one.offered(rules)}
    count = len(labels) + bool(one.usual)
    wordy = max(map(len, labels.values())) > 12
    columns = count if count <= 4 else 4 if wordy else 3 if count <= 6 else 5
    size = chip_size(device, list(labels.values()), columns, 13 if wordy and count > 2 else 15)
    chips = [
        chip(
            label,
            value == one.value(rules),
            partial(give_answer, device, draft, option, value),
            f"{option}-{value_text(option, value)}",
            size,
        )
        for value, label in labels.items()
    ]
    if one.usual:
        give = partial(give_answer, device, draft, option)
        numbers = [Offer(f"pick-{n}", str(n), partial(give, n)) for n in choices(option) if n is not None]
        picker = ChooseOne(device, t(one.label), numbers, columns=5)
        chips.append(chip(t("Other"), None, partial(device.open, picker), f"{option}-other", size))
    return grid(chips, columns, _GAP)


def live_example(
    device: Device, draft: RulesDraft, one: OptionText, rank: int = 0, *, said: bool = False
) -> ft.Control:
    """The example as the referee now rules it, under the rule itself if `said`."""
    t, rules = device.t, draft.rules
    rule = one.said(t, rules, rank) if said else None
    example = one.shown(t, rules, rank, draft.players)
    return example_panel(t, rules, example, device.text_scale, f"example-{one.option}", rule)


def follow_up(device: Device, draft: RulesDraft, one: OptionText, rank: int) -> ft.Control:
    """A question on a card's page. The example comes last, so that the answers stay where they are."""
    asked = ft.Container(
        text(one.asked(device.t, draft.rules, rank), 16, font=theme.STRONG), padding=ft.Padding.only(top=8)
    )
    parts = [
        ft.Semantics(content=asked, header=True, container=True),
        answer_chips(device, draft, one),
        live_example(device, draft, one, rank),
    ]
    return ft.Container(stacked(parts, _GAP), key=one.option)


class QuestionSheet(Screen):
    """A row of the overview, opened. It stays open, so that the example can be seen to change."""

    is_sheet = True

    def __init__(self, device: Device, draft: RulesDraft, description: OptionText) -> None:
        super().__init__(device)
        self._draft, self._one = draft, description

    def render(self) -> ft.Control:
        t, device, draft, one = self.t, self.device, self._draft, self._one
        # The sheet rises from the bottom, so it is the answers that must come last to stay still.
        body = [
            text(one.asked(t, draft.rules), 16, font=theme.STRONG),
            named("rule", note(one.said(t, draft.rules))),
            live_example(device, draft, one),
            answer_chips(device, draft, one),
        ]
        return self.frame(t(one.label), body, [button(t("Done"), self.close, "done", "main")])
