"""A button that asks for a file, and gets its bytes however the host must fetch them."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import flet as ft

from companion.problems import Problem
from companion.views.runtime.device import Device
from companion.views.widgets.basics import Action
from companion.views.widgets.buttons import tile

Fetch = Callable[[], Awaitable[bytes]]


class FileChoice:
    """`take` is given the file's size, so that it can refuse it, and the way to fetch it."""

    def __init__(self, device: Device, take: Callable[[int, Fetch], Awaitable[None]]) -> None:
        self._device, self._take = device, take
        self._pick: ft.PickFiles | None = None

    def prepare(self) -> None:
        """For each connection. The picker opens from the tap, with no trip to Python, as iOS demands."""
        picker = self._device.services.picker
        picker.on_result = partial(self._picked, picker)
        picker.update()
        self._pick = ft.PickFiles(
            picker,
            with_data=self._device.host.expect_upload is None,
            # Or the picker gives up a second after the window has its focus back.
            cancel_upload_on_window_blur=False,
        )

    def button(self, label: str, on_tap: Action, id: str) -> ft.Control:
        return tile(label, on_tap, id, leading=ft.Icons.FOLDER_OPEN, action=self._pick)

    def _picked(self, picker: ft.FilePicker, event: ft.FilePickerResultEvent) -> None:
        if event.files and self._device.access.owner:
            file = event.files[0]
            self._device.run(partial(self._take, file.size, partial(self._content, picker, file)))

    async def _content(self, picker: ft.FilePicker, file: ft.FilePickerFile) -> bytes:
        expect_upload = self._device.host.expect_upload
        if expect_upload is None or file.size == 0:
            return file.bytes or b""
        if picker is not self._device.services.picker:
            # The file is held by the picker of a connection that is gone, which can send nothing.
            raise Problem("The connection was lost meanwhile, so nothing was changed. Pick the file again.")
        address, expected = expect_upload()
        arrival = asyncio.ensure_future(expected)
        failure = asyncio.create_task(_upload_until_it_fails(picker, file, address))
        try:
            await asyncio.wait([arrival, failure], return_when=asyncio.FIRST_COMPLETED)
            if not arrival.done():
                raise Problem("The file did not arrive. Nothing was changed.")
            return arrival.result()
        finally:
            arrival.cancel()
            failure.cancel()


async def _upload_until_it_fails(picker: ft.FilePicker, file: ft.FilePickerFile, address: str) -> None:
    failed = asyncio.Event()
    picker.on_upload = lambda event: failed.set() if event.error else None
    with suppress(RuntimeError):
        picker.update()
        await picker.upload([ft.FilePickerUploadFile(address, id=file.id, name=file.name)])
        await failed.wait()
