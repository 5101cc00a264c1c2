"""Where taking and sharing a picture has to get round Flet."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import flet as ft
from flet.controls.client_action import ClientAction, action_field, shared_service

from companion.views.runtime.background import attempt

_PAUSES_MS = (300, 600, 1200, 2400, 4800)
_PATIENCE = 30.0
_PNG_WIDTH = slice(16, 20)


async def capture(camera: Callable[[], ft.Screenshot], width: int, pixels_a_point: float) -> bytes | None:
    """A PNG of the `camera` on the screen, which is `width` points wide. None if none can be taken.

    Symptom: if Chromium draws a frame meanwhile, the picture is cut to the window's size
    (flutter/flutter 182476). So it is measured, and taken again after a longer pause.
    """
    for pause in _PAUSES_MS:
        # The WebAssembly client refuses a ratio that is sent as a whole number.
        _, png = await attempt(partial(camera().capture, float(pixels_a_point), pause), _PATIENCE)
        if not png or int.from_bytes(png[_PNG_WIDTH]) == round(width * pixels_a_point):
            return png
    return None


@dataclass
class SharePicture(ClientAction):
    """Opens the device's share sheet with a PNG. A browser that shares only text downloads it.

    Symptom: Safari ignores `Share.share_files`, as the tap is over by the time that Python has answered
    it, and Flet has an action only for text. The client runs any method of a service as an action.
    """

    png: bytes = action_field()
    name: str = action_field()

    def __post_init__(self) -> None:
        file = ft.ShareFile.from_bytes(self.png, mime_type="image/png", name=self.name)
        options = {"files": [file], "download_fallback_enabled": True, "mail_to_fallback_enabled": False}
        self._bind(shared_service(ft.Share), "share_files", options)
