"""Samples of stored format 1. Every later version must read them like this, so never regenerate them."""

import shutil
from pathlib import Path
from typing import get_args

import pytest

from companion.app.restore import restore
from companion.referee import Entry, read_cards, read_rules
from companion.scores import PlayerStatistics, Step, statistics
from companion.scores.steps import DealerChoice, Description
from tests.evening import in_loop, open_library

SAMPLES = Path(__file__).with_name("formats") / "v1"
CABIN = "norwegian, low=7, jokers=wild, sequences=3, pickup_takes_face_up=yes"
LIV = '"Liv", Jr 🃏'


async def from_folder(folder):
    return await open_library(shutil.copytree(SAMPLES / "data", folder / "data"), "z")


async def from_backup(folder):
    library = await open_library(folder, "z")
    await restore(library, (SAMPLES / "backup.json").read_bytes())
    return library


@pytest.mark.parametrize("opened", [from_folder, from_backup])
@in_loop
async def test_format_1_opens_with_all_that_it_holds(tmp_path, opened):
    library = await opened(tmp_path)
    register, history = library.register, await library.history()
    assert [player.name for player in register.active_players.values()] == ["Åse", "Jon", "Kaia", "Moa"]
    assert [(one.name, one.rules) for one in register.active_rule_sets.values()] == [
        ("Hytta", read_rules(CABIN))
    ]

    def scoreboard(standings):
        names = register.names(standings.seats)
        return {names[id]: points for id, points in standings.points.items()}, names.get(standings.loser)

    assert {one.id: scoreboard(one.standings) for one in history} == {
        "ended": ({"Åse": 0, "Jon": 0, "Kaia": 2}, "Kaia"),
        "stopped": ({"Jon": 1, LIV: 0}, "Jon"),
        "going": ({"Åse": 1, "Jon": 0, "Kaia": 0, LIV: 0, "Moa": 2}, None),
    }
    figures = statistics((one.standings for one in history), register.same_as)
    assert [figures[register.find(name)] for name in ("Åse", "Jon", "Kaia")] == [
        PlayerStatistics(played=3, won=2, lost=1, burns=1),
        PlayerStatistics(played=4, lost=1, sessions_lost=1),
        PlayerStatistics(played=3, lost=2, sessions_lost=1, biggest_pickup=3),
    ]

    (game,) = library.open_games()
    table = game.table
    assert [seat.status for seat in game.standings.seats[2:]] == ["sitting_out", "left", "playing"]
    assert (game.standings.agreement.title, table.rules) == ("Hytta", read_rules(CABIN))
    assert (table.pile, table.next, table.clockwise, table.counting) == (read_cards("8 9"), 2, False, False)
    assert (game.session.can_redo, game.frames[2].by) == (True, register.find("Jon"))
    assert [frame.ruled[-1].ruling.verdict for frame in game.frames[1:]].count("ok") == 17

    games = [await library.find(one.id) for one in history]
    steps = [step for game in games for step in game.session.steps]
    assert {type(step) for step in steps} == {*get_args(Step)} - {DealerChoice, Description}
    assert {type(entry) for step in steps for entry in getattr(step, "entries", ())} == {*get_args(Entry)}
    assert library.store.notices == []
