"""Twists: how they are ruled, written and put into words."""

from random import Random

import pytest

from companion.referee import PRESETS, RecordError, RulesError, read_records, write_record
from companion.referee.amending import amended, changes_between
from companion.referee.judge import rule_on
from companion.referee.text.rules_line import read_twist, write_twist
from companion.referee.text.stored_rules import read_stored, write_stored
from companion.referee.text.typed_rules import read_typed_rules
from companion.wording.rules.effects import twist_words
from companion.wording.rules.examples import twist_example
from companion.wording.rules.sharing import read_shared, write_shared
from companion.wording.translator import ENGLISH, LANGUAGES, translator
from tests.support.random_rules import random_twist, twisted
from tests.support.written_twists import WRITTEN


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("fits=yes", "must name its cards"),
        ("cards=7", "does not say what happens"),
        ("cards=7 suit=red fits=yes", "no part called “suit”"),
        ("cards=7 cards=8 fits=yes", "“cards” twice"),
        ("cards=7 together=1 fits=yes", "together cannot be “1”"),
        ("cards=7 follow=any from=8", "only with follow=up"),
        ("cards=7 fits=no turn=same", "cannot be laid does nothing else"),
        ("cards=7 pile=self turn=same", "picked up again does nothing else"),
        ("cards=7 pile=burns follow=any", "Nothing follows"),
        ("cards=7 called=king fits=yes", "reads as a card or a count"),
        ("cards=7 called=r3d fits=yes", "one word of up to 12 letters"),
    ],
)
def test_an_invalid_twist_says_why(text, cause):
    with pytest.raises(RulesError, match=cause):
        read_twist(text)


@pytest.mark.parametrize(
    "line", ["Ida: pickup to Jon", "Ida: out called red", "Ida: 5 called", "agreed: classic"]
)
def test_words_in_the_wrong_place_make_a_record_unreadable(line):
    with pytest.raises(RecordError, match="line 2"):
        list(read_records(f"players: Ida, Jon\n{line}"))


def test_a_player_called_agreed_keeps_their_moves():
    (record,) = read_records("players: Agreed, Jon\nAgreed: 7\nagreed: low=7\nJon: 5")
    assert [one.ruling.verdict for one in rule_on(record.table, record.entries)] == ["ok"] * 3
    assert list(read_records(write_record(record))) == [record]


def test_twists_come_back_whole_from_every_form_that_they_are_written_in():
    for seed in range(60):
        rng = Random(seed)
        rules = PRESETS["specials"].changed(twists=[random_twist(rng) for _ in range(20 if seed < 3 else 3)])
        message = write_shared(translator(rng.choice([*LANGUAGES])), rules)
        assert tuple(read_twist(write_twist(one)) for one in rules.twists) == rules.twists
        assert read_stored(write_stored(rules)) == rules
        assert read_shared(message).rules == read_shared(message.replace('"', "”")).rules == rules
        with pytest.raises(RulesError):
            read_shared(message.rpartition(", twist")[0])


def test_the_changes_between_two_sets_of_rules_lead_from_one_to_the_other():
    for seed in range(50):
        rng = Random(seed)
        old = twisted(PRESETS["classic"], rng)
        pool = [*old.twists, random_twist(rng)]
        new = PRESETS["specials"].changed(twists=rng.sample(pool, rng.randint(0, len(pool))))
        assert amended(old, changes_between(old, new)) == new


@pytest.mark.parametrize(("twist", "options", "sentence"), [one[:3] for one in WRITTEN])
def test_a_written_twist_has_a_sentence_and_an_example(twist, options, sentence):
    rules = read_typed_rules(f'{options}, twist="{twist}"')
    assert twist_words(ENGLISH, rules, rules.twists[0]) == sentence
    assert twist_example(ENGLISH, rules, 0) is not None


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_twists_are_told_alike(language):
    twists = {random_twist(Random(seed)) for seed in range(1500)}
    # To go from a card's own rank is to name that rank, and “rød” is said as “red” is.
    twists = {one for one in twists if (one.start,) != one.cards and one.called != "rød"}
    assert len({twist_words(translator(language), PRESETS["classic"], one) for one in twists}) == len(twists)
