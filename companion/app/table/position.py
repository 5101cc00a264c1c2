"""A round in play, as one device stands to it. It is only read."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.app.commands import Actor, Command, Enter
from companion.app.game import Game
from companion.app.permissions import permitted
from companion.app.table.last_tap import LastTap
from companion.referee import Agreed, Table
from companion.referee.entries import Laid
from companion.referee.fit import see_through
from companion.scores.replay import ReplayFrame, is_catch_up


@dataclass(frozen=True)
class Position:
    game: Game
    actor: Actor
    nameless: bool = False
    """The players are nobody in particular, so it is never asked whom a card has chosen."""

    @property
    def frame(self) -> ReplayFrame:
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
        if not (frame and frame.ruled) or isinstance(frame.entries[-1], Agreed):
            return None
        return LastTap.of(frame.ruled[0].before, Enter(frame.entries, back + 1))

    def with_earlier(self, last: LastTap) -> Iterator[LastTap]:
        """The tap together with the play before it, and with each further one down to the card to beat."""
        while True:
            # A rule that was noticed late has put the play before into this tap's own step.
            if (earlier := LastTap.of(last.start, Enter(last.lead, last.replacing, last.retells))).entries:
                yield (last := earlier._replace(entries=earlier.entries + last.entries))
            elif (step := self.last_tap(last.reach)) and not is_catch_up(step.entries):
                yield (last := last.after(earlier := step))
            else:
                return
            laid = earlier.laid
            if not (laid and all(see_through(last.before.rules, card) for card in laid.cards)):
                return

    def open_gift(self) -> LastTap | None:
        """The last play, if it gives the pile to a player who is yet to be named."""
        frame, table = self.game.latest_frame(), self.table
        if self.nameless or not (frame and frame.ruled) or table.over:
            return None
        _, entry, ruling = frame.ruled[-1]
        if ruling.gift != "chosen" or not isinstance(entry, Laid) or entry.to is not None:
            return None
        may_answer = self.actor.access.owner or entry.seat == self.own_seat
        return self.last_tap() if may_answer and table.still_in - table.is_in(entry.seat) > 1 else None
