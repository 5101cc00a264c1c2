"""Phones that change one season apart, with any clocks, and exchange their files in any order."""

import json
import os
from dataclasses import replace
from itertools import count, permutations
from random import Random

import pytest

from companion.app.backup_file import backup_file
from companion.app.commands import Describe, EndSession
from companion.app.groups import add_group, move_session, rename_group
from companion.app.history import read_history
from companion.app.past_sessions import PastResult, correct_past_session, enter_past_session
from companion.app.players import (
    delete_player,
    hide_player,
    merge_players,
    recolour_player,
    rename_player,
    seat_for,
)
from companion.app.restore import bring_back, restore
from companion.app.rule_sets import save_rule_set
from companion.app.sessions import last_table, start_session
from companion.problems import Problem
from companion.referee import Rules
from companion.scores import About
from companion.scores.season import reign, with_counted_rounds
from tests.support.evening import HOST, in_loop, lose, make_backup, open_library
from tests.support.sheets import ROUNDS, TOTALS, import_sheet, losses, past_of, season

SEEDS = range(int(os.environ.get("PALACE_SEEDS", 20)))
NAMES = ("Ida", "Jon", "Kai", "Liv", "Mo")
YEAR = 365 * 86_400


async def phone(folder, name, clock_ahead=0):
    library = await open_library(folder / name, name)
    library.stamps = replace(library.stamps, now=count(1_700_000_000 + clock_ahead).__next__)
    return library


async def send(sender, receiver):
    return await restore(receiver, await make_backup(sender))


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
    recolour_player(there, jon, 7)
    recolour_player(there, idda, 8)
    await send(there, here)
    await send(here, there)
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
async def test_a_deleted_session_comes_back_only_when_asked_and_no_phone_loses_it(tmp_path):
    here, there = await phone(tmp_path, "a"), await phone(tmp_path, "b")
    lose(start_session(here, "one", ["Ida", "Jon"], Rules()), 0)
    await send(here, there)
    here.delete("one")
    assert ([one.id for one in (await send(there, here)).left_out], await losses(here)) == (["one"], {})
    assert ((await send(here, there)).put_away, await losses(there), there.open_games()) == (1, {}, [])
    assert [one.id for one in (await past_of(there)).put_away()] == ["one"]
    await bring_back(there, (await there.sessions(["one"])).values())
    await send(there, here)
    assert await losses(here) == await losses(there) == {"Ida": 1, "Jon": 0}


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


class Club:
    """Three phones, and every round that has been played on any of them and not deleted."""

    def __init__(self, phones, chance):
        self.phones, self.chance, self.files = phones, chance, []
        self.played, self.deleted = set(), set()

    async def change(self, library):
        chance, register = self.chance, library.register
        history, players = await read_history(library), [*register.active_players]
        game = await library.find(chance.choice(history).id) if history else None
        player, table = chance.choice(players) if players else None, chance.sample(NAMES, 3)
        match chance.randrange(17):
            case 0 | 1:
                lose(start_session(library, library.stamps.new_id(), table, Rules(points_to_lose=3)), 0)
            case 2 | 3 if game and not game.standings.over:
                lose(game, chance.randrange(3))
            case 4 if game:
                game.submit(HOST, chance.choice([EndSession(), Describe(About(name=chance.choice(NAMES)))]))
            case 5:
                await enter_past_session(
                    library, PastResult("2020-02-02", dict(zip(table, (2, 1, 0), strict=True)))
                )
            case 6 if game and not game.standings.in_order:
                names, points = register.names(game.standings.seats), game.standings.points
                await correct_past_session(
                    library, game, PastResult("2020-02-03", {names[id]: 2 * n for id, n in points.items()})
                )
            case 7 if player:
                rename_player(library, player, chance.choice(NAMES) + chance.choice(("", " B")))
            case 8 if player:
                recolour_player(library, player, chance.randrange(11))
                hide_player(library, chance.choice(players), hidden=chance.random() < 0.5)
            case 9 if player:
                await merge_players(library, player, chance.choice(players))
            case 10 if player and chance.random() < 0.3:
                delete_player(library, player)
            case 11 if game:
                self.deleted |= {round.id for round in game.standings.rounds}
                library.delete(game.session.id)
            case 12:
                chance.choice([add_group, rename_group])(library, chance.choice(["Club", "Family", "Work"]))
            case 13:
                library.show_group(chance.choice([*library.groups.registers]))
            case 14 if game:
                await move_session(library, game, chance.choice([*library.groups.registers]))
            case 15:
                await import_sheet(library, chance.choice([ROUNDS, TOTALS]), same_day="keep")
            case 16:
                save_rule_set(
                    library, chance.choice("xy"), chance.choice(NAMES), Rules(hand=chance.randint(2, 4))
                )
        self.played |= {round.id for one in await read_history(library) for round in one.standings.rounds}

    async def step(self):
        library, luck = self.chance.choice(self.phones), self.chance.random()
        if luck < 0.15:
            group = library.groups.current if library.register.name and luck < 0.08 else None
            self.files.append((await backup_file(library, group))[0])
        elif luck < 0.35 and self.files:
            await restore(library, self.chance.choice(self.files))
        else:
            try:
                await self.change(library)
            except Problem:
                return


async def everything_shown(library):
    shown, counted = {}, []
    for group in library.groups.registers:
        library.show_group(group)
        evenings = (await past_of(library)).evenings()
        counted += [round.id for _, rounds in with_counted_rounds(evenings) for round in rounds]
        reigning = reign(evenings, library.register)
        who = reigning and library.register.players.get(reigning.player)
        shown[group] = library.register.name, await season(library), people(library), who and who.name
    return shown, sorted(counted)


@pytest.mark.parametrize("seed", SEEDS)
@in_loop
async def test_three_phones_end_with_one_season_and_every_round_once(tmp_path, seed):
    chance = Random(seed)
    phones = [await phone(tmp_path, name, chance.choice([0, 0, 90, -YEAR, YEAR])) for name in "abc"]
    club = Club(phones, chance)
    for _ in range(60):
        await club.step()
    # One phone hears from the others, and then they hear from it.
    first, *others = chance.choice([*permutations(phones)])
    for other in others:
        await send(other, first)
    for other in others:
        await send(first, other)
    shown, counted = await everything_shown(first)
    assert [await everything_shown(other) for other in others] == [(shown, counted)] * 2
    assert len(set(counted)) == len(counted)
    assert club.played - club.deleted <= set(counted) <= club.played
    for data in club.files:
        await restore(first, data)
    assert (await everything_shown(first))[1] == counted
