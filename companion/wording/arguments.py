"""How special cards act together, which is what tables argue about."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.referee import Card, Rules
from companion.referee.cards import RANKS, Cards
from companion.referee.effects import effects_of
from companion.referee.fit import see_through
from companion.wording.cards import a_card, carriers, several
from companion.wording.examples import cards_in_play, plainest
from companion.wording.translator import Translator, sentence


class Point(NamedTuple):
    """A paragraph. `topic` is an option's name, or a word for a rule that has no option."""

    topic: str
    text: str
    cards: Cards = ()


def arguments(t: Translator, rules: Rules) -> Iterator[Point]:
    """What follows from these rules, but is easily got wrong."""
    yield from _about_fours(t, rules)
    yield from _about_low_cards(t, rules)
    yield from _about_turns(t, rules)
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
    for again in rules.ranks("again")[:1]:
        words = t("Two {cards} laid together give one extra play, not two.", cards=several(t, again))
        yield Point("two_agains", words, (Card(again),) * 2)
