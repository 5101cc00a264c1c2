"""An earlier round, move by move."""

from functools import partial

import flet as ft

from companion.app.table.build import replay_model
from companion.app.table.model import Link, Press
from companion.scores import Round
from companion.scores.replay import frames
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.visit import Visit
from companion.views.screens.table.draw import draw_table
from companion.views.widgets.basics import Action

_SHORTCUTS = {"Arrow Left": Link("previous-move"), "Arrow Right": Link("next-move")}


class Replay(SessionPart):
    def __init__(self, visit: Visit, round: Round) -> None:
        super().__init__(visit)
        self._round, self._frames = round, frames(round, self.game.session.done)
        self._words = self.words.of(round)
        self._at = 0

    def outdated(self) -> bool:
        return super().outdated() or all(round.id != self._round.id for round in self.game.standings.rounds)

    def shortcut(self, key: str) -> Action | None:
        return partial(self._press, _SHORTCUTS[key]) if key in _SHORTCUTS else None

    def _press(self, press: Press) -> None:
        last = len(self._frames) - 1
        moves = {"first-move": 0, "previous-move": self._at - 1, "next-move": self._at + 1, "last-move": last}
        if isinstance(press, Link) and press.to in moves:
            self._at = min(max(moves[press.to], 0), last)
        else:
            self.close()

    def render(self) -> ft.Control:
        model = replay_model(self._words, self._frames, self._at)
        return draw_table(self.device, model, self._press)
