"""A round in play, as one device stands to it. It is only read."""

from dataclasses import dataclass

from companion.app.commands import Actor, Command
from companion.app.game import Game
from companion.app.permissions import permitted
from companion.app.table.last_tap import LastTap
from companion.referee import Table
from companion.scores.replay import Frame


@dataclass(frozen=True)
class Position:
    game: Game
    actor: Actor
    nameless: bool = False
    """The players are nobody in particular, so it is never asked whom a card has chosen."""

    @property
    def frame(self) -> Frame:
        return self.game.frames[-1]

    @property
    def table(self) -> Table:
        return self.frame.table

    @property
    def up(self) -> int | None:
        """Whose card is waited for. None while nobody has the turn."""
        table = self.table
        return table.after(table.chooser) if self.nameless and table.chooser is not None else table.turn

    @property
    def own_seat(self) -> int | None:
        """A seated guest's taps are that player's."""
        player, round = self.actor.player, self.game.standings.in_play
        return round.players.index(player) if round and player in round.players else None

    @property
    def plays(self) -> bool:
        """False for a watcher."""
        return self.actor.access.owner or self.own_seat is not None

    def may(self, command: Command) -> bool:
        return permitted(self.actor, command, self.game.session, self.game.standings)

    def last_tap(self, back: int = 0) -> LastTap | None:
        """The last step, or the one `back` before it, if it can still be rewritten."""
        frame = self.game.latest_frame(back)
        return LastTap(frame.ruled[0].before, frame.entries, back + 1) if frame and frame.ruled else None
