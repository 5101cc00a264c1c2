"""What follows from the rules: how special cards act together, which tables argue about, and tips."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from companion.referee import Card, Rules
from companion.referee.cards import RANKS, Cards
from companion.referee.effects import effects_of
from companion.referee.fit import see_through
from companion.wording.cards import a_card, carriers, several
from companion.wording.examples import after_laying, cards_in_play, laid, plainest, ranks_to_try
from companion.wording.own_rules import ranks_in
from companion.wording.translator import Translator, sentence


class Point(NamedTuple):
    """A paragraph. `topic` is an option's name, or a word for a rule that has no option."""

    topic: str
    text: str
    cards: Cards = ()
    changed: bool = False


def arguments(t: Translator, rules: Rules) -> list[Point]:
    """What is easily got wrong. It is left out where one of the table's own rules may have a say."""
    made = [one.when for one in effects_of(rules).made]
    if any(not when.cards or when.on for when in made):
        return []
    named = {rank for when in made for rank in when.cards}.union(*map(ranks_in, rules.own))
    points = chain(*(some(t, rules) for some in (_about_fours, _about_low_cards, _about_turns, _about_runs)))
    told = (one for one in points if one.cards or not made)
    return [one for one in told if named.isdisjoint(card.rank for card in one.cards)]


def _about_runs(t: Translator, rules: Rules) -> Iterator[Point]:
    if rules.sequences and any(map(rules.powers, RANKS)):
        yield Point("run_power", t("In a run, only the top card’s power acts."))
        if burners := [a_card(t, rank) for rank in rules.ranks("burn")]:
            yield Point("run_burn", t("But {card} anywhere in a run burns the pile.", card=t.one_of(burners)))


def _moves_the_turn(rules: Rules, rank: int) -> bool:
    return any(rank in one.when.cards for one in effects_of(rules).turn)


def _about_fours(t: Translator, rules: Rules) -> Iterator[Point]:
    if not rules.four_burns:
        return
    if not rules.snap:
        yield Point("four_fits", t("Four of a kind laid all at once must still fit."))
    else:
        yield Point("four_fits", t("Four of a kind laid on another rank must still fit."))
    middle = plainest(rules)[0]
    clear = next((card for card in cards_in_play(rules) if see_through(rules, card) and card != middle), None)
    if clear:
        words = t(
            "Three {cards} and {card} are not four of a kind: {card} does not copy the card beneath.",
            cards=several(t, middle.rank),
            card=a_card(t, clear.rank),
        )
        yield Point("not_a_four", words, (middle, middle, middle, clear))
    if any(_moves_the_turn(rules, card.rank) for card in cards_in_play(rules)):
        yield Point("burn_only", t("When special cards make four of a kind, they burn and do nothing else."))


def _about_low_cards(t: Translator, rules: Rules) -> Iterator[Point]:
    for rank in rules.ranks("low")[:1]:
        low = a_card(t, rank)
        for clear in rules.ranks("invisible")[:1]:
            words = t(
                "With {card} on {low}, the next player must still go low.", card=a_card(t, clear), low=low
            )
            yield Point("still_low", words, (Card(rank), Card(clear)))
        anywhere = (*rules.ranks("reset"), *rules.ranks("invisible"), *rules.ranks("anytime"))
        for high in sorted(high for high in anywhere if high > rank)[:1]:
            words = t(
                "A card that goes on anything goes on {low} too, even {card}.", low=low, card=a_card(t, high)
            )
            yield Point("even_on_low", words, (Card(rank), Card(high)))


def _about_turns(t: Translator, rules: Rules) -> Iterator[Point]:
    for skip in carriers(rules, "skip")[:1]:
        card, cards = a_card(t, skip), several(t, skip)
        for clear in [rank for rank in rules.ranks("invisible") if not _moves_the_turn(rules, rank)][:1]:
            words = sentence(t("{card} on {skip} skips nobody.", card=a_card(t, clear), skip=card))
            yield Point("no_second_skip", words, (Card(skip), Card(clear)))
        words = t("Between two players, any number of {cards} gives you another turn.", cards=cards)
        if rules.skip_stacks:
            words = t(
                "Between two players, {card} gives you another turn, but two {cards} pass the turn on.",
                card=card,
                cards=cards,
            )
        yield Point("two_skips", words, (Card(skip),) * 2)
    for reverse in carriers(rules, "reverse")[:1]:
        words = t("Two {cards} laid together cancel out.", cards=several(t, reverse))
        yield Point("two_reverses", words, (Card(reverse),) * 2)
    for gift in carriers(rules, "next"):
        yield Point("given", t("Whoever is given the pile misses their turn."), (Card(gift),))
    for again in rules.ranks("again")[:1]:
        words = t("Two {cards} laid together give one extra play, not two.", cards=several(t, again))
        yield Point("two_agains", words, (Card(again),) * 2)


def tips(t: Translator, rules: Rules) -> Iterator[Point]:
    """In the order in which a round calls for them, and only where the referee bears them out."""
    ranks = ranks_to_try(rules)
    tables = {top: table for top in ranks if (table := after_laying(rules, (Card(top),)))}
    goes_on = {top: [one for one in ranks if laid(tables[top], one).verdict == "ok"] for top in tables}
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
