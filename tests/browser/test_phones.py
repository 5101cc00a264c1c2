"""Several phones on one server, and those who must be kept out."""

import re
from contextlib import ExitStack
from operator import gt
from urllib.parse import urlsplit

from companion.referee import Play, Rules, judge, new_table, read_cards
from companion.scores import Moves
from companion.storage.keys import Keys
from companion.storage.store import Store
from tests.browser.phone import SMALL_PHONE
from tests.browser.playing import start_game
from tests.browser.relay import Relay
from tests.support.evening import stored_sessions

# In this order every card fits, and each fourth of a rank burns the pile.
DECK = [rank for rank in ("3", "4", "5", "6", "7", "8", "9", "J", "Q", "K", "A", "2", "10") for _ in range(4)]


def invite(owner):
    owner.tap("menu", "more", "invite")
    link = owner.text("invite-link")
    owner.tap("back")
    return link


class Evening:
    """Plays DECK on three phones, and keeps its own account of what must be on them and on the disk."""

    def __init__(self, server, phones):
        self.server, self.phones = server, phones
        self.table = new_table(Rules(), 3)
        self.plays = []

    @property
    def seat(self):
        return self.table.next or 0

    @property
    def key(self):
        return f"key-{DECK[len(self.plays)]}"

    def count(self):
        self.plays.append(Play(self.seat, read_cards(DECK[len(self.plays)])))
        self.table = judge(self.table, self.plays[-1]).table

    def play(self, phone=None):
        phone = phone or self.phones[self.seat]
        self.shows(phone)
        phone.tap(self.key)
        self.count()

    def play_until(self, seat):
        while self.seat != seat:
            self.play()

    def shows(self, *phones):
        for phone in phones:
            phone.expect("turn", f"Player {self.seat + 1}")
            if self.plays:
                phone.expect(
                    "undo", re.compile(f"Player {self.plays[-1].seat + 1}.*{self.plays[-1].cards[0]}")
                )

    def stored(self):
        (session,) = stored_sessions(Store(self.server.data_dir))
        return [entry for step in session.done if isinstance(step, Moves) for entry in step.entries]

    def agree(self):
        self.shows(*self.phones)
        self.phones[0].until(lambda: self.stored() == self.plays, "the same plays on disk")


def test_three_phones_play_one_round(server, new_phone):
    with ExitStack() as stack:
        relays = [stack.enter_context(Relay(server.port)) for _ in range(3)]
        phones = host, second, third = [new_phone(size=SMALL_PHONE) for _ in relays]
        start_game(host.open(relays[0].through(server.url)))
        link = invite(host)
        second.open(relays[1].through(link)).tap("take-seat-2")
        third.open(relays[2].through(link)).tap("take-seat-3")
        evening = Evening(server, phones)

        # A seated phone's tap is that player's, also when it is not their turn.
        evening.play()
        second.expect("your-turn")
        evening.shows(third)
        assert not third.has("your-turn")
        third.tap(evening.key)
        third.expect("ruling", "Player 2")
        evening.agree()

        # The host enters Player 2's card on a screen that has not yet heard her do it herself.
        same_card = evening.key
        relays[0].hold()
        evening.play(second)
        evening.shows(third)
        host.tap(same_card)
        relays[0].release()
        host.expect("ruling", re.compile("too late.*Player 2"))
        evening.agree()

        # One phone's quick taps all count, though it has seen the answer to none of them.
        relays[0].hold()
        for _ in range(3):
            host.tap(evening.key)
            evening.count()
        relays[0].release()
        evening.agree()

        evening.play_until(seat=2)
        evening.agree()
        third.tap(evening.key)
        second.expect("undo", "Player 3")
        third.tap("undo")
        for phone in (host, second):
            phone.expect("ruling", "Player 3’s phone undid")
        evening.agree()

        # Nobody waits for a phone that has lost the Wi-Fi, and it comes back to its seat.
        relays[1].cut(stay_offline=True)
        for _ in range(4):
            evening.play(host)
        evening.shows(host, third)
        relays[1].restore()
        evening.agree()
        assert "undid" not in second.text("ruling")
        evening.play_until(seat=1)
        second.expect("your-turn")
        evening.play()
        evening.agree()

        before = [phone.connections for phone in phones]
        server.restart()
        host.until(lambda: all(map(gt, (phone.connections for phone in phones), before)), "all to reconnect")
        evening.agree()

        while not evening.table.over:
            evening.play()
        loser = evening.table.loser + 1
        host.expect("turn", f"Player {loser}")
        host.tap("next")
        for phone in phones:
            phone.expect(f"seat-{loser}", "1 point")
        assert evening.stored() == evening.plays

        # The guests follow into the rematch in their seats, also one who was away when it began.
        host.tap("menu")
        host.expect("end-session")
        host.scroll_to("end-session")
        host.tap("end-session", "confirm")
        second.expect("finale")
        assert not second.has("undo")
        relays[2].cut(stay_offline=True)
        host.tap("rematch")
        host.expect("scores-only")
        host.tap("seat-2")
        relays[2].restore()
        for guest, card in ((second, "key-4"), (third, "key-5")):
            guest.expect("your-turn")
            guest.tap(card)
        host.expect("undo", re.compile("Player 3.*5"))
        assert len({urlsplit(phone.page.url).path for phone in phones}) == 1


def test_only_the_invited_get_in(server, phone, new_phone):
    start_game(phone)
    first_link, first_route = invite(phone), urlsplit(phone.page.url).path
    phone.tap("key-3", "menu", "home")
    start_game(phone)
    second_link, second_route = invite(phone), urlsplit(phone.page.url).path
    assert "key=" not in phone.page.url

    visitor = new_phone(size=SMALL_PHONE)
    for path in ("/", second_route, "/?key=" + "0" * 32):
        visitor.visit(server.origin + path)
        visitor.page.get_by_text("ask the host").wait_for()
        assert "Player" not in visitor.page.content()
    knock = """([url, ...keys]) => new Promise(done => {
        const socket = new WebSocket(url, ["palace", ...keys]);
        socket.onopen = () => done("open");
        socket.onerror = () => done("refused");
    })"""
    assert visitor.page.evaluate(knock, [f"ws://127.0.0.1:{server.port}/ws"]) == "refused"

    # A guest of the first session gets that one, whatever address they type.
    visitor.open(first_link).tap("watch")
    visitor.expect("turn", "Player 2")
    assert not visitor.has("key-3")
    for path in (second_route, "/history"):
        visitor.open(server.origin + path).expect("turn", "Player 2")
        visitor.page.wait_for_url(server.origin + first_route)
    visitor.tap("menu")
    visitor.expect("change-seat")
    assert not {"home", "invite", "delete-session", "just-score"} & set(visitor.identifiers())
    visitor.tap("settings")
    visitor.expect("haptics")
    assert not {"backup", "restore", "export-csv"} & set(visitor.identifiers())

    with Relay(server.port) as relay:
        visitor.open(relay.through(second_link)).tap("take-seat-1")
        visitor.expect("turn", "Player 1")
        phone.tap("menu", "more", "invite", "withdraw", "confirm")
        visitor.expect("shut-out")
        assert "Player" not in visitor.screen()
        relay.cut()
        visitor.page.get_by_text("This link no longer works").wait_for()
    assert visitor.visit(second_link).status == 403

    # A page from another port gets no socket, even with the key.
    key = Keys(server.data_dir).owner
    with Relay(server.port) as other_site:
        phone.visit(other_site.through(server.origin + "/manifest.json"))
        assert phone.page.evaluate(knock, [f"ws://127.0.0.1:{other_site.port}/ws", key]) == "open"
        assert phone.page.evaluate(knock, [f"ws://127.0.0.1:{server.port}/ws", key]) == "refused"

    assert server.output.count(key) == 1
    for link in (first_link, second_link):
        assert link.partition("key=")[2] not in server.output
