"""Taps at the table, and the entries that they make."""

from random import Random

import pytest

from benchmarks.clerk_taps import MOST_TAPS, ONE_IN_TWENTY, simulate
from companion.app.access import Access
from companion.app.clerk import Clerk
from companion.app.commands import Actor, Enter
from companion.app.game import Game, Refused
from companion.referee import read_cards, read_rules
from companion.referee.cards import read_rank
from companion.referee.notation import write_entry
from tests.evening import HOST, NAMES, deal, entries, new_game, stamps
from tests.real_table import random_rules

JON = Actor("jons-phone", Access(guest_of="evening"), "jon")


def at_table(rules="classic", position=""):
    game = new_game(read_rules(rules))
    deal(game)
    if position:
        game.submit(HOST, Enter(entries(game, position)))
    clerk = Clerk(game, lambda: HOST)
    clerk.first_frame = len(game.frames)
    return clerk


def tap(clerk, keys):
    """Keys by their labels: a rank, a name, `x2`, or a chip's kind."""
    buttons = {
        "pickup": clerk.tap_pick_up,
        "chance": clerk.tap_chance,
        "joker": clerk.tap_joker,
        "undo": clerk.undo,
        "not_over": clerk.not_over_yet,
    }
    for key in keys.split():
        if key in buttons:
            buttons[key]()
        elif key in NAMES:
            clerk.tap_seat(NAMES.index(key))
        elif rank := read_rank(key):
            clerk.tap_rank(rank)
        else:
            clerk.tap_chip(chips(clerk)[key])
    return clerk


def chips(clerk):
    return {f"x{chip.number}" if chip.kind == "times" else chip.kind: chip for chip in clerk.offers()}


def log(clerk):
    """Steps with `|` between them."""
    frames = clerk.game.frames[clerk.first_frame :]
    return " | ".join("; ".join(write_entry(entry, NAMES) for entry in frame.entries) for frame in frames)


BLIND = "draw: 0; Ida: holds 0 0 2; pile: K"
FACE_UP = "draw: 0; Ida: holds 0 3 3; pile: A"
LAST_CARD = "draw: 0; Ida: holds 0 0 1; pile: 5"
LAST_TWO = "Kai: holds 0 0 0; draw: 0; Ida: holds 2 0 0"
NAMING = "pickup_takes_face_up=yes"

# ruff: noqa: E501
# What it is: rules, position, taps, the steps that they leave, and whose turn it then is.
# fmt: off
TAPS = {
    "one card":                  ("classic", "", "5 9", "Ida: 5 | Jon: 9", "Kai"),
    "a blind card":              ("classic", BLIND, "A", "Ida: A", "Jon"),
    "a set":                     ("classic", "", "5 x3", "Ida: 5 5 5", "Jon"),
    "a set, corrected":          ("classic", "", "5 x3 x2", "Ida: 5 5", "Jon"),
    "a set, back to one card":   ("classic", "", "5 x2 x2", "Ida: 5", "Jon"),
    "a set, undone whole":       ("classic", "", "4 5 x2 undo", "Ida: 4", "Jon"),
    "a set after a burn":        ("classic", "", "5 10 x2", "Ida: 5 | Jon: 10 10", "Jon"),
    "a set that makes a four":   ("classic", "", "5 x2 5 x2", "Ida: 5 5 | Jon: 5 5", "Jon"),
    "a set is ruled afresh":     ("specials", "", "8 x2", "Ida: 8 8", "Ida"),
    "a set after the end":       ("classic", LAST_TWO, "5 x2 x2", "Ida: 5", "Jon"),
    "a set after a refusal":     ("classic", "", "5 x4 x3", "Ida: 5 5 5", "Jon"),
    "+1 as a larger set":        ("norwegian", "", "5 plus_one", "Ida: 5 5", "Jon"),
    "+1 as a throw-in":          ("norwegian", "", "5 x3 plus_one", "Ida: 5 5 5; Ida: add 5", "Ida"),
    "+1 as a fifth card":        ("decks=2", "Ida: holds 6 3 3", "5 x4 plus_one", "Ida: 5 5 5 5 5", "Ida"),
    "a pair typed twice":        ("classic", "", "7 7 both", "Ida: 7 7", "Jon"),
    "three typed one by one":    ("classic", "", "7 7 both 7 both", "Ida: 7 7 7", "Jon"),
    "a pair that burned":        ("classic", "pile: 7 7", "7 7 both", "Ida: 7 7", "Ida"),
    "a pair of tens":            ("after_burn=next", "", "10 10 both", "Ida: 10 10", "Jon"),
    "a real match":              ("classic", "", "7 7 8", "Ida: 7 | Jon: 7 | Kai: 8", "Ida"),
    "a run":                     ("sequences=3", "", "5 run 7", "Ida: 5 6 7", "Jon"),
    "a run from a refused top":  ("sequences=3, low=7", "pile: 7", "8 run 6", "Ida: 6 7 8", "Jon"),
    "a run with a joker":        ("sequences=3, jokers=wild", "", "5 run 7 plus_joker 6", "Ida: 5 joker=6 7", "Jon"),
    "a run, cancelled":          ("sequences=3", "", "5 run cancel 7", "Ida: 5 | Jon: 7", "Kai"),
    "a wild joker":              ("jokers=wild", "", "joker 9 J", "Ida: joker=9 | Jon: J", "Kai"),
    "a wild joker by chip":      ("jokers=wild", "", "9 plus_joker", "Ida: 9 joker=9", "Jon"),
    "another joker":             ("jokers=give", "", "9 joker", "Ida: 9 | Jon: joker", "Ida"),
    "a chance card":             ("norwegian", "", "5 chance 9 J", "Ida: 5 | Jon: chance 9 | Kai: J", "Ida"),
    "a chance that didn't fit":  ("norwegian", "", "K chance pickup", "Ida: K | Jon: chance ?", "Kai"),
    "a wild chance card":        ("norwegian, jokers=wild", "", "chance joker 9", "Ida: chance joker=9", "Jon"),
    "a failed blind card":       ("classic", BLIND, "4", "Ida: 4", "Jon"),
    "a blind card, unseen":      ("classic", BLIND, "pickup", "Ida: ?", "Jon"),
    "a pick-up":                 ("classic", "", "K pickup", "Ida: K | Jon: pickup", "Kai"),
    "a pick-up with face-up":    (NAMING, FACE_UP, "pickup 5 x2", "Ida: pickup 5 5", "Jon"),
    "a snap":                    ("snap=yes", "", "Q x2 Kai Q", "Ida: Q Q | Kai: Q Q", "Kai"),
    "no snap after all":         ("snap=yes", "", "Q Kai Q x2", "Ida: Q | Kai: anyway Q Q", "Ida"),
    "another starter":           ("classic", "", "Kai 4", "turn: Kai; Kai: 4", "Ida"),
    "catch up":                  ("classic", "", "K Kai 4 x2", "Ida: K | Kai: anyway 4 4", "Ida"),
    "catch up on a wrong pile":  ("classic", "", "K Jon 4", "Ida: K | Jon: anyway 4", "Kai"),
    "catch up with a chance":    ("norwegian", "", "5 Kai chance 9", "Ida: 5 | counts: off; turn: Kai; Kai: chance 9", "Ida"),
    "catch up, didn't fit":      ("norwegian", "", "10 Jon chance pickup", "Ida: 10 | counts: off; Jon: anyway pickup", "Kai"),
    "take it back":              ("classic", "", "K Kai A take_back", "Ida: K", "Jon"),
    "their turn":                ("classic", "", "K Kai their_turn", "Ida: K | counts: off; turn: Kai", "Kai"),
    "picked up":                 ("classic", "", "K Kai picked_up", "Ida: K | counts: off; Kai: anyway pickup", "Ida"),
    "out":                       ("classic", "", "K Jon out", "Ida: K | Jon: out", "Kai"),
    "out beside the last play":  ("classic", "counts: off", "10 out", "Ida: 10 | Ida: out", "Jon"),
    "still in, later":           ("classic", LAST_CARD, "9 J Ida still_in", "Ida: 9 | Jon: J | Ida: in", "Kai"),
    "still in keeps the lead":   ("classic", LAST_CARD, "10 still_in", "counts: off; Ida: 10", "Ida"),
    "not over yet":              ("classic", LAST_TWO, "5 x2 not_over", "counts: off; Ida: 5 5", "Jon"),
    "leaves":                    ("classic", "", "K Jon leaves", "Ida: K | Jon: leaves", "Kai"),
    "a seat, tapped again":      ("classic", "", "K Kai Kai A", "Ida: K | Jon: A", "Kai"),
    "allow a misfit":            ("classic", "", "K 4 allow", "Ida: K | Jon: anyway 4", "Kai"),
    "allow a refused set":       ("classic", "", "K 4 x2 allow", "Ida: K | Jon: anyway 4 4", "Kai"),
    "allow a fifth king":        ("four_burns=no", "pile: K K K K", "K allow", "counts: off; Ida: K", "Jon"),
    "allow a pick-up":           ("norwegian", "Ida: 9; Jon: pickup; Kai: 3; Ida: 4", "pickup allow", "counts: off; Jon: pickup", "Kai"),
    "redo":                      ("classic", "", "5 9 undo redo", "Ida: 5 | Jon: 9", "Kai"),
}
# fmt: on


@pytest.mark.parametrize("name", TAPS)
def test_taps_make_these_steps(name):
    rules, position, keys, steps, turn = TAPS[name]
    clerk = tap(at_table(rules, position), keys)
    assert not isinstance(clerk.news, Refused)
    assert (log(clerk), NAMES[clerk.table.next]) == (steps, turn)


def test_a_key_that_does_not_fit_answers_with_the_reason_and_offers_to_allow_it():
    clerk = tap(at_table(), "9 5")
    assert (clerk.news.ruled.ruling.reason, log(clerk)) == ("too_low", "Ida: 9")
    assert "allow" in chips(clerk)
    assert "allow" not in chips(tap(clerk, "J"))


def test_pick_up_straight_after_a_failed_card_says_so_and_enters_nothing():
    clerk = at_table(position=BLIND)
    assert clerk.turning_a_card
    tap(clerk, "4 pickup")
    assert (clerk.already_picked_up, log(clerk), chips(clerk)) == (True, "Ida: 4", {})


@pytest.mark.parametrize(
    "repair", ["Kai 4", "Kai their_turn", "Kai picked_up", "Kai pickup", "Kai out", "4 allow"]
)
def test_a_repair_stops_counting_and_its_undo_brings_the_counts_back(repair):
    clerk = tap(at_table(), "K")
    before = clerk.table
    assert not tap(clerk, repair).table.counting
    assert tap(clerk, "undo").table == before


def test_the_chips_do_not_give_away_a_remembered_hand():
    known = tap(at_table(position="draw: 0; Ida: holds 0 0 2; pile: K"), "4 3")
    assert chips(tap(known, "3 4")).keys() == chips(tap(at_table(), "3 3 4")).keys()


def test_no_point_is_given_unasked():
    clerk = tap(at_table(position=LAST_TWO), "5 x2")
    assert (clerk.table.loser, clerk.game.standings.rounds) == (1, ())


def test_a_guests_taps_are_their_own():
    host = at_table("norwegian, snap=yes")
    guest = Clerk(host.game, lambda: JON)
    assert tap(guest, "Ida 5").news.ruled.ruling.reason == "out_of_turn"
    tap(host, "5")
    guest.forget()
    assert "x2" not in chips(guest)
    tap(guest, "6 6")
    tap(host, "6")
    tap(guest, "6")
    assert (log(host), host.table.pile) == ("Ida: 5 | Jon: 6 6 | Kai: 6 | Jon: 6", read_cards(""))


def test_no_run_of_taps_breaks_the_clerk_or_stores_what_does_not_load_the_same():
    for seed in range(60):
        rng = Random(seed)
        game = new_game(random_rules(rng)[0])
        deal(game)
        game.submit(HOST, Enter(entries(game, rng.choice(["pile:", BLIND, FACE_UP, LAST_CARD, LAST_TWO]))))
        clerk, guest = Clerk(game, lambda: HOST), Clerk(game, lambda: JON)
        for _ in range(80):
            keys = [*"22557789A", "10", "pickup", "pickup", "chance", "joker", *NAMES, *[*chips(clerk)] * 3]
            keys += ["undo"] * (len(game.frames) > 2) + ["not_over"] * 9 * clerk.table.over
            tap(clerk, rng.choice(keys))
            assert all(guest.may(command) for command in guest.offers().values() if command)
        assert Game(game.session, stamps(), print).frames == game.frames, seed


@pytest.mark.parametrize("preset", MOST_TAPS)
def test_a_turn_takes_little_more_than_one_tap(preset):
    tally = simulate(preset, slip_rate=0)
    assert 1 < tally.taps / tally.turns <= MOST_TAPS[preset]
    assert (tally.rounds, tally.false_objections, tally.wrong_losers, tally.repairs) == (100, 0, 0, [])


@pytest.mark.parametrize("preset", MOST_TAPS)
def test_slips_seldom_stop_the_table_and_are_put_right_in_three_taps(preset):
    tally = simulate(preset, ONE_IN_TWENTY)
    assert 0 < tally.false_objections < tally.rounds
    assert (max(tally.repairs), tally.wrong_losers) == (3, 0)
