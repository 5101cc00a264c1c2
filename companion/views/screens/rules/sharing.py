"""Passing a table's rules on: as a QR code and a link, as a picture of the crib, or as text."""

from functools import partial

import flet as ft

from companion.referee import Rules
from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen
from companion.views.screens.dialogs import ChooseOne, Offer, ShareSheet, copy_button, share_button
from companion.views.screens.picture import PictureSheet
from companion.views.screens.rules.drawings import CribDrawing
from companion.views.widgets.basics import named, note, text
from companion.views.widgets.buttons import button_row
from companion.views.widgets.pen import Pen
from companion.views.widgets.qr_code import qr_code
from companion.wording.rules.sharing import write_link, write_shared

# A longer link's code would have squares of under two points on a small phone.
_LONGEST_SCANNED = 600


def share_rules(device: Device, rules: Rules, title: str | None) -> None:
    """Ask how to share the rules. Only the offline app has an address that opens without a key."""
    t, installation = device.t, device.host.installation
    heading, words = t("Share the rules"), write_shared(t, rules, title)

    def draw(pen: Pen) -> ft.Control:
        return CribDrawing(t, rules, pen.scale, 38, fixed=True).whole(title)

    picture = PictureSheet(device, heading, draw, words, "palace-rules")
    message = ShareSheet(device, heading, words, "palace-rules.txt")
    offers = [
        Offer("as-picture", t("As a picture"), partial(device.open, picture), icon=ft.Icons.IMAGE),
        Offer("as-text", t("As text"), partial(device.open, message), icon=ft.Icons.NOTES),
    ]
    if installation and installation.state.address:
        show = partial(device.open, RulesLink(device, write_link(installation.state.address, rules, title)))
        offers.insert(0, Offer("as-link", t("As a QR code or a link"), show, icon=ft.Icons.QR_CODE))
    device.open(ChooseOne(device, heading, offers))


class RulesLink(Screen):
    """A link to a set of rules, for a friend to scan or to be sent."""

    def __init__(self, device: Device, link: str) -> None:
        super().__init__(device)
        self._link = link

    def render(self) -> ft.Control:
        t, device, link = self.t, self.device, self._link
        if len(link) <= _LONGEST_SCANNED:
            # Less stands round this code than round an invitation's, and it has more squares.
            code = qr_code(link, t("QR code of the link"), device.width, device.height + 70)
            body = [code, text(t("Scan this to open Palace with these rules."), 15, centre=True)]
        else:
            body = [text(t("These rules are too long for a QR code. Send the link."), 15, centre=True)]
        body.append(ft.SelectionArea(named("rules-link", note(link, centre=True))))
        ways = button_row(copy_button(device, link), share_button(device, link))
        return self.frame(t("Share the rules"), body, [ways])
