"""The one component: the screens on the stack, and the strips and messages that lie over any of them."""

from typing import Any

import flet as ft

from companion.views.runtime.device import Device
from companion.views.runtime.guard import cached_part, guarded
from companion.views.runtime.navigator import HOME, Layer
from companion.views.runtime.screen import stacked
from companion.views.widgets import theme
from companion.views.widgets.basics import handler, named, text, unspoken
from companion.views.widgets.buttons import button
from companion.views.widgets.felt import empty_state, on_felt

_PROBE = 16


@ft.component
def Root(device: Device, redraws: ft.Observable) -> ft.Control:
    """Flet draws this again whenever `redraws` is notified."""
    ft.use_effect(device.navigator.drawn)
    ft.use_effect(device.fonts.fetch_for_screen)
    layers = guarded(lambda: _layers(device), lambda: _recovery(device))
    return ft.SafeArea(layers if device.page.web else _feeling_touches(device, layers), expand=True)


def _feeling_touches(device: Device, content: ft.Control) -> ft.Control:
    """Where no page watches for bounces. Every touch may become a drag, so this hears of them all."""

    def touched(event: ft.DragDownEvent[ft.GestureDetector]) -> None:
        device.bounce.touched(event.global_position.x, event.global_position.y)

    return ft.GestureDetector(content, on_pan_down=touched, exclude_from_semantics=True)


def _layers(device: Device) -> ft.Control:
    t = device.t
    if device.role.is_shut_out:
        if device.role.only_session not in device.library.games:
            return _notice(device, "shut-out", t("The host has deleted this session."))
        return _notice(
            device, "shut-out", t("This invitation has been withdrawn. Ask the host for a new one.")
        )
    device.navigator.close_outdated()
    stack = device.navigator.stack
    base = next(screen for screen in reversed(stack) if not screen.is_sheet)
    covered = stack[-1] is not base
    turns = device.page_turns
    page = ft.Container(base.render(), alignment=ft.Alignment.TOP_CENTER, disabled=covered)
    layers = [
        _text_probe(device),
        ft.Semantics(
            content=ft.RotatedBox(content=page, quarter_turns=turns)
            if turns and not base.lies_flat
            else page,
            key=f"screen-{base.number}",
            exclude_semantics=covered,
        ),
    ]
    if covered:
        layers.append(_sheet(device, stack[-1], turns))
    if failure := device.library.writer.failure:
        layers.append(
            _strip("not-saved", t("Not saved: {cause}. Play on, the app keeps trying.", cause=failure))
        )
    if device.feedback.message:
        layers.append(_strip("message", device.feedback.message))
    return ft.Stack([*layers, *device.fonts.probes()], fit=ft.StackFit.EXPAND)


def _sheet(device: Device, screen: Layer, turns: int) -> ft.Control:
    scrim = ft.Container(bgcolor="#99000000", on_click=handler(lambda: device.navigator.close(screen)))
    sheet = ft.Container(
        screen.render(),
        opacity=1 if screen.body_height or not screen.is_measured else 0,
        bgcolor=theme.PAPER,
        border_radius=ft.BorderRadius.only(top_left=22, top_right=22),
        margin=ft.Margin.only(top=24),
    )
    # The stack places the sheet, as a container round it would take the taps that are meant for the scrim.
    beside = ft.Container(unspoken(scrim), left=0, top=0, right=0, bottom=0)
    both = ft.Stack([beside, sheet], alignment=ft.Alignment.BOTTOM_CENTER)
    return ft.RotatedBox(content=both, quarter_turns=turns, key=f"sheet-{screen.number}")


def _strip(id: str, message: str) -> ft.Control:
    """Lies over the top of the screen, and lets taps through."""
    strip = ft.Container(
        named(id, text(message, 14, theme.CARD_INK, theme.STRONG, centre=True), live=True),
        bgcolor=theme.CARD,
        border=ft.Border.all(1.5, theme.CARD_INK),
        shadow=theme.lip(theme.CARD_INK),
        border_radius=12,
        padding=ft.Padding.symmetric(horizontal=12, vertical=8),
    )
    return ft.Container(ft.TransparentPointer(strip), key=id, left=8, right=8, top=4)


@cached_part
def _text_probe(device: Device) -> ft.Control:
    """Python is not told how large the user wants text, so an unseen line is measured."""

    def measured(event: Any) -> None:
        scale = max(1.0, round(event.height / _PROBE, 1))
        if scale != device.text_scale:
            device.text_scale = scale
            device.redraw()

    line = ft.Text(" ", style=ft.TextStyle(size=_PROBE, height=1))
    probe = ft.Container(unspoken(line), on_size_change=measured)
    return ft.Container(probe, alignment=ft.Alignment.TOP_LEFT)


def _recovery(device: Device) -> ft.Control:
    t = device.t
    home = button(t("Start again"), lambda: device.navigator.go(HOME), "recover", "main")
    return _notice(device, "recovery", t("This screen could not be shown. The scores are safe."), home)


def _notice(device: Device, id: str, message: str, *below: ft.Control) -> ft.Control:
    column = stacked([empty_state(message, id, device.text_scale), *below])
    return on_felt(ft.Container(column, width=360), alignment=ft.Alignment.CENTER, padding=24)
