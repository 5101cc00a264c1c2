"""What the wizard and the rule sheet lay out on the felt."""

from collections.abc import Sequence

import flet as ft

from companion.referee.cards import Card, Cards
from companion.referee.rules import Rules
from companion.referee.text.cards import read_cards
from companion.views.runtime.screen import stacked
from companion.views.widgets import theme
from companion.views.widgets.basics import described, named, text, unspoken
from companion.views.widgets.playing_cards import ASPECT, card_back, card_fan, card_row
from companion.wording.cards import cards_text
from companion.wording.examples import Example
from companion.wording.translator import Translator

CARD_HEIGHT = 38


def felt(controls: Sequence[ft.Control], spacing: float = 6, padding: float = 10) -> ft.Control:
    """One under another, on green."""
    return ft.Container(stacked(controls, spacing), bgcolor=theme.FELT, border_radius=12, padding=padding)


def spoken(content: ft.Control, expand: bool = False) -> ft.Control:
    """Read out in its place. Loose texts are run together, ahead of whatever stands between them."""
    return ft.Semantics(content=content, container=True, expand=expand or None)


def beside_card(card: Card, lines: Sequence[ft.Control], scale: float, rules: Rules) -> ft.Control:
    """Lines about a card, to the right of it."""
    words = ft.Column(list(lines), spacing=0, expand=True)
    return ft.Row([drawn_cards((card,), scale, rules), words], spacing=10)


def drawn_cards(cards: Cards, scale: float, rules: Rules) -> ft.Control:
    """Cards that the words beside them name."""
    return unspoken(card_row(cards, CARD_HEIGHT, scale, rules))


def example_panel(
    t: Translator, rules: Rules, example: Example, scale: float, id: str, rule: str | None = None
) -> ft.Control:
    """A situation over its ruling, and under the `rule` that it shows."""
    drawn = card_row(example.pile, CARD_HEIGHT, scale, rules).controls
    if example.pile and (example.laid or example.backs):
        drawn.append(ft.Icon(ft.Icons.ARROW_BACK, size=16, color=theme.FELT_MUTED))
    drawn += card_row(example.laid, CARD_HEIGHT, scale, rules).controls
    drawn += [card_backs(example.backs)] if example.backs else []
    cards = ft.Row(drawn, spacing=3, tight=True)
    on_pile = example.pile and example.allowed is not None
    scene = (
        described(t("The pile is {cards}", cards=cards_text(example.pile)), cards)
        if on_pile
        else unspoken(cards)
    )
    answer: list[ft.Control] = [text(example.answer, 14, theme.ON_FELT, theme.STRONG, expand=True)]
    if example.allowed is not None:
        answer.insert(
            0, ft.Icon(ft.Icons.CHECK if example.allowed else ft.Icons.BLOCK, size=18, color=theme.GOLD)
        )
    return felt(
        [
            *([spoken(text(rule, 14, theme.GOLD, theme.STRONG))] if rule else []),
            ft.Row([scene, spoken(text(example.caption, 13, theme.FELT_MUTED), expand=True)], spacing=10),
            named(id, ft.Row(answer, spacing=6), live=True),
        ],
        padding=8,
    )


def dealt_cards(t: Translator, rules: Rules, scale: float) -> ft.Control:
    """One player's cards after the deal."""
    palace: list[ft.Control] = [
        ft.Stack(
            [ft.Container(card_back(CARD_HEIGHT), left=4, top=7), drawn_cards((card,), scale, rules)],
            width=CARD_HEIGHT * ASPECT + 4,
            height=CARD_HEIGHT + 7,
        )
        for card in read_cards("9 J Q K A")[5 - rules.table_cards :]
    ]
    hand = read_cards("4 6 9 9 J Q K A A")[: rules.hand]
    groups = {t("Face up, on blind cards"): ft.Row(palace, spacing=1, tight=True)} if palace else {}
    groups[t("Hand")] = ft.Row(
        [
            card_row(hand, CARD_HEIGHT, scale, rules)
            if len(hand) <= 4
            else card_fan(hand, CARD_HEIGHT, scale, len(hand), rules)
        ],
        tight=True,
    )
    columns: list[ft.Control] = [
        ft.Column(
            [cards, text(name, 13, theme.FELT_MUTED, centre=True)],
            spacing=4,
            horizontal_alignment=ft.CrossAxisAlignment.CENTER,
            expand=1,
        )
        for name, cards in groups.items()
    ]
    return unspoken(felt([ft.Row(columns, vertical_alignment=ft.CrossAxisAlignment.END)]))


def card_backs(count: int, height: float = CARD_HEIGHT) -> ft.Control:
    """Face down, overlapping."""
    step = height * 0.3
    backs: list[ft.Control] = [ft.Container(card_back(height), left=place * step) for place in range(count)]
    return ft.Stack(backs, width=height * ASPECT + step * (count - 1), height=height)
