"""What stands out in a season: a player, and the records."""

from collections.abc import Sequence

import flet as ft

from companion.scores.calendar import Period
from companion.scores.season import SeasonRow, standouts
from companion.views.runtime.screen import felt_panel, stacked
from companion.views.widgets import theme
from companion.views.widgets.basics import described, text
from companion.views.widgets.figures import card, side_by_side
from companion.views.widgets.pen import Pen
from companion.wording.season import against_a_share, records, standout_names, standout_title
from companion.wording.translator import Translator

_NARROWEST_RECORD, _FIGURE = 240, 56


def standout_panel(
    t: Translator, lines: Sequence[SeasonRow], period: Period, width: float, scale: float
) -> ft.Control:
    """Who has lost most or done best, and why."""
    named, room = standouts(lines), width - 28
    parts: list[ft.Control] = [
        text(standout_title(t, period, lines[0].way), 13, theme.FELT_MUTED),
        Pen(scale).write(
            standout_names(t, lines),
            (40 if room > 500 else 28) * scale,
            room,
            theme.GOLD,
            theme.DISPLAY,
            lines=2,
        ),
    ]
    if len(named) == 1:
        parts.append(text(against_a_share(t, named[0]), 14, theme.ON_FELT))
    return felt_panel(parts)


def record_cards(t: Translator, lines: Sequence[SeasonRow], width: float, scale: float) -> list[ft.Control]:
    """One for each record that somebody holds."""
    columns = max(int(width / scale // _NARROWEST_RECORD), 1)
    room = (width + 8) / columns - 8 - 22 - _FIGURE * scale - 10
    cards: list[ft.Control] = []
    for title, figure, holders in records(t, lines) if lines else ():
        number = Pen(scale).write(
            figure, 24 * scale, _FIGURE * scale, theme.ACCENT, theme.DISPLAY, centre=True
        )
        words = [
            text(title, 12, theme.MUTED),
            Pen(scale).write(holders, 16 * scale, room, font=theme.STRONG, lines=4),
        ]
        parts: list[ft.Control] = [
            ft.Container(number, width=_FIGURE * scale),
            ft.Container(stacked(words, 0), expand=True),
        ]
        cards.append(
            described(f"{title}: {holders}, {figure}", card(ft.Row(parts), 10), f"record-{len(cards) + 1}")
        )
    return side_by_side(cards, columns)
