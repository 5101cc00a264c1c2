"""Naming a round's loser by hand, and changing a result."""

from functools import partial

import flet as ft

from companion.app.commands import Amend, ScoreRound
from companion.scores import Result, Round
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.visit import Visit
from companion.views.widgets.basics import dot, heading
from companion.views.widgets.buttons import button, grid, tile


class NameLoser(SessionPart):
    """For the round in play, for a scores-only round, or, with `amending`, for an earlier one."""

    is_sheet = True

    def __init__(self, visit: Visit, loser: str | None = None, amending: Round | None = None) -> None:
        super().__init__(visit)
        self._amending = amending
        self._round = amending or self.game.standings.in_play
        self._players = self._round.players if self._round else self.game.standings.playing
        self._rounds_then = len(self.game.standings.rounds)
        result = amending.result if amending else None
        self._loser = result.loser if result else loser
        self._winner = result.winner if result else None
        if not amending and (table := self.game.table) and table.out:
            self._winner = self._players[table.out[0]]

    def outdated(self) -> bool:
        standings = self.game.standings
        moved_on = len(standings.rounds) != self._rounds_then
        return super().outdated() or moved_on or not (self._amending or standings.in_play == self._round)

    def _pick_loser(self, player: str) -> None:
        self._loser = player
        self._winner = None if self._winner == player else self._winner

    def _pick_winner(self, player: str) -> None:
        self._winner = None if self._winner == player else player

    def _confirm(self, loser: str | None) -> None:
        if self._amending is None:
            return self.finish(ScoreRound(loser, self._winner))
        before = self._amending.result
        kept = before.order if before and before.winner == self._winner else ()
        order = tuple(player for player in kept if player != loser)
        result = Result(loser=loser, winner=self._winner, order=order) if loser else None
        return self.finish(Amend(self._amending.id, result))

    def render(self) -> ft.Control:
        t, names, colour = self.t, self.words.names, self.device.library.register.colour
        seats = list(enumerate(self._players, 1))
        losers = [
            tile(
                names[one],
                partial(self._pick_loser, one),
                f"seat-{seat}",
                leading=self._mark(one, self._loser, colour(one)),
                selected=one == self._loser,
            )
            for seat, one in seats
        ]
        body = [grid(losers, 2, 6)]
        if self._loser:
            winners = [
                tile(
                    names[one],
                    partial(self._pick_winner, one),
                    f"winner-{seat}",
                    leading=self._mark(one, self._winner, colour(one)),
                    selected=one == self._winner,
                )
                for seat, one in seats
                if one != self._loser
            ]
            body += [heading(t("Who won? (optional)")), grid(winners, 2, 6)]
        verb = t("A point to {name}", name=names[self._loser]) if self._loser else t("Pick the loser")
        ways = [
            button(
                verb,
                partial(self._confirm, self._loser) if self._loser else None,
                "confirm",
                "main",
                expand=3,
            )
        ]
        if self._round:
            ways.insert(0, button(t("No point"), partial(self._confirm, None), "no-point", expand=2))
        number = self._round.number if self._round else self._rounds_then + 1
        return self.frame(t("Who lost round {number}?", number=number), body, [ft.Row(ways)])

    @staticmethod
    def _mark(player: str, chosen: str | None, colour: int) -> ft.Control | ft.IconData:
        return ft.Icons.CHECK_CIRCLE if player == chosen else dot(colour)
