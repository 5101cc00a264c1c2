"""What is said aloud."""

import pytest

from tests.support.headless import screens
from tests.support.seated import at_table


def said(phone):
    return [facts["text"] for request, facts in phone.requests if request == "speak"]


async def speaking(folder, setting, **options):
    _, phone = await at_table(folder, "classic, skip=8, reverse=Q", **{"web": True} | options)
    await phone.tap("menu", "settings", f"speech-{setting}", "back")
    phone.requests.clear()
    return phone


EVENTS = [
    "Bo is skipped. Cy’s turn.",
    "A 4 is too low on an 8. Play 8 or higher, a 2 or a 10, or pick up. Cy’s turn.",
    "The direction changes. Bo’s turn.",
    "Burned by a 10! Bo plays again.",
]


@pytest.mark.parametrize(
    ("setting", "expected"),
    [("off", []), ("events", EVENTS), ("turns", [*EVENTS, "Ann’s turn.", "Bo’s turn."])],
)
@screens
async def test_events_are_said_with_whose_turn_it_is(tmp_path, setting, expected):
    phone = await speaking(tmp_path, setting)
    await phone.tap("key-8", "key-4", "key-Q", "key-10", "key-5", "undo", "menu", "back")
    await phone.reconnect()
    assert said(phone) == expected


@screens
async def test_the_end_of_a_round_is_said_in_the_devices_language(tmp_path):
    phone = await speaking(tmp_path, "events")
    await phone.tap("menu", "settings", "language-nb", "back", "seat-1", "out", "seat-2", "out")
    assert phone.requests[-1] == ("speak", {"text": "Bo er ute. Cy tapte.", "language": "nb"})


@pytest.mark.parametrize("device", [{"lacking": {"speak", "has_voice"}}, {"web": False}])
@screens
async def test_a_device_without_a_voice_says_so_once_and_in_its_settings(tmp_path, device):
    phone = await (await speaking(tmp_path, "events", **device)).reloaded()
    await phone.tap("key-10")
    assert "no voice" in phone.text("message")
    await phone.tap("key-10")
    assert "message" not in phone.named()
    await phone.tap("menu", "settings")
    assert "no voice" in phone.text("no-voice")
