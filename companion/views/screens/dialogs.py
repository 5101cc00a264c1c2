"""Small sheets and notices that many screens need."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

import flet as ft

from companion.views.runtime.device import Device
from companion.views.runtime.form import Form
from companion.views.runtime.screen import READING_WIDTH, Screen
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, named, text
from companion.views.widgets.buttons import ButtonKind, button, chip, choice, grid, tile
from companion.views.widgets.field import Draft
from companion.views.widgets.pen import fitted_size

_GAP, _MARGINS = 6, 28


class Confirm(Screen):
    is_sheet = True

    def __init__(self, device: Device, title: str, detail: str, verb: str, action: Action) -> None:
        super().__init__(device)
        self._title, self._detail, self._verb, self._action = title, detail, verb, action

    def _confirm(self) -> object:
        self.close()
        return self._action()

    def render(self) -> ft.Control:
        return self.frame(self._title, [text(self._detail)], [self.cancel_or(self._verb, self._confirm)])


class Offer(NamedTuple):
    """A row of `Offers`. It is `chosen` or not where the rows are the values of one setting."""

    id: str
    title: str
    action: Action
    detail: str | None = None
    icon: ft.IconData | None = None
    chosen: bool | None = None


class ChooseOne(Screen):
    """A few things to choose from. Closing it chooses none."""

    is_sheet = True

    def __init__(
        self, device: Device, title: str, offers: Sequence[Offer], detail: str = "", columns: int = 1
    ) -> None:
        super().__init__(device)
        self._title, self._detail, self._offers, self._columns = title, detail, offers, columns
        # Whole sentences in bold would be a wall.
        self._prose = any(one.title.endswith(".") for one in offers) and not any(one.detail for one in offers)

    def _take(self, offer: Offer) -> object:
        self.close()
        return offer.action()

    def render(self) -> ft.Control:
        rows = [
            tile(
                one.title,
                partial(self._take, one),
                one.id,
                one.detail,
                leading=one.icon,
                small=self._prose,
                font=theme.BODY if self._prose else theme.STRONG,
            )
            if one.chosen is None
            else choice(one.title, one.chosen, partial(self._take, one), one.id, one.detail)
            for one in self._offers
        ]
        why = [named("why", text(self._detail, 15))] if self._detail else []
        return self.frame(self._title, [*why, grid(rows, self._columns)])


def chips(
    device: Device, offers: Sequence[Offer], columns: int, largest: float = 15, icons: Sequence[ft.Icon] = ()
) -> ft.Control:
    """Short answers in a grid, all in the largest text that breaks no word."""
    width, scale = (min(device.width, READING_WIDTH) - _MARGINS + _GAP) / columns - _GAP, device.text_scale
    sizes = (fitted_size(one.title, theme.STRONG, largest * scale, width - 7, lines=2) for one in offers)
    size = min(sizes) / scale
    cells = [
        chip(one.title, one.chosen, one.action, one.id, size, icon)
        for one, icon in zip_longest(offers, icons)
    ]
    return grid(cells, columns, _GAP)


def copy_button(
    device: Device, content: str, kind: ButtonKind = "plain", expand: int | None = None
) -> ft.Control:
    """Copies `content`, and says whether that worked."""
    t = device.t
    return _copying(device, content, t("Copy"), "copy", kind, expand)


def share_button(device: Device, content: str, expand: int | None = None) -> ft.Control:
    """Opens the device's share sheet, or copies where it has none."""
    t = device.t

    async def share() -> None:
        if not await device.services.share(content):
            await _copy(device, content)

    if not device.page.web:
        return button(t("Share"), share, "share", "main", expand=expand)
    if device.preferences.browser_shares:
        return button(t("Share"), None, "share", "main", expand=expand, action=ft.ShareText(content))
    return _copying(device, content, t("Share"), "share", "main", expand)


def _copying(
    device: Device, content: str, label: str, id: str, kind: ButtonKind, expand: int | None
) -> ft.Control:
    in_tap = ft.CopyToClipboard(content) if device.page.web else None
    return button(label, partial(_copy, device, content), id, kind, expand=expand, action=in_tap)


async def _copy(device: Device, content: str) -> None:
    """Safari copies only within the tap itself, so in a browser Python just asks how it went."""
    t, services = device.t, device.services
    copied = await (services.ask_page("has_copied") if device.page.web else services.copy(content))
    device.say(t("Copied.") if copied else t("This browser cannot copy. Select the text by hand."))


class ShareSheet(Screen):
    """Shows a text, so that it can be selected by hand where the browser can neither share nor copy."""

    def __init__(self, device: Device, title: str, content: str, file_name: str) -> None:
        super().__init__(device)
        self._title, self._content, self._file_name = title, content, file_name

    def render(self) -> ft.Control:
        t, device, content = self.t, self.device, self._content
        shown = ft.Container(
            ft.SelectionArea(named("shared-text", text(content, 14))),
            bgcolor=theme.PANEL,
            border_radius=14,
            padding=12,
        )
        ways = [
            button(
                t("Save"), lambda: device.save_file(self._file_name, content.encode()), "save-text", expand=1
            ),
            copy_button(device, content, expand=1),
            share_button(device, content, expand=1),
        ]
        return self.frame(self._title, [shown], [ft.Row(ways)])


class AskName(Screen):
    """`accept` may raise Problem, which is shown while the sheet stays open. `about` is as for `Form`."""

    is_sheet = True

    def __init__(
        self, device: Device, title: str, name: str, accept: Callable[[str], None], about: tuple[object, ...]
    ) -> None:
        super().__init__(device)
        self._title, self._draft, self._accept = title, Draft(name), accept
        self.form = Form(device, about, {"name": self._draft}, quiet=not device.library.register.players)

    def _save(self) -> None:
        before = list(self.device.navigator.stack)
        self._accept(self._draft.value)
        # A name that leads to a question is not saved yet.
        if self.device.navigator.stack[-1] in before:
            self.form.saved()
        self.close()

    def _below(self) -> list[ft.Control]:
        return []

    def render(self) -> ft.Control:
        t = self.t
        field = self._draft.field(t("Name"), self._save, "name", focus=True)
        return self.frame(
            self._title, [field, *self._below()], [button(t("Save"), self._save, "confirm", "main")]
        )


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
