"""A round's story and the remarks along the way, in words."""

from collections.abc import Sequence

from companion.scores.story import Fate, Pile
from companion.wording.cards import rank_name
from companion.wording.translator import Translator, msgid

_IN_A_ROW: dict[tuple[Fate, int], str] = {
    ("took_pile", 3): msgid("Three pick-ups in a row"),
    ("took_pile", 5): msgid("Five pick-ups in a row"),
    ("burn", 3): msgid("A hat-trick of fires"),
}


def turning_point_words(t: Translator, pile: Pile, names: Sequence[str]) -> str:
    """It counts the pile, as a blind card may have gone with it unseen. Nothing is said of a hand."""
    name, count = names[pile.seat], pile.cards
    size = t("a pile of {count}", count=count) if pile.sure else t("a pile of at least {count}", count=count)
    if pile.fate == "burn":
        return t("{name} burned {pile}.", name=name, pile=size)
    if pile.after is None:
        return t("{name} picked up {pile}.", name=name, pile=size)
    other, card = names[pile.after.seat], rank_name(t, max(pile.after.cards).rank)
    return t("{other}’s {card} left {name} with {pile}.", other=other, card=card, name=name, pile=size)


def record_words(t: Translator, fate: Fate, *, tonight: bool) -> str:
    if fate == "burn":
        return t("The biggest fire tonight") if tonight else t("The biggest fire this round")
    return t("The biggest pick-up tonight") if tonight else t("The biggest pick-up this round")


def in_a_row_words(t: Translator, fate: Fate, count: int) -> str:
    """Nothing for most counts, so that a long run is not remarked on at every turn."""
    return t(_IN_A_ROW[fate, count]) if (fate, count) in _IN_A_ROW else ""
