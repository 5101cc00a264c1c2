"""Everything that is stored, as the screens use it. Shared by all of a host's devices."""

import secrets
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from companion.app.game import Change, Game, Stamps
from companion.app.writer import Writer
from companion.problems import Problem
from companion.scores import Session
from companion.scores.register import Register
from companion.storage.disk import Disk
from companion.storage.schema import Outline
from companion.storage.store import Store

T = TypeVar("T")
Listener = Callable[[Game | None, Change | None], None]


def real_stamps() -> Stamps:
    new_id = partial(secrets.token_hex, 6)
    return Stamps(now=lambda: int(time.time()), new_id=new_id, editor=new_id())


class Library:
    """Open sessions are all in memory; a finished one is loaded when it is asked for."""

    def __init__(self, store: Store, disk: Disk, stamps: Stamps) -> None:
        self.store = store
        self.disk = disk
        self.stamps = stamps
        self.register = Register()
        self.games: dict[str, Game] = {}
        self.writer = Writer(self.changed)
        self.listeners: set[Listener] = set()
        self.closed: Problem | None = None
        """Set while nothing may change, to the reason."""
        self._copies: dict[str, set[bool]] = {}
        """Where each game may have a file: True for the archive, False for open/."""

    @classmethod
    async def open(cls, store: Store, disk: Disk, stamps: Stamps | None = None) -> "Library":
        library = cls(store, disk, stamps or real_stamps())
        if store.pending_import.exists():
            from companion.app.restore import resume_import

            await resume_import(library)
        await library.reload()
        return library

    async def reload(self) -> None:
        self.register = await self.read(self.store.read_register)
        for session in await self.read(self.store.open_sessions):
            if self._adopt(session, in_archive=False).standings.over:
                self._save(self.games[session.id])

    async def close(self) -> None:
        await self.writer.close()

    async def read(self, job: Callable[[], T], *, archive: bool = False) -> T:
        async with self.writer.turn:
            return await self.disk.run(job, archive=archive)

    def changed(self, game: Game | None = None, change: Change | None = None) -> None:
        for listener in list(self.listeners):
            listener(game, change)

    def open_games(self) -> list[Game]:
        """The latest first."""
        games = [game for game in reversed(self.games.values()) if not game.standings.over]
        return sorted(games, key=lambda game: -game.session.changed_at)

    async def find(self, id: str) -> Game | None:
        if id not in self.games:
            session = await self.read(partial(self.store.finished_session, id), archive=True)
            if session and id not in self.games:
                self._adopt(session, in_archive=True)
        return self.games.get(id)

    async def history(self, glimpse: int | None = None) -> list[Outline]:
        """Every session, the latest first. A `glimpse` reads only so many from the archive."""
        await self.writer.flush()
        read = partial(self.store.latest_outlines, glimpse) if glimpse else self.store.finished_outlines
        found = {one.id: one for one in await self.read(read, archive=True)}
        for id, game in self.games.items():
            session = game.session
            found[id] = Outline(id, session.origin, session.revision, session.changed_at, game.standings)
        return sorted(found.values(), key=lambda one: (-one.standings.started_at, -one.changed_at))

    def set_register(self, register: Register) -> None:
        if self.closed:
            raise self.closed
        if register == self.register:
            return
        self.register = register
        self.changed()
        # A register from a newer release is left alone; sessions carry their own names.
        if self.store.register_is_writable:
            self.writer.put("register", lambda: self.disk.run(partial(self.store.write_register, register)))

    def add(self, session: Session) -> Game:
        """Take in a new session, and save it."""
        if self.closed:
            raise self.closed
        game = self._adopt(session, in_archive=False)
        self.changed()
        self._save(game)
        return game

    def delete(self, id: str) -> None:
        if self.closed:
            raise self.closed
        if game := self.games.pop(id, None):
            game.closed = Problem("This session has been deleted.")

        def remove() -> None:
            self.store.remove_session(id, finished=True)
            self.store.remove_session(id, finished=False)

        self.changed()
        self.writer.put(id, lambda: self.disk.run(remove, archive=True))

    def refresh(self, session: Session) -> None:
        """Take up a session that was written behind the writer's back, by an import."""
        if game := self.games.get(session.id):
            game.load(session)
            self._copies[session.id] = {game.standings.over}

    def _adopt(self, session: Session, in_archive: bool) -> Game:
        if session.id not in self.games:
            self.games[session.id] = Game(session, self.stamps, self._on_change)
            self._copies[session.id] = {in_archive}
        return self.games[session.id]

    def _on_change(self, game: Game, change: Change) -> None:
        try:
            self.changed(game, change)
        finally:
            self._save(game)

    def _save(self, game: Game) -> None:
        session, finished = game.session, game.standings.over

        async def write() -> None:
            copies = self._copies[session.id]
            copies.add(finished)
            moving = len(copies) > 1
            if moving and finished:
                # The open copy is brought up to date first, so whichever copy a crash leaves in
                # open/ is the latest, and a start need not look in the archive.
                await self.disk.run(partial(self.store.write_session, session, False))
            await self.disk.run(partial(self.store.write_session, session, finished), archive=finished)
            if moving:
                await self.disk.run(
                    partial(self.store.remove_session, session.id, not finished), archive=True
                )
                copies.remove(not finished)

        self.writer.put(session.id, write)
