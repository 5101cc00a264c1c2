"""One device's hand on a game. It keeps the half-made entry and the latest news, and nothing else."""

from collections.abc import Callable

from companion.app.commands import Actor, Command, Enter
from companion.app.game import Game, Outcome, Refused
from companion.app.table.intents import Intent, Pending
from companion.app.table.interpret import interpret
from companion.app.table.last_tap import LastTap
from companion.app.table.position import Position
from companion.scores.replay import Change


class Clerk:
    def __init__(self, game: Game, actor: Callable[[], Actor], nameless: bool = False) -> None:
        self.game = game
        self._actor, self._nameless = actor, nameless
        self.pending = Pending()
        self.news: Outcome | None = None

    @property
    def at(self) -> Position:
        return Position(self.game, self._actor(), self._nameless)

    @property
    def own_seat(self) -> int | None:
        return self.at.own_seat

    def may(self, command: Command) -> bool:
        return self.at.may(command)

    def read(self, intent: Intent) -> Command | None:
        """Take in a tap, and give the command that it completes."""
        self.pending, command = interpret(self.pending, intent, self.at)
        return command

    def take(self, intent: Intent) -> Outcome | None:
        command = self.read(intent)
        return self.submit(command) if command else None

    def submit(self, command: Command) -> Outcome:
        self.pending = Pending()
        self.news = self.game.submit(self._actor(), command)
        if isinstance(self.news, Refused) and isinstance(command, Enter):
            before = self.game.frames[-1 - command.replacing].table
            self.pending = Pending(refused=LastTap(before, command.entries, command.replacing))
        return self.news

    def heard(self, change: Change) -> None:
        """Another device has changed the game, so a half-made entry no longer fits it."""
        self.pending, self.news = Pending(), change

    def forget(self) -> None:
        self.pending, self.news = Pending(), None
