"""The house rules as one frozen, validated value, and the presets."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from companion.referee.cards import ACE, JOKER_RANK, RANKS, rank_text
from companion.referee.problems import RulesError

MIN_PLAYERS, MAX_PLAYERS = 2, 11
MAX_POINTS = 99
CARDS_DEALT = 9
POWERS = ("reset", "burn", "low", "invisible", "skip", "reverse")

Rank = Annotated[int, Field(ge=2, le=ACE)]
Jokers = Literal["wild", "high", "burn", "invisible", "skip", "reverse", "give"]
Value = int | str | bool | None


class Rules(BaseModel):
    """Every option. The defaults are Classic, and None stands for `off` (for `decks`, `auto`)."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    reset: Rank | None = 2
    burn: Rank | None = 10
    low: Rank | None = None
    invisible: Rank | None = None
    skip: Rank | None = None
    reverse: Rank | None = None
    jokers: Jokers | None = None
    burn_restricted: bool = False
    burn_on_low: bool = True
    four_burns: bool = True
    four_sees_through: bool = False
    after_burn: Literal["same", "next"] = "same"
    after_reset: Literal["same", "next"] = "next"
    skip_stacks: bool = True
    sequences: Literal[3, 4] | None = None
    chance: bool = False
    throw_in: bool = False
    snap: bool = False
    pickup: Literal["free", "forced"] = "free"
    pickup_takes_face_up: bool = False
    hand_with_face_up: bool = False
    blind_order: Literal["any", "left_to_right"] = "any"
    starter: Literal["lowest", "dealers_left"] = "lowest"
    dealer: Literal["loser", "rotate"] = "loser"
    decks: Literal[1, 2, 3] | None = None
    points_to_lose: Annotated[int, Field(ge=1, le=MAX_POINTS)] | None = 5

    @model_validator(mode="after")
    def _playable(self) -> Self:
        holders: dict[int, str] = {}
        for power in POWERS:
            rank = getattr(self, power)
            if rank is not None and holders.setdefault(rank, power) != power:
                raise RulesError(
                    "The {rank} cannot be both {first} and {second}: a rank has at most one power.",
                    rank=rank_text(rank),
                    first=holders[rank],
                    second=power,
                )
        if self.snap and not self.four_burns:
            raise RulesError("snap needs four_burns: a snap completes a four, and that must burn.")
        return self

    def changed(self, **changes: Value) -> "Rules":
        """These rules with some options changed. Raises RulesError if they cannot be played."""
        try:
            return Rules.model_validate(self.model_dump() | changes)
        except ValidationError as invalid:
            first = invalid.errors()[0]
            if isinstance(cause := first.get("ctx", {}).get("error"), RulesError):
                raise cause from None
            raise RulesError(
                "{option} cannot be “{value}”.", option=first["loc"][0], value=first["input"]
            ) from None

    def differences(self, base: "Rules") -> dict[str, Value]:
        return {name: value for name, value in self if value != getattr(base, name)}

    def power(self, rank: int) -> str | None:
        """The power that a rank carries, a joker's included."""
        if rank == JOKER_RANK:
            return None if self.jokers in ("wild", "high") else self.jokers
        return next((power for power in POWERS if getattr(self, power) == rank), None)

    def decks_for(self, players: int) -> int:
        return self.decks or (1 if players <= 5 else 2)

    def cards_for(self, players: int) -> int:
        return self.decks_for(players) * (54 if self.jokers else 52)

    @property
    def opening_rank(self) -> int:
        """The lowest card, when the one who holds it starts."""
        return next(rank for rank in RANKS if rank not in (self.reset, self.burn, self.invisible))

    def check_players(self, players: int) -> None:
        if players < MIN_PLAYERS:
            raise RulesError("Palace needs at least {least} players.", least=MIN_PLAYERS)
        if players > MAX_PLAYERS:
            raise RulesError("Palace takes at most {most} players.", most=MAX_PLAYERS)
        if self.cards_for(players) < CARDS_DEALT * players:
            raise RulesError(
                "{cards} cards are too few to deal nine each to {players} players. Use more decks.",
                cards=self.cards_for(players),
                players=players,
            )


PRESETS = {
    "classic": Rules(),
    "norwegian": Rules(chance=True, throw_in=True, pickup="forced"),
    "specials": Rules(low=7, invisible=3, skip=8),
}


def nearest_preset(rules: Rules) -> str:
    return min(PRESETS, key=lambda name: len(rules.differences(PRESETS[name])))
