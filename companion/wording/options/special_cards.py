"""What a rank can do, each with its follow-up questions."""

from collections.abc import Iterator

from companion.referee import Card, Rules, misfit
from companion.referee.cards import KING
from companion.referee.conflicts import WHO_PLAYS
from companion.referee.fit import see_through
from companion.wording.cards import a_card, carriers
from companion.wording.examples import Situation, cards_in_play, plainest, play
from companion.wording.options.description import NO, YES, Answer, OptionText, on_ranks
from companion.wording.translator import Translator, msgid


def _on_a_high_card(rules: Rules, rank: int) -> Iterator[Situation]:
    return (play([top], Card(rank))._replace(then_what=True) for top in plainest(rules, KING, but=rank))


def _on_a_plain_card(rules: Rules, rank: int) -> Iterator[Situation]:
    tops = sorted(
        plainest(rules, rank - 2, but=rank), key=lambda top: (bool(rules.powers(top.rank)), top.rank > rank)
    )
    yield from (play([top], Card(rank)) for top in tops)
    yield play([], Card(rank))


def _under_another_card(rules: Rules, rank: int) -> Iterator[Situation]:
    return (play([Card(rank)], card) for card in plainest(rules, rank + 2, but=rank))


def _under_a_lower_card(rules: Rules, rank: int) -> Iterator[Situation]:
    return (play([Card(rank)], card) for card in plainest(rules, rank - 1))


def _burns_above(rules: Rules, rank: int) -> list[int]:
    return [burn for burn in rules.ranks("burn") if burn > rank]


def _burn_on_low(t: Translator, rules: Rules, rank: int) -> dict[str, str]:
    return {"card": t.one_of([a_card(t, burn) for burn in _burns_above(rules, rank)]), "top": a_card(t, rank)}


def _kept_off_higher_cards(t: Translator, rules: Rules, rank: int) -> str:
    higher = (top for top in cards_in_play(rules) if top.rank > rank and not see_through(rules, top))
    if others := [a_card(t, top.rank) for top in higher if not misfit(rules, (top,), Card(rank))]:
        return t(
            "{card} cannot go on a higher card, except on {others}.",
            card=a_card(t, rank),
            others=t.one_of(others),
        )
    return t("{card} cannot go on a higher card.", card=a_card(t, rank))


def _next_goes_lower(t: Translator, rules: Rules, rank: int) -> str:
    if misfit(rules, (Card(rank),), Card(rank)):
        return t("After {card}, the next play must be lower than {card}.", card=a_card(t, rank))
    return t("After {card}, the next play must be {card} or lower.", card=a_card(t, rank))


SPECIAL_CARDS = (
    OptionText(
        "reset",
        "cards",
        msgid("Resets the pile"),
        msgid("Does {card} go on anything and start again from the bottom?"),
        on_ranks(
            msgid("{card} goes on anything, and anything may follow."), msgid("No card resets the pile.")
        ),
        _on_a_high_card,
        explains=("too_low", "too_high"),
    ),
    OptionText(
        "after_reset",
        "cards",
        msgid("Extra card after a reset"),
        msgid("Do you lay an extra card after {card}?"),
        {
            "same": Answer(YES, msgid("After {card}, you play again.")),
            "next": Answer(NO, msgid("After {card}, the turn passes."), "sheet"),
        },
        lambda rules, rank: [play(plainest(rules, KING, but=rank)[:1], Card(rank))],
        follows=lambda rules: [
            rank for rank in rules.ranks("reset") if set(rules.powers(rank)).isdisjoint(WHO_PLAYS)
        ],
    ),
    OptionText(
        "burn",
        "cards",
        msgid("Burns the pile"),
        msgid("Does {card} burn the pile?"),
        on_ranks(msgid("{card} burns the pile."), msgid("No rank burns the pile by itself.")),
        _on_a_plain_card,
    ),
    OptionText(
        "burn_restricted",
        "cards",
        msgid("Burn card on a higher card"),
        msgid("Can {card} go on a higher card?"),
        {
            False: Answer(YES, msgid("{card} can go on a higher card.")),
            True: Answer(NO, _kept_off_higher_cards),
        },
        lambda rules, rank: (play([top], Card(rank)) for top in plainest(rules, KING) if top.rank > rank),
        follows=lambda rules: rules.ranks("burn"),
        only_if_it_decides=True,
        explains=("too_low",),
    ),
    OptionText(
        "low",
        "cards",
        msgid("Next must go lower"),
        msgid("After {card}, must the next play go lower?"),
        on_ranks(_next_goes_lower, msgid("No card makes the next player go lower.")),
        _under_another_card,
        explains=("too_high",),
    ),
    OptionText(
        "low_equal",
        "cards",
        msgid("Low card on the same rank"),
        msgid("Can {card} go on {card}?"),
        {
            True: Answer(YES, msgid("{card} can go on {card}."), "neither"),
            False: Answer(NO, msgid("{card} cannot go on {card}.")),
        },
        lambda rules, rank: [play([Card(rank)], Card(rank))],
        follows=lambda rules: rules.ranks("low"),
        only_if_it_decides=True,
        explains=("too_high",),
    ),
    OptionText(
        "burn_on_low",
        "cards",
        msgid("Burn card on a low card"),
        lambda t, rules, rank: t("Can {card} go on {top}?", **_burn_on_low(t, rules, rank)),
        {
            True: Answer(
                YES, lambda t, rules, rank: t("{card} can go on {top}.", **_burn_on_low(t, rules, rank))
            ),
            False: Answer(
                NO, lambda t, rules, rank: t("{card} cannot go on {top}.", **_burn_on_low(t, rules, rank))
            ),
        },
        lambda rules, rank: [play([Card(rank)], Card(burn)) for burn in _burns_above(rules, rank)],
        follows=lambda rules: rules.ranks("low"),
        only_if_it_decides=True,
        explains=("too_high",),
    ),
    OptionText(
        "invisible",
        "cards",
        msgid("Invisible"),
        msgid("Is {card} invisible, so that the card beneath counts?"),
        on_ranks(
            msgid("{card} is invisible: it goes on anything, and the card beneath counts."),
            msgid("No rank is invisible."),
        ),
        _on_a_high_card,
        explains=("too_low", "too_high"),
    ),
    OptionText(
        "lone_invisible",
        "cards",
        msgid("Any card on a lone invisible one"),
        msgid("With nothing beneath it, does any card go on {card}?"),
        {
            "any": Answer(YES, msgid("With nothing beneath it, any card goes on {card}."), "sheet"),
            "rank": Answer(
                NO, msgid("With nothing beneath it, {card} must be beaten like an ordinary card.")
            ),
        },
        _under_a_lower_card,
        follows=lambda rules: rules.ranks("invisible"),
        only_if_it_decides=True,
        explains=("too_low",),
    ),
    OptionText(
        "skip",
        "cards",
        msgid("Skips a player"),
        msgid("Does {card} make the next player miss a turn?"),
        on_ranks(msgid("{card} skips the next player."), msgid("No rank skips a player.")),
        _on_a_plain_card,
        explains=("out_of_turn",),
    ),
    OptionText(
        "reverse",
        "cards",
        msgid("Changes direction"),
        msgid("Does {card} change the direction of play?"),
        on_ranks(msgid("{card} changes the direction of play."), msgid("No rank changes the direction.")),
        _on_a_plain_card,
        explains=("out_of_turn",),
    ),
    OptionText(
        "again",
        "cards",
        msgid("You play again"),
        msgid("Do you play again after {card}?"),
        on_ranks(msgid("After {card}, you play again, on top of it."), msgid("No rank gives an extra play.")),
        _on_a_plain_card,
        explains=("out_of_turn",),
    ),
    OptionText(
        "choose",
        "cards",
        msgid("You say who’s next"),
        msgid("Does whoever lays {card} say who plays next?"),
        on_ranks(
            msgid("Whoever lays {card} says who plays next."), msgid("No rank lets you say who plays next.")
        ),
        _on_a_plain_card,
        explains=("out_of_turn",),
    ),
    OptionText(
        "anytime",
        "cards",
        msgid("Goes on anything"),
        msgid("Does {card} go on anything?"),
        on_ranks(msgid("{card} goes on anything."), msgid("No other rank goes on anything.")),
        _on_a_high_card,
        explains=("too_low", "too_high"),
    ),
    OptionText(
        "from_above",
        "cards",
        msgid("Goes on higher cards"),
        msgid("Does {card} go on higher cards instead of lower ones?"),
        on_ranks(
            msgid("{card} goes on higher cards instead of lower ones."),
            msgid("No rank goes on higher cards instead of lower ones."),
        ),
        _on_a_high_card,
        explains=("too_high",),
    ),
    OptionText(
        "skip_stacks",
        "cards",
        msgid("Skips add up"),
        msgid("Do two {cards} skip two players?"),
        {
            True: Answer(YES, msgid("Two {cards} skip two players.")),
            False: Answer(NO, msgid("Several {cards} skip only one player.")),
        },
        lambda rules, rank: [play([], Card(rank), Card(rank))],
        follows=lambda rules: carriers(rules, "skip"),
    ),
)
