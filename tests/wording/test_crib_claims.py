"""What the crib says and what the lesson marks, tried on the referee under random rules and twists."""

import re
from functools import cache
from random import Random

import pytest

from companion.referee import PRESETS, Card, Play, judge, new_table
from companion.referee.cards import RANKS
from companion.referee.table import Holding
from companion.referee.text.cards import read_rank
from companion.referee.text.typed_rules import read_typed_rules
from companion.wording.crib import basics, crib, row_words
from companion.wording.effects import twist_words
from companion.wording.lesson import lesson, stages
from companion.wording.own_rules import STAR
from companion.wording.translator import ENGLISH
from tests.support.random_rules import random_rules, random_twist
from tests.wording.test_sheet_claims import CLAIMS as SHEET
from tests.wording.test_sheet_claims import Trial, each_answer


def ranks_in(words):
    return [read_rank(name) or 15 for name in re.findall(r"\d+|jack|queen|king|ace|joker", words)]


CLAIMS = {
    "Any card may follow": lambda r, c: r.answers(c) >= len(RANKS),
    "Burns the pile": lambda r, c: r.lay((), c).burn == "card",
    "The card beneath counts": lambda r, c: r.sees_through(c),
    "The next player takes the pile": lambda r, c: r.lay([5], c).table.holdings[1].hand == 4,
    "Skips the next player": lambda r, c: r.next(c) == 2,
    "Changes direction": lambda r, c: r.next(c) == 3,
    "You play again": lambda r, c: r.next(c) == 0,
    "You say who plays next": lambda r, c: r.lay((), c).table.chooser == 0,
    "Goes on higher cards, not lower": SHEET["CARD goes on higher cards instead of lower ones"],
    "Next must be (.*) or lower": lambda r, c, low: r.after_low(c, lambda rank: rank <= low[0]),
    "Next must be lower than (.*)": lambda r, c, low: r.after_low(c, lambda rank: rank < low[0]),
    "Goes on anything": lambda r, c: r.reach(c) == len(r.tops),
    "Goes on anything except (.*)": lambda r, c, tops: [top for top in r.tops if not r.goes(top, c)] == tops,
    "Must fit like any other card": lambda r, c: all(r.goes(top, c) == (c > top) for top in r.plain),
    "Can’t be your last card": lambda r, c: r.lay((), c, holding=Holding(1, 0, 0)).no_finish,
    "Is any rank you name": lambda r, c: any(
        not judge(r.table(), Play(0, (Card(rank, True),))).refusal for rank in RANKS
    ),
    "Is higher than an ace": lambda r, c: SHEET["A joker is the highest card, above the ace"](r),
    "Four of a kind burns the pile": lambda r, c: r.lay((), c, c, c, c).burn == "four",
    "Only if laid all at once": lambda r, c: not any(r.fours()),
    "Anyone may complete it out of turn": lambda r, c: r.snap(c),
}


@cache
def without_twists():
    odd = map(read_typed_rules, ("low=7, burn_on_low=no", "low=7, low_equal=no"))
    return [*PRESETS.values(), *odd, *each_answer(), *(random_rules(Random(seed))[0] for seed in range(40))]


@cache
def with_twists():
    def make(rng):
        plain = rng.choice([*PRESETS.values(), random_rules(rng)[0]])
        return plain.changed(twists=tuple(random_twist(rng) for _ in range(rng.randint(1, 3))))

    return [make(Random(seed)) for seed in range(120)]


def check_crib(rules):
    """Gives the claims that were tried. One with a star says itself that it may not hold."""
    trial = Trial(rules)
    for row in crib(ENGLISH, rules):
        for words in (one for one in (*row.do, *row.small_print) if not one.endswith(STAR)):
            (claim,) = (claim for claim in CLAIMS if re.fullmatch(claim, words))
            facts = list(map(ranks_in, re.fullmatch(claim, words).groups()))
            for card in set(row.cards):
                assert CLAIMS[claim](trial, card.rank, *facts), (words, card, rules)
            yield claim


def test_all_that_the_crib_says_is_what_the_referee_does():
    assert {claim for rules in without_twists() for claim in check_crib(rules)} == set(CLAIMS)


def test_under_twists_a_claim_is_true_or_starred_and_each_twist_is_told():
    assert sum(len(list(check_crib(rules))) for rules in with_twists()) > 500
    for rules in (rules for rules in with_twists() if rules.jokers):
        told = [one for row in crib(ENGLISH, rules) for one in row.own]
        assert {twist_words(ENGLISH, rules, twist) for twist in rules.twists} == set(told)


def test_a_card_that_the_crib_leaves_out_does_just_what_its_first_line_says():
    tried = 0
    for rules in (*without_twists(), *with_twists()):
        rows, line, trial = crib(ENGLISH, rules), basics(ENGLISH, rules), Trial(rules)
        if STAR in line or any(twist.on and twist.fits for twist in rules.twists if not twist.cards):
            continue
        listed = {card.rank for row in rows if not row.together for card in row.cards}
        plain = [rank for rank in trial.tops if rank not in listed]
        for top, rank in ((top, rank) for top in plain for rank in plain):
            tried += 1
            assert trial.goes(top, rank) == (rank > top or (rank == top and "same rank" in line)), rules
        assert ("draw pile" in line) == rules.chance
        assert rules.twists or all(trial.next(rank) == 1 for rank in plain)
    assert tried > 10_000


def test_the_crib_of_a_table_with_rules_of_its_own():
    rules = read_typed_rules(
        'low=7, burn=10+A, twist="cards=7 on=K fits=no", '
        'twist="cards=any alike=3 pile=burns", own="No talking"'
    )
    assert [row_words(ENGLISH, row) for row in crib(ENGLISH, rules)] == [
        "2: Any card may follow. Goes on anything.",
        "7: Next must be 7 or lower. A 7 cannot go on a king.",
        "10, ace: Burns the pile. Goes on anything. You play again.",
        "Four of a kind burns the pile*.",
        "A card that makes three alike burns the pile.",
        "No talking",
    ]


def ruled(rules, question, card):
    """The question played out at a table of four: Ann lays the pile, and Bo the card."""
    trial = Trial(rules)
    table = trial.lay((), *(one.rank for one in question.pile)).table._replace(turn=1, chooser=None)
    assert table.pile == question.pile
    if holding := {"blind": Holding(0, 0, 3), "last": Holding(1, 0, 0)}.get(question.ask):
        table = table.with_holding(1, holding)._replace(draw=0)
    return judge(table, Play(1, (card,)))


def is_answer(words, ruling):
    return {
        "Which of these can you play?": ruling.verdict == "ok",
        "Which of these burn the pile?": bool(ruling.burn),
        "Which blind cards would make you pick up?": ruling.table.holdings[1].hand > 1 and not ruling.gift,
        "Which of these could you go out on?": not ruling.table.is_in(1),
    }[words]


REASONS = {
    " can go on [^,]*\\.$(?<!turn\\.)": lambda ruling: ruling.verdict == "ok",
    " is too low": lambda ruling: ruling.reason == "too_low",
    " is too high| goes on higher cards": lambda ruling: ruling.reason == "too_high",
    " cannot go on ": lambda ruling: ruling.verdict != "ok",
    " makes four of a kind": lambda ruling: ruling.burn == "four",
    " burns the pile": lambda ruling: ruling.burn,
    " fits, but burns nothing": lambda ruling: ruling.verdict == "ok" and not ruling.burn,
    " can’t be your last": lambda ruling: ruling.no_finish,
}


def test_the_lesson_marks_and_explains_as_the_referee_rules():
    asked = set()
    for rules in (*without_twists()[::3], *with_twists()[:50]):
        twists = [twist_words(ENGLISH, rules, twist) for twist in rules.twists]
        for question in filter(None, (step.question for step in lesson(ENGLISH, rules))):
            asked.add(question.ask)
            assert {one.right for one in question.choices} == {True, False}
            for choice in question.choices:
                ruling = ruled(rules, question, choice.card)
                assert choice.right == is_answer(question.words, ruling), (question, rules)
                if choice.why in twists and ruling.verdict != "ok":
                    assert ruling.reason == "twist"
                else:
                    first = choice.why.partition(". ")[0]
                    holds = next(holds for words, holds in REASONS.items() if re.search(words, first))
                    assert holds(ruling), (choice, rules)
    assert asked == {"play", "burn", "blind", "last"}


def test_a_step_tells_every_power_and_twist_that_its_answer_depends_on():
    for rules in with_twists()[70:]:
        for step in (step for step in lesson(ENGLISH, rules) if step.question):
            question, said = step.question, [one for row in step.rows for one in row.own]
            told = tuple(twist for twist in rules.twists if twist_words(ENGLISH, rules, twist) in said)
            for choice in question.choices:
                ruling = ruled(rules.changed(twists=told), question, choice.card)
                assert choice.right == is_answer(question.words, ruling), (step, rules)
            shown = {*question.pile, *(choice.card for choice in question.choices)}
            drawn = {card for row in step.rows for card in row.cards}
            assert {card for card in shown if rules.powers(card.rank)} <= drawn


def test_the_first_step_draws_the_cards_as_they_are_dealt_and_played():
    for rules in without_twists():
        drawn, trial = stages(ENGLISH, rules), Trial(rules)
        assert [one.cards for one in drawn] == list(filter(None, new_table(rules, 2).holdings[0].counts))
        assert f"Draw up to {trial.hand_after_last_card()} " in drawn[0].words
        table, zones = trial.table(holding=new_table(rules, 2).holdings[0]), []
        for _ in range(rules.dealt):
            zones.append(table.zone(0))
            rank = len(zones) % 13 + 2
            table = judge(table._replace(turn=0, pile=(), plays=()), Play(0, (Card(rank),))).table
        assert zones == [one.zone for one in drawn for _ in range(one.cards)]


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_a_preset_is_taught_in_five_steps_and_a_twist_adds_one(rules):
    assert [step.id for step in lesson(ENGLISH, rules)] == ["aim", "turn", "special", "burning", "end"]
    twisted = rules.changed(twists=read_typed_rules('twist="cards=4 on=A fits=yes"').twists)
    question = lesson(ENGLISH, twisted)[4].question
    assert (question.pile, question.choices[0][:2]) == ((Card(14),), (Card(4), True))


def test_no_question_is_about_a_card_with_a_rule_that_the_referee_cannot_check():
    rules = read_typed_rules('own 8="Eights are wild", own="A 10 must be shouted"')
    questions = [step.question for step in lesson(ENGLISH, rules) if step.question]
    shown = {card.rank for one in questions for card in (*one.pile, *(choice.card for choice in one.choices))}
    assert len(questions) == 4 and shown.isdisjoint((8, 10))
