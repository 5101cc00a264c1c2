"""Text, panels, what a screen reader says of them, and anything that can be tapped."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple

import flet as ft

from companion.views.widgets import theme
from companion.views.widgets.fonts import drawable

Action = Callable[[], object]
"""What a tap does. It may be async and may raise Problem; the screen is redrawn after it."""
REPEATS = "repeats"
"""The identifier of the wrapper round a key that repeats. The page's script looks for it."""


class KeyMeaning(NamedTuple):
    """A key's action in a drawing that phones share. It is passed to the `data` of the nearest parent."""

    meaning: object


def text(
    value: str,
    size: float = 16,
    color: str = theme.INK,
    font: str | None = None,
    *,
    lines: int | None = None,
    centre: bool = False,
    expand: bool = False,
    leading: float | None = None,
) -> ft.Text:
    """Text that follows the device's text scale. `Pen` fits text to a box."""
    return ft.Text(
        drawable(value),
        size=size,
        color=color,
        font_family=font,
        max_lines=lines,
        overflow=ft.TextOverflow.ELLIPSIS if lines else ft.TextOverflow.CLIP,
        text_align=ft.TextAlign.CENTER if centre else ft.TextAlign.START,
        expand=expand or None,
        style=_spaced(leading) if leading else None,
    )


@lru_cache
def _spaced(leading: float) -> ft.TextStyle:
    return ft.TextStyle(height=leading)


def note(value: str, *, centre: bool = False) -> ft.Text:
    return text(value, 14, theme.MUTED, centre=centre)


def heading(value: str, size: float = 18, font: str = theme.DISPLAY) -> ft.Control:
    title = ft.Container(text(value, size, font=font), padding=ft.Padding.only(top=8))
    return ft.Semantics(content=title, header=True, container=True)


def fault(id: str, words: str) -> ft.Control:
    """What is wrong with a form. It stays in view while that is put right, unlike a passing message."""
    return named(id, text(words, 15, theme.DANGER, theme.STRONG), live=True)


def panel(
    content: ft.Control, fill: str = theme.PANEL, padding: ft.PaddingValue = 12, **box: Any
) -> ft.Container:
    """A box with round corners, which is not a button."""
    return ft.Container(content, bgcolor=fill, border_radius=14, padding=padding, **box)


def named(id: str, content: ft.Control, *, live: bool = False) -> ft.Semantics:
    """Content that a test can find, and that a screen reader announces when it changes if `live`."""
    return ft.Semantics(content=content, identifier=id, container=True, live_region=live or None)


def described(label: str, content: ft.Control, id: str | None = None) -> ft.Semantics:
    """A drawing, which a screen reader reads as `label`."""
    return ft.Semantics(content=content, label=label, identifier=id, container=True, exclude_semantics=True)


def spoken(content: ft.Control, expand: bool = False) -> ft.Control:
    """Text that a screen reader reads in its place. Loose texts are run together, ahead of the rest."""
    return ft.Semantics(content=content, container=True, expand=expand or None)


def unspoken(content: ft.Control) -> ft.Control:
    """A drawing of what the words beside it already say."""
    return ft.Semantics(content=content, exclude_semantics=True)


def handler(action: Action | KeyMeaning, repeating_key: str | None = None) -> Callable[[ft.Event[Any]], None]:
    """For a control's `on_click`. `repeating_key` is the identifier of a key that repeats."""

    def handle(event: ft.Event[Any]) -> None:
        run = (
            partial(_key_handler(event.control), action.meaning) if isinstance(action, KeyMeaning) else action
        )
        event.page.data.tap(run, repeating_key)

    return handle


def _key_handler(control: Any) -> Any:
    return control.data or _key_handler(control.parent)


def _silence(control: ft.Control) -> None:
    """Keep a screen reader from reading the texts inside a button that has a label.

    Excluding them with ft.Semantics would give it a second, nameless button.
    """
    if isinstance(control, ft.Text):
        control.semantics_label = ""
    for child in (getattr(control, "content", None), *getattr(control, "controls", ())):
        if isinstance(child, ft.Control):
            _silence(child)


def tappable(
    content: ft.Control,
    on_tap: Action | KeyMeaning | None,
    *,
    id: str | None = None,
    label: str | None = None,
    selected: bool | None = None,
    expand: int | None = None,
    repeats: bool = False,
    ripples: bool = True,
    **box: Any,
) -> ft.Semantics:
    """A box that is a button. `label` is read in place of the content; `box` styles the ft.Container.

    A quick second tap on the same spot does nothing, unless both fall on one key that `repeats`.
    A ripple redraws the screen for many frames, and makes a button one that Tab stops at.
    """
    if label:
        _silence(content)
    on_click = handler(on_tap, id if repeats else None) if on_tap else None
    inner = ft.Container(content, on_click=on_click, ink=ripples, **box)
    button = ft.Semantics(
        content=inner,
        key=id,
        identifier=id,
        label=label,
        button=True,
        container=True,
        selected=selected,
        disabled=not (on_tap or box.get("action")),
        expand=None if repeats else expand,
    )
    if not repeats:
        return button
    return ft.Semantics(content=button, key=id, identifier=REPEATS, container=True, expand=expand)


def not_repeating(button: ft.Semantics) -> ft.Semantics:
    """Wrap a key that repeats at other times, so that it stays the same control and a quick tap finds it.

    Flutter overlooks a change of identifier alone, so a flag that means nothing here changes with it.
    """
    return ft.Semantics(content=button, key=button.key, container=True, read_only=True)


# Decorators that keep a drawing for the next tap and for the other phones: many of a small part whose
# looks come round again, and few of a part that is new at most taps.
keep_many, keep_few = lru_cache(maxsize=512), lru_cache(maxsize=48)
