"""One description for each option of `Rules`, in the order in which they are asked and told."""

from companion.referee import Rules
from companion.wording.options.description import OptionText, Topic
from companion.wording.options.scoring import SCORING
from companion.wording.options.special_cards import SPECIAL_CARDS
from companion.wording.options.the_deal import TABLE_CARDS, THE_DEAL
from companion.wording.options.turns import BURNING, TURNS
from companion.wording.translator import msgid

DESCRIPTIONS = {
    one.option: one for one in (*SPECIAL_CARDS, *TURNS, *BURNING, *TABLE_CARDS, *THE_DEAL, *SCORING)
}
TOPICS: dict[Topic, str] = {
    "deal": msgid("The deal and the start"),
    "turns": msgid("Turns"),
    "burning": msgid("Burning the pile"),
    "table_cards": msgid("Table cards"),
    "scoring": msgid("Scoring"),
}


def asked_under(place: Topic, rules: Rules) -> list[OptionText]:
    """A topic's options that matter under these rules."""
    return [one for one in DESCRIPTIONS.values() if one.place == place and one.matters(rules)]


def follow_ups(rules: Rules, rank: int) -> list[OptionText]:
    """The questions that a card raises under these rules."""
    return [one for one in DESCRIPTIONS.values() if one.follows and rank in one.ranks(rules)]
