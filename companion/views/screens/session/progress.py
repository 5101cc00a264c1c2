"""The scores with their chart. It can be opened in mid-round."""

from math import ceil

import flet as ft

from companion.app.board import score_tiles
from companion.views.screens.session.chart import chart_section
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.rounds import RoundList
from companion.views.screens.session.tiles import tile_grid
from companion.views.screens.session.visit import Visit

_A_ROW, _FOR_A_HAT = 140, 8


class Progress(SessionPart):
    """Only for looking: no point is given from here."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._rounds = RoundList(visit)

    def render(self) -> ft.Control:
        t, device, standings = self.t, self.device, self.game.standings
        tiles = score_tiles(t, self.visit.register, standings)
        width, height = self.body_width, ceil(len(tiles) / 2) * _A_ROW
        body = [
            ft.Container(height=_FOR_A_HAT),
            tile_grid(device, tiles, width, height * device.text_scale),
            *chart_section(self.visit, width),
            *self._rounds.render(width),
        ]
        return self.frame(t("Scores and chart"), body, paper=False)
