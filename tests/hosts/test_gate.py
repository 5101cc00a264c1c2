"""The gate, over real loopback sockets, in front of a one-button app that shows who it was told you are."""

import asyncio
import gzip
import json
import os
import random
import secrets
import stat
import threading
from contextlib import AsyncExitStack
from functools import partial
from types import SimpleNamespace

import flet as ft
import httpx
import ifaddr
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from companion.hosts import gate, sockets
from companion.hosts.address import Address, lan_addresses
from companion.hosts.server import WebServer
from companion.hosts.site import Site
from companion.hosts.transfers import MOST_WAITING, Downloads, Uploads
from companion.paths import ASSETS
from companion.problems import Problem
from companion.storage.keys import Keys
from tests.support.wire import Action, Wire, dial, frame, greeting, key_in

pytestmark = pytest.mark.anyio
UPLOAD_LIMIT = 2_000_000


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    house = SimpleNamespace(keys=Keys(tmp_path_factory.mktemp("keys")), uploads=Uploads(UPLOAD_LIMIT))
    house.downloads = Downloads()
    house.taps, house.talking, house.connected = [], 0, set()

    async def main(page):
        who = sockets.current_access.get().guest_of or "the owner"
        session = page.session.id
        house.connected.add(session)
        page.on_connect = lambda: house.connected.add(session)
        page.on_disconnect = lambda: house.connected.discard(session)
        page.add(ft.Semantics(identifier="who", content=ft.Button(ft.Text(who), on_click=partial(tap, who))))

    def tap(who):
        house.taps.append(who)

    async def converse(socket, access):
        house.talking += 1
        await sockets.converse(main, socket, access)
        house.talking -= 1

    def ready():
        house.loop = asyncio.get_running_loop()
        started.set()

    started = threading.Event()
    with Address("127.0.0.1", 0, lan=True) as house.address:
        house.url = f"http://127.0.0.1:{house.address.port}"
        door = gate.Gate(
            house.keys, house.address.port, Site(), converse, house.uploads.receive, house.downloads.send
        )
        server = WebServer(door, ready, partial(asyncio.sleep, 0))
        thread = threading.Thread(target=server.run, args=[[house.address.socket]])
        thread.start()
        try:
            assert started.wait(30)
            house.owner = key_in(house.address.here(house.keys.owner))
            yield house
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def guest(house):
    session = secrets.token_hex(6)
    house.keys.invite(session)
    link = house.address.here(house.keys.invitations[session])
    return SimpleNamespace(session=session, link=link, key=key_in(link))


@pytest.fixture(scope="module")
def ask(house):
    with httpx.Client(trust_env=False) as client:

        def ask(path, keys="", method="GET", content=None, **headers):
            headers = {name.replace("_", "-"): value for name, value in headers.items()}
            headers |= {"authorization": f"Bearer {keys}"} if keys else {}
            url = path if path.startswith("http") else house.url + path
            return client.request(method, url, content=content, headers=headers)

        yield ask


async def eventually(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.01)


async def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        async with asyncio.timeout(20):
            while True:
                await socket.recv()
    assert closed.value.rcvd.reason
    return closed.value.rcvd.code


def test_an_address_with_a_key_gives_the_page_and_no_cookie(house, guest, ask):
    for key in (house.owner, guest.key):
        page = ask(f"/history?key={key}")
        assert "flutter_bootstrap.js" in page.text and key not in page.text
        assert "set-cookie" not in page.headers
        assert page.headers["cache-control"] == "no-store"
        assert page.headers["referrer-policy"] == "same-origin"
        assert page.headers["content-security-policy"] == "frame-ancestors 'none'"


async def test_a_key_in_a_cookie_opens_nothing_and_is_taken_away(house, guest, ask):
    cookie = f"palace-guest-1={guest.key}; palace-owner-1={house.owner}; palace-owner-2={'0' * 32}"
    with pytest.raises(InvalidStatus, match="403"):
        await dial(house.url, cookie=cookie)
    assert ask("/admission", cookie=cookie).status_code == 403
    removed = ask("/history", cookie=cookie).headers.get_list("set-cookie")
    assert removed == ["palace-guest-1=; Max-Age=0; Path=/", "palace-owner-1=; Max-Age=0; Path=/"]


@pytest.mark.parametrize("keys", ["", ",", "0" * 32, "a" * 5000])
def test_a_stranger_is_not_admitted(ask, keys):
    answer = ask("/admission", keys)
    assert (answer.status_code, answer.text) == (403, "")


@pytest.mark.parametrize("key", ["", "0" * 32, "blåbær", "%00", "a" * 5000])
def test_a_wrong_key_is_told_so(ask, key):
    answer = ask(f"/?key={key}")
    assert answer.status_code == 403
    assert "no longer works" in answer.text and "flutter_bootstrap.js" not in answer.text


def test_the_refusal_is_in_the_visitors_language(ask):
    refusal = partial(ask, "/?refused=private")
    assert '<html lang="nb">' in refusal(accept_language="de, nn-NO;q=0.9, en;q=0.8").text
    assert "ask the host" in refusal(accept_language=";;,").text


async def test_the_owner_stays_the_owner_after_scanning_an_invitation(house, guest, ask):
    both = f"{guest.key},{house.owner}"
    assert ask("/admission", both).json() == {"key": house.owner, "owner": True}
    assert ask("/admission", f"{guest.key},{'0' * 32}").json() == {"key": guest.key, "owner": False}
    async with Wire(house.url, both) as phone:
        await phone.expect("who", "the owner")


async def test_a_stranger_gets_no_websocket(house):
    with pytest.raises(InvalidStatus, match="403"):
        await dial(house.url)


@pytest.mark.parametrize("origin", [None, "null", "http://127.0.0.1:1", "http://other.invalid", "http://["])
async def test_another_sites_page_gets_no_websocket(house, origin):
    with pytest.raises(InvalidStatus, match="403"):
        await dial(house.url, house.owner, origin=origin)


async def test_a_withdrawn_invitation_stops_at_once_and_for_good(house, guest, ask):
    async with Wire(house.url, guest.key) as phone:
        await phone.tap("who")
        await eventually(lambda: guest.session in house.taps)
        house.keys.withdraw(guest.session)
        house.keys.invite(guest.session)
        await phone.tap("who")
    await eventually(lambda: phone.session_id not in house.connected)
    assert house.taps.count(guest.session) == 1
    assert ask(guest.link).status_code == ask("/admission", guest.key).status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        await dial(house.url, guest.key)


async def test_a_screen_is_resumed_only_with_the_rights_that_made_it(house, guest):
    async with Wire(house.url, house.owner) as first:
        await first.expect("who", "the owner")
    await eventually(lambda: first.session_id not in house.connected)
    async with Wire(house.url, guest.key, session_id=first.session_id) as other:
        await other.expect("who", guest.session)
        assert b"the owner" not in other.heard
    async with Wire(house.url, house.owner, session_id=first.session_id) as again:
        assert again.session_id == first.session_id


async def test_a_full_table_says_so_and_still_admits_the_owner(house, guest, ask):
    async with AsyncExitStack() as table:
        for _ in range(gate.MAX_SOCKETS):
            await table.enter_async_context(dial(house.url, guest.key))
        assert await close_code(await dial(house.url, guest.key)) == gate.TRY_AGAIN_LATER
        assert ask("/admission", guest.key).status_code == 429
        assert "Too many screens" in ask("/?refused=full").text
        async with Wire(house.url, house.owner) as phone:
            await phone.expect("who", "the owner")
    await eventually(lambda: ask("/admission", guest.key).status_code == 200)


async def test_a_message_may_be_only_so_large(house, guest):
    def typed(size):
        return frame(Action.UPDATE_CONTROL_PROPS, id=-1, props={"value": "x" * size})

    for key, limit in [(guest.key, sockets.MAX_GUEST_BYTES), (house.owner, sockets.MAX_OWNER_BYTES)]:
        async with dial(house.url, key) as socket:
            for message in (greeting(), typed(limit - 100), typed(limit)):
                await socket.send(message)
            assert await close_code(socket) == sockets.TOO_LARGE


GARBAGE = [
    "text",
    b"",
    b"\0",
    b"\0\xc1",
    b"\0\x92\x63\x80",
    b"\0" + b"\x91" * 5000,
    b"\1" + greeting()[1:],
    frame(Action.SESSION_CRASHED, message=""),
    frame(Action.CONTROL_EVENT, target=[], name="click", data=None),
    frame(Action.REGISTER_CLIENT, session_id="", page_name="", page=7),
    frame(Action.REGISTER_CLIENT),
    *(b"\0" + random.Random(seed).randbytes(20) for seed in range(10)),
]


async def test_garbage_is_refused_and_leaves_nothing_behind(house, guest, caplog):
    click = frame(Action.CONTROL_EVENT, target=1, name="click", data=None)
    talks = [[bad] for bad in [*GARBAGE, click]] + [[greeting(), bad] for bad in [*GARBAGE, greeting()]]
    for talk in talks:
        async with dial(house.url, guest.key) as socket:
            for message in talk:
                await socket.send(message)
            assert await close_code(socket) == sockets.NOT_UNDERSTOOD, talk
    await eventually(lambda: not house.talking and not house.connected)
    assert not [record for record in caplog.records if record.exc_info]


async def test_a_socket_that_never_registers_is_let_go(house, guest, monkeypatch):
    async with dial(house.url, guest.key):
        await eventually(lambda: house.talking)
    await eventually(lambda: not house.talking)
    monkeypatch.setattr(sockets, "GREETING_SECONDS", 0.05)
    assert await close_code(await dial(house.url, guest.key)) == sockets.NOT_UNDERSTOOD


async def test_a_phone_that_vanishes_in_mid_answer_is_let_go(house, guest, caplog):
    for _ in range(20):
        socket = await dial(house.url, guest.key)
        await socket.send(greeting())
        socket.transport.abort()
    async with Wire(house.url, guest.key) as phone:
        await phone.expect("who")
    await eventually(lambda: not house.talking)
    assert not [record for record in caplog.records if record.exc_info]


def expect_upload(house):
    async def begin():
        path, file = house.uploads.expect()
        return path, asyncio.run_coroutine_threadsafe(asyncio.wait_for(file, 20), house.loop)

    return asyncio.run_coroutine_threadsafe(begin(), house.loop).result()


def test_only_our_page_uploads_to_the_address_it_was_told_and_only_once(house, ask):
    path, file = expect_upload(house)
    put = partial(ask, path, method="PUT", content=b"x" * UPLOAD_LIMIT)
    assert ask("/upload/" + "0" * 32, method="PUT", origin=house.url).status_code == 404
    assert put(origin="http://127.0.0.1:1").status_code == 403
    assert put(origin=house.url).status_code == 200
    assert file.result() == b"x" * UPLOAD_LIMIT
    assert put(origin=house.url).status_code == 404


def test_too_large_an_upload_is_refused_on_the_screen_too(house, ask):
    path, file = expect_upload(house)
    assert ask(path, house.owner, "PUT", b"x" * (UPLOAD_LIMIT + 1), origin=house.url).status_code == 413
    with pytest.raises(Problem, match="larger than 2 MB"):
        file.result()


def test_a_file_to_save_is_given_once_and_only_so_many_wait(house, ask):
    async def offer(*contents):
        return [await house.downloads.offer(content) for content in contents]

    content = random.Random(0).randbytes(1_000_000)
    offering = offer(b"oldest", content, *[b""] * (MOST_WAITING - 1))
    oldest, path, *_ = asyncio.run_coroutine_threadsafe(offering, house.loop).result()
    assert ask(path).content == content
    assert ask(path).status_code == ask(oldest).status_code == 404


def test_files_are_kept_by_the_browser_until_they_change(house, ask):
    font = ask("/fonts/symbols.ttf", house.owner)
    assert font.content == (ASSETS / "fonts" / "symbols.ttf").read_bytes()
    assert font.headers["cache-control"] == "no-cache"
    assert ask("/fonts/symbols.ttf", house.owner, if_none_match=font.headers["etag"]).status_code == 304
    assert ask("/manifest.json").json()["name"] == "Palace"
    assert ask("/icons/icon-192.png").content == (ASSETS / "icons" / "icon-192.png").read_bytes()


@pytest.mark.parametrize("path", ["/nothing.js", "/%2e%2e/pyproject.toml", "/keys.json", "/a%00.js"])
def test_no_other_file_is_served(house, ask, path):
    assert ask(path, house.owner).status_code == 404


def test_every_font_that_the_client_waits_for_is_served(house, ask):
    listed = ask("/assets/FontManifest.json", house.owner).json()
    assert {"Roboto", "MaterialIcons", "Symbols"} <= {family["family"] for family in listed}
    for family in listed:
        assert ask(f"/assets/{family['fonts'][0]['asset']}", house.owner).status_code == 200


def test_a_missing_fallback_font_is_answered_with_a_font(house, ask):
    assert ask("/assets/fonts/notosanssc/v37/k3kCo84.118.woff2", house.owner).content[:4] == b"wOF2"


async def test_another_device_gets_files_compressed():
    sent = []

    async def send(message):
        sent.append(message.get("body", b""))

    scope = {"type": "http", "method": "GET", "path": "/fonts/body.ttf", "client": ("127.0.0.2", 1)}
    await Site()(scope | {"headers": [(b"accept-encoding", b"gzip")]}, asyncio.Event().wait, send)
    assert gzip.decompress(b"".join(sent)) == (ASSETS / "fonts" / "body.ttf").read_bytes()


def test_the_home_networks_address_comes_first():
    def adapter(name, *addresses):
        return ifaddr.Adapter(name, name, [ifaddr.IP(each, 24, name) for each in addresses])

    found = lan_addresses(
        [
            adapter("lo", "127.0.0.1"),
            adapter("docker0", "172.17.0.1"),
            adapter("eth0", "169.254.3.3"),
            adapter("wlan0", ("fe80::1", 0, 0), "10.0.0.7"),
        ]
    )
    assert found == ["10.0.0.7", "172.17.0.1"]


def test_keys_outlast_a_restart_in_a_private_file(tmp_path):
    keys = Keys(tmp_path)
    for session in ("kept", "kept", "withdrawn"):
        keys.invite(session)
    keys.withdraw("withdrawn")
    again = Keys(tmp_path)
    assert (again.owner, dict(again.invitations)) == (keys.owner, {"kept": keys.invitations["kept"]})
    assert os.name == "nt" or stat.S_IMODE((tmp_path / "keys.json").stat().st_mode) == 0o600


@pytest.mark.parametrize("damage", [b"", b"\xff\0", b"[]", b'{"format": 1, "owner": "", "invitations": {}}'])
def test_damaged_keys_are_replaced_and_let_nobody_in(tmp_path, damage):
    (tmp_path / "keys.json").write_bytes(damage)
    keys = Keys(tmp_path)
    assert "damaged" in str(keys.notice)
    assert not keys.is_owner("")
    assert Keys(tmp_path).owner == keys.owner


def test_newer_keys_are_left_alone(tmp_path):
    (tmp_path / "keys.json").write_text('{"format": 2}')
    with pytest.raises(Problem, match="newer"):
        Keys(tmp_path)
    assert json.loads((tmp_path / "keys.json").read_text()) == {"format": 2}


def test_an_invitation_that_cannot_be_saved_does_not_hold(tmp_path):
    keys = Keys(tmp_path)
    (tmp_path / "keys.json.tmp").mkdir()
    with pytest.raises(OSError):
        keys.invite("session")
    assert not keys.invitations
