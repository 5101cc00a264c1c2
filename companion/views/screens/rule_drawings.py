"""What the wizard and the rule sheet lay out on the felt."""

from collections.abc import Sequence

import flet as ft

from companion.referee.cards import Cards
from companion.referee.rules import Rules
from companion.referee.text.cards import read_cards
from companion.views.runtime.screen import stacked
from companion.views.widgets import theme
from companion.views.widgets.basics import described, named, text, unspoken
from companion.views.widgets.playing_cards import ASPECT, card_back, card_fan, card_row, fan_width
from companion.wording.cards import cards_text
from companion.wording.examples import Example
from companion.wording.translator import Translator

CARD_HEIGHT, _SHOWN = 42, 56
RIGHT, WRONG = "#7BE495", "#FF9C8F"
"""On the felt."""


def felt(controls: Sequence[ft.Control], spacing: float = 6, padding: float = 10) -> ft.Control:
    """One under another, on green."""
    return ft.Container(stacked(controls, spacing), bgcolor=theme.FELT, border_radius=14, padding=padding)


def spoken(content: ft.Control, expand: bool = False) -> ft.Control:
    """Read out in its place. Loose texts are run together, ahead of whatever stands between them."""
    return ft.Semantics(content=content, container=True, expand=expand or None)


def beside_cards(cards: Cards, lines: Sequence[ft.Control], scale: float, rules: Rules) -> ft.Control:
    """Lines about some cards, to the right of them."""
    words = ft.Column(list(lines), spacing=0, expand=True)
    return ft.Row([drawn_cards(cards, scale, rules), words], spacing=10)


def drawn_cards(cards: Cards, scale: float, rules: Rules) -> ft.Control:
    """Cards that the words beside them name."""
    return unspoken(card_row(cards, CARD_HEIGHT, scale, rules))


def example_panel(
    t: Translator, rules: Rules, example: Example, scale: float, id: str, rule: str | None = None
) -> ft.Control:
    """A situation over its ruling, and under the `rule` that it shows."""
    drawn = [card_fan(one, _SHOWN, scale, len(one), rules) for one in (example.pile, example.laid) if one]
    drawn += [card_backs(example.backs, _SHOWN)] if example.backs else []
    if example.pile and drawn[1:]:
        drawn.insert(1, ft.Icon(ft.Icons.ARROW_BACK, size=16, color=theme.FELT_MUTED))
    cards = ft.Row(drawn, spacing=3, tight=True)
    on_pile = example.pile and example.allowed is not None
    scene = (
        described(t("The pile is {cards}", cards=cards_text(example.pile)), cards)
        if on_pile
        else unspoken(cards)
    )
    answer: list[ft.Control] = [text(example.answer, 14, theme.ON_FELT, theme.STRONG, expand=True)]
    if example.allowed is not None:
        icon, colour = (ft.Icons.CHECK_CIRCLE, RIGHT) if example.allowed else (ft.Icons.CANCEL, WRONG)
        answer.insert(0, ft.Icon(icon, size=20, color=colour))
    return felt(
        [
            *([spoken(text(rule, 14, theme.GOLD, theme.STRONG))] if rule else []),
            ft.Row([scene, spoken(text(example.caption, 13, theme.FELT_MUTED), expand=True)], spacing=10),
            named(id, ft.Row(answer, spacing=6), live=True),
        ]
    )


def dealt_cards(t: Translator, rules: Rules, scale: float) -> ft.Control:
    """One player's cards after the deal."""
    height = min(_SHOWN + 8, 210 / max(rules.table_cards, 1))
    palace: list[ft.Control] = [
        ft.Stack(
            [ft.Container(card_back(height), left=5, top=8), card_row((card,), height, scale, rules)],
            width=height * ASPECT + 5,
            height=height + 8,
        )
        for card in read_cards("9 J Q K A")[5 - rules.table_cards :]
    ]
    hand = read_cards("4 6 9 9 J Q K A A")[: rules.hand]
    groups: dict[str, ft.Control] = {}
    if palace:
        groups[t("Face up, on blind cards")] = ft.Row(palace, spacing=0, tight=True)
    groups[t("Hand")] = card_fan(hand, min(height, 150 / fan_width(1, len(hand))), scale, len(hand), rules)
    columns: list[ft.Control] = [
        ft.Column(
            [cards, text(name, 13, theme.FELT_MUTED, centre=True)],
            spacing=4,
            horizontal_alignment=ft.CrossAxisAlignment.CENTER,
            expand=1,
        )
        for name, cards in groups.items()
    ]
    return unspoken(ft.Row(columns, spacing=0, vertical_alignment=ft.CrossAxisAlignment.END))


def card_backs(count: int, height: float = CARD_HEIGHT) -> ft.Control:
    """Face down, overlapping."""
    step = height * 0.3
    backs: list[ft.Control] = [ft.Container(card_back(height), left=place * step) for place in range(count)]
    return ft.Stack(backs, width=height * ASPECT + step * (count - 1), height=height)
