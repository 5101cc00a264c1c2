"""What a tap is interpreted against: the round as one device sees it, and a move that is half entered."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from companion.app.session.commands import Command, Enter
from companion.app.session.game import Game
from companion.app.session.permissions import Actor, permitted
from companion.app.table.last_tap import LastTap
from companion.referee import Agreed, Table
from companion.referee.cards import Cards
from companion.referee.effects import AnyEffect
from companion.referee.entries import Laid
from companion.referee.fit import see_through
from companion.scores.replay import ReplayFrame, is_catch_up


@dataclass(frozen=True)
class Position:
    """The round in play, as one phone sees it. It is only read."""

    game: Game
    actor: Actor
    nameless: bool = False
    """As in Quick ruling: the players are nobody in particular, so a card never chooses among them."""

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
        return self.actor.is_host or self.own_seat is not None

    def speaks_for(self, seat: int) -> bool:
        """The host enters anyone's moves, and a guest only their own."""
        return self.actor.is_host or seat == self.own_seat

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
        others = [seat for seat in table.seats if table.is_in(seat) and seat != entry.seat]
        return self.last_tap() if self.speaks_for(entry.seat) and len(others) > 1 else None


MoveQuestion = Literal["chance", "face_up", "run", "joker_in_run", "who_plays"]
CatchUpQuestion = Literal["top_card", "whose_turn", "who_is_out"]
_Kind = TypeVar("_Kind", bound="_State")


class _State:
    """A state between taps: a move that is half entered, or what has been said about the last one.

    A state that interrupts another holds that one as `back`, and these properties look through to it.
    """

    def find(self, kind: type[_Kind]) -> _Kind | None:
        state: _State | None = self
        while state is not None and not isinstance(state, kind):
            state = getattr(state, "back", None)
        return state

    @property
    def half_made(self) -> bool:
        return not isinstance(self, Settled)

    @property
    def refused(self) -> LastTap | None:
        return refusal.tap if (refusal := self.find(JustRefused)) else None

    @property
    def chosen_seat(self) -> int | None:
        return state.seat if (state := self.find(SeatChosen) or self.find(CatchingUp)) else None

    @property
    def asking(self) -> MoveQuestion | CatchUpQuestion | None:
        return state.question if (state := self.find(Asking) or self.find(CatchingUp)) else None

    @property
    def wild(self) -> bool:
        """Whether the next rank names a wild joker."""
        return catch_up.joker if (catch_up := self.find(CatchingUp)) else self.find(WildJoker) is not None

    def cancelled(self) -> "Settled":
        return self.find(JustRefused) or self.find(MissedOpening) or Idle()


@dataclass(frozen=True)
class Idle(_State):
    """The next rank is a play by whoever is up."""


@dataclass(frozen=True)
class MissedOpening(_State):
    """The table has said that the first turn was missed, so it is not asked again."""


@dataclass(frozen=True)
class CountAgreed(_State):
    """The chip has been tapped for the count that the app gave a snap. Only a further tap takes it back."""


@dataclass(frozen=True)
class JustRefused(_State):
    """A tap was just refused, and chips can still rewrite it."""

    tap: LastTap
    withdrawn: bool = False
    """It began as a play that stood. That has been taken off the pile, and Undo restores it."""


Settled = Idle | MissedOpening | CountAgreed | JustRefused


@dataclass(frozen=True)
class SeatChosen(_State):
    """A seat has been tapped, so the next key is about that player."""

    seat: int
    back: Settled


@dataclass(frozen=True)
class GoingOut(_State):
    """A player was said to be out, but by this rule nobody may go out on their last play."""

    seat: int
    effect: AnyEffect


@dataclass(frozen=True)
class TurnedUp(_State):
    """The cards turned up so far, bottom first, none of which can start the pile."""

    pile: Cards


@dataclass(frozen=True)
class WildJoker(_State):
    """The next rank says which card a wild joker stands for."""

    back: Settled | SeatChosen | GoingOut | TurnedUp


@dataclass(frozen=True)
class Asking(_State):
    """The next tap answers a question about the move."""

    question: MoveQuestion
    back: Settled | SeatChosen | GoingOut | TurnedUp | WildJoker


@dataclass(frozen=True)
class CatchingUp(_State):
    """What has been said so far of the table as it really is. `pile` is bottom first, and `gone` in order."""

    question: CatchUpQuestion
    back: Settled = Idle()
    seat: int | None = None
    pile: Cards = ()
    joker: bool = False
    turned_round: bool = False
    gone: tuple[int, ...] = ()
    laid_by: int | None = None
    """It began as this player's card out of turn, which may yet be by the table's rules."""


MakingAMove = Settled | SeatChosen | GoingOut | TurnedUp | WildJoker | Asking


@dataclass(frozen=True)
class Doubt(_State):
    """A tap that goes against what the app knows, and the command that it comes to if it is meant.

    Without a `limit` the player is out. With one, they were counted to have only so many cards.
    """

    seat: int
    command: Enter
    back: MakingAMove | CatchingUp = Idle()
    limit: int = 0


Pending = MakingAMove | CatchingUp | Doubt


def with_question(state: MakingAMove, question: MoveQuestion | None) -> MakingAMove:
    back = state.back if isinstance(state, Asking) else state
    return Asking(question, back) if question else back


def with_wild(state: MakingAMove, wild: bool) -> MakingAMove:
    back = state.back if isinstance(state, Asking) else state
    plain = back.back if isinstance(back, WildJoker) else back
    back = WildJoker(plain) if wild else plain
    return replace(state, back=back) if isinstance(state, Asking) else back
