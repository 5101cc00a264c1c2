"""Teaching the referee a table's rules, by touch."""

import re

from tests.browser.phone import Phone
from tests.browser.playing import start_game
from tests.browser.server import Server


def take(phone, words):
    phone.expect("offer-1")
    phone.tap(next(id for id in ("offer-1", "offer-2", "offer-3") if words in phone.text(id)))
    phone.expect("ruling", words)


def test_three_rules_are_taught_in_play_and_found_after_a_restart(browser, tmp_path):
    taught = [
        "An 8 skips the next player.",
        "A 7 must be followed by a 7 or lower.",
        "A 6 announced as “red” gives",
    ]
    with Server(tmp_path) as server:
        phone = Phone(browser, size=(360, 510)).open(server.url)
        start_game(phone)
        phone.tap("key-7", "key-4", "our-rule")
        take(phone, taught[1])
        phone.tap("key-6", "our-rule", "pile-next", "about-6", "make-rule", "start-colour", "confirm", "next")
        phone.expect("ruling", taught[2])
        phone.tap("key-8", "our-rule", "turn-1")
        take(phone, taught[0])
        phone.expect("pile", "pile 1 · draw pile 21")
        phone.close()
    with Server(tmp_path) as server:
        phone = Phone(browser, size=(360, 510)).open(server.url)
        phone.tap("continue", "key-10", "key-6", "called-1")
        phone.expect("turn", "Player 3")
        phone.tap("menu", "home", "rule-sheet")
        phone.expect("crib", taught[2])
        phone.expect("crib", re.compile("7: Next must be 7 or lower.* 8: Skips the next player"))
        phone.close()
