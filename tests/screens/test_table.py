"""The table screen."""

import pytest
from PIL import ImageFont

from companion.paths import ASSETS
from companion.referee import read_records
from companion.views.screens.table.felt import LEGIBLE_ACROSS_A_TABLE
from companion.views.screens.table.layout import in_a_hand
from companion.views.widgets import theme
from companion.views.widgets.fonts import FONTS
from companion.views.widgets.pen import LEADING, best_fit, broken
from companion.wording.session.steps import short_names
from tests.support.evening import open_library
from tests.support.headless import Headless, screens
from tests.support.seated import at_table, guest


@screens
async def test_a_first_ruling_is_five_taps_from_opening(tmp_path):
    phone = await Headless().open(await open_library(tmp_path))
    await phone.tap("new-game", "next", "next", "seat-2", "key-10")
    assert phone.text("turn") == "Player 2"
    assert "Burned by a 10! Player 2 plays again." in phone.text("ruling")


@screens
async def test_a_refusal_says_why_and_links_to_its_rule(tmp_path):
    _, phone = await at_table(tmp_path)
    await phone.tap("key-9", "key-5")
    assert phone.text("ruling") == "A 5 is too low on a 9. Play 9 or higher, a 2 or a 10, or pick up."
    assert "does not fit" in phone.text("key-5") and "does not fit" not in phone.text("key-2")
    await phone.tap("why", "back", "allow")
    assert phone.text("turn") == "Cy"


@screens
async def test_every_move_can_be_typed_and_is_shared_as_a_record(tmp_path):
    _, phone = await at_table(tmp_path, "norwegian, jokers=wild, sequences=3, snap=yes")
    await phone.press(
        "3", "R", "5", "6", "X", "=", "S", "6", "C", "9", "W", "K", "C", "P", "A", "U", "Y", "P"
    )
    await phone.tap("menu", "log", "share-round")
    assert phone.text("shared-text").splitlines()[4:] == [
        *("turn: Ann", "Ann: 3 4 5", "Bo: 6 6 6", "Ann: 6", "Ann: chance 9", "Bo: joker=K"),
        *("Cy: chance ?", "Ann: A", "Bo: pickup"),
    ]
    assert len(next(read_records(phone.text("shared-text"))).entries) == 9


@screens
async def test_the_log_goes_back_to_any_move(tmp_path):
    _, phone = await at_table(tmp_path)
    await phone.tap("key-4", "key-5", "key-6", "menu", "log", "move-1")
    assert (phone.text("turn"), phone.text("undo")) == ("Bo", "Undo Ann’s 4")
    await phone.tap("redo")
    assert phone.text("turn") == "Cy"


@screens
async def test_a_quick_ruling_leaves_the_round_alone(tmp_path):
    library, phone = await at_table(tmp_path, "specials")
    await phone.tap("key-4")
    before = library.games["game"].session
    await phone.tap("menu", "quick-ruling", "key-7", "key-8")
    assert (phone.text("turn"), phone.text("ruling")[:24]) == ("Not legal", "An 8 is too high on a 7.")
    await phone.tap("key-2", "key-8", "plus-one")
    assert (
        phone.text("ruling")
        == "A pair of 8s goes on a 2. 2 players are skipped. The same player plays again."
    )
    await phone.tap("key-10")
    assert phone.text("turn") == "Legal: burns"
    assert "The same player plays again." in phone.text("ruling")
    await phone.tap("back")
    assert (phone.text("turn"), library.games["game"].session) == ("Bo", before)


@screens
async def test_a_tap_draws_every_phone_in_one_pass(tmp_path, monkeypatch):
    # The motion follows in a pass of its own, which on a slow machine would come before the tap has settled.
    monkeypatch.setattr("companion.views.runtime.in_place_workarounds._A_FRAME", 3600)
    library, host = await at_table(tmp_path)
    phones = {
        "cy": await guest(library, "take-seat-3"),
        "bo": await guest(library, "take-seat-2"),
        "host": host,
    }
    sent = []
    for name, phone in phones.items():
        phone.on_patch = lambda patch, name=name: sent.append((name, str(patch)))
    await host.tap("key-7")
    sent = [(name, patch) for name, patch in sent if "Haptic" not in patch]
    assert sorted(name for name, _ in sent) == ["bo", "cy", "host"]
    assert all("Ann played 7" in patch and "to play" in patch for _, patch in sent)
    assert {(phone.text("turn"), "On top: 7" in phone.text("pile")) for phone in phones.values()} == {
        ("Bo", True)
    }


SIZES = [(360, 510), (390, 664), (390, 844), (844, 340), (1024, 768)]
NAMES = ["Anna", "Marcus", "Hannah", "Mohammed", "Anne-Katrine Lindqvist", "Player 1", "Spiller 10"]


def real_width(line, size):
    """Measured by FreeType, kerning and all, and not from the app's own table of widths."""
    return ImageFont.truetype(ASSETS / FONTS["Display"], 1000).getlength(line) * size / 1000


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("players", [2, 5, 11])
def test_the_name_on_turn_is_whole_and_large(size, players):
    _, _, width, height, _ = in_a_hand(*size, players, 1).words.name
    for name in [*NAMES, "Marcus lost", "W" * 40]:
        (short,) = short_names([name]) if name[0] == "A" else (name,)
        fit = best_fit((name, short), theme.DISPLAY, 130, width, height, 2, LEGIBLE_ACROSS_A_TABLE)
        lines = broken(fit.words, theme.DISPLAY, fit.size, width)
        assert " ".join(lines).replace("- ", "-") in (name, short)
        assert len(lines) <= fit.lines and len(lines) * fit.size * LEADING <= height
        assert all(len(line) > 2 and real_width(line, fit.size) <= width for line in lines), name
        assert fit.size >= 28 or name not in NAMES, name


@screens
async def test_the_log_shows_what_is_undone_and_brings_it_back(tmp_path):
    library, phone = await at_table(tmp_path)
    await phone.tap("key-4", "key-6", "key-9", "undo", "undo", "menu", "log")
    assert phone.text("move-3") == "Cy played 9. Undone. Tap to bring it back."
    await phone.tap("move-3")
    assert len(library.games["game"].table.pile) == 3


@screens
async def test_a_repair_that_would_change_nothing_is_not_offered(tmp_path):
    _, phone = await at_table(tmp_path)
    await phone.tap("menu", "fix")
    assert "clear-pile" not in phone.buttons()
    await phone.tap("back", "key-4", "seat-3", "out", "menu", "fix")
    assert {"clear-pile", "direction"} & phone.buttons().keys() == {"clear-pile"}
