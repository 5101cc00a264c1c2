"""Teaching the referee: what is offered, and what becomes of the round."""

from collections import Counter
from random import Random
from statistics import mean

import pytest

from companion.app.table.pending import CatchingUp
from companion.app.table.teaching import Teaching
from companion.referee import read_cards
from companion.referee.amending import amended
from companion.referee.effects import KINDS, effects_of
from companion.referee.entries import Laid
from companion.referee.text.typed_rules import read_agreed, read_typed_rules, write_agreed
from companion.wording.rules.changes import change_words
from companion.wording.translator import ENGLISH
from tests.support.evening import NAMES
from tests.support.hidden_rules import Teachers
from tests.support.tapping import at_table, chips, log, tap
from tests.support.written_twists import WRITTEN


def answers(teaching):
    """All but the cards' pages."""
    return {one.id: one for group in teaching.answers.values() for one in group if "about" not in one.id}


def teach(taps, said="", rules="classic", position=""):
    clerk = tap(at_table(read_typed_rules(rules), position), taps)
    assert "our_rule" in chips(clerk)
    teaching = Teaching(ENGLISH, clerk, list(NAMES))
    for id in said.split():
        teaching.go(answers(teaching)[id].then)
    return clerk, teaching


def offered(*situation):
    return [write_agreed(offer.changes) for offer in teach(*situation)[1].offers]


def worded(*situation):
    return [offer.words for offer in teach(*situation)[1].offers]


@pytest.mark.parametrize(
    ("taps", "said", "wanted"),
    [
        ("K 7", "", "anytime=7"),
        ("K 7", "", "anytime=7, low=7"),
        ("K 7", "", "invisible=7"),
        ("K J", "", "anytime=J"),
        ("9 4", "", "invisible=4"),
        ("4 6 3", "", "low=6"),
        ("7 4", "", "low=7"),
        ("7 4", "", "anytime=7, low=7"),
        ("7 4", "", "low=7, low_equal=no"),
        ("5 8", "turn-1", "skip=8"),
        ("5 10", "turn-3", "after_burn=next"),
        ("5 pickup", "turn-1", "after_pickup=previous"),
        ("K 10", "not-allowed", "burn_restricted=yes"),
        ("5 x2 5", "pile-burns", 'twist="cards=any alike=3 pile=burns"'),
        ("9 x2 9 4", "", 'twist="cards=any alike=3 pile=burns"'),
        ("9 x2 9 2", "pile-gone", 'twist="cards=any alike=3 pile=burns"'),
        ("5 7 7", "not-allowed", "low=7, low_equal=no"),
        ("9 x2 9 K", "turn-3", 'twist="cards=any alike=3 pile=burns"'),
        ("5 x3 Kai 5 x4", "", "snap=yes"),
        ("5 Kai 5", "", 'twist="cards=any on=same fits=anyone"'),
        ("5 5", "was-snap laid-by-3", 'twist="cards=any on=same fits=anyone"'),
        ("3 9", "not-allowed", 'twist="cards=2+4+5+6+7+8+9+J+Q+K+A+joker on=3 fits=no"'),
    ],
)
def test_the_usual_rule_is_among_the_offers(taps, said, wanted):
    assert wanted in offered(taps, said)


@pytest.mark.parametrize(
    ("rules", "taps", "said", "words"),
    [
        ("classic", "K 7", "", "A 7 goes on anything and must be followed by a 7 or lower."),
        ("classic", "7 4", "", "A 7 must be followed by a card lower than a 7."),
        ("classic", "3 9", "not-allowed", "Only a 3 or a 10 can go on a 3."),
        ("classic", "5 10", "turn-1", "A 10 skips one player (even as a pair)."),
        ("skip=8", "8", "turn-1", "An 8 lets you play again. No longer: An 8 skips the next player."),
        (
            "classic",
            "5 10",
            "pile-stays",
            "No longer: A 10 goes on anything and burns the pile.",
        ),
        ('twist="cards=9 pile=burns"', "9", "pile-stays", "No longer: A 9 burns the pile."),
        (
            'twist="cards=A pile=next", twist="cards=any alike=3 pile=burns"',
            "A x3",
            "pile-next",
            "An ace gives the pile to the next player (and is put aside). "
            "Where both apply, it overrules: A card that makes three alike burns the pile. "
            "Four aces do not burn the pile.",
        ),
    ],
)
def test_an_offer_says_all_that_it_changes(rules, taps, said, words):
    assert words in worded(taps, said, rules)


@pytest.mark.parametrize(
    ("rules", "taps", "said"), [("burn_restricted=yes", "A", "pile-burns"), ("low=7", "7 10", "not-allowed")]
)
def test_of_two_rules_that_read_alike_one_is_offered(rules, taps, said):
    assert len(set(worded(taps, said, rules))) == len(worded(taps, said, rules)) > 1


def test_an_offer_names_no_card_that_it_leaves_alone_and_none_is_far_fetched():
    assert worded("7 4", "", "burn_restricted=yes")[0] == "A 7 must be followed by a 7 or lower."
    assert not [one for one in worded("10", "not-allowed") if "cannot be laid" in one]


def test_a_power_that_takes_another_away_says_so():
    said = change_words(ENGLISH, read_typed_rules("classic"), read_agreed("skip=10, burn=off"))
    assert said == "A 10 skips the next player. No longer: A 10 goes on anything and burns the pile."


def test_a_card_goes_with_the_pile_that_it_gives_unless_the_table_says_otherwise():
    clerk, teaching = teach("5 6", "pile-next")
    assert [one.words for one in teaching.offers[:2]] == [
        "A 6 gives itself and the pile to the next player. Four 6s do not burn the pile.",
        "A 6 gives the pile to the next player (and is put aside). Four 6s do not burn the pile.",
    ]
    teaching.take(teaching.offers[0])
    assert clerk.at.table.holdings[2].remembered == (5, 6)


def test_a_colour_is_offered_only_when_nothing_plainer_explains_the_round():
    assert not [words for words in worded("5 6", "pile-next") + worded("K 4") if "announced" in words]
    gift = worded("5 J Ida", "turn-1", 'twist="cards=J pile=chosen"')
    assert gift and not [words for words in gift if "announced" in words]
    assert "A 6 announced as “red” gives itself" in worded("6 7 pickup 4 6", "pile-next")[0]


def test_a_rule_that_contradicts_the_round_so_far_is_marked_down():
    assert offered("7 4")[0] == "low=7"
    assert "low=7" not in offered("7 K pickup 7 4")


def test_a_rule_that_explains_what_was_let_pass_is_marked_up():
    first = offered("K 5 allow A 5 allow 7 5")[0]
    assert "=5" in first or "+5" in first


def test_three_alike_that_shows_on_the_next_card_gives_that_card_to_whoever_burned():
    clerk, teaching = teach("9 x2 9 4")
    teaching.take(teaching.offers[0])
    assert log(clerk).endswith("Jon: 9; Jon: 4")
    assert (clerk.at.table.pile, clerk.at.table.counting) == (read_cards("4"), True)


def test_cards_that_were_said_to_lie_on_top_are_part_of_the_play_that_is_taught():
    clerk, teaching = teach("5 Kai 5 x4")
    teaching.take(teaching.offers[0])
    assert log(clerk).endswith("Kai: 5 5 5")
    assert (clerk.at.table.burned, clerk.at.table.draw, clerk.at.table.counting) == ((5,) * 4, 21, True)


def test_an_invisible_card_out_of_turn_can_be_taught():
    clerk, teaching = teach("8 Kai 3", rules="invisible=3")
    teaching.take(next(one for one in teaching.offers if one.words == "An 8 skips the next player."))
    assert (clerk.at.table.pile, clerk.at.table.counting) == (read_cards("8 3"), True)


@pytest.mark.parametrize(
    ("taps", "said", "rules", "pile", "counting"),
    [
        ("K 7", "", "anytime=7, low=7, skip=7", "K 7", True),
        ("K 7", "", "skip=4", "K", True),
        ("7 9", "", "low=7", "7 9", True),
        ("5 5 5 J", "", 'twist="cards=any alike=3 pile=burns"', "J", True),
        ("7 9", "not-allowed", "low=7", "7", True),
        ("9 5", "", 'twist="cards=9 called=lav follow=down"', "9 5", True),
        ("K 7 allow", "", "skip=4", "K 7", False),
        ("5 Kai 5 x3", "", "skip=4", "5 5 5", False),
        ("5", "", "jokers=give", "5", False),
    ],
)
def test_a_card_s_page_rules_the_play_again_or_leaves_it(taps, said, rules, pile, counting):
    clerk, teaching = teach(taps, said)
    teaching.take_rules(read_typed_rules(rules))
    table = clerk.at.table
    assert (table.rules, table.pile, table.counting) == (read_typed_rules(rules), read_cards(pile), counting)


@pytest.mark.parametrize(
    ("lessons", "pile", "laid_by", "clockwise"),
    [
        (["reverse=7"], "4 7 8", 0, False),
        (["skip=7"], "4 7 8", 3, True),
        (["skip=7", "classic"], "4 7 8", 2, True),
        (["skip=7", "burn=7+10"], "8", 1, True),
        (['twist="cards=7 pile=chosen"'], "4 7 8", 2, True),
    ],
)
def test_a_rule_that_is_set_a_card_late_reaches_back_unless_that_takes_a_guess(
    lessons, pile, laid_by, clockwise
):
    names = [*NAMES, "Liv"]
    clerk = tap(at_table(names=names), "4 7 8")
    for rules in lessons:
        Teaching(ENGLISH, clerk, names).take_rules(read_typed_rules(rules))
    table, last = clerk.at.table, clerk.game.frames[-1].entries[-1]
    assert (table.pile, last.seat, table.clockwise, table.counting) == (
        read_cards(pile),
        laid_by,
        clockwise,
        True,
    )


def random_complaints(seeds):
    """Teachings after random taps, slips among them, each with what the table said."""
    for seed in seeds:
        rng = Random(seed)
        rules = rng.choice(["classic", "specials", "norwegian", "specials, sequences=3, snap=yes"])
        clerk = at_table(rules)
        for _ in range(rng.randint(1, 9)):
            repairs = [one for one in chips(clerk) if one[0] == "x" or one in ("allow", "plus_one")]
            taps = [
                *"335578K",
                "10",
                "pickup",
                *(f"{name} {rank}" for name in NAMES for rank in "58"),
                *repairs,
            ]
            tap(clerk, rng.choice(taps))
        if "our_rule" in chips(clerk):
            teaching, said = Teaching(ENGLISH, clerk, list(NAMES)), ""
            while teaching.question:
                said = rng.choice(list(answers(teaching)))
                teaching.go(answers(teaching)[said].then)
            yield seed, clerk, teaching, said


def test_every_offer_can_be_agreed_reads_like_no_other_and_changes_something():
    kinds = Counter()
    for seed, clerk, teaching, _ in random_complaints(range(150)):
        said = [offer.words for offer in teaching.offers]
        assert len(set(said)) == len(said) and "Nothing changes." not in said, (seed, said)
        for offer in teaching.offers:
            before, after = teaching.rules, amended(teaching.rules, offer.changes)
            kinds.update(one.kind for one in {*effects_of(after).all} - {*effects_of(before).all})
            teaching.take(offer)
            assert clerk.at.table.rules == after, seed
            break
    assert len(kinds) > len(KINDS) / 2


def test_teaching_keeps_every_card_that_was_laid_and_counts_only_what_adds_up():
    taught = 0
    for seed, clerk, teaching, said in random_complaints(range(200, 400)):
        frame, refused = clerk.game.frames[-1], clerk.pending.refused or clerk.pending.find(CatchingUp)
        if said == "not-allowed" or refused or not teaching.offers:
            continue
        before, last = frame.ruled[0].before, frame.ruled[-1]
        # What came onto the pile with the last tap, or what the tap said lay there.
        told = len(last.before.pile) + len(last.entry.cards) if isinstance(last.entry, Laid) else 0
        added = told - len(before.pile)
        earlier = sum(
            len(one.cards) for step in clerk.game.frames[:-1] for one in step.entries if isinstance(one, Laid)
        )
        teaching.take(teaching.offers[0])
        laid = sum(
            len(one.cards) for step in clerk.game.frames for one in step.entries if isinstance(one, Laid)
        )
        assert laid >= earlier + max(added, bool(told)), (seed, log(clerk))
        table = clerk.at.table
        if table.counting:
            held = sum(sum(one.counts) for one in table.holdings)
            assert held + table.draw + len(table.pile) + len(table.burned) == 52, seed
        taught += 1
    assert taught > 50


def test_tables_that_teach_the_app_are_soon_not_contradicted():
    tables = [
        Teachers([f'{options}, twist="{twist}"', "low=5"], 4, Random(seed))
        for seed, (twist, options, *_) in enumerate(WRITTEN)
    ]
    for table in tables * 2:
        table.play_round()
    first, second = (mean(table.evening.wrong[round] for table in tables) for round in (0, 1))
    assert first > 1 > second
    assert sum(table.evening.wrong_only_once for table in tables) >= 0.9 * len(tables)
