"""Backup, restore and the spreadsheet."""

import re
from collections.abc import Awaitable
from datetime import datetime
from functools import partial

import flet as ft

from companion.app.backup_file import backup_file
from companion.app.restore import bring_back, gather, restore
from companion.app.spreadsheet import export_csv
from companion.problems import Problem
from companion.scores import Session
from companion.storage.backup import check_size, size_warning
from companion.storage.merge import Imported
from companion.views.runtime.device import Device
from companion.views.runtime.layer import Layer
from companion.views.runtime.screen import stacked
from companion.views.screens.file_choice import Fetch, FileChoice
from companion.views.widgets import theme
from companion.views.widgets.basics import named, text
from companion.views.widgets.buttons import button
from companion.wording.translator import Translator


async def back_up(device: Device) -> None:
    """Make a backup and hand it to the device to save. Any screen may call this."""
    data, gap = await backup_file(device.library)
    await _save(device, "json", data, gap, size_warning(len(data)))


async def send_group(device: Device) -> None:
    """The same, for the group that is shown."""
    name = re.sub(r"\W+", "-", device.library.register.name or "").strip("-")
    data, gap = await backup_file(device.library, device.library.groups.current)
    await _save(device, "json", data, gap, size_warning(len(data)), name=f"palace-{name}")


async def _export_scores(device: Device) -> None:
    content, gap = await gather(device.library)
    await _save(device, "csv", await device.library.disk.read(partial(export_csv, content, device.t)), gap)


async def _save(
    device: Device, ending: str, data: bytes, *remarks: Problem | None, name: str = "palace"
) -> None:
    if said := " ".join(device.t.problem(remark) for remark in remarks if remark):
        device.say(said)
    today = datetime.fromtimestamp(device.library.stamps.now())
    await device.save_file(f"{name}-{today:%Y-%m-%d}.{ending}", data)


class Backups:
    """The buttons under “Your data”, and the outcome of the latest restore."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._file = FileChoice(device, self._take)
        self.prepare = self._file.prepare
        self._outcome: str | None = None
        self._left_out: list[Session] = []
        self._asked_from: Layer | None = None
        self._latest: Fetch | None = None

    def render(self) -> list[ft.Control]:
        """The controls, one under another."""
        t = self._device.t
        return [
            button(t("Back up everything"), partial(back_up, self._device), "backup", "main"),
            *self.restoring(t("Restore from a backup")),
            button(t("Export scores as CSV"), partial(_export_scores, self._device), "export-csv"),
        ]

    def restoring(self, label: str) -> list[ft.Control]:
        """The button that takes a backup or a group's file, and what came of it."""
        t, parts = self._device.t, [self._file.button(label, self._choose, "restore")]
        if self._outcome:
            said: list[ft.Control] = [named("restored", text(self._outcome, 14), live=True)]
            if count := len(self._left_out):
                question = t.plural(
                    "{count} session in the file has been deleted here. Should it come back?",
                    "{count} sessions in the file have been deleted here. Should they come back?",
                    count,
                )
                said += [text(question, 14), button(t("Bring back"), self._bring_back, "bring-back")]
            parts.append(
                ft.Container(
                    stacked(said), bgcolor=theme.RAISED, border_radius=14, padding=12, key="restored"
                )
            )
        return parts

    def _choose(self) -> None:
        self._outcome, self._left_out, self._asked_from = None, [], self._device.navigator.stack[-1]

    async def _bring_back(self) -> None:
        sessions, self._left_out = self._left_out, []
        if sessions:
            self._outcome = _summary(self._device.t, await bring_back(self._device.library, sessions))

    def _take(self, size: int, fetch: Fetch) -> Awaitable[None]:
        self._latest, self._outcome = fetch, self._device.t("Restoring…")
        return self._restore(size, fetch)

    async def _restore(self, size: int, fetch: Fetch) -> None:
        device, t, outcome = self._device, self._device.t, None
        try:
            check_size(size)
            merged = await restore(device.library, await fetch())
            outcome, self._left_out = _summary(t, merged), merged.left_out
        except Problem as problem:
            outcome = t.problem(problem)
        except MemoryError:
            outcome = t("This device has too little memory for that backup.")
        finally:
            # An upload that was given up for another may end long after it.
            if fetch is self._latest:
                self._outcome = outcome
                if outcome and self._asked_from not in (None, *device.navigator.stack):
                    device.say(outcome)


def _summary(t: Translator, merged: Imported) -> str:
    words = t(
        "Restored. Sessions added: {added}. Brought up to date: {updated}. Already here: {unchanged}.",
        added=merged.added,
        updated=merged.updated,
        unchanged=merged.unchanged,
    )
    if merged.copies:
        words += " " + t("Changed in both places, so kept twice: {count}.", count=merged.copies)
    if merged.put_away:
        words += " " + t(
            "Deleted or moved on the other phone: {count}. History can bring them back.",
            count=merged.put_away,
        )
    return words
