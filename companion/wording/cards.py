"""Ranks and cards as players say them, and which of them go on a pile."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.referee import Card, Rules
from companion.referee.cards import ACE, JOKER, JOKER_RANK, RANKS, Cards, rank_text
from companion.referee.fit import FOUR, Facing, is_set
from companion.referee.rules import preset_of
from companion.referee.twists import calls_for
from companion.wording.translator import Translator, msgid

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
# With more special cards than this to name, a sentence can no longer be read at a glance.
_FEW = 2
POWER_NAMES = {
    "reset": msgid("reset"),
    "burn": msgid("burn"),
    "low": msgid("low"),
    "invisible": msgid("invisible"),
    "skip": msgid("skip"),
    "reverse": msgid("reverse"),
    "again": msgid("again"),
    "choose": msgid("choose"),
    "anytime": msgid("always"),
    "from_above": msgid("under"),
    "give": msgid("give"),
}
PRESET_NAMES = {
    "classic": msgid("Classic"),
    "norwegian": msgid("Norwegian (Idiot)"),
    "specials": msgid("All specials"),
    "vandtia": msgid("Vändtia"),
}


def a_card(t: Translator, rank: int) -> str:
    """As in “an 8”."""
    return t(_SPOKEN[rank][0])


def several(t: Translator, rank: int) -> str:
    """As in “kings”."""
    return t(_SPOKEN[rank][1])


def rank_name(t: Translator, rank: int) -> str:
    """As in “7” and “queen”."""
    return t(_NAMED[rank]) if rank in _NAMED else rank_text(rank)


def cards_text(cards: Cards) -> str:
    """As on the cards themselves: “7 7 joker (7)”."""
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


def carriers(rules: Rules, power: str) -> list[int]:
    """The ranks that have a power, the joker included."""
    return [rank for rank in (*RANKS, JOKER_RANK) if power in rules.powers(rank)]


def key_captions(t: Translator, rules: Rules, rank: int) -> list[str]:
    """A short word for each of a rank's powers, as in “invisible” and “reverse”."""
    twisted = any(rank in twist.cards for twist in rules.twists)
    return [t(POWER_NAMES[power]) for power in rules.powers(rank)] + [t("our rule")] * twisted


class _Fits(NamedTuple):
    """The ranks from `start` up, or down if `lower`, without `gaps` and with `extras`."""

    start: int | None
    lower: bool
    gaps: list[int]
    extras: list[int]


@lru_cache(maxsize=16)
def fitting_ranks(faced: Facing, *, blind: bool = False) -> Sequence[int]:
    """The ranks, the joker included, of which a single card goes on the pile without a call."""
    jokers = faced.rules.jokers
    ranks = [rank for rank in RANKS if not faced.refusal((Card(rank),), seen=not blind)]
    joker = bool(ranks) if jokers == "wild" else jokers and not faced.refusal((JOKER,), seen=not blind)
    return [*ranks, JOKER_RANK] if joker else ranks


def way_to_fit(faced: Facing, rank: int, *, blind: bool = False) -> tuple[int, str] | None:
    """The fewest cards of a rank that go on the pile, with the call that they need, if any do."""
    rules = faced.rules
    if not (rules.twists or rules.snap):
        return None
    most = 1 if blind else max([FOUR, *(max(one.together, one.alike) for one in rules.twists if one.fits)])
    ways = ((count, word) for count in range(1, most + 1) for word in ("", *calls_for(rules.twists, rank)))
    return next(
        (way for way in ways if not faced.refusal((Card(rank),) * way[0], way[1], seen=not blind)), None
    )


def _fits(faced: Facing, blind: bool) -> _Fits | None:
    """None if every card does."""
    rules, fitting, (beat, lower, _) = faced.rules, fitting_ranks(faced, blind=blind), faced.demand
    missing = [rank for rank in (*RANKS, JOKER_RANK)[: None if rules.jokers else -1] if rank not in fitting]
    if not missing:
        return None
    onward = range(min(beat, ACE), 1, -1) if lower else range(beat or RANKS[0], ACE + 1)
    start = next((rank for rank in onward if rank in fitting), None)
    span = onward[onward.index(start) :] if start else range(0)
    # A burn card is named even where its rank would do: players don't think of it as a number.
    named = () if lower else rules.ranks("burn")
    extras = [rank for rank in fitting if rank not in span or (rank in named and rank != start)]
    return _Fits(start, lower, sorted(rank for rank in span if rank in missing), extras)


def _span(t: Translator, fits: _Fits, gaps: str) -> list[str]:
    if fits.start is None:
        return []
    if fits.start == (RANKS[0] if fits.lower else ACE):
        return [a_card(t, fits.start)]
    name = rank_name(t, fits.start)
    span = t("{rank} or lower", rank=name) if fits.lower else t("{rank} or higher", rank=name)
    return [t("{span} (not {cards})", span=span, cards=gaps) if gaps else span]


def what_fits(t: Translator, faced: Facing, *, alone: bool = True, blind: bool = False) -> str:
    """For a sentence, as in “9 or higher, a 2 or a 10”. `alone` says that no “or” follows it."""
    fits = _fits(faced, blind)
    if fits is None:
        return t("any card")
    span = _span(t, fits, t.one_of([a_card(t, rank) for rank in fits.gaps]))
    extras = [a_card(t, rank) for rank in fits.extras]
    if alone and span and len(extras) == 1:
        return t("{span}, or {card}", span=span[0], card=extras[0])
    return t.one_of([*span, *extras]) or t("no card")


@lru_cache(maxsize=16)
def fits_at_a_glance(t: Translator, faced: Facing, *, blind: bool = False) -> str:
    """As `what_fits` while that is short, and else as in “king or higher, or 2 3 10”."""
    fits = _fits(faced, blind)
    if fits is None or (len(fits.extras) <= _FEW and not fits.gaps):
        return what_fits(t, faced, blind=blind)
    gaps, extras = (" ".join(map(rank_text, ranks)) for ranks in (fits.gaps, fits.extras))
    span = _span(t, fits, gaps)
    return t("{span}, or {card}", span=span[0], card=extras) if span and extras else "".join([*span, extras])
