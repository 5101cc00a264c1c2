"""One device in one session: what all of that session's screens share."""

from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec

from companion.app.clerk import Clerk
from companion.app.commands import Agree, Command, Enter
from companion.app.game import Game, Stale
from companion.app.seating import changing_seat
from companion.problems import Problem
from companion.referee import Agreed, Rules
from companion.referee.amending import changes_between
from companion.scores import Deal, DealerChoice, Description, Score
from companion.scores.register import Register
from companion.scores.replay import Change
from companion.views.runtime.device import Device
from companion.views.runtime.layer import Layer
from companion.views.screens.session.stage import Stage, Wanted, stage_of, takes_part
from companion.wording.session import SessionWords

P = ParamSpec("P")
_A_WHILE = 30 * 60


class Visit:
    def __init__(self, device: Device, game: Game) -> None:
        self.device, self.game = device, game
        self.clerk = Clerk(game, partial(device.actor, game))
        self.from_afar = False
        """In the middle: the last of the keys at the ends was tapped at the far one."""
        self._wanted: Wanted | None = None
        self._seen_in_play = not game.standings.over

    @property
    def just_played(self) -> bool:
        """Whether the session was in play during this visit, and has changed in the last while."""
        age = self.device.library.stamps.now() - self.game.session.changed_at
        return self._seen_in_play and age < _A_WHILE

    @property
    def stage(self) -> Stage:
        return stage_of(self.device, self.game, self._wanted)

    @property
    def takes_part(self) -> bool:
        return takes_part(self.device, self.game)

    @property
    def words(self) -> SessionWords:
        return self.game.words(self.device.t, self.register)

    @property
    def register(self) -> Register:
        return self.device.library.register_of(self.game.session)

    def show_its_group(self) -> None:
        """What the owner does here is done in the session's group, whichever another tab has turned to."""
        library = self.device.library
        if self.device.access.owner:
            library.show_group(library.groups.group_of(self.game.session.origin))

    def open(self, part: Callable[Concatenate["Visit", P], Layer], *args: P.args, **kwargs: P.kwargs) -> None:
        self.show_its_group()
        self.device.open(part(self, *args, **kwargs))

    def want(self, stage: Wanted | None) -> None:
        self._wanted = stage

    def may(self, command: Command) -> bool:
        return self.clerk.may(command)

    def submit(self, command: Command) -> None:
        """For commands away from the keypad, where a lost race has no banner to be told in."""
        outcome = self.clerk.submit(command)
        if isinstance(outcome, Change):
            self._follow(outcome)
        elif isinstance(outcome, Stale) and self.stage != "table":
            raise Problem("Not entered: another phone was first.")

    def heard(self, change: Change) -> None:
        """Another device has changed the game."""
        self.clerk.heard(change)
        self._follow(change)

    def adopt(self, rules: Rules) -> None:
        """Play on by rules that were learned away from the table. A guest can propose them during a round."""
        now, changes = self.game.standings, changes_between(self.game.standings.rules, rules)
        if changes and self.game.table and self.takes_part:
            self.clerk.agree(changes, Enter((Agreed(changes),)))
        elif changes and self.device.access.owner and not now.over:
            self.submit(Agree(rules, now.agreement.title, now.agreement.rule_set))

    def change_seat(self, player: str, **changes: object) -> None:
        self.submit(changing_seat(self.game.standings, player, **changes))

    def _follow(self, change: Change) -> None:
        self._seen_in_play |= not self.game.standings.over
        if isinstance(change.step, Score | Deal) and self.device.settings.gone_out:
            self.device.change_settings(gone_out=None)
        if isinstance(change.step, DealerChoice | Description):
            return
        if change.frame is None and (self.game.table or self.game.standings.rounds):
            self._wanted = None
