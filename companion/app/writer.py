"""The one ordered writer. A failed write stays in line and is tried again."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

Job = Callable[[], Awaitable[None]]
RETRY_SECONDS = 1.0
_DRAWING_FIRST = 0.005
_log = logging.getLogger(__name__)


class Writer:
    def __init__(self, on_state: Callable[[], None]) -> None:
        self.failure: str | None = None
        """Why the latest write failed, until one succeeds."""
        self.turn = asyncio.Lock()
        """Held for any work on the store, so that reads and writes never overlap."""
        self._on_state = on_state
        self._jobs: dict[str, Job] = {}
        self._task: asyncio.Task[None] | None = None

    def put(self, key: str, job: Job) -> None:
        """Write soon. A later job with the same key takes the place of one that is still waiting."""
        self._jobs[key] = job
        self._wake()

    async def flush(self) -> bool:
        """Try everything that waits, now. True acknowledges that all of it is on disk."""
        async with self.turn:
            failure = None
            for key in list(self._jobs):
                job = self._jobs.pop(key)
                try:
                    await job()
                except BaseException as error:
                    self._jobs.setdefault(key, job)
                    # The writer's task may have ended meanwhile, as it saw nothing waiting.
                    self._wake()
                    if not isinstance(error, Exception):
                        raise
                    if not isinstance(error, OSError):
                        _log.exception("A save failed")
                    failure = getattr(error, "strerror", None) or str(error)
        if failure != self.failure:
            self.failure = failure
            self._on_state()
        return failure is None

    async def close(self) -> None:
        await self.flush()
        if self._task:
            async with self.turn:
                self._task.cancel()
            with suppress(asyncio.CancelledError):
                await self._task

    def _wake(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._keep_writing())

    async def _keep_writing(self) -> None:
        while self._jobs:
            # The screens are drawn first, so that a tap never waits for the disk.
            await asyncio.sleep(_DRAWING_FIRST)
            if not await self.flush():
                await asyncio.sleep(RETRY_SECONDS)
