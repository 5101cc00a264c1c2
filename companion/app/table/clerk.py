"""Turns one phone's taps into commands, and remembers a move that is half entered."""

from collections.abc import Callable

from companion.app.session.commands import Command, Enter, Undo
from companion.app.session.game import Game, Outcome, Refused, Stale
from companion.app.session.permissions import Actor
from companion.app.table.intents import Chip, Intent
from companion.app.table.interpret import interpret
from companion.app.table.last_tap import LastTap
from companion.app.table.pending import Idle, JustRefused, Pending, Position
from companion.referee.amending import RuleChange
from companion.scores.replay import Change
from companion.scores.steps import moves_in


class Clerk:
    """`pending` is the move so far, and `news` what came of the latest command, on any phone."""

    def __init__(self, game: Game, actor: Callable[[], Actor], nameless: bool = False) -> None:
        self.game = game
        self._actor, self._nameless = actor, nameless
        self.pending: Pending = Idle()
        self.news: Outcome | None = None

    @property
    def at(self) -> Position:
        return Position(self.game, self._actor(), self._nameless)

    def is_overtaken(self) -> bool:
        """Whether this phone has yet to show another's change. Its tap is then dropped, with that news."""
        if first := self.game.missed_by(self._actor()):
            self.pending, self.news = Idle(), Stale(first)
        return first is not None

    def read(self, intent: Intent) -> Command | None:
        """Take in a tap, and give the command that it completes."""
        if self.is_overtaken():
            return None
        if intent == Chip("decline"):
            self.game.decline(self._actor())
        self.pending, command = interpret(self.pending, intent, self.at)
        return command

    def take(self, intent: Intent) -> Outcome | None:
        command = self.read(intent)
        return self.submit(command) if command else None

    def submit(self, command: Command) -> Outcome:
        self.pending = Idle()
        self.news = self.game.submit(self._actor(), command)
        if isinstance(self.news, Refused) and isinstance(command, Enter):
            start = self.game.frames[-1 - command.replacing - command.retells].table
            self.pending = self._after_refusing(LastTap.of(start, command))
        return self.news

    def _after_refusing(self, tap: LastTap) -> Pending:
        """A set or a run begins as one card that stood. When the whole is refused, that card goes too."""
        step = moves_in(self.game.session.done[-1])
        if tap.reach != 1 or not tap.replacing or not tap.entries or (step and step.retells and not tap.lead):
            return JustRefused(tap) if tap.entries else Idle()
        self.game.submit(self._actor(), tap.enter() if tap.lead else Undo())
        return JustRefused(LastTap.of(tap.before, Enter(tap.entries)), withdrawn=not tap.lead)

    def agree(self, changes: tuple[RuleChange, ...], command: Enter) -> None:
        """Agree a rule with a command that holds it. A guest puts it to the host."""
        actor = self._actor()
        if actor.is_host:
            self.submit(command)
        else:
            self.game.propose(actor, changes, command)
            self.forget()

    def heard(self, change: Change) -> None:
        """Another device has changed the game, so a half-made entry no longer fits it."""
        self.pending, self.news = Idle(), change

    def forget(self) -> None:
        self.pending, self.news = Idle(), None
