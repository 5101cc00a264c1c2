"""Kill a writing process at random moments, and see that nothing it acknowledged is lost.

    python -m benchmarks.crash [KILLS]

The writer reports its state before that can reach the disk, and again once it is acknowledged. Each session
and the register must be found as last acknowledged, or in a state that followed. The kills fall in turn on
a folder in today's format, and on a new copy of a folder in each older one, whose files are being migrated.
"""

import asyncio
import json
import multiprocessing
import shutil
import sys
import time
from collections import Counter
from contextlib import suppress
from hashlib import sha256
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from companion.app.library.history import read_history
from companion.app.library.library import Library
from companion.app.library.opening import load_library
from companion.app.players import choose_face
from companion.app.session.commands import Command, Enter, Redo, ScoreRound, StartRound, Undo
from companion.app.session.game import Game
from companion.app.session.permissions import Actor
from companion.app.session.starting import start_session
from companion.problems import Problem
from companion.referee import Card, PlayAnyway, Rules
from companion.storage.atomic import spare_of
from companion.storage.disk import LocalDisk
from companion.storage.migration import FORMAT
from companion.storage.schema import register_document, session_document
from companion.storage.store import Store

SAMPLES = Path(__file__).parents[1] / "tests/formats"
_KILLS_A_FOLDER = 25
# A fork spares each kill the start of Python.
_PROCESSES = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
_PRELOADED = ("companion.app.", "companion.storage.")
State = dict[str, str]


def _state(library: Library) -> State:
    documents = {id: session_document(game.session) for id, game in library.games.items()}
    documents["the register"] = register_document(library.groups)
    return {key: sha256(json.dumps(one).encode()).hexdigest()[:16] for key, one in documents.items()}


def _command(game: Game, rng: Random) -> Command:
    """Few points lose, so a session keeps moving into the archive and, by undo, back."""
    luck, players = rng.random(), game.standings.playing
    if game.standings.over or (luck < 0.25 and game.session.can_undo):
        return Undo()
    if luck < 0.35 and game.session.can_redo:
        return Redo()
    if game.table is None:
        return StartRound(*players[:2])
    if luck > 0.9:
        return ScoreRound(players[0])
    return Enter((PlayAnyway(rng.randrange(2), (Card(rng.randint(2, 14)),)),))


async def _open(folder: Path) -> Library:
    library = await load_library(Store(folder), LocalDisk())
    for outline in await read_history(library):
        await library.find(outline.id)
    return library


async def _keep_changing(folder: Path, rng: Random, reports: Connection) -> None:
    library = await _open(folder)
    if not library.games:
        start_session(library, "crash", ["Ida", "Jon"], Rules(points_to_lose=1))
    while await library.writer.flush():
        reports.send(("saved", _state(library)))
        for _ in range(rng.randint(1, 3)):
            if rng.random() < 0.15:
                choose_face(library, rng.choice(list(library.register.players)), colour=rng.randrange(11))
            else:
                game = rng.choice(list(library.games.values()))
                with suppress(Problem):  # A session that was entered afterwards has nothing to undo.
                    game.submit(Actor("writer"), _command(game, rng))
            reports.send(("made", _state(library)))
            await asyncio.sleep(0)


def _write(folder: Path, seed: float, reports: Connection) -> None:
    asyncio.run(_keep_changing(folder, Random(seed), reports))


async def _found(folder: Path) -> tuple[State, int]:
    """What a new start finds, and how many complaints it has."""
    library = await _open(folder)
    await library.close()
    return _state(library), len(library.store.notices)


def _reports_until_killed(folder: Path, seed: float, seconds: float) -> list[tuple[str, State]]:
    receiver, sender = _PROCESSES.Pipe(duplex=False)
    writer = _PROCESSES.Process(target=_write, args=(folder, seed, sender))
    writer.start()
    sender.close()
    with receiver:
        try:
            reports = [receiver.recv()]
            time.sleep(seconds)
            if not writer.is_alive():
                raise RuntimeError("The writer stopped by itself.")
        finally:
            writer.kill()
            writer.join()
        with suppress(EOFError, OSError):
            while True:
                reports.append(receiver.recv())
    return reports


def _kill_once(folder: Path, rng: Random, within: float) -> Counter[str]:
    started = time.time()
    reports = _reports_until_killed(folder, rng.random(), rng.uniform(0, within))
    saved = [place for place, (word, _) in enumerate(reports) if word == "saved"]
    allowed = [state for _, state in reports[saved[-1] :]]
    mid_write = any(draft.stat().st_mtime >= started for draft in folder.rglob("*.tmp"))
    formats = {b'"format":%d' % FORMAT in file.read_bytes() for file in folder.rglob("*.json")}
    found, complaints = asyncio.run(_found(folder))
    return Counter(
        kills=1,
        acknowledged=saved[-1] + 1 - len(saved),
        mid_write=mid_write,
        half_migrated=len(formats) > 1,
        lost=any(found.get(key) not in [one.get(key) for one in allowed] for key in {*allowed[0], *found}),
        damaged=complaints,
    )


def _copy_of_format(version: int, folder: Path) -> Path:
    shutil.copytree(SAMPLES / f"v{version}/data", folder)
    for file in list(folder.rglob("*.json")):
        shutil.copy(file, spare_of(file))
    return folder


def run(kills: int, seed: int = 0) -> dict[str, Counter[str]]:
    """The tallies for today's format and for the migration from each older one, which take turns."""
    rng, tallies = Random(seed), [Counter[str]() for _ in range(FORMAT)]
    if sys.platform != "win32":
        _PROCESSES.set_forkserver_preload([name for name in sys.modules if name.startswith(_PRELOADED)])
    with TemporaryDirectory() as root:
        for kill in range(kills):
            turn, older = divmod(kill, FORMAT)
            if older:
                # Soon, while the first save of each file is still to come.
                folder, within = _copy_of_format(older, Path(root, f"old{kill}")), 0.08
            else:
                folder, within = Path(root, str(turn // _KILLS_A_FOLDER)), 0.15
            tallies[older].update(_kill_once(folder, rng, within))
    names = [f"Format {FORMAT}", *(f"From format {older} to {FORMAT}" for older in range(1, FORMAT))]
    return dict(zip(names, tallies, strict=True))


if __name__ == "__main__":
    tallies = run(int(sys.argv[1]) if sys.argv[1:] else 600)
    for name, tally in tallies.items():
        print(
            f"{name}: {tally['kills']:,} kills, {tally['mid_write']} in the middle of writing a file and "
            f"{tally['half_migrated']} with both formats in the folder, after {tally['acknowledged']:,} "
            f"acknowledged changes: {tally['lost']} lost a change, {tally['damaged']} damaged a file."
        )
    sys.exit(any(tally["lost"] or tally["damaged"] for tally in tallies.values()))
