"""Rules as a value: equal however they were written, and stored whole."""

from random import Random

import pytest
from pydantic import ValidationError

from companion.referee import OwnRule, Rules, RulesError, read_rules, write_rules
from companion.referee.text.stored_rules import needs_newer_version
from companion.scores import Agreement
from companion.wording.rules.sharing import read_shared, write_shared
from companion.wording.translator import ENGLISH
from tests.support.random_rules import random_rules


def test_a_single_rank_is_a_plain_number_and_several_are_one_value():
    assert Rules(low=7).low == Rules(low=(7, 7)).low == read_rules("low=7+7").low == 7
    assert Rules(low=()).low is None
    ways = [Rules(burn=(14, 10)), Rules(burn=[10, 14]), Rules(burn={10, 14}), read_rules("burn = ace + 10")]
    assert set(ways) == {read_rules("classic, burn=10+A")}
    assert write_rules(ways[0]) == "classic, burn=10+A"


def test_a_rank_lists_its_powers():
    rules = read_rules("invisible=J, reverse=J, no_finish=J, anytime=7")
    assert [rules.powers(rank) for rank in (11, 7, 5)] == [("invisible", "reverse"), ("anytime",), ()]


def test_any_rules_are_stored_and_read_back_with_their_own_rules():
    own = (OwnRule('rules: low=7, "a" # {b} \\n 👑', 15), OwnRule("Først ut får krone"))
    for seed in range(40):
        rules = random_rules(Random(seed))[0].changed(own=own[: seed % 3])
        stored = Agreement(rules=rules).model_dump_json()
        assert Agreement.model_validate_json(stored).rules == rules
        assert read_rules(write_rules(rules)) == rules.changed(own=())


def test_an_own_rule_is_kept_on_one_line():
    assert Rules(own=[OwnRule("  No\n talking\t", 7)]).own_for(7) == (OwnRule("No talking", 7),)


@pytest.mark.parametrize(
    ("own", "cause"),
    [
        ((OwnRule(" "),), "Write the rule first"),
        ((OwnRule("x" * 201),), "at most 200 characters"),
        ((OwnRule("a\x1b[2J"),), "control character"),
        ((OwnRule("Bow", 1),), "rank cannot be"),
        ((OwnRule("Bow"),) * 21, "at most 20 rules"),
    ],
)
def test_own_rules_past_a_limit_say_which(own, cause):
    with pytest.raises(RulesError, match=cause):
        Rules().changed(own=own)


@pytest.mark.parametrize(
    ("stored", "newer"),
    [
        ("classic, nines_dance=yes", True),
        ("classic, jokers=mirror", True),
        ("swedish, low=7", True),
        ({"line": "classic, hand=12", "own": []}, True),
        ({"line": "classic", "own": [{"text": "Bow", "rank": None, "aloud": True}]}, True),
        ("cl\0ssic", False),
        ("classic, low=10", False),
        ({"line": "classic", "own": [{"text": 7, "rank": None}]}, False),
        (7, False),
    ],
)
def test_a_later_release_s_rules_are_told_from_damage(stored, newer):
    with pytest.raises(ValidationError) as refused:
        Agreement(rules=stored)
    assert needs_newer_version(refused.value) == newer


@pytest.mark.parametrize(
    "mangle",
    [
        lambda text: text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", " "),
        lambda text: "Try these rules: they are fun\n" + text + "\n\nSent from my phone",
        lambda text: "\n".join(f"> {line}" for line in text.replace(", low", ",\nlow").splitlines()),
    ],
)
def test_a_shared_set_survives_the_post(mangle):
    rules = read_rules("norwegian, low=7, jokers=give")
    assert read_shared(mangle(write_shared(ENGLISH, rules, "Our rules: 2"))) == (rules, "Our rules: 2")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "Paste the rules"),
        ("Palace: Cabin\n• A 10 burns the pile.", "No line starts with"),
        ("Palace: Cabin rules: 2\n• A 10 burns the pile.", "No line starts with"),
        ("Palace: Cabin\nrules:", "cut short"),
        ("rules: swedish", "no preset called “swedish”"),
        ("rules: classic, low=10", "cannot be both"),
        ("classic, fly=yes", "no option called “fly”"),
        pytest.param("x" * 30_000, "too long", id="long"),
    ],
)
def test_a_bad_paste_says_what_is_wrong(text, cause):
    with pytest.raises(RulesError, match=cause):
        read_shared(text)


@pytest.mark.parametrize(
    ("line", "written"),
    [
        ("vandtia", "classic, chance=yes"),
        ("vandtia, low=7", "classic, low=7, chance=yes"),
        ("vandtia, throw_in=yes", "norwegian, pickup=free"),
    ],
)
def test_vandtia_is_written_as_releases_without_it_would(line, written):
    assert write_rules(read_rules(line)) == written
