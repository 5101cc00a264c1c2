"""Where the screens' runtime has to get round Flet."""

import asyncio
import json
from collections.abc import Callable

import flet as ft
from flet.controls import base_control
from flet.controls.control_event import get_event_field_type

REQUEST_KEY = "palace.request"
_WITH_TEXT = {ft.Text, ft.TextField}
_event_types: dict[tuple[type, str], object] = {}


async def ask_page(preferences: ft.SharedPreferences, request: str, facts: object) -> None:
    """Have a script of the page do something. Raises if it says no.

    Symptom: Flet gives Python no way to call one. hosts/workarounds/requests.js takes this preference.
    """
    await preferences.set(REQUEST_KEY, json.dumps([request, facts]))


def accept_late_answers(page: ft.Page) -> None:
    """Let a call's answer reach whoever waits for it, also when its control has left the screen.

    Symptom: Flet raises on such an answer, which ends the connection. It needs only the call's id to
    deliver one, so each is passed off as the page's.
    """
    deliver = page.session.handle_invoke_method_results

    def as_the_pages(control_id: int, call_id: str, result: object, error: str | None) -> None:
        deliver(page._i, call_id, result, error)

    page.session.handle_invoke_method_results = as_the_pages  # type: ignore[method-assign]


def hear_late_taps(page: ft.Page, heard: Callable[[], None]) -> None:
    """Symptom: Flet drops a tap on a button that a later drawing has removed, and tells nobody."""
    dispatch = page.session.dispatch_event

    async def or_heard(control_id: int, event_name: str, event_data: object) -> None:
        is_late = event_name == "click" and control_id not in page.session.index
        await dispatch(control_id, event_name, event_data)
        if is_late:
            heard()

    page.session.dispatch_event = or_heard  # type: ignore[method-assign]


def remember_event_types() -> None:
    """Symptom: for each event, Flet reads all of its control's annotations to find the event's class."""

    def remembered(control: ft.BaseControl, field: str) -> object:
        if (key := (type(control), field)) not in _event_types:
            _event_types[key] = get_event_field_type(control, field)
        return _event_types[key]

    vars(base_control)["get_event_field_type"] = remembered


def texts_on(page: ft.Page) -> list[str]:
    """All the text that a page shows, in no order.

    Symptom: a part that is kept or cached is not drawn again, so only Flet's own index knows what is shown.
    """
    return [one.value or "" for one in page.session.index.values() if type(one) in _WITH_TEXT]


def load_font(page: ft.Page, family: str, file: str, tried: int) -> None:
    """Symptom: the client never asks again for a font's address that has failed, so each try has its own."""
    page.fonts = (page.fonts or {}) | {family: f"{file}?try={tried}" if tried else file}
    page.update()


def unmount(page: ft.Page) -> None:
    """Take the whole tree off a page, so that it can be mounted again.

    Symptom: after a reconnect taps still arrive, but Flet draws nothing more of the old tree.
    """
    page.controls = []
    page.update()


async def expire(page: ft.Page) -> None:
    """Free a page that has lost its connection.

    Symptom: Flet keeps every such page for an hour, however many there are.
    """
    # In a task of its own, as this makes that page the current one.
    await asyncio.create_task(page.session.disconnect(0))
