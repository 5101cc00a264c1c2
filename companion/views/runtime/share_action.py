"""A workaround: Flet can share text from within a tap, but not a file.

Symptom: Safari ignores `Share.share_files`, as the tap is over by the time that Python has answered it.
The client runs any method of a service as a control's action, so this names the one that Flet left out.
"""

from dataclasses import dataclass

import flet as ft
from flet.controls.client_action import ClientAction, action_field, shared_service


@dataclass
class SharePicture(ClientAction):
    """Opens the device's share sheet with a PNG. A browser that shares only text downloads it."""

    png: bytes = action_field()
    name: str = action_field()

    def __post_init__(self) -> None:
        file = ft.ShareFile.from_bytes(self.png, mime_type="image/png", name=self.name)
        options = {"files": [file], "download_fallback_enabled": True, "mail_to_fallback_enabled": False}
        self._bind(shared_service(ft.Share), "share_files", options)
