"""The server's invitations, as the screens use them."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256

from companion.app.session.permissions import Access
from companion.hosts.address import Address
from companion.storage.keys import Keys


def guest_access(keys: Keys, key: str) -> Access | None:
    """What a key lets a guest reach. None if it is no invitation's."""
    session = keys.session_opened_by(key)
    if session is None:
        return None

    async def save_seats() -> None:
        # A full disk must not keep a guest from sitting down. The mark then lasts until a restart.
        with suppress(OSError):
            await asyncio.to_thread(keys.save_again)

    return Access(
        guest_of=session,
        holds=lambda: key in keys.invitations.values(),
        invitation=sha256(key.encode()).hexdigest()[:16],
        leads_to=lambda: keys.session_opened_by(key),
        seats=keys.seats(key),
        save_seats=save_seats,
    )


class ServedInvitations:
    """The `Invitations` of app/host.py, on a server's keys."""

    def __init__(self, keys: Keys, address: Address, changed: Callable[[], None]) -> None:
        self._keys = keys
        self._address = address
        self._changed = changed

    @property
    def reaches_phones(self) -> bool:
        return self._address.is_on_a_network()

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
