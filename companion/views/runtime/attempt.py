"""A call to the device, which may fail or never be answered."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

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
