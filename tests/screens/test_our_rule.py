"""Teaching the referee in play, and making its rules in the wizard."""

import pytest

from companion.app.rules.saved_sets import save_rule_set
from companion.app.session.starting import start_session
from companion.problems import Problem
from companion.referee import PRESETS, OwnRule, read_cards, read_rules
from companion.referee.text.typed_rules import read_typed_rules
from companion.scores.replay import frames
from tests.support.evening import open_library
from tests.support.headless import Headless, screens, words
from tests.support.seated import NAMES, at_table, guest
from tests.support.written_twists import WRITTEN


async def take(phone, said):
    await phone.tap(next(id for id in phone.buttons() if id.startswith("offer-") and said in phone.text(id)))


@screens
async def test_one_tap_agrees_the_rule_and_one_undo_takes_it_back_with_the_play(tmp_path):
    library, phone = await at_table(tmp_path)
    game = library.games["game"]
    await phone.tap("key-K", "key-7", "our-rule")
    await take(phone, "A 7 goes on anything.")
    assert (game.table.pile, game.table.counting, game.table.draw) == (read_cards("K 7"), True, 23)
    assert phone.text("ruling").startswith("Agreed: A 7 goes on anything.")
    assert library.register.last.rules == game.standings.rules == read_rules("anytime=7")
    await phone.tap("times-2")
    assert (game.table.pile, game.standings.rules.anytime) == (read_cards("K 7 7"), 7)
    await phone.tap("undo")
    assert game.table.pile == read_cards("K")
    assert library.register.last.rules == game.standings.rules == game.table.rules == PRESETS["classic"]


@pytest.mark.parametrize(
    ("answer", "offer", "said"),
    [
        ("turn-1", "A 9 changes the direction.", "Agreed: A 9 changes the direction."),
        ("pile-burns", "A 9 on a 5 burns", "Agreed: A 9 on a 5 burns the pile. Bo plays again."),
    ],
)
@screens
async def test_what_a_new_rule_does_is_said_once(tmp_path, answer, offer, said):
    _, phone = await at_table(tmp_path)
    await phone.tap("key-5", "key-9", "our-rule", answer)
    await take(phone, offer)
    assert phone.text("ruling") == said


@screens
async def test_what_is_learned_outlasts_the_round_and_leaves_earlier_ones_alone(tmp_path):
    library = await open_library(tmp_path)
    save_rule_set(library, "cabin", "Cabin", read_rules("low=7"))
    start_session(library, "game", NAMES, read_rules("low=7"), "Cabin", rule_set="cabin")
    phone = await Headless().open(library, "/session/game")
    await phone.tap("next", "key-8", "menu", "just-score", "seat-1", "confirm", "next", "next")
    await phone.tap("key-8", "our-rule", "turn-1")
    await take(phone, "An 8 skips the next player.")
    await phone.tap("menu", "just-score", "seat-1", "confirm", "next")
    await library.close()

    library = await open_library(tmp_path, "b")
    game, learned = library.games["game"], read_rules("low=7, skip=8")
    assert (
        game.standings.rules
        == library.register.last.rules
        == library.register.rule_sets["cabin"].rules
        == learned
    )
    assert [frames(one, game.session.done)[-1].table.rules.skip for one in game.standings.rounds] == [None, 8]


@screens
async def test_a_call_that_shows_a_play_late_is_learned_and_undo_keeps_the_card_before(tmp_path):
    library, phone = await at_table(tmp_path)
    game = library.games["game"]
    await phone.tap("key-9", "key-K", "pickup", "key-9", "key-4", "our-rule")
    await take(phone, "A 9 announced as “lower”")
    assert (game.table.pile, game.table.counting) == (read_cards("9 4"), True)
    await phone.tap("undo")
    assert (game.table.pile, game.table.rules.twists) == (read_cards("9"), ())
    await phone.tap("redo", "key-9", "key-4")
    assert phone.text("called-earlier-1").startswith("The 9 was “lower”")
    await phone.tap("called-earlier-1")
    assert game.table.pile == read_cards("9 4 9 4")


@pytest.mark.parametrize(
    ("taps", "said", "pile", "rules"),
    [
        ("key-5 key-5 menu our-rule was-throw-in", "throw it in", "5 5", "throw_in=yes"),
        ("key-5 seat-1 key-5 our-rule", "throw it in", "5 5", "throw_in=yes"),
        ("key-K key-5 our-rule was-chance", "chance the top card", "", "chance=yes"),
        ("key-5 our-rule was-run", "run of 3", "5", "sequences=3"),
        ("key-5 times-3 key-5 menu our-rule was-snap laid-by-3", "out of turn", "", "snap=yes"),
        ("key-8 seat-3 key-9 our-rule", "An 8 skips", "8 9", "skip=8"),
        ("key-K key-10 our-rule not-allowed", "cannot go on a higher", "K", "burn_restricted=yes"),
        ("key-K key-7 allow our-rule", "A 7 goes on anything.", "K 7", "anytime=7"),
    ],
)
@screens
async def test_each_kind_of_move_has_a_way_in_that_keeps_the_counts(tmp_path, taps, said, pile, rules):
    library, phone = await at_table(tmp_path)
    await phone.tap(*taps.split())
    await take(phone, said)
    table = library.games["game"].table
    assert (table.pile, table.rules, table.counting) == (read_cards(pile), read_rules(rules), True)


@screens
async def test_nobody_is_forced_to_pick_and_the_table_can_make_the_sentence(tmp_path):
    library, phone = await at_table(tmp_path)
    game = library.games["game"]
    await phone.tap("key-K", "key-5", "our-rule", "back")
    assert ("allow" in phone.buttons(), game.table.rules) == (True, PRESETS["classic"])
    await phone.tap("our-rule", "about-5", "make-rule", "start-blank", "add-answer", "fits-yes")
    await phone.tap("add-condition", "when-called", "part-called", "called-spade", "confirm", "next")
    assert game.table.rules == read_typed_rules('twist="cards=5 called=spade fits=yes"')
    assert game.table.pile == read_cards("K 5")
    await phone.tap("key-K")
    assert phone.text("key-5").startswith("5, our rule, fits only as “spade”")
    await phone.tap("key-5")
    assert "A 5 announced as “spade” would fit." in phone.text("ruling")
    await phone.tap("called-1")
    assert game.table.pile == read_cards("K 5 K 5")


@screens
async def test_a_card_is_taught_whole_on_its_page_and_one_undo_takes_it_back(tmp_path):
    library, phone = await at_table(tmp_path)
    game = library.games["game"]
    await phone.tap("key-K", "key-7", "our-rule", "about-7", "power-anytime", "power-low", "power-skip")
    assert "add-own" not in phone.buttons()
    await phone.tap("back", "cancel", "next")
    assert (game.table.rules, game.table.pile) == (read_rules("anytime=7, low=7, skip=7"), read_cards("K 7"))
    assert (phone.text("turn"), game.table.counting) == ("Ann", True)
    await phone.tap("undo")
    assert (game.table.rules, game.table.pile) == (PRESETS["classic"], read_cards("K"))


@screens
async def test_a_second_lesson_on_one_play_is_told_and_undone_by_itself(tmp_path):
    library, phone = await at_table(tmp_path)
    game = library.games["game"]
    await phone.tap("key-7", "key-4", "our-rule", "offer-1", "our-rule", "about-joker", "jokers-high", "next")
    assert phone.text("ruling").startswith("Agreed: A joker is the highest card")
    await phone.tap("menu", "log")
    assert "Agreed: A 7 must be followed by a 7 or lower. A joker is the highest" in phone.text("move-2")
    await phone.tap("back")
    await phone.tap("undo")
    assert (game.table.rules, game.table.pile, game.table.counting) == (
        read_rules("low=7"),
        read_cards("7 4"),
        True,
    )
    await phone.tap("undo")
    assert (game.table.rules, game.table.pile) == (PRESETS["classic"], read_cards("7"))


@screens
async def test_a_play_that_a_new_rule_forbids_is_said_to_stay(tmp_path):
    _, phone = await at_table(tmp_path)
    await phone.tap("key-7", "key-9", "our-rule", "about-7", "power-low", "next")
    assert phone.text("message").startswith("The last play stays as it was.")


@screens
async def test_the_sentence_that_is_saved_is_the_one_that_was_shown(tmp_path):
    _, phone = await at_table(tmp_path)
    await phone.tap("menu", "card-rules", "make-rule", "start-only")
    assert phone.text("sentence").startswith("Only a 10 or a joker can go on a joker.")
    await phone.tap("back", "make-rule", "start-gives")
    assert phone.text("clashes") == "This brings jokers into the deck."
    await phone.tap("confirm")
    await phone.tap("card-5", "make-rule", "start-gives", "confirm")
    assert "ordinary" not in phone.named()


@screens
async def test_quick_ruling_says_a_new_rule_once(tmp_path):
    _, phone = await at_table(tmp_path)
    await phone.tap("menu", "quick-ruling", "key-5", "times-3", "our-rule", "pile-burns", "offer-1")
    assert phone.text("ruling").count("three alike") == 1


@screens
async def test_an_offer_that_was_passed_over_comes_again(tmp_path):
    _, phone = await at_table(tmp_path)
    await phone.tap("key-K", "key-7", "our-rule")
    first = phone.text("offer-1")
    await phone.tap("about-7", "back", "back", "our-rule")
    assert phone.text("offer-1") == first


@pytest.mark.parametrize(
    ("way_in", "taps", "rules"),
    [
        ("key-5 our-rule about-joker", "jokers-give", "jokers=give"),
        ("key-5 our-rule about-joker", "make-rule start-gives confirm", None),
        ("key-5 menu card-rules card-joker", "jokers-give", "jokers=give"),
        ("menu card-rules", "jokers-give", "jokers=give"),
    ],
)
@screens
async def test_a_table_that_began_without_jokers_can_lay_one(tmp_path, way_in, taps, rules):
    library, phone = await at_table(tmp_path)
    game = library.games["game"]
    await phone.tap(*way_in.split(), *taps.split(), "next")
    assert "Counting stops" in phone.text("ruling")
    assert game.table.rules == read_typed_rules(
        rules or 'jokers=high, twist="cards=joker fits=yes pile=chosen gift=all"'
    )
    await phone.tap("joker")
    assert game.frames[-1].ruled[-1].ruling.gift


@screens
async def test_jokers_cannot_leave_the_deck_in_mid_round(tmp_path):
    library, phone = await at_table(tmp_path, "jokers=high")
    await phone.tap("menu", "card-rules", "jokers-off")
    assert "That can only be changed between rounds." in words(phone.page.views[0])
    await phone.tap("next")
    assert library.games["game"].table.rules.jokers == "high"


@pytest.mark.parametrize(
    ("taps", "why"),
    [
        ("add-answer fits-no", "No card could be laid"),
        ("add-answer pile-self", "No card could be laid"),
        ("add-answer fits-no add-condition when-on part-on pick-empty done", "No card could be laid"),
        ("add-answer pile-self add-condition when-last", "Nobody could go out"),
    ],
)
@screens
async def test_a_rule_that_leaves_no_game_cannot_be_saved(tmp_path, taps, why):
    phone = await Headless().open(await open_library(tmp_path), "/wizard")
    await phone.tap("more-rules", "make-rule", "start-blank", *taps.split())
    assert phone.text("clashes").startswith(why) and "confirm" not in phone.buttons()


@screens
async def test_to_say_that_only_some_cards_go_on_another_lets_those_go_there(tmp_path):
    library, phone = await at_table(tmp_path)
    await phone.tap("key-K", "menu", "card-rules", "make-rule", "start-only", "part-cards", "pick-4", "done")
    await phone.tap("confirm", "next")
    assert "Only a 4, a 10 or a king" in phone.text("hint")
    await phone.tap("key-A", "key-4")
    assert library.games["game"].table.pile == read_cards("K 4")


@screens
async def test_a_guest_proposes_and_the_host_agrees(tmp_path):
    library, host = await at_table(tmp_path)
    game, bo = library.games["game"], await guest(library, "take-seat-2")
    await host.tap("key-K")
    for answer, pile in (("decline", "K"), ("agree", "K 7")):
        await bo.settle()
        await bo.tap("key-7", "our-rule")
        await take(bo, "A 7 goes on anything.")
        await host.settle()
        assert (host.text("ruling"), game.table.rules.anytime) == ("Bo says: A 7 goes on anything.", None)
        assert bo.text("ruling").startswith("Waiting for the host")
        await host.tap(answer)
        assert (game.table.pile, game.proposal) == (read_cards(pile), None)
    await bo.settle()
    assert "undo" not in bo.buttons()


@screens
async def test_quick_ruling_learns_for_the_session_or_for_the_next_game(tmp_path):
    library, phone = await at_table(tmp_path)
    game = library.games["game"]
    await phone.tap("key-4", "menu", "quick-ruling", "key-K", "key-7", "our-rule")
    await take(phone, "A 7 goes on anything.")
    assert (phone.text("turn"), game.table.rules.anytime, game.table.pile) == ("Legal", 7, read_cards("4"))
    await phone.tap("undo")
    assert game.table.rules == PRESETS["classic"]

    await phone.browse("/ruling")
    await phone.browse("/ruling")
    await phone.tap("key-8", "our-rule", "turn-skip", "offer-1", "clear", "key-8")
    assert (library.register.last.rules.skip, game.table.rules.skip) == (8, None)
    assert "1 player is skipped" in phone.text("ruling")


@screens
async def test_a_gift_asks_who_takes_the_pile(tmp_path):
    library = await open_library(tmp_path)
    game = start_session(library, "game", NAMES, read_typed_rules('twist="cards=A pile=chosen"'))
    phone = await Headless().open(library, "/session/game")
    await phone.tap("next", "key-5", "key-A")
    assert phone.text("ruling").startswith("Who takes the pile?")
    await phone.tap("seat-1")
    assert [holding.hand for holding in game.table.holdings] == [4, 3, 3]
    assert (phone.text("ruling"), phone.text("turn")) == ("Ann takes 1 card.", "Bo")


@pytest.mark.parametrize("text", ["The 5 of spades goes on anything", "Spar 5 går på alt"])
@screens
async def test_a_refusal_that_an_own_rule_may_allow_is_a_doubt(tmp_path, text):
    library = await open_library(tmp_path)
    library.remember(rules=PRESETS["classic"].changed(own=(OwnRule(text), OwnRule("Bow to a queen", 12))))
    phone = await Headless().open(library, "/ruling")
    await phone.tap("key-K", "key-5")
    assert (phone.text("turn"), phone.text("ruling").split(" Does")[0]) == (
        "Your rule?",
        f"Your rule: “{text}”.",
    )
    await phone.tap("why")
    assert "Suits never matter" not in phone.text("sheet-turn")
    await phone.tap("back", "key-4")
    assert phone.text("turn") == "Not legal"


@pytest.mark.parametrize(("twist", "options", "sentence", "taps"), WRITTEN)
@screens
async def test_each_written_twist_is_made_by_tapping(tmp_path, twist, options, sentence, taps):
    library = await open_library(tmp_path)
    library.remember(rules=read_rules(options))
    phone = await Headless().open(library, "/wizard")
    await phone.tap("more-rules", "make-rule", *taps.split())
    assert phone.text("sentence").startswith(sentence) and phone.text("example-rule")
    await phone.tap("confirm", "read-out")
    assert phone.text("agreed-made-1") == sentence
    await phone.tap("next")
    assert library.register.last.rules == read_typed_rules(f'{options}, twist="{twist}"')


@screens
async def test_made_rules_are_ordered_edited_and_removed_and_say_what_they_overrule(tmp_path):
    library = await open_library(tmp_path)
    library.remember(
        rules=read_typed_rules('twist="cards=9 turn=skip", twist="cards=any together=2 turn=same"')
    )
    phone = await Headless().open(library, "/wizard")
    await phone.tap("more-rules")
    assert "it overrules: A 9 skips one player (even as a pair)." in phone.text("made-2")
    await phone.tap("raise-2")
    assert "It gives way to: A 9 skips one player (even as a pair)." in phone.text("made-1")
    await phone.tap(
        "made-2", "add-answer", "fits-no", "back", "made-2", "confirm", "made-1", "delete-rule", "next"
    )
    assert library.register.last.rules == read_typed_rules('twist="cards=9 fits=no"')


@screens
async def test_a_set_is_found_by_its_id_and_back_drops_an_unsaved_edit(tmp_path):
    library = await open_library(tmp_path)
    save_rule_set(library, "cabin", "Cabin", read_rules("low=7"))
    game = start_session(library, "game", NAMES, read_rules("low=7"), "Cabin", rule_set="cabin")
    save_rule_set(library, "cabin", "Hut", read_rules("low=7"))
    phone = await Headless().open(library, "/session/game")
    await phone.tap(
        "menu", "change-rules", "set-menu-1", "edit-set", "card-4", "power-again", "next", "back", "confirm"
    )
    await phone.tap("set-menu-1", "edit-set", "card-8", "power-skip", "next", "next")
    assert (game.standings.rules, game.standings.agreement.title) == (read_rules("low=7, skip=8"), "Hut")
    for name in ("classic", "Klassisk"):
        with pytest.raises(Problem, match="already a rule set"):
            save_rule_set(library, "other", name, read_rules("low=5"))


@pytest.mark.parametrize(
    ("rules", "taps", "pile", "said"),
    [
        ("sequences=3", "key-J key-K run key-2", "J", "stops at the ace"),
        ("sequences=3", "key-6 key-8 run key-9", "6", "a run of at least 3"),
        ("sequences=3", "key-6 key-8 run key-9 key-7", "6 7", ""),
        ("sequences=3", "key-6 key-8 run key-9 undo", "6 8", ""),
        ("sequences=3", "key-K key-5 run key-7", "K", "A run from 5 to 7 is too low on a king."),
        ("classic", "key-K key-5 times-3", "K", "A set of 3 5s is too low on a king."),
    ],
)
@pytest.mark.parametrize("way", ["", "menu quick-ruling"])
@screens
async def test_a_refused_set_or_run_is_told_and_taken_off_as_a_whole(tmp_path, way, rules, taps, pile, said):
    _, phone = await at_table(tmp_path, rules)
    for id in f"{way} {taps}".split():
        # After a refusal, the counts or the run may lie behind More.
        if id.startswith(("times", "run")) and id not in phone.buttons():
            await phone.tap("more")
        await phone.tap(id)
    assert f"pile {len(pile.split())}" in phone.text("pile")
    assert said in phone.text("ruling")


@pytest.mark.parametrize(
    ("rules", "taps", "pile"),
    [
        ("jokers=give", "key-4 catch-up joker seat-1 key-A", "A"),
        ("jokers=give, first_card=turned", "joker key-5 key-A", "joker 5 A"),
        ('twist="cards=Q pile=next"', "key-4 catch-up key-Q seat-1 key-5", "5"),
        ('twist="cards=Q follow=down"', "key-4 catch-up key-Q seat-1 key-5", "Q 5"),
    ],
)
@screens
async def test_a_card_that_is_named_lies_as_it_would_have(tmp_path, rules, taps, pile):
    library = await open_library(tmp_path)
    game = start_session(library, "game", NAMES, read_typed_rules(rules))
    phone = await Headless().open(library, "/session/game")
    await phone.tap("next", *taps.split())
    assert game.table.pile == read_cards(pile)
