"""One description for each option of `Rules`, in the order in which they are asked and told."""

from typing import Literal

from companion.referee import Rules
from companion.wording.options.description import OptionText
from companion.wording.options.scoring import SCORING
from companion.wording.options.special_cards import SPECIAL_CARDS
from companion.wording.options.the_deal import TABLE_CARDS, THE_DEAL
from companion.wording.options.turns import BURNING, TURNS
from companion.wording.translator import msgid

Topic = Literal["cards", "deal", "turns", "burning", "table_cards", "scoring"]
BY_TOPIC: dict[Topic, tuple[OptionText, ...]] = {
    "cards": SPECIAL_CARDS,
    "turns": TURNS,
    "burning": BURNING,
    "table_cards": TABLE_CARDS,
    "deal": THE_DEAL,
    "scoring": SCORING,
}
DESCRIPTIONS = {one.option: one for options in BY_TOPIC.values() for one in options}
# The headings of the wizard's list. What is about "cards" is asked on each card's page instead.
TOPICS: dict[Topic, str] = {
    "deal": msgid("The deal and the start"),
    "turns": msgid("Turns"),
    "burning": msgid("Burning the pile"),
    "table_cards": msgid("Table cards"),
    "scoring": msgid("Scoring"),
}


def asked_under(topic: Topic, rules: Rules) -> list[OptionText]:
    """A topic's options that matter under these rules."""
    return [one for one in BY_TOPIC[topic] if one.matters(rules)]


def follow_ups(rules: Rules, rank: int) -> list[OptionText]:
    """The questions that a card raises under these rules."""
    return [one for one in DESCRIPTIONS.values() if one.follows and rank in one.ranks(rules)]
