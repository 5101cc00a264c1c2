"""A table's own rules: how those in free words are quoted, and which usual rules they are exceptions to."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import cast

from companion.referee import OwnRule, Rules
from companion.referee.cards import JOKER_RANK, Cards
from companion.referee.effects import ALWAYS, FIT, FOLLOW, PILE, AnyEffect, EffectKind, FollowKind, effects_of
from companion.referee.text.cards import COUNTS, read_rank
from companion.referee.twists import EVERY_RANK
from companion.wording.translator import Translator, msgid


@lru_cache(maxsize=64)
def ranks_in(rule: OwnRule) -> frozenset[int]:
    """The card that a rule was filed under, or else those that its text names."""
    if rule.rank:
        return frozenset([rule.rank])
    words = re.findall(r"\w+", rule.text.lower())
    # “A” and “two” are likelier an article and a count than cards.
    cards = (one for one in words if one[0].isdigit() or len(one) > 2 or one in "jqk")
    named = (one for one in cards if one not in COUNTS)
    ranks = (JOKER_RANK if one.startswith("joker") else read_rank(one) for one in named)
    return frozenset(filter(None, ranks))


def own_rule_ranks(rules: Rules) -> set[int]:
    """The ranks that some rule in free words is about."""
    return {rank for rule in rules.own for rank in ranks_in(rule)}


def rules_about(rules: Rules, cards: Cards) -> list[str]:
    """The texts of the own rules about any of these cards."""
    ranks = {rank for card in cards for rank in (card.rank, card.face)}
    return [rule.text for rule in rules.own if ranks & ranks_in(rule)]


def your_rules(t: Translator, texts: Sequence[str]) -> str:
    """Some own rules as a reminder, each in its own quotes, so that two never read as one."""
    quoted = t.all_of([t("“{what}”", what=text) for text in texts])
    return t.plural("Your rule: {rules}.", "Your rules: {rules}.", len(texts), rules=quoted)


EXCEPTION = msgid("Our own rules make exceptions.")
STAR = "*"
"""Stands for that sentence where it would be said again and again."""
FITS_AS_USUAL: EffectKind = "from_above"
"""As a claim: that the card goes on some cards, and not on others."""
# What a paragraph claims, where that is not just the effects of its option.
_CLAIMS: dict[str, tuple[EffectKind, ...]] = {
    **dict.fromkeys(("lay", "sequences"), ("fits",)),
    **dict.fromkeys(("burn_restricted", "equal_fits", "bound"), (FITS_AS_USUAL,)),
    **dict.fromkeys(("low_equal", "burn_on_low"), ("down",)),
    "four_across_turns": ("stays", "burns"),
    "four_sees_through": ("burns",),
    "lone_invisible": ("any", "up"),
    "after_reset": ("pass",),
    "skip_stacks": ("skip", "pass"),
    "snap": ("fits", "burns"),
}


def starred(t: Translator, words: str) -> str:
    """The words with a star in place of the sentence about exceptions."""
    return words.replace(f" {t(EXCEPTION)}", STAR)


def star_if(has_an_exception: bool, words: str) -> str:
    return words + STAR if has_an_exception else words


def footnote(t: Translator, said: list[str]) -> str | None:
    """What the star means, if any of these sayings has one."""
    return f"{STAR} {t(EXCEPTION)}" if any(STAR in one for one in said) else None


def has_exception(rules: Rules, topic: str, ranks: list[int]) -> bool:
    """Whether a twist or an own rule changes what a paragraph about these ranks, or about any, says."""
    effects = effects_of(rules)
    if topic == "after_burn":
        burns = [one for one in effects.pile if one.kind == "burns"]
        leads = [one for one in effects.made if one.question == "turn" and one.kind != effects.turn[-1].kind]
        return any(burn.burn in one.after and one.when.meets(burn.when) for one in leads for burn in burns)
    own = [one for rank in ranks for one in effects.of(rank)] or effects.all
    given = [one.kind for one in own if one.source == topic and one.kind != "anyone"]
    claims = given or _CLAIMS.get(topic, ())
    if topic == "jokers" and rules.jokers == "high":
        claims = ("fits", "up")
    return any(is_untrue_at_times(rules, claim, rank) for claim in claims for rank in ranks or [0])


def is_untrue_at_times(rules: Rules, claim: EffectKind, rank: int, but: AnyEffect | None = None) -> bool:
    """Whether there is an exception to a card's having this effect. Rank 0 stands for any card."""
    named = own_rule_ranks(rules)
    if rank in named or (named and not rank and claim == FITS_AS_USUAL):
        return True
    return any(_contradicts(rules, one, claim, rank) for one in effects_of(rules).made if one != but)


def _contradicts(rules: Rules, made: AnyEffect, claim: EffectKind, rank: int) -> bool:
    """Whether an effect of a twist can make it untrue that the rank has the effect `claim`."""
    kind, when = made.kind, made.when
    # Neither four jokers nor one card's being barred as the last makes an exception to every four.
    too_rare = claim not in FIT and when.cards and (when.last or when.cards == (JOKER_RANK,))
    own = when.concerns(rank) if rank else not too_rare
    stops = kind == "barred" or (kind == "self" and not when.last)
    if claim in FIT:
        return (own and stops) or (claim == FITS_AS_USUAL and (kind in FOLLOW or (own and kind in FIT)))
    if claim in FOLLOW and kind not in FOLLOW:
        laid = (one for one in EVERY_RANK if when.concerns(one) and when.may_lie_on(rank, one))
        follows = partial(_follows, rules, cast(FollowKind, claim), rank)
        changed = (stops if follows(one) else kind in ("fits", "anyone") for one in laid)
        return claim != "through" and any(changed)
    if made.answers_as(claim):
        return own and (kind != claim or made.start is not None)
    # A set that burns takes no more from what a card does to the turn than four of a kind does.
    only_a_set = kind == "burns" and bool(when.together or when.alike)
    at_times = when.conditions != ALWAYS and not (when.last or only_a_set)
    return own and claim not in PILE and kind in PILE and kind != "stays" and at_times


def _follows(rules: Rules, claim: FollowKind, top: int, rank: int) -> bool:
    """Whether a rank goes on a card of which this is claimed, as far as the options go."""
    free = any(one.kind == "fits" and one.source != "twist" for one in effects_of(rules).of(rank))
    match claim:
        case "any":
            return True
        case "down":
            return free or rank < top or (rank == top and rules.low_equal)
        case "up" | "through":
            return free or rank > top or (rank == top and rules.equal_fits)
