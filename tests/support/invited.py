"""A server's real keys and invitations, for headless phones."""

from companion.app.host import Host
from companion.hosts.address import Address
from companion.hosts.invitations import ServedInvitations, guest_access
from companion.storage.keys import Keys
from tests.support.headless import Headless


class Invited:
    def __init__(self, library):
        self.library, self.keys = library, Keys(library.store.root)
        with Address("127.0.0.1", 0, lan=True) as address:
            self.host = Host(invitations=ServedInvitations(self.keys, address, library.changed))

    async def guest(self, *taps, session="game", stored=None):
        """A phone that scans the session's code. `stored` is what it has kept from before."""
        self.keys.invite(session)
        phone, access = Headless(), guest_access(self.keys, self.keys.invitations[session])
        phone.stored = stored or {}
        await phone.open(self.library, access=access, host=self.host)
        await phone.tap(*taps)
        return phone
