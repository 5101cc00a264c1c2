"""Each option's value as a sentence, for the agreement, the shared text and the rule sheet."""

from typing import NamedTuple

from companion.referee import PRESETS, Card, Rules
from companion.referee.cards import JOKER
from companion.referee.rules import Value
from companion.wording.cards import POWER_NAMES, rank_name
from companion.wording.options import facts
from companion.wording.relevance import POWERS, matters
from companion.wording.translator import Translator, later, sentence

# In the order in which they are read out. "on" stands for any rank or number.
_CLAUSES: dict[str, dict[Value, str]] = {
    "reset": {
        "on": later("{card} goes on anything, and anything may follow."),
        None: later("No card resets the pile."),
    },
    "after_reset": {
        "same": later("After {reset}, you play again."),
        "next": later("After {reset}, the turn passes."),
    },
    "burn": {"on": later("{card} burns the pile."), None: later("No rank burns the pile by itself.")},
    "burn_restricted": {
        False: later("{burn} can go on a higher card."),
        True: later("{burn} cannot go on a higher card."),
    },
    "low": {
        "on": later("After {card}, the next play must be {card} or lower."),
        None: later("No card makes the next player go lower."),
    },
    "burn_on_low": {True: later("{burn} can go on {low}."), False: later("{burn} cannot go on {low}.")},
    "invisible": {
        "on": later("{card} is invisible: it goes on anything, and the card beneath counts."),
        None: later("No rank is invisible."),
    },
    "skip": {"on": later("{card} skips the next player."), None: later("No rank skips a player.")},
    "reverse": {
        "on": later("{card} turns the direction of play round."),
        None: later("No rank turns the direction round."),
    },
    "jokers": {
        None: later("There are no jokers."),
        "wild": later("A joker is any rank you name, until it is picked up."),
        "high": later("A joker is the highest card, above the ace."),
        "burn": later("A joker goes on anything and burns the pile."),
        "invisible": later("A joker is invisible: it goes on anything, and the card beneath counts."),
        "skip": later("A joker goes on anything and skips the next player. The card beneath counts."),
        "reverse": later("A joker goes on anything and turns the direction round. The card beneath counts."),
        "give": later(
            "A joker goes on anything and leaves the game. The next player takes the pile and misses a turn."
        ),
    },
    "skip_stacks": {
        True: later("Two {skips} skip two players."),
        False: later("Several {skips} skip only one player."),
    },
    "four_burns": {
        True: later("Four of a kind on top burns the pile."),
        False: later("Four of a kind does not burn the pile."),
    },
    "four_sees_through": {
        False: later("{clear} in between breaks four of a kind."),
        True: later("{clear} in between does not break four of a kind."),
    },
    "snap": {
        True: later("Anyone may complete four of a kind out of turn, but not with a blind card."),
        False: later("Nobody plays out of turn."),
    },
    "after_burn": {
        "same": later("Whoever burns the pile plays again."),
        "next": later("After a burn, the next player leads."),
    },
    "sequences": {
        "on": later("You may lay a run of {count} or more ranks in a row, if its lowest card fits."),
        None: later("There are no runs."),
    },
    "chance": {
        True: later(
            "Instead of playing, you may chance the top card of the draw pile. "
            "If it doesn’t fit, take it and the pile."
        ),
        False: later("There is no chance card."),
    },
    "throw_in": {
        True: later("If you draw the rank you just laid, you may throw it in before the next player moves."),
        False: later("There is no throw-in."),
    },
    "pickup": {
        "free": later("You may pick up the pile even when you could play."),
        "forced": later("You may not pick up if you can play, or instead of trying a blind card."),
    },
    "hand_with_face_up": {
        True: later("Once the draw pile is gone, matching face-up cards may join your last hand cards."),
        False: later("Hand cards and face-up cards are never laid together."),
    },
    "pickup_takes_face_up": {
        True: later("If you pick up on your face-up cards, take one of them too, or several of one rank."),
        False: later("Your face-up cards stay on the table when you pick up."),
    },
    "blind_order": {
        "any": later("Turn your blind cards in any order."),
        "left_to_right": later("Turn your blind cards from left to right."),
    },
    "starter": {
        "lowest": later("The lowest card in hand starts: {opening}, or else the next rank up."),
        "dealers_left": later("The player on the dealer’s left starts."),
    },
    "dealer": {
        "loser": later("The loser deals the next round."),
        "rotate": later("The deal moves one seat to the left each round."),
    },
    "decks": {
        None: later("Use one deck for up to five players, and two for more."),
        1: later("Use one deck."),
        "on": later("Use {count} decks."),
    },
    "points_to_lose": {
        1: later("The first to lose a round loses the session."),
        "on": later("The first to lose {count} rounds loses the session."),
        None: later("The session goes on until you stop."),
    },
}
_MAY_BE_OFF = (
    *(*POWERS, "jokers", "four_burns", "snap", "sequences", "chance", "throw_in"),
    *("hand_with_face_up", "pickup_takes_face_up"),
)
# These are read out only where they differ from Classic or from the preset.
_MINOR = ("after_reset", "pickup", "blind_order", "dealer", "decks")
_TOLD_WITH = {"after_reset": "reset", "burn_restricted": "burn", "burn_on_low": "low", "skip_stacks": "skip"}


class Clause(NamedTuple):
    option: str
    text: str
    card: Card | None
    """The special card that it is about."""
    changed: bool = False


def is_off(rules: Rules, option: str) -> bool:
    return not matters(rules, option) or (option in _MAY_BE_OFF and not getattr(rules, option))


def clause(t: Translator, rules: Rules, option: str) -> Clause:
    value, templates = getattr(rules, option), _CLAUSES[option]
    words = sentence(t(templates[value if value in templates else "on"], **facts(t, rules, option)))
    subject = _TOLD_WITH.get(option, option)
    if subject in POWERS and (rank := getattr(rules, subject)):
        return Clause(option, words, Card(rank))
    about_jokers = option == "skip_stacks" or (option == "jokers" and rules.jokers)
    return Clause(option, words, JOKER if about_jokers else None)


def agreement(t: Translator, rules: Rules, preset: str) -> list[Clause]:
    """What a table needs to hear: the special cards first, each with all that is said about it."""
    changed = rules.differences(PRESETS[preset])
    unusual = changed | rules.differences(PRESETS["classic"])
    return by_card(
        [
            clause(t, rules, option)._replace(changed=option in changed)
            for option in _CLAUSES
            if matters(rules, option)
            and (option in unusual or not (option in _MINOR or is_off(rules, option)))
        ]
    )


def by_card(clauses: list[Clause]) -> list[Clause]:
    cards = [one.card for one in clauses if one.card]
    return sorted(clauses, key=lambda one: cards.index(one.card) if one.card else len(cards))


def summary(t: Translator, rules: Rules) -> str:
    """One line that tells sets apart, as in “2 reset · 10 burn · chance card”."""
    parts = [
        f"{rank_name(t, rank)} {t(POWER_NAMES[power])}" for power in POWERS if (rank := getattr(rules, power))
    ]
    extras = {
        "jokers": t("jokers"),
        "sequences": t("runs"),
        "chance": t("chance card"),
        "throw_in": t("throw-in"),
    }
    parts += [name for option, name in extras.items() if getattr(rules, option)]
    return " · ".join(parts) or t("No special cards")
