"""A twist while its sentence is being filled in, and the sentences that it can start from."""

from itertools import product

from companion.referee import Card, Rules, Twist
from companion.referee.cards import ACE, JOKER_RANK, KING, QUEEN
from companion.referee.effects import check_playable, twist_effects
from companion.referee.fit import facing_pile
from companion.referee.twists import EVERY_RANK, SAME, checked_twist
from companion.wording.effects import about, only_allowed


def starters(rank: int | None) -> dict[str, Twist]:
    """Rules that tables have written down, told of this card if there is one."""

    def card(usual: int) -> tuple[int, ...]:
        return (rank or usual,)

    return {
        "only": Twist(
            tuple(one for one in EVERY_RANK if one not in (*card(ACE), 10)), on=card(ACE), fits="no"
        ),
        "not-on": Twist(card(7), on=(KING if rank == ACE else ACE,), fits="no"),
        "gives": Twist(card(JOKER_RANK), fits="yes", pile="chosen", gift="all"),
        "call": Twist(card(9), called="lower", follow="down"),
        "beneath": Twist(card(7), follow="down", start="beneath"),
        "any-again": Twist(card(QUEEN), follow="any", turn="same"),
        "colour": Twist(card(6), called="red", pile="next", gift="all"),
        "three": Twist(alike=3, pile="burns"),
        "match": Twist(on=(SAME,), fits="anyone"),
        "four": Twist(together=4, fits="yes"),
        "last": Twist(alike=4, last=True, pile="self"),
        "blank": Twist((rank,) if rank else ()),
    }


def with_part(twist: Twist, part: Twist) -> Twist:
    """The twist with one more condition or answer, and without the answers that cannot stand beside that."""
    alone = any(one.fits == "no" or one.pile == "self" for one in (twist, part))
    for new, old in product(part.questions, twist.questions):
        nothing_follows = {new, old} == {"pile", "follow"} and (part.pile or twist.pile) != "stays"
        if alone or new == old or nothing_follows:
            twist = without(twist, old)
    return twist._replace(**{name: value for name, value in part._asdict().items() if value})


def without(twist: Twist, field: str) -> Twist:
    fields = (field, {"pile": "gift", "follow": "start"}.get(field, field))
    return twist._replace(**{name: Twist._field_defaults[name] for name in fields})


def with_twist_at(rules: Rules, place: int, twist: Twist) -> Rules:
    """The rules with this twist in that place, and with what it takes for granted. Raises RulesError."""
    twist = checked_twist(twist)
    effect, needed = twist_effects(twist)[0], []
    if not rules.jokers and JOKER_RANK in (*about(effect), *twist.on, *only_allowed(effect)):
        rules = rules.changed(jokers="high")
    others = rules.changed(twists=rules.twists[:place] + rules.twists[place + 1 :])
    piles = [facing_pile(others, (Card(top),)) for top in about(effect)]
    # To say that only some cards go on another is to say that those do.
    if kept_off := [one for one in only_allowed(effect) if any(pile.refusal((Card(one),)) for pile in piles)]:
        needed = [Twist(tuple(kept_off), on=twist.on, fits="yes")]
    made = rules.changed(twists=(*rules.twists[:place], *needed, twist, *rules.twists[place + 1 :]))
    check_playable(made, rules)
    return made


def moved_up(twists: tuple[Twist, ...], place: int) -> tuple[Twist, ...]:
    return (*twists[: place - 1], twists[place], twists[place - 1], *twists[place + 1 :])
