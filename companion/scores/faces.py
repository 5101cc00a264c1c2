"""A player's face: an animal ringed in a colour, and perhaps the loser's hat."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

T = TypeVar("T")

COLOURS = 11
# The first eleven are given with the palette's colours, in its order.
ANIMALS = tuple("🦊🐳🐝🐙🐸🐷🐢🐻🐧🦁🐨🐼🦉🐯🐵🐶🐱🦄🦀🐞🦋🐠🦔🦖")
DUNCE = "dunce"
"""The one hat that is a picture, as no emoji shows it."""
CROWN = "👑"
"""What the best wears."""
HATS = (DUNCE, *"💩🤡🎩🧢🐔")


class Face(NamedTuple):
    """`animal` is an emoji, `colour` a place in the palette, and `hat` one of HATS, the CROWN or empty."""

    animal: str
    colour: int
    hat: str = ""


def share_out(wishes: Mapping[str, T], choices: Sequence[T]) -> dict[str, T]:
    """Each wish goes to the first who has it. The others get the choice that is least used."""
    owners: dict[T, str] = {}
    for player, wish in wishes.items():
        owners.setdefault(wish, player)
    given, used = dict(wishes), Counter(owners.keys())
    for player, wish in wishes.items():
        if owners[wish] != player:
            given[player] = min(choices, key=used.__getitem__)
            used[given[player]] += 1
    return given
