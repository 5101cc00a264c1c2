"""Which of the usual rules a table's twists and own rules make exceptions to."""

from collections.abc import Iterable, Iterator

from companion.referee import Rules, Twist
from companion.wording.arguments import Point
from companion.wording.own_rules import ranks_in
from companion.wording.translator import Translator, msgid

EXCEPTION = msgid("Our own rules make exceptions.")
BENT = "*"
"""Stands for that sentence where it would be said again and again."""

# What a paragraph may say of a card, or of any card if it names none.
GOES_ON_ANYTHING, GOES_ON_SOME, IS_FOLLOWED, PILE, TURN = range(5)
_FITTING = (GOES_ON_ANYTHING, GOES_ON_SOME, IS_FOLLOWED)
_SAYS: dict[str, tuple[int, ...]] = {
    **dict.fromkeys(("reset", "invisible"), (GOES_ON_ANYTHING, IS_FOLLOWED)),
    **dict.fromkeys(("anytime", "lay", "sequences", "no_finish"), (GOES_ON_ANYTHING,)),
    **dict.fromkeys(("burn_restricted", "from_above"), (GOES_ON_ANYTHING, GOES_ON_SOME)),
    **dict.fromkeys(("low", "low_equal", "burn_on_low", "lone_invisible"), (IS_FOLLOWED,)),
    **dict.fromkeys(("equal_fits", "bound"), _FITTING),
    **dict.fromkeys(("burn", "four_burns", "four_across_turns", "four_sees_through"), (PILE,)),
    **dict.fromkeys(("skip", "reverse", "again", "choose", "after_reset", "skip_stacks"), (TURN,)),
    "after_burn": (TURN,),
    "snap": (GOES_ON_ANYTHING, PILE),
    "jokers": (*_FITTING, PILE, TURN),
}
# These only follow from the rules, and so are left out where they might not.
_FOLLOWS_FROM: dict[str, tuple[int, ...]] = {
    **dict.fromkeys(("four_fits", "still_low", "even_on_low"), _FITTING),
    **dict.fromkeys(("not_a_four", "run_burn"), (PILE,)),
    **dict.fromkeys(("burn_only", "run_power", "no_second_skip"), (PILE, TURN)),
    **dict.fromkeys(("two_skips", "two_reverses", "two_agains", "tip_last"), (TURN,)),
}


def with_exceptions(t: Translator, rules: Rules, points: Iterable[Point]) -> Iterator[Point]:
    """The paragraphs, of which none then contradicts what the table has agreed."""
    for point in points:
        if not is_bent(rules, point.topic, [card.rank for card in point.cards]):
            yield point
        elif point.topic not in _FOLLOWS_FROM:
            yield point._replace(text=f"{point.text} {t(EXCEPTION)}")


def starred(t: Translator, words: str) -> str:
    """With a star in place of the sentence about exceptions."""
    return words.replace(f" {t(EXCEPTION)}", BENT)


def footnote(t: Translator, said: Iterable[str]) -> str | None:
    """What the star means, if any of these sayings has one."""
    return f"{BENT} {t(EXCEPTION)}" if any(BENT in one for one in said) else None


def is_bent(rules: Rules, topic: str, ranks: list[int]) -> bool:
    """Whether a twist or an own rule may change what a paragraph about these ranks says."""
    says = _SAYS.get(topic) or _FOLLOWS_FROM.get(topic, ())
    named = {rank for rule in rules.own for rank in ranks_in(rule)}
    if says and (named.intersection(ranks) or (named and not ranks and says == _FITTING)):
        return True
    return any(_bends(twist, what, ranks) for twist in rules.twists for what in says)


def _bends(twist: Twist, what: int, ranks: list[int]) -> bool:
    about = not ranks or any(map(twist.concerns, ranks))
    stops = twist.fits == "no" or twist.pile == "self"
    if what == GOES_ON_ANYTHING:
        return about and stops
    if what == GOES_ON_SOME:
        return bool(twist.follow or (about and twist.fits))
    if what == IS_FOLLOWED:
        on_it = not (ranks and twist.on) or any(rank in twist.on for rank in ranks)
        return bool((about and (twist.follow or twist.pile)) or (on_it and (twist.fits or stops)))
    return about and bool(stops or twist.pile or (what == TURN and twist.turn))
