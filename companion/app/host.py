"""What differs from one host to another, as the screens see it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal, Protocol


@dataclass(frozen=True)
class InstallState:
    """How the offline app stands with its browser. The defaults hold until the page has reported."""

    address: str = ""
    """Where a friend can get the app."""
    offline: Literal["unknown", "saved", "unsaved", "impossible"] = "unknown"
    """Whether all of the app's own files are on the device."""
    update_waiting: bool = False
    persistent: bool | None = None
    """Whether the browser has promised to keep the data. None until it has answered."""
    install_by: Literal["prompt", "menu", "iphone"] | None = None
    """The way from this tab to the home screen. None once the app is there."""

    @property
    def games_at_risk(self) -> bool:
        """Whether the browser may delete the games unasked. An iPhone's tab may, whatever it has promised."""
        return self.persistent is False or self.install_by == "iphone"


class Installation(Protocol):
    """The offline app's dealings with its browser."""

    state: InstallState

    def install(self) -> None:
        """Have the browser ask whether to put the app on the home screen."""

    def save_for_offline(self) -> None:
        """Try at once to fetch the files that the device lacks."""

    def apply_update(self) -> None:
        """Switch to the waiting build, which reloads the page."""

    def watch(self, changed: Callable[[], None]) -> None:
        """Call `changed` whenever the state does."""


class Invitations(Protocol):
    """A server's invitations, at most one to a session."""

    @property
    def reaches_phones(self) -> bool:
        """False when the server listens on this computer alone."""

    def link(self, session: str) -> str | None:
        """The address that admits guests to a session, if there is an invitation."""

    async def invite(self, session: str) -> None:
        """Make an invitation, unless there is one. Raises OSError."""

    async def move(self, old: str, new: str) -> None:
        """Take a session's invitation, and so its guests, to another session. Raises OSError."""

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
    offer_file: Callable[[bytes], Awaitable[str]] | None = None
    """Gives an address from which the page can fetch a file, once, to save it.

    Without it, the bytes go to the device's file picker.
    """
