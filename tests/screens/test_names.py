"""Names that cannot be seen: refused when they are typed, and kept usable where they are stored."""

import shutil
from pathlib import Path

import flet as ft
import pytest

from companion.app.library.history import read_history
from companion.app.rules.saved_sets import save_rule_set
from companion.app.session.starting import start_session
from companion.problems import Problem
from companion.referee import Rules
from companion.referee.text.names import check_name
from tests.support.evening import open_library
from tests.support.flet_stand_in import walk
from tests.support.headless import Headless, screens

BLANKS = [
    "\u200b",
    "\u3164",
    "\u2800",
    "\u200e \u2060",
    "\ufe0f",
    "\u034f",
    "\uffa0\u115f",
    "\U000e0041",
    "\xad",
]


@pytest.mark.parametrize("blank", BLANKS)
def test_a_name_needs_something_that_can_be_seen(blank):
    with pytest.raises(Problem, match="can be seen"):
        check_name(blank)
    assert check_name(f"{blank}.") == f"{blank}."


@screens
async def test_a_blank_name_is_not_added_to_a_new_game(tmp_path):
    phone = await Headless().open(await open_library(tmp_path))
    await phone.tap("new-game")
    await phone.fill("name", "\u3164")
    await phone.tap("add-player")
    assert "can be seen" in phone.text("message")
    assert "Player 1" in phone.text("player-1")


@screens
async def test_a_stored_blank_name_opens_plays_and_can_be_renamed(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "formats/v1/data", tmp_path, dirs_exist_ok=True)
    for file in tmp_path.rglob("*.json"):
        file.write_text(file.read_text("utf-8").replace("Kaia", "\u200b"), "utf-8")
    library = await open_library(tmp_path)
    blank = library.register.find("\u200b")
    assert blank in {seat.player for one in await read_history(library) for seat in one.standings.seats}
    start_session(library, "game", ["\u200b", "Bo"], Rules())
    with pytest.raises(Problem, match="can be seen"):
        save_rule_set(library, "set", "\u200b", Rules())

    phone = await Headless().open(library, "/session/game")
    await phone.tap("next", "key-5")
    assert "Bo" in phone.text("turn")
    await phone.browse("/players")
    await phone.tap(max(id for id in phone.buttons() if id.startswith("player-")), "rename")
    await phone.fill("name", "Kaia")
    await phone.tap("confirm")
    assert library.register.players[blank].name == "Kaia"


@screens
async def test_one_long_name_does_not_put_each_player_on_a_row_of_their_own(tmp_path):
    library = await open_library(tmp_path)
    start_session(
        library, "game", ["Ann", "Bo", "Maximiliana Featherstonehaugh-Smythe", "Åse", "Tom"], Rules()
    )
    phone = await Headless().open(library, "/session/game", (360, 510))
    rows = [one for one in phone.controls() if isinstance(one, ft.Row)]
    assert any({"seat-1", "seat-2"} <= {getattr(one, "identifier", "") for one in walk(row)} for row in rows)
    assert phone.text("seat-3").endswith("Maximiliana")
