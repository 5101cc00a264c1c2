"""A table's first week, and the next."""

import sys
from datetime import datetime

from tests.browser.phone import SMALL_PHONE
from tests.browser.playing import name_players
from tests.browser.server import Server

NAMES = ["Ann", "Bo", "Cy", "Di"]


def palace_on(day):
    """The command, with a clock that starts on that evening."""
    start = datetime.fromisoformat(f"{day} 20:00").timestamp()
    clock = f"now, shift = time.time, {start} - time.time(); time.time = lambda: now() + shift"
    return (
        sys.executable,
        "-c",
        f"import runpy, time; {clock}; runpy.run_module('companion', run_name='__main__')",
    )


def lose(phone, *seats):
    for seat in seats:
        phone.tap(f"seat-{seat}")
        phone.expect("confirm", f"{NAMES[seat - 1]} lost")
        phone.tap("confirm")
        phone.expect_gone("confirm")


def test_two_weeks_running(tmp_path, new_phone):
    phone = new_phone(size=SMALL_PHONE)
    with Server(tmp_path, command=palace_on("2026-12-11")) as server:
        name_players(phone.open(server.url), NAMES)
        phone.tap("next", "scores-only")
        lose(phone, 2, 1, 2, 2, 1, 2, 2)
        phone.expect("result", "Bo lost the session")
        phone.page.goto("about:blank")

    with Server(tmp_path, command=palace_on("2026-12-18")) as server:
        phone.open(server.url).expect("last-evening", "Bo lost the last session. 11 December 2026")
        phone.expect_gone("stakes")  # The title is four rounds away, which is too far to tell.
        phone.double("again")
        phone.expect("dealer", "Bo deals")
        phone.tap("who-is-here", "here-4", "done")
        phone.expect_gone("seat-4")
        lose(phone, 1, 1, 1)
        phone.expect("stakes", "Losing the next round makes Ann the worst of 2026.")
        phone.reload()
        lose(phone, 1)
        phone.expect("stakes", "Ann has taken over as the worst of 2026.")
        lose(phone, 1)
        phone.expect("result", "Ann lost the session")

        phone.tap("back")
        phone.expect("last-evening", "Ann lost the last session. 18 December 2026")
        phone.tap("year-story")
        phone.expect("story-worst", "The worst of 2026, so far: Ann")
        phone.expect("story-session", "Ann (5 of 5 rounds lost, 18 December 2026)")
        phone.tap("back", "history", "season")
        phone.expect("season-4", "4. Ann: 57% (7 of 12)")
        phone.page.goto("about:blank")
    assert (len([*tmp_path.glob("done/*.json")]), [*tmp_path.glob("open/*.json")]) == (2, [])
