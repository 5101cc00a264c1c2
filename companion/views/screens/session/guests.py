"""Letting other phones into a session: the invitation, and a guest's choice of seat."""

from functools import partial

import flet as ft

from companion.app.host import Invitations
from companion.views.screens.dialogs import Confirm, copy_button
from companion.views.screens.session.frame import SessionPart
from companion.views.widgets import theme
from companion.views.widgets.basics import named, note, text
from companion.views.widgets.buttons import button, button_row, tile
from companion.views.widgets.faces import face
from companion.views.widgets.qr_code import qr_code


class Invite(SessionPart):
    """The code and the link that let guests in. Opening it makes the invitation."""

    async def load(self) -> None:
        if invitations := self.device.host.invitations:
            await invitations.invite(self.game.session.id)

    def _ask_to_withdraw(self, invitations: Invitations) -> None:
        t, withdraw = self.t, partial(invitations.withdraw, self.game.session.id)
        detail = t("Every guest is shut out at once, and this link stops working.")
        self.device.open(Confirm(self.device, t("Withdraw the invitation?"), detail, t("Withdraw"), withdraw))

    def render(self) -> ft.Control:
        t, invitations = self.t, self.device.host.invitations
        title = t("Invite phones")
        if invitations is None:
            where = t(
                "This app has no server for other phones to join. Run “palace --lan” on a laptop "
                "on the same Wi-Fi, and invite them from there. A backup carries this session over."
            )
            return self.frame(title, [named("no-server", text(where))])
        link = invitations.link(self.game.session.id)
        if link is None:
            return self.frame(
                title,
                [text(t("No one is invited to this session."))],
                [button(t("Make a new invitation"), self.load, "invite-again", "main")],
            )
        reach = t("Scan this on the same Wi-Fi. It opens this session and nothing else.")
        if not invitations.reaches_phones:
            reach = t(
                "This link works on this computer only. "
                "For other phones, join a Wi-Fi and start with “palace --lan”."
            )
        body = [
            qr_code(link, t("QR code of the link"), self.device.width, self.device.height),
            text(reach, 15, centre=True),
            ft.SelectionArea(named("invite-link", note(link, centre=True))),
        ]
        withdraw = button(t("Withdraw"), partial(self._ask_to_withdraw, invitations), "withdraw", "danger")
        return self.frame(title, body, [button_row(withdraw, copy_button(self.device, link, "main"))])


class SeatChoice(SessionPart):
    """A guest says who they are. A taken seat can be taken again, as its player may have changed phones."""

    def render(self) -> ft.Control:
        t, role, names, faces = self.t, self.device.role, self.words.names, self.words.faces
        seats = [
            tile(
                names[seat.player],
                partial(role.take_seat, seat.player),
                f"take-seat-{number}",
                t("Taken by another phone") if role.is_taken(seat.player) else None,
                leading=face(faces[seat.player]._replace(hat=""), 52, self.device.text_scale),
                trailing=ft.Icon(ft.Icons.SMARTPHONE, color=theme.MUTED)
                if role.is_taken(seat.player)
                else None,
            )
            for number, seat in enumerate(self.game.standings.seats, 1)
            if seat.status != "left"
        ]
        body = [note(t("Your taps will be that player’s.")), *seats]
        watch = button(t("Just watch"), partial(role.take_seat, None), "watch")
        return self.frame(t("Who are you?"), body, [watch], back=False, paper=False)
