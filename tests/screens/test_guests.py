"""Guests stay at the table, on a server's real keys."""

import asyncio

import pytest

from companion.app.session.commands import Undo
from companion.app.session.starting import start_session
from companion.problems import Problem
from companion.referee import read_rules
from companion.storage.keys import Keys
from companion.views.runtime import background
from tests.support.evening import deal, enter, lose, make_backup, open_library
from tests.support.headless import Headless, screens, words
from tests.support.invited import Invited
from tests.support.seated import NAMES, at_table
from tests.support.sheets import restore


async def hosted(folder, rules="classic, points_to_lose=1"):
    library = await open_library(folder)
    game, server = start_session(library, "game", NAMES, read_rules(rules)), Invited(library)
    return game, server, await Headless().open(library, "/session/game", host=server.host)


async def settled(*phones):
    for phone in phones * 2:
        await phone.finish()


@screens
async def test_guests_follow_a_rematch_in_their_seats_and_cannot_reopen_the_old_session(tmp_path):
    game, server, host = await hosted(tmp_path)
    bo, cy, watcher = [await server.guest(seat) for seat in ("take-seat-2", "take-seat-3", "watch")]
    key = server.keys.invitations["game"]
    lose(game, 0)
    await settled(host, bo, cy, watcher)
    await cy.disconnect()
    assert "undo" not in bo.buttons()
    with pytest.raises(Problem, match="Only the host"):
        game.submit(bo.device.role.actor(game), Undo())

    await host.tap("rematch")
    await settled(host, bo, watcher)
    (rematch,) = server.library.open_games()
    assert Keys(tmp_path).invitations == {rematch.session.id: key}
    assert bo.text("message") == "The host has started a rematch."
    deal(rematch)
    cy = await server.guest(session=rematch.session.id, stored=cy.stored)
    await settled(host, bo, watcher)
    for phone, rank in ((host, 4), (bo, 5), (cy, 6)):
        await phone.tap(f"key-{rank}")
        await settled(host, bo, cy, watcher)
    assert [frame.by for frame in rematch.frames[2:]] == list(rematch.standings.playing[1:])
    assert {(one.page.route, one.text("turn")) for one in (bo, cy, watcher)} == {(host.page.route, "Ann")}
    assert "key-4" not in watcher.buttons()
    assert game.standings.over


@screens
async def test_a_seat_is_not_carried_to_another_invitation(tmp_path):
    _, server, _ = await hosted(tmp_path)
    bo = await server.guest("take-seat-2")
    start_session(server.library, "other", NAMES, read_rules("classic"))
    assert "take-seat-2" in (await server.guest(session="other", stored=bo.stored)).buttons()


@screens
async def test_a_seat_is_marked_while_another_phone_has_it(tmp_path):
    _, server, _ = await hosted(tmp_path)
    late = await server.guest()

    async def taken():
        await late.settle()
        return [seat for seat in (1, 2, 3) if "Taken" in late.text(f"take-seat-{seat}")]

    bo = await server.guest("take-seat-2")
    assert await taken() == [2]
    bo = await bo.reloaded()
    await bo.tap("menu", "change-seat")
    assert await taken() == []
    await bo.tap("take-seat-3")
    await bo.disconnect()
    assert await taken() == [3]


@screens
async def test_an_absent_guests_seat_is_marked_after_a_restart_until_it_is_given_up(tmp_path):
    _, server, host = await hosted(tmp_path)

    async def restarted(*phones):
        """A new server on the same folder, and the seats that a newcomer sees as taken."""
        await settled(*phones)
        for phone in phones:
            await phone.disconnect()
        assert await server.library.close()
        again = Invited(await open_library(tmp_path))
        late = await again.guest()
        taken = [seat for seat in (1, 2, 3) if "Taken" in late.text(f"take-seat-{seat}")]
        await late.disconnect()
        return again, taken

    bo = await server.guest("take-seat-2")
    # In quotes, as so short an id can occur by chance inside a key.
    phone_id = f'"{bo.device.settings.phone}"'
    server, taken = await restarted(host, bo)
    assert taken == [2]
    assert phone_id in (tmp_path / "keys.json").read_text()
    assert phone_id.encode() not in await make_backup(server.library)

    server, taken = await restarted(
        await server.guest("menu", "change-seat", "take-seat-3", stored=bo.stored)
    )
    assert taken == [3]

    await server.host.invitations.withdraw("game")
    assert phone_id not in (tmp_path / "keys.json").read_text()
    assert (await restarted())[1] == []


@screens
async def test_a_guest_can_sit_down_although_the_seat_cannot_be_saved(tmp_path):
    _, server, _ = await hosted(tmp_path)
    late = await server.guest()
    (tmp_path / "keys.json.tmp").mkdir()
    await settled(await server.guest("take-seat-2"), late)
    assert "Taken" in late.text("take-seat-2")


@screens
async def test_withdrawing_asks_first_and_each_end_has_its_own_words(tmp_path):
    _, server, host = await hosted(tmp_path)
    bo = await server.guest("take-seat-2")
    await host.tap("menu", "invite")
    await host.finish()
    shown = " ".join(words(host.page.views[0]))
    assert "this computer only" in shown and "Scan this" not in shown
    await host.tap("withdraw", "cancel")
    assert bo.device.role.access.holds()
    await host.tap("withdraw", "confirm")
    await settled(host, bo)
    assert "Ask the host for a new one" in bo.text("shut-out")

    cy = await server.guest("take-seat-3")
    await host.tap("back", "menu", "delete-session", "confirm")
    await settled(host, cy)
    assert cy.text("shut-out") == "The host has deleted this session."
    assert host.page.route == "/" and "continue" not in host.buttons()


@screens
async def test_a_stall_while_connecting_forgets_neither_seat_nor_language(tmp_path, monkeypatch):
    game, server, _ = await hosted(tmp_path)
    deal(game)
    bo = await server.guest("take-seat-2", "menu", "settings", "language-nb")
    # Any call that would give up after a while now does so at once.
    monkeypatch.setattr(background.attempt, "__defaults__", (0.001,))
    again = Headless()
    again.stored, again.holding = bo.stored, True
    await again.open(server.library, access=bo.device.role.access)
    await asyncio.sleep(0.05)
    again.holding = False
    await settled(again)
    assert (again.device.settings, again.device.t.language) == (bo.device.settings, "nb")
    assert "key-7" in again.buttons()


@screens
async def test_the_banner_tells_of_the_restored_table_and_not_of_an_old_play(tmp_path):
    library, phone = await at_table(tmp_path / "here")
    await phone.tap("key-4")
    elsewhere = await open_library(tmp_path / "elsewhere", editor="b")
    await restore(elsewhere, await make_backup(library))
    enter(elsewhere.games["game"], "Bo: 9")
    await restore(library, await make_backup(elsewhere))
    await phone.settle()
    assert (phone.text("ruling"), phone.text("turn")) == ("Bo played 9.", "Cy")
