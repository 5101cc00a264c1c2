"""One option as a question: its row in a list, its answers, its example, and a conflict that it raises."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.app.rules.draft import Conflict, RulesDraft
from companion.referee.cards import RANKS
from companion.referee.rules import Value, choices
from companion.referee.text.rules_line import value_text
from companion.views.runtime.device import Device
from companion.views.runtime.guard import cached_part
from companion.views.runtime.screen import Screen, stacked
from companion.views.screens.dialogs import ChooseOne, Offer, chips
from companion.views.screens.rules.drawings import example_panel
from companion.views.screens.rules.ranks import rank_picker
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, heading, named, note, panel, tappable, text
from companion.views.widgets.buttons import button
from companion.wording.options import DESCRIPTIONS, TOPICS, asked_under
from companion.wording.options.description import OptionText
from companion.wording.translator import Translator

_SHORT = 6
"""An answer no longer than this takes only the width that it needs."""


def option_rows(t: Translator, draft: RulesDraft, ask: Callable[[str], None]) -> list[ft.Control]:
    """Each option that is about no card, under its topic. Pass the same `ask` each time."""
    rules, changes, parts = draft.rules, draft.changes, list[ft.Control]()
    for topic, title in TOPICS.items():
        if asked := asked_under(topic, rules):
            rows = [
                _row(t, one, one.present_answer(t, rules), one.option in changes, one is asked[0], ask)
                for one in asked
            ]
            edge, clip = ft.Border.all(1, theme.HAIRLINE), ft.ClipBehavior.ANTI_ALIAS
            box = panel(stacked(rows, 0), padding=0, key=topic, border=edge, clip_behavior=clip)
            parts += [heading(t(title)), box]
    return parts


@cached_part
def _row(
    t: Translator, one: OptionText, answer: str, changed: bool, first: bool, ask: Callable[[str], None]
) -> ft.Control:
    shown = text(f"● {answer}" if changed else answer, 15, theme.ACCENT, theme.STRONG)
    shown.text_align = ft.TextAlign.END
    parts: list[ft.Control] = [
        ft.Container(width=0, height=theme.TARGET),
        ft.Container(text(t(one.label), 15), expand=3),
        ft.Container(shown, expand=2 if len(answer) > _SHORT else None),
        ft.Icon(ft.Icons.CHEVRON_RIGHT, size=20, color=theme.MUTED),
    ]
    said = f"{t(one.label)}: {answer}"
    return tappable(
        ft.Row(parts, spacing=4),
        partial(ask, one.option),
        id=f"row-{one.option}",
        label=t("Changed: {rule}", rule=said) if changed else said,
        border=None if first else ft.Border.only(top=ft.BorderSide(1, theme.HAIRLINE)),
        padding=ft.Padding.only(left=8, right=6),
    )


class QuestionSheet(Screen):
    """A row of the list, opened. It stays open, so that the example can be seen to change."""

    is_sheet = True

    def __init__(self, device: Device, draft: RulesDraft, option: str) -> None:
        super().__init__(device)
        self._draft, self._one = draft, DESCRIPTIONS[option]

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


def follow_up(device: Device, draft: RulesDraft, one: OptionText, rank: int) -> ft.Control:
    """A question on a card's page. The example comes last, so that the answers stay where they are."""
    asked = heading(one.asked(device.t, draft.rules, rank), 16, theme.STRONG)
    parts = [asked, answer_chips(device, draft, one), live_example(device, draft, one, rank)]
    return ft.Container(stacked(parts, 6), key=one.option)


def live_example(
    device: Device, draft: RulesDraft, one: OptionText, rank: int = 0, *, with_rule: bool = False
) -> ft.Control:
    """An option's example, as the referee now rules it."""
    t, rules = device.t, draft.rules
    rule = one.said(t, rules, rank) if with_rule else None
    example = one.shown(t, rules, rank, draft.players)
    return example_panel(t, rules, example, device.text_scale, f"example-{one.option}", rule)


def answer_chips(device: Device, draft: RulesDraft, one: OptionText) -> ft.Control:
    """The answers to a question, with the one in force chosen."""
    t, rules, option = device.t, draft.rules, one.option
    if one.takes_ranks:
        return rank_picker(device, rules, RANKS, one.ranks(rules), partial(draft.toggle, option))

    def give(value: Value) -> None:
        settle_conflict(device, draft, draft.answer(option, value))

    def offer(value: Value) -> Offer:
        id, label = f"{option}-{value_text(option, value)}", one.answer_label(t, value)
        return Offer(id, label, partial(give, value), chosen=value == one.value(rules))

    offers = list(map(offer, one.offered(rules)))
    if one.usual:
        numbers = [Offer(f"pick-{n}", str(n), partial(give, n)) for n in choices(option) if n is not None]
        picker = ChooseOne(device, t(one.label), numbers, columns=5)
        offers.append(Offer(f"{option}-other", t("Other"), partial(device.open, picker)))
    count, wordy = len(offers), any(len(offer.title) > 12 for offer in offers)
    if count <= 4 or wordy:
        return chips(device, offers, min(count, 4), 13 if wordy and count > 2 else 15)
    return chips(device, offers, 3 if count <= 6 else 5)


def settle_conflict(
    device: Device, draft: RulesDraft, conflict: Conflict | None, then: Action = lambda: None
) -> None:
    """Explain a conflict, and offer its way out. `then` follows when that is taken, or if there is none."""
    if conflict is None:
        then()
        return

    def resolve() -> None:
        draft.resolve(conflict)
        then()

    t, settled = device.t, draft.rules.changed(**conflict.changes)
    changed = (DESCRIPTIONS[option] for option in conflict.changes)
    outcome = " ".join(one.said(t, settled) for one in changed if not one.follows)
    why = t.problem(conflict.error)
    if conflict.needs:
        rule, needed = (t(DESCRIPTIONS[option].label) for option in conflict.needs)
        why = t("“{rule}” only works together with “{needed}”.", rule=rule, needed=needed)
    ways = {"both_on": t("Turn both on"), "both_off": t("Turn both off"), "more_decks": t("Use more decks")}
    offers = [
        Offer(f"way-{conflict.way_out}", ways[conflict.way_out], resolve, outcome),
        Offer("cancel", t("Leave it as it was"), lambda: None),
    ]
    device.open(ChooseOne(device, t("These don’t go together"), offers, why))
