"""One device in one session: which screen it is shown, and what all of those screens share."""

from collections.abc import Callable
from functools import partial
from typing import Concatenate, Literal, ParamSpec

from companion.app.session.commands import Command, Enter, Undo
from companion.app.session.game import Game, Stale
from companion.app.session.scoreboard import ResultDraft
from companion.app.session.seating import changing_seat
from companion.app.table.clerk import Clerk
from companion.app.table.last_tap import agreeing
from companion.problems import Problem
from companion.referee import Agreed, Rules
from companion.referee.amending import amended, changes_between
from companion.scores import Deal, DealerChoice, Description, Score, Step
from companion.scores.register import Register, has_change, with_change
from companion.scores.replay import Change
from companion.views.runtime.device import Device
from companion.views.runtime.navigator import Layer
from companion.wording.rules.changes import change_words
from companion.wording.session.steps import SessionWords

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


# How the game learns what a device has seen, so that a tap on an old screen does not count.
#
# A tap carries no revision, but the socket keeps order. After drawing another phone's change, the device is
# asked a question: the taps that arrive before its answer were made on the old screen.


class SeenRevision:
    def __init__(self, device: Device, game: Game) -> None:
        self._device, self._game = device, game
        self._asking = False
        device.seen[game.session.id] = game.session.revision

    def drawn(self) -> None:
        if not self._asking and self._game.is_news_to(self._device.actor(self._game)):
            self._asking = True
            self._device.spawn(self._confirm(self._game.session.revision))

    def reconnected(self) -> None:
        """The question went with the old connection."""
        self._asking = False

    async def _confirm(self, revision: int) -> None:
        await self._device.services.round_trip()
        self._device.seen[self._game.session.id] = revision
        self._asking = False
        self.drawn()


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
