"""The option that says what a joker is."""

from collections.abc import Iterator

from companion.referee import Card, Rules, misfit
from companion.referee.cards import JOKER, JOKER_RANK, KING, RANKS
from companion.wording.examples import Situation, plainest, play
from companion.wording.options.description import Answer, OptionText
from companion.wording.translator import msgid


def _joker_on_a_plain_card(rules: Rules, rank: int) -> Iterator[Situation]:
    top = plainest(rules)[0]
    named = next((high for high in reversed(RANKS[:-1]) if not misfit(rules, (top,), Card(high))), KING)
    yield play([top], Card(named, wild=True) if rules.jokers == "wild" else JOKER)._replace(then_what=True)


JOKERS = OptionText(
    "jokers",
    "cards",
    msgid("Jokers"),
    msgid("What do jokers do?"),
    {
        None: Answer(msgid("No jokers"), msgid("There are no jokers."), "neither"),
        "wild": Answer(msgid("Any rank"), msgid("A joker is any rank you name, until it is picked up.")),
        "high": Answer(msgid("Beat an ace"), msgid("A joker is the highest card, above the ace.")),
        "burn": Answer(msgid("Burn the pile"), msgid("A joker goes on anything and burns the pile.")),
        "invisible": Answer(
            msgid("Invisible"),
            msgid("A joker is invisible: it goes on anything, and the card beneath counts."),
        ),
        "skip": Answer(
            msgid("Skip a player"),
            msgid("A joker goes on anything and skips the next player. The card beneath counts."),
        ),
        "reverse": Answer(
            msgid("Change direction"),
            msgid("A joker goes on anything and changes the direction. The card beneath counts."),
        ),
        "give": Answer(
            msgid("Give the pile away"),
            msgid(
                "A joker goes on anything and is put aside. The next player takes the pile and misses a turn."
            ),
        ),
    },
    _joker_on_a_plain_card,
    follows=lambda rules: [JOKER_RANK],
    explains=("no_jokers", "joker_needs_rank", "joker_not_wild", "too_low", "too_high"),
)
