"""Back, failures, and the device's own abilities."""

import asyncio
import errno
from datetime import UTC, datetime

import flet as ft

from companion.storage.store import Store
from companion.views.runtime import shell, workarounds
from companion.views.screens import home
from tests.support.evening import open_library
from tests.support.headless import Headless, screens, words
from tests.support.seated import at_table


@screens
async def test_back_closes_one_screen_at_a_time_and_keeps_the_round(tmp_path):
    phone = await Headless().open(await open_library(tmp_path))
    await phone.tap("new-game", "next", "next", "next", "key-7", "menu", "rule-sheet")
    table = phone.page.route
    await phone.browse("/")
    assert (phone.page.route, phone.text("turn")) == (table, "Player 2")
    await phone.browse("/")
    await phone.tap("continue")
    assert phone.text("turn") == "Player 2"


@screens
async def test_a_doubled_tap_finds_nothing_harmful_under_the_finger(tmp_path):
    library, phone = await at_table(tmp_path, web=False)
    await phone.tap("key-9", "key-4")
    await phone.double("allow", onto="out")
    assert not library.games["game"].table.out
    await phone.tap("seat-1", "out", "seat-2", "out")
    assert phone.text("turn") == "Cy lost"
    assert not library.games["game"].standings.rounds
    await phone.tap("not-right", "not-over")
    assert phone.text("turn") == "Cy"


@screens
async def test_a_failed_save_is_shown_until_a_retry_succeeds(tmp_path, monkeypatch):
    library, phone = await at_table(tmp_path)

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(library.store, "write_session", full)
        await phone.tap("key-4", "key-5")
        assert "No space left on device" in phone.text("not-saved")
    await library.writer.flush()
    await phone.settle()
    assert "not-saved" not in phone.named()
    assert Store(tmp_path).open_sessions() == [library.games["game"].session]


@screens
async def test_missing_services_fall_back_or_say_so(tmp_path):
    _, phone = await at_table(tmp_path, lacking={"share_text", "enable", "vibrate"}, web=False)
    await phone.tap("key-10", "menu")
    assert "awake" in phone.text("may-sleep")
    await phone.tap("log", "share-round", "share")
    await phone.settle()
    assert phone.text("message") == "Copied."
    phone.lacking.add("set")
    await phone.tap("copy")
    assert "cannot copy" in phone.text("message")


@screens
async def test_a_browser_copies_and_shares_within_the_tap(tmp_path):
    library, phone = await at_table(tmp_path)
    await phone.tap("key-7", "menu", "log", "share-round", "copy")
    assert phone.named()["share"].content.action.text.endswith("Ann: 7\n")
    assert phone.named()["copy"].content.action.data.endswith("Ann: 7\n")
    assert phone.text("message") == "Copied."

    poor = await Headless({"can_share", "has_copied"}).open(library, "/session/game")
    await poor.tap("menu", "log", "share-round", "share")
    assert isinstance(poor.named()["share"].content.action, ft.CopyToClipboard)
    assert "cannot copy" in poor.text("message")


@screens
async def test_sounds_are_optional_and_the_wake_lock_is_renewed(tmp_path):
    _, phone = await at_table(tmp_path)
    await phone.tap("key-10")
    assert "play" not in dict(phone.calls)
    await phone.tap("menu", "settings", "sounds", "back", "key-10")
    assert "play" in dict(phone.calls)
    phone.calls.clear()
    await phone.event(phone.page, "app_lifecycle_state_change", {"state": "resume"})
    assert [name for name, _ in phone.calls] == ["disable", "enable"]


def test_a_render_that_fails_shows_a_way_out(tmp_path, monkeypatch):
    async def scenario():
        phone = await Headless().open(await open_library(tmp_path))
        await phone.tap("settings")
        with monkeypatch.context() as patch:
            patch.setattr(home.Home, "render", lambda self: 1 / 0)
            await phone.tap("back")
            assert "scores are safe" in phone.text("recovery")
        await phone.tap("recover")
        assert "new-game" in phone.buttons()

    asyncio.run(scenario())


@screens
async def test_a_refused_wake_lock_is_asked_for_again_on_a_tap_but_not_for_ever(tmp_path):
    _, first = await at_table(tmp_path, lacking={"enable"})
    phone = await first.reloaded()
    phone.lacking.clear()
    assert not phone.device.services.wake_lock.granted
    await phone.tap("key-4")
    assert phone.device.services.wake_lock.granted
    phone.calls.clear()
    await phone.tap("key-5")
    assert "enable" not in dict(phone.calls)

    phone.lacking.add("enable")
    never = await phone.reloaded()
    await never.tap("key-6", "key-7", "key-8", "key-9", "key-J")
    assert [name for name, _ in never.calls].count("enable") == 4


@screens
async def test_two_quick_backs_leave_the_question_standing(tmp_path):
    phone = await Headless().open(await open_library(tmp_path))
    await phone.tap("new-game", "next", "next", "menu", "change-rules", "card-8", "power-skip", "back")
    await phone.press("Browser Back", "Browser Back")
    assert "Leave without agreeing?" in words(phone.page.views[0])
    await phone.press("Escape")
    await phone.tap("back", "confirm", "back")
    assert "new-game" in phone.buttons()
    assert [caught for request, caught in phone.requests if request == "catch_back"] == [False, True, False]


@screens
async def test_back_and_reload_keep_the_typed_names(tmp_path):
    phone = await Headless().open(await open_library(tmp_path))
    await phone.tap("new-game")
    await phone.fill("name", "Åse")
    await phone.tap("add-player")
    await phone.fill("name", "Bj")
    await phone.press("Browser Back")
    await phone.tap("new-game")
    for _ in ("after Back", "after a reload"):
        assert "Åse" in phone.text("player-1")
        assert phone.named()["name"].content.value == "Bj"
        phone = await phone.reloaded()


@screens
async def test_only_so_many_lost_pages_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(shell, "MOST_PARKED", 1)
    library = await open_library(tmp_path)
    older, newer = [await Headless().open(library) for _ in range(2)]
    for phone in (older, newer):
        await phone.disconnect()
    await newer.settle()
    assert older.session.expires_at <= datetime.now(UTC) < newer.session.expires_at


@screens
async def test_an_answer_may_come_after_its_control_has_left_the_screen(tmp_path):
    phone = await Headless().open(await open_library(tmp_path))
    await phone.tap("new-game")
    field, phone.holding = phone.named()["name"].content, True
    waiting = asyncio.create_task(field.focus())
    await phone.settle()
    await phone.tap("back")
    assert not waiting.done() and field not in phone.session.index.values()
    phone.holding = False
    await phone.settle()
    assert waiting.done() and waiting.exception() is None


@screens
async def test_the_class_of_an_event_is_looked_up_once(tmp_path, monkeypatch):
    _, phone = await at_table(tmp_path)
    monkeypatch.delattr(workarounds, "get_event_field_type")
    await phone.tap("key-7")
    assert phone.text("turn") == "Bo" and (ft.Container, "on_click") in workarounds._event_types
