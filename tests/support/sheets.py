"""Sheets of scores in the shapes that groups keep, and the way to import any file without a screen."""

from collections import Counter
from datetime import date, timedelta
from functools import partial
from random import Random

from companion.app.importing.grid import read_grid
from companion.app.importing.layout import lay_out
from companion.app.importing.placing import usual_places
from companion.app.importing.preview import Preview
from companion.app.importing.questions import Answers
from companion.app.importing.reading import Reading
from companion.app.importing.storing import put_away_as_backup
from companion.app.season import Past
from companion.scores.calendar import ALL_TIME
from companion.storage.backup import read_backup
from companion.wording.translator import ENGLISH

SESSIONS = """Our club;;;;;
;;;;;
Dato;Ann;Bo;Åse;Notat;Sum
24.12.2021;2;5;0;Jul;7
02.01.2022;5;;3;;8
;;;;;
09.01.2022;1;1;4;;6
Sum;8;6;7;;21
"""
ROUNDS = """Date,Players,Loser,Winner
3/19/2013,"Ann, Bo, Cy",Cy,Ann
,"Ann, Bo, Cy",ann ,
4/2/2013,"Bo, Cy, Di",Cy,Di
"""
PLACES = "Day\tAnn\tBo\tCy\tDi\n5 Jan 2020\t1\t3\t2\t\n5 Jan 2020\t2\t1\t4\t3\n12 Jan 2020\t3\t\t1\t2\n"
TOTALS = "Name,Played,Lost,Won\nAnn,1200,310,280\nBo,950,201,260\n"
CLUB = ("Ann", "Bo", "Cy", "Di", "Åse", "Finn")


def notebook(rounds, per_day=10, first=date(1990, 1, 4), days_apart=1, seed=1):
    """A row a round, with a line-up that changes within the day."""
    chance, lines, table = Random(seed), ["Date,Players,Loser"], ()
    for number in range(rounds):
        table = chance.sample(CLUB, chance.randint(3, 5)) if number % 4 == 0 else table
        day = first + timedelta(number // per_day * days_apart)
        lines.append(f"{day},{' '.join(table)},{chance.choice(table)}")
    return "\n".join(lines) + "\n"


def answers(said=None, t=ENGLISH, **more):
    """Numbers are losses, unless something else is said. A topic that is None is left unanswered."""
    said = {"cells": "losses"} | (said or {}) | {topic.replace("_", "-"): one for topic, one in more.items()}
    return Answers({topic: one for topic, one in said.items() if one}, t)


def read(source, said=None, **more):
    given = answers(said, **more)
    return Reading(lay_out(read_grid(source, given), given), given, "2026-12-30")


def figures(source, said=None, **more):
    """Each name's rounds played, lost and won, as a sheet gives them. What it does not give is None."""
    reading, sums = read(source, said, **more), [Counter(), Counter(), Counter()]
    for round in (round for told in reading.sessions for round in told.rounds):
        for counts, keys in zip(sums, (round.players, [round.loser], [round.winner]), strict=True):
            counts.update(filter(None, keys))
    for key, _, *totals in reading.totals:
        for counts, got in zip(sums, totals, strict=True):
            counts.update({} if got is None else {key: got})
    return {reading.names[key]: tuple(one[key] if one else None for one in sums) for key in reading.names}


async def previewed(library, source, said=None, **more):
    given = answers(said, **more)
    return await Preview(library, ENGLISH).of_sheet(lay_out(read_grid(source, given), given), given)


async def import_sheet(library, source, said=None, **more):
    await (preview := await previewed(library, source, said, **more)).store()
    return preview


async def restore(library, data, said=None, **more):
    """A group that is not known goes where the command puts it on a phone that has never used groups."""
    backup = await library.disk.read(partial(read_backup, data))
    given = answers(usual_places(library.groups, backup.groups) | (said or {}), **more)
    await (preview := await Preview(library, ENGLISH).of_backup(backup, given)).store()
    return preview


async def undo_import(library):
    await (preview := await Preview(library, ENGLISH).of_undo()).store()
    return preview


async def bring_back(library, **said):
    """All that History lists as put away."""
    backup = await put_away_as_backup(library, [one.id for one in (await past_of(library)).put_away()])
    await (await Preview(library, ENGLISH).of_backup(backup, answers(**said))).store()


def counts(preview):
    """The sessions that it adds, and those that it writes anew."""
    return tuple(
        sum(bool(edits) == was_here for edits in preview.change.versions.values()) for was_here in (0, 1)
    )


async def past_of(library):
    await (past := Past(library)).read()
    return past


async def losses(library, period=ALL_TIME):
    return {line.name: line.figures.lost for line in (await past_of(library)).table(period)}


async def season(library):
    """All that the season's table knows of each player."""
    past = await past_of(library)
    return {
        line.name: (
            line.rank,
            line.figures,
            line.shares,
            line.sessions,
            past.career(line.player, ALL_TIME).form,
        )
        for line in past.table(ALL_TIME)
    }
