"""The app as a package made by `flet build`, with its files in the folder that the phone gives it."""

import asyncio
import os
import sys
from pathlib import Path

import flet as ft

from companion.app.host import Host
from companion.app.library.library import Library
from companion.app.library.opening import load_library
from companion.app.session.permissions import OWNER
from companion.paths import ASSETS
from companion.storage.disk import LocalDisk
from companion.storage.store import Store
from companion.views.attach import attach
from companion.views.widgets.fonts import FONTS


def run() -> None:
    folder = os.environ.get("FLET_APP_STORAGE_DATA")
    if not folder:
        sys.exit(
            "FLET_APP_STORAGE_DATA is not set. This entry is for `flet build`; on a computer, run `palace`."
        )
    opening: asyncio.Task[Library] | None = None

    async def main(page: ft.Page) -> None:
        nonlocal opening
        # Android may make a new page in a process that lives on, and a store has one owner.
        opening = opening or asyncio.create_task(load_library(Store(Path(folder, "palace")), LocalDisk()))
        # A web page has them from its list of fonts, and would load them twice.
        page.fonts = dict(FONTS)
        await attach(page, await opening, Host(), lambda: OWNER)

    ft.run(main, assets_dir=str(ASSETS))
