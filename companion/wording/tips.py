"""Advice for a beginner. Each tip is given only where the referee bears it out under these rules."""

from collections.abc import Iterator

from companion.referee import Rules
from companion.referee.cards import RANKS
from companion.wording.arguments import Point
from companion.wording.cards import a_card, several
from companion.wording.own_rules import ranks_in
from companion.wording.translator import Translator
from companion.wording.trials import what_goes_on


def tips(t: Translator, rules: Rules) -> Iterator[Point]:
    """In the order in which a round calls for them."""
    goes_on = what_goes_on(rules)
    reach = {rank: sum(rank in fitting for fitting in goes_on.values()) for rank in RANKS}
    # Nobody can tell what a rule in free words makes a card worth.
    unknown = {rank for rule in rules.own for rank in ranks_in(rule)}
    ordinary = [rank for rank in goes_on if rank in RANKS and not rules.powers(rank) and rank not in unknown]
    rescuers = [rank for rank in RANKS if reach[rank] == len(goes_on) > 0 and rank not in unknown]
    rising = [reach[rank] for rank in ordinary]
    higher_is_better = rising == sorted(rising) and len(set(rising)) > 1

    strong = sorted({*rescuers, *(ordinary[-1:] if higher_is_better else [])})
    if rules.table_cards and rules.swap and strong:
        cards = t.all_of([several(t, rank) for rank in strong])
        yield Point("tip_swap", t("Put your strong cards face up, such as {cards}.", cards=cards))
    if higher_is_better:
        yield Point("tip_low", t("Shed your lowest ordinary cards first: they are the hardest to play."))
    about_sets = (twist for twist in rules.twists if twist.together or twist.alike)
    if not any(twist.fits == "no" or twist.pile == "self" for twist in about_sets):
        yield Point("tip_sets", t("Lay cards of one rank together, to be rid of them in one turn."))
    if keep := [several(t, rank) for rank in rescuers if rules.powers(rank)]:
        yield Point("tip_keep", t("Keep {cards} for when nothing else fits.", cards=t.all_of(keep)))
    if rules.pickup == "free":
        yield Point("tip_take", t("Early on, take a small pile rather than spend a strong card on it."))
    if ordinary and len(goes_on[ordinary[-1]]) == min(map(len, goes_on.values())) < len(goes_on[ordinary[0]]):
        words = t(
            "Lay high when the next player is nearly out: nothing is harder to follow than {card}.",
            card=a_card(t, ordinary[-1]),
        )
        yield Point("tip_high", words)
    if barred := [several(t, rank) for rank in rules.ranks("no_finish")]:
        yield Point("tip_last", t("Don’t be left with only {cards}.", cards=t.one_of(barred)))
