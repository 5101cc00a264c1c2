"""Rules agreed in the wizard are the rules that the referee enforces."""

from tests.browser.phone import SMALL_PHONE
from tests.browser.playing import turn_pages


def sevens_threes_and_eights_are_enforced(phone):
    phone.expect("turn", "Player 1")
    phone.tap("key-7")
    phone.expect("turn", "Player 2")
    phone.tap("key-9")
    phone.expect("ruling", "A 9 is too high on a 7")
    phone.tap("why")
    phone.expect("rule-behind", "A 7 must be followed by a 7 or lower.")
    phone.tap("back")

    phone.tap("key-3")
    phone.expect("turn", "Player 3")
    phone.tap("key-K")
    phone.expect("ruling", "A king is too high on a 7")

    phone.tap("key-5")
    phone.expect("turn", "Player 1")
    phone.tap("key-8")
    phone.expect("ruling", "Player 2 is skipped")
    phone.expect("turn", "Player 3")


def give(phone, rank, *powers):
    """Each card's page has the same buttons, so wait for the card."""
    phone.tap(f"card-{rank}")
    phone.expect("card-page", f" {'ace' if rank == 'A' else rank}")
    phone.tap(*(f"power-{power}" for power in powers))
    phone.expect(f"example-{powers[-1]}")


def test_house_rules_are_agreed_enforced_saved_and_reused(server, new_phone):
    phone = new_phone(size=SMALL_PHONE).open(server.url)
    # Ten taps from Home to the deal.
    turn_pages(phone, ("new-game", "new-game"), ("player-1", "next"))
    give(phone, 7, "low")
    give(phone, 3, "invisible")
    give(phone, 8, "skip")
    turn_pages(phone, ("card-page", "next"), ("chosen", "next"), ("dealer", "next"))
    sevens_threes_and_eights_are_enforced(phone)
    phone.tap("menu", "rule-sheet")
    phone.expect("crib", "7: Next must be 7 or lower. 8: Skips the next player.")

    phone.tap("back", "menu", "home", "wizard", "more-rules", "read-out", "save-set")
    phone.fill("name", "Cabin rules")
    phone.tap("confirm")
    phone.expect("agreement", "Cabin rules")
    # Leave Classic as the last rules, so that only the saved set can bring the others back.
    turn_pages(phone, ("agreement", "back"), ("set-1", "preset-classic"), ("set-1", "next"))
    phone.expect_gone("preset-classic")

    server.stop()
    server.start()
    phone = new_phone(size=SMALL_PHONE).open(server.url)
    phone.tap("new-game", "next")
    phone.expect("set-1", "Cabin rules")
    phone.tap("set-1", "next")
    phone.expect_gone("preset-classic")
    phone.tap("next")
    sevens_threes_and_eights_are_enforced(phone)
    phone.tap("menu", "rule-sheet")
    phone.expect("sheet-name", "Cabin rules")


def test_several_powers_a_barred_finish_and_an_own_rule_are_seen_at_the_table(server, new_phone):
    phone = new_phone(size=SMALL_PHONE).open(server.url)
    turn_pages(phone, ("new-game", "new-game"), ("player-1", "next"))
    give(phone, 7, "low", "anytime")
    give(phone, 3, "invisible")
    give(phone, 8, "skip")
    for rank in (2, 10, "A"):
        give(phone, rank, "no_finish")
    phone.tap("card-K")
    phone.expect("card-page", "king")
    phone.tap("add-own")
    phone.fill("own-text", "Bow to the <b>king</b>")
    phone.tap("confirm")
    turn_pages(phone, ("own-1", "next"), ("chosen", "read-out"))
    phone.expect("changed-no_finish", "Nobody may go out on a 2, a 10 or an ace")
    phone.expect("agreed-own-1", "Bow to the <b>king</b>")
    turn_pages(phone, ("agreement", "next"), ("dealer", "next"))

    sevens_threes_and_eights_are_enforced(phone)
    phone.tap("key-K")
    phone.expect("reminder", "Bow to the <b>king</b>")
    phone.expect("turn", "Player 1")
    phone.tap("key-7")
    phone.expect("turn", "Player 2")

    phone.tap("menu", "fix", "stop-counting")
    phone.expect_gone("stop-counting")
    phone.tap("key-2")
    phone.expect("turn", "Player 3")
    phone.tap("out")
    phone.expect("ruling", "Nobody may go out on a 2")
    phone.tap("menu", "rule-sheet")
    phone.expect("crib", "King: Bow to the <b>king</b>")


def test_names_are_typed_one_after_another_and_the_cards_fit_a_small_phone(server, new_phone):
    phone = new_phone(size=SMALL_PHONE).open(server.url)
    phone.tap("new-game")
    phone.fill("name", "")
    box = phone.find("name").locator("input, textarea").first
    for number, name in enumerate(["Ann", "Anna", "Bo", "Cy", "Di", "Eva", "Ida", "Jon", "Kai", "Liv"], 1):
        phone.page.keyboard.type(f"{name}\n")
        phone.expect(f"player-{number}", name)
        phone.until(lambda: not box.input_value(), "the field to be emptied")
    # A refusal keeps the focus too, so the name can be put right.
    phone.page.keyboard.type("Bo\n")
    phone.expect("message", "already at the table")
    phone.page.keyboard.type("b\n")
    phone.expect("player-11", "Bob")
    assert box.bounding_box()["y"] < phone.find("next").bounding_box()["y"] < SMALL_PHONE[1]

    phone.tap("next")
    phone.expect("card-joker")
    hint, agree = phone.find("chosen").bounding_box(), phone.find("next").bounding_box()
    assert phone.find("card-joker").bounding_box()["y"] < hint["y"] < agree["y"] - hint["height"]
