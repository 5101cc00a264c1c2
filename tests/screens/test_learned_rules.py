"""Where a learned rule goes, who is told of it, and what saved rules are compared with."""

import pytest

from companion.app.rules.saved_sets import save_rule_set
from companion.app.session.commands import Enter, GoBack, Redo, Undo
from companion.app.session.starting import start_session
from companion.referee import PRESETS, Agreed, Out
from companion.referee.text.typed_rules import read_agreed
from companion.referee.text.typed_rules import read_typed_rules as rules
from companion.scores.replay import frames
from tests.support.evening import HOST, open_library
from tests.support.headless import Headless, screens
from tests.support.seated import NAMES, at_table, guest

CLASSIC = PRESETS["classic"]
SEVEN = "A 7 goes on anything."
CHANGED = "The rule set “Cabin” has changed."
END_THE_ROUND = ("menu", "just-score", "seat-1", "confirm")


async def teach_the_seven(phone, *first):
    await phone.settle()
    await phone.tap(*first, "key-7", "our-rule")
    await phone.tap(next(id for id in phone.buttons() if id.startswith("offer-") and SEVEN in phone.text(id)))


async def at_the_cabin(folder, saved="low=5", played=None, taps=("next",), names=NAMES):
    library = await open_library(folder)
    save_rule_set(library, "cabin", "Cabin", rules(saved))
    game = start_session(library, "game", names, rules(played or saved), "Cabin", rule_set="cabin")
    phone = await Headless().open(library, "/session/game")
    await phone.tap(*taps)
    return library, game, phone


def cabin(library):
    return library.register.rule_sets["cabin"].rules


def learn(game, changes):
    game.submit(HOST, Enter((Agreed(read_agreed(changes)),)))


async def told(phone):
    await phone.settle()
    return phone.text("message") if "message" in phone.named() else None


@screens
async def test_a_learned_rule_changes_the_saved_set_until_it_is_undone(tmp_path):
    library, game, phone = await at_the_cabin(tmp_path)
    learned = rules("low=5, anytime=7")
    await teach_the_seven(phone, "key-K")
    assert (cabin(library), await told(phone)) == (learned, CHANGED)
    assert library.register.last.named == library.register.named_set("cabin")
    await phone.tap("undo")
    assert (cabin(library), await told(phone)) == (rules("low=5"), CHANGED)
    await phone.tap("redo", "key-8")
    assert (cabin(library), await told(phone)) == (learned, None)
    await phone.tap("menu")
    assert "keep-rules" not in phone.buttons()
    await library.close()

    library = await open_library(tmp_path, "b")
    assert cabin(library) == learned
    library.games["game"].submit(HOST, GoBack(game.frames[1].cursor))
    assert cabin(library) == library.register.last.rules == rules("low=5")


NINE, JACK = 'twist="cards=9 turn=same"', 'twist="cards=J fits=yes"'


@pytest.mark.parametrize(
    ("saved", "played", "lesson", "then"),
    [
        ("low=5", "low=5, hand=4, reverse=J", "skip=8", "low=5, skip=8"),
        ("skip=4", "skip=9", "skip=8+9", "skip=4+8"),
        ("skip=8", "low=5", "skip=8", "skip=8"),
        ("reverse=8", "low=5", "skip=8", "reverse=8"),
        ("after_pickup=same", "low=5", "after_pickup=previous", "after_pickup=same"),
        (JACK, "low=5", NINE, f"{JACK}, {NINE}"),
        (f"{NINE}, {JACK}", JACK, "drop=1", NINE),
        (f"{NINE}, {JACK}", f"{NINE}, {JACK}", "drop=1", JACK),
    ],
)
@screens
async def test_a_set_that_differs_gets_only_the_change_and_undo_restores_it(
    tmp_path, saved, played, lesson, then
):
    library, game, phone = await at_the_cabin(tmp_path, saved, played)
    learn(game, lesson)
    assert (cabin(library), await told(phone)) == (rules(then), None if saved == then else CHANGED)
    for command, expected in ((Undo(), saved), (Redo(), then), (Undo(), saved)):
        game.submit(HOST, command)
        assert cabin(library) == rules(expected)


@screens
async def test_going_back_keeps_an_edit_that_was_made_to_the_set_meanwhile(tmp_path):
    library, game, _ = await at_the_cabin(tmp_path)
    start = game.session.cursor
    learn(game, "skip=8")
    save_rule_set(library, "cabin", "Hut", rules("low=5, skip=8+9, hand=4"))
    learn(game, NINE)
    game.submit(HOST, GoBack(start))
    assert cabin(library) == library.register.last.rules == rules("low=5, skip=9, hand=4")
    save_rule_set(library, "cabin", "Hut", cabin(library), deleted=True)
    game.submit(HOST, Redo())
    assert not library.register.active_rule_sets


@pytest.mark.parametrize("taps", [("next", "key-4"), ()])
@screens
async def test_quick_ruling_changes_the_set_in_and_between_rounds_and_either_undo_takes_it_back(
    tmp_path, taps
):
    library, game, phone = await at_the_cabin(tmp_path, taps=taps)
    learned, steps = rules("low=5, anytime=7"), game.session.done
    await teach_the_seven(phone, "menu", "quick-ruling", "key-K")
    assert (cabin(library), game.standings.rules, await told(phone)) == (learned, learned, CHANGED)
    assert phone.text("ruling").startswith(f"Agreed: {SEVEN}")
    await phone.tap("undo")
    assert (cabin(library), game.session.done) == (rules("low=5"), steps)
    await teach_the_seven(phone)
    await library.close()

    library = await open_library(tmp_path, "b")
    game = library.games["game"]
    assert cabin(library) == game.standings.rules == learned
    game.submit(HOST, Undo())
    assert cabin(library) == game.standings.rules == rules("low=5")


@screens
async def test_quick_ruling_from_home_changes_the_set_that_it_was_asked_about(tmp_path):
    library = await open_library(tmp_path)
    save_rule_set(library, "cabin", "Cabin", rules("low=5"))
    phone = await Headless().open(library, "/ruling")
    await teach_the_seven(phone, "choose-rules", "rules-5", "key-K")
    assert (cabin(library), await told(phone)) == (rules("low=5, anytime=7"), CHANGED)
    assert phone.text("ruling").startswith("Agreed")
    await phone.tap("undo")
    await teach_the_seven(phone, "choose-rules", "rules-2", "key-K")
    assert phone.text("ruling").startswith(f"Only in this ruling: {SEVEN}")
    assert (cabin(library), library.register.last.rules) == (rules("low=5"), CLASSIC)


@screens
async def test_what_home_learned_outlasts_what_an_open_session_learns(tmp_path):
    library, _ = await at_table(tmp_path)
    game = library.games["game"]
    await teach_the_seven(await Headless().open(library, "/ruling"), "key-K")
    learn(game, "skip=8")
    assert (library.register.last.rules, game.standings.rules) == (
        rules("anytime=7, skip=8"),
        rules("skip=8"),
    )
    game.submit(HOST, Undo())
    assert library.register.last.rules == rules("anytime=7")


@screens
async def test_quick_ruling_does_not_take_back_what_the_session_learned_while_it_was_open(tmp_path):
    library, game, phone = await at_the_cabin(tmp_path)
    await teach_the_seven(phone, "menu", "quick-ruling", "key-K")
    learn(game, "skip=8")
    await phone.settle()
    await phone.tap("undo")
    assert cabin(library) == game.standings.rules == rules("low=5, skip=8")


@screens
async def test_quick_ruling_rules_for_the_players_who_are_still_in(tmp_path):
    library, game, phone = await at_the_cabin(tmp_path, 'twist="cards=2 players=2 fits=no"')
    await phone.tap("menu", "quick-ruling", "key-K", "key-2")
    assert phone.text("turn") == "Legal"
    game.submit(HOST, Enter((Out(2),)))
    await phone.tap("clear", "key-K", "key-2")
    assert phone.text("turn") == "Not legal"
    home = await Headless().open(library, "/ruling")
    await home.tap("key-K", "key-2")
    assert home.text("turn") == "Legal"


@pytest.mark.parametrize(
    ("players", "taps", "said"),
    [
        (2, "key-5", "The next player plays."),
        (2, "key-8", "1 player is skipped. The same player plays again."),
        (2, "key-8 times-2", "The next player plays."),
        (2, "key-8 times-3", "1 player is skipped. The same player plays again."),
        (2, "key-9", "The next player plays."),
        (2, "key-J", "The next player plays."),
        (3, "key-8", "1 player is skipped."),
        (3, "key-8 times-2", "2 players are skipped. The same player plays again."),
        (3, "key-8 times-3", "The next player plays."),
        (3, "key-9", "The direction changes."),
        (3, "key-J", "The player says who is next."),
    ],
)
@screens
async def test_quick_ruling_says_who_is_next_at_a_small_table(tmp_path, players, taps, said):
    *_, phone = await at_the_cabin(tmp_path, "skip=8, reverse=9, choose=J", names=NAMES[:players])
    await phone.tap("menu", "quick-ruling", "key-4", *taps.split())
    assert phone.text("ruling").partition("on a 4. ")[2] == said


@screens
async def test_a_guest_s_quick_ruling_says_agreed_only_once_the_host_has(tmp_path):
    library, host = await at_table(tmp_path)
    game, bo = library.games["game"], await guest(library, "take-seat-2")
    await teach_the_seven(bo, "menu", "quick-ruling", "key-K")
    assert bo.text("ruling").startswith(f"Waiting for the host to agree: {SEVEN}")
    await bo.tap("undo")
    assert (game.proposal, await told(bo)) == (None, None)
    await teach_the_seven(bo)
    await host.settle()
    await host.tap("agree")
    assert await told(bo) is None
    assert bo.text("ruling").startswith(f"Agreed: {SEVEN}")


@pytest.mark.parametrize(("seat", "taps"), [("watch", ()), ("take-seat-2", END_THE_ROUND)])
@screens
async def test_a_guest_who_cannot_propose_is_not_told_that_a_rule_was_agreed(tmp_path, seat, taps):
    library, host = await at_table(tmp_path)
    await host.tap(*taps)
    phone = await guest(library, seat)
    await teach_the_seven(phone, "menu", "quick-ruling", "key-K")
    assert phone.text("ruling").startswith(f"Only in this ruling: {SEVEN}")
    assert library.games["game"].standings.rules == library.register.last.rules == CLASSIC


@pytest.mark.parametrize("fate", ["declined", "replaced", "round over", "other rules", "restart"])
@screens
async def test_a_guest_is_told_once_that_their_proposal_was_not_agreed(tmp_path, fate):
    library, host = await at_table(tmp_path)
    bo = await guest(library, "take-seat-2")
    await host.tap("key-K")
    await teach_the_seven(bo)
    await host.settle()
    assert await told(bo) is None
    if fate == "declined":
        await host.tap("decline")
    elif fate == "replaced":
        cy = await guest(library, "take-seat-3")
        await cy.tap("menu", "quick-ruling", "key-K", "key-5", "our-rule", "offer-1")
    elif fate == "round over":
        await host.tap(*END_THE_ROUND)
    elif fate == "other rules":
        learn(library.games["game"], "skip=8")
    else:
        await library.close()
        access, stored, bo = bo.device.role.access, bo.stored, Headless()
        bo.stored = stored
        await bo.open(await open_library(tmp_path, "b"), access=access)
    assert await told(bo) == f"Your proposal was not agreed: {SEVEN}"
    assert await told(await bo.reloaded()) is None


@screens
async def test_a_proposal_that_was_agreed_while_its_guest_was_away_is_not_called_lost(tmp_path):
    library, host = await at_table(tmp_path)
    bo = await guest(library, "take-seat-2")
    await host.tap("key-K")
    await teach_the_seven(bo)
    await bo.disconnect()
    await host.settle()
    await host.tap("agree")
    assert await told(await bo.reloaded()) is None


@pytest.mark.parametrize(
    ("last", "taps", "start"),
    [
        ("classic", "", "Classic"),
        ("classic", "preset-vandtia", "Vändtia"),
        ("low=5", "", "Cabin"),
        ("low=6", "", None),
    ],
)
@screens
async def test_rules_are_compared_only_with_what_they_started_from(tmp_path, last, taps, start):
    library = await open_library(tmp_path)
    save_rule_set(library, "cabin", "Cabin", rules("low=5"))
    library.remember(rules=rules(last))
    phone = await Headless().open(library, "/wizard")
    await phone.tap(*taps.split(), "card-8", "power-skip", "next", "read-out")
    assert [id for id in phone.named() if id.startswith("changed-")] == (["changed-skip"] if start else [])
    said = phone.text("agreement")
    assert f"● marks what differs from {start}." in said if start else "●" not in said


@screens
async def test_pasted_rules_are_compared_with_nothing(tmp_path):
    phone = await Headless().open(await open_library(tmp_path), "/wizard")
    await phone.tap("more-rules", "paste-set")
    await phone.fill("pasted", "rules: norwegian, low=7")
    assert "7 or lower" in phone.text("paste-read")
    assert "●" not in phone.text("paste-read")


@screens
async def test_a_rule_learned_between_rounds_holds_from_the_next_one(tmp_path):
    library, _, phone = await at_the_cabin(tmp_path, taps=("next", "key-4", *END_THE_ROUND))
    await teach_the_seven(phone, "menu", "quick-ruling", "key-K")
    await phone.tap(
        "back", "next", "next", "key-K", "key-7", *END_THE_ROUND, "menu", "end-session", "confirm"
    )
    await library.close()
    game = await (await open_library(tmp_path, "b")).find("game")
    tables = [frames(one, game.session.done)[-1].table for one in game.standings.rounds]
    assert [(table.rules.anytime, len(table.pile)) for table in tables] == [(None, 1), (7, 2)]
