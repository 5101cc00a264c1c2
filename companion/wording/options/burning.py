"""The options about four of a kind, and about what follows a burn."""

from collections.abc import Iterator

from companion.referee import Card, Play, Rules
from companion.referee.fit import see_through
from companion.wording.cards import a_card, carriers
from companion.wording.examples import CY, Situation, cards_in_play, plainest, play
from companion.wording.options.description import NO, YES, Answer, OptionText
from companion.wording.translator import Translator, msgid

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


def _clear(t: Translator, rules: Rules) -> str:
    return t.one_of([a_card(t, card.rank) for card in _see_through(rules)])


def _snap(t: Translator, rules: Rules, rank: int) -> str:
    said = t("Anyone may complete four of a kind out of turn.")
    if rules.table_cards:
        said = t("Anyone may complete four of a kind out of turn, but not with a blind card.")
    return said if rules.equal_fits and rules.low_equal else f"{said} {t('Such cards always fit.')}"


BURNING = (
    OptionText(
        "four_burns",
        "burning",
        msgid("Four of a kind burns"),
        msgid("Does four of a kind burn the pile?"),
        {
            True: Answer(
                YES,
                lambda t, rules, rank: (
                    t("Four of a kind on top burns the pile.")
                    if rules.four_across_turns
                    else t("Four of a kind laid in one play burns the pile.")
                ),
            ),
            False: Answer(NO, msgid("Four of a kind does not burn the pile."), "neither"),
        },
        _any_four,
    ),
    OptionText(
        "four_across_turns",
        "burning",
        msgid("Four of a kind over several turns"),
        msgid("Can the four cards come from several turns?"),
        {
            True: Answer(YES, msgid("Four of a kind may come from several players."), "sheet"),
            False: Answer(NO, msgid("Cards from different turns never add up to four of a kind.")),
        },
        _fourth_card,
        only_if_it_decides=True,
    ),
    OptionText(
        "four_sees_through",
        "burning",
        msgid("Invisible cards break four of a kind"),
        lambda t, rules, rank: t("Does {clear} in between break four of a kind?", clear=_clear(t, rules)),
        {
            False: Answer(
                YES,
                lambda t, rules, rank: t("{clear} in between breaks four of a kind.", clear=_clear(t, rules)),
            ),
            True: Answer(
                NO,
                lambda t, rules, rank: t(
                    "{clear} in between does not break four of a kind.", clear=_clear(t, rules)
                ),
            ),
        },
        _broken_four,
        only_if_it_decides=True,
    ),
    OptionText(
        "snap",
        "burning",
        msgid("Four of a kind out of turn"),
        msgid("Can anyone complete four of a kind out of turn?"),
        {True: Answer(YES, _snap), False: Answer(NO, msgid("Nobody plays out of turn."), "neither")},
        lambda rules, rank: (
            Situation((card,) * 3, Play(CY, (card,)), caption=msgid("{name} jumps in."))
            for card in plainest(rules)
        ),
        explains=("out_of_turn",),
    ),
    OptionText(
        "after_burn",
        "burning",
        msgid("Who plays after a burn"),
        msgid("Who starts the new pile after a burn?"),
        {
            "same": Answer(msgid("Whoever burned"), msgid("Whoever burns the pile plays again.")),
            "next": Answer(msgid("The next player"), msgid("After a burn, the next player leads.")),
        },
        _any_burn,
        only_if_it_decides=True,
        explains=("out_of_turn",),
    ),
)
