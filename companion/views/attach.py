"""The one way in for a host: it joins the screens to the runtime, on a Flet page."""

from collections.abc import Callable

import flet as ft

from companion.app.access import Access
from companion.app.host import Host
from companion.app.library import Library
from companion.views.runtime.device import Device
from companion.views.runtime.shell import Shell
from companion.views.screens.places import place
from companion.views.widgets import theme


async def attach(page: ft.Page, library: Library, host: Host, access: Callable[[], Access]) -> None:
    """Show the app on a page. `access` is asked again whenever the page reconnects."""
    page.title = "Palace"
    page.padding = 0
    page.theme_animation_style = ft.AnimationStyle.no_animation()
    page.theme, page.dark_theme = theme.theme(theme.LIGHT), theme.theme(theme.DARK)
    Shell(Device(page, library, host, access(), place), access).start()
