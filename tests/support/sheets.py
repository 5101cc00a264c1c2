"""Sheets of scores in the shapes that groups keep, and the way to import one without a screen."""

from datetime import date, timedelta
from random import Random

from companion.app.history import read_history
from companion.app.importing.apply import apply_plan
from companion.app.importing.choices import Choices
from companion.app.importing.columns import lay_out
from companion.app.importing.grid import read_grid
from companion.app.importing.preview import preview_of
from companion.app.past import Past
from companion.scores.calendar import ALL_TIME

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


async def previewed(library, source, choices=None, **answers):
    answers = {topic.replace("_", "-"): said for topic, said in answers.items()}
    grid = read_grid(source, answers.get("worksheet"))
    history = await read_history(library)
    return preview_of(lay_out(grid, {}), choices or Choices(answers), library.register, history, "2026-12-30")


async def import_sheet(library, source, choices=None, **answers):
    preview = await previewed(library, source, choices, **answers)
    await apply_plan(library, preview.plan, library.groups)
    return preview.plan


async def past_of(library):
    await (past := Past(library)).read()
    return past


async def losses(library, period=ALL_TIME):
    return {line.name: line.figures.lost for line in (await past_of(library)).table(period)}


async def season(library):
    """All that the season's table knows of each player."""
    lines = (await past_of(library)).table(ALL_TIME)
    return {line.name: (line.rank, line.figures, line.shares, line.sessions, line.form) for line in lines}
