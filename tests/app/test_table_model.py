"""What the table says, read from its model."""

import pytest

from companion.app.session.permissions import Access, Actor
from companion.app.table.build import replay_model
from companion.app.table.clerk import Clerk
from companion.referee import OwnRule, Rules, read_cards
from companion.scores.register import Register
from companion.wording.session.steps import short_names
from companion.wording.translator import ENGLISH
from tests.support.evening import lose, new_game
from tests.support.tapping import at_table, model, shown_cards, tap

NOTICE = "Counting stops for this round: tell the app when someone is out."


def line(clerk):
    return model(clerk).banner.line.text


def chip_words(clerk):
    return [chip.words[0] for chip in model(clerk).chips]


def bottom(clerk):
    return {key.id: key for key in model(clerk).bottom}


def test_catching_up_asks_for_the_top_card_and_then_the_seat():
    clerk = tap(at_table(), "K catch_up")
    shown = model(clerk)
    assert (shown.banner.name, shown.keypad.corner.words) == (("Top card?",), ("Empty",))
    assert all(key.lit for key in shown.keypad.ranks) and not shown.keypad.repeats
    shown = model(tap(clerk, "4 x2"))
    assert (shown.banner.name, shown_cards(shown)) == (("Whose turn?",), read_cards("4 4"))
    shown = model(tap(clerk, "Kai"))
    assert shown.banner.line.text == f"Caught up: 4 4 on top. {NOTICE}"
    assert (shown.banner.name[0], shown.keypad.corner.words) == ("Kai", ("Pick up",))
    assert bottom(clerk)["undo"].words[0] == "Undo the catch-up"
    assert line(tap(clerk, "pickup")) == "Kai takes the pile."
    assert line(tap(clerk, "5 pickup")) == "Jon takes 1 card."


@pytest.mark.parametrize("keys", ["", "K", "K 4", "K 4 chance", "K Kai", "chance", "Jon out Kai out"])
def test_catch_up_is_always_there_and_is_lit_by_a_refusal(keys):
    key = bottom(tap(at_table("norwegian"), keys))["catch-up"]
    assert (key.press, key.strong) == ("catch_up", keys == "K 4")


@pytest.mark.parametrize("repair", ["Kai 4", "4 allow", "Kai out", "Kai picked_up", "catch_up 4 Jon"])
def test_the_end_of_counting_is_told_once(repair):
    clerk = tap(at_table(), f"K {repair}")
    assert NOTICE in line(clerk)
    assert NOTICE not in line(tap(clerk, "A"))
    assert NOTICE not in line(tap(clerk, "catch_up 5 Ida"))


def test_a_first_play_out_of_turn_asks_whether_that_player_started():
    clerk = tap(at_table(), "Jon 4")
    assert line(clerk).startswith("Did Jon start?")
    assert chip_words(clerk)[:2] == ["Yes, Jon started", "No, a turn was missed"]
    assert NOTICE in line(tap(clerk, "missed"))


def test_uncounted_the_chips_ask_who_is_out_and_offer_the_pick_up_for_a_blind_card():
    clerk = tap(at_table(position="counts: off"), "K")
    assert chip_words(clerk)[:4] == ["×2", "×3", "×4", "Is Ida out?"]
    assert chip_words(tap(clerk, "4"))[:3] == ["Blind card? Pick up", "That’s our rule", "Allow anyway"]
    assert "Blind card? Pick up" not in chip_words(tap(at_table(), "K 4"))


@pytest.mark.parametrize("keys", ["5 A out", "5 A 2 Jon out"])
def test_going_out_uncounted_on_a_barred_card_gets_a_reminder(keys):
    clerk = tap(at_table("no_finish=A", "counts: off"), keys)
    assert line(clerk) == "Nobody may go out on an ace. Was that Jon’s last card?"
    assert clerk.at.table.out == () and chip_words(clerk) == ["Yes, so Jon picks up", "Out all the same"]
    assert "Nobody may" not in line(tap(at_table("no_finish=A", "counts: off"), "5 K out"))


def test_the_first_one_out_has_a_moment_and_the_second_does_not():
    clerk = tap(at_table(position="draw: 0; Ida: holds 1 0 0; Jon: holds 1 0 0"), "5")
    assert model(clerk).banner.line == ("Ida is out first and wins the round!", "winner")
    assert model(clerk).seats[0].place == 1
    assert model(tap(clerk, "6")).banner.line.tone == "event"


def test_the_player_who_is_up_is_never_called_skipped():
    shown = model(tap(at_table("specials", names=("Ida", "Jon")), "8 x2"))
    assert shown.banner.name[0] == "Jon" and "skipped" not in shown.banner.line.text


@pytest.mark.parametrize(
    ("rules", "pile", "solid", "clear"),
    [
        ("specials", "5 9 3 3", "5 9", "3 3"),
        ("specials", "3 9", "3 9", ""),
        ("specials", "3", "", "3"),
        ("specials, lone_invisible=rank", "3", "3", ""),
        ("invisible=3+4", "K 3 4 3 4 3", "K", "3 4 3"),
    ],
)
def test_the_card_to_beat_is_set_apart_from_what_is_see_through(rules, pile, solid, clear):
    shown = model(at_table(rules, f"pile: {pile}"))
    assert (shown_cards(shown), shown_cards(shown, clear=True)) == (read_cards(solid), read_cards(clear))
    assert shown.pile.spoken.count("invisible") == len(pile.split()) - len(solid.split())


def test_the_counts_are_spelled_out_for_a_tapped_seat():
    clerk = at_table()
    assert model(tap(clerk, "Kai")).banner.hint == "Kai: 3 in hand, 3 face up, 3 face down"


def test_choosing_and_turning_a_card_are_prompted():
    shown = model(tap(at_table("choose=9"), "9")).banner
    assert (shown.name[0], shown.line.text) == ("Ida chooses", "Tap the seat of whoever plays next.")
    clerk = at_table("first_card=turned")
    assert line(clerk) == "Tap the card that was turned up."
    assert line(tap(clerk, "10")).startswith("A 10 cannot start the pile.")
    assert (line(tap(clerk, "4")), model(clerk).pile.draw) == ("Turned up: 10 4.", "23 left")


def test_an_own_rule_is_recalled_as_plain_text_when_its_rank_is_played():
    clerk = at_table(Rules(own=(OwnRule("Drink {name} <b>", 11), OwnRule("First out is crowned"))))
    assert model(tap(clerk, "J")).banner.reminder == "Your rule: “Drink {name} <b>”."
    assert model(tap(clerk, "Q")).banner.reminder == ""


def test_a_watcher_is_told_to_tap_nothing():
    for rules, keys in (("classic", ""), ("first_card=turned", ""), ("choose=9", "9")):
        game = tap(at_table(rules), keys).game
        shown = model(Clerk(game, lambda: Actor("watcher", Access("evening"))))
        assert shown.keypad is None and "Tap" not in shown.banner.line.text


def test_a_name_is_shortened_only_to_a_first_name_of_its_own():
    names = ["Anne-Katrine Lindqvist", "Player 1", "Player 2", "van Dijk", "Bo", "Bo Berg", "J Smith", "al b"]
    assert short_names(names) == ["Anne-Katrine", *names[1:-1], "al"]


@pytest.mark.parametrize(("taps", "words"), [("7 7", "Both were Ida’s"), ("7 x2 7", "All were Ida’s")])
def test_the_chip_that_joins_two_taps_counts_their_cards(taps, words):
    assert words in chip_words(tap(at_table(), taps))


@pytest.mark.parametrize("key", ["J", "pickup"])
def test_a_key_before_the_next_player_is_chosen_is_answered(key):
    clerk = tap(at_table("choose=9"), f"9 {key}")
    assert model(clerk).banner.line == ("First tap the seat of whoever plays next.", "refusal")
    assert "×2" in chip_words(clerk)


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ("K pickup", "Jon takes 1 card."),
        ("K Jon out", "Jon is out first and wins the round!"),
        ("K Kai 4", "Kai played 4. It had been Jon’s turn."),
        ("10", "Ida played 10. Burned by a 10! Ida plays again."),
    ],
)
def test_a_replay_tells_a_move_once_and_gives_no_orders(keys, told):
    game = tap(at_table(), keys).game
    assert (
        replay_model(game.words(ENGLISH, Register()), game.frames, len(game.frames) - 1).banner.line.text
        == told
    )


def test_undoing_a_point_can_be_said_with_a_first_name():
    game = new_game(names=["Ann Lindqvist", "Bo"])
    lose(game, 0)
    wordings = game.words(ENGLISH, Register()).undo_wordings()
    assert wordings == ("Undo “Ann Lindqvist lost”", "Undo “Ann lost”")
