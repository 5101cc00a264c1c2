"""The QR code and link that let other phones into one session."""

from functools import partial

import flet as ft

from companion.app.host import Invitations
from companion.views.screens.dialogs import Confirm, copy_button
from companion.views.screens.session.part import SessionPart
from companion.views.widgets.basics import named, note, text
from companion.views.widgets.buttons import button
from companion.views.widgets.qr_code import qr_code


class Invite(SessionPart):
    """Opening it makes the invitation."""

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
        ways = [
            button(
                t("Withdraw"), partial(self._ask_to_withdraw, invitations), "withdraw", "danger", expand=1
            ),
            copy_button(self.device, link, "main", expand=1),
        ]
        return self.frame(title, body, [ft.Row(ways)])
