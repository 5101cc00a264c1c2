"""What differs from one host to another, as the screens see it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Protocol


class Installation(Protocol):
    """The offline app's standing with its browser."""

    ready_offline: bool
    update_waiting: bool
    persistent: bool | None
    """Whether the browser has promised to keep the data. None until it has answered."""

    def apply_update(self) -> None:
        """Switch to the waiting build, which reloads the page."""

    def watch(self, changed: Callable[[], None]) -> None:
        """Call `changed` whenever one of the facts above does."""


class Invitations(Protocol):
    """A server's invitations, at most one to a session."""

    reaches_phones: bool
    """False when the server listens on this computer alone."""

    def link(self, session: str) -> str | None:
        """The address that admits guests to a session, if there is an invitation."""

    async def invite(self, session: str) -> None:
        """Make an invitation, unless there is one. Raises OSError."""

    async def withdraw(self, session: str) -> None:
        """Shut the session's guests out at once. Raises OSError."""


@dataclass(frozen=True)
class Host:
    installation: Installation | None = None
    invitations: Invitations | None = None
    expect_upload: Callable[[], tuple[str, Awaitable[bytes]]] | None = None
    """Gives a one-time address to PUT a picked file to, and the file once it has come.

    Without it, a picked file's bytes come with the picker's answer.
    """
