"""What went wrong with stored files, until it has been read."""

import flet as ft

from companion.views.runtime.screen import Screen
from companion.views.widgets import theme
from companion.views.widgets.basics import named, text
from companion.views.widgets.buttons import button


def notices(screen: Screen) -> list[ft.Control]:
    """The words, and the button that dismisses them. Nothing if all is well."""
    t, found = screen.t, screen.device.library.store.notices
    if not found:
        return []
    words = named(
        "notice", text("\n".join(t.problem(notice) for notice in found), 14, theme.ON_WARNING), live=True
    )
    panel = ft.Container(words, bgcolor=theme.WARNING, border_radius=14, padding=12)
    return [panel, button(t("Got it"), found.clear, "dismiss")]
