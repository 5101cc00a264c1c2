"""The offline app's messages to and from its page, whose end is in web_build/templates/start.js."""

import asyncio
import json
from collections import deque
from typing import Any

import js
from pyodide.ffi import create_proxy, to_js


class PageLine:
    """By the worker's own messages: a BroadcastChannel would reach other tabs too."""

    def __init__(self) -> None:
        self.inbox: asyncio.Queue[list[Any]] = asyncio.Queue()
        """Each message is its subject and its facts."""
        self.in_pocket: str = js.inPocket
        self._keeping: deque[asyncio.Future[bool]] = deque()
        js.hearPage = create_proxy(self._hear)

    def tell(self, subject: str, facts: str = "") -> None:
        js.postMessage(to_js([subject, facts]))

    async def keep(self, text: str) -> bool:
        """The `Pocket` of browser_disk.py."""
        answer: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._keeping.append(answer)
        self.tell("keep", text)
        return await asyncio.shield(answer)

    def _hear(self, message: str) -> None:
        subject, facts = json.loads(message)
        if subject == "kept":
            self._keeping.popleft().set_result(facts)
        else:
            self.inbox.put_nowait([subject, facts])
