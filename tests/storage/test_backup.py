"""Backups: how they merge, what is refused, and the scores as CSV."""

import csv
import gzip
import io
import json
import re
import zipfile
from collections import Counter

import pytest

from companion.app.exporting import as_text
from companion.app.importing.questions import ImportQuestion
from companion.app.library.history import read_history
from companion.app.players import choose_face, merge_players, seat_for
from companion.app.session.commands import ScoreRound, Undo
from companion.app.session.starting import start_session
from companion.problems import Problem
from companion.referee import Rules
from companion.scores import Seating
from companion.scores.register import COLOURS, Register
from companion.storage import backup
from companion.storage.merge import merge_registers
from companion.storage.migration import FORMAT
from companion.wording.translator import ENGLISH, translator
from tests.support.evening import (
    HOST,
    NAMES,
    deal,
    enter,
    files,
    in_loop,
    lose,
    make_backup,
    make_csv,
    open_library,
    season_figures,
)
from tests.support.sheets import counts, restore


async def evening(folder):
    """One finished session and one open, with a round lost in it."""
    library = await open_library(folder)
    lose(start_session(library, "ended", ["Åse", "Jon"], Rules(points_to_lose=1)), 0)
    lose(start_session(library, "going", NAMES, Rules(points_to_lose=3)), 1)
    await library.writer.flush()
    return library


async def both(folder):
    """The same evening on two devices."""
    laptop, phone = await evening(folder / "laptop"), await open_library(folder / "phone", "b")
    await restore(phone, await make_backup(laptop))
    return laptop, phone


def points(game):
    return list(game.standings.points.values())


@in_loop
async def test_a_backup_restores_everything_and_adds_nothing_the_second_time(tmp_path):
    data = await make_backup(await evening(tmp_path / "laptop"))
    phone = await open_library(tmp_path / "phone", "b")
    assert counts(await restore(phone, data)) == (2, 0)
    assert (await make_backup(phone), list(phone.games)) == (data, ["going"])
    stored = files(tmp_path / "phone")
    assert (await restore(phone, data)).remarks == ["2 sessions are here already."]
    assert files(tmp_path / "phone") == stored


@in_loop
async def test_a_newer_copy_updates_the_game_in_play_and_an_older_one_changes_nothing(tmp_path):
    laptop, phone = await both(tmp_path)
    game, older = laptop.games["going"], await make_backup(laptop)
    lose(phone.games["going"], 0)
    assert counts(await restore(laptop, await make_backup(phone))) == (0, 1)
    assert (await restore(laptop, older)).changes_nothing and points(game) == [1, 1, 0]
    phone.games["going"].submit(HOST, Undo())
    with pytest.raises(ImportQuestion, match="removes or changes") as asked:
        await restore(laptop, await make_backup(phone))
    assert asked.value.details == ["14 November 2023: Ida 1 → 0"]
    await restore(laptop, await make_backup(phone), removals="accept")
    assert points(game) == [0, 1, 0]


@in_loop
async def test_a_session_played_on_in_two_places_can_count_in_both_and_each_copy_goes_on(tmp_path):
    laptop, phone = await both(tmp_path)
    lose(laptop.games["going"], 0)
    lose(phone.games["going"], 2, 2)
    data = await make_backup(phone)
    with pytest.raises(ImportQuestion, match="here already"):
        await restore(laptop, data)
    assert counts(await restore(laptop, data, overlap="add")) == (1, 0)
    assert (await restore(laptop, data)).changes_nothing
    assert counts(await restore(phone, await make_backup(laptop))) == (1, 0)
    lose(phone.games["going"], 0)
    assert counts(await restore(laptop, await make_backup(phone))) == (0, 1)
    for device in (laptop, phone):
        assert sorted(map(points, device.open_games())) == [[1, 1, 0], [1, 1, 2]]


@in_loop
async def test_a_session_deleted_restored_and_played_on_is_not_replaced_by_its_former_self(tmp_path):
    library = await evening(tmp_path)
    older = await make_backup(library)
    lose(library.games["going"], 0, 0)
    former = await make_backup(library)
    library.delete("going")
    await restore(library, older, bring_back="yes")
    lose(library.games["going"], 2)
    assert (await restore(library, former)).changes_nothing
    assert counts(await restore(library, former, bring_back="yes", overlap="add")) == (1, 0)
    assert points(library.games["going"]) == [0, 1, 1]


def test_namesakes_from_two_devices_are_one_player_and_the_later_change_wins():
    here = Register().with_new_player("a", "Ida", 1).with_new_player("b", "Jon", 1)
    there = here.with_player_changed("b", 5, name="Jonas").with_new_player("c", "KAI", 1)
    here = here.with_new_player("d", "Kai", 2).with_player_changed("a", 5, name="Ida B")
    merged = merge_registers(here, there)
    assert {id: one.name for id, one in merged.active_players.items()} == {
        "a": "Ida B",
        "b": "Jonas",
        "c": "KAI",
    }
    assert merged.same_as("d") == "c"
    assert merge_registers(merged, there) == merged


def test_a_rename_elsewhere_does_not_make_two_people_one():
    there = Register().with_new_player("a", "Ida", 1)
    here = there.with_new_player("b", "Liv", 2)
    merged = merge_registers(here, there.with_player_changed("a", 3, name="Liv"))
    assert {id: one.name for id, one in merged.active_players.items()} == {"a": "Liv 2", "b": "Liv"}


def test_opposite_merges_on_two_devices_leave_one_player():
    start = Register().with_new_player("a", "Ida", 1).with_new_player("b", "Idda", 1)
    here, there = (start.with_player_changed(one, 2, merged_into=other) for one, other in ("ab", "ba"))
    merged = merge_registers(here, there)
    assert list(merged.active_players) == [merged.same_as("a")] == [merged.same_as("b")]


def test_rule_sets_of_one_name_are_both_kept_unless_they_are_the_same():
    here = Register().with_rule_set("a", "Cabin", Rules(low=7), 1).with_rule_set("b", "Pub", Rules(), 1)
    there = Register().with_rule_set("c", "cabin", Rules(low=9), 1).with_rule_set("d", "Pub", Rules(), 1)
    merged = merge_registers(here, there)
    assert [one.name for one in merged.rule_sets.values()] == ["Cabin", "Pub", "cabin 2"]
    assert merge_registers(merged, there) == merged


def edited(change):
    def edit(data):
        document = json.loads(data)
        change(document)
        return json.dumps(document).encode()

    return edit


def zipped(data):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("backup.json", data)
    return file.getvalue()


BAD = [
    (lambda data: b" \n", "is empty"),
    (lambda data: data[:-30], "cut off"),
    (lambda data: b"players: Ida, Jon", "not a Palace backup"),
    (lambda data: b"[1]", "not a Palace backup"),
    (lambda data: b"\xff\xd8\xff\xe0\0\x10JFIF", "not a Palace backup"),
    (lambda data: b"[" * 100_000, "not a Palace backup"),
    (edited(lambda all: all.update(format=FORMAT + 1)), "newer version"),
    (edited(lambda all: all["sessions"][1].update(format=FORMAT + 1)), "newer version"),
    (edited(lambda all: all["register"]["last"].update(rules="classic, mercy=yes")), "newer version"),
    (edited(lambda all: all["sessions"][1]["steps"].append({"kind": "toast"})), "newer version"),
    (edited(lambda all: all.update(photos=[])), "newer version"),
    (edited(lambda all: all.update(format=True)), "damaged, at format"),
    (lambda data: data.replace(b"Kai", b"K\xffi", 1), "damaged at byte"),
    (lambda data: data.decode().encode("cp1252"), "other than UTF-8"),
    (lambda data: data[: data.index("Å".encode()) + 1], "cut off"),
    (lambda data: data[: data.index(b"}") + 1], "cut off"),
    (lambda data: data.decode().encode("utf-16")[:-31], "cut off"),
    (lambda data: data[:-99] + bytes(99), "cut off"),
    (lambda data: data.replace(b'"colour"', b'"col\nour"', 1), "damaged, on line 1 at character"),
    (lambda data: data + b"\n-- \nSent from my phone", "after the backup, on line 3"),
    (lambda data: data + data, "after the backup, on line 2"),
    (lambda data: b"Here it is:\n" + data, "before the backup"),
    (lambda data: data.replace(b'"', "”".encode()), "word processor"),
    (lambda data: b"<html><pre>" + data, "browser has rewritten"),
    (lambda data: zipped(data), "zipped"),
    (gzip.compress, "zipped or packed"),
    (lambda data: b'{"palace": {"1": {}}}', "one file from a data folder"),
    (edited(lambda all: all.pop("register")), "damaged, at register"),
    (edited(lambda all: all.update(sessions={})), "damaged, at sessions"),
    (edited(lambda all: all["sessions"][1].update(id="../register")), "damaged, at sessions.1.id"),
    (lambda data: data.replace(b'"playing"', b'"Playing"', 1), "sessions.0.steps.0.seating.seats.0.status"),
    (edited(lambda all: all["sessions"][1].update(cursor=99)), "damaged, at sessions.1"),
    (
        edited(lambda all: all["sessions"][1]["steps"][2]["result"].update(loser="x")),
        "damaged, at sessions.1",
    ),
    (edited(lambda all: all["sessions"][1]["steps"].reverse()), "damaged, at sessions.1"),
]


@pytest.mark.parametrize(("spoil", "cause"), BAD)
@in_loop
async def test_a_bad_backup_says_why_and_changes_nothing(tmp_path, spoil, cause):
    data = await make_backup(await evening(tmp_path / "laptop"))
    phone = await open_library(tmp_path / "phone", "b")
    with pytest.raises(Problem, match=cause):
        await restore(phone, spoil(data))
    assert files(tmp_path / "phone") == {}


def test_an_oversized_backup_is_told_the_limit():
    with pytest.raises(Problem, match="100 MB"):
        backup.read_backup(bytes(backup.MAX_BACKUP_BYTES + 1))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@in_loop
async def test_a_backup_saved_again_by_an_editor_reads_the_same(tmp_path, encoding):
    data = await make_backup(await evening(tmp_path))
    text = json.dumps(json.loads(data), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    text = re.sub(r'(": \d+)', r"\1.0", text)
    assert backup.read_backup(text.encode(encoding)) == backup.read_backup(data)


@in_loop
async def test_a_restore_onto_a_full_disk_changes_nothing_and_play_goes_on(tmp_path):
    laptop, phone = await both(tmp_path)
    lose(phone.games["going"], 0)
    data, stored = await make_backup(phone), files(tmp_path / "laptop")
    laptop.disk.full = True
    with pytest.raises(Problem, match="Nothing was changed: No space"):
        await restore(laptop, data)
    lose(laptop.games["going"], 2)
    assert (files(tmp_path / "laptop"), points(laptop.games["going"])) == (stored, [0, 1, 1])


@in_loop
async def test_the_csv_has_a_row_for_each_player_in_each_scored_round(tmp_path):
    library = await open_library(tmp_path)
    game = start_session(library, "one", NAMES[:2], Rules(points_to_lose=2))
    ida, jon = game.standings.playing
    deal(game)
    enter(game, "Ida: 10; Ida: 5 5; Jon: pickup; Ida: out")
    lose(game, 1)
    game.submit(HOST, ScoreRound(jon))
    library.set_register(library.register.with_player_changed(ida, 0, name="=1+1"))
    library.set_register(library.register.with_player_changed(jon, 0, name='Øy; "Jr", 2'))
    await library.close()
    for t, delimiter in ((ENGLISH, ","), (translator("nb"), ";"), (translator("sv"), ";")):
        data = await make_csv(await open_library(tmp_path), t)
        assert data.startswith(b"\xef\xbb\xbf")
        heading, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter)
        assert len(heading) == 13
        assert [row[10:] for row in rows] == [[place, "0", t("Losses")] for place in "1212"]
        assert [row[2:10] for row in rows] == [
            ["1", "'=1+1", "1", "0", "0", "1", "0", "0"],
            ["1", 'Øy; "Jr", 2', "0", "1", "1", "0", "2", "1"],
            ["2", "'=1+1", "1", "0", "0", "", "", "0"],
            ["2", 'Øy; "Jr", 2', "0", "1", "2", "", "", "1"],
        ]


async def csv_rows(library):
    """Each row's session, round, player, Lost and Points."""
    data = await make_csv(library)
    _, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    return [(row[0], *row[2:4], *row[5:7]) for row in rows]


@in_loop
async def test_the_csv_counts_the_common_rounds_of_two_copies_once_as_history_does(tmp_path):
    laptop, phone = await both(tmp_path)
    lose(laptop.games["going"], 0)
    lose(phone.games["going"], 2, 2)
    await restore(laptop, await make_backup(phone), overlap="add")
    losses = Counter(player for _, _, player, lost, _ in await csv_rows(laptop) if lost == "1")
    assert losses == {"Åse": 1, "Jon": 1, "Ida": 1, "Kai": 2}
    figures = season_figures([one.standings for one in await read_history(laptop)], laptop.register)
    assert losses == {laptop.register.players[id].name: own.lost for id, own in figures.items()}


@in_loop
async def test_a_merged_player_is_one_person_in_the_csv(tmp_path):
    library = await open_library(tmp_path)
    game = start_session(library, "one", ["Dann", "Ida"], Rules())
    lose(game, 0)
    dann, ida = game.standings.seats
    dan = seat_for(library, "Dan")
    game.submit(HOST, Seating(seats=(dann.model_copy(update={"status": "left"}), ida, dan)))
    lose(game, 2)
    await merge_players(library, dann.player, dan.player)
    assert [row for row in await csv_rows(library) if row[2] != "Ida"] == [
        ("1", "1", "Dan", "1", "1"),
        ("1", "2", "Dan", "1", "2"),
    ]


@pytest.mark.parametrize("change", [{"colour": 11}, {"changed_at": 9_999_999_999}, {"changed_at": 10**30}])
@in_loop
async def test_a_player_at_the_edge_of_what_is_accepted_can_be_changed_and_read_again(tmp_path, change):
    data = await make_backup(await evening(tmp_path / "laptop"))
    phone = await open_library(tmp_path / "phone", "b")
    await restore(phone, edited(lambda all: all["register"]["players"]["a3"].update(change))(data))
    assert phone.register.players["a3"].colour < COLOURS
    choose_face(phone, "a3", colour=5)
    assert await phone.close()
    again = await open_library(tmp_path / "phone", "c")
    assert (again.register, again.register.colour("a3"), again.store.notices) == (phone.register, 5, [])


def test_only_a_name_that_a_spreadsheet_would_convert_gets_an_apostrophe():
    converted = ["=1+1", " +47", "-x", "@Ida", "007", "1/2", "TRUE", "May 2", "Jan-3", "#N/A", "'Ida"]
    assert [as_text(name) for name in converted] == ["'" + name for name in converted]
    plain = ["Ida", "Player 2", "May", "Truels", "Åse-Marie", "小明"]
    assert [as_text(name) for name in plain] == plain
