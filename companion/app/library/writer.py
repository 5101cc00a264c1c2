"""Saving: the one ordered writer, and the writes that bring the disk up to what is in memory."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial

from companion.app.library.memory import Memory
from companion.app.session.game import Game
from companion.problems import Problem
from companion.scores.groups import Groups
from companion.storage.disk import Disk
from companion.storage.store import Store, Write

Job = Callable[[], Awaitable[None]]
RETRY_SECONDS = 1.0
_DRAWING_FIRST = 0.005
_log = logging.getLogger(__name__)


class Writer:
    """Runs jobs one at a time, in order. A failed one stays in line and is tried again."""

    def __init__(self, on_state: Callable[[], None]) -> None:
        self.failure: str | Problem | None = None
        """Why the latest write failed, until one succeeds."""
        self.turn = asyncio.Lock()
        """Nothing is written while someone else holds it."""
        self._on_state = on_state
        self.prepare: Job | None = None
        """Comes before each round of writes, and none is tried while it fails."""
        self._jobs: dict[str, Job] = {}
        self._task: asyncio.Task[None] | None = None

    def put(self, key: str, job: Job) -> None:
        """Write soon. A later job with the same key takes the place of one that is still waiting."""
        self._jobs[key] = job
        self._wake()

    async def flush(self) -> bool:
        """Try everything that waits, now. True acknowledges that all of it is on disk."""
        async with self.turn:
            failure = await self._try(self.prepare) if self.prepare else ""
            for key in [] if failure else list(self._jobs):
                job = self._jobs.pop(key)
                failed: str | Problem = "interrupted"
                try:
                    failed = await self._try(job)
                finally:
                    if failed:
                        self._jobs.setdefault(key, job)
                        # The writer's task may have ended meanwhile, as it saw nothing waiting.
                        self._wake()
                failure = failed or failure
        if str(failure) != str(self.failure or ""):
            self.failure = failure or None
            self._wake()
            self._on_state()
        return not failure

    async def drain(self) -> bool:
        """Flush until nothing waits, as a long job puts its next part in line. False on a failure."""
        while await self.flush():
            if not self._jobs:
                return True
        return False

    async def close(self) -> bool:
        """Try once more, and stop. False if something is still not on disk."""
        try:
            return await self.drain()
        finally:
            if self._task:
                async with self.turn:
                    self._task.cancel()
                with suppress(asyncio.CancelledError):
                    await self._task

    @staticmethod
    async def _try(job: Job) -> str | Problem:
        """Why the job failed, in words for a player, or nothing."""
        try:
            await job()
        except OSError as error:
            return error.strerror or str(error) or Problem("Something went wrong")
        except MemoryError:
            return Problem("This device has too little memory")
        except Exception:
            _log.exception("A save failed")
            return Problem("Something went wrong")
        return ""

    def _wake(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._keep_writing())

    async def _keep_writing(self) -> None:
        while self._jobs or self.failure:
            # The screens are drawn first, so that a tap never waits for the disk.
            await asyncio.sleep(_DRAWING_FIRST)
            if not await self.flush():
                await asyncio.sleep(RETRY_SECONDS)


class Saver(Writer):
    """The writer of one data folder. `write`, `write_groups` and `remove_files` are for use in its jobs."""

    def __init__(self, store: Store, disk: Disk, memory: Memory, on_state: Callable[[], None]) -> None:
        super().__init__(on_state)
        self._store, self._disk, self._memory = store, disk, memory

    def save_game(self, game: Game) -> None:
        async def write_session() -> None:
            # The game is looked at when its turn comes, as it may have been replaced or deleted by then.
            if self._memory.games.get(game.session.id) is game:
                await self.write(self._store.placing([(game.session, game.standings.over)]))

        self.put(game.session.id, write_session)

    async def mend(self) -> None:
        """Repair the damaged files that reading has met."""
        if writes := self._store.mending():
            self.put("the repairs", partial(self.write, writes))
            await self.flush()

    async def write(self, writes: Iterable[Write]) -> None:
        for write in writes:
            await self._disk.run(write.job, archive=write.archive)

    async def write_groups(self, groups: Groups) -> None:
        # A register from a newer release is left alone; sessions carry their own names.
        if self._store.register_is_writable:
            await self._disk.run(partial(self._store.write_register, groups))

    async def remove_files(self, ids: Iterable[str]) -> None:
        # One of them may have been brought back while this waited for the disk.
        await self.write(self._store.deleting(*(id for id in ids if id in self._memory.deleted)))
