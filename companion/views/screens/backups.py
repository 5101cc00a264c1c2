"""Backup, restore and the spreadsheet."""

import asyncio
from datetime import datetime
from functools import partial

import flet as ft

from companion.app.restore import gather, restore
from companion.app.spreadsheet import export_csv
from companion.problems import Problem
from companion.storage.backup import check_size, encode_backup, size_warning
from companion.views.runtime.device import Device
from companion.views.widgets import theme
from companion.views.widgets.basics import named, text
from companion.views.widgets.buttons import button

_UPLOAD_SECONDS = 300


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

    def prepare(self) -> None:
        """The picker opens from the tap itself, with no trip to Python, as iOS demands."""
        picker = self._device.services.picker
        picker.on_result = self._picked
        picker.update()
        self._pick = ft.PickFiles(picker, with_data=self._device.host.expect_upload is None)

    def render(self) -> list[ft.Control]:
        t = self._device.t
        parts = [
            button(t("Back up everything"), partial(back_up, self._device), "backup", "main"),
            button(t("Restore from a backup"), None, "restore", action=self._pick),
            button(t("Export scores as CSV"), partial(_export_scores, self._device), "export-csv"),
        ]
        if self._outcome:
            words = named("restored", text(self._outcome, 14), live=True)
            parts.append(
                ft.Container(words, bgcolor=theme.RAISED, border_radius=14, padding=12, key="restored")
            )
        return parts

    def _picked(self, event: ft.FilePickerResultEvent) -> None:
        if event.files and self._device.access.owner:
            self._device.run(partial(self._restore, event.files[0]))

    async def _restore(self, file: ft.FilePickerFile) -> None:
        t = self._device.t
        self._outcome = t("Restoring…")
        try:
            check_size(file.size)
            merged = await restore(self._device.library, await self._content(file))
        except Problem as problem:
            self._outcome = t.problem(problem)
            return
        self._outcome = t(
            "Restored. Sessions added: {added}. Brought up to date: {updated}. Already here: {unchanged}.",
            added=merged.added,
            updated=merged.updated,
            unchanged=merged.unchanged,
        )
        if merged.copies:
            self._outcome += " " + t("Changed in both places, so kept twice: {count}.", count=merged.copies)

    async def _content(self, file: ft.FilePickerFile) -> bytes:
        expect_upload = self._device.host.expect_upload
        if expect_upload is None or file.size == 0:
            return file.bytes or b""
        address, arrival = expect_upload()
        try:
            await self._device.services.picker.upload(
                [ft.FilePickerUploadFile(address, id=file.id, name=file.name)]
            )
            return await asyncio.wait_for(arrival, _UPLOAD_SECONDS)
        except (TimeoutError, RuntimeError):
            raise Problem("The file did not arrive. Nothing was changed.") from None
