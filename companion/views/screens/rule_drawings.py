"""What the wizard and the rule sheet lay out on the felt."""

from collections.abc import Sequence

import flet as ft

from companion.referee.cards import Card, Cards
from companion.referee.rules import Rules
from companion.referee.text.cards import read_cards
from companion.views.runtime.screen import stacked
from companion.views.widgets import theme
from companion.views.widgets.basics import described, named, text, unspoken
from companion.views.widgets.playing_cards import ASPECT, card_face, card_fan, card_row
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


def beside_card(card: Card, lines: Sequence[ft.Control], scale: float) -> ft.Control:
    """Lines about a card, to the right of it."""
    words = ft.Column(list(lines), spacing=0, expand=True)
    return ft.Row([unspoken(card_face(card, CARD_HEIGHT, scale)), words], spacing=10)


def drawn_cards(cards: Cards, scale: float) -> ft.Control:
    """Cards that the words beside them name."""
    return unspoken(card_row(cards, CARD_HEIGHT, scale))


def example_panel(
    t: Translator, example: Example, scale: float, id: str, rule: str | None = None
) -> ft.Control:
    """A situation over its ruling, and under the `rule` that it shows."""
    drawn: list[ft.Control] = [card_face(card, CARD_HEIGHT, scale) for card in example.pile]
    if example.pile and (example.laid or example.backs):
        drawn.append(ft.Icon(ft.Icons.ARROW_BACK, size=16, color=theme.FELT_MUTED))
    drawn += [card_face(card, CARD_HEIGHT, scale) for card in example.laid]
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
            [ft.Container(_card_back(), left=4, top=7), card_face(card, CARD_HEIGHT, scale)],
            width=CARD_HEIGHT * ASPECT + 4,
            height=CARD_HEIGHT + 7,
        )
        for card in read_cards("9 J Q K A")[5 - rules.table_cards :]
    ]
    hand = read_cards("4 6 9 9 J Q K A A")[: rules.hand]
    groups = {t("Face up, on blind cards"): ft.Row(palace, spacing=1, tight=True)} if palace else {}
    groups[t("Hand")] = ft.Row(
        [
            card_row(hand, CARD_HEIGHT, scale)
            if len(hand) <= 4
            else card_fan(hand, CARD_HEIGHT, scale, len(hand))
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
    backs: list[ft.Control] = [ft.Container(_card_back(height), left=place * step) for place in range(count)]
    return ft.Stack(backs, width=height * ASPECT + step * (count - 1), height=height)


def _card_back(height: float = CARD_HEIGHT) -> ft.Control:
    return ft.Container(
        width=height * ASPECT,
        height=height,
        bgcolor=theme.CARD_RED,
        border=ft.Border.all(2.5, theme.CARD),
        border_radius=height / 10,
    )
