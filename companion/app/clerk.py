"""Turns one device's taps at the table into commands. It decides no rule: it asks the referee."""

from collections.abc import Callable
from typing import Literal

from companion.app import offers
from companion.app.commands import Actor, Command, Enter, Undo
from companion.app.game import Change, Game, Outcome, Refused
from companion.app.offers import Chip, Offers
from companion.app.permissions import permitted
from companion.app.rewrites import Subject
from companion.referee import Chance, Entry, PickUp, Play, PlayAnyway, SetTurn, Table, judge
from companion.referee.cards import JOKER, UNSEEN, Card
from companion.referee.checks import is_snap, must_name_face_up
from companion.referee.fit import FOUR, alike_on_top

Waiting = Literal["chance", "face_up", "run", "joker_in_run"]


class Clerk:
    def __init__(self, game: Game, actor: Callable[[], Actor]) -> None:
        self.game = game
        self._actor = actor
        self.forget()

    def forget(self) -> None:
        """Drop a half-made entry and the latest news."""
        self.cancel()
        self.news: Outcome | None = None
        self._refused: Subject | None = None
        self._just_allowed = False

    def cancel(self) -> None:
        self.seat: int | None = None
        """The seat that was tapped, for a catch-up or a repair."""
        self.waiting: Waiting | None = None
        """What the next rank will mean, if not a play."""
        self.wild = False

    def heard(self, change: Change) -> None:
        self.forget()
        self.news = change

    @property
    def device(self) -> str:
        return self._actor().device

    @property
    def table(self) -> Table:
        return self.game.frames[-1].table

    @property
    def own_seat(self) -> int | None:
        """A seated guest's taps are that player's."""
        player, round = self._actor().player, self.game.standings.in_play
        return round.players.index(player) if round and player in round.players else None

    @property
    def player(self) -> int:
        """Whom the next tap is for."""
        return next((seat for seat in (self.seat, self.own_seat, self.table.turn) if seat is not None), 0)

    @property
    def turning_a_card(self) -> bool:
        """Whether the pick-up key reads “Didn't fit”."""
        blind = self.table.zone(self.player) == "face_down" and self.player == self.table.turn
        return bool(self.table.pile) and (self.waiting == "chance" or blind)

    @property
    def already_picked_up(self) -> bool:
        """Whether the latest refusal is of Pick up, straight after a failed card took the pile."""
        frame = self.game.latest_frame()
        failed = bool(frame and frame.ruled and frame.ruled[-1].ruling.verdict == "failed")
        return failed and isinstance(self.news, Refused) and isinstance(self.news.ruled.entry, PickUp)

    def offers(self) -> Offers:
        if self.waiting or self.wild:
            return {Chip("cancel"): None}
        subject = self._subject()
        if self.seat is not None:
            found = offers.seat_offers(self.game, self.seat)
        elif self.already_picked_up:
            found = {}
        else:
            found = offers.repair_offers(self.game, subject, self._refused is not None)
            found |= offers.card_offers(subject) if subject else {}
            if self._just_allowed:
                # It would lie where Allow anyway was, so a doubled tap would put the player out.
                found = {chip: command for chip, command in found.items() if chip.kind != "out"}
        if self._actor().access.owner:
            return found
        own = bool(subject and subject.play and subject.play.seat == self.own_seat)
        return {
            chip: command
            for chip, command in found.items()
            if (self.may(command) if command else own or chip.kind == "cancel")
        }

    def may(self, command: Command) -> bool:
        return permitted(self._actor(), command, self.game.session, self.game.standings)

    def tap_rank(self, rank: int) -> None:
        self._tap_card(Card(rank, self.wild))

    def tap_joker(self) -> None:
        if self.table.rules.jokers == "wild" and self.waiting != "face_up":
            self.wild = not self.wild
        elif self.waiting not in ("run", "joker_in_run"):
            self._tap_card(JOKER)

    def tap_chance(self) -> None:
        self.waiting = None if self.waiting == "chance" else "chance"

    def tap_pick_up(self) -> None:
        table, seat = self.table, self.player
        # A catch-up on an empty pile means that the play beneath it was missed too.
        if self.waiting == "chance" and (table.pile or self.seat is None):
            self._enter_in_turn(Chance(seat, (UNSEEN,)))
        elif self.turning_a_card:
            self.submit(Enter((Play(seat, (UNSEEN,)),)))
        elif table.pile and seat == table.turn and must_name_face_up(table, seat):
            self.waiting = None if self.waiting == "face_up" else "face_up"
        elif self.seat is not None:
            self.submit(offers.picked_up(table, seat))
        else:
            self.submit(Enter((PickUp(seat),)))

    def tap_seat(self, seat: int) -> None:
        chosen = None if seat == self.seat else seat
        self.cancel()
        if self._actor().access.owner or seat == self.own_seat:
            self.seat = chosen

    def tap_chip(self, chip: Chip) -> None:
        found = {offered[:2]: command for offered, command in self.offers().items()}
        if chip[:2] not in found:
            return
        if command := found[chip[:2]]:
            self.submit(self._caught_up(command) if chip.kind == "times" else command)
            self._just_allowed = chip.kind == "allow"
        elif chip.kind == "cancel":
            self.cancel()
        else:
            self.waiting = "run" if chip.kind == "run" else "joker_in_run"

    def undo(self) -> None:
        self.submit(Undo())

    def not_over_yet(self) -> None:
        table = self.table
        frame = self.game.latest_frame()
        before = frame.ruled[0].before if frame and frame.ruled else table
        gone = [seat for seat in table.seats if before.is_in(seat) and not table.is_in(seat)]
        self.submit(offers.still_in(self.game, (gone or table.out or sorted(table.left))[-1]))

    def submit(self, command: Command) -> Outcome:
        self.cancel()
        outcome = self.game.submit(self._actor(), command)
        self.news, self._refused, self._just_allowed = outcome, None, False
        if isinstance(outcome, Refused) and isinstance(command, Enter):
            before = self.game.frames[-1 - command.replacing].table
            self._refused = Subject(before, command.entries, command.replacing)
        return outcome

    def _subject(self) -> Subject | None:
        return self._refused or offers.subject_of(self.game.latest_frame())

    def _tap_card(self, card: Card) -> None:
        seat, subject = self.player, self._subject()
        if self.waiting == "run" and subject:
            self.submit(subject.run_to(card))
        elif self.waiting == "joker_in_run" and subject:
            self.submit(subject.with_joker_as(card.rank))
        elif self.waiting == "face_up":
            self.submit(Enter((PickUp(seat, (card,)),)))
        elif self.waiting == "chance":
            self._enter_in_turn(Chance(seat, (card,)))
        else:
            self.submit(self._play(seat, card))

    def _play(self, seat: int, card: Card) -> Enter:
        table, play = self.table, Play(seat, (card,))
        if seat != table.turn and (natural := self._throw_in(seat, card) or self._snap(seat, card)):
            return natural
        if self.seat is None or not judge(table, play).refusal:
            return Enter((play,))
        starting = offers.give_turn(self.game, seat).entries
        if starting == (SetTurn(seat),) and table.counting and seat != table.turn:
            return Enter((*starting, play))
        return Enter((PlayAnyway(seat, play.cards),))

    def _snap(self, seat: int, card: Card) -> Enter | None:
        """As many as complete the four."""
        table = self.table
        missing = max(1, FOUR - alike_on_top(table.rules, table.pile, card.rank))
        snap = Play(seat, (card, *(Card(card.rank),) * (missing - 1)))
        return Enter((snap,)) if is_snap(table, snap) and not judge(table, snap).refusal else None

    def _throw_in(self, seat: int, card: Card) -> Enter | None:
        """The player whose play is on top taps its rank again."""
        subject = offers.subject_of(self.game.latest_frame())
        if not (subject and isinstance(subject.play, Play | PlayAnyway) and self.table.open_play):
            return None
        if (self.table.open_play.seat, subject.cards[-1].rank) != (seat, card.rank):
            return None
        more = subject.plus(card)
        return more if subject.stands(more) else None

    def _caught_up(self, command: Command) -> Command:
        """Fewer cards than a snap, from a seat out of turn, is a catch-up."""
        subject = self._subject()
        if isinstance(command, Enter) and subject and not self._refused and self._actor().access.owner:
            play = command.entries[-1]
            alone = len(command.entries) == 1
            if isinstance(play, Play) and alone and judge(subject.before, play).reason == "out_of_turn":
                return Enter((PlayAnyway(play.seat, play.cards),), command.replacing)
        return command

    def _enter_in_turn(self, entry: Entry) -> None:
        caught_up = self.seat is not None and self.seat != self.table.turn
        first = offers.give_turn(self.game, self.player).entries if caught_up else ()
        self.submit(Enter((*first, entry)))
