"""The rules as they are read aloud."""

from itertools import groupby

import flet as ft

from companion.referee import Rules
from companion.views.runtime.device import Device
from companion.views.screens.wizard.felt import beside_card, felt, spoken
from companion.views.widgets import theme
from companion.views.widgets.basics import described, named, text
from companion.wording.cards import PRESET_NAMES
from companion.wording.clauses import Clause, agreement
from companion.wording.translator import Translator


def agreement_panel(device: Device, rules: Rules, name: str, preset: str, id: str) -> ft.Control:
    t = device.t
    clauses = agreement(t, rules, preset)
    parts: list[ft.Control] = [text(name, 20, theme.ON_FELT, theme.DISPLAY)]
    if any(one.changed for one in clauses):
        parts.append(
            text(t("★ marks what differs from {preset}.", preset=t(PRESET_NAMES[preset])), 13, theme.GOLD)
        )
    for card, group in groupby(clauses, lambda one: one.card):
        lines = [_line(t, one) for one in group]
        if card:
            parts.append(beside_card(card, lines, device.text_scale))
        else:
            parts += [ft.Divider(height=6, thickness=0.5, color=theme.FELT_MUTED), *lines]
    return named(id, felt(parts, padding=12))


def _line(t: Translator, clause: Clause) -> ft.Control:
    if not clause.changed:
        return spoken(text(clause.text, 14, theme.ON_FELT))
    marked = text(f"★ {clause.text}", 14, theme.GOLD, theme.STRONG)
    return described(t("Changed: {rule}", rule=clause.text), marked, f"changed-{clause.option}")
