"""A session's rounds as a list, the latest first."""

from functools import partial

import flet as ft

from companion.scores import Round
from companion.views.screens.session.past_round import PastRound
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import heading, text
from companion.views.widgets.buttons import button, grid, tile
from companion.wording.results import round_summary

_A_PAGE = 20
_NARROWEST = 300


class RoundList:
    """Keep one on the screen, as it remembers how far it has been opened."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._shown = _A_PAGE

    def render(self, width: float) -> list[ft.Control]:
        """Nothing if there are no rounds, or if their order is not known."""
        standings, t, names = self._visit.game.standings, self._visit.device.t, self._visit.words.names
        if standings.without_app or not standings.rounds:
            return []
        rows = []
        for round in reversed(standings.rounds[-self._shown :]):
            title, detail = round_summary(t, round, names)
            number = text(str(round.number), 18, theme.MUTED, theme.DISPLAY)
            arrow = ft.Icon(ft.Icons.CHEVRON_RIGHT, color=theme.MUTED)
            id = f"round-{round.number}"
            rows.append(tile(title, partial(self._open, round), id, detail, leading=number, trailing=arrow))
        listed = [heading(t("Rounds")), grid(rows, max(1, int(width // _NARROWEST)))]
        if len(standings.rounds) > self._shown:
            listed.append(button(t("Show more"), self._show_more, "more-rounds", "quiet"))
        return listed

    def _show_more(self) -> None:
        self._shown += _A_PAGE

    def _open(self, round: Round) -> None:
        self._visit.device.open(PastRound(self._visit, round.id))
