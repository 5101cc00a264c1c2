"""One device in one session: which screen it is shown, and what all of those screens share."""

from collections.abc import Callable
from typing import Concatenate, Literal, ParamSpec

from companion.app.session.commands import Command, Enter, Undo
from companion.app.session.game import Game, Stale
from companion.app.session.permissions import Actor
from companion.app.session.scoreboard import ScoreEntry
from companion.app.session.seating import changing_seat
from companion.app.table.clerk import Clerk
from companion.app.table.last_tap import agreeing
from companion.problems import Problem
from companion.referee import Agreed, Rules
from companion.referee.amending import changes_between
from companion.scores import Deal, DealerChoice, Description, Score, Seating, Step
from companion.scores.register import Register
from companion.scores.replay import Change
from companion.scores.rule_changes import with_change
from companion.views.runtime.device import Device
from companion.views.runtime.navigator import Layer
from companion.wording.session.steps import SessionWords

Stage = Literal["nothing", "seats", "deal", "table", "scores", "finale"]
Wanted = Literal["deal", "scores"]
P = ParamSpec("P")
_A_WHILE = 30 * 60


class Visit:
    """`wanted` is the device's own choice of screen, which counts only between rounds."""

    def __init__(self, device: Device, game: Game) -> None:
        self.device, self.game = device, game
        self.clerk = Clerk(game, self.actor)
        self.entry = ScoreEntry(game)
        self._seen, self._asking_what_was_seen = game.session.revision, False
        self.wanted: Wanted | None = None
        self._seen_in_play = not game.standings.over
        self._adopted: list[Step] = []

    def actor(self) -> Actor:
        return self.device.role.actor(self.game, self._seen)

    @property
    def just_played(self) -> bool:
        """Whether the session was in play during this visit, and has changed in the last while."""
        age = self.device.library.stamps.now() - self.game.session.changed_at
        return self._seen_in_play and age < _A_WHILE

    @property
    def stage(self) -> Stage:
        if self.device.library.games.get(self.game.session.id) is not self.game:
            return "nothing"
        if self.device.role.must_choose_a_seat:
            return "seats"
        if self.game.table:
            return "table"
        if self.game.standings.over:
            return "finale"
        if not self.takes_part:
            return "scores"
        return self.wanted or ("scores" if self.has_a_scoreboard else "deal")

    @property
    def has_a_scoreboard(self) -> bool:
        """False before the first round, unless that is being scored by hand."""
        standings = self.game.standings
        return bool(standings.rounds) or standings.opening.scores_only or self.entry.has_begun

    @property
    def has_a_banner(self) -> bool:
        return self.game.table is not None and not self.game.table.over

    @property
    def takes_part(self) -> bool:
        return self.device.role.takes_part(self.game)

    @property
    def words(self) -> SessionWords:
        return self.game.words(self.device.t, self.register)

    @property
    def register(self) -> Register:
        return self.device.library.register_of(self.game.session)

    def show_its_group(self) -> None:
        """What the owner does here is done in the session's group, whichever another tab has turned to."""
        library = self.device.library
        if self.device.role.is_host:
            library.show_group(library.groups.group_of(self.game.session.origin))

    def open(self, part: Callable[Concatenate["Visit", P], Layer], *args: P.args, **kwargs: P.kwargs) -> None:
        self.show_its_group()
        self.device.open(part(self, *args, **kwargs))

    def want(self, stage: Wanted | None) -> None:
        self.wanted = stage

    def may(self, command: Command) -> bool:
        return self.clerk.at.may(command)

    def submit(self, command: Command) -> None:
        """Give a command. If another phone was first and there is no banner to say so, it raises Problem."""
        outcome = self.clerk.submit(command)
        if isinstance(outcome, Change):
            self._follow(outcome)
        elif isinstance(outcome, Stale) and not self.has_a_banner:
            raise Problem("Not entered: another phone was first.")

    def tapped_too_late(self) -> None:
        """A tap came for a key that has gone. If another phone's change took it away, that is said."""
        if self.clerk.is_overtaken():
            if not self.has_a_banner:
                self.device.say(self.device.t("Not entered: another phone was first."))
            self.device.redraw()

    def ask_what_was_seen(self) -> None:
        """After drawing another phone's change, ask the device a question.

        A tap does not say which screen it was made on, but the socket keeps order. So the taps that arrive
        before the answer were made on the old screen, and do not count.
        """
        if not self._asking_what_was_seen and self.game.missed_by(self.actor()):
            self._asking_what_was_seen = True
            self.device.spawn(self._await_answer(self.game.session.revision))

    async def _await_answer(self, revision: int) -> None:
        await self.device.services.round_trip()
        self._seen, self._asking_what_was_seen = revision, False
        self.ask_what_was_seen()

    def reconnected(self) -> None:
        """The question went with the old connection, and what was announced meanwhile is old news."""
        self._asking_what_was_seen = False
        self.clerk.forget()

    def heard(self, change: Change) -> None:
        """Another device has changed the game."""
        self.clerk.heard(change)
        self._follow(change)

    def adopt(self, before: Rules, after: Rules) -> None:
        """Play on with a change that Quick ruling has made. A guest can propose it during a round."""
        game, table, now = self.game, self.game.table, self.game.standings.rules
        role = self.device.role
        wanted = with_change(role.proposed(game) or now, before, after)
        changes = changes_between(now, wanted)
        if game.session.done[-1] in self._adopted and game.foresee(Undo()).rules == wanted:
            self.submit(Undo())
        elif role.proposed(game) and not changes:
            role.withdraw_proposal(game)
        elif changes and not game.standings.over and (role.is_host or (table and self.takes_part)):
            self.clerk.agree(changes, Enter(agreeing(table, changes) if table else (Agreed(changes),)))
            if game.standings.rules != now:
                self._adopted.append(game.session.done[-1])

    def change_seat(self, player: str, **changes: object) -> None:
        self.submit(changing_seat(self.game.standings, player, **changes))

    def _follow(self, change: Change) -> None:
        self._seen_in_play |= not self.game.standings.over
        if isinstance(change.step, Score | Deal):
            self.entry.clear()
        if isinstance(change.step, DealerChoice | Description | Seating):
            return
        if change.frame is None and (self.game.table or self.game.standings.rounds):
            self.wanted = None
