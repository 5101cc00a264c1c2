"""Everything that is stored, as the screens use it. Shared by all of a host's devices."""

import secrets
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from companion.app.game import Change, Game, Sources
from companion.app.writer import Writer
from companion.referee import Rules
from companion.referee.names import check_name
from companion.referee.problems import Problem
from companion.scores import Agreement, Seat, Seating, Session
from companion.scores.register import Register, same_name
from companion.storage.disk import Disk
from companion.storage.schema import Outline
from companion.storage.store import Store

T = TypeVar("T")
Listener = Callable[[Game | None, Change | None], None]


def real_sources() -> Sources:
    new_id = partial(secrets.token_hex, 6)
    return Sources(now=lambda: int(time.time()), new_id=new_id, editor=new_id())


class Library:
    """Open sessions are all in memory; a finished one is loaded when it is asked for."""

    def __init__(self, store: Store, disk: Disk, sources: Sources) -> None:
        self.store = store
        self.disk = disk
        self.sources = sources
        self.register = Register()
        self.games: dict[str, Game] = {}
        self.writer = Writer(self.changed)
        self.listeners: set[Listener] = set()
        self.closed: Problem | None = None
        """Set while nothing may change, to the reason."""
        self._copies: dict[str, set[bool]] = {}
        """Where each game may have a file: True for the archive, False for open/."""

    @classmethod
    async def open(cls, store: Store, disk: Disk, sources: Sources | None = None) -> "Library":
        library = cls(store, disk, sources or real_sources())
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

    def seat_for(self, name: str, joined_with: int = 0) -> Seat:
        """A seat for the player of this name, who is remembered from now on."""
        id = self.register.find(name)
        if id is None:
            id = self.sources.new_id()
            self.set_register(self.register.with_new_player(id, name, self.sources.now()))
        return Seat(player=id, name=self.register.players[id].name, joined_with=joined_with)

    def start(self, id: str, names: Sequence[str], rules: Rules, title: str | None = None) -> Game:
        rules.check_players(len(names))
        for place, name in enumerate(names):
            if any(same_name(check_name(name.strip()), other) for other in names[:place]):
                raise Problem("Two players have the same name.")
        seats = tuple(self.seat_for(name) for name in names)
        players, now = tuple(seat.player for seat in seats), self.sources.now()
        self.set_register(self.register.with_last(players=players, rules=rules, title=title))
        agreement = Agreement(rules=rules, title=title, agreed_by=players, at=now)
        session = Session.start(id, Seating(seats=seats, at=now), agreement, self.sources.editor)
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

    async def merge_players(self, mistyped: str, into: str) -> None:
        for outline in await self.history():
            now = outline.standings
            for players in (*(round.players for round in now.rounds), () if now.over else now.playing):
                if {mistyped, into} <= {self.register.same_as(player) for player in players}:
                    raise Problem("These two have played in the same round, so they are two people.")
        if self.register.same_as(into) != mistyped:
            self.set_register(
                self.register.with_player_changed(mistyped, self.sources.now(), merged_into=into)
            )

    def refresh(self, session: Session) -> None:
        """Take up a session that was written behind the writer's back, by an import."""
        if game := self.games.get(session.id):
            game.load(session)
            self._copies[session.id] = {game.standings.over}

    def _adopt(self, session: Session, in_archive: bool) -> Game:
        if session.id not in self.games:
            self.games[session.id] = Game(session, self.sources, self._on_change)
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
