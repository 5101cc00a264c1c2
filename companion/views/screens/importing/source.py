"""Where an import begins: a pasted table or a file. The latest import is undone from here too."""

from collections.abc import Awaitable
from functools import partial

import flet as ft

from companion.app.importing.apply import undo_import
from companion.app.importing.choices import check_sheet_size
from companion.problems import Problem
from companion.storage.backup import is_meant_as_backup
from companion.views.runtime.device import Device
from companion.views.runtime.form import Form
from companion.views.runtime.screen import Screen
from companion.views.screens.dialogs import Confirm
from companion.views.screens.file_choice import Fetch, FileChoice
from companion.views.screens.importing.preview import ImportPreview
from companion.views.widgets import theme
from companion.views.widgets.basics import named, note, text
from companion.views.widgets.buttons import button, tile
from companion.views.widgets.field import Draft


class ImportScores(Screen):
    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._file, self._pasted = FileChoice(device, self._take), Draft()
        self._can_undo = self._waiting = False
        self._outcome = ""
        self.form = Form(device, ("pasted-table",), {"table": self._pasted})

    async def load(self) -> None:
        self.reconnected()
        library = self.device.library
        self._can_undo = await library.disk.read(library.store.last_import.read) is not None

    def reconnected(self) -> None:
        self._file.prepare()

    def _take(self, size: int, fetch: Fetch) -> Awaitable[None]:
        check_sheet_size(size)
        self._waiting = True
        return self._open_file(fetch)

    async def _open_file(self, fetch: Fetch) -> None:
        try:
            data = await fetch()
        finally:
            self._waiting = False
        if is_meant_as_backup(data):
            raise Problem("This is no table of scores. A backup or a group’s file is opened from Settings.")
        self._preview(data)

    def _read_pasted(self) -> None:
        if not self._pasted.value.strip():
            raise Problem("Paste a table first, or choose a file.")
        self._preview(self._pasted.value)

    def _preview(self, source: bytes | str) -> None:
        if self is self.device.navigator.stack[-1]:
            self.device.open(ImportPreview(self.device, source, self._imported))

    def _imported(self, outcome: str) -> None:
        self._outcome, self._can_undo = outcome, True
        self._pasted.reset()
        self.form.saved()

    def _ask_to_undo(self) -> None:
        t = self.t
        detail = t("The sessions and players that it added are removed, and what it corrected is put back.")
        self.device.open(Confirm(self.device, t("Undo the last import?"), detail, t("Undo"), self._undo))

    async def _undo(self) -> None:
        await undo_import(self.device.library)
        self._outcome, self._can_undo = self.t("The import is undone."), False

    def render(self) -> ft.Control:
        t = self.t
        about = t(
            "From a spreadsheet with a row for each session or each round, or with everyone’s totals. "
            "You see it all before anything is stored."
        )
        said = t("Loading…") if self._waiting else self._outcome
        undo = tile(t("Undo the last import"), self._ask_to_undo, "undo-import", leading=ft.Icons.UNDO)
        body = [
            named("imported", text(said, 16, font=theme.STRONG), live=True) if said else note(about),
            self._file.button(
                t("Choose a file (CSV, TSV or xlsx)"), partial(setattr, self, "_outcome", ""), "choose-file"
            ),
            self._pasted.field(t("Or paste the table here"), None, "pasted-table", lines=5),
            *[undo] * self._can_undo,
        ]
        return self.frame(
            t("Import scores"), body, [button(t("Read the table"), self._read_pasted, "next", "main")]
        )
