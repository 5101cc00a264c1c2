"""What a page shows while it has nothing to show."""

import flet as ft

from companion.views.widgets import theme
from companion.views.widgets.basics import named, text
from companion.views.widgets.boxes import layers
from companion.views.widgets.felt import centred
from companion.views.widgets.playing_cards import card_back


def fanned_backs(height: float) -> ft.Control:
    """Three cards face down, spread as in a hand."""
    backs = [card_back(height) for _ in range(3)]
    for side, back in enumerate(backs, -1):
        back.rotate, back.offset = side * 0.26, ft.Offset(side * 0.48, abs(side) * 0.06)
    return layers(backs, width=height * 1.7, height=height * 1.14, alignment=ft.Alignment.TOP_CENTER)


def empty_state(words: str, id: str, scale: float) -> ft.Control:
    """For a list that is empty, is loading or has gone. Enlarged words take room from the cards."""
    line = ft.Container(named(id, text(words, 16, theme.MUTED, centre=True), live=True), width=300 * scale)
    return ft.Container(
        centred([fanned_backs(84 / scale), line], 14),
        alignment=ft.Alignment.CENTER,
        padding=ft.Padding.symmetric(vertical=24),
    )
