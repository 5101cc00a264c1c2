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
    assert host.text("ruling") == "Not entered: Ann’s phone was first (Ann’s 7)."
    host.holding = False
    await host.settle()
    host.holding = True
    await host.tap("key-8", "key-9", "undo")
    assert [str(card) for card in library.games["game"].table.pile] == ["7", "8"]
    assert ann.text("ruling") == "Undone: Cy’s 9. By the host’s phone."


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
async def test_the_message_about_a_change_gives_way_when_that_is_undone(tmp_path):
    library, host = await at_table(tmp_path)
    bo = await guest(library, "take-seat-2")
    await host.tap("seat-1", "out", "seat-2", "out", "next")
    assert "“Cy lost”" in bo.text("message")
    await host.tap("undo")
    assert bo.text("message").startswith("Undone")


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
    assert ann.text("ruling").startswith("Not entered")
    assert [str(card) for card in library.games["game"].table.pile] == ["8", "9"]


@screens
async def test_a_round_that_another_phone_has_just_scored_is_not_scored_again_unasked(tmp_path):
    library, host = await at_table(tmp_path)
    rounds, bo = lambda: len(library.games["game"].standings.rounds), await guest(library, "take-seat-2")
    await bo.tap("menu", "just-score", "seat-3", "confirm")
    await host.settle()
    assert (host.text("next"), "hint" in host.named()) == ("Deal round 2", False)
    await host.tap("seat-3", "confirm")
    assert "Bo’s phone entered: Cy lost round 1." in " ".join(words(host.page.views[0]))
    await host.tap("cancel")
    assert rounds() == 1
    await host.tap("confirm", "confirm", "seat-1", "confirm")
    assert rounds() == 3, "a phone is not asked about its own round"

    now = library.stamps.now()
    object.__setattr__(library.stamps, "now", lambda: now + 60)
    await bo.settle()
    await bo.tap("seat-1", "confirm")
    assert rounds() == 4
