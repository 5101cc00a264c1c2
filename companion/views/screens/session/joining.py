"""A guest picks a seat, or watches."""

from functools import partial
from typing import TYPE_CHECKING

import flet as ft

from companion.views.screens.session.words import Words
from companion.views.widgets.basics import dot, note
from companion.views.widgets.buttons import button, tile

if TYPE_CHECKING:
    from companion.views.screens.session.screen import SessionScreen


def seat_choice(screen: "SessionScreen") -> ft.Control:
    t, device, game = screen.t, screen.device, screen.game
    names = Words(device, game).names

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
    return screen.frame(
        t("Who are you?"), body, [button(t("Just watch"), partial(take, None), "watch")], back=False
    )
