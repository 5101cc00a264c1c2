"""A twist while its sentence is being made."""

from typing import Any

from companion.referee import Rules, Twist
from companion.referee.twists import ANSWERS, checked_twist


def with_part(twist: Twist, part: str, value: Any) -> Twist:
    """The twist with one part set, and without the answers that cannot stand beside it."""
    if part in ANSWERS and value:
        alone = (part, value) in (("fits", "no"), ("pile", "self"))
        if alone or twist.fits == "no" or twist.pile == "self":
            twist = twist._replace(fits=None, pile=None, follow=None, turn=None)
        if part == "follow" and twist.pile != "stays":
            twist = twist._replace(pile=None)
        if part == "pile" and value != "stays":
            twist = twist._replace(follow=None)
    twist = twist._replace(**{part: value})
    return twist if twist.follow in ("up", "down") else twist._replace(start=None)


def with_twist_at(rules: Rules, place: int, twist: Twist) -> Rules:
    """The rules with this twist in that place, or last if there is none. Raises RulesError."""
    return rules.changed(twists=(*rules.twists[:place], checked_twist(twist), *rules.twists[place + 1 :]))


def moved_up(twists: tuple[Twist, ...], place: int) -> tuple[Twist, ...]:
    return (*twists[: place - 1], twists[place], twists[place - 1], *twists[place + 1 :])
