"""The way from a finished session into its rematch, for the host and the guests."""

from collections.abc import Awaitable

from companion.app.game import Game
from companion.views.runtime.device import Device
from companion.views.runtime.navigator import session_route


def follow_rematch(device: Device, old: Game, new: Game) -> Awaitable[None] | None:
    """Take the host to the new session. The invitation moves there, and its guests go with it."""
    device.navigator.go(session_route(new.session.id))
    invitations = device.host.invitations
    return invitations.move(old.session.id, new.session.id) if invitations else None
