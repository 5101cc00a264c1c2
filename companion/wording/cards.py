"""Ranks and cards as players say them, and which of them go on a pile."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import dropwhile, product

from companion.referee import Card, Rules
from companion.referee.cards import ACE, JOKER, JOKER_RANK, RANKS, Cards, rank_text
from companion.referee.effects import ALWAYS, EffectKind, effects_of
from companion.referee.fit import Facing, is_set
from companion.referee.rules import preset_of
from companion.referee.twists import EVERY_RANK
from companion.wording.translator import Translator, in_every_language, msgid

# One of a rank, and several. Articles and plurals differ too much between languages to be built.
_SPOKEN = {
    2: (msgid("a 2"), msgid("2s")),
    3: (msgid("a 3"), msgid("3s")),
    4: (msgid("a 4"), msgid("4s")),
    5: (msgid("a 5"), msgid("5s")),
    6: (msgid("a 6"), msgid("6s")),
    7: (msgid("a 7"), msgid("7s")),
    8: (msgid("an 8"), msgid("8s")),
    9: (msgid("a 9"), msgid("9s")),
    10: (msgid("a 10"), msgid("10s")),
    11: (msgid("a jack"), msgid("jacks")),
    12: (msgid("a queen"), msgid("queens")),
    13: (msgid("a king"), msgid("kings")),
    14: (msgid("an ace"), msgid("aces")),
    15: (msgid("a joker"), msgid("jokers")),
}
_NAMED = {11: msgid("jack"), 12: msgid("queen"), 13: msgid("king"), 14: msgid("ace"), 15: msgid("joker")}
_NUMBERS = (
    *(msgid("one"), msgid("two"), msgid("three"), msgid("four"), msgid("five")),
    *(msgid("six"), msgid("seven"), msgid("eight"), msgid("nine")),
    *(msgid("ten"), msgid("eleven"), msgid("twelve")),
)
# With more special cards than this to name, a sentence can no longer be read at a glance.
_FEW = 2
CALLS = (
    *(msgid("red"), msgid("black"), msgid("lower"), msgid("higher")),
    *(msgid("spade"), msgid("heart"), msgid("diamond"), msgid("club")),
)
PRESET_NAMES = {
    "classic": msgid("Classic"),
    "norwegian": msgid("Norwegian (Idiot)"),
    "specials": msgid("All specials"),
    "vandtia": msgid("Vändtia"),
}


def a_card(t: Translator, rank: int) -> str:
    """One card of a rank, as in “an 8”."""
    return t(_SPOKEN[rank][0])


def several(t: Translator, rank: int) -> str:
    """A rank in the plural, as in “kings”."""
    return t(_SPOKEN[rank][1])


def rank_name(t: Translator, rank: int) -> str:
    """A rank without an article, as in “7” and “queen”."""
    return t(_NAMED[rank]) if rank in _NAMED else rank_text(rank)


def in_words(t: Translator, cards: int) -> str:
    """A number of cards from one to twelve."""
    return t(_NUMBERS[cards - 1])


def cards_text(cards: Cards) -> str:
    """Cards as they are printed: “7 7 joker (7)”."""
    return " ".join(f"joker ({rank_text(card.rank)})" if card.wild else str(card) for card in cards)


def play_words(t: Translator, cards: Cards) -> str:
    """What was laid, as the subject of a sentence: “a 7”, “a set of 3 kings” or “a run from 5 to jack”."""
    low, high = min(cards).rank, max(cards).rank
    if len(cards) == 1:
        return a_card(t, low)
    if not is_set(cards):
        return t("a run from {low} to {high}", low=rank_name(t, low), high=rank_name(t, high))
    if len(cards) == 2:
        return t("a pair of {cards}", cards=several(t, low))
    return t("a set of {count} {cards}", count=len(cards), cards=several(t, low))


def rules_title(t: Translator, rules: Rules, title: str | None = None) -> str:
    """The saved set's name, the preset's, or else “House rules”."""
    preset = preset_of(rules)
    return title or (t(PRESET_NAMES[preset]) if preset else t("House rules"))


def carriers(rules: Rules, kind: EffectKind) -> list[int]:
    """The ranks that the options give an effect, the joker included."""
    given = (one for one in effects_of(rules).all if one.kind == kind and one.source != "twist")
    return sorted({rank for one in given for rank in one.when.cards})


def call_name(t: Translator, word: str) -> str:
    """A call in quotes. One that the app suggests is translated, whichever language it was agreed in."""
    known = next((call for call in CALLS if word in in_every_language(call)), None)
    return t("“{what}”", what=t(known) if known else word)


@lru_cache(maxsize=16)
def fitting_ranks(faced: Facing, *, blind: bool = False) -> Sequence[int]:
    """The ranks, the joker included, of which a single card goes on the pile without a call."""
    jokers = faced.rules.jokers
    ranks = [rank for rank in RANKS if not faced.refusal((Card(rank),), seen=not blind)]
    joker = bool(ranks) if jokers == "wild" else jokers and not faced.refusal((JOKER,), seen=not blind)
    return [*ranks, JOKER_RANK] if joker else ranks


def way_to_fit(faced: Facing, rank: int, *, blind: bool = False) -> tuple[int, str] | None:
    """How a rank can go on the pile where one plain card of it cannot: the fewest cards, and their call."""
    effects = effects_of(faced.rules)
    counts = (max(one.when.together, one.when.alike) for one in effects.fit if one.kind != "barred")
    most = 1 if blind else max([1, *counts])
    # The first way is one card without a call.
    _, *ways = product(range(1, most + 1), ("", *effects.calls(rank)))
    for count, call in ways:
        if not faced.refusal((Card(rank),) * count, call, seen=not blind):
            return count, call
    return None


@lru_cache(maxsize=16)
def fits_at_a_glance(t: Translator, faced: Facing, *, blind: bool = False, beside_keys: bool = False) -> str:
    """The cards that go on the pile, as in “9 or higher, a 2 or a 10” and “only a 3 or a 10”.

    `beside_keys` that are lit, the special cards need no list.
    """
    rules, fitting, (beat, lower, _) = faced.rules, fitting_ranks(faced, blind=blind), faced.demand
    if len(fitting) == len(EVERY_RANK if rules.jokers else RANKS):
        return t("any card")
    onward = range(min(beat, ACE), 1, -1) if lower else range(beat or RANKS[0], ACE + 1)
    span = list(dropwhile(lambda rank: rank not in fitting, onward))
    gaps = sorted(rank for rank in span if rank not in fitting)
    if len(gaps) > _FEW or 2 * len(gaps) >= len(span):
        in_full = t.one_of([a_card(t, rank) for rank in fitting])
        cards = in_full if len(fitting) <= _FEW + 1 else t.one_of([*map(rank_text, fitting)])
        return t("only {cards}", cards=cards) if fitting else t("no card")
    name = rank_name(t, span[0])
    words = t("{rank} or lower", rank=name) if lower else t("{rank} or higher", rank=name)
    words = t("{span} (not {cards})", span=words, cards=t.one_of([*map(rank_text, gaps)])) if gaps else words
    if beside_keys and span[1:]:
        return words
    words = words if span[1:] else a_card(t, span[0])
    # A burn card is named even where its rank would do: players don't think of it as a number.
    burning = (one.when for one in effects_of(rules).pile if one.kind == "burns" and beat and not lower)
    named = [rank for when in burning if when.conditions == ALWAYS for rank in when.cards]
    extras = [rank for rank in fitting if rank not in span or (rank in named and rank != span[0])]
    if len(extras) == 1:
        return t("{span}, or {card}", span=words, card=a_card(t, extras[0]))
    if beside_keys and len(extras) > _FEW:
        return t("{card}, or a special card", card=words)
    return t.one_of([words, *(a_card(t, rank) for rank in extras)])
