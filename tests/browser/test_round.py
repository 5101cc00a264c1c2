"""Whole rounds, by touch, on a small phone."""

import re

import pytest

from companion.referee import PRESETS, Chance, ThrowIn, judge, read_records
from companion.referee.cards import RANKS, rank_text
from tests.browser.phone import SMALL_PHONE
from tests.browser.playing import agree, enter, failed_blind, name_players, short_round, start_game
from tests.browser.relay import Relay

NAMES = ["Åse", "van Dijk", "Cy"]
# What a screen reader would be told. An announcement leaves the page again at once.
LISTEN = """() => {
    window.heard = "";
    for (const region of document.querySelectorAll("[aria-live]"))
        new MutationObserver(() => heard += region.textContent).observe(region, {childList: true});
}"""


def eventful(preset):
    def wanted(moves):
        kinds = {type(made.entry) for made in moves}
        extras = preset == "classic" or {Chance, ThrowIn} <= kinds
        return extras and any(made.burn for made in moves) and any(map(failed_blind, moves))

    return wanted


def assert_fits_with_full_targets(phone):
    boxes = phone.page.locator("[flt-semantics-identifier][role=button]").evaluate_all(
        "all => all.map(one => [one.getAttribute('flt-semantics-identifier'), one.getBoundingClientRect()])"
    )
    assert len(boxes) > 18
    for id, box in boxes:
        assert min(box["width"], box["height"]) >= 47.5, id
        assert box["right"] <= SMALL_PHONE[0] and box["bottom"] <= SMALL_PHONE[1], id
    assert not re.search(r"- button:?$", phone.screen(), re.MULTILINE), "a button has no name"


@pytest.mark.parametrize("preset", ["classic", "norwegian"])
def test_a_whole_round_by_tapping(server, new_phone, preset):
    real = short_round(PRESETS[preset], len(NAMES), eventful(preset))
    with Relay(server.port) as relay:
        phone = new_phone(size=SMALL_PHONE).open(relay.through(server.url))
        name_players(phone, NAMES)
        phone.tap(f"preset-{preset}", "next", f"seat-{real.turn + 1}")
        refused = False
        for number, made in enumerate(real.moves()):
            enter(phone, real, made, NAMES)
            if made.burn:
                phone.expect("ruling", "Burned by")
            if failed_blind(made):
                phone.expect("ruling", f"{NAMES[made.entry.seat]} takes")
            if not refused and number > 2 and not real.fits(RANKS[1]) and real.hands[real.turn]:
                refused = True
                phone.tap(f"key-{rank_text(RANKS[1])}")
                phone.expect("ruling", "A 3 is too low")
                assert_fits_with_full_targets(phone)
                phone.tap("key-2", "undo")
                phone.expect("ruling", "Undone")
            if number == 20:
                phone.reload()
            if number == 30:
                relay.cut(stay_offline=True)
                phone.page.locator("#connection").wait_for()
                relay.restore()
                phone.page.locator("#connection").wait_for(state="detached")
            agree(phone, real, NAMES)
        assert refused and number > 30
        phone.tap("not-right", "menu", "fix", "log", "share-round")
        shared = phone.find("shared-text").text_content()
        phone.tap("back")
        phone.expect("share-round")
        phone.tap("back", "next")
        phone.expect("result", f"{NAMES[real.seated[0]]} lost")
        phone.expect(f"seat-{real.seated[0] + 1}", "1 point")
    (record,) = read_records(shared)
    table = record.table
    for entry in record.entries:
        table = judge(table, entry).table
    assert (record.players, list(table.out)) == (tuple(NAMES), real.out)


def test_a_laptop_plays_by_keyboard_and_back_keeps_the_round(server, new_phone):
    laptop = new_phone(size=(1024, 700)).open(server.url)
    start_game(laptop)
    laptop.expect("key-2")
    for key in ("7", "x", "q"):
        laptop.page.keyboard.press(key)
    laptop.expect("pile", "queen, 7, 7")
    laptop.page.evaluate(LISTEN)
    laptop.page.keyboard.press("4")
    laptop.until(lambda: "A 4 is too low on a queen" in laptop.page.evaluate("heard"), "the announcement")
    laptop.tap("menu", "rule-sheet")
    laptop.expect_gone("key-2")
    laptop.page.go_back()
    laptop.expect("turn", "Player 3")
    laptop.page.wait_for_url(re.compile("/session/"))
    laptop.page.go_back()
    laptop.expect_gone("allow")
    laptop.page.wait_for_url(re.compile("/session/"))
    laptop.page.go_back()
    laptop.tap("continue")
    laptop.expect("turn", "Player 3")


def test_a_clerk_who_looked_away_catches_up_from_a_refusal(server, new_phone):
    phone = new_phone(size=SMALL_PHONE).open(server.url)
    start_game(phone)
    phone.tap("key-K", "key-4")
    phone.expect("catch-up", "Behind?")
    phone.tap("catch-up", "key-4")
    phone.expect("turn", "Whose turn?")
    phone.tap("times-3")
    phone.expect("turn", "Whose turn?")
    assert_fits_with_full_targets(phone)
    phone.tap("seat-1")
    phone.expect("ruling", "Caught up: 4 4 4 on top. Counting stops")
    phone.tap("key-4")
    phone.expect("ruling", "Burned by four of a kind! Player 1 plays again.")
    phone.tap("undo", "undo")
    phone.expect("pile", "On top: king. pile 1 · draw pile 24")
    phone.expect("turn", "Player 2")
