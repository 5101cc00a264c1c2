"""The options about the face-up and the blind cards."""

from companion.referee import PickUp, Rules
from companion.referee.cards import KING
from companion.referee.table import Holding
from companion.wording.examples import ANN, NAMES, Example, Situation, plainest, play, table_for
from companion.wording.narrator import Narrator
from companion.wording.options.description import NO, YES, Answer, OptionText
from companion.wording.translator import Translator, msgid

_ON_FACE_UP, _LAST_IN_HAND = Holding(hand=0), Holding(hand=1)


def _blind_card(t: Translator, rules: Rules, players: int) -> Example:
    situation = Situation(tuple(plainest(rules)[:1]), PickUp(ANN), Holding(hand=0, face_up=0))
    hint = Narrator(t, NAMES).hint(table_for(rules, situation))
    return Example(t("{name} is on blind cards.", name=NAMES[ANN]), hint, situation.pile, backs=3)


TABLE_CARDS = (
    OptionText(
        "face_up_sets",
        "table_cards",
        msgid("Several face-up cards at once"),
        msgid("Can face-up cards be laid together?"),
        {
            True: Answer(YES, msgid("Face-up cards of one rank may be laid together."), "sheet"),
            False: Answer(NO, msgid("Face-up cards are laid one at a time.")),
        },
        lambda rules, rank: (
            play([], card, card)._replace(
                holding=_ON_FACE_UP, caption=msgid("{name} lays two face-up cards.")
            )
            for card in plainest(rules)
        ),
        only_if=lambda rules: rules.table_cards > 1,
        explains=("one_face_up",),
    ),
    OptionText(
        "hand_with_face_up",
        "table_cards",
        msgid("Hand and face-up cards together"),
        msgid("Can matching face-up cards join your last hand cards?"),
        {
            True: Answer(
                YES,
                msgid("Once the draw pile is gone, matching face-up cards may join your last hand cards."),
            ),
            False: Answer(NO, msgid("Hand cards and face-up cards are never laid together."), "neither"),
        },
        lambda rules, rank: (
            play([], card, card)._replace(
                holding=_LAST_IN_HAND, caption=msgid("{name} lays a last hand card with a face-up one.")
            )
            for card in plainest(rules)
        ),
        only_if=lambda rules: rules.table_cards,
        explains=("too_many",),
    ),
    OptionText(
        "pickup_takes_face_up",
        "table_cards",
        msgid("Face-up cards go with a pick-up"),
        msgid("When you pick up on your face-up cards, does one of them go too?"),
        {
            True: Answer(
                YES,
                msgid("If you pick up on your face-up cards, take one of them too, or several of one rank."),
            ),
            False: Answer(NO, msgid("Your face-up cards stay on the table when you pick up."), "neither"),
        },
        lambda rules, rank: [
            Situation(
                tuple(plainest(rules, KING)[:1]),
                PickUp(ANN, tuple(plainest(rules, 4)[:1])),
                _ON_FACE_UP,
                caption=msgid("{name} picks up, with {card} from the table."),
            )
        ],
        only_if=lambda rules: rules.table_cards,
        explains=("name_face_up", "no_face_up_pickup"),
    ),
    OptionText(
        "blind_order",
        "table_cards",
        msgid("Blind cards"),
        msgid("Which blind card do you turn?"),
        {
            "any": Answer(msgid("Any of them"), msgid("Turn your blind cards in any order."), "sheet"),
            "left_to_right": Answer(
                msgid("Left to right"), msgid("Turn your blind cards from left to right.")
            ),
        },
        example=_blind_card,
        only_if=lambda rules: rules.table_cards > 1,
    ),
)
