"""Naming a round's loser by hand, and changing a result."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.app.acts import winner_is_evident
from companion.app.commands import Amend, ScoreRound
from companion.scores import Result, Round
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.picks import Pick, pick_grid
from companion.views.screens.session.visit import Visit
from companion.views.screens.session.wide import GAP, Key, fixed_key
from companion.views.widgets import theme
from companion.views.widgets.basics import heading, named, note
from companion.views.widgets.pen import Pen


class NameLoser(SessionPart):
    """For the round in play, for a scores-only round, or, with `amending`, for an earlier one.

    Every choice is there from the start and keeps its size, so that none moves under the finger.
    """

    is_sheet = True

    def __init__(self, visit: Visit, loser: str | None = None, amending: Round | None = None) -> None:
        super().__init__(visit)
        self._amending = amending
        self._round = amending or self.game.standings.in_play
        self._players = self._round.players if self._round else self.game.standings.playing
        self._rounds_then = len(self.game.standings.rounds)
        result = amending.result if amending else None
        self._loser = result.loser if result else loser
        self._winner = result.winner if result else None if amending else self.game.first_out

    def outdated(self) -> bool:
        standings = self.game.standings
        moved_on = len(standings.rounds) != self._rounds_then or not set(self._players) <= set(
            standings.points
        )
        reseated = not self._round and standings.playing != self._players
        same_round = self._amending or (standings.in_play == self._round and not standings.over)
        return super().outdated() or moved_on or reseated or not same_round

    def _pick_loser(self, player: str) -> None:
        self._loser = player

    def _pick_winner(self, player: str) -> None:
        self._winner = None if self._winner == player else player

    @property
    def _ticked_winner(self) -> str | None:
        return None if self._winner == self._loser else self._winner

    def _confirm(self, loser: str | None) -> None:
        winner = self._ticked_winner
        if self._amending is None:
            return self.finish(ScoreRound(loser, winner, no_winner=winner is None))
        return self.finish(Amend(self._amending.id, Result(loser=loser, winner=winner) if loser else None))

    def render(self) -> ft.Control:
        t, names, pen = self.t, self.words.names, Pen(self.device.text_scale)
        width = self.body_width
        body = [pick_grid(pen, self._picks("seat", self._pick_loser, self._loser), width)]
        if not winner_is_evident(self._players):
            winners = self._picks("winner", self._pick_winner, self._ticked_winner, barred=self._loser)
            body += [heading(t("Who won? (optional)")), pick_grid(pen, winners, width)]
        if self._amending and self.game.standings.over and not self.game.standings.ending:
            warning = t("This session is over. It is opened again if nobody then has the losing score.")
            body.insert(0, named("may-reopen", note(warning)))
        verb = t("A point to {name}", name=names[self._loser]) if self._loser else t("Pick the loser")
        confirm = Key(
            verb, partial(self._confirm, self._loser) if self._loser else None, "confirm", main=True
        )
        height = theme.TARGET * pen.scale
        ways = [fixed_key(pen, confirm, width * 0.6 if self._round else width, height)]
        if self._round:
            no_point = Key(t("No point"), partial(self._confirm, None), "no-point")
            ways.insert(0, fixed_key(pen, no_point, width * 0.4 - GAP, height))
        number = self._round.number if self._round else self._rounds_then + 1
        return self.frame(t("Who lost round {number}?", number=number), body, [ft.Row(ways, spacing=GAP)])

    def _picks(
        self, id: str, pick: Callable[[str], None], chosen: str | None, barred: str | None = None
    ) -> list[Pick]:
        names, colour = self.words.names, self.device.library.register.colour
        return [
            Pick(
                names[one],
                colour(one),
                None if one == barred else partial(pick, one),
                f"{id}-{seat}",
                one == chosen,
            )
            for seat, one in enumerate(self._players, 1)
        ]
