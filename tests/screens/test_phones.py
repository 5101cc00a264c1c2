"""Several phones at one table."""

import pytest

from tests.support.headless import screens, words
from tests.support.seated import at_table, guest


@screens
async def test_of_two_racing_taps_one_counts_and_the_other_is_told(tmp_path):
    library, host = await at_table(tmp_path)
    ann = await guest(library, "take-seat-1")
    host.holding = True
    await ann.tap("key-7")
    await host.tap("key-7")
    assert host.text("ruling") == "Your tap came too late. Ann’s phone entered Ann’s 7."
    host.holding = False
    await host.settle()
    host.holding = True
    await host.tap("key-8", "key-9", "undo")
    assert [str(card) for card in library.games["game"].table.pile] == ["7", "8"]
    assert ann.text("ruling") == "The host’s phone undid Cy’s 9."


@screens
async def test_a_guest_reaches_only_the_table_and_only_while_invited(tmp_path):
    library, _ = await at_table(tmp_path)
    invited = [True]
    bo = await guest(library, "take-seat-2", lambda: invited[0])
    await bo.tap("key-7")
    assert bo.text("ruling") == "It is Ann’s turn, not Bo’s."
    for route in ("/history", "/settings", "/players", "/", "/session/other"):
        await bo.browse(route)
        assert (bo.page.route, bo.text("turn")) == ("/session/game", "Ann")
    await bo.tap("menu")
    assert not {"invite", "delete-session", "end-session", "home"} & set(bo.buttons())
    await bo.tap("settings")
    assert {"theme-dark", "language-nb", "sounds"} <= set(bo.buttons())
    assert not {"backup", "restore", "export-csv"} & set(bo.named())
    await bo.tap("back", "menu", "fix")
    watcher = await guest(library, "watch")
    assert set(watcher.buttons()) == {"menu"}
    invited[0] = False
    await bo.tap("direction")
    assert set(bo.named()) == {"shut-out"}
    assert len(library.games["game"].frames) == 1


@screens
async def test_an_old_alert_is_not_replayed_after_a_reconnect(tmp_path):
    _, phone = await at_table(tmp_path)
    await phone.tap("key-10")
    assert "vibrate" in dict(phone.calls)
    phone.calls.clear()
    await phone.reconnect()
    assert (phone.text("ruling"), phone.text("turn")) == ("Ann played 10.", "Ann")
    assert "vibrate" not in dict(phone.calls)
    assert "enable" in dict(phone.calls), "the wake lock is taken again"


@screens
async def test_a_message_tells_only_what_the_screen_does_not_and_gives_way_to_the_next_change(tmp_path):
    library, host = await at_table(tmp_path)
    bo = await guest(library, "take-seat-2")
    await host.tap("seat-1", "out", "seat-2", "out", "next")
    await bo.settle()
    assert (bo.text("result"), "message" in bo.named()) == ("Cy lost round 1", False)
    await host.tap("undo")
    assert bo.text("message") == "The host’s phone undid “Cy lost”."
    await host.tap("next")
    assert "message" not in bo.named()


@pytest.mark.parametrize("late", ["times-2", "seat-1", "catch-up"])
@screens
async def test_any_tap_on_an_overtaken_screen_is_told_also_if_its_key_has_gone(tmp_path, late):
    library, host = await at_table(tmp_path)
    ann = await guest(library, "take-seat-1")
    await ann.tap("key-8")
    await host.settle()
    key, ann.holding = ann.buttons()[late].content, True
    await host.tap("key-9")
    await ann.event(key, "click")
    assert ann.text("ruling") == "Your tap came too late. The host’s phone entered Bo’s 9."
    assert [str(card) for card in library.games["game"].table.pile] == ["8", "9"]


@screens
async def test_a_round_that_another_phone_has_just_scored_is_not_scored_again_unasked(tmp_path):
    library, host = await at_table(tmp_path)
    rounds, bo = lambda: len(library.games["game"].standings.rounds), await guest(library, "take-seat-2")
    await bo.tap("menu", "just-score", "seat-3", "confirm")
    await host.settle()
    assert (host.text("next"), "hint" in host.named()) == ("Deal round 2", False)
    await host.tap("seat-3", "confirm")
    assert "Bo’s phone entered “Cy lost”." in " ".join(words(host.page.views[0]))
    await host.tap("cancel")
    assert rounds() == 1
    await host.tap("confirm", "confirm", "seat-1", "confirm")
    assert rounds() == 3, "a phone is not asked about its own round"

    now = library.stamps.now()
    object.__setattr__(library.stamps, "now", lambda: now + 60)
    await bo.settle()
    await bo.tap("seat-1", "confirm")
    assert rounds() == 4


@screens
async def test_a_guest_is_told_of_sitting_out_and_offered_nothing_that_only_the_host_can_do(tmp_path):
    library, host = await at_table(tmp_path)
    game, bo = library.games["game"], await guest(library, "take-seat-2")
    await host.tap("key-5", "our-rule", "pile-burns", "offer-1")
    await bo.settle()
    assert (host.text("undo"), bo.text("undo")) == ("Undo the new rule", "Undo")
    await bo.tap("menu", "log")
    assert "Tap a move" not in " ".join(words(bo.page.views[0]))
    await bo.tap("back")

    await host.tap("menu", "just-score", "seat-1", "confirm", "menu", "lineup", "here-2", "done")
    await bo.settle()
    assert bo.text("hint") == "You are sitting out."
    await host.tap("next", "next")
    await bo.settle()
    assert game.table and bo.text("hint") == "You are sitting out."
    await host.tap("menu", "end-session", "confirm")
    await bo.settle()
    assert "new code" in bo.text("onwards") and "onwards" not in host.named()


@screens
async def test_no_rule_is_asked_for_where_none_could_follow(tmp_path):
    library, host = await at_table(tmp_path)
    cy = await guest(library, "take-seat-3")
    await host.tap("key-10", "times-3", "key-10", "times-2")
    assert "too many 10s" in host.text("ruling") and "our-rule" not in host.buttons()
    await host.tap("key-5")
    await cy.settle()
    await cy.tap("pickup")
    assert "not Cy’s" in cy.text("ruling") and "our-rule" not in cy.buttons()
    await cy.tap("key-5")
    assert "our-rule" in cy.buttons()


@screens
async def test_an_answer_that_comes_after_the_next_deal_does_not_score_that_round(tmp_path):
    library, host = await at_table(tmp_path)
    bo = await guest(library, "take-seat-2")
    await host.tap("menu", "just-score", "seat-3", "confirm")
    await bo.settle()
    await bo.tap("seat-3", "confirm")
    await host.tap("next", "next")
    await bo.settle()
    await bo.tap("confirm")
    assert library.games["game"].standings.in_play.number == 2
