"""The options about the deal, the cards that are dealt to the table, and the start of a round."""

from functools import partial

from companion.referee import Card, PickUp, Play, Rules, RulesError, new_table
from companion.referee.cards import ACE, KING
from companion.referee.moves import takes_the_pile_away
from companion.referee.rules import MAX_PLAYERS, MIN_PLAYERS
from companion.referee.table import Holding, first_turn
from companion.referee.twists import EVERY_RANK
from companion.wording.cards import a_card, in_words
from companion.wording.options.description import OTHER, OptionAnswer, OptionText, no, yes
from companion.wording.rules.examples import ANN, BO, CY, NAMES, Example, Situation, plainest, table_for
from companion.wording.table.narrator import Narrator
from companion.wording.translator import Translator, msgid, sentence

_EXAMPLE_PLAYERS = 4


def _draw_pile(option: str, t: Translator, rules: Rules, players: int) -> Example:
    """The size of the draw pile, beside as many cards as the option counts."""
    players = players or _EXAMPLE_PLAYERS
    backs = rules.decks_for(players) if option == "decks" else getattr(rules, option)
    try:
        draw = new_table(rules, players).draw
    except RulesError as shortage:
        return Example(t("{count} players", count=players), t.problem(shortage), backs=backs, allowed=False)
    decks = t.plural("{count} deck", "{count} decks", rules.decks_for(players))
    caption = f"{t('{count} players', count=players)}, {decks}"
    return Example(caption, t("The draw pile has {count}", count=draw) + ".", backs=backs)


def _enough_decks(t: Translator, rules: Rules, rank: int) -> str:
    most = {rules.decks_for(players): players for players in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
    if most == {1: 5, 2: MAX_PLAYERS}:
        return t("Use one deck for up to five players, and two for more.")
    *fewer, last = most
    steps = [
        t.plural(
            "{count} deck for up to {most} players", "{count} decks for up to {most} players", n, most=most[n]
        )
        for n in fewer
    ]
    rest = t.plural("{count} deck for more", "{count} decks for more", last)
    return t("Use {decks}.", decks=t.all_of([*steps, rest]))


def _hand(t: Translator, rules: Rules, rank: int) -> str:
    return t.plural(
        "Deal each player a hand of {number} card.",
        "Deal each player a hand of {number} cards.",
        rules.hand,
        number=in_words(t, rules.hand),
    )


def _table_cards(t: Translator, rules: Rules, rank: int) -> str:
    return t.plural(
        "Each also gets {number} blind card face down, with {number} card face up on top.",
        "Each also gets {number} blind cards face down, with {number} cards face up on top.",
        rules.table_cards,
        number=in_words(t, rules.table_cards),
    )


def _turned(t: Translator, rules: Rules, rank: int) -> str:
    said = t(
        "Turn up the top card of the draw pile to start the pile. "
        "The first player plays on it, and it does not change who that is."
    )
    if burners := [a_card(t, one) for one in EVERY_RANK if takes_the_pile_away(rules, (Card(one),))]:
        return f"{said} {t('If it is {card}, turn another on top of it.', card=t.one_of(burners))}"
    return said


def _first_card(t: Translator, rules: Rules, players: int) -> Example:
    caption = t("The cards have been dealt.")
    if not new_table(rules.changed(decks=None), len(NAMES)).awaits_card:
        return Example(caption, t("{name} starts on an empty pile.", name=NAMES[ANN]), backs=1)
    card = plainest(rules)[0]
    answer = t("{card} is turned up, and {name} plays on it.", card=a_card(t, card.rank), name=NAMES[ANN])
    return Example(caption, sentence(answer), laid=(card,), backs=1)


def _swapping(t: Translator, rules: Rules, players: int) -> Example:
    caption = t("{name} has an ace in hand, and a 4 face up.", name=NAMES[ANN])
    answer = t("She may swap them.") if rules.swap else t("They stay where they are.")
    return Example(caption, answer, laid=(Card(ACE), Card(4)), allowed=rules.swap)


def _lowest_starts(t: Translator, rules: Rules, rank: int) -> str:
    return t(
        "The lowest card in hand starts: {opening}, or else the next rank up.",
        opening=a_card(t, rules.opening_rank),
    )


def _starter(t: Translator, rules: Rules, players: int) -> Example:
    opening, turn = Card(rules.opening_rank), first_turn(rules, len(NAMES), CY)
    caption = t(
        "{dealer} deals. {name} holds {card}.", dealer=NAMES[CY], name=NAMES[BO], card=a_card(t, opening.rank)
    )
    if rules.starter == "other":
        return Example(caption, t("The app asks who starts."), (opening,))
    return Example(caption, t("{name} starts.", name=NAMES[BO if turn is None else turn]), (opening,))


THE_DEAL = (
    OptionText(
        "decks",
        msgid("Decks"),
        msgid("How many decks?"),
        {
            None: OptionAnswer(msgid("As needed"), _enough_decks, "sheet"),
            1: OptionAnswer(None, msgid("Use one deck.")),
            OTHER: OptionAnswer(None, msgid("Use {count} decks.")),
        },
        example=partial(_draw_pile, "decks"),
        explains=("not_held",),
    ),
    OptionText(
        "hand",
        msgid("Cards in hand"),
        msgid("How many cards are dealt to the hand?"),
        {OTHER: OptionAnswer(None, _hand, "sheet")},
        example=partial(_draw_pile, "hand"),
    ),
    OptionText(
        "table_cards",
        msgid("Blind and face-up cards"),
        msgid("How many cards are dealt face down, with as many face up?"),
        {
            0: OptionAnswer(None, msgid("No cards are dealt to the table.")),
            OTHER: OptionAnswer(None, _table_cards, "sheet"),
        },
        example=partial(_draw_pile, "table_cards"),
    ),
    OptionText(
        "first_card",
        msgid("Turn up a card"),
        msgid("Is a card turned up to start the pile?"),
        yes(_turned, value="turned")
        | no(msgid("The first player starts on an empty pile."), "neither", value="played"),
        example=_first_card,
        explains=("turn_a_card",),
    ),
    OptionText(
        "swap",
        msgid("Swapping before play"),
        msgid("May you swap hand cards with your face-up cards before play?"),
        yes(msgid("Before play begins, you may swap hand cards with your own face-up cards."), "sheet")
        | no(msgid("Nobody swaps cards before play.")),
        example=_swapping,
        only_if=lambda rules: rules.table_cards,
    ),
    OptionText(
        "starter",
        msgid("Who starts"),
        msgid("Who starts?"),
        {
            "lowest": OptionAnswer(msgid("Lowest card"), _lowest_starts),
            "dealers_left": OptionAnswer(
                msgid("Left of the dealer"), msgid("The player on the dealer’s left starts.")
            ),
            "other": OptionAnswer(
                msgid("We decide"), msgid("You decide who starts, at random or in your own way.")
            ),
        },
        example=_starter,
    ),
)


_ON_FACE_UP, _LAST_IN_HAND = Holding(hand=0), Holding(hand=1)


def _pairs(holding: Holding, caption: str, rules: Rules, rank: int) -> list[Situation]:
    return [Situation((), Play(ANN, (card, card)), holding, caption=caption) for card in plainest(rules)]


def _pick_up_on_face_up(rules: Rules, rank: int) -> list[Situation]:
    high, low = plainest(rules, KING)[0], plainest(rules, 4)[0]
    caption = msgid("{name} picks up, with {card} from the table.")
    return [Situation((high,), PickUp(ANN, (low,)), _ON_FACE_UP, caption=caption)]


def _blind_card(t: Translator, rules: Rules, players: int) -> Example:
    situation = Situation(tuple(plainest(rules)[:1]), PickUp(ANN), Holding(hand=0, face_up=0))
    hint = Narrator(t, NAMES).hint(table_for(rules, situation))
    return Example(t("{name} is on blind cards.", name=NAMES[ANN]), hint, situation.pile, backs=3)


TABLE_CARDS = (
    OptionText(
        "face_up_sets",
        msgid("Several face-up cards at once"),
        msgid("Can face-up cards be laid together?"),
        yes(msgid("Face-up cards of one rank may be laid together."), "sheet")
        | no(msgid("Face-up cards are laid one at a time.")),
        partial(_pairs, _ON_FACE_UP, msgid("{name} lays two face-up cards.")),
        only_if=lambda rules: rules.table_cards > 1,
        explains=("one_face_up",),
    ),
    OptionText(
        "hand_with_face_up",
        msgid("Hand and face-up cards together"),
        msgid("Can matching face-up cards join your last hand cards?"),
        yes(msgid("Once the draw pile is gone, matching face-up cards may join your last hand cards."))
        | no(msgid("Hand cards and face-up cards are never laid together."), "neither"),
        partial(_pairs, _LAST_IN_HAND, msgid("{name} lays a last hand card with a face-up one.")),
        only_if=lambda rules: rules.table_cards,
        explains=("too_many",),
    ),
    OptionText(
        "pickup_takes_face_up",
        msgid("Face-up cards go with a pick-up"),
        msgid("When you pick up on your face-up cards, does one of them go too?"),
        yes(msgid("If you pick up on your face-up cards, take one of them too, or several of one rank."))
        | no(msgid("Your face-up cards stay on the table when you pick up."), "neither"),
        _pick_up_on_face_up,
        only_if=lambda rules: rules.table_cards,
        explains=("name_face_up", "no_face_up_pickup"),
    ),
    OptionText(
        "blind_order",
        msgid("Blind cards"),
        msgid("Which blind card do you turn?"),
        {
            "any": OptionAnswer(msgid("Any of them"), msgid("Turn your blind cards in any order."), "sheet"),
            "left_to_right": OptionAnswer(
                msgid("Left to right"), msgid("Turn your blind cards from left to right.")
            ),
        },
        example=_blind_card,
        only_if=lambda rules: rules.table_cards > 1,
    ),
)
