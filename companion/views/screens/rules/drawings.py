"""Rules drawn with cards: an example, the agreement, the deal and the crib."""

from collections.abc import Sequence
from itertools import groupby

import flet as ft

from companion.referee.cards import Cards
from companion.referee.rules import Rules
from companion.referee.text.cards import read_cards
from companion.views.runtime.screen import stacked
from companion.views.widgets import theme
from companion.views.widgets.basics import described, named, panel, spoken, text, unspoken
from companion.views.widgets.felt import centred
from companion.views.widgets.playing_cards import ASPECT, card_back, card_fan, card_row, fan_width
from companion.wording.cards import cards_text, rules_title
from companion.wording.rules.crib import CribRow, basics, crib, row_words
from companion.wording.rules.examples import Example
from companion.wording.rules.own_rules import footnote, starred
from companion.wording.rules.sheet import OWN_RULES, UNCHECKED, Point, agreement, own_points
from companion.wording.translator import Translator

SMALLEST_CARD, _SMALL, _SHOWN = 34, 42, 56
_FANNED = 4
RIGHT, WRONG = "#7BE495", "#FF9C8F"
"""The colours of a right and a wrong answer, on the felt."""


def beside_cards(cards: Cards, lines: Sequence[ft.Control], scale: float, rules: Rules) -> ft.Control:
    """Lines about some cards, to the right of them."""
    words = ft.Column(list(lines), spacing=0, expand=True)
    return ft.Row([drawn_cards(cards, scale, rules), words], spacing=10)


def drawn_cards(cards: Cards, scale: float, rules: Rules) -> ft.Control:
    """Small cards, which a screen reader skips, as the words beside them name them."""
    return unspoken(card_row(cards, _SMALL, scale, rules))


def example_panel(
    t: Translator, rules: Rules, example: Example, scale: float, id: str, rule: str | None = None
) -> ft.Control:
    """A situation over its ruling, and under the `rule` that it shows."""
    drawn = [card_fan(one, _SHOWN, scale, len(one), rules) for one in (example.pile, example.laid) if one]
    if example.backs:
        drawn.append(card_backs(example.backs, _SHOWN))
    if example.pile and drawn[1:]:
        drawn.insert(1, ft.Icon(ft.Icons.ARROW_BACK, size=16, color=theme.FELT_MUTED))
    cards = ft.Row(drawn, spacing=3, tight=True)
    on_pile = example.pile and example.allowed is not None
    said = t("The pile is {cards}", cards=cards_text(example.pile))
    scene = described(said, cards) if on_pile else unspoken(cards)
    answer: list[ft.Control] = [text(example.answer, 14, theme.ON_FELT, theme.STRONG, expand=True)]
    if example.allowed is not None:
        icon, colour = (ft.Icons.CHECK_CIRCLE, RIGHT) if example.allowed else (ft.Icons.CANCEL, WRONG)
        answer.insert(0, ft.Icon(icon, size=20, color=colour))
    parts: list[ft.Control] = [
        ft.Row([scene, spoken(text(example.caption, 13, theme.FELT_MUTED), expand=True)], spacing=10),
        named(id, ft.Row(answer, spacing=6), live=True),
    ]
    if rule:
        parts.insert(0, spoken(text(rule, 14, theme.GOLD, theme.STRONG)))
    return panel(stacked(parts, 6), theme.FELT, 10)


def agreement_panel(
    t: Translator, rules: Rules, name: str, scale: float, id: str, start: tuple[str, Rules] | None = None
) -> ft.Control:
    """The rules to read aloud, marked where they differ from `start`: a preset's or set's name and rules."""
    points = agreement(t, rules, start[1] if start else rules)
    clauses = [one._replace(text=starred(t, one.text)) for one in points]
    parts: list[ft.Control] = [text(name, 22, theme.GOLD, theme.DISPLAY)]
    last_changed = {one.topic: one for one in clauses if one.changed}
    if start and last_changed:
        parts.append(text(t("● marks what differs from {preset}.", preset=start[0]), 13, theme.GOLD))
    for cards, group in groupby(clauses, lambda one: one.cards):
        lines = [_clause(t, one, last_changed.get(one.topic) == one) for one in group]
        parts += [beside_cards(cards[:1], lines, scale, rules)] if cards else [_divider(), *lines]
    if star := footnote(t, [one.text for one in clauses]):
        parts.append(spoken(text(star, 13, theme.GOLD)))
    if rules.twists or rules.own:
        parts += [_divider(), spoken(text(t(OWN_RULES), 16, theme.ON_FELT, theme.DISPLAY))]
    for topic, group in groupby(own_points(t, rules), lambda one: one.topic):
        if topic == "own":
            parts.append(spoken(text(t(UNCHECKED), 13, theme.FELT_MUTED)))
        for place, one in enumerate(group, 1):
            line = named(f"agreed-{topic}-{place}", text(one.text, 14, theme.ON_FELT))
            parts.append(beside_cards(one.cards, [line], scale, rules) if len(one.cards) == 1 else line)
    return named(id, panel(stacked(parts, 6), theme.FELT))


def _divider() -> ft.Control:
    return ft.Divider(height=6, thickness=1, color="#29FFFFFF")


def _clause(t: Translator, clause: Point, with_id: bool) -> ft.Control:
    if not clause.changed:
        return spoken(text(clause.text, 14, theme.ON_FELT))
    marked = text(f"● {clause.text}", 14, theme.GOLD, theme.STRONG)
    id = f"changed-{clause.topic}" if with_id else None
    return described(t("Changed: {rule}", rule=clause.text), marked, id)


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
        centred([cards, text(name, 13, theme.FELT_MUTED, centre=True)], 4, expand=1)
        for name, cards in groups.items()
    ]
    return unspoken(ft.Row(columns, spacing=0, vertical_alignment=ft.CrossAxisAlignment.END))


def card_backs(count: int, height: float) -> ft.Control:
    """So many cards face down, overlapping."""
    step = height * 0.3
    backs: list[ft.Control] = [ft.Container(card_back(height), left=place * step) for place in range(count)]
    return ft.Stack(backs, width=height * ASPECT + step * (count - 1), height=height)


class CribDrawing:
    """Draws the crib with cards of the height `card`. In a `fixed` picture, text ignores `scale`."""

    def __init__(self, t: Translator, rules: Rules, scale: float, card: float, fixed: bool = False) -> None:
        self._t, self._rules, self._scale, self._card = t, rules, scale, card
        # A fan of the largest cards would leave the words no room.
        self._fanned = min(card, max(card * 0.7, 64))
        self._zoom = (card / SMALLEST_CARD) ** 0.2 / (scale if fixed else 1)

    def whole(self, title: str | None) -> ft.Control:
        """The set's name, what a turn is, and every row."""
        t, rules = self._t, self._rules
        turn = basics(t, rules)
        head = [
            named("sheet-name", self._text(rules_title(t, rules, title), 22, theme.GOLD, theme.DISPLAY)),
            named("crib-turn", self._text(turn, 13, theme.FELT_MUTED)),
        ]
        above = ft.Container(stacked(head, 2), padding=ft.Padding.only(left=4, right=4, bottom=3))
        return stacked([above, named("crib", self.rows(crib(t, rules), turn))], self._card / 10)

    def rows(self, rows: Sequence[CribRow], beside: str = "") -> ft.Control:
        """Some rows, with the footnote if they or the words `beside` them have a star."""
        drawn = [described(row_words(self._t, row), self._row(row)) for row in rows]
        if star := footnote(self._t, [beside, *(one for row in rows for one in row.said)]):
            drawn.append(named("crib-footnote", self._text(star, 12, theme.GOLD)))
        return stacked(drawn, self._card / 10)

    def _row(self, row: CribRow) -> ft.Control:
        lines = [self._text(one, 14, theme.ON_FELT, theme.STRONG) for one in row.do]
        if row.small_print:
            lines.append(self._text(". ".join(row.small_print), 12, theme.FELT_MUTED))
        lines += [self._text(one, 13, theme.GOLD, theme.STRONG) for one in row.own]
        cards = ft.Container(self._cards(row), width=fan_width(self._fanned, _FANNED) + 2)
        content = ft.Row([cards, ft.Column([*lines], spacing=1, expand=True)], spacing=8)
        return panel(content, "#38000000", ft.Padding.symmetric(horizontal=6, vertical=self._card / 8 - 1))

    def _cards(self, row: CribRow) -> ft.Control:
        if row.together:
            return card_fan(row.cards, self._fanned, self._scale, _FANNED, self._rules)
        if not row.cards:
            return ft.Icon(ft.Icons.EDIT_NOTE, color=theme.GOLD, size=self._card * 0.7)
        faces = card_row(row.cards, self._card, self._scale, self._rules).controls
        return ft.Row(faces, spacing=2, run_spacing=2, wrap=True, alignment=ft.MainAxisAlignment.CENTER)

    def _text(self, words: str, size: float, colour: str, font: str | None = None) -> ft.Text:
        return text(words, size * self._zoom, colour, font, leading=1.2)
