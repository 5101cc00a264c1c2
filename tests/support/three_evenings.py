"""A small history whose figures were worked out beforehand. Today is 25 December 2026.

| Evening            | Table              | Losers, with the winner       | Par each |
|--------------------|--------------------|-------------------------------|----------|
| 31 December 2025   | Ida, Jon           | Ida Jon, Jon Ida, Ida Jon     | 1.5      |
| 10 March 2026      | Ida, Jon, Kai, Liv | Kai Jon, Kai Jon, Ida Liv, Kai| 1        |
| 1 December 2026    | Ida, Kai, Liv      | Kai Ida, Liv Ida, Liv Kai     | 1        |
"""

from dataclasses import replace
from datetime import datetime

from companion.app.session.commands import ScoreRound
from companion.app.session.starting import start_session
from companion.referee import Rules
from tests.support.evening import HOST, open_library

TODAY = "2026-12-25 20:00"


def set_clock(library, moment):
    at = int(datetime.fromisoformat(moment).timestamp())
    library.stamps = replace(library.stamps, now=lambda: at)


def play(library, id, moment, names, rounds, points_to_lose=5):
    """`rounds` is "Loser Winner, Loser, ..."."""
    set_clock(library, moment)
    game = start_session(library, id, names.split(), Rules(points_to_lose=points_to_lose))
    score(library, game, rounds)
    set_clock(library, TODAY)
    return game


def score(library, game, rounds):
    for round in filter(None, rounds.split(",")):
        game.submit(HOST, ScoreRound(*map(library.register.find, round.split())))


async def three_evenings(folder):
    """A library that has to read them from its archive."""
    library = await open_library(folder)
    play(library, "eve", "2025-12-31 23:59", "Ida Jon", "Ida Jon, Jon Ida, Ida Jon", 2)
    play(library, "march", "2026-03-10 19:00", "Ida Jon Kai Liv", "Kai Jon, Kai Jon, Ida Liv, Kai", 3)
    play(library, "advent", "2026-12-01 00:00", "Ida Kai Liv", "Kai Ida, Liv Ida, Liv Kai", 2)
    await library.close()
    library = await open_library(folder, "b")
    set_clock(library, TODAY)
    return library
