"""Which options cannot stand together. `Rules` refuses them, and the wizard offers ways out."""

from collections.abc import Mapping
from itertools import combinations
from typing import Self

from companion.referee.cards import RANKS, rank_text
from companion.referee.problems import RulesError

NEXT_CARD = ("reset", "burn", "low", "invisible")
WHO_PLAYS = ("skip", "reverse", "again", "choose")
GOES_ON = ("anytime", "from_above")
POWER_GROUPS = (NEXT_CARD, WHO_PLAYS, GOES_ON)
POWERS = (*NEXT_CARD, *WHO_PLAYS, *GOES_ON)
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
    if any(first in group and second in group for group in POWER_GROUPS):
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


def check_ranks(ranks: Mapping[str, tuple[int, ...]]) -> None:
    """Raises ConflictError unless the options can have these ranks."""
    for rank in RANKS:
        for first, second in combinations((power for power in POWERS if rank in ranks[power]), 2):
            if error := conflict_between(rank, first, second):
                raise error.between(first, second, rank=rank)
    if len({rank for power in NEVER_OPENS for rank in ranks[power]}) == len(RANKS):
        raise ConflictError("Not every rank can go on anything: leave one that must fit.")
    if len(ranks["no_finish"]) == len(RANKS):
        raise ConflictError("Nobody could go out: leave a rank to finish on.")


def check_needs(values: Mapping[str, object]) -> None:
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
