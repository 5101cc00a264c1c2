"""Each thing that happens at the table has its sound, for those who have turned them on."""

from pathlib import Path
from typing import get_args

import pytest

from companion.app.table.sounds import Sound
from companion.paths import ASSETS
from tests.support.evening import open_library
from tests.support.headless import Headless, screens
from tests.support.seated import at_table

RULES = "classic, skip=8, reverse=9"


async def heard(phone, taps):
    """The files that these taps make the device play."""
    played, answer = [], phone.answer

    def listen(call, *result):
        if call.name == "play":
            played.append(Path(phone.session.index[call.control_id].src).stem)
        answer(call, *result)

    phone.answer = listen
    await phone.tap(*taps.split())
    phone.answer = answer
    return " ".join(played)


@pytest.mark.parametrize(
    ("taps", "sounds"),
    [
        ("key-5 key-4 key-4 pickup", "card refusal refusal pickup"),
        ("key-8 key-9 key-10", "skip reverse burn"),
        ("key-5 key-5 times-3", "card card burn"),
        ("key-5 seat-1 out", "card out"),
        ("key-5 seat-1 seat-1 undo redo menu back", "card"),
    ],
)
@screens
async def test_the_table_sounds_once_for_each_event(tmp_path, taps, sounds):
    _, phone = await at_table(tmp_path, RULES)
    await phone.tap("menu", "settings", "sounds", "back")
    assert await heard(phone, taps) == sounds


@screens
async def test_quick_ruling_has_the_same_sounds(tmp_path):
    phone = await Headless().open(await open_library(tmp_path))
    await phone.tap("settings", "sounds", "back", "quick-ruling")
    assert await heard(phone, "key-9 key-4 undo key-10 clear") == "card refusal burn"
    await phone.tap("key-9")
    await phone.press("L")
    assert [name for name, _ in phone.calls].count("play") == 4, "a key that does nothing is silent"


@screens
async def test_with_sounds_off_only_a_burn_and_a_refusal_call_the_device(tmp_path):
    _, phone = await at_table(tmp_path, RULES)
    await phone.finish()
    phone.calls.clear()
    await phone.tap("key-8", "key-9", "key-4", "pickup", "key-10")
    assert [name for name, _ in phone.calls] == ["heavy_impact", "vibrate"]


def test_every_sound_has_a_file_and_together_they_are_small():
    sizes = {file.stem: file.stat().st_size for file in (ASSETS / "sounds").iterdir()}
    assert sizes.keys() == set(get_args(Sound))
    assert sum(sizes.values()) < 60_000
