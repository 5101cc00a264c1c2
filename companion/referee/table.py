"""All that the referee knows of a round, as an immutable value."""

from typing import Literal, NamedTuple

from companion.referee.cards import Cards
from companion.referee.effects import PlayFacts
from companion.referee.rules import Rules

Zone = Literal["hand", "face_up", "face_down"]


class Holding(NamedTuple):
    """One player's counts, and the faces of the hand cards that the referee remembers."""

    hand: int = 3
    face_up: int = 3
    face_down: int = 3
    remembered: tuple[int, ...] = ()

    @property
    def counts(self) -> tuple[int, int, int]:
        return self.hand, self.face_up, self.face_down


class PlayOnPile(NamedTuple):
    """A play that lies on the pile, with the facts as they were when it was made."""

    cards: Cards
    facts: PlayFacts


class OpenPlay(NamedTuple):
    """The play on top of the pile, while a throw-in can still join it."""

    seat: int
    drawn: int
    was_clockwise: bool


class Table(NamedTuple):
    """A position. `holdings` and `draw` mean nothing once `counting` is false.

    `awaits_card` holds until the first card has been turned up. `chooser` is the player whose card has
    left nobody on turn, until somebody has it. `plays` are those on the pile, which say what may follow.
    """

    rules: Rules
    holdings: tuple[Holding, ...]
    draw: int
    turn: int | None
    pile: Cards = ()
    clockwise: bool = True
    counting: bool = True
    out: tuple[int, ...] = ()
    left: frozenset[int] = frozenset()
    burned: tuple[int, ...] = ()
    open_play: OpenPlay | None = None
    awaits_card: bool = False
    chooser: int | None = None
    plays: tuple[PlayOnPile, ...] = ()

    @property
    def seats(self) -> range:
        """Every seat's number, from 0."""
        return range(len(self.holdings))

    @property
    def still_in(self) -> int:
        """How many players are in."""
        return len(self.holdings) - len(self.out) - len(self.left)

    @property
    def over(self) -> bool:
        """Whether the round has ended."""
        match self.rules.round_ends:
            case "last":
                return self.still_in <= 1
            case "first":
                return self.still_in <= 1 or bool(self.out)

    @property
    def next(self) -> int | None:
        """Whose turn it is: None while nobody has it and once the round is over."""
        return None if self.over else self.turn

    @property
    def loser(self) -> int | None:
        """The one player still in, provided that somebody is out."""
        if self.still_in > 1 or not self.out:
            return None
        return next((seat for seat in self.seats if self.is_in(seat)), None)

    def is_in(self, seat: int) -> bool:
        """Whether the player is neither out nor has left."""
        return seat not in self.out and seat not in self.left

    def zone(self, seat: int) -> Zone | None:
        """Which cards a player is on, or None without counting."""
        if not self.counting:
            return None
        holding = self.holdings[seat]
        return "hand" if holding.hand else "face_up" if holding.face_up else "face_down"

    def after(self, seat: int) -> int:
        """The next player who is in, going round from `seat`."""
        step = 1 if self.clockwise else -1
        for distance in range(1, len(self.holdings) + 1):
            other = (seat + step * distance) % len(self.holdings)
            if self.is_in(other):
                return other
        return seat

    def before(self, seat: int) -> int:
        """The player who is in and comes before `seat`."""
        return self._replace(clockwise=not self.clockwise).after(seat)

    def with_holding(self, seat: int, holding: Holding) -> "Table":
        """This table with one player's cards changed."""
        return self._replace(holdings=(*self.holdings[:seat], holding, *self.holdings[seat + 1 :]))

    def with_out(self, seat: int) -> "Table":
        """This table with the player out, in the next place unless they have one."""
        return self if seat in self.out else self._replace(out=(*self.out, seat), left=self.left - {seat})

    def with_in(self, seat: int) -> "Table":
        """This table with the player back in."""
        return self._replace(out=tuple(other for other in self.out if other != seat), left=self.left - {seat})


def dealers_left(players: int, dealer: int) -> int:
    """The seat after the dealer's, which also wins a tie for the lowest card."""
    return (dealer + 1) % players


def first_turn(rules: Rules, players: int, dealer: int) -> int | None:
    """The seat that starts, or None if the table must say."""
    match rules.starter:
        case "lowest" | "other":
            return None
        case "dealers_left":
            return dealers_left(players, dealer)


def new_table(rules: Rules, players: int, dealer: int | None = None) -> Table:
    """The table after the deal. The dealer is the last seat unless given. Raises RulesError."""
    rules.check_players(players)
    return Table(
        rules=rules,
        holdings=(Holding(rules.hand, rules.table_cards, rules.table_cards),) * players,
        draw=rules.cards_for(players) - rules.dealt * players,
        turn=first_turn(rules, players, players - 1 if dealer is None else dealer),
        awaits_card=rules.turns_a_card,
    )
