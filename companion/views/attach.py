"""The one way in for a host: it joins the screens, by their addresses, to the runtime on a Flet page."""

from collections.abc import Callable

import flet as ft

from companion.app.host import Host
from companion.app.library.library import Library
from companion.app.session.permissions import Access
from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen
from companion.views.runtime.shell import Shell
from companion.views.widgets import theme


def place(device: Device, route: str) -> Screen:
    """The screen at an address. Each is imported when it is first needed, to keep the start short."""
    last = device.library.register.last
    match route.partition("?")[0].strip("/").split("/"):
        case ["session", id]:
            from companion.views.screens.session.screen import SessionScreen

            return SessionScreen(device, id)
        case ["new"]:
            from companion.views.screens.session.starting import NewGame

            return NewGame(device)
        case ["ruling"]:
            from companion.views.screens.table.quick import QuickRuling

            return QuickRuling(device)
        case ["rules"]:
            from companion.views.screens.rules.crib import Crib

            return Crib(device, last.rules, last.title)
        case ["rules", code]:
            from companion.views.screens.rules.saved_sets import LinkedRules

            return LinkedRules(device, code)
        case ["wizard"]:
            from companion.views.screens.session.starting import rules_for_next_game

            return rules_for_next_game(device)
        case ["history"]:
            from companion.views.screens.season.history import History

            return History(device)
        case ["players"]:
            from companion.views.screens.players import Players

            return Players(device)
        case ["groups"]:
            from companion.views.screens.groups import GroupsScreen

            return GroupsScreen(device)
        case ["settings"]:
            from companion.views.screens.settings import SettingsScreen

            return SettingsScreen(device)
        case _:
            pass
    from companion.views.screens.home import Home

    return Home(device)


async def attach(page: ft.Page, library: Library, host: Host, access: Callable[[], Access]) -> None:
    """Show the app on a page. `access` is asked again whenever the page reconnects."""
    page.title = "Palace"
    page.padding = 0
    page.theme_animation_style = ft.AnimationStyle.no_animation()
    page.theme, page.dark_theme = theme.theme(theme.LIGHT), theme.theme(theme.DARK)
    Shell(Device(page, library, host, access, place)).start()
