"""A guest picks a seat, or watches."""

from functools import partial

import flet as ft

from companion.views.screens.session.part import SessionPart
from companion.views.widgets import theme
from companion.views.widgets.basics import note
from companion.views.widgets.buttons import button, tile
from companion.views.widgets.faces import face


class SeatChoice(SessionPart):
    """A taken seat is marked, but can be taken again: its player may have changed phones."""

    def _take(self, player: str | None) -> None:
        device = self.device
        phone = device.settings.phone or device.id
        device.change_settings(
            seat=(self.game.session.id, player), invitation=device.access.invitation, phone=phone
        )

    def render(self) -> ft.Control:
        t, device, names = self.t, self.device, self.words.names
        taken = device.access.taken_seats.of_others(device.settings)
        faces = self.words.faces
        seats = [
            tile(
                names[seat.player],
                partial(self._take, seat.player),
                f"take-seat-{number}",
                t("Taken by another phone") if seat.player in taken else None,
                leading=face(faces[seat.player]._replace(hat=""), 52, device.text_scale),
                trailing=ft.Icon(ft.Icons.SMARTPHONE, color=theme.MUTED) if seat.player in taken else None,
            )
            for number, seat in enumerate(self.game.standings.seats, 1)
            if seat.status != "left"
        ]
        body = [note(t("Your taps will be that player’s.")), *seats]
        watch = button(t("Just watch"), partial(self._take, None), "watch")
        return self.frame(t("Who are you?"), body, [watch], back=False, paper=False)
