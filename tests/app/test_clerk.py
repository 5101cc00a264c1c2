"""Taps at the table, and the entries that they make."""

from random import Random

import pytest

from companion.app.session.commands import Enter, ScoreRound
from companion.app.session.game import Game, Refused
from companion.app.session.permissions import Access, Actor
from companion.app.table.chips import offers
from companion.app.table.clerk import Clerk
from companion.app.table.pending import Pending
from companion.referee import read_cards
from tests.support.evening import HOST, NAMES, deal, entries, new_game, stamps
from tests.support.random_rules import random_rules
from tests.support.tapping import at_table, chips, log, model, tap

JON = Actor("jons-phone", Access(guest_of="evening"), "jon")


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
    "a snap, and its count":     ("snap=yes", "", "Q x2 Kai Q x2", "Ida: Q Q | Kai: Q Q", "Kai"),
    "one card, and no snap":     ("snap=yes", "", "Q x2 Kai Q x2 x2", "Ida: Q Q | Kai: anyway Q", "Ida"),
    "no snap after all":         ("snap=yes", "", "Q Kai Q x2", "Ida: Q | Kai: anyway Q Q", "Ida"),
    "another starter":           ("classic", "", "Kai 4 started", "turn: Kai; Kai: 4", "Ida"),
    "another starter's pair":    ("classic", "", "Kai 4 x2 started", "turn: Kai; Kai: 4 4", "Ida"),
    "another starter, said":     ("classic", "", "Kai starts 4", "turn: Kai | Kai: 4", "Ida"),
    "a missed opening":          ("classic", "", "Jon 4 missed", "Jon: anyway 4", "Kai"),
    "an opening, not answered":  ("classic", "", "Jon 4 5", "Jon: anyway 4 | Kai: 5", "Ida"),
    "one missed turn":                  ("classic", "", "K Kai 4 x2", "Ida: K | Kai: anyway 4 4", "Ida"),
    "catch up":                  ("classic", "", "K catch_up 4 Kai", "Ida: K | counts: off; pile: 4; turn: Kai", "Kai"),
    "catch up, several alike":   ("classic", "", "K catch_up 4 x3 Ida", "Ida: K | counts: off; pile: 4 4 4; turn: Ida", "Ida"),
    "catch up, empty":           ("classic", "", "K catch_up pickup Jon", "Ida: K | counts: off; pile:; turn: Jon", "Jon"),
    "catch up, on a burn card":  ("classic", "", "K catch_up 10 Jon", "Ida: K | counts: off; pile:; turn: Jon", "Jon"),
    "catch up, on a four":       ("classic", "", "K catch_up 6 x4 Jon", "Ida: K | counts: off; pile:; turn: Jon", "Jon"),
    "catch up, rank corrected":  ("classic", "", "K catch_up 4 5 Kai", "Ida: K | counts: off; pile: 5; turn: Kai", "Kai"),
    "catch up, see-through":     ("specials", "", "K catch_up 3 x2 Q Kai", "Ida: K | counts: off; pile: Q 3 3; turn: Kai", "Kai"),
    "catch up, seat first":      ("classic", "", "K catch_up Kai 4", "Ida: K | counts: off; pile: 4; turn: Kai", "Kai"),
    "catch up, a wild joker":    ("jokers=wild", "", "K catch_up joker 4 Kai", "Ida: K | counts: off; pile: joker=4; turn: Kai", "Kai"),
    "catch up, turned round":    ("reverse=9", "", "K catch_up 4 direction Kai 5", "Ida: K | counts: off; direction: anticlockwise; pile: 4; turn: Kai | Kai: 5", "Jon"),
    "catch up from a refusal":   ("classic", "", "K 4 catch_up 4 Kai", "Ida: K | counts: off; pile: 4; turn: Kai", "Kai"),
    "catch up, not out at all":  ("classic", LAST_TWO, "5 x2 catch_up 9 Ida confirmed", "Ida: 5 5 | counts: off; Ida: in; pile: 9; turn: Ida", "Ida"),
    "catch up, undone whole":    ("classic", "", "K catch_up 4 x2 Kai undo", "Ida: K", "Jon"),
    "catch up, cancelled":       ("classic", "", "K catch_up 4 cancel A", "Ida: K | Jon: A", "Kai"),
    "catch up by keyboard":      ("classic", "", "K catch_up 4 next_seat their_turn", "Ida: K | counts: off; pile: 4; turn: Kai", "Kai"),
    "no joker in these rules":   ("classic", "", "K catch_up joker 4 Kai joker", "Ida: K | counts: off; pile: 4; turn: Kai", "Kai"),
    "undo drops a question":     ("jokers=wild", "", "K joker undo A", "Ida: K | Jon: A", "Kai"),
    "an uncounted blind card":   ("classic", "counts: off", "K 4 blind", "Ida: K | Jon: ?", "Kai"),
    "choosing who is next":      ("choose=9", "", "9 Kai J", "Ida: 9 | turn: Kai | Kai: J", "Ida"),
    "no card before the choice": ("choose=9", "", "9 J pickup Jon", "Ida: 9 | turn: Jon", "Jon"),
    "undo of a card too early":  ("choose=9", "", "9 J undo Kai", "Ida: 9 | turn: Kai", "Kai"),
    "choosing by keyboard":      ("choose=9", "", "9 next_seat next_seat their_turn", "Ida: 9 | turn: Kai", "Kai"),
    "a turned card":             ("first_card=turned", "", "8 9", "pile: 8 | Ida: 9", "Jon"),
    "a turned burn card":        ("first_card=turned", "", "10 10 4", "pile: 10 10 4", "Ida"),
    "out on it all the same":    ("no_finish=A", "counts: off", "5 A out out_anyway", "Ida: 5 | Jon: A | Jon: out", "Kai"),
    "not out on that card":      ("no_finish=A", "counts: off", "5 A out not_out", "Ida: 5 | Jon: A | Jon: anyway pickup", "Kai"),
    "missed, then a chance ":    ("norwegian", "", "5 Kai chance 9", "Ida: 5 | counts: off; turn: Kai; Kai: chance 9", "Ida"),
    "missed, didn't fit  ":      ("norwegian", "", "10 Jon chance pickup", "Ida: 10 | counts: off; Jon: anyway pickup", "Kai"),
    "take it back":              ("classic", "", "K Kai A take_back", "Ida: K", "Jon"),
    "their turn":                ("classic", "", "K Kai their_turn 6", "Ida: K | counts: off; pile: 6; turn: Kai", "Kai"),
    "their turn, the same pile": ("classic", "", "Q K Jon their_turn same_pile", "Ida: Q | Jon: K | counts: off; pile: Q K; turn: Jon", "Jon"),
    "picked up":                 ("classic", "", "K Kai picked_up", "Ida: K | counts: off; Kai: anyway pickup", "Ida"),
    "out":                       ("classic", "", "K Jon out", "Ida: K | Jon: out", "Kai"),
    "out beside the last play":  ("classic", "counts: off", "10 out", "Ida: 10 | Ida: out", "Jon"),
    "still in, later":           ("classic", LAST_CARD, "9 J Ida still_in", "Ida: 9 | Jon: J | Ida: in", "Kai"),
    "still in keeps the lead":   ("classic", LAST_CARD, "10 still_in", "counts: off; Ida: 10", "Ida"),
    "not out after a burn":      ("classic", "counts: off", "10 out Ida still_in", "Ida: 10 | Ida: out | Ida: in; turn: Ida", "Ida"),
    "not over after a burn":     ("classic", "counts: off; Kai: out", "10 out not_over", "Ida: 10 | Ida: out | Ida: in; turn: Ida", "Ida"),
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
    assert (log(clerk), NAMES[clerk.at.table.next]) == (steps, turn)


def test_a_key_that_does_not_fit_answers_with_the_reason_and_offers_to_allow_it():
    clerk = tap(at_table(), "9 5")
    assert (clerk.news.ruled.ruling.reason, log(clerk)) == ("too_low", "Ida: 9")
    assert "allow" in chips(clerk)
    assert "allow" not in chips(tap(clerk, "J"))


def test_the_seat_of_the_player_who_is_up_excuses_no_card():
    clerk = tap(at_table(), "K Jon 4")
    assert (clerk.news.ruled.ruling.reason, log(clerk), clerk.at.table.counting) == (
        "too_low",
        "Ida: K",
        True,
    )


@pytest.mark.parametrize(
    ("rules", "keys", "counting"),
    [
        ("classic", "Jon 4", False),
        ("classic", "Jon 4 missed", False),
        ("classic", "Jon 4 started", True),
        ("norwegian", "Jon chance 4", False),
        ("norwegian", "Jon chance 4 started", True),
        ("classic", "Jon pickup", False),
        ("classic", "Jon their_turn 4", False),
        ("choose=9", "9 Kai", True),
        ("first_card=turned", "4", True),
    ],
)
def test_the_counts_hold_only_where_no_turn_can_have_been_missed(rules, keys, counting):
    assert tap(at_table(rules), keys).at.table.counting == counting


@pytest.mark.parametrize(
    ("keys", "stored"),
    [
        ("4 5 6 pickup", {"ida": 3}),
        ("4 catch_up 9 Jon J pickup", {}),
        ("4 Kai 9 pickup", {}),
        ("4 5 Ida picked_up", {}),
        ("4 5 pickup 6 catch_up 9 Jon J K pickup", {"kai": 2}),
        ("4 catch_up pickup Jon 5 6 pickup", {"ida": 2}),
    ],
)
def test_a_pile_whose_size_is_in_doubt_is_no_biggest_pick_up(keys, stored):
    game = tap(at_table(), keys).game
    game.submit(HOST, ScoreRound("ida"))
    assert game.session.done[-1].biggest_pickups == stored


def test_pick_up_straight_after_a_failed_card_says_so_and_enters_nothing():
    clerk = at_table(position=BLIND)
    assert model(clerk).keypad.corner.words == ("Didn’t fit",)
    tap(clerk, "4 pickup")
    assert (model(clerk).banner.line.text, log(clerk), chips(clerk)) == ("Already picked up.", "Ida: 4", {})


@pytest.mark.parametrize(
    "repair",
    ["Kai 4", "Kai their_turn 6", "catch_up K Jon", "Kai picked_up", "Kai pickup", "Kai out", "4 allow"],
)
def test_a_repair_stops_counting_and_its_undo_brings_the_counts_back(repair):
    clerk = tap(at_table(), "K")
    before = clerk.at.table
    assert not tap(clerk, repair).at.table.counting
    assert tap(clerk, "undo").at.table == before


def test_the_chips_do_not_give_away_a_remembered_hand():
    known = tap(at_table(position="draw: 0; Ida: holds 0 0 2; pile: K"), "4 3")
    assert chips(tap(known, "3 4")).keys() == chips(tap(at_table(), "3 3 4")).keys()


def test_no_point_is_given_unasked():
    clerk = tap(at_table(position=LAST_TWO), "5 x2")
    assert (clerk.at.table.loser, clerk.game.standings.rounds) == (1, ())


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
    assert (log(host), host.at.table.pile) == ("Ida: 5 | Jon: 6 6 | Kai: 6 | Jon: 6", read_cards(""))


def test_a_guest_who_taps_a_pair_as_two_cards_can_join_them():
    host = tap(at_table(), "5")
    tap(Clerk(host.game, lambda: JON), "7 7 both")
    assert log(host) == "Ida: 5 | Jon: 7 7"


def test_no_run_of_taps_breaks_the_clerk_or_stores_what_does_not_load_the_same():
    for seed in range(40):
        rng = Random(seed)
        game = new_game(random_rules(rng)[0])
        deal(game)
        game.submit(HOST, Enter(entries(game, rng.choice(["pile:", BLIND, FACE_UP, LAST_CARD, LAST_TWO]))))
        clerk, guest = Clerk(game, lambda: HOST), Clerk(game, lambda: JON)
        for _ in range(60):
            keys = [
                *"22557789A",
                "10",
                "pickup",
                "pickup",
                "chance",
                "joker",
                "catch_up",
                "next_seat",
                *NAMES,
                *[*chips(clerk)] * 3,
            ]
            keys += ["undo"] * (len(game.frames) > 2) + ["not_over"] * 9 * clerk.at.table.over
            tap(clerk, rng.choice(keys))
            assert model(clerk).banner.line.text
            offered = offers(guest.pending, guest.at).values()
            assert all(isinstance(command, Pending) or guest.at.may(command) for command in offered)
        assert Game(game.session, stamps(), print).frames == game.frames, seed
