"""A session in play, and the one door through which it changes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from companion.app.session import commands
from companion.app.session.acts import act_for, overtaken, with_unscored_round
from companion.app.session.commands import Command
from companion.app.session.permissions import Actor, permitted
from companion.problems import Problem
from companion.referee import Agreed, Table
from companion.referee.amending import RuleChange, amended
from companion.referee.judge import Ruled, rule_on
from companion.scores import DealerChoice, Ending, Learning, Moves, Score, Session, Standings, Step, standings
from companion.scores.merged import for_stored_seats, one_seat_each
from companion.scores.register import Register
from companion.scores.replay import Change, ReplayFrame, frames
from companion.scores.session import OPENING_STEPS
from companion.scores.steps import moves_in
from companion.wording.translator import Translator

if TYPE_CHECKING:
    from companion.wording.session.steps import SessionWords

_SHORTEST_ROUND = 60


@dataclass(frozen=True)
class ClockAndIds:
    """The clock and the ids, passed in so that a test can fix them. `editor` names this run."""

    now: Callable[[], int]
    new_id: Callable[[], str]
    editor: str


@dataclass(frozen=True)
class Stale:
    """The screen had not yet shown another device's change, so that change counts and this does not."""

    first: Change


@dataclass(frozen=True)
class Refused:
    ruled: Ruled


Outcome = Change | Stale | Refused


@dataclass(frozen=True)
class Proposal:
    """A rule that a guest wants, and the command that agrees it. `revision` is the one it was made for."""

    by: str
    changes: tuple[RuleChange, ...]
    command: commands.Enter
    revision: int


class Game:
    """A session, with its standings and the round in play. `submit` is the only way to change it.

    `same_as` follows merged players, so that `standings` has one seat for each person.
    `on_change` may give the change back with what it led to outside the session.
    """

    def __init__(
        self,
        session: Session,
        stamps: ClockAndIds,
        on_change: Callable[["Game", Change | None], Change | None],
        same_as: Callable[[str], str] = lambda player: player,
    ) -> None:
        self._same_as = same_as
        self._stamps = stamps
        self._on_change = on_change
        self._latest: Change | None = None
        self._latest_by_another: Change | None = None
        self.closed: Problem | None = None
        """Set while the game may not change, to the reason."""
        self.proposal: Proposal | None = None
        self.load(session)

    def load(self, session: Session) -> None:
        """Take a session as it is. Only the round in play is refereed again."""
        self._as_stored = standings(session.done)
        self.session = session
        self.follow_merges()
        in_play = self.standings.in_play
        self.frames: list[ReplayFrame] = frames(in_play, session.done) if in_play else []

    def follow_merges(self) -> None:
        """To be called when players may have been merged."""
        self.standings = one_seat_each(self._as_stored, self._same_as)

    @property
    def table(self) -> Table | None:
        """The table, while a round is being refereed."""
        return self.frames[-1].table if self.frames and not self.standings.over else None

    def latest_frame(self, back: int = 0) -> ReplayFrame | None:
        """The frame of the last step (or the one `back` before it), if moves are all that follow."""
        if len(self.frames) > back + 1 and self.frames[-1 - back].cursor == self.session.cursor - back:
            return self.frames[-1 - back]
        return None

    def words(self, t: Translator, register: Register) -> "SessionWords":
        """The game as it now stands, in one device's language. Home starts sooner without all those words."""
        from companion.wording.session.steps import SessionWords

        return SessionWords(
            t, register, self.session, self.standings, self._standings_of, self.latest_frame()
        )

    def submit(self, actor: Actor, command: Command) -> Outcome:
        """Judge a command, and apply it if it stands. Raises Problem if it makes no sense now."""
        if self.closed:
            raise self.closed
        if not permitted(actor, command, self.session, self.standings):
            raise Problem("Only the host’s phone can do that.")
        if first := self.missed_by(actor):
            return Stale(first)
        agreed = self.standings.agreement
        outcome = self._apply(actor, command)
        if isinstance(outcome, Change):
            if self.standings.agreement is not agreed and self.standings.agreement != agreed:
                outcome = outcome._replace(replaced=agreed)
            if outcome.replaced or self.table is None:
                self.proposal = None
            if self._latest and self._latest.device != actor.device:
                self._latest_by_another = self._latest
            self._latest = outcome
            outcome = self._on_change(self, outcome) or outcome
        return outcome

    def propose(self, actor: Actor, changes: tuple[RuleChange, ...], command: commands.Enter) -> None:
        """Put a rule to the host, in place of any that waits. Raises Problem."""
        if not (
            self.table and actor.player in self.standings.playing and actor.access.opens(self.session.id)
        ):
            raise overtaken()
        self.proposal = Proposal(actor.player or "", changes, command, self.session.revision)
        self._on_change(self, None)

    def decline(self, actor: Actor) -> None:
        """The host turns a proposal down, or its guest takes it back."""
        if self.proposal and (actor.is_host or actor.player == self.proposal.by):
            self.proposal = None
            self._on_change(self, None)

    def just_scored_by_another(self, actor: Actor) -> Change | None:
        """The latest change, if another device scored a round with it too lately for one more to be over."""
        change = self._latest
        if not (change and change.kind == "step" and isinstance(change.step, Score)):
            return None
        is_recent = self._stamps.now() - change.step.at < _SHORTEST_ROUND
        return change if is_recent and change.device != actor.device else None

    def missed_by(self, actor: Actor) -> Change | None:
        """Another device's latest change, if the actor had not seen it. Its own never count."""
        own = self._latest is not None and self._latest.device == actor.device
        other = self._latest_by_another if own else self._latest
        return other if other and actor.seen is not None and other.revision > actor.seen else None

    def _apply(self, actor: Actor, command: Command) -> Outcome:
        match command:
            case commands.Enter((Agreed(changes),)) if not (self.table or self.standings.over):
                # Quick ruling also learns between rounds.
                moves = Moves.of(command.entries, self._stamps.now())
                step = Learning(rules=amended(self.standings.rules, changes), moves=moves.text, at=moves.at)
                self.load(self.session.with_step(step, editor=self._stamps.editor))
                return Change(self.session.revision, actor.device, actor.player, "step", step)
            case commands.Enter():
                return self._enter(actor, command)
            case commands.Undo():
                return self._move_cursor(actor, "undo", self.session.cursor - 1)
            case commands.Redo():
                return self._move_cursor(actor, "redo", self.session.cursor + 1)
            case commands.GoBack(cursor):
                return self._move_cursor(actor, "back", cursor)
            case _:
                pass
        self.load(self._with_acts(command, {"at": self._stamps.now(), "by": actor.player}))
        return Change(self.session.revision, actor.device, actor.player, "step", self.session.done[-1])

    def foresee(self, command: Command) -> Standings:
        """The standings as an Undo, or a command that is no move, would leave them. Nothing changes."""
        if isinstance(command, commands.Undo):
            steps = self.session.done[: self._reachable("undo", self.session.cursor - 1)]
        else:
            steps = self._with_acts(command, {}).done
        return self._standings_of(steps)

    def _standings_of(self, steps: Sequence[Step]) -> Standings:
        return one_seat_each(standings(steps), self._same_as)

    def can(self, command: Command) -> bool:
        """Whether a command that is no move would be taken, by the check that `submit` makes."""
        try:
            self._with_acts(command, {})
        except Problem:
            return False
        return True

    def _with_acts(self, command: Command, stamp: Mapping[str, object]) -> Session:
        session, stored = self.session, self._as_stored
        for one in with_unscored_round(command, self.standings, self.table):
            now = one_seat_each(stored, self._same_as)
            if now.over and session is not self.session:
                break
            try:
                act = for_stored_seats(act_for(one, now, self.frames, self._stamps.new_id), now, stored)
                # However far the deal is passed, one Undo takes it back.
                again = isinstance(act, DealerChoice) and isinstance(session.done[-1], DealerChoice)
                step = act.model_copy(update=stamp)
                session = session.with_step(step, replacing=int(again), editor=self._stamps.editor)
                stored = standings(session.done)
            except Problem:
                raise
            except ValueError:
                raise overtaken() from None
        return session

    def _enter(self, actor: Actor, command: commands.Enter) -> Outcome:
        reach, cursor = command.replacing + command.retells, self.session.cursor
        if self.table is None or (reach and not self.latest_frame(reach - 1)):
            raise overtaken()
        kept = len(self.frames) - reach
        ruled = rule_on(self.frames[kept - 1].table, command.entries)
        if refused := next((one for one in ruled if one.ruling.refusal), None):
            return Refused(refused)

        replaced = self.session.steps[cursor - command.replacing : cursor]
        retells = command.retells + sum(one.retells for one in map(moves_in, replaced) if one)
        moves = Moves.of(command.entries, self._stamps.now(), actor.player, retells)
        step: Step = moves
        if any(isinstance(entry, Agreed) for entry in command.entries):
            step = Learning(rules=ruled[-1].ruling.table.rules, moves=moves.text, at=moves.at, by=moves.by)
        self.session = self.session.with_step(step, replacing=command.replacing, editor=self._stamps.editor)
        if any(isinstance(one, Learning) for one in (step, *replaced)):
            self.load(self.session)
        else:
            self.frames[kept:] = [self.frames[kept - 1].then(ruled, self.session.cursor, actor.player)]
        return Change(self.session.revision, actor.device, actor.player, "step", step, self.frames[-1])

    def _reachable(self, kind: Literal["undo", "redo", "back"], cursor: int) -> int:
        """The cursor, if the session can be taken there. An evening entered afterwards never reopens."""
        steps, first = self.session.steps, OPENING_STEPS
        if self.standings.without_app:
            first = max((at for at, step in enumerate(steps, 1) if isinstance(step, Ending)), default=first)
        if cursor != self.session.cursor and first <= cursor <= len(steps):
            return cursor
        raise Problem("There is nothing to redo.") if kind == "redo" else Problem("There is nothing to undo.")

    def _move_cursor(self, actor: Actor, kind: Literal["undo", "redo", "back"], cursor: int) -> Change:
        before = self.session.cursor
        session = self.session.moved_to(
            self._reachable(kind, cursor), self._stamps.now(), editor=self._stamps.editor
        )
        frame = self.latest_frame() if kind == "undo" else None
        undone = session.steps[before - 1]
        if frame and isinstance(undone, Moves) and not undone.retells:
            self.session = session
            self.frames.pop()
        else:
            self.load(session)
            frame = self.latest_frame() if kind == "redo" else frame
        return Change(
            session.revision, actor.device, actor.player, kind, session.steps[max(before, cursor) - 1], frame
        )
