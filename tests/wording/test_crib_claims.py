"""What the crib says and what the lesson marks, tried on the referee under random rules and twists."""

import re
from functools import cache
from itertools import groupby
from random import Random

import pytest

from companion.referee import PRESETS, Card, Play, judge, new_table
from companion.referee.cards import RANKS
from companion.referee.table import Holding
from companion.referee.text.cards import read_rank
from companion.referee.text.typed_rules import read_typed_rules
from companion.wording.rules.crib import basics, crib, row_words
from companion.wording.rules.effects import failure_words, twist_words
from companion.wording.rules.lesson import lesson, stages
from companion.wording.rules.own_rules import STAR
from companion.wording.rules.sheet import agreement
from companion.wording.translator import ENGLISH
from tests.support.random_rules import random_rules, random_twist
from tests.wording.test_sheet_claims import CLAIMS as SHEET
from tests.wording.test_sheet_claims import Trial, each_answer


def gives(trial, rank):
    """How the taker of an empty pile is found, and how many cards they get."""
    ruling = trial.lay((), rank)
    return ruling.gift, ruling.table.holdings[1].hand - 3


def ranks_in(words):
    return [read_rank(name) or 15 for name in re.findall(r"\d+|jack|queen|king|ace|joker", words)]


CLAIMS = {
    "Any card may follow": lambda r, c: r.answers(c) >= len(RANKS),
    "Burns the pile": lambda r, c: r.lay((), c).burn in ("card", "twist"),
    "The card beneath counts": lambda r, c: r.sees_through(c),
    r"Gives the pile to the next player \(and is put aside\)": lambda r, c: gives(r, c) == ("next", 0),
    "Skips the next player": lambda r, c: r.next(c) == 2,
    r"Skips one player \(even as a pair\)": lambda r, c: r.next(c) == 2,
    "The next player plays": lambda r, c: r.next(c) == 1,
    "Must fit, but goes on (.*)": lambda r, c, lows: all(r.goes(top, c) for top in lows),
    "Changes direction": lambda r, c: r.next(c) == 3,
    "You play again": lambda r, c: r.next(c) == 0,
    "You say who plays next": lambda r, c: r.lay((), c).table.chooser == 0,
    "Goes on higher cards, not lower": SHEET["CARD goes on higher cards instead of lower ones"],
    "Next must be (.*) or lower": lambda r, c, low: r.after(c, low, lambda rank, start: rank <= start),
    "Next must be lower than (.*)": lambda r, c, low: r.after(c, low, lambda rank, start: rank < start),
    "Goes on anything": lambda r, c: r.reach(c) == len(r.tops),
    "Goes on anything except (.*)": lambda r, c, tops: [top for top in r.tops if not r.goes(top, c)] == tops,
    "Must fit like any other card": lambda r, c: all(r.goes(top, c) == (c > top) for top in r.plain),
    "Can’t be your last card": lambda r, c: r.lay((), c, holding=Holding(1, 0, 0)).reason == "no_finish",
    "Is any card you name": lambda r, c: any(
        not judge(r.table(), Play(0, (Card(rank, True),))).refusal for rank in RANKS
    ),
    "Is higher than an ace": lambda r, c: SHEET["A joker is the highest card, above the ace"](r),
    "Four of a kind burns the pile": lambda r, c: r.lay((), c, c, c, c).burn == "four",
    "Only if laid all at once": lambda r, c: not any(r.fours()),
    "Anyone may complete it out of turn": lambda r, c: r.snap(c),
}

OF_TWISTS = {
    r"Gives itself and the pile to the next player": lambda r, c: gives(r, c) == ("next", 1),
    r"Gives itself and the pile to a player you choose": lambda r, c: gives(r, c) == ("chosen", 1),
    r"Gives the pile to a player you choose \(and is put aside\)": lambda r, c: gives(r, c) == ("chosen", 0),
    "Except (.*)": lambda r, c, ranks: not any(r.lay((), *[rank] * 4).burn for rank in ranks),
    "Cannot be laid": lambda r, c: not r.reach(c) and r.lay((), c).refusal,
    "You pick up the pile": lambda r, c: r.lay((), c).verdict == "failed",
    "Goes on anything, even out of turn": lambda r, c: (
        judge(r.table([14])._replace(turn=1), Play(0, (Card(c),))).verdict == "ok"
    ),
    "Next must be (.*) or higher": lambda r, c, low: r.after(c, low, lambda rank, start: rank >= start),
    "Next must be higher than (.*)": lambda r, c, low: r.after(c, low, lambda rank, start: rank > start),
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

    high_joker_on_a_low_card = read_typed_rules('jokers=high, twist="cards=8 follow=down"')
    return [*(make(Random(seed)) for seed in range(120)), high_joker_on_a_low_card]


def check_crib(rules):
    """Gives the claims that were tried. One with a star says itself that it may not hold."""
    trial = Trial(rules)
    for row in crib(ENGLISH, rules):
        for words in (one for one in (*row.do, *row.small_print) if not one.endswith(STAR)):
            (claim,) = (claim for claim in CLAIMS | OF_TWISTS if re.fullmatch(claim, words))
            facts = list(map(ranks_in, re.fullmatch(claim, words).groups()))
            for card in set(row.cards):
                assert (CLAIMS | OF_TWISTS)[claim](trial, card.rank, *facts), (words, card, rules)
            yield claim


def test_all_that_the_crib_says_is_what_the_referee_does():
    assert {claim for rules in without_twists() for claim in check_crib(rules)} == set(CLAIMS)


def test_under_twists_a_claim_is_true_or_starred_and_each_twist_is_told():
    assert sum(len(list(check_crib(rules))) for rules in with_twists()) > 500
    for rules in (rules for rules in with_twists() if rules.jokers):
        last, rows = rules.twists[-1], crib(ENGLISH, rules)
        drawn = {card.rank for row in rows if not row.together for card in row.cards}
        told = twist_words(ENGLISH, rules, last) in [one for row in rows for one in row.own]
        assert told or (last.cards and drawn >= {*last.cards}) or last.pile == "stays", rules.twists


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
        "Four of a kind burns the pile.",
        "A card that makes three alike burns the pile.",
        "No talking",
    ]


@pytest.mark.parametrize(
    ("line", "rank", "said"),
    [
        (
            'jokers=give, twist="cards=joker pile=chosen gift=all"',
            15,
            "Joker: Gives itself and the pile to a player you choose. Goes on anything.",
        ),
        ('twist="cards=10 pile=stays"', 10, "10: Goes on anything."),
        (
            "low=7, burn_restricted=yes, after_burn=next",
            10,
            "10: Burns the pile. Must fit, but goes on a 7. The next player plays.",
        ),
        (
            'twist="cards=2+3+4+5+6+7+8+9+J+Q+A on=K fits=no", twist="cards=2 on=K fits=yes"',
            13,
            "King: Only a 10 or a king can go on a king.*",
        ),
        ("skip=J, skip_stacks=no", 11, "Jack: Skips one player (even as a pair)."),
        ('skip=8, twist="cards=8 turn=reverse"', 8, "8: Changes direction."),
        ('twist="cards=any together=4 fits=yes"', 2, "2: Any card may follow. Goes on anything."),
        ('low=7, twist="cards=any on=same fits=anyone"', 7, "7: Next must be 7 or lower."),
        ('low=7, twist="cards=any together=4 fits=yes"', 7, "7: Next must be 7 or lower*."),
        ('anytime=7, twist="cards=7 on=A fits=no"', 7, "7: Goes on anything*. A 7 cannot go on an ace."),
        ('twist="cards=2+4+5+6+7+8+9+J+Q+K+A on=3 fits=no"', 3, "3: Only a 3 or a 10 can go on a 3."),
    ],
)
def test_a_row_says_nothing_that_is_overruled_and_stars_only_what_has_an_exception(line, rank, said):
    rows = crib(ENGLISH, read_typed_rules(line))
    assert [row_words(ENGLISH, row) for row in rows if row.cards == (Card(rank),)] == [said]


def test_four_of_a_kind_keeps_its_row_whichever_card_burns():
    rows = crib(ENGLISH, read_typed_rules('twist="cards=9 pile=burns"'))
    assert [(row.do, row.cards[0].rank) for row in rows if row.together] == [
        (("Four of a kind burns the pile",), 8)
    ]


def test_the_agreement_says_nothing_that_is_overruled():
    rules = read_typed_rules(
        'jokers=give, skip=8, twist="cards=joker pile=chosen", twist="cards=8 turn=same"'
    )
    told = [one.text for one in agreement(ENGLISH, rules, rules) if one.topic in ("jokers", "skip")]
    assert told == ["A joker goes on anything."]


def ruled(rules, question, card):
    """The question played out at a table of four: Ann lays the pile, and Bo the card."""
    table = Trial(rules).table()
    for _, alike in groupby(question.pile):
        table = judge(table, Play(0, tuple(alike))).table._replace(turn=0, clockwise=True, chooser=None)
    table = table._replace(turn=1)
    assert table.pile == question.pile
    if holding := {"blind": Holding(0, 0, 3), "last": Holding(1, 0, 0)}.get(question.ask):
        table = table.with_holding(1, holding)._replace(draw=0)
    return judge(table, Play(1, (card,)))


def is_answer(words, ruling):
    return {
        "Which of these can you play?": ruling.verdict == "ok",
        "Which of these burn the pile?": bool(ruling.burn),
        "Which of these change who plays next?": ruling.verdict == "ok" and ruling.table.turn != 2,
        "Which blind cards would make you pick up?": ruling.table.holdings[1].hand > 1 and not ruling.gift,
        "Which of these could you go out on?": not ruling.table.is_in(1),
    }[words]


REASONS = {
    " can go on [^,]*\\.$(?<!turn\\.)": lambda ruling: ruling.verdict == "ok",
    " is too low": lambda ruling: ruling.reason == "too_low",
    " is too high| goes on higher cards": lambda ruling: ruling.reason == "too_high",
    " cannot go on ": lambda ruling: ruling.verdict != "ok",
    " burns the pile": lambda ruling: ruling.burn,
    " fits, but burns nothing": lambda ruling: ruling.verdict == "ok" and not ruling.burn,
    " changes who plays next": lambda ruling: ruling.verdict == "ok" and ruling.table.turn != 2,
    ", the turn passes": lambda ruling: ruling.table.turn == 2,
    "Nobody may go out on": lambda ruling: ruling.reason == "no_finish",
}


def test_the_lesson_marks_and_explains_as_the_referee_rules():
    asked = set()
    for rules in (*without_twists()[::3], *with_twists()[:50]):
        for question in filter(None, (step.question for step in lesson(ENGLISH, rules))):
            asked.add(question.ask)
            assert {one.right for one in question.choices} == {True, False}
            for choice in question.choices:
                ruling = ruled(rules, question, choice.card)
                assert choice.right == is_answer(question.words, ruling), (question, rules)
                if ruling.reason == "twist":
                    assert choice.why == failure_words(ENGLISH, rules, (ruling.refusal or ruling).effect)
                else:
                    first = choice.why.partition(". ")[0]
                    holds = next(holds for words, holds in REASONS.items() if re.search(words, first))
                    assert holds(ruling), (choice, rules)
    assert asked == {"play", "burn", "turn", "blind", "last"}


def test_a_step_tells_every_power_and_twist_that_its_answer_depends_on():
    for rules in with_twists()[70:]:
        for step in (step for step in lesson(ENGLISH, rules) if step.question):
            question, said = step.question, [one.removesuffix(STAR) for row in step.rows for one in row.own]
            drawn = {card for row in step.rows for card in row.cards}
            told = tuple(
                twist
                for twist in rules.twists
                if twist_words(ENGLISH, rules, twist) in said or drawn & {*map(Card, twist.cards)}
            )
            for choice in question.choices:
                ruling = ruled(rules.changed(twists=told), question, choice.card)
                assert choice.right == is_answer(question.words, ruling), (step, rules)
            shown = {*question.pile, *(choice.card for choice in question.choices)}
            special = {
                card for row in crib(ENGLISH, rules) if row.do and not row.together for card in row.cards
            }
            assert shown & special <= drawn


def test_the_first_step_draws_the_cards_as_they_are_dealt_and_played():
    for rules in without_twists():
        drawn, trial = stages(ENGLISH, rules), Trial(rules)
        assert [one.cards for one in drawn] == list(filter(None, new_table(rules, 2).holdings[0].counts))
        assert f"until you hold {trial.hand_after_last_card()}," in drawn[0].words
        table, zones = trial.table(holding=new_table(rules, 2).holdings[0]), []
        for _ in range(rules.dealt):
            zones.append(table.zone(0))
            rank = len(zones) % 13 + 2
            table = judge(table._replace(turn=0, pile=(), plays=()), Play(0, (Card(rank),))).table
        assert zones == [one.zone for one in drawn for _ in range(one.cards)]


def test_classic_is_taught_in_five_steps_and_a_twist_is_asked_about():
    assert [step.id for step in lesson(ENGLISH, PRESETS["classic"])] == [
        "aim",
        "turn",
        "special",
        "burning",
        "end",
    ]
    question = lesson(ENGLISH, read_typed_rules('reset=off, twist="cards=4 on=A fits=yes"'))[2].question
    assert (question.pile, question.choices[0][:2]) == ((Card(14),), (Card(4), True))


def test_the_lesson_teaches_every_row_of_the_crib():
    usual = read_typed_rules("specials, reverse=J, jokers=give")
    for rules in (usual, *without_twists()[::6], *with_twists()[:20]):
        taught = [row for step in lesson(ENGLISH, rules) for row in step.rows]
        assert [row for row in crib(ENGLISH, rules) if row.do and row not in taught] == [], rules
    asked = {step.id: step.question for step in lesson(ENGLISH, usual)}
    assert Card(3) in (*asked["special"].pile, *(one.card for one in asked["special"].choices))
    assert {one.card.rank for one in asked["next"].choices if one.right} == {8, 11}


def test_no_question_is_about_a_card_with_a_rule_that_the_referee_cannot_check():
    rules = read_typed_rules('own 8="Eights are wild", own="A 10 must be shouted"')
    questions = [step.question for step in lesson(ENGLISH, rules) if step.question]
    shown = {card.rank for one in questions for card in (*one.pile, *(choice.card for choice in one.choices))}
    assert len(questions) == 4 and shown.isdisjoint((8, 10))
