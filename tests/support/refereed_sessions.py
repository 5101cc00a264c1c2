"""A data folder full of sessions in which every round was refereed."""

import json
import os
from pathlib import Path
from random import Random

from companion.app.session.commands import Enter, ScoreRound, StartRound
from companion.app.session.game import Game
from companion.referee import Rules
from companion.scores.groups import Groups
from companion.scores.register import Register
from companion.storage import schema
from companion.storage.atomic import spare_of
from companion.storage.backup import Backup, encode_backup
from companion.storage.store import Store
from tests.support.evening import HOST, new_game, stored_sessions
from tests.support.real_table import RealTable

NAMES = ("Ida", "Jon", "Kai", "Liv")
_DIFFERENT_EVENINGS = 5


def evening(seed: int, rounds: int | None = None) -> Game:
    """Four players referee every round, until one has five points or `rounds` are played."""
    rng, game = Random(seed), new_game(Rules(), NAMES)
    players = game.standings.playing
    while not game.standings.over and len(game.standings.rounds) != rounds:
        real = RealTable(Rules(), len(players), rng)
        game.submit(HOST, StartRound(game.standings.next_dealer, players[real.turn]))
        for made in real.moves():
            game.submit(HOST, Enter((made.entry,)))
        game.submit(HOST, ScoreRound(players[real.seated[0]]))
    return game


def fill(folder: Path, sessions: int) -> None:
    """Put so many finished evenings, and their players, into a data folder."""
    store, register = Store(folder), Register()
    for name in NAMES:
        register = register.with_new_player(name.lower(), name, 0)
    store.write_register(Groups({"club": register}, "club"))
    evenings = [evening(seed) for seed in range(min(sessions, _DIFFERENT_EVENINGS))]
    texts = [
        json.dumps({"palace": {"1": schema.session_document(game.session)}}, separators=(",", ":"))
        for game in evenings
    ]
    for number in range(sessions):
        # Each gets ids of its own. The store is bypassed only to spare a thousand waits for the disk.
        text = texts[number % len(texts)].replace('"evening"', f'"s{number}"')
        text = text.replace('"round":"', f'"round":"s{number}')
        played_at = 1_700_000_000 - number * 86_400
        text = text.replace('"at":0,', f'"at":{played_at},')
        file = folder / "done" / f"s{number}.json"
        for path in (file, spare_of(file)):
            path.write_text(text, encoding="utf-8")
            os.utime(path, (played_at, played_at))


def backup_of(folder: Path) -> bytes:
    """A data folder as a backup file."""
    store = Store(folder)
    return encode_backup(Backup(store.read_register(), stored_sessions(store)))
