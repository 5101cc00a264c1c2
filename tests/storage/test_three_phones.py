"""Three phones play, import, delete, undo and exchange files at random. Every run is seeded."""

import os
from collections import Counter
from contextlib import suppress
from itertools import permutations
from random import Random

import pytest

from companion.app.exporting import backup_file
from companion.app.groups import add_group, move_session, rename_group
from companion.app.importing.grid import read_grid
from companion.app.importing.layout import lay_out
from companion.app.importing.preview import Preview
from companion.app.importing.questions import Answers, ImportQuestion
from companion.app.library.history import read_history, read_outlines
from companion.app.players import (
    bring_player_back,
    choose_face,
    delete_player,
    hide_player,
    merge_players,
    rename_player,
)
from companion.app.rules.saved_sets import save_rule_set
from companion.app.session.past_sessions import PastResult, correct_past_session, enter_past_session
from companion.app.session.starting import start_session
from companion.problems import Problem
from companion.referee import Rules
from companion.scores import About, Description, Ending
from companion.scores.merged import by_person
from companion.scores.season import ranked_table, with_counted_rounds
from companion.storage.backup import read_backup
from companion.wording.translator import ENGLISH
from tests.storage.test_exchange import YEAR, phone
from tests.support.evening import HOST, in_loop, lose, make_backup, open_library
from tests.support.sheets import undo_import

SEEDS = range(int(os.environ.get("PALACE_SEEDS", 25)))
NAMES = ("Ida", "Jon", "Kai", "Liv", "Mo")
EVENINGS = "Date,Ida,Jon,Kai\n2013-03-19,2,5,0\n2013-04-02,1,,3\n"
SHEETS = (
    *(EVENINGS, EVENINGS + "2013-05-05,0,1,2", EVENINGS.replace("2,5", "3,5")),
    *(f"Year,Ida,Jon\n{year},{lost},120" for year in (2010, 2011) for lost in (140, 150)),
    "Year,Ida,Jon,Kai\n2013,3,5,3",
)


async def shown(library):
    """For each group: its season by player, and how often each piece of real play counts in it.

    The test's world has one evening on each past date and one set of totals for each year, however often
    they are typed, corrected or imported. A round played with the app goes by its session and number.
    """
    found = {}
    for group, register in library.groups.registers.items():
        history = await read_history(library, group=group)
        evenings, pieces = (
            [by_person(one.id, one.origin, one.standings, register) for one in history],
            Counter(),
        )
        played = Counter()
        for evening, rounds in with_counted_rounds(evenings):
            now = evening.standings
            pieces.update([now.when] if now.without_app else [])
            played[evening.origin] += 0 if now.without_app else len(rounds)
        pieces.update(f"{origin}#{number}" for origin, count in played.items() for number in range(count))
        pieces.update((one.when, one.name) for one in register.active_totals.values())
        if any(when == "2013" for when, _ in (one for one in pieces if isinstance(one, tuple))):
            pieces["2013 twice"] = 2 * ("2013-03-19" in pieces or "2013-04-02" in pieces)
        found[group] = {line.player: line.figures for line in ranked_table(evenings, register)}, pieces
    return found


async def comparable(library):
    """What all phones must come to agree on."""
    seasons = []
    for group, (table, pieces) in (await shown(library)).items():
        names = {id: one.name for id, one in library.groups.registers[group].players.items()}
        seasons.append(
            sorted((names[id], one.played, one.lost) for id, one in table.items())
            + sorted(map(str, pieces.items()))
        )
    return sorted(filter(None, seasons), key=str)


class Club:
    def __init__(self, phones, chance):
        self.phones, self.chance, self.files, self.days = phones, chance, [], iter(range(1, 29))
        self.tally = Counter()

    async def bring_in(self, library, source, pick):
        """Answers each question with `pick`, and checks what must hold for whatever was not asked."""
        before, groups, said, stored = (
            await shown(library),
            library.groups,
            {"cells": "losses"},
            await make_backup(library),
        )
        while True:
            answers, preview = Answers(said), Preview(library, ENGLISH)
            try:
                if isinstance(source, bytes):
                    await preview.of_backup(read_backup(source), answers)
                else:
                    await preview.of_sheet(lay_out(read_grid(source, answers), answers), answers)
                break
            except ImportQuestion as question:
                said[question.topic] = pick(question)
                self.tally[question.topic.partition("=")[0]] += 1
        assert await make_backup(library) == stored
        await preview.store()
        after = await shown(library)
        may_fall = said.get("removals") == "accept" or said.get("overlap") == "replace"
        theirs = await self.doubled_in(source) if isinstance(source, bytes) else set()
        for group, (table, pieces) in before.items():
            if not (table or pieces):
                continue
            now, same_as = after[group], library.groups.registers[group].same_as
            for player, old in table.items() if not may_fall else ():
                new = now[0][same_as(player)]
                assert min(new.played - old.played, new.lost - old.lost, new.won - old.won) >= 0
            assert (
                may_fall
                or not {one for one in pieces if isinstance(one, str) and pieces[one]} - now[1].keys()
            )
            doubled = {one for one, count in now[1].items() if count > max(pieces[one], 1)}
            assert said.get("overlap") == "add" or doubled <= theirs
        if not preview.changes_nothing and self.chance.random() < 0.2:
            await undo_import(library)
            assert (await shown(library), library.groups.registers) == (before, groups.registers)
            await self.bring_in(library, source, pick)

    async def doubled_in(self, data):
        """What counts twice in a file, as someone on that phone has chosen."""
        empty = await phone(self.phones[0].store.root.parent, f"x{self.tally.total()}")
        self.tally["files"] += 1
        await (await Preview(empty, ENGLISH).of_backup(read_backup(data), Answers({}))).store()
        return {
            one for _, pieces in (await shown(empty)).values() for one, count in pieces.items() if count > 1
        }

    def any_answer(self, question):
        return self.chance.choice([*question.options])

    async def change(self, library):
        chance, register = self.chance, library.register
        history, players = await read_history(library), [*register.active_players]
        game = await library.find(chance.choice(history).id) if history else None
        player, table = chance.choice(players) if players else None, chance.sample(NAMES, 3)
        match chance.randrange(21):
            case 0 | 1:
                lose(start_session(library, library.stamps.new_id(), table, Rules(points_to_lose=3)), 0)
            case 2 | 3 if game and not game.standings.over:
                lose(game, chance.randrange(3))
            case 4 if game:
                game.submit(
                    HOST, chance.choice([Ending(), Description(about=About(name=chance.choice(NAMES)))])
                )
            case 5:
                points = dict(zip(table, (2, 1, 0), strict=True))
                await enter_past_session(library, PastResult(f"2020-02-{next(self.days):02}", points))
            case 6 if game and not game.standings.in_order:
                now, names = game.standings, register.names(game.standings.seats)
                points = {names[id]: n + chance.randrange(2) for id, n in now.points.items()}
                await correct_past_session(library, game, PastResult(now.when, points, undecided=True))
            case 7 if player:
                rename_player(library, player, chance.choice(NAMES) + chance.choice(("", " B")))
            case 8 if player:
                choose_face(library, player, colour=chance.randrange(11))
                hide_player(library, chance.choice(players), hidden=chance.random() < 0.5)
            case 9 if player:
                await merge_players(library, player, chance.choice(players))
            case 10 if player:
                player = register.same_as(chance.choice([*register.players]))
                (bring_player_back if register.is_deleted(player) else delete_player)(library, player)
            case 11 if game:
                library.delete(game.session.id)
            case 12 if chance.random() < 0.5:
                chance.choice([add_group, rename_group])(library, chance.choice(["Club", "Family", "Work"]))
            case 13:
                library.show_group(chance.choice([*library.groups.registers]))
            case 14 if game:
                await move_session(library, game, chance.choice([*library.groups.registers]))
            case 15 | 16 | 17:
                await self.bring_in(library, chance.choice(SHEETS), self.any_answer)
            case 18:
                save_rule_set(
                    library, chance.choice("xy"), chance.choice(NAMES), Rules(hand=chance.randint(2, 4))
                )
            case 19 | 20:
                reverse, before = library.store.journal.read_undo(), await read_outlines(library)
                shown_before = {one.id: one.edits for one in before if library.groups.counts_in(one)}
                await undo_import(library)
                self.tally["undo"] += 1
                # All stays but what the import wrote, or brought to count, and nobody has changed since.
                left = {one.id: one.edits for one in await read_outlines(library)}
                assert all(
                    left.get(id) == edits or reverse.versions.get(id) == edits
                    for id, edits in shown_before.items()
                )

    async def step(self):
        library, luck = self.chance.choice(self.phones), self.chance.random()
        if luck < 0.15:
            self.files.append(
                (await backup_file(library, library.groups.current if luck < 0.06 else None))[0]
            )
        elif luck < 0.35 and self.files:
            await self.bring_in(library, self.chance.choice(self.files), self.any_answer)
        else:
            with suppress(Problem):
                await self.change(library)
        for one in await read_history(library):
            assert {seat.player for seat in one.standings.seats} <= library.register.players.keys()


async def club_of_three(folder, seed):
    chance = Random(seed)
    phones = [await phone(folder, name, chance.choice([0, 0, 90, -YEAR, YEAR])) for name in "abc"]
    return Club(phones, chance)


@pytest.mark.parametrize("seed", SEEDS)
@in_loop
async def test_no_figure_falls_or_doubles_unless_a_question_was_answered(tmp_path, seed):
    club = await club_of_three(tmp_path, seed)
    for _ in range(70):
        await club.step()
    for library in club.phones:
        assert await library.close()
        assert await shown(await open_library(library.store.root, "z")) == await shown(library)
    assert club.tally.total()


@pytest.mark.parametrize("seed", SEEDS)
@in_loop
async def test_phones_that_agree_to_each_others_changes_end_with_one_season(tmp_path, seed):
    club = await club_of_three(tmp_path, seed)
    agreeable = {"removals": "accept", "overlap": "replace"}

    def agree(question):
        return agreeable.get(question.topic, "new")

    club.any_answer = agree
    first, *others = club.chance.choice([*permutations(club.phones)])
    start_session(first, "first", NAMES, Rules())
    for other in others[: seed % 3]:
        await club.bring_in(other, await make_backup(first), agree)
    for _ in range(60):
        await club.step()
    # One phone hears from the others, and then they hear from it.
    for sender, receiver in [
        *((other, first) for other in others),
        *((first, other) for other in others),
    ] * 2:
        await club.bring_in(receiver, await make_backup(sender), agree)
    assert [await comparable(other) for other in others] == [await comparable(first)] * 2
