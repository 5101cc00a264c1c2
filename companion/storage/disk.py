"""How a host gets file work done without holding up a tap."""

import asyncio
import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Protocol, TypeVar

T = TypeVar("T")


class Disk(Protocol):
    async def run(self, job: Callable[[], T], *, archive: bool = False) -> T:
        """Do a job, and return once what it wrote will last. Raises OSError.

        `archive` says that the job may also touch the folder of finished sessions.
        """

    async def read(self, job: Callable[[], T], *, archive: bool = False) -> T:
        """Do a job that writes nothing. It waits for no other job, and works on a full disk."""


class LocalDisk:
    """A real file system, where a write lasts as soon as it returns."""

    async def run(self, job: Callable[[], T], *, archive: bool = False) -> T:
        work = asyncio.get_running_loop().run_in_executor(None, job)
        try:
            return await asyncio.shield(work)
        except asyncio.CancelledError:
            # A thread cannot be stopped, and the next job must not start beside it.
            while not work.done():
                with suppress(asyncio.CancelledError):
                    await asyncio.wait([work])
            raise

    async def read(self, job: Callable[[], T], *, archive: bool = False) -> T:
        return await asyncio.to_thread(job)


class DirectDisk:
    """A real file system, for a command that has nobody to keep waiting."""

    async def run(self, job: Callable[[], T], *, archive: bool = False) -> T:
        await asyncio.sleep(0)  # Lets Ctrl+C in.
        return job()

    read = run


@contextmanager
def collector_paused() -> Iterator[None]:
    """Reading many sessions makes little garbage, yet searching for it would take half the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
