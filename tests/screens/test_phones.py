"""Several phones at one table."""

from tests.support.headless import screens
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
