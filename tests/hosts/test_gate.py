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
from companion.hosts.uploads import Uploads
from companion.paths import ASSETS
from companion.problems import Problem
from companion.storage.keys import Keys
from tests.support.wire import Action, Wire, cookie_for, dial, frame, greeting

pytestmark = pytest.mark.anyio
UPLOAD_LIMIT = 2_000_000


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    house = SimpleNamespace(keys=Keys(tmp_path_factory.mktemp("keys")), uploads=Uploads(UPLOAD_LIMIT))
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
        door = gate.Gate(house.keys, house.address.port, Site(), converse, house.uploads.receive)
        server = WebServer(door, ready, partial(asyncio.sleep, 0))
        thread = threading.Thread(target=server.run, args=[[house.address.socket]])
        thread.start()
        try:
            assert started.wait(30)
            house.owner = cookie_for(house.address.here(house.keys.owner))
            yield house
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def guest(house):
    session = secrets.token_hex(6)
    house.keys.invite(session)
    link = house.address.here(house.keys.invitations[session])
    return SimpleNamespace(session=session, link=link, cookie=cookie_for(link))


@pytest.fixture(scope="module")
def ask(house):
    with httpx.Client(trust_env=False) as client:

        def ask(path, cookie="", method="GET", content=None, **headers):
            headers = {name.replace("_", "-"): value for name, value in headers.items()}
            url = path if path.startswith("http") else house.url + path
            return client.request(method, url, content=content, headers={"cookie": cookie, **headers})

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


def test_the_key_moves_from_the_address_into_a_cookie(house, ask):
    answer = ask(f"/history?key={house.keys.owner}")
    assert (answer.status_code, answer.headers["location"]) == (303, "/history")
    assert {"HttpOnly", "SameSite=lax"} <= set(answer.headers["set-cookie"].split("; "))
    page = ask("/history", house.owner)
    assert "flutter_bootstrap.js" in page.text
    assert house.keys.owner not in page.text
    assert page.headers["content-security-policy"] == "frame-ancestors 'none'"


@pytest.mark.parametrize("path", ["//other.invalid/", "/%5Cother.invalid", "/%09/other.invalid"])
def test_the_redirect_stays_on_this_server(house, ask, path):
    target = ask(f"{path}?key={house.keys.owner}").headers["location"]
    assert target[0] == "/"
    assert target[1] not in "/\\\t"


@pytest.mark.parametrize("method", ["GET", "PUT", "POST", "DELETE"])
@pytest.mark.parametrize("path", ["/", "/history", "/admission", "/upload/1", "/main.dart.js", "/icons/x"])
def test_a_stranger_is_only_told_how_to_get_in(ask, method, path):
    answer = ask(path, method=method)
    assert answer.status_code == 403
    assert "ask the host" in answer.text
    assert "<script" not in answer.text


@pytest.mark.parametrize("key", ["", "0" * 32, "blåbær", "%00", "a" * 5000])
def test_a_wrong_key_gives_no_cookie(house, ask, key):
    answer = ask(f"/?key={key}")
    assert answer.status_code == 403
    assert "no longer works" in answer.text
    assert "set-cookie" not in answer.headers


def test_the_refusal_is_in_the_visitors_language(ask):
    assert '<html lang="nb">' in ask("/", accept_language="de, nn-NO;q=0.9, en;q=0.8").text
    assert '<html lang="en">' in ask("/", accept_language=";;,").text


def test_a_guests_key_in_the_owners_cookie_makes_no_owner(house, guest, ask):
    name, key = house.owner.partition("=")[0], guest.cookie.partition("=")[2]
    assert ask("/upload/1", f"{name}={key}", "PUT", origin=house.url).status_code == 403


async def test_the_owner_stays_the_owner_after_scanning_an_invitation(house, guest):
    async with Wire(house.url, f"{guest.cookie}; {house.owner}") as phone:
        await phone.expect("who", "the owner")


async def test_a_stranger_gets_no_websocket(house):
    with pytest.raises(InvalidStatus, match="403"):
        await dial(house.url)


@pytest.mark.parametrize("origin", [None, "null", "http://127.0.0.1:1", "http://other.invalid", "http://["])
async def test_another_sites_page_gets_no_websocket(house, origin):
    with pytest.raises(InvalidStatus, match="403"):
        await dial(house.url, house.owner, origin=origin)


async def test_a_withdrawn_invitation_stops_at_once_and_for_good(house, guest, ask):
    async with Wire(house.url, guest.cookie) as phone:
        await phone.tap("who")
        await eventually(lambda: guest.session in house.taps)
        house.keys.withdraw(guest.session)
        house.keys.invite(guest.session)
        await phone.tap("who")
    await eventually(lambda: phone.session_id not in house.connected)
    assert house.taps.count(guest.session) == 1
    assert ask(guest.link).status_code == ask("/admission", guest.cookie).status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        await dial(house.url, guest.cookie)


async def test_a_screen_is_resumed_only_with_the_rights_that_made_it(house, guest):
    async with Wire(house.url, house.owner) as first:
        await first.expect("who", "the owner")
    await eventually(lambda: first.session_id not in house.connected)
    async with Wire(house.url, guest.cookie, session_id=first.session_id) as other:
        await other.expect("who", guest.session)
        assert b"the owner" not in other.heard
    async with Wire(house.url, house.owner, session_id=first.session_id) as again:
        assert again.session_id == first.session_id


async def test_a_full_table_says_so_and_still_admits_the_owner(house, guest, ask):
    async with AsyncExitStack() as table:
        for _ in range(gate.MAX_SOCKETS):
            await table.enter_async_context(dial(house.url, guest.cookie))
        assert await close_code(await dial(house.url, guest.cookie)) == gate.TRY_AGAIN_LATER
        assert ask("/admission", guest.cookie).status_code == 429
        assert "Too many screens" in ask("/", guest.cookie).text
        async with Wire(house.url, house.owner) as phone:
            await phone.expect("who", "the owner")
    await eventually(lambda: ask("/admission", guest.cookie).status_code == 204)


async def test_a_message_may_be_only_so_large(house, guest):
    def typed(size):
        return frame(Action.UPDATE_CONTROL_PROPS, id=-1, props={"value": "x" * size})

    for cookie, limit in [(guest.cookie, sockets.MAX_GUEST_BYTES), (house.owner, sockets.MAX_OWNER_BYTES)]:
        async with dial(house.url, cookie) as socket:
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
        async with dial(house.url, guest.cookie) as socket:
            for message in talk:
                await socket.send(message)
            assert await close_code(socket) == sockets.NOT_UNDERSTOOD, talk
    await eventually(lambda: not house.talking and not house.connected)
    assert not [record for record in caplog.records if record.exc_info]


async def test_a_socket_that_never_registers_is_let_go(house, guest, monkeypatch):
    async with dial(house.url, guest.cookie):
        await eventually(lambda: house.talking)
    await eventually(lambda: not house.talking)
    monkeypatch.setattr(sockets, "GREETING_SECONDS", 0.05)
    assert await close_code(await dial(house.url, guest.cookie)) == sockets.NOT_UNDERSTOOD


async def test_a_phone_that_vanishes_in_mid_answer_is_let_go(house, guest, caplog):
    for _ in range(20):
        socket = await dial(house.url, guest.cookie)
        await socket.send(greeting())
        socket.transport.abort()
    async with Wire(house.url, guest.cookie) as phone:
        await phone.expect("who")
    await eventually(lambda: not house.talking)
    assert not [record for record in caplog.records if record.exc_info]


def expect_upload(house):
    async def begin():
        path, file = house.uploads.expect()
        return path, asyncio.run_coroutine_threadsafe(asyncio.wait_for(file, 20), house.loop)

    return asyncio.run_coroutine_threadsafe(begin(), house.loop).result()


def test_only_the_owners_page_uploads_and_only_once(house, guest, ask):
    path, file = expect_upload(house)
    put = partial(ask, path, method="PUT", content=b"x" * UPLOAD_LIMIT)
    assert put(guest.cookie, origin=house.url).status_code == 403
    assert put(house.owner, origin="http://127.0.0.1:1").status_code == 403
    assert put(house.owner, origin=house.url).status_code == 200
    assert file.result() == b"x" * UPLOAD_LIMIT
    assert put(house.owner, origin=house.url).status_code == 404


def test_too_large_an_upload_is_refused_on_the_screen_too(house, ask):
    path, file = expect_upload(house)
    assert ask(path, house.owner, "PUT", b"x" * (UPLOAD_LIMIT + 1), origin=house.url).status_code == 413
    with pytest.raises(Problem, match="larger than 2 MB"):
        file.result()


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
