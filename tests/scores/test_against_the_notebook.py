"""The ranking, the stakes and a year's story, against plain arithmetic on a notebook of the same weeks."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, takewhile
from random import Random
from typing import get_args

import pytest

from companion.app.session.commands import Enter, ScoreRound, StartRound
from companion.referee import Rules
from companion.scores.calendar import ALL_TIME, Period
from companion.scores.season import WAYS
from companion.scores.stakes import StakeKind, stakes
from companion.wording.translator import translator
from tests.support.club import Club, Night, ends_of, holders, reigns, table
from tests.support.evening import HOST, in_loop, open_library
from tests.support.real_table import RealTable
from tests.support.sheets import past_of
from tests.support.three_evenings import play


async def weeks(club, count):
    """Stops after each round and each week, with the session that is in the app tonight, if any."""
    for _ in range(count):
        kind = club.rng.random()
        if kind < 0.16:
            await (club.type_in() if kind < 0.08 else club.import_row())
        else:
            night, mistyped = club.begin()
            for _ in range(club.rng.randint(2, 8)):
                club.play_round(night)
                if not mistyped:
                    yield night
            club.end(night)
            if mistyped:
                await club.merge(mistyped)
            yield night
        if club.rng.random() < 0.3:
            await club.correct()
        yield None


def in_year(nights, year):
    return [one for one in nights if one.day.startswith(year)]


@pytest.mark.parametrize(("seed", "size"), [(1, None), (2, None), (3, 4)])
@in_loop
async def test_the_ranking(tmp_path, seed, size):
    club = Club(await open_library(tmp_path), Random(seed), "losses", size)
    async for tonight in weeks(club, 24):
        if tonight:
            continue
        past = await past_of(club.library)
        for year, way in ((year, way) for year in ("", "2026") for way in WAYS):
            lines = past.table(Period(year, year), way)
            shown = {one.name: (one.rank, one.figure, *one.share[:2]) for one in lines if one.share.rounds}
            assert shown == table(in_year(club.nights, year), way)
            ranks = [one.rank or len(lines) + 1 for one in lines]
            assert ranks == sorted(ranks)
            if size:
                assert all(figure == Fraction(got, rounds) for _, figure, rounds, got in shown.values())
            for last in past.race(Period(year, year), way)[-1:] if lines else ():
                assert {club.name_of(one): last.figures[one] for one in last.figures} == {
                    name: line[1] for name, line in shown.items()
                }
    assert not all(line.rank for line in past.table(ALL_TIME)), "a guest has too few rounds"


def rounds_since_losing(nights, name):
    """The latest first. None for a round whose place in its session is not known."""
    own = [
        None if one.only_points else order for one in nights if name in one.players for order in one.orders
    ]
    return [order and order[-1] != name for order in reversed(own)]


def is_true(stake, name, club, tonight, players):
    way, nights, year = club.way, club.nights, str(club.day.year)
    now, runs = in_year(nights, year), reigns(nights, way)
    lost = [one.day for one in nights if one.decider(way) == name and (way != "wins" or one.only_points)]
    record = max((run[2] for run in runs[:-1] if run[1] == runs[-1][1]), default=0)
    run = (name, stake.of_wins, stake.length)

    def after(who, rounds):
        order = sorted(players, key=lambda one: (one == who) == (way == "losses"))
        return holders([*now, Night(year, players, [order] * rounds)], way)

    match stake.kind:
        case "took_over":
            before = [] if tonight.is_over else [replace(tonight, orders=tonight.orders[:-1])]
            was = holders([*now[:-1], *before], way)
            return (holders(now, way), stake.when, stake.of_wins) == (
                {name},
                year,
                way != "losses",
            ) and was != {name}
        case "could_take_over":
            others = [
                one
                for one in players
                if holders(now, way) != {one} and any(one in night.players and night.orders for night in now)
            ]
            sooner = any(after(one, fewer) == {one} for one in others for fewer in range(1, stake.length))
            return (
                name in others and after(name, stake.length) == {name} and not sooner and stake.when == year
            )
        case "reign_in_reach":
            most = max(tonight.got(one, way) for one in players)
            return runs[-1][:3] == (name, stake.of_wins, stake.length - 1) and tonight.got(name, way) == most
        case "reign":
            return runs[-1][:3] == run
        case "record_set":
            return runs[-1] == (*run, tonight.day) and stake.length > record
        case "record_in_reach":
            return runs[-1][:3] == (name, stake.of_wins, stake.length - 1) and stake.length > record
        case "reign_over":
            return runs[-2][:3] == run and runs[-1][2:] == (1, tonight.day)
        case "no_loss_since":
            return lost[-1] == stake.when[:10]
        case "first_loss_since":
            return lost[-2:] == [stake.when[:10], tonight.day]
        case "run" | "run_over":
            since = rounds_since_losing(nights, name)
            if stake.kind == "run_over" and since.pop(0) is not False:
                return False
            return len(list(takewhile(bool, since))) == stake.length and since[stake.length :][:1] != [None]


def one_from_the_end(evening):
    """As if the session ended at one point more than anyone has."""
    standings = evening.standings
    rules = standings.rules.changed(points_to_lose=max(standings.points.values()) + 1)
    agreement = standings.agreement.model_copy(update={"rules": rules})
    return evening._replace(standings=replace(standings, agreement=agreement))


@in_loop
async def test_every_line_of_stakes_is_true(tmp_path):
    said = Counter()
    for seed, way in enumerate(("losses", "losses", "losses", "wins", "places")):
        club = Club(await open_library(tmp_path / str(seed)), Random(seed), way)
        async for tonight in weeks(club, 34):
            past, players = await past_of(club.library), club.nights[-1].players
            evening, ids = past.sessions()[0] if tonight else None, [club.id_of(one) for one in players]
            evening = evening if not tonight or tonight.is_over else one_from_the_end(evening)
            for stake in stakes(past.timeline(), way, ids, past.today, evening):
                name = club.name_of(stake.player) if stake.player else ""
                assert is_true(stake, name, club, tonight, players), (seed, club.day, name, stake)
                assert all(name in past.stake_words(translator(one), stake) for one in ("en", "nb", "sv"))
                said[stake.kind] += 1
    assert set(said) == set(get_args(StakeKind)) - {"new_year"}


@pytest.mark.parametrize(("seed", "way"), [(1, "losses"), (2, "losses"), (3, "wins"), (4, "places")])
@in_loop
async def test_the_story_of_a_year(tmp_path, seed, way):
    club = Club(await open_library(tmp_path), Random(seed), way)
    told = set()
    async for tonight in weeks(club, 30):
        if tonight or club.nights[-1].only_points:
            continue
        year = str(club.day.year)
        story, nights = (await past_of(club.library)).year(Period(year, year)), in_year(club.nights, year)
        assert (story.sessions, story.rounds) == (len(nights), sum(len(one.orders) for one in nights))
        assert tuple({one.name for one in end} for end in (story.best, story.worst)) == ends_of(nights, way)

        longest = max(reversed(reigns(nights, way)), key=lambda run: run[2], default=(None, None, 0))
        reign = story.reign and (club.name_of(story.reign.player), story.reign.is_won, story.reign.sessions)
        assert reign == (longest[:3] if longest[2] > 1 else None)

        beyond = {
            (name, one.day, one.got(name, "losses"), len(one.orders)): one.got(name, "losses")
            - Fraction(len(one.orders), len(one.players))
            for one in nights
            for name in one.players
            if one.got(name, "losses") > 1
        }
        if worst := story.worst_session:
            assert beyond[club.name_of(worst.player), worst.when[:10], *worst[2:]] == max(beyond.values())
        else:
            assert max(beyond.values(), default=0) <= 0

        by, pairs = "wins" if way == "wins" else "losses", {}
        for pair in combinations([name for name, line in table(nights, way).items() if line[0]], 2):
            met = [
                one for one in nights if {*pair} <= {*one.players} and not (by == "wins" and one.only_points)
            ]
            got = {name: sum(one.got(name, by) for one in met) for name in pair}
            pairs[frozenset(got.items())] = sum(len(one.orders) for one in met)
        often = max(5, max(pairs.values(), default=0) / 5)
        apart = {
            (pair, rounds): Fraction(abs(one - other) + 1, one + other)
            for pair, rounds in pairs.items()
            for one, other in [dict(pair).values()]
            if rounds >= often and one and other
        }
        assert bool(story.rivalry) == bool(apart)
        if rivalry := story.rivalry:
            score = {
                (club.name_of(rivalry.player), rivalry.got),
                (club.name_of(rivalry.other), rivalry.other_got),
            }
            assert apart[frozenset(score), rivalry.rounds] == min(apart.values())
        told.update(part for part in ("reign", "worst_session", "rivalry") if getattr(story, part))
    assert len(told) == 3


@pytest.mark.parametrize("seed", range(2))
@in_loop
async def test_the_biggest_fire_and_pick_up_are_those_of_the_real_cards(tmp_path, seed):
    library, rng, names = await open_library(tmp_path), Random(seed), ["Ann", "Bo", "Cy"]
    went = {"fire": [], "pickup": []}
    for number, day in enumerate(("2025-12-31", "2026-02-01", "2026-03-01")):
        game = play(library, f"s{number}", f"{day} 20:00", " ".join(names), "", 1)
        real, players = RealTable(Rules(), 3, rng), game.standings.playing
        game.submit(HOST, StartRound(players[-1], players[real.turn]))
        lying = 0
        for made in real.moves():
            game.submit(HOST, Enter((made.entry,)))
            if not real.pile and day > "2026":
                cards = lying + len(made.entry.cards)
                went["fire" if made.burn else "pickup"].append((cards, names[made.entry.seat], day))
            lying = len(real.pile)
        game.submit(HOST, ScoreRound(players[real.seated[0]]))
    await library.close()
    past, year = await past_of(await open_library(tmp_path, "b")), Period("2026", "2026")
    for kind, found in (("fire", await past.biggest_fire(year)), ("pickup", past.year(year).pickup)):
        assert found.figure == max(went[kind])[0]
        assert (found.figure, past.name_of(found.player), found.when[:10]) in went[kind]
    assert past.year(year).refereed == 2
