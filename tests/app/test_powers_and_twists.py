"""A power and the twist that says the same are one rule, wherever the table meets it."""

from collections import Counter
from random import Random

import pytest

from companion.referee.text.typed_rules import read_typed_rules
from companion.wording.rules.crib import crib, row_words
from companion.wording.translator import ENGLISH
from tests.support.evening import NAMES
from tests.support.tapping import at_table, chips, model, tap

SAME_RULE = {
    "low=7": "follow=down",
    "anytime=7": "fits=yes",
    "reset=2+7": "fits=yes follow=any",
    "burn=7+10": "fits=yes pile=burns",
    "skip=7": "turn=skip",
    "reverse=7": "turn=reverse",
    "again=7": "turn=same",
    "choose=7": "turn=chosen",
    "no_finish=7": "last=yes pile=self",
}
OPENINGS = {
    "a turned card": ("first_card=turned", "", "7"),
    "Catch up": ("classic", "", "5 catch_up 7 Jon"),
    "Catch up, beneath an invisible card": ("classic", "", "5 catch_up 3 7 Jon"),
    "no counting": ("classic", "counts: off", "7"),
    "last cards": ("classic", "draw: 0; Ida: holds 1 0 0", "7"),
}


def both(power, options):
    rest = f"{options}, invisible=3, skip_stacks=no"
    return read_typed_rules(f"{rest}, {power}"), read_typed_rules(
        f'{rest}, twist="cards=7 {SAME_RULE[power]}"'
    )


def seen(clerk):
    """All that the table is shown, but the words for why a pile burned."""
    shown, table = model(clerk), clerk.at.table
    line = shown.banner.line
    line = line._replace(text="") if line.tone == "burn" else line
    return table._replace(rules=None, plays=()), shown._replace(banner=shown.banner._replace(line=line))


@pytest.mark.parametrize("opening", OPENINGS)
@pytest.mark.parametrize("power", SAME_RULE)
def test_they_show_the_same_table_tap_by_tap(power, opening):
    options, position, first = OPENINGS[opening]
    tapped = Counter()
    for seed in range(4):
        rng, clerks = Random(seed), [at_table(rules, position) for rules in both(power, options)]
        taps = first
        for _ in range(25):
            one, other = (seen(tap(clerk, taps)) for clerk in clerks)
            assert one == other, (seed, taps)
            # Single cards only: a power acts for each card, and a twist once.
            about_the_last = [
                chip for chip in chips(clerks[0]) if chip in ("out", "not_out", "allow", "still_in")
            ]
            catch_up = f"catch_up {rng.choice('73K')} {rng.choice(NAMES)}"
            taps = rng.choice([*"77735K", "pickup", rng.choice(NAMES), catch_up, *about_the_last])
            tapped[taps] += 1
    assert tapped["7"] > 10


@pytest.mark.parametrize("power", SAME_RULE)
def test_they_have_the_same_crib(power):
    one, other = (
        [row_words(ENGLISH, row) for row in crib(ENGLISH, rules)] for rules in both(power, "classic")
    )
    assert one == other


@pytest.mark.parametrize(
    ("rules", "taps", "said"),
    [
        ("no_finish=2", "2 out", "Nobody may go out on a 2. Was that Ida’s last card?"),
        (
            'twist="cards=2 last=yes pile=self"',
            "2 out",
            "Nobody may go out on a 2. Was that Ida’s last card?",
        ),
        (
            'twist="cards=any alike=4 last=yes pile=self"',
            "5 x3 5 out",
            "A card that makes four alike cannot be your last card: you pick up the pile. "
            "Was that Jon’s last card?",
        ),
    ],
)
def test_a_table_that_is_not_counting_is_reminded_of_a_last_card(rules, taps, said):
    assert model(tap(at_table(read_typed_rules(rules), "counts: off"), taps)).banner.line.text == said
