"""Samples of each stored format. Every later version must read them like this, so never regenerate them."""

import json
import shutil
from operator import attrgetter
from typing import get_args

import pytest
from pydantic import BaseModel

from companion.app.library.history import read_history
from companion.app.season import Past
from companion.app.session.commands import Redo, Undo
from companion.app.session.starting import start_session
from companion.referee import Agreed, Entry, OwnRule, Rules, read_cards, read_rules
from companion.referee.twists import SAME
from companion.scores import About, Learning, Moves, Step
from companion.scores.calendar import ALL_TIME, Period
from companion.scores.register import Register
from companion.scores.steps import DealerChoice, Description
from companion.storage.backup import read_backup
from companion.storage.migration import FORMAT
from tests.support.evening import HOST, files, in_loop, make_backup, open_library, season_figures
from tests.support.paths import SAMPLES
from tests.support.sheets import ROUNDS, TOTALS, import_sheet, losses, restore, undo_import

CABIN = "norwegian, low=7, jokers=wild, sequences=3, pickup_takes_face_up=yes"
ODD = Rules(
    **{"low": (7, 9), "invisible": 3, "skip": 8, "again": 4, "choose": 11, "anytime": 7, "from_above": 6},
    **{"no_finish": (2, 10, 14), "equal_fits": False, "low_equal": False, "lone_invisible": "rank"},
    **{"four_across_turns": False, "face_up_sets": False, "hand": 4, "table_cards": 2, "draw_to": 5},
    first_card="turned",
    points_to_lose=2,
    own=(OwnRule("First out is crowned 👑", None), OwnRule('Say "skål", or pick up', 12)),
)
# Fields and options of format 1 that its samples may leave at their defaults.
PLAIN_IN_FORMAT_1 = """by counting reset burn low invisible skip reverse jokers burn_restricted
burn_on_low four_burns four_sees_through after_burn after_reset skip_stacks sequences chance throw_in
snap pickup pickup_takes_face_up hand_with_face_up blind_order starter dealer decks points_to_lose"""
LIV = '"Liv", Jr 🃏'


async def from_folder(folder, version):
    return await open_library(shutil.copytree(SAMPLES / version / "data", folder / "data"), "z")


async def from_backup(folder, version):
    library = await open_library(folder, "z")
    await restore(library, (SAMPLES / version / "backup.json").read_bytes())
    return library


async def from_unfinished_restore(folder, version):
    shutil.copy(SAMPLES / version / "backup.json", folder / "import.pending")
    assert await (await open_library(folder, "y")).close()
    assert not (folder / "import.pending").exists()
    return await open_library(folder, "z")


async def from_todays_backup(folder, version):
    library = await open_library(folder / "today", "z")
    await restore(library, await make_backup(await from_folder(folder, version)))
    return await open_library(folder / "today", "z")


WAYS = [from_folder, from_backup, from_unfinished_restore, from_todays_backup]


@pytest.mark.parametrize("opened", WAYS)
@in_loop
async def test_format_1_opens_with_all_that_it_holds(tmp_path, opened):
    library = await opened(tmp_path, "v1")
    register, history = library.register, await read_history(library)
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
    figures = season_figures((one.standings for one in history), register)
    counts = attrgetter("played", "won", "lost", "sessions_lost", "burns", "biggest_pickup")
    assert [counts(figures[register.find(name)]) for name in ("Åse", "Jon", "Kaia")] == [
        (3, 2, 1, 0, 1, 0),
        (4, 0, 1, 1, 0, 0),
        (3, 0, 2, 1, 0, 3),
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
    assert {type(step) for step in steps} == {*get_args(Step)} - {DealerChoice, Description, Learning}
    assert {type(entry) for step in steps for entry in getattr(step, "entries", ())} == {*get_args(Entry)} - {
        Agreed
    }
    assert library.store.notices == []


@in_loop
async def test_a_format_1_file_stays_as_it_is_until_its_content_changes(tmp_path):
    library = await from_folder(tmp_path, "v1")
    await read_history(library)
    await library.find("ended")
    assert await library.writer.flush()
    assert files(tmp_path / "data") == files(SAMPLES / "v1/data")
    library.games["going"].submit(HOST, Redo())
    assert await library.close()
    formats = {
        name: json.loads(data)["palace"]["1"]["format"] for name, data in files(tmp_path / "data").items()
    }
    assert formats == {
        **dict.fromkeys(["register.json", "done/ended.json", "done/stopped.json"], 1),
        **dict.fromkeys(["open/going.json", "open/going.json.bak"], FORMAT),
    }
    again = await open_library(tmp_path / "data")
    assert again.games["going"].session == library.games["going"].session
    assert (await restore(again, (SAMPLES / "v1/backup.json").read_bytes())).changes_nothing


@pytest.mark.parametrize("opened", WAYS)
@in_loop
async def test_format_2_opens_with_all_that_it_holds(tmp_path, opened):
    library = await opened(tmp_path, "v2")
    register, found = library.register, {one.id: one.standings for one in await read_history(library)}
    assert [(one.name, one.rules) for one in register.rule_sets.values()] == [("Hytta", ODD)]
    assert (register.last.title, register.last.rules) == ("Hytta", ODD)
    ase, jon, kaia = map(register.find, ("Åse", "Jon", "Kaia"))
    assert {id: (one.points, one.loser, one.over) for id, one in found.items()} == {
        "a9": ({ase: 2, jon: 2, kaia: 1}, jon, True),
        "drawn": ({ase: 1, jon: 0}, None, True),
        "ended": ({ase: 0, jon: 2, kaia: 0}, jon, True),
        "a14": ({ase: 0, jon: 0, kaia: 0}, None, False),
    }
    assert {id: (one.about, one.without_app, one.opening.rematch_of) for id, one in found.items()} == {
        "a9": (About(name="Sommer 2023", note="On paper"), True, None),
        "drawn": (About(), False, None),
        "ended": (
            About(name="Påske 2026", note="Snow all day.\nKaia brought waffles.", loser_title="Bonden"),
            False,
            None,
        ),
        "a14": (About(loser_title="Bonden"), False, "ended"),
    }
    assert [(one.dealer, one.result.winner) for one in found["ended"].rounds] == [(ase, kaia), (jon, ase)]
    assert (await library.find("ended")).session.steps[2].by_lot
    assert found["a14"].next_dealer == jon

    (game,) = library.open_games()
    table = game.table
    assert (table.rules, table.pile, table.next) == (ODD, read_cards("5 K 7 4 J Q 6"), 0)
    assert (table.counting, table.draw, table.holdings[0][:3]) == (True, 18, (5, 2, 2))
    assert {frame.ruled[-1].ruling.verdict for frame in game.frames[1:]} == {"ok"}
    assert (game.session.can_redo, library.store.notices) == (True, [])


@pytest.mark.parametrize("opened", WAYS)
@in_loop
async def test_format_3_opens_with_all_that_it_holds(tmp_path, opened):
    library = await opened(tmp_path, "v3")
    register, found = library.register, {one.id: one.standings for one in await read_history(library)}
    ase, jon, kaia, moa = map(register.find, ("Åse", "Jon", "Kaia", "Moa"))
    assert (found["won"].champion, found["won"].loser) == (jon, None)
    assert (found["placed"].points, found["placed"].loser) == ({ase: 1, jon: 2, kaia: 0, moa: 0}, jon)
    assert found["placed"].owes_the_forfeit == jon

    (game,) = library.open_games()
    assert (game.standings.title_holders, game.standings.about.winner_title) == ((kaia, jon), "President")
    assert (game.table.pile, game.table.holdings[0].hand, game.table.counting) == (read_cards("9 5"), 4, True)
    assert [twist.called for twist in game.standings.rules.twists] == ["rød", "lav"]
    assert register.source_of(game.standings.agreement) == "hytta"
    game.submit(HOST, Undo())
    assert (game.table.pile, game.standings.rules) == (read_cards("9"), register.rule_sets["hytta"].rules)
    assert library.store.notices == []

    assert [one.name for one in library.groups.registers.values()] == ["Familien", "Klubben"]
    assert not register.still_comes(register.find("Gjest"))
    library.show_group(library.groups.find("Klubben"))
    await (past := Past(library)).read()
    assert [one.standings.when[:10] for one in past.sessions()] == ["2023-11-14", "2013-04-02", "2013-03-19"]
    assert {one.name: (one.figures.played, one.figures.lost) for one in past.table(ALL_TIME)} == {
        **{"Ann": (1202, 311), "Bo": (953, 201), "Cy": (3, 2), "Di": (1, 0)},
        **{"Åse": (1, 0), "Gjest": (1, 1)},
    }


@pytest.mark.parametrize("opened", WAYS)
@in_loop
async def test_format_4_opens_with_all_that_it_holds(tmp_path, opened):
    library = await opened(tmp_path, "v4")
    match, gift = library.register.rule_sets["hytta"].rules.twists
    assert (match.on, match.fits, gift.called, gift.gift) == ((SAME,), "anyone", "red", "all")
    assert library.register.face(library.register.find("Ann")).animal == "🦉"
    assert {one.standings.about.hat for one in await read_history(library)} == {"🎩", None}
    assert await losses(library) == {"Ann": 452, "Bo": 321, "Cy": 2, "Di": 0}
    assert (await losses(library, Period("2019", "2019")), library.register.known_as) == (
        {"Ann": 140, "Bo": 120},
        ("b1",),
    )
    (game,) = library.open_games()
    assert (game.table.pile, [one.hand for one in game.table.holdings]) == (read_cards("4"), [3, 6, 3])


@pytest.mark.parametrize(("version", "left"), [("v3", 1), ("v4", 451)])
@in_loop
async def test_a_stored_import_is_known_again_and_can_be_undone(tmp_path, version, left):
    library = await from_folder(tmp_path, version)
    library.show_group(library.groups.find("Klubben"))
    library.delete((await library.find((await read_history(library))[-1].id)).session.id)
    assert (await import_sheet(library, ROUNDS)).changes_nothing
    assert (await import_sheet(library, TOTALS)).changes_nothing
    await undo_import(library)
    assert (await losses(library)).get("Ann", 0) == left - 1


@in_loop
async def test_an_unnamed_group_has_the_same_id_in_its_folder_and_in_its_older_backups(tmp_path):
    library = await from_folder(tmp_path, "v2")
    start_session(library, "later", ["Aa", "Bb"], Rules())
    assert await library.close()
    again, backup = (
        await open_library(tmp_path / "data"),
        read_backup((SAMPLES / "v2/backup.json").read_bytes()),
    )
    assert again.groups.first == backup.groups.first != "0"


@in_loop
async def test_a_row_that_format_3_put_in_two_groups_stays_in_both(tmp_path):
    library, theirs = (
        await from_folder(tmp_path, "v3"),
        (SAMPLES / "v3/backup.json").read_bytes().replace(b'"a6"', b'"z6"'),
    )
    await restore(library, theirs, removals="keep")
    for group in ("a6", "z6"):
        library.show_group(group)
        assert (await losses(library))["Cy"] == 2


def models_in(value):
    if isinstance(value, BaseModel):
        yield value
        value = dict(value)
    if isinstance(value, dict | tuple | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from models_in(part)


def test_the_samples_use_every_stored_field_and_kind_of_step():
    """When this fails, the format has grown: raise its number, and add samples of it."""
    backups = [
        read_backup((SAMPLES / f"v{version + 1}/backup.json").read_bytes()) for version in range(FORMAT)
    ]
    models = [
        *models_in(
            [([*one.groups.registers.values()], [each.steps for each in one.sessions]) for one in backups]
        )
    ]
    assert {type(model) for model in models} >= {*get_args(Step), Register} - {Moves}
    fields = {(type(model).__name__, name) for model in models for name in type(model).model_fields}
    used = {
        (type(model).__name__, name)
        for model in models
        for name, value in model
        if value != type(model).model_fields[name].default
    }
    unused = {name for _, name in fields - used}
    assert unused <= {"kind", *PLAIN_IN_FORMAT_1.split()}
