"""The undoable acts that a session is made of. Each says by whom and when."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from companion.problems import Problem
from companion.referee import Entry
from companion.referee.rules import MAX_PLAYERS, MAX_POINTS
from companion.referee.text.names import Roster, check_stored_name, without_overrides
from companion.referee.text.notation import read_entry, write_entry
from companion.referee.text.stored_rules import StoredRules
from companion.scores.calendar import PlayedOn
from companion.scores.faces import CROWN, DUNCE, HATS

# An id names a file, so it holds nothing that a path could be made of.
ID_PATTERN = "[0-9a-z]{1,32}"
Id = Annotated[str, Field(pattern=f"^{ID_PATTERN}$")]
Count = Annotated[int, Field(ge=0)]
Tally = Annotated[Count, Field(le=10**9)]
Time = Annotated[int, Field(ge=0, lt=10**10)]
Emoji = Annotated[str, Field(max_length=16)]
"""An animal or a hat. One that this release lacks is kept, and drawn as if none were chosen."""
_SEAT_NUMBERS = Roster([str(seat + 1) for seat in range(MAX_PLAYERS)])
_MOST_CARDS = 3 * 54
_RETELLS = "retells"
MAX_NOTE = 500
MAX_SEATS = 60
"""Everyone who sits down in the course of one session."""
MovesText = Annotated[str, Field(pattern=rf"^[0-9]{{1,10}} (-|{ID_PATTERN}) [^\x00-\x1f]+$")]


@lru_cache(maxsize=256)
def _stored_name(name: str) -> str:
    """Cached, as a history has the same few names thousands of times."""
    return without_overrides(check_stored_name(name))


Name = Annotated[str, AfterValidator(_stored_name)]


def check_note(note: str) -> str:
    """A session's note, which may have several lines. Raises Problem if it cannot be one."""
    if len(note) > MAX_NOTE:
        raise Problem("A note has at most {most} characters.", most=MAX_NOTE)
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in note.replace("\n", "")):
        raise Problem("A note cannot hold a control character.")
    return without_overrides(note)


class Frozen(BaseModel):
    """The base of all that is stored: immutable, and with no field that this release does not know."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Act(Frozen):
    """A step that is no move at the table.

    `at` is in seconds since 1970. `by` is the player whose phone did it, or None for the host's.
    """

    at: Time = 0
    by: Id | None = None


class Seat(Frozen):
    """A player's place. `name` is the name at the time, so that a session can be read alone."""

    player: Id
    name: Name
    status: Literal["playing", "sitting_out", "left"] = "playing"
    joined_with: Annotated[int, Field(ge=0, le=MAX_POINTS)] = 0


class About(Frozen):
    """What the table calls a session, its first and last player, and what it wants to remember of it.

    `forfeit` is what a loser must do, after each round or after the session. The last loser wears the `hat`.
    """

    name: Name | None = None
    note: Annotated[str, AfterValidator(check_note)] = ""
    loser_title: Name | None = None
    winner_title: Name | None = None
    forfeit: Name | None = None
    forfeit_after: Literal["session", "round"] = "session"
    hat: Emoji | None = None

    @property
    def worn_hat(self) -> str:
        """The chosen hat, or else the dunce's cap."""
        return self.hat if self.hat and self.hat in HATS else DUNCE

    def hat_for(self, *, won: bool) -> str:
        """A winner wears the crown, and a loser the table's hat."""
        return CROWN if won else self.worn_hat

    @property
    def customs(self) -> "About":
        """What the table's next session keeps."""
        return self.model_copy(update={"name": None, "note": ""})


class Opening(Frozen):
    """How a session begins. With no `dealer`, the last seat deals.

    `when` is the table's own date and time. A session that was played `without_app` was entered
    afterwards: its steps' times only put it in order, and its rounds have none unless they are `in_order`.
    An imported one has the id of its `sheet`, and in `row` a digest of what the sheet said of it.
    `first` and `last` still wear the titles that they got in the session before, and it opens on the
    scoreboard if that one's last round was `scores_only`.
    """

    dealer: Id | None = None
    about: About = About()
    without_app: bool = False
    rematch_of: Id | None = None
    first: Id | None = None
    last: Id | None = None
    when: PlayedOn | None = None
    in_order: bool = False
    sheet: Id | None = None
    row: Id | None = None
    scores_only: bool = False


class Seating(Act):
    """Everyone who has been in the session, clockwise. Only the first has an `opening`."""

    kind: Literal["seating"] = "seating"
    seats: tuple[Seat, ...]
    opening: Opening | None = None


class NamedRules(Frozen):
    """Rules, with the id of the saved set that they came from and its name at the time."""

    rules: StoredRules
    title: Name | None = None
    rule_set: Id | None = None

    @property
    def named(self) -> "NamedRules":
        """The rules, title and set alone, without the fields of a subclass."""
        return NamedRules(rules=self.rules, title=self.title, rule_set=self.rule_set)


class Agreement(Act, NamedRules):
    """The rules that the next rounds are played by."""

    kind: Literal["agreement"] = "agreement"
    agreed_by: tuple[Id, ...] = ()


class Deal(Act):
    """The start of a refereed round."""

    kind: Literal["deal"] = "deal"
    round: Id
    dealer: Id
    starter: Id
    counting: bool = True


class Result(Frozen):
    """How a round ended. `order` is who went out, first out first, as far as it is known. `left` quit it."""

    loser: Id | None = None
    winner: Id | None = None
    order: tuple[Id, ...] = ()
    left: tuple[Id, ...] = ()

    @model_validator(mode="after")
    def _loser_did_not_win(self) -> Self:
        if not (self.loser or self.winner):
            raise ValueError("a result has a winner or a loser")
        if self.loser == self.winner:
            raise ValueError("the loser cannot be the winner")
        return self

    def each_once(self) -> "Result":
        """With nobody in two places. The loser and the winner stand, and a place goes before having left."""
        named = dict.fromkeys((self.winner, *self.order) if self.order else ())
        order = tuple(one for one in named if one and one != self.loser)
        winner = order[0] if order else self.winner
        left = tuple(one for one in dict.fromkeys(self.left) if one not in (self.loser, winner, *order))
        if (winner, order, left) == (self.winner, self.order, self.left):
            return self
        return Result(loser=self.loser, winner=winner, order=order, left=left)


class Score(Act):
    """The end of the round in play, or a whole scores-only round. No result means no point."""

    kind: Literal["score"] = "score"
    round: Id
    result: Result | None
    burns: dict[Id, Tally] = {}
    biggest_pickups: dict[Id, Tally] = {}


class Amendment(Act):
    """A changed or removed result of an earlier round."""

    kind: Literal["amendment"] = "amendment"
    round: Id
    result: Result | None


class Ending(Act):
    """The table stops before anyone has reached the score that ends it.

    Whoever has most points loses, or wins, unless there is to be `no_loser`.
    `loser` settles a tie for most.
    """

    kind: Literal["ending"] = "ending"
    no_loser: bool = False
    loser: Id | None = None


class DealerChoice(Act):
    """The next round is dealt by this player, whatever the rules say."""

    kind: Literal["dealer"] = "dealer"
    dealer: Id
    by_lot: bool = False


class Description(Act):
    """A new name, note, title, forfeit or hat. It replaces the whole `About`."""

    kind: Literal["description"] = "description"
    about: About


@dataclass(frozen=True, slots=True)
class Moves:
    """Entries made by one tap, kept as the text that is stored: `1766642719 - 2: 7; 2: add 7`.

    Only the round on the screen is ever parsed, so a long session costs little to open or save.
    """

    text: str

    @classmethod
    def of(cls, entries: Iterable[Entry], at: int = 0, by: str | None = None, retells: int = 0) -> Self:
        """The step that holds these entries."""
        lines = [write_entry(entry, _SEAT_NUMBERS.names) for entry in entries]
        if retells:
            lines.insert(0, f"{_RETELLS} {retells}")
        return cls(f"{at} {by or '-'} {'; '.join(lines)}")

    @property
    def retells(self) -> int:
        """How many steps before it this one takes the place of. They stay, so that Undo brings them back."""
        found = re.match(f"{_RETELLS} ([0-9]{{1,3}});", self.text.split(" ", 2)[2])
        return int(found[1]) if found else 0

    @property
    def at(self) -> int:
        """When it was tapped, in seconds since 1970."""
        return int(self.text.partition(" ")[0])

    @property
    def by(self) -> str | None:
        """The player whose phone did it, or None for the host's."""
        player = self.text.split(" ", 2)[1]
        return None if player == "-" else player

    @property
    def entries(self) -> tuple[Entry, ...]:
        """Raises ValueError if the text is not entries."""
        lines = self.text.split(" ", 2)[2].split(";")
        if self.retells:
            del lines[0]
        return tuple(read_entry(line, _SEAT_NUMBERS, _MOST_CARDS) for line in lines)


class Learning(Act):
    """Moves that include agreeing a rule. It holds the resulting `rules`, so scoring need not parse them."""

    kind: Literal["learning"] = "learning"
    rules: StoredRules
    moves: MovesText


SessionAct = Seating | Agreement | Deal | Score | Amendment | Ending | DealerChoice | Description | Learning
Step = SessionAct | Moves


def moves_in(step: Step) -> Moves | None:
    """The entries on the table that a step holds, if any."""
    return Moves(step.moves) if isinstance(step, Learning) else step if isinstance(step, Moves) else None
