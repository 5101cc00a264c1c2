"""Fingers bounce: the worst cases, with real touches and a real mouse."""

import re

from tests.browser.phone import SMALL_PHONE
from tests.browser.playing import add_player, start_game
from tests.browser.relay import Relay


def bounce(phone, identifier, then, text="", **how):
    """Double a tap once `then` has appeared under it, and find that the second tap changed nothing."""
    seen, shown = [], phone.page.locator("flutter-view").aria_snapshot

    def settled():
        phone.expect(then, text)
        while len(seen) < 2 or seen[-1] != seen[-2]:
            phone.page.wait_for_timeout(100)
            seen.append(shown())

    phone.double(identifier, between=settled, **how)
    phone.page.wait_for_timeout(300)
    assert shown() == seen[-1]


def test_a_bounce_does_nothing_whatever_has_appeared(server, new_phone):
    phone = new_phone(size=SMALL_PHONE).open(server.url)
    phone.tap("new-game")
    add_player(phone, 1, "Ann")
    bounce(phone, "player-2", "confirm")
    phone.page.keyboard.type("Bo\n")
    phone.expect("player-2", "Bo")
    add_player(phone, 3, "Cy")
    add_player(phone, 4, "Dee")
    phone.scroll_to("remove-3")
    bounce(phone, "remove-3", "player-3", "Dee", gap=0.3)
    bounce(phone, "next", "preset-classic", gap=0.12, slip=(9, -7))
    bounce(phone, "next", "scores-only", finger=False)
    bounce(phone, "next", "turn", "Ann", gap=0.3)

    phone.tap("key-5")
    bounce(phone, "times-2", "undo", "5 5")
    phone.tap("key-6", "key-4")
    bounce(phone, "allow", "turn", "Ann")
    phone.tap("key-7", "key-7")
    bounce(phone, "both", "undo", "7 7")
    phone.tap("menu", "more", "invite", "withdraw")
    bounce(phone, "confirm", "invite-again")
    phone.tap("back", "menu", "fix", "log")
    bounce(phone, "move-1", "turn", "Bo")
    for seat, name in ((1, "Ann"), (2, "Bo")):
        phone.tap(f"seat-{seat}")
        phone.expect("out", name)
        phone.tap("out")
    phone.expect("turn", "Dee lost")
    bounce(phone, "next", "seat-3", "1 point")
    phone.tap("seat-2")
    bounce(phone, "confirm", "seat-2", "1 point")


def test_keys_repeat_and_other_spots_count_also_on_a_slow_link(server, new_phone):
    with Relay(server.port) as relay:
        phone = new_phone(size=SMALL_PHONE).open(relay.through(server.url))
        phone.tap("new-game")
        phone.expect("remove-1")

        # The page goes by the fingers' times, however late and bunched the taps would reach Python.
        relay.hold()
        phone.double("remove-1")
        relay.release()
        phone.expect("player-1", "Player 2")
        phone.tap("next")
        phone.expect("preset-classic")
        phone.pause()
        # As a screen reader clicks: without a position.
        phone.find("next").evaluate("node => { node.click(); node.click(); }")
        phone.expect("scores-only")
        phone.page.wait_for_timeout(400)
        phone.tap("next")
        phone.expect("turn", "Player 2")

        phone.double("key-5", gap=0.12)
        phone.expect("undo", re.compile("Player 3.*5"))
        across = phone.find("key-7").bounding_box()["x"] - phone.find("key-6").bounding_box()["x"]
        phone.double("key-6", gap=0.05, slip=(across, 0), finger=False)
        phone.expect("undo", re.compile("Player 3.*7"))
        phone.double("undo")
        phone.expect("undo", re.compile("Player 3.*5"))
        phone.page.keyboard.type("88")
        phone.expect("undo", re.compile("Player 3.*8"))
        # A rank that answers a question does not repeat, although it is the same key.
        phone.tap("catch-up", "seat-1")
        phone.expect("hint", "Player 2")
        bounce(phone, "key-9", "undo", "catch-up")
        phone.double("key-J", gap=0.12)
        phone.expect("pile", "jack, jack, 9")


def test_a_bounce_does_not_fall_through_a_sheet_onto_a_phone_in_the_middle(phone):
    """When the sheet closes, the page presses a key of its own to say how it lies."""
    start_game(phone)
    phone.tap("menu", "middle", "key-5", "key-7", "key-4", "our-rule")
    phone.expect("offer-1")
    phone.page.evaluate("addEventListener('keydown', () => (window.pressed = true), true)")
    phone.page.evaluate("window.heard = 0; document.addEventListener('pointerdown', () => heard++, true)")
    phone.double("offer-1", between=lambda: phone.page.wait_for_function("window.pressed"))
    assert phone.page.evaluate("heard") == 1
