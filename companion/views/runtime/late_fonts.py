"""Fetches the fonts of other scripts for one browser, when its screen first shows them."""

import asyncio
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

import flet as ft

from companion.views.runtime.background import Background
from companion.views.runtime.workarounds import load_font, texts_on
from companion.views.widgets.basics import unspoken
from companion.views.widgets.fonts import LATE_FONTS, PROBE, STAND_IN, late_fonts_for

FIRST_WAIT, LONGEST_WAIT = 10.0, 60.0


class LateFonts:
    """Made anew for each connection. `overdue` is called once, if a font does not come in good time."""

    def __init__(self, page: ft.Page, background: Background, overdue: Callable[[], None]) -> None:
        self._page, self._background = page, background
        self._overdue: Callable[[], None] | None = overdue
        self._asked: set[str] = set()
        self.arrived: frozenset[str] = frozenset()

    def fetch_for_screen(self) -> None:
        self.fetch_for(*texts_on(self._page))

    def fetch_for(self, *texts: str) -> None:
        needed = {family for text in texts if not text.isascii() for family in late_fonts_for(text)}
        # The client fetches them one by one, so the large ones come last.
        for family in LATE_FONTS if self._page.web else ():
            if family in needed and family not in self._asked:
                self._asked.add(family)
                self._background.spawn(self._fetch(family))

    async def _fetch(self, family: str) -> None:
        """Until it has come: a phone with no signal may get one."""
        self._background.redraw()
        for tried in count():
            load_font(self._page, family, LATE_FONTS[family], tried)
            await asyncio.sleep(min(FIRST_WAIT * (1 + tried), LONGEST_WAIT))
            if family in self.arrived:
                return
            if overdue := self._overdue:
                self._overdue = None
                overdue()

    def probes(self) -> list[ft.Control]:
        """Python is not told when a font has come, so an unseen character in it is measured."""
        return [self._probe(family) for family in sorted(self._asked - self.arrived)]

    def _probe(self, family: str) -> ft.Control:
        mark = ft.Text(
            PROBE, color=ft.Colors.TRANSPARENT, font_family=family, font_family_fallback=[STAND_IN]
        )
        measured = ft.Container(unspoken(mark), on_size_change=partial(self._measured, family))
        return ft.Container(ft.TransparentPointer(measured), key=f"font-{family}", left=0, top=0)

    def _measured(self, family: str, event: Any) -> None:
        if event.width > 1:
            self.arrived |= {family}
            self._background.redraw()
