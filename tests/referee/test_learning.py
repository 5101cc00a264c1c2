"""The search for the rule that would have made the referee right."""

from random import Random
from statistics import mean

import pytest

from companion.referee import Agreed, Card, Play, read_records
from companion.referee.judge import rule_on
from companion.referee.learning import Dispute, NextUp, agrees, lessons
from companion.referee.text.typed_rules import read_typed_rules, write_agreed
from tests.support.hidden_rules import Teachers
from tests.support.random_rounds import twisted_rounds
from tests.support.written_twists import WRITTEN


def offered(rules, lines, claim, **narrowing):
    (record,) = read_records(f"players: Ida, Jon, Kai, Liv\nrules: {rules}\n" + lines.replace("; ", "\n"))
    *history, last = rule_on(record.table, record.entries)
    found = lessons([Dispute(last.before, (last.entry,), claim)], history, **narrowing)
    return [write_agreed(lesson.changes) for lesson in found], found


@pytest.mark.parametrize(
    ("rules", "lines", "claim", "wanted"),
    [
        ("classic", "Ida: K; Jon: 7", "stands", "anytime=7"),
        ("classic", "Ida: 7; Jon: 5", "stands", "low=7"),
        ("classic", "Ida: 5; Jon: 8", NextUp(3), "skip=8"),
        ("classic", "Ida: 5; Jon: 10", NextUp(2), "after_burn=next"),
        ("classic", "Ida: 5; Jon: pickup", NextUp(0), "after_pickup=previous"),
        ("classic", "Ida: 5 5; Jon: 5", "burns", 'twist="cards=any alike=3 pile=burns"'),
        ("classic", "Ida: K; Jon: 10", "forbidden", "burn_restricted=yes"),
        ("classic", "Ida: 5 5 5; Kai: 5", "stands", "snap=yes"),
        ('twist="cards=9 pile=burns"', "Ida: 9", "stays", "drop=1"),
    ],
)
def test_the_usual_rule_is_among_the_offers(rules, lines, claim, wanted):
    assert wanted in offered(rules, lines, claim)[0]


def test_a_rule_that_contradicts_the_round_so_far_is_marked_down():
    assert offered("classic", "Ida: 7; Jon: 5", "stands")[0][0] == "low=7"
    assert "low=7" not in offered("classic", "Ida: 7; Jon: K; Kai: pickup; Liv: 7; Ida: 5", "stands")[0]


def test_a_rule_that_explains_what_was_let_pass_is_marked_up():
    assert offered("classic", "Ida: 7; Jon: 5", "stands")[0][0] == "low=7"
    explained = offered("classic", "Ida: K; Jon: anyway 5; Kai: A; Liv: anyway 5; Ida: 7; Jon: 5", "stands")
    assert "=5" in explained[0][0] or "+5" in explained[0][0]


def test_a_declined_offer_is_not_repeated_and_a_card_narrows_the_rest():
    first, found = offered("classic", "Ida: K; Jon: 7", "stands")
    declined = [one.changes for one in found]
    assert not {*first} & {*offered("classic", "Ida: K; Jon: 7", "stands", declined=declined)[0]}
    assert {one.about for one in offered("classic", "Ida: K; Jon: 7", "stands", about=13)[1]} == {13}


def test_every_offer_can_be_agreed_and_gives_what_the_table_said():
    offers = 0
    for number, (seed, table) in enumerate(twisted_rounds(range(8))):
        rng = Random(number)
        if table.next is None or number % 3:
            continue
        claim = rng.choice(["stands", "forbidden", "burns", "self", "chosen", NextUp(table.next)])
        for lesson in lessons([Dispute(table, (Play(table.next, (Card(rng.randint(2, 14)),)),), claim)]):
            agreed, *_, last = rule_on(table, (Agreed(lesson.changes), *lesson.entries))
            assert agreed.ruling.verdict == "ok", seed
            assert agrees(last.ruling, claim), seed
            offers += 1
    assert offers > 100


def test_tables_that_teach_the_app_are_soon_not_contradicted():
    tables = [
        Teachers(read_typed_rules(f'{options}, low=5, twist="{twist}"'), 4, Random(seed))
        for seed, (twist, options, _) in enumerate(WRITTEN)
    ]
    for table in tables * 2:
        table.play_round()
    first, second = (mean(table.evening.wrong[round] for table in tables) for round in (0, 1))
    assert first > 1 > second
