"""Fingers bounce. This is the phone package's guard; tests/browser/test_doubled_taps.py has the page's."""

import pytest

from tests.support.crawler import crawl, kind_of
from tests.support.flet_stand_in import children
from tests.support.headless import screens, words
from tests.support.seated import at_table
from tests.support.starts import STARTS, every_screen

SPOT = (100, 100)
MEANT_TO_REPEAT = {
    "key-N",
    "plus-one",
    "undo",
    "redo",
    "pass-deal",
    "turn-clockwise",
    "far-undo",
    "more",
    "more-N",
    "fewer",
    "fewer-N",
    *("earlier", "later"),
    "next-move",
    "previous-move",
}


def state(phone):
    device, library = phone.device, phone.device.library
    shown = list(words(phone.page.views[0]))
    sessions = {id: game.session for id, game in library.games.items()}
    return sessions, library.groups, device.settings, list(device.navigator.stack), shown, len(phone.calls)


def clickable(control):
    """Also what has no identifier, or is hidden from a screen reader, as the scrim is."""
    if getattr(control, "on_click", None):
        yield control
    for child in children(control):
        yield from clickable(child)


@pytest.mark.slow
@screens
async def test_a_doubled_tap_on_any_button_leaves_the_state_of_a_single_one(tmp_path):
    repeating = set()

    async def double(phone, id):
        repeats = id in phone.repeating()
        repeating.update(map(kind_of, phone.repeating()))
        await phone.touch(id, SPOT, after=1)
        await phone.finish()
        single = state(phone)
        same_key = (
            phone.buttons()[id].content if repeats and id in phone.repeating() & {*phone.buttons()} else None
        )
        # Without a layout, anything on the screen may be what lies under the finger.
        for control in list(clickable(phone.page.views[0])):
            if control is not same_key:
                phone.device.bounce.touched(*SPOT)
                await phone.dispatch(control, "click")
        await phone.finish()
        assert state(phone) == single, id

    visited = await crawl(tmp_path, STARTS, double)
    reached = {kind for button in visited for kind in button.screen.__mro__}
    # A session's address counts as the view that it shows.
    assert {screen.__name__ for screen in set(every_screen()) - reached} == {"SessionScreen"}
    assert {"key-N", "plus-one", "undo", "more"} <= repeating <= MEANT_TO_REPEAT


@pytest.mark.parametrize(
    ("second", "spot", "after", "pile"),
    [
        ("key-5", (100, 100), 0.15, "5 5"),
        ("key-6", (112, 112), 0.39, "5"),
        ("key-6", (100, 100), 0.41, "5 6"),
        ("key-6", (100, 125), 0.05, "5 6"),
    ],
    ids=["the same key repeats", "another key under the finger", "later", "another spot"],
)
@screens
async def test_what_is_a_bounce(tmp_path, second, spot, after, pile):
    library, phone = await at_table(tmp_path, web=False)
    await phone.touch("key-5", (100, 100))
    await phone.touch(second, spot, after)
    assert " ".join(map(str, library.games["game"].table.pile)) == pile


@screens
async def test_the_keyboard_counts_and_a_bounce_does_not_prolong_the_wait(tmp_path):
    library, phone = await at_table(tmp_path, web=False)
    await phone.touch("key-5")
    await phone.press("6")
    await phone.touch("key-7", after=0.3)
    await phone.touch("key-8", after=0.3)
    assert list(map(str, library.games["game"].table.pile)) == ["5", "6", "8"]
