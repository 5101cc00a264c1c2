"""Phones that change one season apart, with any clocks, and exchange their files in any order."""

import json
import os
from dataclasses import replace
from itertools import count

import pytest

from companion.app.groups import add_group, move_session
from companion.app.importing.preview import Preview
from companion.app.importing.questions import Answers, ImportQuestion
from companion.app.library.history import read_history, read_outlines
from companion.app.players import (
    bring_player_back,
    choose_face,
    delete_player,
    merge_players,
    rename_player,
    seat_for,
)
from companion.app.rules.saved_sets import save_rule_set
from companion.app.session.past_sessions import PastResult, correct_past_session, enter_past_session
from companion.app.session.starting import last_table, start_session
from companion.problems import Problem
from companion.referee import Rules
from companion.scores import About, Description
from companion.scores.calendar import ALL_TIME
from companion.storage.backup import read_backup
from companion.wording.translator import ENGLISH
from tests.support.evening import HOST, in_loop, lose, make_backup, open_library
from tests.support.sheets import SESSIONS, TOTALS, bring_back, import_sheet, losses, past_of, restore, season

SEEDS = range(int(os.environ.get("PALACE_SEEDS", 20)))
NAMES = ("Ida", "Jon", "Kai", "Liv", "Mo")
YEAR = 365 * 86_400


async def phone(folder, name, clock_ahead=0):
    library = await open_library(folder / name, name)
    library.stamps = replace(library.stamps, now=count(1_700_000_000 + clock_ahead).__next__)
    return library


async def send(sender, receiver, said=None, **more):
    return await restore(receiver, await make_backup(sender), said, **more)


async def asked(sender, receiver, topic, **said):
    """What a phone is asked about by name, when it opens the other's backup."""
    backup = read_backup(await make_backup(sender))
    with pytest.raises(ImportQuestion) as question:
        await Preview(receiver, ENGLISH).of_backup(backup, Answers(said))
    assert question.value.topic.partition("=")[0] == topic
    return question.value.details


async def pair(folder):
    """Two phones that share one group, with one session."""
    here, there = await phone(folder, "a"), await phone(folder, "b")
    lose(start_session(here, "one", ["Ida", "Jon"], Rules()), 0)
    await send(here, there)
    return here, there


def people(library):
    return sorted((one.name, one.colour) for one in library.register.active_players.values())


@in_loop
async def test_two_idas_stay_one_when_the_other_phone_renames_hers(tmp_path):
    here, there = await phone(tmp_path, "a"), await phone(tmp_path, "b")
    for library, id in ((here, "one"), (there, "two")):
        lose(start_session(library, id, ["Ida", "Jon"], Rules()), 0)
    await send(there, here)
    rename_player(there, there.register.find("Ida"), "Ida K")
    await send(there, here)
    assert await losses(here) == {"Ida K": 2, "Jon": 0}


@in_loop
async def test_a_new_colour_undoes_neither_a_rename_nor_a_merge(tmp_path):
    here, there = await phone(tmp_path, "a"), await phone(tmp_path, "b", YEAR)
    ida, idda, jon = (seat_for(here, name).player for name in ("Ida", "Idda", "Jon"))
    await send(here, there)
    await merge_players(here, idda, ida)
    rename_player(here, jon, "Jonas")
    choose_face(there, jon, colour=7)
    choose_face(there, idda, colour=8)
    await send(there, here)
    await send(here, there, removals="accept")
    assert people(here) == people(there)
    assert ([name for name, _ in people(here)], here.register.colour(jon)) == (["Ida", "Jonas"], 7)


@in_loop
async def test_a_fast_clock_overwrites_no_later_change_and_heads_no_list(tmp_path):
    here, fast = await phone(tmp_path, "a"), await phone(tmp_path, "b", YEAR)
    start_session(fast, "future", ["Ida", "Jon"], Rules())
    rename_player(fast, ida := fast.register.find("Ida"), "Early")
    await send(fast, here)
    rename_player(here, ida, "Late")
    mine = start_session(here, "mine", ["Late", "Kai"], Rules())
    await send(fast, here)
    await send(here, fast)
    assert here.register.players[ida].name == fast.register.players[ida].name == "Late"
    assert (here.open_games()[0], await last_table(here)) == (mine, mine.standings)


@in_loop
async def test_a_deletion_is_asked_for_by_name_and_no_phone_or_backup_loses_the_session(tmp_path):
    here, there = await pair(tmp_path)
    here.delete("one")
    assert (await send(there, here)).changes_nothing
    assert await asked(here, there, "removals") == ["Deleted: 14 November 2023 (Ida 1, Jon 0)"]
    await send(here, there, removals="accept")
    assert (await losses(there), there.open_games()) == ({}, [])
    await send(there, new := await phone(tmp_path, "c"))
    assert [one.id for one in (await past_of(new)).put_away()] == ["one"]
    await bring_back(new)
    await send(new, here)
    assert await losses(here) == await losses(new) == {"Ida": 1, "Jon": 0}


@pytest.mark.parametrize(
    ("removal", "named"),
    [
        ("session", "Deleted: 14 November 2023 (Ida 1, Jon 0)"),
        ("move", "Moved to another group: 14 November 2023 (Ida 1, Jon 0)"),
        ("player", "Deleted: Ida"),
        ("merge", "Merged into another player: Kai"),
        ("rules", "Changed: the rules “Pub”"),
        ("totals", "Deleted: Totals for Mo, 2019 (Lost 3)"),
    ],
)
@in_loop
async def test_what_is_kept_against_another_phones_removal_is_asked_only_once(tmp_path, removal, named):
    here, there = await pair(tmp_path)
    save_rule_set(there, "pub", "Pub", Rules())
    await import_sheet(there, "Year,Kai,Mo\n2019,2,3")
    await send(there, here)
    before, ida, club = await season(here), there.register.find("Ida"), here.groups.current
    if removal == "session":
        there.delete("one")
    elif removal == "move":
        add_group(there, "Family")
        await move_session(there, there.games["one"], there.groups.current)
    elif removal == "player":
        delete_player(there, ida)
    elif removal == "merge":
        await merge_players(there, there.register.find("Kai"), ida)
    elif removal == "rules":
        save_rule_set(there, "pub", "Pub", Rules(low=7))
    else:
        await import_sheet(there, "Year,Kai,Mo\n2019,2,4", overlap="replace")
    assert await asked(there, here, "removals", **{f"group={there.groups.current}": "new"}) == [named]
    await send(there, here, removals="keep", overlap="skip")
    await send(there, here, overlap="skip")
    here.show_group(club)
    assert (await season(here), here.register.rule_sets["pub"].rules) == (before, Rules())


@in_loop
async def test_no_deleted_player_hides_rounds_played_here_and_one_can_be_brought_back(tmp_path):
    here, there = await pair(tmp_path)
    delete_player(there, ida := there.register.find("Ida"))
    lose(here.games["one"], 0)
    assert (await send(there, here)).remarks[-1].endswith("but kept for rounds played here: Ida")
    assert (await send(here, there)).remarks == ["Deleted here, and brought back: Ida"]
    assert await losses(here) == await losses(there) == {"Ida": 2, "Jon": 0}
    delete_player(here, ida)
    await send(here, there, removals="accept")
    seat_for(here, "Ida")
    bring_player_back(here, ida)
    await send(here, there)
    assert await losses(here) == await losses(there) == {"Ida 2": 2, "Jon": 0}


@in_loop
async def test_a_correction_that_only_raises_a_score_is_asked_about_too(tmp_path):
    here, there = await phone(tmp_path, "a"), await phone(tmp_path, "b")
    game = await enter_past_session(here, PastResult("2020-02-02", {"Ida": 0, "Jon": 5}))
    await send(here, there)
    await correct_past_session(
        there, await there.find(game.session.id), PastResult("2020-02-02", {"Ida": 2, "Jon": 5})
    )
    assert await asked(there, here, "removals") == ["2 February 2020: Ida 0 → 2"]
    await send(there, here, removals="keep")
    assert await losses(here) == {"Ida": 0, "Jon": 5}
    assert await asked(here, there, "removals") == ["2 February 2020: Ida 2 → 0"]


@in_loop
async def test_two_phones_totals_for_two_years_are_both_kept_on_both(tmp_path):
    here, there = await pair(tmp_path)
    await import_sheet(here, "Year,Ida,Jon\n2019,10,20")
    await import_sheet(there, "Year,Ida,Jon\n2020,100,200")
    await send(here, there)
    await send(there, here)
    assert await losses(here) == await losses(there) == {"Ida": 111, "Jon": 220}


@pytest.mark.parametrize("is_one_club", [True, False])
@in_loop
async def test_two_clubs_with_one_sheet_are_asked_about_and_neither_loses_or_doubles_it(
    tmp_path, is_one_club
):
    phones = [await phone(tmp_path, name) for name in "ab"]
    for library in phones:
        add_group(library, "Club")
        await import_sheet(library, SESSIONS)
        await import_sheet(library, TOTALS)
    rename_player(phones[0], phones[0].register.find("Bo"), "Bosse")
    alone = await season(phones[0])
    assert await asked(*phones, "group") == ["Its players: Ann, Bosse, Åse"]
    for sender, receiver in (phones, phones[::-1], phones):
        place = receiver.groups.first if is_one_club else "new"
        await send(sender, receiver, {f"group={sender.groups.first}": place} if sender is phones[0] else {})
    for library in phones:
        assert len(library.groups.registers) == (1 if is_one_club else 2)
        for group in library.groups.registers:
            library.show_group(group)
            assert [*(await season(library)).values()] == [*alone.values()]
    if is_one_club:
        phones[0].delete((await phones[0].find((await read_history(phones[0]))[0].id)).session.id)
        assert await asked(*phones, "removals") == ["Deleted: 9 January 2022 (Ann 1, Bosse 1, Åse 4)"]


@in_loop
async def test_an_unnamed_group_and_a_laptops_two_stay_three_when_their_backups_cross(tmp_path):
    small, laptop = await phone(tmp_path, "a"), await phone(tmp_path, "b")
    lose(start_session(small, "own", ["Ida", "Jon"], Rules()), 0)
    for name in ("Club", "Family"):
        add_group(laptop, name)
        lose(start_session(laptop, name.lower(), ["Ida", name], Rules()), 1)
    crossing = await make_backup(small), await make_backup(laptop)
    assert await asked(small, laptop, "group") and await asked(laptop, small, "group")
    for _ in range(2):
        await restore(laptop, crossing[0])
        await restore(small, crossing[1])
        crossing = await make_backup(small), await make_backup(laptop)
    for library in (small, laptop):
        assert {one.id: library.register_of(one).name for one in await read_outlines(library)} == {
            "own": None,
            "club": "Club",
            "family": "Family",
        }


@pytest.mark.parametrize(
    ("said", "lost"), [("replace", {"Ida": 5, "Jon": 2}), ("skip", {"Ida": 2, "Jon": 5})]
)
@in_loop
async def test_two_versions_of_a_past_session_never_add_up(tmp_path, said, lost):
    here, there = await phone(tmp_path, "a"), await phone(tmp_path, "b")
    game = await enter_past_session(here, PastResult("2020-02-02", {"Ida": 2, "Jon": 5}))
    await send(here, there)
    game.submit(HOST, Description(about=About(name="Cup")))
    await correct_past_session(
        there, await there.find(game.session.id), PastResult("2020-02-02", {"Ida": 5, "Jon": 2})
    )
    assert await asked(there, here, "overlap", overlap="add") == [
        "Cup, 2 February 2020: Ida 2 → 5, Jon 5 → 2"
    ]
    await send(there, here, overlap=said)
    assert await losses(here) == lost
    # Release 1.2.0 stored both.
    here.rewrite(replace((await there.find(game.session.id)).session, id="copy", edits={"z": 1}))
    figures = [line.figures for line in (await past_of(here)).table(ALL_TIME)]
    assert (sum(one.lost for one in figures), sum(one.sessions_lost for one in figures)) == (7, 1)


@pytest.mark.parametrize(
    ("status", "cause"), [("playing", "at most 11 players"), ("left", "At most 60 players")]
)
@in_loop
async def test_a_table_that_cannot_be_is_refused_with_the_cause(tmp_path, status, cause):
    start_session(here := await phone(tmp_path, "a"), "one", ["Ida", "Jon"], Rules())
    document = json.loads(await make_backup(here))
    seats = [{"player": f"p{number}", "name": "P", "status": status} for number in range(600)]
    document["sessions"][0]["steps"][0]["seats"] += seats
    with pytest.raises(Problem, match=f"sessions.0: .*{cause}"):
        await restore(here, json.dumps(document).encode())
