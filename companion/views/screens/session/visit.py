"""One device in one session: what all of that session's screens share."""

from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec

from companion.app.clerk import Clerk
from companion.app.commands import Command, Enter, Undo
from companion.app.game import Game, Stale
from companion.app.result_draft import ResultDraft
from companion.app.seating import changing_seat
from companion.app.table.last_tap import agreeing
from companion.problems import Problem
from companion.referee import Agreed, Rules
from companion.referee.amending import amended, changes_between
from companion.scores import Deal, DealerChoice, Description, Score, Step
from companion.scores.register import Register, has_change, with_change
from companion.scores.replay import Change
from companion.views.runtime.device import Device
from companion.views.runtime.layer import Layer
from companion.views.screens.session.stage import Stage, Wanted, stage_of, takes_part, tapped_in
from companion.wording.rule_changes import change_words
from companion.wording.session import SessionWords

P = ParamSpec("P")
_A_WHILE = 30 * 60


class Visit:
    def __init__(self, device: Device, game: Game) -> None:
        self.device, self.game = device, game
        self.clerk = Clerk(game, partial(device.actor, game))
        self.wanted: Wanted | None = None
        self._seen_in_play = not game.standings.over
        self._adopted: list[Step] = []

    @property
    def just_played(self) -> bool:
        """Whether the session was in play during this visit, and has changed in the last while."""
        age = self.device.library.stamps.now() - self.game.session.changed_at
        return self._seen_in_play and age < _A_WHILE

    @property
    def stage(self) -> Stage:
        return stage_of(self.device, self.game, self.wanted)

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
        self.wanted = stage

    def keep_tapped(self, players: tuple[str, ...]) -> None:
        self.device.change_settings(tapped=(self.game.session.id, len(self.game.standings.rounds), players))

    @property
    def draft(self) -> ResultDraft:
        """The next round's result, as far as it has been tapped in on the scoreboard."""
        standings, tapped = self.game.standings, tapped_in(self.device, self.game)
        return ResultDraft(standings.scoring, standings.playing).with_tapped(tapped or ())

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

    @property
    def proposed(self) -> Rules | None:
        """The rules as this guest has proposed them, while the host has not answered."""
        proposal = self.game.proposal
        if proposal and proposal.by == self.device.actor(self.game).player:
            return amended(self.game.standings.rules, proposal.changes)
        return None

    def adopt(self, before: Rules, after: Rules) -> None:
        """Play on with a change that Quick ruling has made. A guest can propose it during a round."""
        game, table, now = self.game, self.game.table, self.game.standings.rules
        wanted = with_change(self.proposed or now, before, after)
        changes = changes_between(now, wanted)
        if game.session.done[-1] in self._adopted and game.foresee(Undo()).rules == wanted:
            self.submit(Undo())
        elif self.proposed and not changes:
            game.decline(self.device.actor(game))
            self.device.change_settings(proposed=None)
        elif (
            changes and not game.standings.over and (self.device.access.owner or (table and self.takes_part))
        ):
            self.clerk.agree(changes, Enter(agreeing(table, changes) if table else (Agreed(changes),)))
            if game.standings.rules != now:
                self._adopted.append(game.session.done[-1])

    def follow_proposal(self) -> None:
        """Tell a guest once that their proposal has gone without being agreed, whatever became of it."""
        device, t, id, now = self.device, self.device.t, self.game.session.id, self.game.standings.rules
        earlier, waiting = device.settings.proposed, self.proposed and (id, now, self.proposed)
        if earlier == waiting:
            return
        device.change_settings(proposed=waiting)
        if earlier and not waiting and earlier[0] == id and not has_change(now, *earlier[1:]):
            rule = change_words(t, earlier[1], changes_between(*earlier[1:]))
            device.say(t("Your proposal was not agreed: {rule}", rule=rule))

    def change_seat(self, player: str, **changes: object) -> None:
        self.submit(changing_seat(self.game.standings, player, **changes))

    def _follow(self, change: Change) -> None:
        self._seen_in_play |= not self.game.standings.over
        rescored = change.replaced and change.replaced.rules.scoring != self.game.standings.rules.scoring
        if (rescored or isinstance(change.step, Score | Deal)) and self.device.settings.tapped:
            self.device.change_settings(tapped=None)
        if isinstance(change.step, DealerChoice | Description):
            return
        if change.frame is None and (self.game.table or self.game.standings.rounds):
            self.wanted = None
