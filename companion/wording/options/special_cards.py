"""What a card can do, and the questions that follow from it. A power is said by its effects."""

from collections.abc import Iterator
from functools import partial

from companion.referee import Card, Rules, misfit
from companion.referee.cards import JOKER, JOKER_RANK, KING, RANKS
from companion.referee.effects import POWER_EFFECTS, Conditions, effects_of
from companion.referee.fit import see_through
from companion.referee.rules import WHO_PLAYS, Value
from companion.referee.rulings import Reason
from companion.wording.cards import a_card, carriers
from companion.wording.options.description import OTHER, OptionAnswer, OptionText, no, yes
from companion.wording.rules.effects import effect_words
from companion.wording.rules.examples import Situation, cards_in_play, plainest, play, situations_for
from companion.wording.translator import Translator, msgid

_FIT: tuple[Reason, ...] = ("too_low", "too_high")
_TURN: tuple[Reason, ...] = ("out_of_turn",)
# Each power's button, what is said if no rank has it, and the refusals that it explains.
_POWERS = {
    "reset": (msgid("Resets the pile"), msgid("No card resets the pile."), _FIT),
    "burn": (msgid("Burns the pile"), msgid("No card burns the pile by itself."), ()),
    "low": (msgid("Next must go lower"), msgid("No card makes the next player go lower."), _FIT[1:]),
    "invisible": (msgid("Invisible"), msgid("No card is invisible."), _FIT),
    "skip": (msgid("Skips a player"), msgid("No card skips a player."), _TURN),
    "reverse": (msgid("Changes direction"), msgid("No card changes the direction."), _TURN),
    "again": (msgid("You play again"), msgid("No card lets you play again."), _TURN),
    "choose": (msgid("You say who’s next"), msgid("No card lets you say who plays next."), _TURN),
    "anytime": (msgid("Goes on anything"), msgid("No other card goes on anything."), _FIT),
    "from_above": (msgid("Goes on higher cards"), msgid("No card goes on higher cards only."), _FIT[1:]),
}


def _by_its_effects(option: str, t: Translator, rules: Rules, rank: int) -> str:
    """A power in words. An effect that a later rule always overrules is left out, so this may be empty."""
    return effect_words(t, rules, *(one for one in effects_of(rules).of(rank) if one.source == option))


def _power(option: str) -> OptionText:
    label, off, explains = _POWERS[option]
    said = OptionAnswer(None, partial(_by_its_effects, option))
    answers: dict[Value, OptionAnswer] = {OTHER: said, None: OptionAnswer(None, off, "neither")}

    def situations(rules: Rules, rank: int) -> Iterator[Situation]:
        return situations_for(rules, Conditions((rank,)), POWER_EFFECTS[option][-1])

    return OptionText(option, label, label, answers, situations, explains=explains)


def _joker_on_a_plain_card(rules: Rules, rank: int) -> Iterator[Situation]:
    top = plainest(rules)[0]
    named = next((high for high in reversed(RANKS[:-1]) if not misfit(rules, (top,), Card(high))), KING)
    yield play([top], Card(named, wild=True) if rules.jokers == "wild" else JOKER)._replace(then_what=True)


def _burns_above(rules: Rules, rank: int) -> list[int]:
    return [burn for burn in rules.ranks("burn") if burn > rank]


def _burn_on_low(template: str, t: Translator, rules: Rules, rank: int) -> str:
    burn_cards = t.one_of([a_card(t, burn) for burn in _burns_above(rules, rank)])
    return t(template, card=burn_cards, top=a_card(t, rank))


def _kept_off_higher_cards(t: Translator, rules: Rules, rank: int) -> str:
    higher = (top for top in cards_in_play(rules) if top.rank > rank and not see_through(rules, top))
    card = a_card(t, rank)
    others = [a_card(t, top.rank) for top in higher if not misfit(rules, (top,), Card(rank))]
    if others:
        return t("{card} cannot go on a higher card, except on {others}.", card=card, others=t.one_of(others))
    return t("{card} cannot go on a higher card.", card=card)


_A_JOKER = partial(_by_its_effects, "jokers")
SPECIAL_CARDS = (
    OptionText(
        "jokers",
        msgid("Jokers"),
        msgid("What do jokers do?"),
        {
            None: OptionAnswer(msgid("No jokers"), msgid("There are no jokers."), "neither"),
            "wild": OptionAnswer(
                msgid("Any rank"), msgid("A joker is any card you name, until it is picked up.")
            ),
            "high": OptionAnswer(msgid("Beat an ace"), msgid("A joker is the highest card, above the ace.")),
            "burn": OptionAnswer(msgid("Burn the pile"), _A_JOKER),
            "invisible": OptionAnswer(msgid("Invisible"), _A_JOKER),
            "skip": OptionAnswer(msgid("Skip a player"), _A_JOKER),
            "reverse": OptionAnswer(msgid("Change direction"), _A_JOKER),
            "give": OptionAnswer(msgid("Give the pile away"), _A_JOKER),
        },
        _joker_on_a_plain_card,
        follows=lambda rules: [JOKER_RANK],
        explains=("no_jokers", "joker_needs_rank", "joker_not_wild", *_FIT),
    ),
    *map(_power, _POWERS),
    OptionText(
        "after_reset",
        msgid("Extra card after a reset"),
        msgid("Do you lay an extra card after {card}?"),
        yes(msgid("After {card}, you play again."), value="same")
        | no(msgid("After {card}, the turn passes."), "sheet", value="next"),
        lambda rules, rank: [play(plainest(rules, KING, but=rank)[:1], Card(rank))],
        follows=lambda rules: [
            one for one in rules.ranks("reset") if {*rules.powers(one)}.isdisjoint(WHO_PLAYS)
        ],
    ),
    OptionText(
        "burn_restricted",
        msgid("Burn card on a higher card"),
        msgid("Can {card} go on a higher card?"),
        yes(msgid("{card} can go on a higher card."), "neither", value=False)
        | no(_kept_off_higher_cards, value=True),
        lambda rules, rank: (play([top], Card(rank)) for top in plainest(rules, KING) if top.rank > rank),
        follows=lambda rules: rules.ranks("burn"),
        only_if_it_decides=True,
        explains=("too_low",),
    ),
    OptionText(
        "low_equal",
        msgid("An “or lower” card on itself"),
        msgid("Can {card} go on {card}?"),
        yes(msgid("{card} can go on {card}."), "neither") | no(msgid("{card} cannot go on {card}.")),
        lambda rules, rank: [play([Card(rank)], Card(rank))],
        follows=lambda rules: rules.ranks("low"),
        only_if_it_decides=True,
        explains=("too_high",),
    ),
    OptionText(
        "burn_on_low",
        msgid("Burn card on an “or lower” card"),
        partial(_burn_on_low, msgid("Can {card} go on {top}?")),
        yes(partial(_burn_on_low, msgid("{card} can go on {top}.")), "neither")
        | no(partial(_burn_on_low, msgid("{card} cannot go on {top}."))),
        lambda rules, rank: [play([Card(rank)], Card(burn)) for burn in _burns_above(rules, rank)],
        follows=lambda rules: rules.ranks("low"),
        only_if_it_decides=True,
        explains=("too_high",),
    ),
    OptionText(
        "lone_invisible",
        msgid("Any card on a lone invisible one"),
        msgid("With nothing beneath it, does any card go on {card}?"),
        yes(msgid("With nothing beneath it, any card goes on {card}."), "sheet", value="any")
        | no(msgid("With nothing beneath it, {card} must be beaten like an ordinary card."), value="rank"),
        lambda rules, rank: (play([Card(rank)], card) for card in plainest(rules, rank - 1)),
        follows=lambda rules: rules.ranks("invisible"),
        only_if_it_decides=True,
        explains=("too_low",),
    ),
    OptionText(
        "skip_stacks",
        msgid("Skips add up"),
        msgid("Do two {cards} skip two players?"),
        yes(msgid("Two {cards} skip two players.")) | no(msgid("Several {cards} skip only one player.")),
        lambda rules, rank: [play([], Card(rank), Card(rank))],
        follows=lambda rules: carriers(rules, "skip"),
    ),
)
