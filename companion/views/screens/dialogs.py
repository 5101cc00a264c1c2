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
from companion.views.widgets.basics import Action, named, panel, text
from companion.views.widgets.buttons import ButtonKind, button, button_row, chip, choice, grid, tile
from companion.views.widgets.field import Draft
from companion.views.widgets.pen import fitted_size

_GAP, _MARGINS = 6, 28


class Confirm(Screen):
    """Asks before something drastic. `verb` is the button that does it."""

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
    """One thing to choose. It is `chosen` or not where the offers are the values of one setting."""

    id: str
    title: str
    action: Action
    detail: str | None = None
    icon: ft.IconData | ft.Control | None = None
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

    def _row(self, one: Offer) -> ft.Control:
        take, font = partial(self._take, one), theme.BODY if self._prose else theme.STRONG
        if one.chosen is None:
            return tile(one.title, take, one.id, one.detail, leading=one.icon, small=self._prose, font=font)
        return choice(one.title, one.chosen, take, one.id, one.detail)

    def render(self) -> ft.Control:
        rows = list(map(self._row, self._offers))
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
    device: Device, content: str, kind: ButtonKind = "plain", label: str = "", id: str = "copy"
) -> ft.Control:
    """Copies `content`, and says whether that worked."""
    t, in_tap = device.t, ft.CopyToClipboard(content) if device.page.web else None
    return button(label or t("Copy"), partial(_copy, device, content), id, kind, action=in_tap)


def share_button(device: Device, content: str) -> ft.Control:
    """Opens the device's share sheet, or copies where it has none."""
    t = device.t

    async def share() -> None:
        if not await device.services.share(content):
            await _copy(device, content)

    if not device.page.web:
        return button(t("Share"), share, "share", "main")
    if device.preferences.browser_shares:
        return button(t("Share"), None, "share", "main", action=ft.ShareText(content))
    return copy_button(device, content, "main", t("Share"), "share")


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
        shown = panel(ft.SelectionArea(named("shared-text", text(content, 14))))
        save = button(t("Save"), partial(device.save_file, self._file_name, content.encode()), "save-text")
        ways = button_row(save, copy_button(device, content), share_button(device, content))
        return self.frame(self._title, [shown], [ways])


class AskName(Screen):
    """Asks for a name. `accept` may raise Problem, which is shown while the sheet stays open.

    `about` names its draft, as for `Form`.
    """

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
        save = button(t("Save"), self._save, "confirm", "main")
        return self.frame(self._title, [field, *self._below()], [save])


def notices(screen: Screen) -> list[ft.Control]:
    """What went wrong with the stored data, and a button that dismisses it. Nothing if all is well."""
    t, found = screen.t, screen.device.library.store.notices
    if not found:
        return []
    words = text("\n".join(map(t.problem, found)), 14, theme.ON_WARNING)
    warning = panel(named("notice", words, live=True), theme.WARNING)
    return [warning, button(t("Got it"), found.clear, "dismiss")]
