"""The server's invitations, as the screens use them."""

import asyncio
from collections.abc import Callable

from companion.hosts.address import Address
from companion.storage.keys import Keys


class ServedInvitations:
    def __init__(self, keys: Keys, address: Address, changed: Callable[[], None]) -> None:
        self.reaches_phones = address.reaches_phones
        self._keys = keys
        self._address = address
        self._changed = changed

    def link(self, session: str) -> str | None:
        if key := self._keys.invitations.get(session):
            return next(iter(self._address.for_phones(key)), self._address.here(key))
        return None

    async def invite(self, session: str) -> None:
        await asyncio.to_thread(self._keys.invite, session)
        self._changed()

    async def withdraw(self, session: str) -> None:
        await asyncio.to_thread(self._keys.withdraw, session)
        self._changed()

    async def move(self, old: str, new: str) -> None:
        await asyncio.to_thread(self._keys.move, old, new)
        self._changed()
