"""A question with its example and answers, and the row of special cards."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.app.rules_draft import RulesDraft
from companion.referee import Card, Rules
from companion.referee.rules import Value
from companion.referee.rules_line import value_text
from companion.views.runtime.device import Device
from companion.views.runtime.screen import stacked
from companion.views.screens.wizard.felt import example_panel, felt, spoken
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, named, note, tappable, text
from companion.views.widgets.buttons import grid
from companion.views.widgets.playing_cards import card_face
from companion.wording.cards import POWER_NAMES
from companion.wording.clauses import clause
from companion.wording.examples import example
from companion.wording.options import answers, question, rank_for
from companion.wording.relevance import POWERS

Answer = Callable[[str, Value], object]


def chip(label: str, chosen: bool | None, on_tap: Action, id: str) -> ft.Control:
    """A short answer. The chosen one is filled and ticked."""
    words = text(
        f"✓ {label}" if chosen else label,
        15,
        theme.ON_GOLD if chosen else theme.INK,
        theme.STRONG,
        centre=True,
        expand=True,
    )
    return tappable(
        ft.Row([ft.Container(width=0, height=theme.TARGET - 2), words], spacing=0),
        on_tap,
        id=id,
        label=label,
        selected=chosen,
        bgcolor=theme.GOLD if chosen else None,
        border=ft.Border.all(1, theme.ON_GOLD if chosen else theme.LINE),
        border_radius=12,
        padding=ft.Padding.symmetric(horizontal=4),
    )


def question_card(
    device: Device, draft: RulesDraft, option: str, answer: Answer, pick_other: Callable[[str], None]
) -> ft.Control:
    t, rules = device.t, draft.rules
    chips = [
        chip(
            label,
            value == getattr(rules, option),
            partial(answer, option, value),
            f"{option}-{value_text(option, value)}",
        )
        for value, label in answers(t, rules, option).items()
    ]
    if option in POWERS or option == "points_to_lose":
        other = t("Other rank") if option in POWERS else t("Other")
        chips.append(chip(other, None, partial(pick_other, option), f"{option}-other"))
    players = 0 if draft.shortage() else draft.players
    parts = [
        ft.Semantics(
            content=text(question(t, rules, option), 16, font=theme.STRONG), header=True, container=True
        ),
        example_panel(t, example(t, rules, option, players), device.text_scale, f"example-{option}"),
        grid(chips, 2 if option == "jokers" else 3 if len(chips) > 4 else len(chips), 6),
    ]
    if (option == "jokers" and rules.jokers) or (option == "decks" and not rules.decks):
        parts.append(spoken(note(clause(t, rules, option).text)))
    return ft.Container(
        stacked(parts),
        key=option,
        bgcolor=theme.PANEL,
        border=ft.Border.all(1, theme.HAIRLINE),
        border_radius=16,
        padding=10,
    )


def special_cards(device: Device, rules: Rules, answer: Answer, latest: str | None) -> ft.Control:
    """Every power at a glance, each turned on or off by one tap. `latest` is spelled out beneath."""
    t = device.t
    said = (
        clause(t, rules, latest).text
        if latest in POWERS
        else t("Tap the cards that are special at your table.")
    )
    cards = [_special_card(device, rules, power, answer) for power in POWERS]
    caption = ft.Row(
        [ft.Container(width=0, height=40), text(said, 14, theme.ON_FELT, centre=True, expand=True)], spacing=0
    )
    return felt(
        [
            grid(cards, len(cards) if device.text_scale < 1.3 else 3, 2),
            named("special-said", caption, live=True),
        ],
        2,
        6,
    )


def _special_card(device: Device, rules: Rules, power: str, answer: Answer) -> ft.Control:
    t, on, rank = device.t, getattr(rules, power) is not None, rank_for(rules, power)
    parts: list[ft.Control] = [
        ft.Container(card_face(Card(rank), 58, device.text_scale), opacity=1 if on else 0.5),
        text(t(POWER_NAMES[power]), 11, theme.ON_FELT if on else theme.FELT_MUTED, lines=1),
        ft.Icon(
            ft.Icons.CHECK_CIRCLE if on else ft.Icons.ADD_CIRCLE_OUTLINE,
            size=20,
            color=theme.GOLD if on else theme.FELT_MUTED,
        ),
    ]
    return tappable(
        ft.Column(parts, spacing=2, horizontal_alignment=ft.CrossAxisAlignment.CENTER),
        partial(answer, power, None if on else rank),
        id=f"special-{power}",
        label=question(t, rules, power),
        selected=on,
        bgcolor=theme.SEAT if on else None,
        border_radius=9,
        padding=ft.Padding.symmetric(vertical=4),
    )
