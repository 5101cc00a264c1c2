"""Kill a writing process at random moments, and see that nothing it acknowledged is lost.

    python -m benchmarks.crash [KILLS]

The writer prints each state before it can reach the disk, and again once it is acknowledged.
What is found after a kill must be the last acknowledged state, or one that followed it.
"""

import asyncio
import json
import subprocess
import sys
import time
from collections import Counter
from hashlib import sha256
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from companion.app.commands import Actor, Command, Enter, Redo, ScoreRound, StartRound, Undo
from companion.app.game import Game
from companion.app.library import Library
from companion.app.sessions import start_session
from companion.referee import Card, PlayAnyway, Rules
from companion.storage.disk import LocalDisk
from companion.storage.schema import session_document
from companion.storage.store import Store

SESSION = "crash"
_KILLS_A_FOLDER = 25


def _state(game: Game) -> str:
    return sha256(json.dumps(session_document(game.session)).encode()).hexdigest()[:16]


def _command(game: Game, rng: Random) -> Command:
    """One point loses, so the session keeps moving into the archive and, by undo, back."""
    luck, players = rng.random(), game.standings.playing
    if game.standings.over or (luck < 0.25 and game.session.can_undo):
        return Undo()
    if luck < 0.35 and game.session.can_redo:
        return Redo()
    if game.table is None:
        return StartRound(*players)
    if luck > 0.9:
        return ScoreRound(players[0])
    return Enter((PlayAnyway(rng.randrange(2), (Card(rng.randint(2, 14)),)),))


async def _write(folder: Path, rng: Random) -> None:
    library = await Library.open(Store(folder), LocalDisk())
    game = await library.find(SESSION) or start_session(
        library, SESSION, ["Ida", "Jon"], Rules(points_to_lose=1)
    )
    while await library.writer.flush():
        print("saved", _state(game), flush=True)
        for _ in range(rng.randint(1, 3)):
            game.submit(Actor("writer"), _command(game, rng))
            print("made", _state(game), flush=True)
            await asyncio.sleep(0)


async def _found(folder: Path) -> tuple[str | None, int]:
    """What a new start finds, and how many complaints it has."""
    library = await Library.open(Store(folder), LocalDisk())
    game = await library.find(SESSION)
    await library.close()
    return game and _state(game), len(library.store.notices)


def _kill_once(folder: Path, rng: Random) -> Counter[str]:
    command = [sys.executable, "-m", "benchmarks.crash", "--write", str(folder), str(rng.random())]
    started = time.time()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[1]
    ) as writer:
        try:
            first = writer.stdout.readline()
            time.sleep(rng.uniform(0, 0.15))
            if writer.poll() is not None:
                raise RuntimeError("The writer stopped by itself.")
        finally:
            writer.kill()
        lines = [line.split() for line in (first + writer.stdout.read()).split("\n")[:-1]]
    saved = [place for place, (word, _) in enumerate(lines) if word == "saved"]
    mid_write = any(draft.stat().st_mtime >= started for draft in folder.rglob("*.tmp"))
    state, complaints = asyncio.run(_found(folder))
    return Counter(
        kills=1,
        acknowledged=saved[-1] + 1 - len(saved),
        mid_write=mid_write,
        lost=state not in [state for _, state in lines[saved[-1] :]],
        damaged=complaints,
    )


def run(kills: int, seed: int = 0) -> Counter[str]:
    rng, tally = Random(seed), Counter[str]()
    with TemporaryDirectory() as root:
        for kill in range(kills):
            tally.update(_kill_once(Path(root, str(kill // _KILLS_A_FOLDER)), rng))
    return tally


if __name__ == "__main__":
    if sys.argv[1:2] == ["--write"]:
        asyncio.run(_write(Path(sys.argv[2]), Random(sys.argv[3])))
    else:
        tally = run(int(sys.argv[1]) if sys.argv[1:] else 500)
        print(
            f"{tally['kills']} kills, {tally['mid_write']} of them in the middle of writing a file, "
            f"after {tally['acknowledged']:,} acknowledged changes: "
            f"{tally['lost']} lost a change, {tally['damaged']} damaged a file."
        )
        sys.exit(bool(tally["lost"] or tally["damaged"]))
