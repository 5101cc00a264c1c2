"""A player's latest rounds, as a row of marks."""

from collections.abc import Sequence

import flet as ft

from companion.scores.season import RoundOutcome
from companion.views.widgets import theme

_LOOKS: dict[RoundOutcome, tuple[ft.IconData, str, str]] = {
    "won": (ft.Icons.EMOJI_EVENTS, theme.ON_GOLD, theme.GOLD),
    "lost": (ft.Icons.CLOSE, theme.ON_FIRE, theme.FIRE),
    "neither": (ft.Icons.REMOVE, theme.MUTED, theme.RAISED),
    "not_won": (ft.Icons.CIRCLE_OUTLINED, theme.MUTED, theme.RAISED),
}
GAP = 3


def mark(outcome: RoundOutcome, size: float) -> ft.Control:
    """One round. Its symbol tells the same as its colour."""
    icon, ink, fill = _LOOKS[outcome]
    symbol = ft.Icon(icon, color=ink, size=size * 0.68)
    return ft.Container(symbol, width=size, height=size, bgcolor=fill, border_radius=size / 4)


def marks(form: Sequence[RoundOutcome], size: float) -> ft.Control:
    """The oldest round first."""
    return ft.Row([mark(outcome, size) for outcome in form], spacing=GAP, tight=True)
