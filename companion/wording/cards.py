"""Ranks and cards as players say them."""

from companion.referee import Rules, misfit
from companion.referee.cards import ACE, JOKER, JOKER_RANK, RANKS, Card, Cards, rank_text
from companion.referee.fit import card_to_beat
from companion.referee.rules import PRESETS
from companion.wording.translator import Translator, later

# One of a rank, and several. Articles and plurals differ too much between languages to be built.
_SPOKEN = {
    2: (later("a 2"), later("2s")),
    3: (later("a 3"), later("3s")),
    4: (later("a 4"), later("4s")),
    5: (later("a 5"), later("5s")),
    6: (later("a 6"), later("6s")),
    7: (later("a 7"), later("7s")),
    8: (later("an 8"), later("8s")),
    9: (later("a 9"), later("9s")),
    10: (later("a 10"), later("10s")),
    11: (later("a jack"), later("jacks")),
    12: (later("a queen"), later("queens")),
    13: (later("a king"), later("kings")),
    14: (later("an ace"), later("aces")),
    15: (later("a joker"), later("jokers")),
}
_NAMED = {11: later("jack"), 12: later("queen"), 13: later("king"), 14: later("ace"), 15: later("joker")}
POWER_NAMES = {
    "reset": later("reset"),
    "burn": later("burn"),
    "low": later("low"),
    "invisible": later("invisible"),
    "skip": later("skip"),
    "reverse": later("reverse"),
    "give": later("give"),
}
PRESET_NAMES = {
    "classic": later("Classic"),
    "norwegian": later("Norwegian (Idiot)"),
    "specials": later("All specials"),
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


def rules_title(t: Translator, rules: Rules, title: str | None = None) -> str:
    preset = next((name for name, known in PRESETS.items() if known == rules), None)
    return title or (t(PRESET_NAMES[preset]) if preset else t("House rules"))


def what_fits(t: Translator, rules: Rules, pile: Cards, *, alone: bool = True) -> str:
    """As in “9 or higher, a 2 or a 10”, from the referee's answer for each rank."""
    fitting = [rank for rank in RANKS if not misfit(rules, pile, Card(rank))]
    beat = card_to_beat(rules, pile)
    if beat is None or (len(fitting) == len(RANKS) and beat.rank != rules.low):
        return t("any card")
    name = rank_name(t, beat.rank)
    if beat.rank == rules.low:
        span = t("{rank} or lower", rank=name)
        others = [rank for rank in fitting if rank > beat.rank]
    else:
        span = t("{rank} or higher", rank=name) if beat.rank < ACE else a_card(t, beat.rank)
        others = [rank for rank in fitting if rank < beat.rank or rank == rules.burn != beat.rank]
    if (
        rules.jokers
        and beat.rank != JOKER_RANK
        and (rules.jokers == "wild" or not misfit(rules, pile, JOKER))
    ):
        others.append(JOKER_RANK)
    extras = [a_card(t, rank) for rank in others]
    return (
        t("{span}, or {card}", span=span, card=extras[0])
        if alone and len(extras) == 1
        else t.one_of([span, *extras])
    )
