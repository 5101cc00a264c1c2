"""The option that says what a joker is."""

from collections.abc import Iterator

from companion.referee import Card, Rules, misfit
from companion.referee.cards import JOKER, JOKER_RANK, KING, RANKS
from companion.wording.examples import Situation, plainest, play
from companion.wording.options.description import Answer, Description
from companion.wording.translator import later


def _joker_on_a_plain_card(rules: Rules, rank: int) -> Iterator[Situation]:
    top = plainest(rules)[0]
    named = next((high for high in reversed(RANKS[:-1]) if not misfit(rules, (top,), Card(high))), KING)
    yield play([top], Card(named, wild=True) if rules.jokers == "wild" else JOKER)._replace(then_what=True)


JOKERS = Description(
    "jokers",
    "cards",
    later("Jokers"),
    later("What do jokers do?"),
    {
        None: Answer(later("No jokers"), later("There are no jokers."), "neither"),
        "wild": Answer(later("Any rank"), later("A joker is any rank you name, until it is picked up.")),
        "high": Answer(later("Beat an ace"), later("A joker is the highest card, above the ace.")),
        "burn": Answer(later("Burn the pile"), later("A joker goes on anything and burns the pile.")),
        "invisible": Answer(
            later("Invisible"),
            later("A joker is invisible: it goes on anything, and the card beneath counts."),
        ),
        "skip": Answer(
            later("Skip a player"),
            later("A joker goes on anything and skips the next player. The card beneath counts."),
        ),
        "reverse": Answer(
            later("Turn play round"),
            later("A joker goes on anything and turns the direction round. The card beneath counts."),
        ),
        "give": Answer(
            later("Give the pile away"),
            later(
                "A joker goes on anything and leaves the game. "
                "The next player takes the pile and misses a turn."
            ),
        ),
    },
    _joker_on_a_plain_card,
    follows=lambda rules: [JOKER_RANK],
    explains=("no_jokers", "joker_needs_rank", "joker_not_wild", "too_low", "too_high"),
)
