"""The rules as they are read aloud."""

from itertools import groupby

import flet as ft

from companion.referee import Rules
from companion.views.runtime.device import Device
from companion.views.screens.rule_drawings import beside_card, felt, spoken
from companion.views.widgets import theme
from companion.views.widgets.basics import described, named, text
from companion.wording.arguments import Point
from companion.wording.own_rules import footnote, starred
from companion.wording.sheet import OWN_RULES, UNCHECKED, agreement, own_points
from companion.wording.translator import Translator


def agreement_panel(
    device: Device, rules: Rules, name: str, id: str, start: tuple[str, Rules] | None = None
) -> ft.Control:
    """The rules, marked where they differ from the `start`: the name and rules of a preset or a saved set."""
    t, scale = device.t, device.text_scale
    clauses = [
        one._replace(text=starred(t, one.text)) for one in agreement(t, rules, start[1] if start else rules)
    ]
    parts: list[ft.Control] = [text(name, 20, theme.ON_FELT, theme.DISPLAY)]
    if start and any(one.changed for one in clauses):
        parts.append(text(t("● marks what differs from {preset}.", preset=start[0]), 13, theme.GOLD))
    last_changed = {one.topic: one for one in clauses if one.changed}
    for cards, group in groupby(clauses, lambda one: one.cards):
        lines = [_line(t, one, last_changed.get(one.topic) == one) for one in group]
        parts += [beside_card(cards[0], lines, scale)] if cards else [_rule_off(), *lines]
    if star := footnote(t, [one.text for one in clauses]):
        parts.append(spoken(text(star, 13, theme.GOLD)))
    if rules.twists or rules.own:
        parts += [_rule_off(), spoken(text(t(OWN_RULES), 16, theme.ON_FELT, theme.DISPLAY))]
    for topic, group in groupby(own_points(t, rules), lambda one: one.topic):
        if topic == "own":
            parts.append(spoken(text(t(UNCHECKED), 13, theme.FELT_MUTED)))
        for place, one in enumerate(group, 1):
            line = named(f"agreed-{topic}-{place}", text(one.text, 14, theme.ON_FELT))
            parts.append(beside_card(one.cards[0], [line], scale) if len(one.cards) == 1 else line)
    return named(id, felt(parts, padding=12))


def _rule_off() -> ft.Control:
    return ft.Divider(height=6, thickness=0.5, color=theme.FELT_MUTED)


def _line(t: Translator, clause: Point, with_id: bool) -> ft.Control:
    if not clause.changed:
        return spoken(text(clause.text, 14, theme.ON_FELT))
    marked = text(f"● {clause.text}", 14, theme.GOLD, theme.STRONG)
    id = f"changed-{clause.topic}" if with_id else None
    return described(t("Changed: {rule}", rule=clause.text), marked, id)
