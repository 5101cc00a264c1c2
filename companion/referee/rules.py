"""The house rules as one frozen, validated value, which options cannot stand together, and the presets."""

from collections.abc import Mapping
from functools import cache
from itertools import combinations
from typing import Annotated, Literal, Self, get_args, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from companion.referee.cards import ACE, RANKS, rank_text
from companion.referee.problems import RulesError
from companion.referee.twists import OwnRule, Twist, checked_own, checked_twists

MIN_PLAYERS, MAX_PLAYERS = 2, 11
MAX_POINTS = 99
MAX_DECKS = 3
MAX_TABLE_CARDS = 5
_MOST_FOR_ONE_DECK = 5

Jokers = Literal["wild", "high", "burn", "invisible", "skip", "reverse", "give"]
WhoNext = Literal["same", "next"]
Value = int | str | bool | tuple[int, ...] | None


def _as_tuple(value: object) -> object:
    return tuple(value) if isinstance(value, list | set | frozenset) else value


def plainest_ranks(ranks: int | tuple[int, ...] | None) -> int | tuple[int, ...] | None:
    """One way to hold each set of ranks, so that equal rules compare equal."""
    if not isinstance(ranks, tuple):
        return ranks
    distinct = tuple(sorted(set(ranks)))
    return distinct if distinct[1:] else next(iter(distinct), None)


Rank = Annotated[int, Field(ge=2, le=ACE)]
Ranks = Annotated[Rank | tuple[Rank, ...] | None, BeforeValidator(_as_tuple), AfterValidator(plainest_ranks)]
HandSize = Annotated[int, Field(ge=1, le=9)]


# The powers, by what they are about. A rank has at most one of each group.
_NEXT_CARD = ("reset", "burn", "low", "invisible")
WHO_PLAYS = ("skip", "reverse", "again", "choose")
_GOES_ON = ("anytime", "from_above")
_POWER_GROUPS = (_NEXT_CARD, WHO_PLAYS, _GOES_ON)
POWERS = (*_NEXT_CARD, *WHO_PLAYS, *_GOES_ON)
NEVER_OPENS = ("reset", "burn", "invisible", "anytime")
# An option that is on needs these on too.
NEEDS = {"snap": ("four_burns", "four_across_turns"), "hand_with_face_up": ("face_up_sets",)}


class ConflictError(RulesError):
    """Options that are each sound, but not together. `rank` is the one that two powers both claim."""

    options: tuple[str, ...] = ()
    rank: int | None = None

    def between(self, *options: str, rank: int | None = None) -> Self:
        """This error, saying which options are at odds."""
        self.options, self.rank = options, rank
        return self


def conflict_between(rank: int, first: str, second: str) -> ConflictError | None:
    """Why a rank cannot carry both powers, if that is so."""
    facts = {"rank": rank_text(rank), "first": first, "second": second}
    if any(first in group and second in group for group in _POWER_GROUPS):
        return ConflictError(
            "The {rank} cannot be both {first} and {second}: a rank has at most one power of a kind.", **facts
        )
    if "burn" in (first, second):
        return ConflictError(
            "The {rank} cannot be both {first} and {second}: a card that burns has no other power.", **facts
        )
    if "from_above" in (first, second) and (first in NEVER_OPENS or second in NEVER_OPENS):
        return ConflictError(
            "The {rank} cannot be both {first} and {second}: it already goes on anything.", **facts
        )
    return None


def _check_ranks(ranks: Mapping[str, tuple[int, ...]]) -> None:
    """Raises ConflictError unless the options can have these ranks."""
    for rank in RANKS:
        for first, second in combinations((power for power in POWERS if rank in ranks[power]), 2):
            if error := conflict_between(rank, first, second):
                raise error.between(first, second, rank=rank)
    if len({rank for power in NEVER_OPENS for rank in ranks[power]}) == len(RANKS):
        raise ConflictError("Not every rank can go on anything: leave one that must fit.")
    if len(ranks["no_finish"]) == len(RANKS):
        raise ConflictError("Nobody could go out: leave a rank to finish on.")


def _check_needs(values: Mapping[str, object]) -> None:
    """Raises ConflictError if an option is on without one that it needs."""
    for option, needs in NEEDS.items():
        for needed in needs:
            if values[option] and not values[needed]:
                raise ConflictError(
                    "{option} needs {needed}: turn both on, or {option} off.", option=option, needed=needed
                ).between(option, needed)
    if values["round_ends"] == "first" and values["scoring"] != "wins":
        raise ConflictError(
            "A round that ends with the first player out has no loser, so it needs scoring=wins."
        ).between("round_ends", "scoring")


class Rules(BaseModel):
    """Every option, the table's `twists`, and its `own` rules in free words. The defaults are Classic.

    None stands for `off`, or for `auto`. An option that takes ranks holds one as a plain number, and
    several as a rising tuple.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    reset: Ranks = 2
    burn: Ranks = 10
    low: Ranks = None
    invisible: Ranks = None
    skip: Ranks = None
    reverse: Ranks = None
    again: Ranks = None
    choose: Ranks = None
    anytime: Ranks = None
    from_above: Ranks = None
    no_finish: Ranks = None
    equal_fits: bool = True
    low_equal: bool = True
    lone_invisible: Literal["any", "rank"] = "any"
    jokers: Jokers | None = None
    burn_restricted: bool = False
    burn_on_low: bool = True
    four_burns: bool = True
    four_across_turns: bool = True
    four_sees_through: bool = False
    after_burn: WhoNext = "same"
    after_reset: WhoNext = "next"
    after_pickup: Literal["next", "same", "previous"] = "next"
    skip_stacks: bool = True
    sequences: Literal[3, 4] | None = None
    chance: bool = False
    throw_in: bool = False
    snap: bool = False
    pickup: Literal["free", "forced"] = "free"
    pickup_takes_face_up: bool = False
    hand_with_face_up: bool = False
    face_up_sets: bool = True
    blind_order: Literal["any", "left_to_right"] = "any"
    hand: HandSize = 3
    table_cards: Annotated[int, Field(ge=0, le=MAX_TABLE_CARDS)] = 3
    draw_to: HandSize | None = None
    first_card: Literal["played", "turned"] = "played"
    swap: bool = True
    starter: Literal["lowest", "dealers_left", "other"] = "lowest"
    dealer: Literal["loser", "rotate", "winner"] = "loser"
    decks: Literal[1, 2, 3] | None = None
    points_to_lose: Annotated[int, Field(ge=1, le=MAX_POINTS)] | None = 5
    scoring: Literal["losses", "wins", "places"] = "losses"
    round_ends: Literal["last", "first"] = "last"
    twists: Annotated[tuple[Twist, ...], BeforeValidator(_as_tuple), AfterValidator(checked_twists)] = ()
    own: Annotated[tuple[OwnRule, ...], BeforeValidator(_as_tuple), AfterValidator(checked_own)] = ()

    @model_validator(mode="after")
    def _playable(self) -> Self:
        _check_ranks({option: self.ranks(option) for option in RANK_OPTIONS})
        _check_needs(dict(self))
        return self

    def changed(self, **changes: Value | tuple[OwnRule, ...] | tuple[Twist, ...]) -> "Rules":
        """These rules with some options changed. Raises RulesError if they cannot be played."""
        try:
            return Rules.model_validate(dict(self) | changes)
        except ValidationError as invalid:
            first = invalid.errors()[0]
            if isinstance(cause := first.get("ctx", {}).get("error"), RulesError):
                raise cause from None
            raise RulesError(
                "{option} cannot be “{value}”.", option=first["loc"][0], value=first["input"]
            ) from None

    def differences(self, base: "Rules") -> dict[str, Value]:
        """The options that differ from those of `base`. Twists and own rules are no options."""
        return {name: value for name in OPTIONS if (value := getattr(self, name)) != getattr(base, name)}

    def ranks(self, option: str) -> tuple[int, ...]:
        """The ranks that an option names, be they none, one or several."""
        value: int | tuple[int, ...] | None = getattr(self, option)
        return value if isinstance(value, tuple) else (value,) if value else ()

    def has(self, option: str, rank: int) -> bool:
        """Whether an option names this rank."""
        return rank in self.ranks(option)

    def powers(self, rank: int) -> tuple[str, ...]:
        """The options that give this rank a power."""
        return tuple(power for power in POWERS if self.has(power, rank))

    def own_for(self, rank: int) -> tuple[OwnRule, ...]:
        """The table's own rules about this rank."""
        return tuple(one for one in self.own if one.rank == rank)

    @property
    def full_hand(self) -> int:
        """The hand that a player draws up to."""
        return self.draw_to or self.hand

    @property
    def turns_a_card(self) -> bool:
        """Whether the draw pile's top card starts the pile."""
        match self.first_card:
            case "played":
                return False
            case "turned":
                return True

    @property
    def opening_rank(self) -> int:
        """The lowest card, when the one who holds it starts."""
        return next(rank for rank in RANKS if not any(self.has(power, rank) for power in NEVER_OPENS))

    @property
    def dealt(self) -> int:
        """How many cards each player is dealt."""
        return self.hand + 2 * self.table_cards

    def decks_for(self, players: int) -> int:
        """How many decks are used: as agreed, or else the fewest that cover the deal."""
        if self.decks:
            return self.decks
        covering = -(-self._needed_for(players) // self._deck)
        return min(MAX_DECKS, max(covering, 1 if players <= _MOST_FOR_ONE_DECK else 2))

    def cards_for(self, players: int) -> int:
        """How many cards are in the game."""
        return self.decks_for(players) * self._deck

    @property
    def _deck(self) -> int:
        return 54 if self.jokers else 52

    def _needed_for(self, players: int) -> int:
        return self.dealt * players + (1 if self.turns_a_card else 0)

    def check_players(self, players: int) -> None:
        """Raises RulesError unless so many can play by these rules."""
        if players < MIN_PLAYERS:
            raise RulesError("Palace needs at least {least} players.", least=MIN_PLAYERS)
        if players > MAX_PLAYERS:
            raise RulesError("Palace takes at most {most} players.", most=MAX_PLAYERS)
        cards, needed = self.cards_for(players), self._needed_for(players)
        if needed > MAX_DECKS * self._deck:
            raise RulesError(
                "Even three decks are too few: this deal to {players} players takes {needed} cards. "
                "Deal fewer cards.",
                players=players,
                needed=needed,
            )
        if needed > cards:
            raise RulesError(
                "{cards} cards are too few: this deal to {players} players takes {needed}. Use more decks.",
                cards=cards,
                players=players,
                needed=needed,
            )


OPTIONS = tuple(name for name in Rules.model_fields if name not in ("twists", "own"))
RANK_OPTIONS = tuple(name for name in OPTIONS if Rules.model_fields[name].annotation == get_args(Ranks)[0])

PRESETS = {
    "classic": Rules(),
    "norwegian": Rules(chance=True, throw_in=True, pickup="forced"),
    "specials": Rules(low=7, invisible=3, skip=8),
    "vandtia": Rules(chance=True),
}
# Rules are written down as changes to one of these, which every release can read.
WRITTEN_PRESETS = ("classic", "norwegian", "specials")


def nearest_preset(rules: Rules) -> str:
    """Of the presets that are written down, the one from which these rules differ least."""
    return min(WRITTEN_PRESETS, key=lambda name: len(rules.differences(PRESETS[name])))


def preset_of(rules: Rules) -> str | None:
    """The preset that is exactly these rules, if there is one."""
    return next((name for name, known in PRESETS.items() if known == rules), None)


@cache
def choices(option: str) -> tuple[Value, ...]:
    """Every value that an option can take. Of an option that takes ranks, each single rank."""
    if option in RANK_OPTIONS:
        return (None, *RANKS)
    field = Rules.model_fields[option]
    if field.annotation is bool:
        return (True, False)
    optional = type(None) in get_args(field.annotation)
    kind = get_args(field.annotation)[0] if optional else field.annotation
    if get_origin(kind) is Literal:
        values = get_args(kind)
    else:
        bounds = get_args(kind)[1].metadata if optional else field.metadata
        values = tuple(range(bounds[0].ge, bounds[1].le + 1))
    return (None, *values) if optional else values
