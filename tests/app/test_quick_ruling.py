"""Quick ruling rules as the table does."""

from random import Random

import pytest

from companion.app.session.game import Refused
from companion.app.table.intents import SeatKey
from companion.app.table.quick import QuickRound
from companion.referee import read_cards, read_rules
from companion.wording.translator import ENGLISH
from tests.support.random_rules import random_rules
from tests.support.tapping import at_table, chips, intent, shown_cards


def asked(rules, labels):
    quick = QuickRound(read_rules(rules))
    for label in labels.split():
        quick.take(intent(quick.clerk, label))
    return quick.model(ENGLISH, "")


@pytest.mark.parametrize(
    ("rules", "labels", "answer", "pile"),
    [
        ("classic", "K 5 plus_one", "Not legal", "K"),
        ("classic", "K 5 plus_one plus_one plus_one", "Not legal", "K"),
        ("classic", "K 5 x4", "Not legal", "K"),
        ("classic", "5 K x4", "Legal: burns", ""),
        ("classic", "K 5 undo", "Next card?", "K"),
        ("classic", "K undo undo", "Top card?", ""),
        ("low=7, sequences=3", "5 6 run 8", "Legal", "5 6 7 8"),
        ("jokers=wild", "K joker", "Joker", "K"),
        ("jokers=wild", "K joker undo", "Next card?", "K"),
        ("jokers=wild", "K joker undo 5", "Not legal", "K"),
        ("jokers=wild", "K joker A", "Legal", "K joker=A"),
        ("choose=9", "9 8", "Not legal", "9"),
        ("choose=9, jokers=wild", "9 joker J", "Legal", "9 joker=J"),
        ("first_card=turned, hand=9, table_cards=5, decks=1", "9 J", "Legal", "9 J"),
    ],
)
def test_the_answer(rules, labels, answer, pile):
    shown = asked(rules, labels)
    assert (shown.banner.name, shown_cards(shown)) == ((answer,), read_cards(pile))


def ruling(clerk):
    refused = clerk.news.ruled.ruling.reason if isinstance(clerk.news, Refused) else None
    last = clerk.game.latest_frame()
    return (
        refused,
        clerk.at.table.pile,
        last and last.ruled[-1].ruling.burn,
        clerk.pending.asking,
        clerk.pending.wild,
    )


def test_the_same_taps_get_the_same_ruling_as_at_a_table():
    seen = set()
    for seed in range(60):
        rng = Random(seed)
        rules = random_rules(rng)[0].changed(first_card="played", hand=3, table_cards=3, decks=None)
        quick, table = QuickRound(rules), at_table(rules, "counts: off", [*"ABCDEF"][: 3 + seed % 4])
        for _ in range(30):
            if table.at.table.chooser is not None and not table.pending.half_made:
                chosen = SeatKey(table.at.table.after(table.at.table.chooser))
                table.take(chosen)
                labels = []
            else:
                labels = sorted(chips(table).keys() & chips(quick.clerk).keys()) * 2
            tapped = intent(table, rng.choice([*"23456789JQKA", "10", "joker", *labels]))
            if quick.accepts(tapped):
                quick.take(tapped)
                table.take(tapped)
                ours, theirs = ruling(quick.clerk), ruling(table)
                assert ours[:2] + ours[3:] == theirs[:2] + theirs[3:], seed
                assert ours[0] or ours[2] == theirs[2], seed
                seen |= {ours[0], ours[2], ours[3]}
    assert seen >= {"too_low", "too_high", "not_a_set", "card", "four", "run"}
