"""Getting the offline app onto a phone, and keeping it there. On other hosts, all of this draws nothing."""

from functools import partial

import flet as ft

from companion.app.host import Installation
from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen
from companion.views.widgets import theme
from companion.views.widgets.basics import named, note, tappable, text
from companion.views.widgets.buttons import tile
from companion.views.widgets.qr_code import qr_code


def installation_warnings(device: Device) -> list[ft.Control]:
    """For the top of Home: what must be seen before the table relies on this phone."""
    installation = device.host.installation
    if installation is None:
        return []
    t, state, parts = device.t, installation.state, []
    if state.offline in ("unsaved", "impossible"):
        parts.append(_not_saved(device, installation))
    if state.update_waiting:
        update = partial(_update, device, installation)
        detail = t("Tap to switch to it. Your sessions and scores stay.")
        parts.append(
            tile(t("A new version is ready"), update, "update-app", detail, leading=ft.Icons.SYSTEM_UPDATE)
        )
    if state.install_by and _installing_is_urgent(device, installation):
        parts.append(_install_offer(device, installation))
    return parts


def installation_offers(device: Device) -> list[ft.Control]:
    """For the foot of Home: installing, backing up and passing the app on."""
    t, installation = device.t, device.host.installation
    if installation is None:
        return []
    state, parts = installation.state, []
    if state.install_by and not _installing_is_urgent(device, installation):
        parts.append(_install_offer(device, installation))
    if device.library.register.players:
        parts += backup_offer(device, "backup-reminder")
    if state.address:
        show = partial(device.open, AppAddress(device, state.address))
        parts.append(tile(t("Give Palace to a friend"), show, "share-app", leading=ft.Icons.QR_CODE))
    if state.offline == "saved":
        parts.append(named("ready-offline", note("✓ " + t("Ready for offline use"), centre=True)))
    return parts


def backup_offer(device: Device, id: str = "backup-offer") -> list[ft.Control]:
    """One tap that saves a backup, where the browser may delete the games."""
    t, installation = device.t, device.host.installation
    if installation is None or not installation.state.games_at_risk:
        return []
    risk = t("This browser may clear the scores when it is short of space.")
    if installation.state.install_by == "iphone":
        risk = t("Scores in a browser tab can be deleted after a week.")
    return [tile(t("Save a backup"), partial(_back_up, device), id, risk, leading=ft.Icons.SAVE_ALT)]


def _installing_is_urgent(device: Device, installation: Installation) -> bool:
    """One who has chosen to play in a tab is not pressed, unless that may cost them their games."""
    return installation.state.install_by == "iphone" or not device.library.register.players


async def _back_up(device: Device) -> None:
    # Home is drawn at every start, which this would lengthen.
    from companion.views.screens.exporting import back_up

    await back_up(device)


async def _update(device: Device, installation: Installation) -> None:
    if await device.library.writer.flush():
        installation.apply_update()


def _not_saved(device: Device, installation: Installation) -> ft.Control:
    t, can_retry = device.t, installation.state.offline == "unsaved"
    if can_retry:
        title = t("Not saved for offline use yet")
        detail = t("Palace will not open without the internet. It keeps trying; tap to try now.")
    else:
        title = t("Not saved for offline use")
        detail = t("This browser cannot keep Palace. Leave private browsing, or use another browser.")
    words = ft.Column(
        [text(title, 16, theme.ON_WARNING, theme.STRONG), text(detail, 13, theme.ON_WARNING)],
        spacing=0,
        expand=True,
    )
    return tappable(
        ft.Row([ft.Icon(ft.Icons.CLOUD_OFF, color=theme.ON_WARNING, size=22), words]),
        installation.save_for_offline if can_retry else None,
        id="not-offline",
        bgcolor=theme.WARNING,
        border_radius=14,
        padding=ft.Padding.symmetric(horizontal=12, vertical=8),
    )


def _install_offer(device: Device, installation: Installation) -> ft.Control:
    t, way = device.t, installation.state.install_by
    why = t("It gets its own icon, and the whole screen.")
    if way == "iphone":
        why = t("Scores in a browser tab can be deleted after a week.")
    show_how = partial(device.open, HowToInstall(device, on_iphone=way == "iphone"))
    action = installation.install if way == "prompt" else show_how
    return tile(t("Install Palace"), action, "install-app", why, leading=ft.Icons.INSTALL_MOBILE)


class HowToInstall(Screen):
    """The steps, in a browser that does not let a page ask to be installed."""

    def __init__(self, device: Device, *, on_iphone: bool) -> None:
        super().__init__(device)
        self._on_iphone = on_iphone

    def _steps(self) -> list[tuple[ft.IconData, str]]:
        t = self.t
        if self._on_iphone:
            return [
                (ft.Icons.IOS_SHARE, t("Tap the browser’s Share button. It may be in the menu.")),
                (ft.Icons.ADD_BOX_OUTLINED, t("Choose “Add to Home Screen”.")),
                (ft.Icons.WIFI, t("Open Palace from its icon while you are still online.")),
            ]
        return [
            (ft.Icons.MORE_VERT, t("Open the browser’s menu.")),
            (ft.Icons.INSTALL_MOBILE, t("Choose “Install” or “Add to Home screen”, if it has one of them.")),
            (ft.Icons.WIFI, t("Open Palace from its icon while you are still online.")),
        ]

    def render(self) -> ft.Control:
        t = self.t
        steps: list[ft.Control] = [
            ft.Row([ft.Icon(icon, color=theme.ACCENT, size=28), text(f"{number}. {words}", expand=True)])
            for number, (icon, words) in enumerate(self._steps(), 1)
        ]
        body: list[ft.Control] = [named("install-steps", ft.Column(steps, spacing=16))]
        if self._on_iphone and self.device.library.register.players:
            moving = t(
                "The installed app starts empty. To bring your scores along, save a backup here, "
                "and restore it there under Settings."
            )
            body += [ft.Container(note(moving), padding=ft.Padding.only(top=12)), *backup_offer(self.device)]
        return self.frame(t("Install Palace"), body)


class AppAddress(Screen):
    """The app's own address, for a friend to scan."""

    def __init__(self, device: Device, address: str) -> None:
        super().__init__(device)
        self._address = address

    def render(self) -> ft.Control:
        from companion.views.screens.dialogs import copy_button

        t, device, address = self.t, self.device, self._address
        body = [
            qr_code(address, t("QR code of the link"), device.width, device.height),
            text(t("Scan this while online to get Palace. Your scores stay with you."), 15, centre=True),
            ft.SelectionArea(named("app-link", note(address, centre=True))),
        ]
        return self.frame(t("Give Palace to a friend"), body, [copy_button(device, address, "main")])
