"""The deal and the opening in words, for the deal screen and the rule sheet."""

from companion.referee import Rules
from companion.wording.cards import a_card, in_words
from companion.wording.translator import Translator, sentence


def how_to_deal(t: Translator, rules: Rules, players: int) -> str:
    """The decks, each player's cards and the turned card."""
    decks = t.plural("{count} deck", "{count} decks", rules.decks_for(players))
    said = [
        t("{decks}, with jokers.", decks=decks) if rules.jokers else t("{decks}, no jokers.", decks=decks)
    ]
    hand = in_words(t, rules.hand)
    if rules.table_cards:
        table = in_words(t, rules.table_cards)
        said.append(t("{table} face down, {table} face up and {hand} in hand.", table=table, hand=hand))
        said.append(
            t("Swap between hand and face-up cards as you like.") if rules.swap else t("No swapping.")
        )
    else:
        said.append(t("{hand} in hand, and none on the table.", hand=hand))
    if rules.turns_a_card:
        said.append(t("Then turn up the top card of the draw pile."))
    return " ".join(map(sentence, said))


def how_to_open(t: Translator, rules: Rules) -> str:
    """What goes with the question of who has the lowest card."""
    card = a_card(t, rules.opening_rank)
    if rules.turns_a_card:
        return t(
            "That is {card}, or the next up. They play first, on the turned card. "
            "A tie goes to the nearest on the dealer’s left.",
            card=card,
        )
    return t(
        "That is {card}, or else the next higher. They lay it first. "
        "In a tie, the first after the dealer starts.",
        card=card,
    )
