"""Which of the usual rules a table's twists and own rules make exceptions to."""

from collections.abc import Iterable, Iterator

from companion.referee import Rules
from companion.referee.cards import JOKER_RANK
from companion.referee.effects import ALWAYS, QUESTIONS, AnyEffect, Kind, effects_of
from companion.referee.twists import EVERY_RANK
from companion.wording.arguments import Point
from companion.wording.own_rules import ranks_in
from companion.wording.translator import Translator, msgid

EXCEPTION = msgid("Our own rules make exceptions.")
STAR = "*"
"""Stands for that sentence where it would be said again and again."""

_FIT, _PILE, _FOLLOW, _TURN = QUESTIONS
FITS_AS_USUAL: Kind = "from_above"
"""As a claim: that the card goes on some cards, and not on others."""
# What a paragraph claims, where its option has no effects of its own to say so.
_CLAIMS: dict[str, tuple[Kind, ...]] = {
    **dict.fromkeys(("lay", "sequences"), ("fits",)),
    **dict.fromkeys(("burn_restricted", "equal_fits", "bound", "jokers"), (FITS_AS_USUAL,)),
    **dict.fromkeys(("low_equal", "burn_on_low"), ("down",)),
    **dict.fromkeys(("four_across_turns", "four_sees_through"), ("stays", "burns")),
    "lone_invisible": ("any", "up"),
    "after_reset": ("pass",),
    "skip_stacks": ("skip", "pass"),
    "snap": ("fits", "burns"),
}
# These only follow from the rules, and so are left out where a twist has any say in them.
_FOLLOWS_FROM: dict[str, tuple[Kind, ...]] = {
    **dict.fromkeys(("four_fits", "still_low", "even_on_low"), (*_FIT, *_PILE, *_FOLLOW)),
    **dict.fromkeys(("not_a_four", "run_burn"), ("barred", *_PILE)),
    **dict.fromkeys(("burn_only", "run_power", "no_second_skip", "tip_last"), ("barred", *_PILE, *_TURN)),
    **dict.fromkeys(("two_skips", "two_reverses", "two_agains"), ("barred", *_PILE, *_TURN)),
}


def with_exceptions(t: Translator, rules: Rules, points: Iterable[Point]) -> Iterator[Point]:
    """The paragraphs, of which none then contradicts what the table has agreed."""
    for point in points:
        ranks = [card.rank for card in point.cards]
        if kinds := _FOLLOWS_FROM.get(point.topic):
            made = (one for one in _made(rules) if one.kind in kinds)
            if not (_in_own_words(rules, ranks) or any(_bears_on(one, ranks, kinds) for one in made)):
                yield point
        elif has_exception(rules, point.topic, ranks):
            yield point._replace(text=f"{point.text} {t(EXCEPTION)}")
        else:
            yield point


def starred(t: Translator, words: str) -> str:
    """With a star in place of the sentence about exceptions."""
    return words.replace(f" {t(EXCEPTION)}", STAR)


def footnote(t: Translator, said: Iterable[str]) -> str | None:
    """What the star means, if any of these sayings has one."""
    return f"{STAR} {t(EXCEPTION)}" if any(STAR in one for one in said) else None


def has_exception(rules: Rules, topic: str, ranks: list[int]) -> bool:
    """Whether a twist or an own rule changes what a paragraph about these ranks, or about any, says."""
    effects = effects_of(rules)
    own = [one for rank in ranks for one in effects.of(rank)] or effects.all
    claims = [one.kind for one in own if one.source == topic and topic != "snap"] or _CLAIMS.get(topic, ())
    if topic == "after_burn":
        return any(one.after[2:] and one.kind != claims[0] and _can_burn(rules, one) for one in _made(rules))
    return any(is_untrue_at_times(rules, claim, rank) for claim in claims for rank in ranks or [0])


def is_untrue_at_times(rules: Rules, claim: Kind, rank: int, but: AnyEffect | None = None) -> bool:
    """Whether there is an exception to a card's having this effect. Rank 0 stands for any card."""
    if _in_own_words(rules, [rank] if rank else EVERY_RANK if claim == FITS_AS_USUAL else []):
        return True
    return any(_contradicts(rules, one, claim, rank) for one in _made(rules) - {but})


def _made(rules: Rules) -> set[AnyEffect]:
    """The table's twists, as far as they are in force."""
    in_deck = (rank for rank in EVERY_RANK if rank != JOKER_RANK or rules.jokers) if rules.twists else ()
    return {one for rank in in_deck for one in effects_of(rules).of(rank) if one.source == "twist"}


def _in_own_words(rules: Rules, ranks: Iterable[int]) -> bool:
    return any(rank in ranks_in(rule) for rank in ranks for rule in rules.own)


def _bears_on(made: AnyEffect, ranks: list[int], kinds: tuple[Kind, ...]) -> bool:
    return (
        not ranks or any(map(made.when.concerns, ranks)) or ("fits" in kinds and made.kind not in _PILE[:2])
    )


def _can_burn(rules: Rules, turn: AnyEffect) -> bool:
    burns = (one for one in effects_of(rules).pile if one.kind == "burns" and one.burn in turn.after)
    return any(not one.when.cards or any(map(turn.when.concerns, one.when.cards)) for one in burns)


def _contradicts(rules: Rules, made: AnyEffect, claim: Kind, rank: int) -> bool:
    kind, when = made.kind, made.when
    own = when.concerns(rank) if rank else when.cards != (JOKER_RANK,) or claim in _FIT
    stops = kind == "barred" or (kind == "self" and not when.last)
    if claim in _FIT:
        lets_in = kind in _FOLLOW or (own and kind in _FIT)
        return (own and stops) or (claim == FITS_AS_USUAL and lets_in)
    if claim in _FOLLOW and kind in _FOLLOW:
        return own and (kind != claim or made.start is not None)
    if claim in _FOLLOW:
        laid = (one for one in EVERY_RANK if when.concerns(one) and when.may_lie_on(rank, one))
        changed = (stops if _follows(rules, claim, rank, one) else kind in ("fits", "anyone") for one in laid)
        return claim != "through" and any(changed)
    if claim in _PILE:
        return own and kind in _PILE and kind != claim
    # A set that burns takes no more from what a card does than four of a kind does.
    takes_the_pile = (
        kind in _PILE and kind != "stays" and not (kind == "burns" and (when.together or when.alike))
    )
    takes_the_pile &= when.conditions != ALWAYS and not when.last
    return own and (kind != claim if kind in _TURN else takes_the_pile)


def _follows(rules: Rules, claim: Kind, top: int, rank: int) -> bool:
    """Whether a rank goes on a card of which this is claimed, as far as the options go."""
    if claim == "any" or any(
        one.kind == "fits" and one.source != "twist" for one in effects_of(rules).of(rank)
    ):
        return True
    return rank < top + rules.low_equal if claim == "down" else rank > top - rules.equal_fits
