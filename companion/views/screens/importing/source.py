"""Where an import begins: with a file, a pasted table, or the wish to undo the last one."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import flet as ft

from companion.problems import Problem
from companion.storage.backup import Backup, check_size
from companion.views.runtime.device import Device
from companion.views.runtime.form import Form
from companion.views.runtime.screen import Screen
from companion.views.widgets.basics import named, note
from companion.views.widgets.buttons import button, tile
from companion.views.widgets.field import Draft


def open_preview(
    device: Device, source: bytes | str | Backup | None, done: Callable[[], None] | None = None
) -> None:
    from companion.views.screens.importing.preview import ImportPreview

    device.open(ImportPreview(device, source, done))


class TakesFiles(Screen):
    """A screen with a button for a file. Whichever kind is picked, it leads to the same preview."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._pick: ft.PickFiles | None = None
        self._fetching: object | None = None
        """Stands for the file that is on its way, until it arrives or another is asked for."""
        self._can_undo = False

    async def load(self) -> None:
        if self.device.role.is_host:
            self.reconnected()
            self._can_undo = await self.device.library.disk.read(self.device.library.store.journal.can_undo)

    def reconnected(self) -> None:
        """Make this connection's picker ready. It opens with no trip to Python, as iOS demands."""
        if not self.device.role.is_host:
            return
        picker = self.device.services.picker
        picker.on_result = partial(self._picked, picker)
        picker.update()
        self._pick = ft.PickFiles(
            picker,
            with_data=self.device.host.expect_upload is None,
            # Or the picker gives up a second after the window has its focus back.
            cancel_upload_on_window_blur=False,
        )

    def file_buttons(self, label: str, id: str) -> list[ft.Control]:
        t, give_up = self.t, partial(setattr, self, "_fetching", None)
        parts = [tile(label, give_up, id, leading=ft.Icons.FOLDER_OPEN, action=self._pick)]
        if self._fetching:
            parts.append(named("busy", note(t("Loading…")), live=True))
        if self._can_undo:
            undo = partial(open_preview, self.device, None)
            parts.append(tile(t("Undo the last import"), undo, "undo-import", leading=ft.Icons.UNDO))
        return parts

    def _picked(self, picker: ft.FilePicker, event: ft.FilePickerResultEvent) -> None:
        if event.files and self.device.role.is_host:
            self.device.run(partial(self._take, picker, event.files[0]))

    def _take(self, picker: ft.FilePicker, file: ft.FilePickerFile) -> Awaitable[None]:
        """Not a coroutine, so that “Loading…” is drawn before the file is fetched."""
        check_size(file.size)
        self._fetching = object()
        return self._open(picker, file, self._fetching)

    async def _open(self, picker: ft.FilePicker, file: ft.FilePickerFile, token: object) -> None:
        try:
            data = await self._content(picker, file)
        finally:
            # An upload that was given up for another may end long after it.
            if is_wanted := token is self._fetching:
                self._fetching = None
        if is_wanted and self is self.device.navigator.stack[-1]:
            open_preview(self.device, data)

    async def _content(self, picker: ft.FilePicker, file: ft.FilePickerFile) -> bytes:
        expect_upload = self.device.host.expect_upload
        if expect_upload is None or file.size == 0:
            return file.bytes or b""
        if picker is not self.device.services.picker:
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


class ImportScores(TakesFiles):
    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._pasted = Draft()
        self.form = Form(device, ("pasted-table",), {"table": self._pasted})

    def _read_pasted(self) -> None:
        if not self._pasted.value.strip():
            raise Problem("Paste a table first, or choose a file.")
        open_preview(self.device, self._pasted.value, self.form.start_over)

    def render(self) -> ft.Control:
        t = self.t
        about = t(
            "From a spreadsheet with a row for each session or each round, or with everyone’s totals. "
            "You see it all before anything is stored."
        )
        body = [
            note(about),
            *self.file_buttons(t("Choose a file (CSV, TSV or xlsx)"), "choose-file"),
            self._pasted.field(t("Or paste the table here"), None, "pasted-table", lines=5),
        ]
        return self.frame(
            t("Import scores"), body, [button(t("Read the table"), self._read_pasted, "next", "main")]
        )


async def _upload_until_it_fails(picker: ft.FilePicker, file: ft.FilePickerFile, address: str) -> None:
    failed = asyncio.Event()
    picker.on_upload = lambda event: failed.set() if event.error else None
    with suppress(RuntimeError):
        picker.update()
        await picker.upload([ft.FilePickerUploadFile(address, id=file.id, name=file.name)])
        await failed.wait()
