"""Games and libraries for tests: a fixed clock, counted ids and a disk that can fail."""

import asyncio
import errno
import functools
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from companion.app.exporting import backup_file, scores_file
from companion.app.library.opening import load_library
from companion.app.session.commands import Enter, ScoreRound, StartRound
from companion.app.session.game import ClockAndIds, Game
from companion.app.session.permissions import Actor
from companion.referee import Rules, read_records
from companion.scores import Agreement, Seat, Seating, Session
from companion.scores.merged import by_person
from companion.scores.register import Register
from companion.scores.season import ranked_table
from companion.storage.migration import FORMAT
from companion.storage.store import Store
from companion.wording.translator import ENGLISH

THIS_FORMAT, NEXT_FORMAT = (b'"format":%d' % number for number in (FORMAT, FORMAT + 1))
HOST = Actor("host")
NAMES = ("Ida", "Jon", "Kai")


def in_loop(test):
    """Run an async test on a thread of its own, as Playwright may hold this thread's loop."""

    @functools.wraps(test)
    def run(*arguments, **named):
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, test(*arguments, **named)).result()

    return run


def stamps(editor="a", start=1_700_000_000):
    ids = (f"{editor}{number}" for number in count(1))
    return ClockAndIds(now=count(start).__next__, new_id=ids.__next__, editor=editor)


def new_game(rules=None, names=NAMES):
    """A game that is stored nowhere. A player's id is their name in lower case."""
    seats = tuple(Seat(player=name.split()[0].lower(), name=name) for name in names)
    session = Session.start("evening", Seating(seats=seats), Agreement(rules=rules or Rules()))
    return Game(session, stamps(), lambda game, change: None)


def deal(game, counting=True):
    """Start a refereed round with the first seat to play."""
    playing = game.standings.playing
    return game.submit(HOST, StartRound(playing[-1], playing[0], counting))


def entries(game, text):
    """Lines of a record, with `;` between them."""
    names = {seat.player: seat.name for seat in game.standings.seats}
    players = ", ".join(names[player] for player in game.standings.playing)
    (record,) = read_records(f"players: {players}\n" + text.replace(";", "\n"))
    return record.entries


def enter(game, text, actor=HOST):
    """Each entry as a step of its own. Returns the last outcome."""
    return [game.submit(actor, Enter((entry,))) for entry in entries(game, text)][-1]


def lose(game, *losers):
    """A round lost by each of these seats."""
    for seat in losers:
        game.submit(HOST, ScoreRound(game.standings.seats[seat].player))


class FickleDisk:
    """Does its jobs in place, and counts those that reach the archive."""

    def __init__(self):
        self.full = False
        self.archive_jobs = 0

    async def run(self, job, *, archive=False):
        await asyncio.sleep(0)
        self.archive_jobs += archive
        if self.full:
            raise OSError(errno.ENOSPC, "No space left on device")
        return job()

    async def read(self, job, *, archive=False):
        await asyncio.sleep(0)
        self.archive_jobs += archive
        return job()


async def open_library(folder, editor="a"):
    return await load_library(Store(folder), FickleDisk(), stamps(editor))


def files(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


async def make_backup(library):
    return (await backup_file(library))[0]


async def make_csv(library, t=ENGLISH):
    return (await scores_file(library, t, library.groups.current))[0]


def stored_sessions(store):
    """What is on the disk, open or finished, the oldest first."""
    found = [*store.open_sessions(), *store.finished_sessions(list(store.finished_versions()))]
    return sorted({one.id: one for one in found}.values(), key=lambda one: (one.steps[0].at, one.id))


def season_figures(sessions, register=None):
    """Each player's figures, as the season has them. The sessions are standings, each its own evening."""
    evenings = [
        by_person(str(place), str(place), one, register or Register()) for place, one in enumerate(sessions)
    ]
    return {row.player: row.figures for row in ranked_table(evenings, register or Register())}


def set_status(game, player, status):
    seats = game.standings.seats
    changed = [
        seat.model_copy(update={"status": status}) if seat.player == player else seat for seat in seats
    ]
    game.submit(HOST, Seating(seats=tuple(changed)))


def join(game, name, points=0):
    game.submit(
        HOST, Seating(seats=(*game.standings.seats, Seat(player=name.lower(), name=name, joined_with=points)))
    )


def played_session():
    game = new_game(Rules(points_to_lose=2))
    deal(game)
    enter(game, "Ida: 5 5; Jon: 6; Kai: pickup; Ida: 10; Ida: 9; Jon: 10; Jon: 4; Kai: pickup; Jon: out")
    lose(game, 2)
    deal(game)
    enter(game, "Ida: 10")
    game.submit(HOST, ScoreRound(None))
    game.submit(HOST, ScoreRound("kai", "ida"))
    return game.standings
