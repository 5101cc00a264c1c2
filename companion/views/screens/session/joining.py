"""A guest picks a seat, or watches."""

from functools import partial

import flet as ft

from companion.views.screens.session.part import SessionPart
from companion.views.widgets.basics import dot, note
from companion.views.widgets.buttons import button, tile


class SeatChoice(SessionPart):
    def render(self) -> ft.Control:
        t, device, game = self.t, self.device, self.game
        names = self.words.names

        def take(player: str | None) -> None:
            device.change_settings(seat=(game.session.id, player))

        seats = [
            tile(
                names[seat.player],
                partial(take, seat.player),
                f"take-seat-{number}",
                leading=dot(device.library.register.colour(seat.player)),
            )
            for number, seat in enumerate(game.standings.seats, 1)
            if seat.status != "left"
        ]
        body = [note(t("Your taps will be that player’s.")), *seats]
        return self.frame(
            t("Who are you?"), body, [button(t("Just watch"), partial(take, None), "watch")], back=False
        )
