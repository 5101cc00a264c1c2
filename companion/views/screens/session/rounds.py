"""A session's rounds as a list, the latest first."""

from functools import partial

import flet as ft

from companion.views.screens.session.past_round import PastRound
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import heading, text
from companion.views.widgets.buttons import Pages, grid, tile
from companion.views.widgets.faces import face
from companion.wording.results import round_summary

_NARROWEST = 300


class RoundList:
    """Keep one on the screen, as it remembers how far it has been opened."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._pages = Pages(20, 20)

    def render(self, width: float, *, titled: bool = True) -> list[ft.Control]:
        """Nothing if there are no rounds, or if their order is not known."""
        standings, t, names = self._visit.game.standings, self._visit.device.t, self._visit.words.names
        if not standings.in_order or not standings.rounds:
            return []
        rows, faces = [], self._visit.words.faces
        for round in reversed(standings.rounds[-self._pages.shown :]):
            title, detail = round_summary(t, round, names, standings.scoring)
            marks: list[ft.Control] = [
                ft.Container(
                    text(str(round.number), 16, theme.MUTED, theme.DISPLAY), padding=ft.Padding.only(right=8)
                )
            ]
            if scorer := round.result and standings.scoring.scorer(round.result):
                marks.append(face(faces[scorer]._replace(hat=""), 32, self._visit.device.text_scale))
            number = ft.Row(marks, spacing=0, tight=True)
            arrow = ft.Icon(ft.Icons.CHEVRON_RIGHT, color=theme.MUTED)
            show = partial(self._visit.open, PastRound, round.id)
            rows.append(tile(title, show, f"round-{round.number}", detail, leading=number, trailing=arrow))
        listed = [grid(rows, max(1, int(width // _NARROWEST)))]
        if titled:
            listed.insert(0, heading(t("Rounds")))
        return listed + self._pages.more(t, len(standings.rounds), "more-rounds")
