"""The options about what a player may do on a turn, and about fours and burns."""

from collections.abc import Iterator
from functools import partial

from companion.referee import Card, Chance, PickUp, Play, Rules, ThrowIn, judge, misfit
from companion.referee.cards import KING, RANKS
from companion.referee.fit import see_through
from companion.referee.table import Holding
from companion.wording.cards import a_card, carriers, in_words
from companion.wording.options.description import OTHER, OptionAnswer, OptionText, no, yes
from companion.wording.rules.examples import (
    ANN,
    CY,
    NAMES,
    Example,
    Situation,
    as_last_card,
    cards_in_play,
    plainest,
    play,
    table_for,
)
from companion.wording.translator import Translator, msgid

_RUNS = msgid(
    "You may lay a run of {count} or more ranks in a row, if its lowest card fits. A run stops at the ace."
)


def _beatable(rules: Rules) -> Iterator[tuple[Card, Card]]:
    """Ordinary cards, each with one that goes on it."""
    pairs = ((top, card) for top in plainest(rules) for card in plainest(rules, KING))
    yield from ((top, card) for top, card in pairs if not misfit(rules, (top,), card))
    yield plainest(rules)[0], plainest(rules)[0]


def _chance(rules: Rules, rank: int) -> Iterator[Situation]:
    return (Situation((top,), Chance(ANN, (card,))) for top, card in _beatable(rules))


def _throw_in(rules: Rules, rank: int) -> Iterator[Situation]:
    caption = msgid("{name} lays {card} and draws another.")
    for card in plainest(rules):
        yield Situation((), ThrowIn(ANN, (card,)), first=Play(ANN, (card,)), caption=caption)


def _needless_pick_up(rules: Rules, rank: int) -> Iterator[Situation]:
    caption = msgid("{name} holds {card}, but picks up.")
    for top, card in _beatable(rules):
        yield Situation((top,), PickUp(ANN), Holding(remembered=(card.rank,)), caption=caption)


def _must_play(t: Translator, rules: Rules, rank: int) -> str:
    if rules.table_cards:
        return t("You may not pick up if you can play, or instead of trying a blind card.")
    return t("You may not pick up if you can play.")


def _never_last(t: Translator, rules: Rules, rank: int) -> str:
    return t(
        "Nobody may go out on {card}: whoever tries takes it back, with the pile.",
        card=t.one_of([a_card(t, one) for one in ([rank] if rank else rules.ranks("no_finish"))]),
    )


def _draws(t: Translator, rules: Rules, players: int) -> Example:
    situation = play([], plainest(rules)[0])
    table = table_for(rules, situation).with_holding(ANN, Holding(hand=1))
    drawn = judge(table, situation.move).table.holdings[ANN].hand
    answer = t.plural("{name} draws {count} card.", "{name} draws {count} cards.", drawn, name=NAMES[ANN])
    return Example(t("{name} lays the last card in hand.", name=NAMES[ANN]), answer, backs=drawn)


def _draw_up(t: Translator, rules: Rules, rank: int) -> str:
    return t.plural(
        "After laying, draw until you hold {number} card, while the draw pile lasts.",
        "After laying, draw until you hold {number} cards, while the draw pile lasts.",
        rules.full_hand,
        number=in_words(t, rules.full_hand),
    )


TURNS = (
    OptionText(
        "equal_fits",
        msgid("Equal cards fit"),
        msgid("Can a card go on its own rank?"),
        yes(msgid("An ordinary card must be equal to or higher than the top of the pile."), "sheet")
        | no(msgid("An ordinary card must be higher than the top of the pile. Equal won’t do.")),
        lambda rules, rank: (play([card], card) for card in plainest(rules)),
        explains=("too_low",),
    ),
    OptionText(
        "sequences",
        msgid("Runs"),
        msgid("Can you lay a run of cards at once?"),
        {
            None: OptionAnswer(msgid("No"), msgid("There are no runs."), "neither"),
            3: OptionAnswer(msgid("3 or more"), _RUNS),
            4: OptionAnswer(msgid("4 or more"), _RUNS),
        },
        lambda rules, rank: [play([], *(Card(4 + step) for step in range(rules.sequences or 3)))],
        explains=("not_a_set",),
    ),
    OptionText(
        "draw_to",
        msgid("Draw up to"),
        msgid("How many cards do you draw up to?"),
        {None: OptionAnswer(msgid("As dealt"), _draw_up, "sheet"), OTHER: OptionAnswer(None, _draw_up)},
        example=_draws,
        explains=("nothing_to_add_to",),
    ),
    OptionText(
        "throw_in",
        msgid("Throw-in"),
        msgid("Can you throw in a matching card that you have just drawn?"),
        yes(msgid("If you draw the rank you just laid, you may throw it in before the next player moves."))
        | no(msgid("There is no throw-in."), "neither"),
        _throw_in,
        explains=("no_throw_in", "nothing_to_add_to", "out_of_turn", "not_a_set", "too_many"),
    ),
    OptionText(
        "chance",
        msgid("Chance card"),
        msgid("Can you take a chance on the top card of the draw pile?"),
        yes(
            msgid(
                "Instead of playing, you may chance the top card of the draw pile. "
                "If it doesn’t fit, take it and the pile."
            )
        )
        | no(msgid("There is no chance card."), "neither"),
        _chance,
        explains=("no_chance", "no_draw_pile", "not_blind", "too_many", "must_play"),
    ),
    OptionText(
        "pickup",
        msgid("Pick up when you could play"),
        msgid("Can you pick up the pile when you could have played?"),
        yes(msgid("You may pick up the pile even when you could play."), "sheet", value="free")
        | no(_must_play, value="forced"),
        _needless_pick_up,
        explains=("must_play",),
    ),
    OptionText(
        "after_pickup",
        msgid("Who plays after a pick-up"),
        msgid("Who starts the new pile after a pick-up?"),
        {
            "next": OptionAnswer(
                msgid("The next player"),
                msgid("After a pick-up, the next player starts the new pile."),
                "sheet",
            ),
            "same": OptionAnswer(msgid("The same player"), msgid("Whoever picks up starts the new pile.")),
            "previous": OptionAnswer(
                msgid("The player before"), msgid("After a pick-up, the player before starts the new pile.")
            ),
        },
        lambda rules, rank: [Situation(tuple(plainest(rules)[:1]), PickUp(ANN))],
    ),
    OptionText(
        "no_finish",
        msgid("Can’t be your last card"),
        lambda t, rules, rank: (
            t("Is it forbidden to go out on {card}?", card=a_card(t, rank))
            if rank
            else t("Which cards can nobody go out on?")
        ),
        {
            OTHER: OptionAnswer(None, _never_last),
            None: OptionAnswer(None, msgid("You may go out on any card that fits."), "sheet"),
        },
        lambda rules, rank: [as_last_card(Card(rank or min(rules.ranks("no_finish") or RANKS)))],
        on_a_card=msgid("Can’t be your last"),
    ),
)


_NO_BURN = msgid("No burn.")


def _fourth_card(rules: Rules, rank: int) -> Iterator[Situation]:
    return (play([card] * 3, card)._replace(uneventful=_NO_BURN) for card in plainest(rules))


def _any_four(rules: Rules, rank: int) -> Iterator[Situation]:
    yield from _fourth_card(rules, rank)
    yield play([], *plainest(rules)[:1] * 4)._replace(uneventful=_NO_BURN)


def _any_burn(rules: Rules, rank: int) -> Iterator[Situation]:
    yield from (play([], Card(burn)) for burn in carriers(rules, "burns"))
    yield from _any_four(rules, rank)


def _broken_four(rules: Rules, rank: int) -> Iterator[Situation]:
    for card in plainest(rules):
        for clear in [clear for clear in _see_through(rules) if clear != card][:1]:
            yield play([card, card, card, clear], card)._replace(uneventful=_NO_BURN)


def _see_through(rules: Rules) -> list[Card]:
    return [card for card in cards_in_play(rules) if see_through(rules, card)]


def _with_invisible(template: str, t: Translator, rules: Rules, rank: int) -> str:
    return t(template, clear=t.one_of([a_card(t, card.rank) for card in _see_through(rules)]))


def _four_burns(t: Translator, rules: Rules, rank: int) -> str:
    if rules.four_across_turns:
        return t("Four of a kind on top burns the pile.")
    return t("Four of a kind laid in one play burns the pile.")


def _snap(t: Translator, rules: Rules, rank: int) -> str:
    said = t("Anyone may complete four of a kind out of turn.")
    if rules.table_cards:
        said = t("Anyone may complete four of a kind out of turn, but not with a blind card.")
    return said if rules.equal_fits and rules.low_equal else f"{said} {t('Such cards always fit.')}"


BURNING = (
    OptionText(
        "four_burns",
        msgid("Four of a kind burns"),
        msgid("Does four of a kind burn the pile?"),
        yes(_four_burns) | no(msgid("Four of a kind does not burn the pile."), "neither"),
        _any_four,
    ),
    OptionText(
        "four_across_turns",
        msgid("Four of a kind over several turns"),
        msgid("Can the four cards come from several turns?"),
        yes(msgid("Four of a kind may come from several players."), "sheet")
        | no(msgid("Cards from different turns never add up to four of a kind.")),
        _fourth_card,
        only_if_it_decides=True,
    ),
    OptionText(
        "four_sees_through",
        msgid("Invisible cards break four of a kind"),
        partial(_with_invisible, msgid("Does {clear} in between break four of a kind?")),
        yes(partial(_with_invisible, msgid("{clear} in between breaks four of a kind.")), value=False)
        | no(
            partial(_with_invisible, msgid("{clear} in between does not break four of a kind.")), value=True
        ),
        _broken_four,
        only_if_it_decides=True,
    ),
    OptionText(
        "snap",
        msgid("Four of a kind out of turn"),
        msgid("Can anyone complete four of a kind out of turn?"),
        yes(_snap) | no(msgid("Nobody plays out of turn."), "neither"),
        lambda rules, rank: (
            Situation((card,) * 3, Play(CY, (card,)), caption=msgid("{name} jumps in."))
            for card in plainest(rules)
        ),
        explains=("out_of_turn",),
    ),
    OptionText(
        "after_burn",
        msgid("Who plays after a burn"),
        msgid("Who starts the new pile after a burn?"),
        {
            "same": OptionAnswer(msgid("Whoever burned"), msgid("Whoever burns the pile plays again.")),
            "next": OptionAnswer(
                msgid("The next player"), msgid("After a burn, the next player starts the new pile.")
            ),
        },
        _any_burn,
        only_if_it_decides=True,
        explains=("out_of_turn",),
    ),
)
