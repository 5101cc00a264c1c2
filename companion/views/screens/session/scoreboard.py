"""The points between rounds, to be read from across the table."""

from functools import partial

import flet as ft

from companion.app.board import score_tiles
from companion.app.commands import Undo
from companion.views.runtime.screen import stacked
from companion.views.screens.session.loser import NameLoser
from companion.views.screens.session.menu import Menu
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.rounds import RoundList
from companion.views.screens.session.tiles import tile_grid
from companion.views.screens.session.visit import Visit
from companion.views.screens.session.wide import GAP, Key, WideFrame
from companion.views.widgets import theme
from companion.views.widgets.basics import named
from companion.wording.results import close_to_losing, round_summary

_CAPTION = 22
# So much of the rounds shows beneath the tiles, where there is room, to tell that they are there.
_GLIMPSE = 44
_ROOMY = 420


class Scoreboard(SessionPart):
    """The tiles fill what is in view, and the rounds lie beneath them."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._rounds = RoundList(visit)

    def render(self) -> ft.Control:
        t, device = self.t, self.device
        frame = WideFrame(device, self._keys())
        glimpse = _GLIMPSE if frame.height > _ROOMY else 0
        tiles = tile_grid(
            t,
            frame.pen,
            score_tiles(t, device.library.register, self.game.standings),
            frame.width,
            frame.height - _CAPTION * frame.zoom - GAP - glimpse,
            partial(self.visit.open, NameLoser) if self.visit.takes_part else None,
        )
        body = [stacked([tiles, self._caption(frame)], GAP / 2), *self._rounds.render(frame.width)]
        return frame.around(self._headline(frame), body, partial(self.visit.open, Menu))

    def _keys(self) -> list[Key]:
        t, visit = self.t, self.visit
        if not visit.takes_part:
            return []
        undo = partial(visit.submit, Undo()) if self.game.session.can_undo and visit.may(Undo()) else None
        deal = t("Deal round {number}", number=len(self.game.standings.rounds) + 1)
        return [
            Key(self.words.undo_wordings()[-1], undo, "undo", repeats=True),
            Key(deal, partial(visit.want, "deal"), "next", main=True),
        ]

    def _headline(self, frame: WideFrame) -> ft.Control:
        t, standings, names = self.t, self.game.standings, self.words.names
        last = standings.rounds[-1] if standings.rounds else None
        title = round_summary(t, last, names)[0] if last else t("No rounds yet")
        if last and last.result:
            title = t("{name} lost round {number}", name=names[last.result.loser or ""], number=last.number)
        winner = last and last.result and last.result.winner
        detail = t("{name} deals next.", name=names[standings.next_dealer])
        if winner:
            detail = f"{t('{name} won.', name=names[winner])} {detail}"
        write, width, zoom = frame.pen.write, frame.title_width, frame.zoom
        below = write(detail, 13 * zoom, width, theme.MUTED, height=26 * zoom, lines=2)
        above = write(title, 22 * zoom, width, font=theme.DISPLAY, height=26 * zoom, lines=2)
        return stacked([named("result", above, live=True), below], 0)

    def _caption(self, frame: WideFrame) -> ft.Control:
        """One line that is always there, so that the tiles keep their size."""
        t, standings, height = self.t, self.game.standings, _CAPTION * frame.zoom
        write = partial(frame.pen.write, largest=14 * frame.zoom, width=frame.width, centre=True)
        if warning := close_to_losing(t, standings, self.words.names):
            words = write(warning, color=theme.DANGER, font=theme.STRONG, height=height, lines=2)
            line: ft.Control = named("close-to-losing", words)
        else:
            hint = t("Played without the referee? Tap the loser.") if self.visit.takes_part else None
            line = write(
                " · ".join(filter(None, (standings.about.name if frame.wide else None, hint))),
                color=theme.MUTED,
            )
        return ft.Container(line, height=height, alignment=ft.Alignment.CENTER)
