"""Which of a session's screens a device is shown."""

from typing import Literal

from companion.app.game import Game
from companion.views.runtime.device import Device

Stage = Literal["nothing", "seats", "deal", "table", "scores", "finale"]
Wanted = Literal["deal", "scores"]


def takes_part(device: Device, game: Game) -> bool:
    """False for a watcher."""
    return device.access.owner or device.actor(game).player in game.standings.playing


def tapped_in(device: Device, game: Game) -> tuple[str, ...] | None:
    """Who has been tapped for the next round. None unless this device has begun to keep it by hand."""
    kept = device.settings.tapped
    return kept[2] if kept and kept[:2] == (game.session.id, len(game.standings.rounds)) else None


def stage_of(device: Device, game: Game, wanted: Wanted | None) -> Stage:
    """`wanted` is the device's own choice, which counts only between rounds."""
    id, seat = game.session.id, device.settings.seat
    if device.library.games.get(id) is not game:
        return "nothing"
    if not device.access.owner and not (seat and seat[0] == id):
        return "seats"
    if game.table:
        return "table"
    if game.standings.over:
        return "finale"
    if not takes_part(device, game):
        return "scores"
    is_tapping = tapped_in(device, game) is not None
    on_the_scoreboard = game.standings.rounds or game.standings.opening.scores_only or is_tapping
    return wanted or ("scores" if on_the_scoreboard else "deal")
