"""A session's rounds as a list, the latest first."""

from functools import partial

import flet as ft

from companion.views.screens.session.past_round import PastRound
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import heading, text
from companion.views.widgets.buttons import Pages, grid, tile
from companion.wording.results import round_summary

_NARROWEST = 300


class RoundList:
    """Keep one on the screen, as it remembers how far it has been opened."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._pages = Pages(20, 20)

    def render(self, width: float) -> list[ft.Control]:
        """Nothing if there are no rounds, or if their order is not known."""
        standings, t, names = self._visit.game.standings, self._visit.device.t, self._visit.words.names
        if not standings.in_order or not standings.rounds:
            return []
        rows = []
        for round in reversed(standings.rounds[-self._pages.shown :]):
            title, detail = round_summary(t, round, names, standings.scoring)
            number = text(str(round.number), 18, theme.MUTED, theme.DISPLAY)
            arrow = ft.Icon(ft.Icons.CHEVRON_RIGHT, color=theme.MUTED)
            show = partial(self._visit.open, PastRound, round.id)
            rows.append(tile(title, show, f"round-{round.number}", detail, leading=number, trailing=arrow))
        listed = [heading(t("Rounds")), grid(rows, max(1, int(width // _NARROWEST)))]
        return listed + self._pages.more(t, len(standings.rounds), "more-rounds")
