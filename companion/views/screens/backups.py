"""Backup, restore and the spreadsheet."""

import asyncio
from contextlib import suppress
from datetime import datetime
from functools import partial

import flet as ft

from companion.app.restore import gather, restore
from companion.app.spreadsheet import export_csv
from companion.problems import Problem
from companion.storage.backup import check_size, encode_backup, size_warning
from companion.storage.merge import Imported
from companion.views.runtime.device import Device
from companion.views.runtime.layer import Layer
from companion.views.widgets import theme
from companion.views.widgets.basics import named, text
from companion.views.widgets.buttons import button
from companion.wording.translator import Translator


async def back_up(device: Device) -> None:
    """Make a backup and hand it to the device to save. Any screen may call this."""
    content, gap = await gather(device.library)
    data = await device.library.disk.read(partial(encode_backup, content))
    await _save(device, "json", data, gap, size_warning(len(data)))


async def _export_scores(device: Device) -> None:
    content, gap = await gather(device.library)
    await _save(device, "csv", await device.library.disk.read(partial(export_csv, content, device.t)), gap)


async def _save(device: Device, ending: str, data: bytes, *remarks: Problem | None) -> None:
    if said := " ".join(device.t.problem(remark) for remark in remarks if remark):
        device.say(said)
    today = datetime.fromtimestamp(device.library.stamps.now())
    await device.save_file(f"palace-{today:%Y-%m-%d}.{ending}", data)


class Backups:
    """The buttons under “Your data”, and the outcome of the latest restore."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._outcome: str | None = None
        self._pick: ft.PickFiles | None = None
        self._asked_from: Layer | None = None
        self._latest: ft.FilePickerFile | None = None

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

    def render(self) -> list[ft.Control]:
        """The controls, one under another."""
        t = self._device.t
        parts = [
            button(t("Back up everything"), partial(back_up, self._device), "backup", "main"),
            button(t("Restore from a backup"), self._choose, "restore", action=self._pick),
            button(t("Export scores as CSV"), partial(_export_scores, self._device), "export-csv"),
        ]
        if self._outcome:
            words = named("restored", text(self._outcome, 14), live=True)
            parts.append(
                ft.Container(words, bgcolor=theme.RAISED, border_radius=14, padding=12, key="restored")
            )
        return parts

    def _choose(self) -> None:
        self._outcome, self._asked_from = None, self._device.navigator.stack[-1]

    def _picked(self, picker: ft.FilePicker, event: ft.FilePickerResultEvent) -> None:
        if event.files and self._device.access.owner:
            self._latest, self._outcome = event.files[0], self._device.t("Restoring…")
            self._device.run(partial(self._restore, picker, event.files[0]))

    async def _restore(self, picker: ft.FilePicker, file: ft.FilePickerFile) -> None:
        device, t, outcome = self._device, self._device.t, None
        try:
            check_size(file.size)
            outcome = _summary(t, await restore(device.library, await self._content(picker, file)))
        except Problem as problem:
            outcome = t.problem(problem)
        except MemoryError:
            outcome = t("This device has too little memory for that backup.")
        finally:
            # An upload that was given up for another may end long after it.
            if file is self._latest:
                self._outcome = outcome
                if outcome and self._asked_from not in (None, *device.navigator.stack):
                    device.say(outcome)

    async def _content(self, picker: ft.FilePicker, file: ft.FilePickerFile) -> bytes:
        expect_upload = self._device.host.expect_upload
        if expect_upload is None or file.size == 0:
            return file.bytes or b""
        if picker is not self._device.services.picker:
            # The file is held by the picker of a connection that is gone, which can send nothing.
            raise Problem("The connection was lost meanwhile, so nothing was restored. Pick the file again.")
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


def _summary(t: Translator, merged: Imported) -> str:
    words = t(
        "Restored. Sessions added: {added}. Brought up to date: {updated}. Already here: {unchanged}.",
        added=merged.added,
        updated=merged.updated,
        unchanged=merged.unchanged,
    )
    if merged.copies:
        words += " " + t("Changed in both places, so kept twice: {count}.", count=merged.copies)
    return words
