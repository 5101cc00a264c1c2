"""A screen holds its own state and draws itself from it, so it outlives a lost connection."""

from collections.abc import Sequence
from math import ceil

import flet as ft

from companion.views.runtime.device import Device
from companion.views.runtime.navigator import Layer
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, named, note, text
from companion.views.widgets.buttons import button, icon_button
from companion.views.widgets.felt import on_felt
from companion.views.widgets.pen import fitted_size
from companion.wording.translator import Translator

READING_WIDTH = 560
_LOW = 480


class Screen(Layer):
    def __init__(self, device: Device) -> None:
        self.device = device

    @property
    def t(self) -> Translator:
        return self.device.t

    def close(self) -> None:
        self.device.navigator.close(self)

    def cancel_or(self, verb: str, action: Action | None) -> ft.Control:
        """The two answers to a question about something drastic."""
        cancel = button(self.t("Cancel"), self.close, "cancel", expand=1)
        return ft.Row([cancel, button(verb, action, "confirm", "danger", expand=1)])

    def _as_it_was_left(self) -> ft.Control:
        t = self.t
        drop = button(t("Start over"), self.form.start_over, "drop-draft", "quiet", expand=1)
        return ft.Row([ft.Container(named("draft", note(t("As you left it."))), expand=1), drop])

    def _turn(self) -> None:
        """The phone cannot always know who is asking."""
        self.device.side = (self.device.side + 1) % 4

    def _measured(self, event: ft.LayoutSizeChangeEvent[ft.LayoutControl]) -> None:
        if ceil(event.height) != self.body_height:
            self.body_height = ceil(event.height)
            self.device.redraw()

    def frame(
        self,
        title: str,
        body: Sequence[ft.Control],
        footer: Sequence[ft.Control] = (),
        actions: Sequence[ft.Control] = (),
        *,
        heading: ft.Control | None = None,
        hero: Sequence[ft.Control] = (),
        paper: bool = True,
        back: bool = True,
        widest: float = READING_WIDTH,
    ) -> ft.Control:
        """The usual layout: a bar with Back, a body that scrolls, and buttons that stay in reach.

        The bar and the `hero` lie on the felt. So does the rest, without `paper`.
        A `heading` is drawn in place of the title.
        """
        t, device = self.t, self.device
        icon, label = (ft.Icons.CLOSE, t("Close")) if self.is_sheet else (ft.Icons.ARROW_BACK, t("Back"))
        leave = (
            icon_button(icon, label, device.navigator.back, "back")
            if back
            else ft.Container(width=10, height=theme.TARGET)
        )
        width, scale = min(device.width, widest), device.text_scale
        # A long title gets smaller and then takes more lines, but is never cut.
        room = max(width - (theme.TARGET + 4) * (len(actions) + 1) - 8, 1)
        size = fitted_size(title, theme.DISPLAY, 20 * scale, room, lines=2, least=13) / scale
        name = ft.Semantics(
            content=heading or text(title, size, font=theme.DISPLAY), header=True, container=True, expand=True
        )
        if device.navigator.stack[0].in_the_middle and not self.is_doorway:
            actions = [
                *actions,
                icon_button(ft.Icons.ROTATE_90_DEGREES_CW, t("Turn the page"), self._turn, "turn-page"),
            ]
        if self.form.has_come_back:
            body = [self._as_it_was_left(), *body]
        sides = ft.Padding.only(left=14, right=14, bottom=10)
        content: ft.Control = ft.Container(
            stacked(body), padding=sides, on_size_change=self._measured if self.is_measured else None
        )
        bar = ft.Container(ft.Row([leave, name, *actions], spacing=2), padding=4)
        if not self.is_sheet:
            above = [on_felt(stacked(hero), bgcolor=theme.CLOTH, padding=sides)] if hero else []
            content = stacked([*above, *([_edge_of_the_paper()] if paper else []), content], 0)
        # The title is the key, so that each new page starts at its top.
        scroller = ft.Column([content], key=title, scroll=ft.ScrollMode.AUTO)
        scrolling = ft.Container(scroller, height=self.body_height, expand=True, expand_loose=self.is_sheet)
        parts: list[ft.Control] = [
            bar if self.is_sheet else on_felt(bar, bgcolor=theme.CLOTH),
            content if self.is_sheet and not self.is_measured else scrolling,
        ]
        if footer:
            parts.append(
                ft.Container(stacked(footer), padding=ft.Padding.only(left=14, right=14, top=6, bottom=10))
            )
        whole = stacked(parts, 0, tight=self.is_sheet)
        if self.is_sheet:
            return ft.Container(whole, width=width)
        if not paper:
            # Keyed, as Flet keeps the theme of a container that is only changed.
            return on_felt(whole, width=width, key="felt")
        page = ft.Container(whole, width=width, bgcolor=theme.PAPER, key="paper")
        if device.width > widest and device.height > _LOW:
            page.margin, page.border_radius = ft.Margin.only(bottom=14), ft.BorderRadius(0, 0, 14, 14)
        return page


def _edge_of_the_paper() -> ft.Control:
    corners = ft.BorderRadius.only(top_left=14, top_right=14)
    # The cloth stops short, or a hair of it would show beneath the paper.
    cloth = ft.Container(bgcolor=theme.CLOTH, left=0, right=0, top=-1, height=13)
    paper = ft.Container(bgcolor=theme.PAPER, border_radius=corners, height=14)
    return ft.Stack([cloth, paper], clip_behavior=ft.ClipBehavior.NONE)


def stacked(controls: Sequence[ft.Control], spacing: float = 8, *, tight: bool = True) -> ft.Column:
    """One under another, each as wide as the column."""
    return ft.Column(
        list(controls), spacing=spacing, tight=tight, horizontal_alignment=ft.CrossAxisAlignment.STRETCH
    )
