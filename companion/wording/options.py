"""Each option as a question with its answers, in a player's words."""

from companion.referee import Rules
from companion.referee.cards import rank_text
from companion.referee.rules import Value
from companion.referee.rules_line import choices
from companion.wording.cards import a_card, several
from companion.wording.relevance import POWERS, carriers, plain_ranks, see_through_cards
from companion.wording.translator import Translator, later, sentence

_USUAL_RANK = {"reset": 2, "burn": 10, "low": 7, "invisible": 3, "skip": 8, "reverse": 11}
_USUAL_POINTS = (3, 5, 10, None)

_QUESTIONS = {
    "reset": later("Does {card} go on anything and start again from the bottom?"),
    "burn": later("Does {card} burn the pile?"),
    "low": later("After {card}, must the next play be {card} or lower?"),
    "invisible": later("Is {card} invisible, so that the card beneath counts?"),
    "skip": later("Does {card} make the next player miss a turn?"),
    "reverse": later("Does {card} turn the direction of play round?"),
    "jokers": later("What do jokers do?"),
    "burn_restricted": later("Can {burn} go on a higher card?"),
    "burn_on_low": later("Can {burn} go on {low}?"),
    "four_burns": later("Does four of a kind burn the pile?"),
    "four_sees_through": later("Does {clear} in between break four of a kind?"),
    "after_burn": later("Who leads after a burn?"),
    "after_reset": later("Do you lay an extra card after {reset}?"),
    "skip_stacks": later("Do two {skips} skip two players?"),
    "sequences": later("Can you lay a run of cards at once?"),
    "chance": later("Can you take a chance on the top card of the draw pile?"),
    "throw_in": later("Can you throw in a matching card that you have just drawn?"),
    "snap": later("Can anyone complete four of a kind out of turn?"),
    "pickup": later("Can you pick up the pile when you could have played?"),
    "pickup_takes_face_up": later("When you pick up on your face-up cards, does one of them go too?"),
    "hand_with_face_up": later("Can matching face-up cards join your last hand cards?"),
    "blind_order": later("Which blind card do you turn?"),
    "starter": later("Who starts?"),
    "dealer": later("Who deals the next round?"),
    "decks": later("How many decks?"),
    "points_to_lose": later("How many lost rounds lose the session?"),
}
_YES, _NO = later("Yes"), later("No")
# Options that are not here are answered by a plain yes or no, or by a rank or a number.
_ANSWERS: dict[str, dict[Value, str]] = {
    "jokers": {
        None: later("No jokers"),
        "wild": later("Any rank"),
        "high": later("Beat an ace"),
        "burn": later("Burn the pile"),
        "invisible": later("Invisible"),
        "skip": later("Skip a player"),
        "reverse": later("Turn play round"),
        "give": later("Give the pile away"),
    },
    "burn_restricted": {False: _YES, True: _NO},
    "four_sees_through": {False: _YES, True: _NO},
    "after_burn": {"same": later("Whoever burned"), "next": later("The next player")},
    "after_reset": {"same": _YES, "next": _NO},
    "sequences": {None: _NO, 3: later("3 or more"), 4: later("4 or more")},
    "pickup": {"free": _YES, "forced": _NO},
    "blind_order": {"any": later("Any of them"), "left_to_right": later("Left to right")},
    "starter": {"lowest": later("Lowest card"), "dealers_left": later("Left of the dealer")},
    "dealer": {"loser": later("The loser"), "rotate": later("The next player")},
}


def rank_for(rules: Rules, power: str) -> int:
    """The rank that has a power, or else the free rank that it would be given."""
    rank: int | None = getattr(rules, power)
    return rank or min(plain_ranks(rules), key=lambda free: abs(free - _USUAL_RANK[power]))


def facts(t: Translator, rules: Rules, option: str) -> dict[str, object]:
    """What a sentence about an option may name."""
    known: dict[str, object] = {power: a_card(t, rank_for(rules, power)) for power in POWERS}
    return known | {
        "card": known.get(option),
        "count": getattr(rules, option),
        "clear": t.one_of([a_card(t, card.rank) for card in see_through_cards(rules)]),
        "skips": t.one_of([several(t, card.rank) for card in carriers(rules, "skip")]),
        "opening": a_card(t, rules.opening_rank),
    }


def question(t: Translator, rules: Rules, option: str) -> str:
    return sentence(t(_QUESTIONS[option], **facts(t, rules, option)))


def value_label(t: Translator, option: str, value: Value) -> str:
    if option in _ANSWERS:
        return t(_ANSWERS[option][value])
    if isinstance(value, bool):
        return t(_YES if value else _NO)
    if value is None:
        return t("Auto") if option == "decks" else t("No end")
    return rank_text(value) if option in POWERS and isinstance(value, int) else str(value)


def answers(t: Translator, rules: Rules, option: str) -> dict[Value, str]:
    """The answers to show. Other ranks and other scores are left to a picker."""
    if option in POWERS:
        return {rank_for(rules, option): t(_YES), None: t(_NO)}
    values = tuple(_ANSWERS.get(option, choices(option)))
    if option == "points_to_lose":
        values = (*_USUAL_POINTS, rules.points_to_lose)
    return {value: value_label(t, option, value) for value in values}
