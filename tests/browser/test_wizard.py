"""Rules agreed in the wizard are the rules that the referee enforces."""

from tests.browser.phone import SMALL_PHONE


def sevens_threes_and_eights_are_enforced(phone):
    phone.expect("turn", "Player 1")
    phone.tap("key-7")
    phone.expect("turn", "Player 2")
    phone.tap("key-9")
    phone.expect("ruling", "A 9 is too high on a 7")
    phone.tap("why")
    phone.expect("rule-behind", "After a 7, the next play must be a 7 or lower.")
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


def turn_pages(phone, *steps):
    """Each page has a `next`, so wait for the page before tapping it."""
    for landmark, tap in steps:
        phone.expect(landmark)
        phone.tap(tap)


def test_house_rules_are_agreed_enforced_saved_and_reused(server, new_phone):
    phone = new_phone(size=SMALL_PHONE).open(server.url)
    to_the_deal = [
        ("new-game", "new-game"),
        ("next", "next"),
        ("preset-classic", "customise"),
        ("special-low", "special-low"),
        ("special-invisible", "special-invisible"),
        ("special-skip", "special-skip"),
        ("special-said", "next"),
        ("example-starter", "next"),
        ("example-chance", "next"),
        ("changed-skip", "next"),
    ]
    assert len(to_the_deal) <= 10
    turn_pages(phone, *to_the_deal)
    phone.expect_gone("agreement")
    phone.tap("next")
    sevens_threes_and_eights_are_enforced(phone)
    phone.tap("rule-sheet")
    phone.expect("sheet-name", "7 low · 3 invisible · 8 skip")

    phone.tap("back", "menu", "home", "wizard", "customise")
    turn_pages(phone, ("special-said", "next"), ("example-starter", "next"), ("example-chance", "next"))
    phone.tap("save-set")
    phone.fill("name", "Cabin rules")
    phone.tap("confirm")
    phone.expect("agreement", "Cabin rules")
    # Leave Classic as the last rules, so that only the saved set can bring the others back.
    turn_pages(phone, ("agreement", "back"), ("example-chance", "back"), ("example-starter", "back"))
    turn_pages(phone, ("special-said", "back"), ("set-1", "preset-classic"), ("set-1", "next"))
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
    phone.tap("rule-sheet")
    phone.expect("sheet-name", "Cabin rules")
