"""Fingers bounce. This is the phone package's guard; tests/browser/test_doubled_taps.py has the page's."""

import pytest

from tests.support.headless import screens
from tests.support.seated import at_table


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
