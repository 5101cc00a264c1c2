"""The crib's rows as they lie on the felt: on its screen, in the lesson and in its picture."""

from collections.abc import Sequence

import flet as ft

from companion.referee import Rules
from companion.views.runtime.screen import stacked
from companion.views.widgets import theme
from companion.views.widgets.basics import described, named, text
from companion.views.widgets.playing_cards import card_fan, card_row, fan_width
from companion.wording.cards import rules_title
from companion.wording.crib import CribRow, basics, crib, row_words
from companion.wording.own_rules import footnote
from companion.wording.translator import Translator

SMALLEST_CARD = 34
_FANNED = 4


class CribDrawing:
    """`card` is a card's height. With `fixed`, text does not follow the device's `scale`, as in a picture."""

    def __init__(
        self, t: Translator, rules: Rules, scale: float, card: float = SMALLEST_CARD, *, fixed: bool = False
    ) -> None:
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
        """With the footnote, if they or the words `beside` them need it."""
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
        return ft.Container(
            ft.Row([cards, ft.Column([*lines], spacing=1, expand=True)], spacing=8),
            bgcolor="#38000000",
            border_radius=14,
            padding=ft.Padding.symmetric(horizontal=6, vertical=self._card / 8 - 1),
        )

    def _cards(self, row: CribRow) -> ft.Control:
        if row.together:
            return card_fan(row.cards, self._fanned, self._scale, _FANNED, self._rules)
        if not row.cards:
            return ft.Icon(ft.Icons.EDIT_NOTE, color=theme.GOLD, size=self._card * 0.7)
        faces = card_row(row.cards, self._card, self._scale, self._rules).controls
        return ft.Row(faces, spacing=2, run_spacing=2, wrap=True, alignment=ft.MainAxisAlignment.CENTER)

    def _text(self, words: str, size: float, colour: str, font: str | None = None) -> ft.Text:
        drawn = text(words, size * self._zoom, colour, font)
        drawn.style = ft.TextStyle(height=1.2)
        return drawn
