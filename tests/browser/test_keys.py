"""A browser shows its key to our server, and to no other on the same address."""

import json

from companion.storage.keys import Keys
from tests.browser.installed import StaticHost
from tests.browser.playing import start_game
from tests.browser.test_phones import invite

ALL_THAT_A_PAGE_SEES = """async () => [
    document.cookie, document.referrer, window.name, { ...localStorage }, { ...sessionStorage },
    await indexedDB.databases(), await caches.keys(),
]"""


def test_no_key_reaches_another_port_also_from_an_old_cookie(server, new_phone, tmp_path):
    (tmp_path / "www").mkdir()
    (tmp_path / "www/index.html").write_text("Another server")
    owner, guest, key = new_phone(), new_phone(), Keys(server.data_dir).owner
    old_cookie = {"name": f"palace-owner-{server.port}", "value": key, "url": server.origin, "httpOnly": True}

    def told_to_another_port(phone, other):
        """By a link in the app, which would also name the page that it is on."""
        phone._hosts.add(other.url.removeprefix("http://"))
        phone.page.evaluate("address => { location = address; }", other.url)
        phone.page.get_by_text("Another server").wait_for()
        return json.dumps([phone.page.evaluate(ALL_THAT_A_PAGE_SEES), other.heard])

    with StaticHost(tmp_path / "www") as other:
        # As release 1.1 left it. This also shows that the other server would notice a key.
        owner.context.add_cookies([old_cookie])
        assert key in told_to_another_port(owner, other)
        other.heard.clear()

        start_game(owner.open(server.url))
        link = invite(owner)
        guest.open(link).expect("watch")
        for phone, its_key in ((owner, key), (guest, link.partition("key=")[2])):
            assert its_key not in phone.page.url
            assert its_key not in told_to_another_port(phone, other)
            assert phone.context.cookies() == []
        assert not [request for request in other.heard if "cookie" in request.lower()]

    # Neither an invitation nor a dead link takes the owner's key away.
    owner.visit(link)
    owner.open(f"{server.origin}/settings?key={'0' * 32}").expect("haptics")
    owner.scroll_to("backup")
    owner.expect("backup")
    assert owner.page.evaluate("localStorage['palace.keys']") == key


def test_a_window_without_an_address_bar_gets_in_by_a_pasted_link_and_finds_the_licences(server, new_phone):
    phone = new_phone(size=(360, 510))
    phone.visit(server.origin)
    field = phone.page.get_by_label("paste the link")
    field.fill(server.origin)
    assert not field.evaluate("field => field.validity.valid")
    field.fill(f"Join us: {server.url.replace('127.0.0.1', 'laptop.invalid')} tonight")
    field.press("Enter")
    field.wait_for(state="detached")
    phone.wake()
    phone.tap("settings")
    phone.scroll_to("licences")
    with phone.context.expect_page() as opened:
        phone.tap("licences")
    opened.value.get_by_text("Twemoji").wait_for()
