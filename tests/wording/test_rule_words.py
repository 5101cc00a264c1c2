"""What the app says about the rules, under any rules. The options come from `Rules`."""

import re
from functools import cache
from itertools import accumulate
from typing import get_args

import pytest

from companion.referee import (
    PRESETS,
    Card,
    Out,
    OwnRule,
    Play,
    Rules,
    RulesError,
    judge,
    new_table,
    read_cards,
    read_records,
    read_rules,
)
from companion.referee.cards import JOKER_RANK, RANKS
from companion.referee.fit import facing_pile
from companion.referee.judge import Ruled, rule_on
from companion.referee.rules import OPTIONS, WRITTEN_PRESETS, choices
from companion.referee.rulings import Detail, EventKind, Reason, Refusal
from companion.referee.table import Holding
from companion.referee.text.cards import read_rank
from companion.referee.text.rules_line import value_text
from companion.referee.text.typed_rules import read_typed_rules
from companion.wording.cards import fits_at_a_glance, fitting_ranks
from companion.wording.options import BY_TOPIC, DESCRIPTIONS
from companion.wording.rules.dealing import how_to_deal, how_to_open
from companion.wording.rules.sharing import read_shared, write_shared
from companion.wording.rules.sheet import agreement, clauses, on_the_sheet, rule_sheet, rules_behind
from companion.wording.table.narrator import Narrator
from companion.wording.translator import ENGLISH, LANGUAGES, translator
from tests.support.paths import ROOT
from tests.support.random_rounds import after, nonsense, rounds, rules_for

CLASSIC, SPECIALS = PRESETS["classic"], PRESETS["specials"]
NAMES = ("Anna", "Bo", "Cy")


@cache
def some_rules():
    return [*PRESETS.values(), *(rules_for(seed)[0] for seed in range(30))]


def sheet_text(rules, t=ENGLISH):
    return " ".join(point.text for section in rule_sheet(t, rules) for point in section.points)


def other_rules(rules, option):
    """The rules under each other answer; of many ranks or numbers, a few."""
    values = [value for value in choices(option) if value != getattr(rules, option)]
    for value in values if len(values) < 10 else [*values[:2], values[-1]]:
        try:
            yield rules.changed(**{option: value})
        except RulesError:
            continue


def test_every_option_has_one_description_with_words_for_every_value():
    assert sorted(DESCRIPTIONS) == sorted(OPTIONS)
    for option, one in DESCRIPTIONS.items():
        assert all(one.answer(value).said for value in choices(option))
        assert bool(one.situations) != bool(one.example), option
        assert one not in BY_TOPIC["cards"] or one.takes_ranks or one.follows, f"No card asks about {option}."


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_rules_can_be_asked_shown_told_and_shared(language):
    t = translator(language)
    for rules in some_rules()[:: 1 if language == "en" else 4]:
        assert read_shared(write_shared(t, rules)).rules == rules
        told = sheet_text(rules, t)
        said = [told, how_to_deal(t, rules, 3), how_to_open(t, rules)]
        for option, one in DESCRIPTIONS.items():
            if on_the_sheet(rules, option):
                assert all(clause.text in told for clause in clauses(t, rules, option))
            ranks = one.ranks(rules) if one in BY_TOPIC["cards"] else (0,)
            for rank in ranks if one.matters(rules) else ():
                said += [one.asked(t, rules, rank), *one.shown(t, rules, rank)[:2]]
        assert not [words for words in said if re.search(r"None|  |[{}]| [.,?]|^$", words)]


def test_every_example_changes_with_the_answer():
    for rules in some_rules()[:12]:
        for option, one in DESCRIPTIONS.items():
            if (
                one.takes_ranks
                or not one.matters(rules)
                or (rules not in PRESETS.values() and not one.only_if_it_decides)
            ):
                continue
            rank = next(iter(one.ranks(rules)), 0)
            shown = [one.shown(ENGLISH, other, rank) for other in (rules, *other_rules(rules, option))]
            assert len({(each.laid, each.answer) for each in shown}) > (len(shown) > 1), (option, rules)


@pytest.mark.parametrize("option", [option for option, one in DESCRIPTIONS.items() if not one.takes_ranks])
def test_no_two_answers_to_an_option_give_the_same_example(option):
    """An answer that has no effect would show the example of another."""
    one, shown = DESCRIPTIONS[option], {}
    for value in choices(option):
        # Every card goes on a 3, so it would not show whether one must be beaten.
        rules = SPECIALS.changed(**{"invisible": 5, "scoring": "wins", option: value})
        # "Auto" is one of the numbers.
        if value is not None or option not in ("decks", "draw_to"):
            example = one.shown(ENGLISH, rules, next(iter(one.ranks(rules)), 0), players=2)
            assert shown.setdefault((example.caption, example.laid, example.answer), value) == value


@pytest.mark.parametrize(
    ("change", "answer"),
    [
        ("reset=5", "Allowed. Bo’s turn: any card."),
        ("burn=5", "Burned by a 5! Ann plays again."),
        ("low=5", "Allowed. Bo’s turn: 5 or lower, or a 10."),
        ("invisible=5", "Allowed. Bo’s turn: king or higher, a 2, a 5 or a 10."),
        ("skip=5", "Bo is skipped. Cy’s turn."),
        ("reverse=5", "The direction changes. Cy’s turn."),
        ("again=5", "Ann plays again."),
        ("choose=5", "Ann says who is next."),
        ("anytime=5", "Allowed. Bo’s turn: 5 or higher, a 2 or a 10."),
        ("no_finish=5", "Nobody may go out on a 5. Ann takes 1 card. Bo’s turn."),
    ],
)
def test_a_power_is_shown_at_work(change, answer):
    assert DESCRIPTIONS[change.partition("=")[0]].shown(ENGLISH, read_rules(change), 5).answer == answer


@pytest.mark.parametrize(
    "change",
    [
        "sequences=3",
        "sequences=4",
        "chance=yes",
        "throw_in=yes",
        "snap=yes",
        "hand_with_face_up=yes",
        "jokers=wild",
    ],
)
def test_an_example_shows_the_move_that_a_rule_allows(change):
    one = DESCRIPTIONS[change.partition("=")[0]]
    assert one.shown(ENGLISH, read_rules(change)).allowed is True
    assert one.shown(ENGLISH, CLASSIC).allowed is False


def test_an_option_that_is_not_asked_changes_no_ruling():
    tried = set()
    for seed, real, table in rounds(range(30)):
        entries = [made.entry for made in real.moves(80)]
        tables = list(accumulate(entries, after, initial=table))
        for option in (option for option in OPTIONS if not DESCRIPTIONS[option].matters(real.rules)):
            tried.add(option)
            for other in other_rules(real.rules, option):
                under_other = accumulate(entries, after, initial=table._replace(rules=other))
                # How many cards lay alike is noted for twists, and there are none.
                seen = [
                    [one._replace(rules=None, plays=()) for one in some] for some in (under_other, tables)
                ]
                assert seen[0] == seen[1], (seed, option)
    assert tried >= {"burn_restricted", "burn_on_low", "low_equal", "four_across_turns", "four_sees_through"}


# For each code: the rules, the first player's cards if the draw pile is gone, and entries that end in it.
_REACHED_BY = {
    "round_over": ("classic", None, "A: out; B: out; C: 5"),
    "out_of_turn": ("classic", None, "A: 5; A: 5"),
    "not_allowed": ("classic", None, "A: joker"),
    "not_a_set": ("classic", None, "A: 5 7"),
    "too_many": ("classic", None, "A: 5 5 5 5"),
    "too_low": ("classic", None, "A: 5; B: 4"),
    "too_high": ("low=7", None, "A: 7; B: 9"),
    "twist": ('twist="cards=7 fits=no"', None, "A: 7"),
    "not_held": ("classic", None, "pile: 5 5 5 5; A: 5"),
    "must_play": ("pickup=forced", Holding(remembered=(9,)), "C: 4; A: pickup"),
    "no_finish": ("no_finish=5", Holding(1, 0, 0), "A: 5"),
    "no_jokers": ("classic", None, "A: joker"),
    "joker_needs_rank": ("jokers=wild", None, "A: joker"),
    "joker_not_wild": ("jokers=high", None, "A: joker=9"),
    "no_chance": ("classic", None, "A: chance 5"),
    "no_draw_pile": ("chance=yes", Holding(), "A: chance 5"),
    "no_throw_in": ("classic", None, "A: 5; A: add 5"),
    "nothing_to_add_to": ("throw_in=yes", None, "A: add 5"),
    "empty_pile": ("classic", None, "A: pickup"),
    "not_blind": ("classic", None, "A: ?"),
    "name_face_up": ("pickup_takes_face_up=yes", Holding(hand=0), "C: 4; A: pickup"),
    "no_face_up_pickup": ("classic", None, "C: 4; A: pickup 5"),
    "not_counting": ("classic", None, "counts: off; draw: 3"),
    "none_left": ("classic", None, "pile: 5 5 5 5; A: 5"),
    "hand_known": ("classic", Holding(hand=1, remembered=(9,)), "A: 5"),
    "turn_a_card": ("first_card=turned", None, "A: 5"),
    "one_face_up": ("face_up_sets=no", Holding(hand=0), "A: 5 5"),
    "no_such_call": ("classic", None, "A: 5 called red"),
    "no_such_taker": ("classic", None, "A: 5 to A"),
    "not_agreeable": ("classic", None, "agreed: hand=4"),
    "burn": ("classic", None, "A: 10"),
    "took_pile": ("classic", None, "A: 5; B: pickup"),
    "skipped": ("skip=8", None, "A: 8"),
    "reversed": ("reverse=8", None, "A: 8"),
    "again": ("again=8", None, "A: 8"),
    "choose": ("choose=8", None, "A: 8"),
    "three_on_top": ("classic", None, "A: 5 5 5"),
    "draw_empty": ("classic", None, "draw: 1; A: 5"),
    "face_up": ("classic", Holding(hand=1), "A: 5"),
    "face_down": ("classic", Holding(0, 1, 3), "A: 5"),
    "out": ("classic", Holding(1, 0, 0), "A: 5"),
}


def assert_worded(ruled, language):
    narrator = Narrator(translator(language), "ABCDEFGHIJK")
    report = narrator.report(ruled)
    assert report and not re.search(r"None|[{}]", report + narrator.hint(ruled.ruling.table))


@pytest.mark.parametrize("code", [*get_args(Reason), *get_args(Detail), *get_args(EventKind), "no_finish"])
def test_every_refusal_and_event_can_be_put_into_words(code):
    line, holding, entries = _REACHED_BY[code]
    (record,) = read_records(["players: A, B, C", f"rules: {line}", *entries.split(";")])
    table = record.table.with_holding(0, holding)._replace(draw=0) if holding else record.table
    ruled = rule_on(table, record.entries)[-1]
    ruling = ruled.ruling
    assert code in (
        ruling.reason,
        ruling.refusal and ruling.refusal.detail,
        *(one.kind for one in ruling.events),
    )
    for language in LANGUAGES:
        assert_worded(ruled, language)


def test_any_entry_in_any_position_can_be_put_into_words():
    played = [(record.table, record.entries) for record in nonsense()[:90]]
    played += [(table, [made.entry for made in real.moves(120)]) for _, real, table in rounds(range(20))]
    for table, entries in played:
        for ruled in rule_on(table, entries):
            assert_worded(ruled, "en")


def test_every_refusal_has_its_rule():
    of_reason = {"none_left": "not_held", "hand_known": "not_held", "one_face_up": "too_many"}
    refusals = [Refusal(reason) for reason in get_args(Reason) if reason != "not_allowed"]
    refusals += [Refusal(of_reason.get(detail, "not_allowed"), detail) for detail in get_args(Detail)]
    for refusal in refusals:
        assert rules_behind(ENGLISH, SPECIALS, refusal), refusal
    first = {
        ("specials", Refusal("too_high")): "A 7 must be followed by a 7 or lower.",
        ("from_above=9", Refusal("too_high")): "A 9 goes on higher cards instead of lower ones.",
        ("classic", Refusal("not_allowed", "no_chance")): "There is no chance card.",
    }
    assert {(line, why): rules_behind(ENGLISH, read_rules(line), why)[0].text for line, why in first} == first


def ranks_named(hint, rules):
    """The ranks that a hint allows, read as a player would."""

    def ranks(words):
        return {JOKER_RANK if word == "joker" else read_rank(word) for word in re.findall(r"\w+", words)} - {
            None
        }

    hint = re.sub(r"\ban? ", "", hint)
    every = {*RANKS, *([JOKER_RANK] if rules.jokers else [])}
    if hint.startswith("any card"):
        return every - ranks(hint)
    found = re.match(r"(\w+) or (higher|lower)(?: \(not (.*?)\))?(.*)", hint)
    if not found:
        return ranks(hint)
    start = read_rank(found[1])
    span = {rank for rank in RANKS if (rank >= start if found[2] == "higher" else rank <= start)}
    return span - ranks(found[3] or "") | ranks(found[4])


def test_the_hint_names_the_cards_that_the_referee_takes():
    for seed, real, table in rounds(range(40)):
        rules = table.rules
        for made in real.moves(20):
            table = after(table, made.entry)
            pile, free = table.pile, table._replace(counting=False, turn=0, out=(), left=frozenset())
            cards = {rank: [Card(rank)] for rank in RANKS}
            cards[JOKER_RANK] = [Card(JOKER_RANK), *(Card(rank, True) for rank in RANKS)]
            taken = {
                rank for rank in cards if any(not judge(free, Play(0, (one,))).refusal for one in cards[rank])
            }
            assert set(fitting_ranks(facing_pile(rules, pile))) == taken, (seed, pile)
            hint = fits_at_a_glance(ENGLISH, facing_pile(rules, pile))
            assert ranks_named(hint, rules) == taken, (seed, pile, hint)


@pytest.mark.parametrize(
    ("line", "pile", "hint"),
    [
        ("classic", "9", "9 or higher, a 2 or a 10"),
        ("specials", "7", "7 or lower, or a 10"),
        ("specials", "K", "king or higher, a 2, a 3 or a 10"),
        ("specials", "5", "5 or higher, a 2, a 3 or a 10"),
        ("specials, anytime=7, jokers=wild", "A", "an ace, a 2, a 3, a 7, a 10 or a joker"),
        ("from_above=Q", "8", "8 or higher (not Q), a 2 or a 10"),
        ('twist="cards=2+4+5+6+7+8+9+J+Q+K+A on=3 fits=no"', "3", "only a 3 or a 10"),
        ('twist="cards=4+5+6+7+8+9+J+Q on=3 fits=no"', "3", "only 2, 3, 10, K or A"),
        ('twist="cards=J on=empty fits=no"', "", "2 or higher (not J)"),
        ("equal_fits=no", "8", "9 or higher, a 2 or a 10"),
        ("reset=off, burn=off, equal_fits=no", "A", "no card"),
    ],
)
def test_the_hint_is_short(line, pile, hint):
    assert fits_at_a_glance(ENGLISH, facing_pile(read_typed_rules(line), read_cards(pile))) == hint


@pytest.mark.parametrize(
    ("players", "cards", "news"),
    [
        (2, "8", "Bo is skipped."),
        (2, "8 8", "The skips go all the way round."),
        (2, "8 8 8", "The skips go all the way round."),
        (3, "8 8", "Bo and Cy are skipped."),
        (3, "8 8 8", "The skips go all the way round."),
    ],
)
def test_the_player_who_is_up_is_not_called_skipped(players, cards, news):
    [ruled] = rule_on(new_table(SPECIALS, players), [Play(0, read_cards(cards))])
    assert Narrator(ENGLISH, NAMES).news(ruled)[0] == news


def test_the_first_player_out_gets_a_moment():
    table = new_table(CLASSIC, 4)._replace(draw=0)
    table = table._replace(holdings=(table.holdings[0]._replace(hand=1, face_up=0, face_down=0),) * 4)
    narrator = Narrator(ENGLISH, (*NAMES, "Dee"))
    counted = rule_on(table, [Play(0, (Card(5),)), Play(1, (Card(6),))])
    assert [narrator.news(one) for one in counted] == [
        ["Anna is out first and wins the round!"],
        ["Bo is out!"],
    ]
    said = rule_on(table, [Out(0), Out(1)])
    assert [narrator.news(one) for one in said] == [["Anna is out first and wins the round!"], []]


def test_the_card_that_burned_is_named():
    [ruled] = rule_on(new_table(read_rules("burn=5+10, sequences=3"), 2), [Play(0, read_cards("6 4 5"))])
    assert Narrator(ENGLISH, NAMES).news(ruled) == ["Burned by a 5! Anna plays again."]


def test_the_sheet_is_silent_on_what_is_off():
    bare = sheet_text(read_rules("reset=off, burn=off, four_burns=no, table_cards=0, pickup=forced")).lower()
    for word in (
        "burn",
        "invisible",
        "skip",
        "chance",
        "throw",
        "a run",
        "four of",
        "a joker",
        "direction",
        "blind",
        "face",
    ):
        assert word not in bare


def test_own_rules_head_the_sheet_as_they_were_written():
    own = (OwnRule("{card} <b>100%</b> %s"), OwnRule("Bow to the queen", 12))
    first = rule_sheet(ENGLISH, Rules(own=own))[0]
    assert [(point.text, point.cards) for point in first.points] == [
        ("These overrule anything below. The referee does not check these.", ()),
        ("{card} <b>100%</b> %s", ()),
        ("Bow to the queen", (Card(12),)),
    ]


def test_only_differences_from_the_preset_are_marked():
    told = agreement(ENGLISH, read_rules("norwegian, chance=no, low=7, burn=10+A"), PRESETS["norwegian"])
    assert [one.text for one in told if one.changed] == [
        "A 7 must be followed by a 7 or lower.",
        "An ace goes on anything and burns the pile.",
        "There is no chance card.",
    ]


@pytest.mark.parametrize(
    ("line", "players", "said"),
    [
        (
            "hand=1, table_cards=4",
            6,
            "2 decks, no jokers. Four face down, four face up and one in hand. Swap",
        ),
        (
            "hand=7, table_cards=0, jokers=wild",
            2,
            "1 deck, with jokers. Seven in hand, and none on the table.",
        ),
        ("first_card=turned", 2, "as you like. Then turn up the top card of the draw pile."),
    ],
)
def test_the_deal_is_told(line, players, said):
    rules = read_rules(line)
    assert said in how_to_deal(ENGLISH, rules, players)
    assert ("lay it first" in how_to_open(ENGLISH, rules)) == (rules.first_card == "played")


def test_the_manual_lists_every_option_with_its_presets():
    manual = (ROOT / "docs/reference/referee.md").read_text(encoding="utf-8")
    for option in OPTIONS:
        row = next((line for line in manual.splitlines() if line.startswith(f"| `{option}` |")), None)
        assert row, f"docs/reference/referee.md has no row for {option}."
        cells = [cell.strip() for cell in row.split("|")[3:6]]
        assert [cell or cells[0] for cell in cells] == [
            value_text(option, getattr(rules, option)) for rules in map(PRESETS.get, WRITTEN_PRESETS)
        ]


@pytest.mark.parametrize(("pile", "hint"), [("K", "king or higher"), ("A", "an ace, or a special card")])
def test_beside_lit_keys_the_special_cards_are_not_listed(pile, hint):
    faced = facing_pile(read_typed_rules("specials, anytime=7, jokers=wild"), read_cards(pile))
    assert fits_at_a_glance(ENGLISH, faced, beside_keys=True) == hint


def test_a_burn_names_whoever_plays_next():
    table, play = new_table(read_typed_rules("after_burn=next"), 3), Play(0, (Card(10),))
    news = Narrator(ENGLISH, NAMES).news(Ruled(table, play, judge(table, play)))
    assert news == [f"Burned by a 10! {NAMES[1]} plays next."]
