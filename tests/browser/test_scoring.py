"""Sessions by wins and by places, by touch."""

from tests.browser.phone import Phone
from tests.browser.playing import name_players


def start(browser, server, way):
    phone = Phone(browser, size=(360, 510)).open(server.url)
    name_players(phone, ["Ann", "Bo", "Cy"])
    phone.tap("more-rules")
    for row, answer in (("row-scoring", f"scoring-{way}"), ("row-points_to_lose", "points_to_lose-3")):
        phone.scroll_to(row)
        phone.tap(row, answer, "done")
        phone.expect_gone("done")
    phone.tap("next", "scores-only")
    return phone


def test_a_session_by_wins_ends_in_a_champion(browser, server):
    phone = start(browser, server, "wins")
    phone.expect("next", "Who won round 1?")
    for number, seat in enumerate((2, 1, 2), 1):
        phone.tap(f"seat-{seat}", "confirm")
        phone.expect("result", f"won round {number}")
    phone.tap("deal")
    phone.expect("scores-only")
    phone.tap("seat-2", "key-5", "seat-2", "out", "menu", "just-score", "confirm")
    phone.expect("result", "Bo won the session")
    phone.close()


def test_a_session_by_places_is_tapped_in_as_people_go_out(browser, server):
    phone = start(browser, server, "places")
    phone.expect("next", "Who went out?")
    phone.tap("seat-2", "seat-1", "confirm")
    phone.expect("seat-3", "2 point")
    phone.tap("seat-1")
    phone.expect("seat-1", "Out, no. 1")
    phone.reload()
    phone.tap("seat-3", "confirm")
    phone.expect("result", "Cy lost the session")
    phone.close()
