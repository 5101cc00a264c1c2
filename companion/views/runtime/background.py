"""One connection's work between taps, and calls to the device, which may fail or never be answered."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import copy_context
from typing import Any, TypeVar

import flet as ft

T = TypeVar("T")
_PATIENCE = 5.0
_log = logging.getLogger(__name__)


async def attempt(
    call: Callable[[], Awaitable[T]], patience: float | None = _PATIENCE
) -> tuple[bool, T | None]:
    """Whether a call to the device worked, and its answer. Without `patience` it waits out a stall."""
    try:
        return True, await asyncio.wait_for(call(), patience)
    except Exception as error:
        _log.debug("The device did not answer: %r", error)
        return False, None


lasting_tasks: set[asyncio.Task[object]] = set()
"""What taps have started, and must finish even if their device has gone."""


class Background:
    def __init__(self) -> None:
        self.redraws = ft.Observable()
        self._tasks: set[asyncio.Task[object]] = set()

    def connect(self) -> None:
        """Called in the page's context, which is kept so that another phone's tap can redraw this one."""
        self._context = copy_context()

    def disconnect(self) -> None:
        for task in self._tasks:
            task.cancel()

    def redraw(self) -> None:
        self._context.copy().run(self.redraws.notify)

    def spawn(self, work: Coroutine[Any, Any, object], *, lasting: bool = False) -> None:
        """Run until the connection ends, or beyond it if `lasting`."""
        task = asyncio.create_task(work, context=self._context.copy())
        tasks = lasting_tasks if lasting else self._tasks
        tasks.add(task)
        task.add_done_callback(tasks.discard)
