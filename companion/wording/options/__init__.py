"""One description for each option of `Rules`, in the order in which they are asked and told."""

from companion.referee import Rules
from companion.wording.options.around_the_round import AROUND_THE_ROUND
from companion.wording.options.burning import BURNING
from companion.wording.options.description import Description, Place
from companion.wording.options.jokers import JOKERS
from companion.wording.options.special_cards import SPECIAL_CARDS
from companion.wording.options.table_cards import TABLE_CARDS
from companion.wording.options.turns import TURNS
from companion.wording.translator import later

DESCRIPTIONS = {
    one.option: one for one in (JOKERS, *SPECIAL_CARDS, *TURNS, *BURNING, *TABLE_CARDS, *AROUND_THE_ROUND)
}
TOPICS: dict[Place, str] = {
    "deal": later("The deal and the start"),
    "turns": later("Turns"),
    "burning": later("Burning the pile"),
    "table_cards": later("Table cards"),
    "scoring": later("Scoring"),
}


def asked_under(place: Place, rules: Rules) -> list[Description]:
    """A topic's options that matter under these rules."""
    return [one for one in DESCRIPTIONS.values() if one.place == place and one.matters(rules)]


def follow_ups(rules: Rules, rank: int) -> list[Description]:
    """The questions that a card raises under these rules."""
    return [one for one in DESCRIPTIONS.values() if one.follows and rank in one.ranks(rules)]
