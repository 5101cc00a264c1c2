"""Where a chance card could be drawn, a player whose card does not fit is told so."""

import pytest

from companion.app.table.intents import RankKey
from companion.app.table.quick import QuickRound
from companion.referee import read_rules
from companion.wording.table.narrator import Narrator
from companion.wording.table.speech import spoken_refusal
from companion.wording.translator import ENGLISH
from tests.support.evening import NAMES
from tests.support.tapping import at_table, model, tap

NOTHING_ON_AN_ACE = "norwegian, reset=off, burn=off, equal_fits=no"


@pytest.mark.parametrize(
    ("rules", "position", "taps", "said"),
    [
        ("norwegian", "", "9 5", "Play 9 or higher, a 2 or a 10, take a chance, or pick up."),
        ("norwegian", "counts: off", "9 5", "take a chance, or pick up."),
        (NOTHING_ON_AN_ACE, "", "A 5", "You may take a chance."),
        ("norwegian", "draw: 0", "9 5", "a 2 or a 10, or pick up."),
        ("norwegian", f"counts: off; {NAMES[2]}: out", "9 5", "a 2 or a 10, or pick up."),
        ("classic", "", "9 5", "a 2 or a 10, or pick up."),
    ],
)
def test_a_refusal_is_shown_and_spoken_with_the_chance_card(rules, position, taps, said):
    clerk = tap(at_table(rules, position), taps)
    assert model(clerk).banner.line.text.endswith(said)
    assert said in spoken_refusal(Narrator(ENGLISH, NAMES), clerk.news.ruled)


@pytest.mark.parametrize(
    ("position", "hint"), [("", "No card, so chance or pick up"), ("draw: 0", "No card")]
)
def test_the_hint_when_nothing_fits(position, hint):
    clerk = tap(at_table(NOTHING_ON_AN_ACE, position), "A")
    assert Narrator(ENGLISH, NAMES).hint(clerk.at.table) == hint


def test_quick_ruling_says_the_same():
    quick = QuickRound(read_rules(NOTHING_ON_AN_ACE))
    quick.take(RankKey(14))
    quick.take(RankKey(5))
    banner = quick.model(ENGLISH, "").banner
    assert "chance" in banner.hint and "take a chance" in banner.line.text
