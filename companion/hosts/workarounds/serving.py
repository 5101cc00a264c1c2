"""Running Flet's sessions under a server of our own."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from flet_web.fastapi import app_manager


@asynccontextmanager
async def flet_sessions() -> AsyncIterator[None]:
    """Flet starts its session manager only inside its own FastAPI app. Without it, no session expires."""
    await app_manager.start()
    try:
        yield
    finally:
        await app_manager.shutdown()


def new_event_loop() -> asyncio.AbstractEventLoop:
    """Windows' default loop stops listening after one failed accept (python/cpython 93821)."""
    return asyncio.SelectorEventLoop() if sys.platform == "win32" else asyncio.new_event_loop()
